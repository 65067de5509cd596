"""The cells of a csv-table, with their places."""

import re
from collections.abc import Iterator, Mapping

from docpair.text.patterns import lazy
from docpair.text.span import Span

_DELIMITERS = ",;|&!@#$%^~/"
_CELLS = {char: lazy(rf' *(?:"([^"]*(?:""[^"]*)*)"?[^\{char}]*|([^\{char}]*))(?:\{char}|$)') for char in _DELIMITERS}
# With one of these options, a table's text is not what `strict_records` reads.
OTHER_DIALECT = frozenset({"delim", "quote", "escape", "file", "url"})


def delimiter(option_rows: list[str]) -> str | None:
    """Return what parts the cells. None leaves them unread: a space, say, which a fix might add to a cell."""
    found = ","
    for row in option_rows:
        if row.startswith((":quote:", ":escape:")):
            return None
        if row.startswith(":delim:"):
            found = row.removeprefix(":delim:").strip()
    return found if found in _CELLS else None


def records(rows: list[str], first: int, last: int) -> Iterator[tuple[int, int]]:
    """Yield the first and last row of each record. A quoted cell may run over several."""
    odd = [row for row in range(first, last + 1) if rows[row].count('"') % 2]
    # A row that starts with a quote and more is a record of its own, whatever went wrong above it.
    ends = {start: end for start, end in zip(odd[::2], odd[1::2], strict=False) if not re.match(r'"[^,]', rows[end])}
    while first <= last:
        end = ends.get(first, first)
        if rows[first]:
            yield first, end
        first = end + 1


def cell_spans(text: str, record: Span, delimiter: str = ",") -> Iterator[Span]:
    """Yield each cell's text, without its quotes and the blanks inside them."""
    for cell in _CELLS[delimiter].finditer(text, *record):
        if cell.start() == record.end:
            return
        group = 1 if cell[1] is not None else 2
        content = cell[group]
        first = cell.start(group) + len(content) - len(content.lstrip())
        yield Span(first, first + len(content.strip()))


def declared_columns(options: Mapping[str, str]) -> int:
    """Count the columns in `:widths:`, or return 0."""
    return len(re.findall(r"\d+", options.get("widths", "")))


def strict_records(rows: list[str], first: int, last: int) -> Iterator[tuple[int, int, list[str] | None]]:
    """Yield each record's first and last row and its cells as docutils reads them, or None if it cannot."""
    import csv

    reader = csv.reader((row.strip() + "\n" for row in rows[first : last + 1]), strict=True, skipinitialspace=True)
    while True:
        start = first + reader.line_num
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        yield start, first + reader.line_num - 1, cells
