from collections.abc import Iterator, Sequence

from docpair.docstrings import Docstring
from docpair.docstrings.editing import row_span, shifted
from docpair.docstrings.layout import LIST_ITEM, Row
from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.rules.fixes import safe


@docstring_rule("error", about=("layout",))
def ragged_indent(page: DocstringPage, context: Context) -> Iterator[Fault]:
    doc = page.docstring
    for fields in page.layout.fields.values():
        for field in fields:
            # An entry's later rows have lost their common indentation, so any that is left is too much.
            if len(field.rest) > 2 and any(row.indent for row in field.rest):
                yield from _uneven(doc, _paragraph(field.rest if field.rest[0].text else field.rest[1:]))
    for block in page.doc.top:
        after = page.doc.following(block) if block.kind in ("term", "paragraph") else None
        if after and after.kind in ("definition", "quote") and after.first == block.last + 1:
            rows = _paragraph(page.layout.rows[block.first :])
            # One row with a hanging indent is sound reST.
            if len({row.indent for row in rows[1:]}) > 1:
                yield from _uneven(doc, rows)


def _paragraph(rows: Sequence[Row]) -> Sequence[Row]:
    """Take rows up to a blank one, a list, a directive, or what a colon announces."""
    for number, row in enumerate(rows):
        announced = number and rows[number - 1].text.endswith(":") and row.indent > rows[number - 1].indent
        if not row.text or announced or LIST_ITEM.match(row.text) or row.text.startswith((".. ", ">>>")):
            return rows[:number]
    return rows


def _uneven(doc: Docstring, rows: Sequence[Row]) -> Iterator[Fault]:
    if ragged := [row for row in rows if row.indent]:
        yield Fault(
            row_span(doc, ragged[0].origin, rows[-1].origin),
            "这一段的各行缩进不一，显示时会断开",
            "The lines of this paragraph are indented unevenly, which breaks it apart",
            safe(*(edit for row in ragged for edit in shifted(doc, [row.origin], -row.indent))),
        )
