from collections.abc import Iterator

from docpair.docstrings.editing import written
from docpair.pairing.wording import stated_default
from docpair.rules._values import UNKNOWN, differ, tidy, value_of
from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.rules.docstring._parameters import described
from docpair.rules.fixes import unsafe
from docpair.text.span import Span


@docstring_rule("error")
def docstring_default(page: DocstringPage, context: Context) -> Iterator[Fault]:
    doc = page.docstring
    for item, param in described(page):
        text = item.entry.description
        # An entry may well describe what None stands for.
        if param.default in (None, "None") or "efault" not in text or text.endswith(f" {param.default}."):
            continue
        stated, true = stated_default(text), tidy(param.default or "")
        if stated is None or value_of(true) is UNKNOWN or _is_same_constant(stated, true) or not differ(stated, true):
            continue
        start, end = doc.lines.starts[item.first] + item.column, doc.lines.starts[item.last + 1]
        places = [
            doc.text.find(stated, max(start, doc.text.rfind("efault", start, end)), end),
            doc.text.rfind(stated, start, end),
        ]
        place = next((place for place in places if place >= 0), None)
        span = doc.span(Span(start, start) if place is None else Span(place, place + len(stated)))
        # A value that the entry names twice is explained there, and the explanation would be left behind.
        can_mend = place is not None and text.count(stated) == 1
        yield Fault(
            span,
            f"{param.name} 的默认值写作 {stated}，而签名中是 {true}",
            f"The default of {param.name} is given as {stated}, but the signature has {true}",
            unsafe(written(doc, span, true)) if can_mend else None,
        )


def _is_same_constant(stated: str, true: str) -> bool:
    """Nobody is misled by `false` or `'False'`."""
    return true in ("True", "False") and stated.strip("'\"").title() == true
