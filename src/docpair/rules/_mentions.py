"""Point every reference to a label at its new name: in prose, in tables of any kind and in Markdown."""

import re
from collections.abc import Iterator
from itertools import accumulate

from docpair.pages.page import Page
from docpair.rst import Block
from docpair.rst.blocks import CODE_DIRECTIVES
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span
from docpair.text.width import width

# Where a label's name starts in a role of reST or MyST, with a title or without.
_ROLE = r"(?::(?:ref|any|numref):|\{(?:ref|any|numref)\})`(?:[^`<]{0,300}<)?\s*"
_MARKDOWN_LINK = r"\]\(#?|\]: *#?|<project:#"
# A fence holds code unless it names a directive or holds reST.
_MARKDOWN_CODE = lazy(r"^ *(?P<fence>```+|~~~+)(?P<info>[^`\n]*)\n.*?^ *(?P=fence)[ \t]*$", re.M | re.S)


def relabel_markdown(text: str, old: str, new: str) -> list[Edit]:
    fences = _MARKDOWN_CODE.finditer(text)
    code = [Span(*fence.span()) for fence in fences if not re.match(r"\s*(?:eval_rst|\{(?!code))", fence["info"])]
    names = _names(text, f"{_ROLE}|{_MARKDOWN_LINK}", old)
    return [Edit(span, new) for span in names if not _is_within(span, code)]


def relabel_page(page: Page, old: str, new: str) -> list[Edit] | None:
    """Return None if a reference stands in a table that cannot be made wider."""
    doc, tables = page.doc, page.doc.all("table")
    quoted = [block.span for block in (*doc.all("literal"), *doc.all("comment"), *doc.directives(*CODE_DIRECTIVES))]
    quoted += [inline.span for inline in doc.inlines if inline.kind == "literal"]
    names = [
        span for span in _names(page.text, _ROLE, old) if span.of(page.text) != new and not _is_within(span, quoted)
    ]
    edits = [Edit(span, new) for span in names if not _is_within(span, [table.span for table in tables])]
    for table in tables:
        if inside := [span for span in names if _is_within(span, [table.span])]:
            if (edit := _relabel_table(page, table, inside, new)) is None:
                return None
            edits.append(edit)
    return edits


def _names(text: str, opening: str, label: str) -> Iterator[Span]:
    name = re.escape(label).replace("_", r"\\?_")
    for found in re.finditer(rf"(?:{opening})({name})(?= *(?:[>`)]|$))", text, re.I | re.M):
        yield Span(*found.span(1))


def _is_within(span: Span, others: list[Span]) -> bool:
    return any(other.start <= span.start < other.end for other in others)


def _relabel_table(page: Page, table: Block, names: list[Span], new: str) -> Edit | None:
    """A drawn table's columns have to stay in line, so a cell gives up its padding, or its column grows."""
    lines = page.doc.lines
    rows = page.doc.rows[table.first : table.last + 1]
    places = [(*lines.position(span.start), span.end - span.start) for span in names]
    # From the right, so that a column that grows moves nothing that is still to do.
    for line, column, length in sorted(places, key=lambda place: -width(lines.texts[place[0] - 1][: place[1] - 1])):
        number, start = line - 1 - table.first, column - 1
        row = rows[number]
        edge = _cell_end(rows[0], row, start + length)
        if edge is None:
            rows[number] = row[:start] + new + row[start + length :]
            continue
        cut = _index_at(row, edge)
        cell = (row[:start] + new + row[start + length : cut]).rstrip()
        growth = max(0, width(cell) + row[cut:].startswith("|") - edge)
        widened = [_widened(other, edge, growth) for other in rows]
        if None in widened:
            return None
        rows = [other or "" for other in widened]
        rows[number] = (cell + " " * (edge + growth - width(cell)) + row[cut:]).rstrip()
    return Edit(Span(lines.offset(table.first + 1), lines.span(table.last + 1).end), "\n".join(rows))


def _cell_end(border: str, row: str, index: int) -> int | None:
    """Return the column at which the cell around `index` ends. The last cell of a simple table has no end."""
    if border.lstrip().startswith("+"):
        return width(row[: row.index("|", index)]) if "|" in row[index:] else None
    ends = [rule.end() for rule in re.finditer("=+", border)][:-1]
    return next((end for end in ends if end >= width(row[:index])), None)


def _index_at(row: str, column: int) -> int:
    return sum(reached <= column for reached in accumulate(map(width, row)))


def _widened(row: str, edge: int, growth: int) -> str | None:
    """Return None if the row has text across that edge."""
    cut = _index_at(row, edge)
    is_rule = bool(row.strip()) and not row.strip(" +=-")
    if not growth or (cut == len(row) and not is_rule):
        return row
    if row[cut : cut + 1] == "+" or is_rule:
        return row[:cut] + row[cut - 1] * growth + row[cut:]
    return row[:cut] + " " * growth + row[cut:] if row[cut] in "| " else None
