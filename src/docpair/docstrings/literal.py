"""Trace a docstring's text back to its file, through its indentation, escapes and concatenated strings."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from docpair.source import StringLiteral
from docpair.text.patterns import lazy
from docpair.text.span import Lines, Span

_STRING = lazy(
    r"""(?:\s|\\\n|\#.*)*  # What may stand between two strings that Python joins.
    (?P<prefix>[rRuUfF]{0,2})(?P<quotes>"{3}|'{3}|"|')
    (?P<content>(?:[^\\"']+(?![^\\"'])|\\[\s\S]|(?!(?P=quotes))["'])*)
    (?P=quotes)""",
    re.VERBOSE,
)
ESCAPE = lazy(r"""\\(?:[\n\\'"abfnrtv]|[0-7]{1,3}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[^}]+\})""")
# In an f-string: a doubled brace, or a number in braces, which is how an exponent comes to be a field.
_FIELD = r"\{\{|\}\}|\{(-?\d+)\}"


class _Piece(NamedTuple):
    """`length` characters of the value, from `start`, and how they are written."""

    start: int
    length: int
    written: Span


class Quoted(NamedTuple):
    """One of the strings that make up a literal: from its prefix to its closing quotes, and between the quotes."""

    span: Span
    content: Span
    prefix: str

    @property
    def raw(self) -> bool:
        return "r" in self.prefix.lower()


@lru_cache(maxsize=32)
def file_lines(file_text: str) -> Lines:
    return Lines(file_text)


class Trace:
    """Where each character of `text`, the dedented value of a literal, is written."""

    def __init__(self, literal: StringLiteral, text: str) -> None:
        self.literal = literal
        self.text = text
        self._skipped = literal.value.count("\n", 0, len(literal.value) - len(literal.value.lstrip()))

    @cached_property
    def strings(self) -> tuple[Quoted, ...]:
        """The strings as they are written; none if they do not spell the value, as with the fields of an f-string."""
        return self._read[0]

    def line_of(self, row: int) -> int:
        if self.literal.row_for_line:
            return self.literal.place.line + self._skipped + row
        written = self._lines.texts[row]
        start = self._lines.starts[row] + len(written) - len(written.lstrip())
        return file_lines(self.literal.file_text).number(self.span(Span(start, start)).start)

    def span(self, span: Span) -> Span:
        start = self._written(self._in_value(span.start)).start
        return Span(start, self._written(self._in_value(span.end - 1)).end if span.end > span.start else start)

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.text)

    @cached_property
    def _value_lines(self) -> Lines:
        return Lines(self.literal.value.rstrip())

    def _in_value(self, offset: int) -> int:
        """A row loses only its beginning, so it is counted from its end."""
        row = self._lines.number(offset) - 1
        written = self._value_lines.texts[self._skipped + row]
        column = len(written.expandtabs()) - (self._lines.starts[row + 1] - 1 - offset)
        if "\t" in written:
            column = bisect_right(range(1, len(written) + 1), column, key=lambda size: len(written[:size].expandtabs()))
        return self._value_lines.starts[self._skipped + row] + column

    def _written(self, offset: int) -> Span:
        """Return what a character of the value is written as: itself, or an escape."""
        pieces = self._read[1]
        start, length, written = pieces[bisect_right(pieces, offset, key=lambda piece: piece.start) - 1]
        if offset >= start + length:
            return Span(written.end, written.end)
        if length != written.end - written.start:
            return written
        return Span(written.start + offset - start, written.start + offset - start + 1)

    @cached_property
    def _read(self) -> tuple[tuple[Quoted, ...], list[_Piece]]:
        value, place, column, text, *_ = self.literal
        lines = file_lines(text)
        first = lines.offset(place.line) + len(lines.texts[place.line - 1].encode()[:column].decode(errors="ignore"))
        strings: list[Quoted] = []
        pieces: list[_Piece] = []
        size = 0
        while size < len(value) and (found := _STRING.match(text, strings[-1].span.end if strings else first)):
            strings.append(
                Quoted(Span(found.start("prefix"), found.end()), Span(*found.span("content")), found["prefix"])
            )
            for written, length in _stretches(text, strings[-1]):
                pieces.append(_Piece(size, length, written))
                size += length
        return (tuple(strings), pieces) if size == len(value) else ((), [_Piece(0, len(value), Span(first, first))])


def _stretches(text: str, string: Quoted) -> Iterator[tuple[Span, int]]:
    """Cut a string into plain text, escapes and fields, each with the length of its value."""
    patterns = [ESCAPE.pattern] * (not string.raw) + [_FIELD] * ("f" in string.prefix.lower())
    done = string.content.start
    for found in re.compile("|".join(patterns)).finditer(text, *string.content) if patterns else ():
        yield Span(done, found.start()), found.start() - done
        if found[0] != "\\\n":
            yield Span(*found.span()), len(found[1]) if found.lastindex else 1
        done = found.end()
    yield Span(done, string.content.end), string.content.end - done
