from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rst import Block
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix
from docpair.rules.markup._layout import continued_item, first_leaf, runs_into_previous, shift_rows
from docpair.text.messages import Msg
from docpair.text.width import width


@rule("error", about=("layout",))
def misindented_line(page: Page, context: Context) -> Iterator[Fault]:
    doc = page.doc
    for above, block in doc.unparted:
        if block.kind not in ("paragraph", "quote", "definition"):
            continue
        text = first_leaf(block)
        if text.kind not in ("paragraph", "term"):
            continue
        if block.kind != "paragraph" and above.kind in ("term", "paragraph") and block.inside("item"):
            if _is_deliberate(page, above) or (above.kind == "paragraph" and text.kind == "term"):
                continue
            # Moved as a whole, the rows below keep their places under the first.
            alone = text.kind == "paragraph" and text.parent is block
            edits = shift_rows(doc, block.first, block.last, above.indent - text.indent) if alone else []
            column = above.indent
        elif runs_into_previous(doc, block) and (item := continued_item(page, block)):
            column = item.inner
            edits = shift_rows(doc, text.first, text.last, column - text.indent)
        else:
            continue
        steps, side = abs(column - text.indent), Msg("左", "left") if column < text.indent else Msg("右", "right")
        yield Fault(
            doc.row_span(block.first),
            f"续行应与列表项的文字对齐，请向{side.zh}移 {steps} 格",
            f"A continuation line has to line up with its item's text: move it {steps} to the {side.en}",
            Fix(not _may_head_block(page, above), tuple(edits)) if edits else None,
        )


def _is_deliberate(page: Page, term: Block) -> bool:
    """A short phrase, a name or a classifier above an indented explanation is a definition list that was meant."""
    if term.kind != "term":
        return False
    text, inlines = term.text.of(page.text), page.doc.prose[term]
    if text.endswith(("，", "。", ",", "、")) or " - " in text:
        return False
    return text.endswith("`:") or width(text) < 40 or " : " in text or (bool(inlines) and inlines[0].span == term.text)


def _may_head_block(page: Page, above: Block) -> bool:
    """Only a parameter, or a line that has a sentence's marks, surely runs on. A brace opens code."""
    text = above.text.of(page.text)
    is_phrase = text.endswith((":", "：")) or not any(mark in text for mark in ("，", "。", "；", ", ", " - "))
    return text.endswith("{") or (above.kind == "term" and is_phrase and not page.item_at(above.span.start))
