"""Read and replace a stretch of one paragraph or table cell, whose quotes a csv-table doubles."""

from bisect import bisect_right

from docpair.rst import Block, Document
from docpair.text.span import Edit, Span


def block_around(doc: Document, span: Span) -> Block | None:
    """Return the paragraph, title or cell that holds all of a span."""
    blocks = list(doc.prose)
    index = bisect_right(blocks, span.start, key=lambda block: block.text.start) - 1
    return blocks[index] if index >= 0 and span.end <= blocks[index].text.end else None


def prose_at(doc: Document, block: Block, span: Span) -> str:
    text = span.of(doc.text)
    return text.replace('""', '"') if _is_quoted_cell(doc, block) else text


def replace_prose(doc: Document, block: Block, span: Span, text: str) -> Edit | None:
    """Return None where the text would break its table."""
    if _is_quoted_cell(doc, block):
        return Edit(span, text.replace('"', '""'))
    # The columns of a drawn table would move.
    if block.kind == "cell_line":
        return None
    if block.kind != "cell":
        return Edit(span, text)
    if "," not in text and '"' not in text:
        return Edit(span, text)
    return Edit(span, '"' + text.replace('"', '""') + '"') if span == block.text else None


def _is_quoted_cell(doc: Document, block: Block) -> bool:
    start = block.text.start
    return block.kind == "cell" and doc.text[doc.text.rfind("\n", 0, start) + 1 : start].rstrip().endswith('"')
