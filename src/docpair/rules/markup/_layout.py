"""Which blocks run into each other, and how to move rows."""

from docpair.pages.page import Page
from docpair.rst import Block, Document
from docpair.rst.blocks import ADMONITIONS, CODE_DIRECTIVES, EXPLICIT
from docpair.rst.scanner import DIRECTIVE
from docpair.text.span import Edit, Span


def runs_into_previous(doc: Document, block: Block) -> bool:
    """Tell whether a block stands right below one from which reST wants it parted by a blank line."""
    above = block.previous
    if above is None or above.last + 1 != block.first or above.kind in ("title", "rule"):
        return False
    if block.kind in ("definition", "rule") or (block.kind == "term" and above.kind == "definition"):
        return False
    if block.kind == above.kind and block.kind in ("item", "field", "option", "line"):
        return block.name != above.name
    if block.kind == "literal" and block.name:
        return False
    return not (block.kind in EXPLICIT and above.kind in EXPLICIT) and not lacks_body(doc, above)


def lacks_body(doc: Document, block: Block) -> bool:
    if block.kind != "directive":
        return False
    if block.name in CODE_DIRECTIVES:
        return block.first == block.last
    if block.name in ADMONITIONS or block.name == "math":
        return block.first == block.last and not block.text.of(doc.text).strip()
    return False


def first_leaf(block: Block) -> Block:
    """Look through indentation for the block that starts here."""
    while block.kind in ("quote", "definition") and block.children:
        block = block.children[0]
    return block


def continued_item(page: Page, block: Block) -> Block | None:
    """Return the list item of which a block that runs into it is a wrongly indented continuation."""
    text = first_leaf(block)
    above = block.previous
    if text.kind != "paragraph" or above is None or starts_structure(page, text):
        return None
    while above.kind in ("quote", "definition") and above.children:
        above = above.children[-1]
    if above.kind != "item" or not above.children or above.children[-1].kind != "paragraph":
        return None
    words = text.text.of(page.text)
    if words.endswith((":", "：")) and text.indent <= above.indent:  # It introduces the next list.
        return None
    runs_on = words[0].islower() and above.span.of(page.text)[-1] not in ".;:。；："
    following = page.doc.following(block)
    list_goes_on = following and following.first == block.last + 1 and first_leaf(following).name == above.name
    in_parameters = page.item_at(above.children[0].span.start)
    return above if text.indent > above.indent or runs_on or list_goes_on or in_parameters else None


def starts_structure(page: Page, block: Block) -> bool:
    """Tell whether a paragraph starts with a heading, a parameter or `COPY-FROM`, and so continues nothing."""
    start = block.span.start
    item, section = page.item_at(start), page.part_at(start).section_at(start) if page.is_api else None
    return page.text.startswith("COPY", start) or start in (item and item.name.start, section and section.heading.start)


def shift_rows(doc: Document, first: int, last: int, columns: int) -> list[Edit]:
    """Indent rows by `columns` more, or by less if it is negative."""
    edits = []
    for row in range(first, last + 1):
        if doc.rows[row].strip():
            line = doc.rows[row]
            start, margin = doc.lines.starts[row], line[: len(line) - len(line.lstrip(" \t"))]
            edits.append(Edit(Span(start, start + len(margin)), " " * (len(margin.expandtabs()) + columns)))
    return edits


def is_mistyped(doc: Document, directive: Block) -> bool:
    """Tell whether docutils takes a directive for a comment or for text."""
    return not DIRECTIVE.match(doc.text, directive.span.start, doc.lines.starts[directive.first + 1] - 1)
