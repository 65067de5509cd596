from collections.abc import Iterator

from docpair.docstrings import Docstring
from docpair.docstrings.editing import row_span
from docpair.docstrings.sections import MAIN_KINDS
from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.rules.fixes import replace
from docpair.text.han import has_han
from docpair.text.patterns import lazy
from docpair.text.span import Span

_ASCII = dict(zip("，、。：；！？（）【】", ",,.:;!?()[]", strict=True))
_FULL_WIDTH = lazy(f"[{''.join(_ASCII)}]")


@docstring_rule("warning")
def full_width_punctuation(page: DocstringPage, context: Context) -> Iterator[Fault]:
    text = page.text
    for found in _FULL_WIDTH.finditer(page.prose) if _FULL_WIDTH.search(text) else ():
        (start, end), sign = found.span(), _ASCII[found[0]]
        if has_han(page.doc.rows[page.doc.row_of(start)]):
            continue
        # A full-width sign has its space built in.
        if sign in "([":
            wanted = sign if text[start - 1].isspace() else " " + sign
        else:
            wanted = sign if text[end] in " \n,.:;)]" or text[end] in _ASCII else sign + " "
        span = page.layout.span(Span(start, end))
        if sign == ":" and _is_in_a_heading(page.docstring, span):
            continue
        yield Fault(
            span,
            f"英文中的“{found[0]}”应写作“{sign}”",
            f"Write “{sign}” for “{found[0]}” in English",
            replace(span, wanted),
        )


def _is_in_a_heading(doc: Docstring, span: Span) -> bool:
    """`unseen-section` reports `Args：`."""
    bare = (section for section in doc.sections if section.kind in MAIN_KINDS and not section.rest)
    return any(row_span(doc, section.first).touches(span) for section in bare)
