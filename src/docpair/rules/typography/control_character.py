from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.text.patterns import lazy
from docpair.text.span import Span

_INVISIBLE = lazy(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2028-\u202e\u2060\ufeff]+")


@rule("warning")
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
        is_safe = (
            all(char.isalnum() or char in "，。、：；（）" for char in (around[0], around[-1])) and found[0] in around
        )
        yield Fault(
            span, f"不可见的控制字符 {code}", f"Invisible control character {code}", replace(span, "", is_safe=is_safe)
        )
