"""What the rules on inline markup share."""

from docpair.pages.page import Page
from docpair.rst import Inline

# No paragraph that people write reaches further from one of its spans.
_REACH = 2000


def has_stray_backquote(page: Page, inline: Inline) -> bool:
    """Tell whether a span's ends are in doubt, so that no fix may rely on them."""
    text, (start, end) = page.text, inline.span
    if inline.kind == "literal" and text.startswith(">``_", end - 3):
        return True
    if inline.kind == "strong":
        return False
    if "`" in text[start - 1 : start] + inline.content.of(text) + text[end : end + 1]:
        return True
    # Where one backquote is missing, all that follow it pair up the wrong way round.
    before = text[max(start - _REACH, 0) : start].rpartition("\n\n")[2]
    after = text[start : end + _REACH].partition("\n\n")[0]
    return inline.kind == "interpreted" and (before + after).count("`") % 2 == 1


def is_element(text: str, star: int) -> bool:
    """Tell whether a star stands by itself in a shape or a signature, as in `[N, *]`."""
    left, right = text[max(star - 3, 0) : star].rstrip(" "), text[star + 1 : star + 2]
    return left.endswith(tuple("[(（,，")) and right in tuple("])）,，")
