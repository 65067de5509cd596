import re
from collections.abc import Iterator

from docpair.pages.page import STRUCTURE, Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix, replace
from docpair.rules.markup._spans import is_element
from docpair.text.han import is_han
from docpair.text.patterns import lazy
from docpair.text.span import Span

_STARRED_NAME = lazy(r"[a-z_]\w*(?: ?[,，)）=]|(?<=args)|(?<=kw)\b)", re.A)


@rule("error")
def unclosed_markup(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    for inline in page.doc.inlines_of("unclosed"):
        start, end = inline.span
        marker = text[start : inline.content.start]
        if end > inline.content.start:
            yield Fault(inline.span, "前后的反引号数量不一致", "The two ends have different numbers of backquotes")
        elif marker[0] == "`":
            yield Fault(inline.span, f"{marker} 没有闭合", f"{marker} is never closed")
        # param-format reports a parameter's name whose bold is left open.
        elif not ((item := page.item_at(start)) and item.name.start == start):
            escaped = "".join("\\" + char for char in marker)
            yield Fault(
                inline.span,
                f"{marker} 没有闭合。若指符号本身，请写作 {escaped}",
                f"{marker} is never closed; write {escaped} for the sign itself",
                _escape(page, inline.span, escaped),
            )


def _escape(page: Page, marker: Span, escaped: str) -> Fix | None:
    """Escaping ends docutils' warning, and with it the last hint that markup was meant and lacks its end."""
    text, (start, end) = page.text, marker
    if is_han(text[end]) or page.doc.row_span(page.doc.row_of(start)).start == start:
        return None
    if text[start] == "*" and (is_element(text, start) or _STARRED_NAME.match(text, end)):
        return replace(marker, escaped)
    if re.search(rf"[^\s\\]\{text[start]}", page.prose[end : end + 200].partition(STRUCTURE)[0]):
        return None
    # No span starts with these, and a factor in brackets follows an operator.
    return replace(marker, escaped, is_safe=text[end] in ",，。、;；])）'\"’”（(=")
