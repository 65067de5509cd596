import re
from collections.abc import Iterator

from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.rules.docstring._parameters import described, head_of, name_span
from docpair.rules.fixes import replace
from docpair.text.span import Span


@docstring_rule("warning", about=("words",))
def docstring_optional(page: DocstringPage, context: Context) -> Iterator[Fault]:
    doc = page.docstring
    for item, param in described(page):
        if item.entry.optional == (param.default is not None):
            continue
        head, name = head_of(doc, item), param.name
        written = head.of(doc.text)
        # An entry with no type has no place for the word, and `Optional[…]` or a default there says it all the same.
        is_marked = re.search(r"(?i)optional|\bdefault\b", written.removeprefix(name))
        if param.default is not None and item.entry.type and not is_marked:
            closing = re.search(r"(?<=\S) *\) *:$", written)
            end = head.start + closing.start() if closing else 0
            yield Fault(
                name_span(doc, item, name),
                f"{name} 有默认值，请在类型后标注 optional",
                f"{name} has a default; add “optional” after its type",
                replace(Span(*[doc.span(Span(end, end)).start] * 2), ", optional", is_safe=False) if closing else None,
            )
        elif item.entry.optional:
            marker = re.search(r", *optional(?= *\))", written)
            span = marker and doc.span(Span(head.start + marker.start(), head.start + marker.end()))
            # An entry that goes on to give a default would contradict itself.
            can_go = span and "default" not in item.entry.description.lower()
            yield Fault(
                name_span(doc, item, name),
                f"{name} 没有默认值，不是可选参数",
                f"{name} has no default, so it is not optional",
                replace(span, "", is_safe=False) if span and can_go else None,
            )
