"""Align two sequences of passages: by name where they have one, and else by order and by what they share."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import log
from typing import NamedTuple

from docpair.conventions.model import Passage
from docpair.pairing.pictures import speaks_of_a_picture
from docpair.pairing.terms import Terms, likeness
from docpair.text.span import Span

NAMED_KINDS = ("param", "returns", "shape")

# Scores run from 0 to about 1. Below the first, two passages are better left alone.
_PLAUSIBLE, _SURE = 0.25, 0.5
# Two paragraphs on a picture belong together even if they say different things, and are then not fit to be compared.
_BOTH_ON_A_PICTURE = 0.3
# How far from the diagonal a partner is sought, which keeps the work linear.
_BAND = 40
# One paragraph may have been translated as several.
_MOST_JOINED = 3
_STEPS = [(1, 1), *((1, n) for n in range(2, _MOST_JOINED + 1)), *((n, 1) for n in range(2, _MOST_JOINED + 1))]
_PROSE = ("summary", "description")


class Pair(NamedTuple):
    """A side is None where nothing answers to the other. Only a `sure` pair is fit to be compared.

    Where one paragraph answers to several, those are joined into one passage.
    """

    zh: Passage | None
    en: Passage | None
    sure: bool = False

    @property
    def part(self) -> str:
        """The name by which JSON output knows the pair."""
        if self.zh and self.en and len(self.zh.names) > 1:
            return f"param:{next(name for name in self.en.names if name in self.zh.names)}"
        passage = self.zh or self.en
        assert passage
        return passage.part


class _Match(NamedTuple):
    zh: range
    en: range
    sure: bool


def align(zh: Sequence[Passage], en: Sequence[Passage]) -> list[Pair]:
    """Return every passage of both sides, in the order of `zh`. One that only `en` has follows its neighbour there."""
    matches = [*_by_name(zh, en), *_Unnamed(zh, en).matches()]
    starting: dict[int, list[_Match]] = {}
    for match in matches:
        starting.setdefault(match.zh.start, []).append(match)
    taken_zh = {index for match in matches for index in match.zh}
    taken_en = {index for match in matches for index in match.en}

    def lone_english(index: int) -> Iterator[Pair]:
        while index < len(en) and index not in taken_en:
            taken_en.add(index)
            yield Pair(None, en[index])
            index += 1

    pairs = list(lone_english(0))
    for index, passage in enumerate(zh):
        if index not in taken_zh:
            pairs.append(Pair(passage, None))
        for match in starting.get(index, ()):
            pairs.append(Pair(_joined(zh, match.zh), _joined(en, match.en), match.sure))
            pairs += lone_english(match.en.stop)
    return pairs


def _by_name(zh: Sequence[Passage], en: Sequence[Passage]) -> Iterator[_Match]:
    waiting: dict[tuple[str, str], deque[int]] = {}
    for index, passage in enumerate(en):
        for key in _keys(passage):
            waiting.setdefault(key, deque()).append(index)
    for index, passage in enumerate(zh):
        for other in dict.fromkeys(waiting[key].popleft() for key in _keys(passage) if waiting.get(key)):
            # An item on several parameters says more than the other language's item on one of them.
            yield _Match(range(index, index + 1), range(other, other + 1), passage.names == en[other].names)


def _keys(passage: Passage) -> list[tuple[str, str]]:
    return [(passage.kind, name) for name in passage.names or ("",)] if passage.kind in NAMED_KINDS else []


def _joined(passages: Sequence[Passage], indices: range) -> Passage:
    first, last = passages[indices[0]], passages[indices[-1]]
    if first is last:
        return first
    text = "\n\n".join(passages[index].text for index in indices)
    return first._replace(text=text, span=Span(first.span.start, last.span.end), end_line=last.end_line)


class _Side:
    """The passages of one language that have no name. `places` are their indices among all."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.places = [index for index, passage in enumerate(passages) if passage.kind not in NAMED_KINDS]
        self.passages = [passages[index] for index in self.places]

    @cached_property
    def terms(self) -> list[Terms]:
        return [Terms(one.text, is_code=_sort(one) in ("formula", "literal")) for one in self.passages]

    def can_join(self, start: int, end: int) -> bool:
        """Tell whether these are paragraphs with nothing between them."""
        return all(self._runs_on[start : end - 1])

    @cached_property
    def _runs_on(self) -> list[bool]:
        """For each passage but the last, whether it can be joined with the next."""
        return [
            place + 1 == next_place and after.line - before.end_line <= 3 and _is_plain(before) and _is_plain(after)
            for (place, before), (next_place, after) in pairwise(zip(self.places, self.passages, strict=True))
        ]

    def is_on_a_picture(self, start: int, end: int) -> bool:
        return end == start + 1 and self._on_a_picture[start]

    @cached_property
    def _on_a_picture(self) -> list[bool]:
        return [_is_plain(passage) and speaks_of_a_picture(passage.text) for passage in self.passages]

    def indices(self, run: range) -> range:
        return range(self.places[run[0]], self.places[run[-1]] + 1)


