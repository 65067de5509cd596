"""Tell the browser which stretch of the other language stands beside which line of the page."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from html import escape
from typing import Literal, NamedTuple

from docpair.cache import digest
from docpair.conventions.model import Passage
from docpair.preview.render import Piece, piece_of
from docpair.text.messages import Msg


class Cut(NamedTuple):
    """The other text from its line `start` up to `end` stands beside the page's `line`. None is no bound.

    Where only the page has a passage, nothing is shown. Where only the other text has one, it follows that line.
    """

    line: int
    start: int | None
    end: int | None
    has: Literal["both", "page", "other"]


class Beside(NamedTuple):
    """A text in the other language, and how it is cut."""

    text: Piece
    cuts: Sequence[Cut]

    def moved(self, lines: int) -> "Beside":
        return Beside(self.text, [Cut(line + lines, start, end, has) for line, start, end, has in self.cuts])


def set_beside(
    text: Piece,
    top: int,
    pairs: Iterable[tuple[Passage | None, Passage | None]],
    headings: Iterable[tuple[int, int]] = (),
) -> Beside:
    """Each pair has the page's passage first. What comes before the first pair stands beside the line `top`."""
    cuts = [Cut(line, other, None, "both") for line, other in headings]
    page_only = []
    for ours, theirs in pairs:
        if theirs:
            cuts.append(Cut(ours.line if ours else 0, theirs.line, None, "both" if ours else "other"))
        elif ours:
            page_only.append(Cut(ours.line, None, None, "page"))
    ordered = [Cut(top, None, None, "both")]
    for cut in sorted(cuts, key=lambda cut: cut.start or 0):
        previous = ordered[-1] = ordered[-1]._replace(end=cut.start)
        ordered.append(cut._replace(line=cut.line or previous.line))
    return Beside(text, ordered + page_only)


def notice(message: Msg, line: int = 1) -> Beside:
    """Say why there is nothing to set beside a page or a member."""
    return set_beside(piece_of(f'<p class="notice">{escape(str(message))}</p>'), line, ())


def with_besides(pieces: Sequence[Piece], besides: Iterable[Beside]) -> list[Piece]:
    """Give each piece the texts that stand beside its lines, as templates for the page's script."""
    offsets = [piece.line_offset for piece in pieces]
    templates: list[list[tuple[str, Piece]]] = [[] for _ in pieces]
    for beside in besides:
        shares: dict[int, list[tuple[object, ...]]] = {}
        for line, *rest in beside.cuts:
            index = max(bisect_left(offsets, line) - 1, 0)
            shares.setdefault(index, []).append((line - offsets[index], *rest))
        for index, cuts in shares.items():
            templates[index].append((json.dumps(cuts), beside.text))
    return [_with_templates(piece, own) for piece, own in zip(pieces, templates, strict=True)]


def _with_templates(piece: Piece, templates: list[tuple[str, Piece]]) -> Piece:
    html = "".join(f"<template data-cuts='{cuts}'>{text.html}</template>" for cuts, text in templates)
    key = digest(" ".join([piece.key, *(cuts + text.key for cuts, text in templates)]).encode())
    return piece._replace(html=piece.html + html, key=key)
