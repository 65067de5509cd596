"""Set two texts side by side in a terminal, where a Han character is two columns wide."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from docpair.text.width import pad, width

GUTTER = " │ "
MIN_COLUMN = 48
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# A line may break between these: words, parts of a long word, and Han characters.
# Closing punctuation stays with what it follows.
_UNIT = re.compile(r"(?:[!-~]{1,30}(?![!-~])|[!-~]{1,29}[/,.(]|[!-~]{1,30}|[^ ])[，。、；：）]? *")


class Row(NamedTuple):
    """Two texts that start level, under a rule that carries their titles."""

    left_title: str
    left: str
    right_title: str = ""
    right: str = ""


def side_by_side(rows: Sequence[Row], columns: int, *, colour: bool) -> str:
    """Lay out the rows in `columns`, each right text under its left one if two do not fit."""
    column = (columns - len(GUTTER)) // 2
    if column < MIN_COLUMN or not any(row.right_title or row.right for row in rows):
        cells = (cell for row in rows for cell in (row[:2], row[2:]) if any(cell))
        return "\n\n".join("\n".join(_cell(*cell, columns, colour=colour)) for cell in cells)
    lines: list[str] = []
    for row in rows:
        heads = zip_longest(_wrap(row.left_title, column), _wrap(row.right_title, column), fillvalue="")
        texts = zip_longest(_wrap(row.left, column), _wrap(row.right, column), fillvalue="")
        if lines:
            lines.append("─" * column + "─┼─" + "─" * column)
        lines += [_bold(pad(left, column), colour) + GUTTER + _bold(right, colour) for left, right in heads]
        lines += [pad(left, column) + GUTTER + right for left, right in texts]
    return "\n".join(line.rstrip() for line in lines)


def _cell(title: str, text: str, columns: int, *, colour: bool) -> list[str]:
    return [*(_bold(line, colour) for line in _wrap(title, columns)), *_wrap(text, columns)]


def _bold(text: str, colour: bool) -> str:
    return f"\x1b[1m{text}\x1b[0m" if colour else text


def _wrap(text: str, columns: int) -> list[str]:
    if not text:
        return []
    lines = _CONTROL.sub("\ufffd", text).expandtabs(4).split("\n")
    return [row.rstrip() for line in lines for row in _wrap_line(line.rstrip(), columns)]


def _wrap_line(line: str, columns: int) -> Iterator[str]:
    if width(line) <= columns:
        yield line
        return
    indent = min(len(line) - len(line.lstrip(" ")), columns // 4)
    row, used = " " * indent, indent
    for unit in _UNIT.findall(line):
        if used + width(unit.rstrip()) > columns and row.strip():
            yield row
            row, used = " " * (indent + 2), indent + 2
        row, used = row + unit, used + width(unit)
    yield row
