"""Places in a text, and edits to them."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, count
from operator import add
from typing import NamedTuple


class Span(NamedTuple):
    """A half-open range of code points in a file's text, as `TextFile.text` gives it."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def touches(self, other: "Span") -> bool:
        """Tell whether edits to the two spans must wait for separate passes."""
        # Shared endpoints count: two insertions at one offset have no natural order.
        return self.start <= other.end and other.start <= self.end


class Edit(NamedTuple):
    """Replace `span` by `text`."""

    span: Span
    text: str

    @staticmethod
    def insert(offset: int, text: str) -> "Edit":
        return Edit(Span(offset, offset), text)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that do not overlap. Insertions at one offset keep the order given."""
    pieces = []
    done = 0
    for span, replacement in sorted(edits, key=lambda edit: edit.span):
        if span.start < done:
            raise ValueError(f"overlapping edits at offset {span.start}")
        pieces += [text[done : span.start], replacement]
        done = span.end
    return "".join([*pieces, text[done:]])


def spans_after(edits: Iterable[Edit]) -> list[Span]:
    """Return where the texts of edits stand once they are made. The edits are in the order of their spans."""
    spans, shift = [], 0
    for (start, end), text in edits:
        spans.append(Span(start + shift, start + shift + len(text)))
        shift += len(text) - (end - start)
    return spans


class Lines:
    """Converts between offsets and lines and columns, which count from 1."""

    def __init__(self, text: str) -> None:
        self.texts = text.split("\n")

    @cached_property
    def starts(self) -> list[int]:
        """Before each line stand the earlier ones, and as many line breaks."""
        return list(map(add, accumulate(map(len, self.texts), initial=0), count()))

    def number(self, offset: int) -> int:
        return bisect_right(self.starts, offset, hi=len(self.texts))

    def position(self, offset: int) -> tuple[int, int]:
        line = self.number(offset)
        return line, offset - self.starts[line - 1] + 1

    def offset(self, line: int, column: int = 1) -> int:
        return self.starts[line - 1] + column - 1

    def span(self, line: int) -> Span:
        """Return a line without its line break."""
        return Span(self.starts[line - 1], self.starts[line] - 1)


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """Count the items that two sequences have in common at their start, and then at their end."""
    most = min(len(old), len(new))
    lead = next((index for index in range(most) if old[index] != new[index]), most)
    return lead, next((index for index in range(most - lead) if old[~index] != new[~index]), most - lead)
