from collections import Counter
from collections.abc import Iterator, Sequence

from docpair.docstrings import Docstring
from docpair.docstrings.editing import row_span, shifted
from docpair.docstrings.layout import LIST_ITEM, Field, Row
from docpair.docstrings.sections import STEP, indent_of
from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.rules.docstring._parameters import ENTRY, listed
from docpair.rules.fixes import safe
from docpair.text.patterns import lazy

_TERM = lazy(r"[\w`*]+(?: ?\(.*\))?: ")


@docstring_rule("error", about=("layout",))
def ragged_indent(page: DocstringPage, context: Context) -> Iterator[Fault]:
    doc = page.docstring
    entries = {item.first for item in listed(doc)}
    for field in (field for fields in page.layout.fields.values() for field in fields):
        # An entry's later rows have lost their common indentation, so any that is left is uneven.
        is_uneven = len(field.rest) > 2 and any(row.indent for row in field.rest)
        # lost-parameter reports an entry that has slipped in among them.
        if is_uneven and entries.isdisjoint(row.origin for row in field.rest[1:]):
            rows = [row for row in _paragraph(field.rest[not field.rest[0].text :]) if row is not field.rest[0]]
            yield from _uneven(doc, rows, _usual_indent(doc, field, rows))
    for block in page.doc.top:
        after = page.doc.following(block) if block.kind in ("term", "paragraph") else None
        if after and after.kind in ("definition", "quote") and after.first == block.last + 1:
            rows = list(_paragraph(page.layout.rows[block.first : after.last + 2]))
            # One row with a hanging indent is sound reST, and so are several such in a row.
            following = page.doc.following(after)
            if len({row.indent for row in rows[1:]}) > 1 and not (following and following.kind == "term"):
                yield from _uneven(doc, rows, 0)


def _paragraph(rows: Sequence[Row]) -> Sequence[Row]:
    """Take rows up to a blank one, a list, an entry, a directive, or what a colon announces."""
    for number, row in enumerate(rows):
        announced = number and rows[number - 1].text.endswith(":") and row.indent > rows[number - 1].indent
        starts_block = LIST_ITEM.match(row.text) or row.text.startswith((".. ", ">>>"))
        if not row.text or announced or starts_block or (number and ENTRY.match(row.text)):
            return rows[:number]
    return rows


def _usual_indent(doc: Docstring, field: Field, rows: Sequence[Row]) -> int:
    """Choose the usual step if a row has it, else what most rows have, as long as nothing else stands left of that."""
    wanted = indent_of(doc.rows[field.row.origin]) + STEP
    if any(row.text and not row.indent and row not in rows for row in field.rest[1:]) or not rows:
        return 0
    usual = (row.indent for row in rows if indent_of(doc.rows[row.origin]) == wanted)
    return next(usual, Counter(row.indent for row in rows).most_common(1)[0][0])


def _uneven(doc: Docstring, rows: Sequence[Row], indent: int) -> Iterator[Fault]:
    ragged = [row for row in rows if row.indent != indent]
    # Several names, each with its text, are a list.
    if ragged and sum(_TERM.match(row.text) is not None for row in rows) < 2:
        yield Fault(
            row_span(doc, min(ragged[0].origin, *(row.origin for row in rows if row.indent)), rows[-1].origin),
            "这一段的各行缩进不一，显示时会断开",
            "The lines of this paragraph are indented unevenly, which breaks it apart",
            safe(*(edit for row in ragged for edit in shifted(doc, [row.origin], indent - row.indent))),
        )