class _Unnamed:
    def __init__(self, zh: Sequence[Passage], en: Sequence[Passage]) -> None:
        self.zh, self.en = _Side(zh), _Side(en)

    def matches(self) -> Iterator[_Match]:
        ordered = self._in_order()
        for ours, theirs, score in (*ordered, *self._moved(ordered)):
            yield _Match(self.zh.indices(ours), self.en.indices(theirs), score >= _SURE)

    def _in_order(self) -> list[tuple[range, range, float]]:
        """Find the best pairs that do not cross, by dynamic programming."""
        rows, columns = len(self.zh.passages), len(self.en.passages)
        if not rows or not columns:
            return []
        reach = _BAND + columns // rows
        # For each cell, the best gain of the passages before it, the step that led there, and that step's score.
        best: dict[tuple[int, int], tuple[float, int, int, float]] = {(0, 0): (0, 0, 0, 0)}
        for row in range(rows + 1):
            middle = row * columns // rows
            for column in range(max(middle - reach, not row), min(middle + reach, columns) + 1):
                best[row, column] = max(self._ways(best, row, column))
        found = []
        row, column = rows, columns
        while row or column:
            _, down, across, score = best[row, column]
            if down and across:
                found.append((range(row - down, row), range(column - across, column), score))
            row, column = row - down, column - across
        return found[::-1]

    def _ways(
        self, best: dict[tuple[int, int], tuple[float, int, int, float]], row: int, column: int
    ) -> Iterator[tuple[float, int, int, float]]:
        for down, across in ((1, 0), (0, 1)):
            if before := best.get((row - down, column - across)):
                yield before[0], down, across, 0
        for down, across in _STEPS:
            if before := best.get((row - down, column - across)):
                score = self._score(row - down, row, column - across, column)
                if score > _PLAUSIBLE:
                    yield before[0] + score - _PLAUSIBLE, down, across, score

    def _moved(self, ordered: Iterable[tuple[range, range, float]]) -> Iterator[tuple[range, range, float]]:
        """Pair what stands elsewhere in the other language, as notes often do, if it is sure."""
        ours, theirs = set(range(len(self.zh.passages))), set(range(len(self.en.passages)))
        for down, across, _ in ordered:
            ours.difference_update(down)
            theirs.difference_update(across)
        if len(ours) * len(theirs) > _BAND**2:
            return
        scores = [(self._score(row, row + 1, column, column + 1), row, column) for row in ours for column in theirs]
        for score, row, column in sorted(scores, reverse=True):
            if score >= _SURE and row in ours and column in theirs:
                ours.remove(row)
                theirs.remove(column)
                yield range(row, row + 1), range(column, column + 1), score

    def _score(self, start: int, end: int, first: int, last: int) -> float:
        if not (self.zh.can_join(start, end) and self.en.can_join(first, last)):
            return 0
        bonus = _kinship(self.zh.passages[start], self.en.passages[first])
        if bonus is None:
            return 0
        ours, theirs = self.zh.terms[start:end], self.en.terms[first:last]
        if (len(ours) > 1 and not _each_adds(ours, theirs[0])) or (len(theirs) > 1 and not _each_adds(theirs, ours[0])):
            return 0
        ratio = (sum(terms.length for terms in ours) + 4) / (sum(terms.length for terms in theirs) + 4)
        score = likeness(ours, theirs) + bonus - 0.15 * max(abs(log(ratio)) - 0.3, 0)
        if score < _BOTH_ON_A_PICTURE and self.zh.is_on_a_picture(start, end) and self.en.is_on_a_picture(first, last):
            return _BOTH_ON_A_PICTURE
        return score


def _is_plain(passage: Passage) -> bool:
    return passage.kind in _PROSE and not passage.label


def _each_adds(several: Sequence[Terms], one: Terms) -> bool:
    """Tell whether each of several paragraphs has its own share in the one."""
    for terms in several:
        own = terms.words.difference(*(other.words for other in several if other is not terms))
        if len(own & one.words) < max(1, 0.4 * len(own & terms.kept)):
            return False
    return True


def _sort(passage: Passage) -> str:
    if passage.kind == "other" and passage.label in ("literal", "title"):
        return passage.label
    return passage.kind if passage.kind in ("formula", "note") else "prose"


def _kinship(zh: Passage, en: Passage) -> float | None:
    """Say how much their kinds speak for a pair. None rules it out."""
    ours, theirs = _sort(zh), _sort(en)
    if ours != theirs:
        return {frozenset(("prose", "note")): -0.05, frozenset(("prose", "formula")): -0.2}.get(
            frozenset((ours, theirs))
        )
    if zh.kind == en.kind == "summary":
        return 0.25
    return {"title": 0.2, "formula": 0.15, "note": 0.05}.get(ours, 0)
