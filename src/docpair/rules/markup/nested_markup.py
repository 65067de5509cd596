from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rst import Inline
from docpair.rst.inline import scan_inlines
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix, replace

_SHOWN_AS_SIGNS = frozenset({"literal", "role", "interpreted", "link", "strong", "emphasis"})


@rule("error")
def nested_markup(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    for outer in page.doc.inlines_of("strong", "emphasis"):
        content = outer.content.of(text)
        if "`" not in content and "*" not in content:
            continue
        inner = [inline for inline in scan_inlines(text, outer.content) if inline.kind in _SHOWN_AS_SIGNS]
        if inner:
            yield Fault(
                inner[0].span,
                "行内标记不能嵌套，里面的符号会原样显示。请先结束外层的标记",
                "Inline markup does not nest, so these markers show as they are; close the outer one first",
                _take_out(text, outer, inner),
            )


def _take_out(text: str, outer: Inline, inner: list[Inline]) -> Fix | None:
    """Keep the outer style on the words around the inner markup, which goes without it."""
    if "\n" in outer.span.of(text) or any(inline.kind in ("strong", "emphasis") for inline in inner):
        return None
    marker = text[outer.span.start : outer.content.start]
    starts = [outer.content.start, *(inline.span.end for inline in inner)]
    ends = [*(inline.span.start for inline in inner), outer.content.end]
    pieces = []
    for start, end, after in zip(starts, ends, [*inner, None], strict=True):
        words = text[start:end].strip()
        pieces += [
            marker + words + marker if any(map(str.isalnum, words)) else words,
            after.span.of(text) if after else "",
        ]
    return replace(outer.span, " ".join(filter(None, pieces)), is_safe=False)
