"""The prose in a table's cell. A cell is a small document, whose lines stand between those of its neighbours."""

from bisect import bisect_right
from collections.abc import Iterator

from docpair.rst.blocks import PROSE
from docpair.rst.inline import Inline, scan_inlines
from docpair.rst.scanner import Scanner, TooDeepError
from docpair.rst.tables import Segment
from docpair.text.span import Lines, Span


def cell_prose(text: str, cell: list[Segment]) -> Iterator[tuple[Segment, Span, list[Inline]]]:
    """Yield each line of prose with its markup. Code, and a table within the cell, are left out."""
    parts = [segment.span.of(text).rstrip() for segment in cell]
    margin = min((len(part) - len(part.lstrip(" ")) for part in parts if part), default=0)
    content = "\n".join(part[margin:] for part in parts)
    lines = Lines(content)
    scanner = Scanner(content, lines)
    try:
        scanner.scan()
    except TooDeepError:
        return
    for block in (block for block in scanner.blocks if block.kind in PROSE):
        inlines = scan_inlines(content, block.text)
        for number in range(lines.number(block.text.start), lines.number(block.text.end) + 1):
            segment, line = cell[number - 1], lines.span(number)
            start = max(block.text.start, line.end - len(line.of(content).lstrip()))
            line, shift = Span(start, min(line.end, block.text.end)), segment.span.start + margin - line.start
            if line.start < line.end:
                yield segment, _moved(line, shift), list(_on_line(inlines, line, shift))


def _on_line(inlines: list[Inline], line: Span, shift: int) -> Iterator[Inline]:
    for index in range(bisect_right(inlines, line.start, key=lambda inline: inline.span.end), len(inlines)):
        inline = inlines[index]
        if inline.span.start >= line.end:
            return
        part = Span(max(inline.span.start, line.start), min(inline.span.end, line.end))
        if part == inline.span:
            yield inline._replace(span=_moved(part, shift), content=_moved(inline.content, shift))
        else:
            yield Inline("wrapped", _moved(part, shift), _moved(part, shift))


def _moved(span: Span, shift: int) -> Span:
    return Span(span.start + shift, span.end + shift)
