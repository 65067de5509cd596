from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rst.blocks import ADMONITIONS, CODE_DIRECTIVES, CONTAINERS
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.rules.markup._layout import is_mistyped
from docpair.text.span import Span

_KNOWN = {
    *ADMONITIONS,
    *CODE_DIRECTIVES,
    *CONTAINERS,
    "math",
    "image",
    "csv-table",
    "toctree",
    "parsed-literal",
    "rubric",
}
_KNOWN |= {f"py:{kind}" for kind in ("function", "class", "method", "attribute", "decorator", "property", "data")}


@rule("error")
def malformed_directive(page: Page, context: Context) -> Iterator[Fault]:
    for block in page.doc.all("directive"):
        marker = Span(block.span.start, block.text.start)
        if is_mistyped(page.doc, block):
            wanted = f".. {block.name}::"
            gap = " " if page.text[marker.end : marker.end + 1].strip() else ""
            # Unsafe, since docutils took the block for a comment, and so may its author.
            fix = replace(marker, wanted + gap, is_safe=False)
            yield Fault(marker, f"指令应写作 {wanted}", f"Write the directive as {wanted}", fix)
        elif block.name not in _KNOWN and (near := _near(block.name)):
            yield Fault(
                marker,
                f"没有 {block.name} 这个指令。是否想写 {near}？",
                f"There is no directive {block.name}. Did you mean {near}?",
            )


def _near(name: str) -> str | None:
    """Extensions add directives of their own, so only a near miss of a usual one is a fault."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(name, _KNOWN, 1, 0.85)), None)
