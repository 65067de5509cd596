from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import safe
from docpair.text.span import Edit


@rule("error", about=("emphasis",))
def accidental_italics(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    for inline in page.doc.inlines:
        if inline.kind == "emphasis" and (
            text[inline.content.start] in ",，])）" or text[inline.content.end - 1] in "[(（"
        ):
            start, end = inline.span
            yield Fault(
                inline.span,
                "两个 * 之间的文字变成了斜体，星号也随之消失。请写作 \\*",
                "The text between two stars turns into italics, and the stars vanish; write \\*",
                safe(Edit.insert(start, "\\"), Edit.insert(end - 1, "\\")),
            )
