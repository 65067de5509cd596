"""What the rules on inline markup share."""

from docpair.pages.page import Page
from docpair.rst import Inline


def has_stray_backquote(page: Page, inline: Inline) -> bool:
    """Tell whether a span's ends are in doubt, so that no fix may rely on them."""
    text, (start, end) = page.text, inline.span
    if inline.kind == "literal" and text.startswith(">``_", end - 3):
        return True
    return inline.kind != "strong" and "`" in text[start - 1 : start] + inline.content.of(text) + text[end : end + 1]


def is_element(text: str, star: int) -> bool:
    """Tell whether a star stands by itself in a shape or a signature, as in `[N, *]`."""
    left, right = text[max(star - 3, 0) : star].rstrip(" "), text[star + 1 : star + 2]
    return left.endswith(tuple("[(（,，")) and right in tuple("])）,，")
