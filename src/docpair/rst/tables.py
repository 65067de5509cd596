"""The cells of a grid table or a simple table. Their text stands in columns, of which a Han character takes two."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from docpair.text.span import Span
from docpair.text.width import width

# The right edge of a simple table's last column, whose text may run on.
OPEN = 10**9

_GRID_BORDER = re.compile(r"\+[-=+]*\+")
_SIMPLE_BORDER = re.compile(r"=[= ]*|-[- ]*")


class MisalignedError(Exception):
    """docutils cannot read the table. The argument is the row within it that is out of line."""


class Row(NamedTuple):
    """One line of a table: a character for each column, and the offset of each column and of the line's end."""

    chars: str
    offsets: Sequence[int]

    def offset(self, column: int) -> int:
        return self.offsets[min(column, len(self.chars))]


class Segment(NamedTuple):
    """What one row holds of a cell, padding included, from column `left` up to column `right`."""

    row: int
    left: int
    right: int
    span: Span


class Table(NamedTuple):
    rows: list[Row]
    cells: list[list[Segment]]

    @property
    def is_grid(self) -> bool:
        return self.rows[0].chars[0] == "+"


class _Box(NamedTuple):
    rows: range
    left: int
    right: int


def read_table(text: str, lines: list[Span]) -> Table:
    """Read the table whose lines stand at these spans, from its left edge on. Raises `MisalignedError`."""
    rows = [_in_columns(line.of(text), line.start) for line in lines]
    chars = [row.chars for row in rows]
    cells = [
        [Segment(row, left, right, Span(rows[row].offset(left), rows[row].offset(right))) for row in within]
        for within, left, right in (_grid_boxes(chars) if chars[0][0] == "+" else _simple_boxes(chars))
    ]
    return Table(rows, cells)


def _in_columns(line: str, start: int) -> Row:
    if line.isascii():
        return Row(line, range(start, start + len(line) + 1))
    columns = [(char, offset) for offset, char in enumerate(line, start) for _ in range(width(char))]
    return Row("".join(char for char, _ in columns), [*(offset for _, offset in columns), start + len(line)])


def _grid_boxes(rows: list[str]) -> Iterator[_Box]:
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]) or row[0] not in "+|" or row[-1] not in "+|":
            raise MisalignedError(number)
    # For each column, the row of the border down to which its cells have been found.
    done = [0] * (len(rows[0]) - 1)
    for top in range(len(rows) - 1):
        left = 0
        while top in done[left:]:
            box = _grid_box(rows, top, done.index(top, left))
            done[box.left - 1 : box.right] = [box.rows.stop] * (box.right - box.left + 1)
            left = box.right
            yield box


def _grid_box(rows: list[str], top: int, left: int) -> _Box:
    """Trace the cell that has its top left corner here."""
    lowest = top + 1
    for right in (corner.start() for corner in re.compile(r"\+").finditer(rows[top], left + 1)):
        for row in range(top + 1, len(rows)):
            if rows[row][left] not in "+|" or rows[row][right] not in "+|":
                lowest = max(lowest, row)
                break
            if _GRID_BORDER.fullmatch(rows[row], left, right + 1):
                return _Box(range(top + 1, row), left + 1, right)
    raise MisalignedError(lowest)


def _simple_boxes(rows: list[str]) -> Iterator[_Box]:
    columns = _columns(rows[0])
    borders = [number for number, row in enumerate(rows) if _SIMPLE_BORDER.fullmatch(row)]
    if borders[-1] != len(rows) - 1 or len(borders) == 1:
        raise MisalignedError(len(rows) - 1)
    for above, below in pairwise(borders):
        # Text in the first column starts a row of the table. The border below the last one may join columns.
        starts = [row for row in range(above + 1, below) if row == above + 1 or rows[row][: columns[0][1]].strip()]
        for first, end in pairwise([*starts, below]):
            here = _columns(rows[below]) if end == below else columns
            for row in range(first, end):
                if any(rows[row][right:left].strip() for (_, right), (left, _) in pairwise(here)):
                    raise MisalignedError(row)
            yield from (_Box(range(first, end), left, right) for left, right in here)


def _columns(border: str) -> list[tuple[int, int]]:
    *inner, (last, _) = (run.span() for run in re.finditer(r"\S+", border))
    return [*inner, (last, OPEN)]
