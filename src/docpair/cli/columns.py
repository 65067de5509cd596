"""Set two texts side by side in a terminal, where a Han character is two columns wide."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from docpair.text.width import pad, width

GUTTER = " │ "
MIN_COLUMN = 48
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# A line may break between these: words, parts of a long word, and Han characters.
# Closing punctuation stays with what it follows.
_UNIT = re.compile(r"(?:[!-~]{1,30}(?![!-~])|[!-~]{1,29}[/,.(]|[!-~]{1,30}|[^ ])[，。、；：）]? *")


class Pane(NamedTuple):
    title: str
    text: str


def side_by_side(left: Pane, right: Pane | None, columns: int, *, colour: bool) -> str:
    """Lay out the panes in `columns`, one under the other if two do not fit."""
    column = (columns - len(GUTTER)) // 2
    if right is None or column < MIN_COLUMN:
        panes = [left, right] if right else [left]
        return "\n\n".join("\n".join(_head(pane, columns, colour) + _wrap(pane.text, columns)) for pane in panes)
    heads = zip_longest(_wrap(left.title, column), _wrap(right.title, column), fillvalue="")
    rows = [_bold(pad(first, column), colour) + GUTTER + _bold(second, colour) for first, second in heads]
    rows.append("─" * column + "─┼─" + "─" * column)
    texts = zip_longest(_wrap(left.text, column), _wrap(right.text, column), fillvalue="")
    return "\n".join(rows + [(pad(first, column) + GUTTER + second).rstrip() for first, second in texts])


def _head(pane: Pane, columns: int, colour: bool) -> list[str]:
    return [*(_bold(row, colour) for row in _wrap(pane.title, columns)), "─" * min(columns, width(pane.title))]


def _bold(text: str, colour: bool) -> str:
    return f"\x1b[1m{text}\x1b[0m" if colour else text


def _wrap(text: str, columns: int) -> list[str]:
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
