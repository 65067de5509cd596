from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix
from docpair.rules.markup._spans import is_element
from docpair.text.han import has_han
from docpair.text.span import Edit


@rule("error", about=("emphasis",))
def accidental_italics(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    for inline in page.doc.inlines_of("emphasis"):
        start, end = inline.span
        content = inline.content.of(text)
        is_certain = is_element(text, start) or is_element(text, end - 1)
        # Italics that are meant may start with a comma too, where they go on after something bold.
        if is_certain or (content[0] in ",，])）" and has_han(content) and "*" not in text[max(start - 2, 0) : start]):
            yield Fault(
                inline.span,
                "两个 * 之间的文字变成了斜体，星号也随之消失。请写作 \\*",
                "The text between two stars turns into italics, and the stars vanish; write \\*",
                Fix(is_certain, (Edit.insert(start, "\\"), Edit.insert(end - 1, "\\"))),
            )
