from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rst import Block
from docpair.rst.blocks import ADMONITIONS
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix
from docpair.rules.markup._layout import first_leaf, is_mistyped, lacks_body, shift_rows, starts_structure


@rule("error", about=("layout",))
def unindented_body(page: Page, context: Context) -> Iterator[Fault]:
    doc = page.doc
    for directive in doc.all("directive"):
        if lacks_body(doc, directive):
            yield Fault(
                directive.span,
                f"{directive.name} 是空的：它的内容需要缩进",
                f"This {directive.name} is empty: its content has to be indented",
                _indent_first_block(page, directive),
            )


def _indent_first_block(page: Page, directive: Block) -> Fix | None:
    doc = page.doc
    first = doc.following(directive)
    is_text = directive.name in ADMONITIONS
    kinds = ("paragraph", "item", "term") if is_text else ("literal",)
    if first is None or first.kind not in kinds or starts_structure(page, first):
        return None
    last, after = first, doc.following(first)
    while is_text and after and after.kind in ("item", "definition", "quote"):
        if after.first != last.last + 1 and not (after.kind == last.kind == "item" and after.name == last.name):
            break
        last, after = after, doc.following(after)
    # An indented block below would join the body, and where code ends is a guess.
    swallows = after is not None and after.kind == "quote" and first_leaf(after).kind != "target"
    is_formula = directive.name == "math" and first.first == directive.first + 1
    plain = (is_text or is_formula) and not swallows and not is_mistyped(doc, directive)
    return Fix(plain, tuple(shift_rows(doc, first.first, last.last, 4)))
