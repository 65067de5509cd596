from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.rules.typography._prose import keeps_links
from docpair.rules.typography._verbatim import verbatim_at
from docpair.text.han import is_han
from docpair.text.patterns import lazy
from docpair.text.span import Span

_INVISIBLE = lazy(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2028-\u202e\u2060\ufeff]+")


@rule("warning")
@keeps_links
def control_character(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    for found in () if text.replace("\n", " ").isprintable() else _INVISIBLE.finditer(text):
        span = Span(*found.span())
        if not found[0].strip("\t"):
            line_start = text.rfind("\n", 0, span.start) + 1
            spaces = len(text[line_start : span.end].expandtabs()) - len(text[line_start : span.start].expandtabs())
            # An editor may have shown the tab narrower than the eight columns that docutils counts.
            yield Fault(
                span, "请用空格代替制表符", "Use spaces instead of a tab", replace(span, " " * spaces, is_safe=False)
            )
            continue
        code = f"U+{ord(found[0][0]):04X}"
        # Next to markup or at the start of a line, even an invisible character decides what docutils sees.
        around = page.prose[max(span.start - 1, 0) : span.end + 1]
        in_plain_text = found[0] in around and all(map(_is_plain, (around[0], around[-1])))
        # Some of these break a line, and so part two words.
        is_safe = in_plain_text and not any(map(str.isspace, found[0])) and not verbatim_at(page, context, span)
        yield Fault(
            span, f"不可见的控制字符 {code}", f"Invisible control character {code}", replace(span, "", is_safe=is_safe)
        )


def _is_plain(char: str) -> bool:
    """Other scripts need marks of direction."""
    return (char.isascii() and char.isalnum()) or is_han(char) or char in "，。、：；（）"
