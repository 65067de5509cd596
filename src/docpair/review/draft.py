"""A page under repair that remembers which of its original lines each piece of text replaces."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from docpair.check import Finding
from docpair.text.span import Edit, Lines, Span, apply_edits, shared_ends


class Piece(NamedTuple):
    """`text` stands for the original lines `first` to `last`. `causes` were fixed in it, and have original lines."""

    first: int
    last: int
    text: str
    causes: tuple[Finding, ...] = ()

    @property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n") if self.text else []


class Merge(NamedTuple):
    """Make one piece of those from index `start` to `end`, and edit it."""

    start: int
    end: int
    edits: tuple[Edit, ...] = ()
    causes: tuple[Finding, ...] = ()


class Draft:
    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces
        self.text = "".join(piece.text for piece in pieces)
        self._starts = [0, *accumulate(len(piece.text) for piece in pieces)]
        self._lines = Lines(self.text)

    @staticmethod
    def of(text: str) -> "Draft":
        lines = re.findall(r"[^\n]*\n|[^\n]+", text) or [""]
        return Draft([Piece(number, number, line) for number, line in enumerate(lines, 1)])

    def index_of_line(self, line: int) -> int:
        """Find the piece that holds a line of the present text."""
        return self._index(self._lines.offset(line))

    def reach(self, edit: Edit) -> Merge:
        """Return the least merge that takes in an edit."""
        lead, tail = shared_ends(edit.span.of(self.text), edit.text)
        start, end, text = edit.span.start + lead, edit.span.end - tail, edit.text[lead : len(edit.text) - tail]
        first = self._index(start)
        ends_a_line = text.endswith("\n") if text else start == self._starts[first]
        last = self._index(end - 1 if ends_a_line else end)
        return Merge(first, max(first, last), (Edit(Span(start, end), text),))

    def merged(self, merges: Iterable[Merge]) -> "Draft":
        pieces, done = [], 0
        for start, end, edits, causes in _joined(merges):
            parts, offset = self.pieces[start : end + 1], self._starts[start]
            moved = [Edit(Span(span.start - offset, span.end - offset), text) for span, text in edits]
            text = apply_edits("".join(part.text for part in parts), moved)
            causes = (*(cause for part in parts for cause in part.causes), *causes)
            pieces += [*self.pieces[done:start], Piece(parts[0].first, parts[-1].last, text, causes)]
            done = end + 1
        return Draft(pieces + self.pieces[done:])

    def _index(self, offset: int) -> int:
        return max(bisect_right(self._starts, offset, hi=len(self.pieces)) - 1, 0)


def _joined(merges: Iterable[Merge]) -> list[Merge]:
    """Join the merges that share a piece."""
    result: list[Merge] = []
    for merge in sorted(merges, key=lambda merge: merge.start):
        if result and merge.start <= result[-1].end:
            start, end, edits, causes = result.pop()
            merge = Merge(start, max(end, merge.end), edits + merge.edits, causes + merge.causes)
        result.append(merge)
    return result
