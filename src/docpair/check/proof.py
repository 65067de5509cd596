"""Prove that safe fixes do no harm: read the text again with their edits, and compare.

Rules guard their own fixes, but no rule sees what its edit does to markup that it knows nothing of, or what it does
beside the edit of another. This works on a scanned text and edits alone, so it serves any reST wherever it is kept.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from docpair.check.reading import Reading, Thing, read, words
from docpair.rst import Block, Document, TooDeepError, label_key
from docpair.rst.names import title_key
from docpair.text.span import Edit, Span, apply_edits, spans_after

# For the fixes of one stretch. Beyond either, as in a huge table, several that lie far apart share a scan.
_MOST_SCANS = 50
_MOST_CHARACTERS = 300_000


class Claim(NamedTuple):
    """The edits of a fix, and what its finding is about: kinds of inline markup, "layout" or "words"."""

    edits: tuple[Edit, ...]
    about: tuple[str, ...] = ()


class Proof:
    """Proves claims on one text. Only the stretch around a fix is read again, which keeps this linear.

    `is_linked` tells whether another text refers to a title, given as `label_key` spells it.
    """

    def __init__(self, doc: Document, is_linked: Callable[[str], bool] | None = None) -> None:
        self._is_linked = is_linked
        self._doc = doc
        self._readings: dict[Span, Reading] = {}

    def each(self, claims: Sequence[Claim]) -> list[bool]:
        """Tell for each claim whether it holds with no other fix made."""
        stretches: dict[Span, list[int]] = {}
        for index, claim in enumerate(claims):
            if claim.edits:
                stretches.setdefault(self._stretch(claim), []).append(index)
        proved: set[int] = set()
        for stretch, indexes in stretches.items():
            scans = min(len(indexes), _MOST_SCANS, _MOST_CHARACTERS // (stretch.end - stretch.start + 1) + 1)
            for first in range(scans):
                some = indexes[first::scans] if scans == len(indexes) else _apart(claims, indexes[first::scans])
                if self._holds(stretch, [claims[index] for index in some]):
                    proved.update(some)
        return [index in proved for index in range(len(claims))]

    def together(self, claims: Sequence[Claim]) -> list[bool]:
        """Choose among claims that each hold, and whose edits do not touch, some that also hold at once."""
        chosen = [True] * len(claims)
        for stretch, indexes in self._meetings(claims):
            while len(indexes) > 1 and not self._holds(stretch, [claims[index] for index in indexes]):
                for index in indexes[len(indexes) // 2 :]:
                    chosen[index] = False
                indexes = indexes[: len(indexes) // 2]
        return chosen

    def _meetings(self, claims: Sequence[Claim]) -> Iterator[tuple[Span, list[int]]]:
        """Yield the claims whose stretches overlap, with the stretch that holds them all."""
        whole, indexes = Span(0, 0), list[int]()
        for stretch, index in sorted((self._stretch(claim), index) for index, claim in enumerate(claims)):
            if stretch.start >= whole.end:
                yield whole, indexes
                whole, indexes = stretch, []
            whole = Span(whole.start, max(whole.end, stretch.end))
            indexes.append(index)
        yield whole, indexes

    def _holds(self, stretch: Span, claims: Sequence[Claim]) -> bool:
        doc, offset = self._doc, stretch.start
        if not all("words" in claim.about or _keeps_words(doc.text, claim.edits) for claim in claims):
            return False
        edits = sorted((edit for claim in claims for edit in claim.edits), key=lambda edit: edit.span)
        if any(map(self._renames_linked_title, edits)):
            return False
        moved = [Edit(Span(span.start - offset, span.end - offset), text) for span, text in edits]
        try:
            fixed = Document(apply_edits(stretch.of(doc.text), moved))
        except TooDeepError:
            return False
        if stretch not in self._readings:
            self._readings[stretch] = read(doc, doc.between(stretch))
        before, after = self._readings[stretch], read(fixed, fixed.blocks)

        about = {subject for claim in claims for subject in claim.about}
        old, new = before.things, after.things
        if about:
            old = _untouched(old, about, [edit.span for edit in edits])
            new = _untouched(new, about, spans_after(moved))
        if "layout" in about:
            return _still_there(old, new)
        if after.unclosed > before.unclosed or (about and after.broken > before.broken):
            return False
        return after.layout == before.layout and _same(old, new)

    def _stretch(self, claim: Claim) -> Span:
        text, starts = self._doc.text, self._starts
        first = bisect_right(starts, min(edit.span.start for edit in claim.edits)) - 1
        end = bisect_right(starts, max(edit.span.end for edit in claim.edits))
        # Rows that move may join the blocks above or below.
        if "layout" in claim.about or any("\n" in edit.span.of(text) for edit in claim.edits):
            first, end = max(first - 1, 0), end + 1
        return Span(starts[first], starts[end] if end < len(starts) else len(text))

    @cached_property
    def _starts(self) -> list[int]:
        """The offsets of the rows from which the scanner reads alike, whatever stands above them."""
        doc = self._doc
        blocks = (inner for block in doc.top for inner in (block.children if block.kind == "quote" else [block]))
        return [0, *(doc.lines.starts[block.first] for block in blocks if block.first and _stands_alone(block))]

    def _renames_linked_title(self, edit: Edit) -> bool:
        doc = self._doc
        title = doc.title_at(edit.span.start)
        if title is None or not edit.span.touches(title.text):
            return False
        name = title_key(title.text.of(doc.text))
        renamed = doc.text[title.text.start : edit.span.start] + edit.text + doc.text[edit.span.end : title.text.end]
        return title_key(renamed) != name and (
            name in self._link_names or bool(self._is_linked and self._is_linked(name))
        )

    @cached_property
    def _link_names(self) -> set[str]:
        doc = self._doc
        links = [inline for inline in doc.inlines if inline.kind in ("link", "reference") or inline.role == "ref"]
        spans = [link.content for link in links] + [target.text for target in doc.all("target")]
        # A name may stand in angle brackets, or be the address of a target: `text <name_>`_, `name`_.
        names = (span.of(doc.text).rpartition("<")[2].strip("`>_ ") for span in spans)
        return {label_key(name.replace("\\", "")) for name in names}


def _stands_alone(block: Block) -> bool:
    above = block.previous
    if above is None or block.kind in ("literal", "definition"):
        return False
    return block.kind == above.kind == "item" or (block.parent is None and above.last + 1 < block.first)


def _apart(claims: Sequence[Claim], indexes: list[int]) -> list[int]:
    """Leave out each claim whose edits reach into those of an earlier one."""
    kept, end = [], -1
    for index in sorted(indexes, key=lambda index: min(claims[index].edits)):
        if min(claims[index].edits).span.start > end:
            kept.append(index)
            end = max(claims[index].edits).span.end
    return kept


def _keeps_words(text: str, edits: Sequence[Edit]) -> bool:
    return all(words(span.of(text)) == words(new) for span, new in edits)


def _untouched(things: list[Thing], about: set[str], edited: list[Span]) -> list[Thing]:
    """Leave out what the findings are about: things of those kinds that an edit touches."""

    def is_touched(span: Span) -> bool:
        nearest = bisect_right(edited, span.end, key=lambda edit: edit.start) - 1
        return nearest >= 0 and edited[nearest].touches(span)

    return [thing for thing in things if not (thing.kind in about and is_touched(thing.span))]


def _is_kept(old: Thing, new: Thing) -> bool:
    return old.kind == new.kind and old.value == new.value and (new.renders or not old.renders)


def _same(old: list[Thing], new: list[Thing]) -> bool:
    return len(old) == len(new) and all(map(_is_kept, old, new))


def _still_there(old: list[Thing], new: list[Thing]) -> bool:
    """A mended layout may bring to light what a directive's head had swallowed, but turns no text into code."""
    rest = iter(new)
    code = [sum(thing.kind == "code" for thing in things) for things in (old, new)]
    return code[0] == code[1] and all(any(_is_kept(thing, other) for other in rest) for thing in old)
