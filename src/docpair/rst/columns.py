"""Keep the columns of a grid table or a simple table in line when a cell's text changes."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from docpair.rst.tables import OPEN, Segment, Table
from docpair.text.span import Edit, Span
from docpair.text.width import width

# A wider column is an edit on every row, for each finding in the table.
MOST_ROWS_TO_WIDEN = 100


class Columns:
    def __init__(self, text: str, table: Table) -> None:
        self._text = text
        self._table = table
        self._segments = sorted(segment for cell in table.cells for segment in cell)

    def realign(self, edits: Sequence[Edit]) -> list[Edit] | None:
        """Return the edits to padding and borders that go with `edits`, or None if no edits can."""
        growth: dict[Segment, int] = {}
        for span, new in edits:
            index = bisect_right(self._segments, span.start, key=lambda segment: segment.span.start)
            if not index or span.start > self._padding(self._segments[index - 1]).start:
                continue
            segment = self._segments[index - 1]
            if span.end > self._padding(segment).start:
                # Blanks at the end of a line are no padding, and may go.
                if new or span.of(self._text).strip() or (segment.right != OPEN and self._is_followed(segment)):
                    return None
            elif "\n" in new or self._empties_row(segment, span, new):
                return None
            else:
                growth[segment] = growth.get(segment, 0) + width(new) - width(span.of(self._text))
        wider: dict[int, int] = {}
        for segment, more in growth.items():
            if more > self._room(segment):
                wider[segment.right] = max(wider.get(segment.right, 0), more - self._room(segment))
        if wider and len(self._table.rows) > MOST_ROWS_TO_WIDEN:
            return None
        return [*self._paddings(growth, wider), *self._borders(wider)]

    def _padding(self, segment: Segment) -> Span:
        return Span(segment.span.start + len(segment.span.of(self._text).rstrip()), segment.span.end)

    def _is_followed(self, segment: Segment) -> bool:
        return len(self._table.rows[segment.row].chars) > segment.right

    def _empties_row(self, segment: Segment, span: Span, new: str) -> bool:
        """A simple table's row with nothing in its first column would join the row above."""
        return not new.strip() and span.of(self._text) == segment.span.of(self._text).strip()

    def _room(self, segment: Segment) -> int:
        """Count the columns that a cell's line can take up. It keeps a space before a bar."""
        free = segment.right - segment.left - width(segment.span.of(self._text).rstrip())
        return max(free - 1, 0) if self._table.is_grid else free

    def _paddings(self, growth: dict[Segment, int], wider: dict[int, int]) -> Iterator[Edit]:
        """Each edit replaces the whole padding, so that two fixes never count on the same room."""
        for segment in self._segments if wider else growth:
            change = sum(more for edge, more in wider.items() if segment.left < edge <= segment.right)
            change -= growth.get(segment, 0)
            padding = self._padding(segment)
            if self._is_followed(segment):
                if change or growth.get(segment):
                    yield Edit(padding, " " * (padding.end - padding.start + change))
            elif growth.get(segment, 0) > 0 and segment.right != OPEN:
                yield Edit(padding, "")

    def _borders(self, wider: dict[int, int]) -> Iterator[Edit]:
        for edge, more in wider.items():
            in_cells = {segment.row for segment in self._segments if segment.left < edge <= segment.right}
            for number, row in enumerate(self._table.rows):
                if number not in in_cells and len(row.chars) >= edge:
                    stroke = row.chars[:edge].rstrip("+")[-1:] or "-"
                    yield Edit.insert(row.offset(edge), stroke * more)
