"""Find, add and replace the reference to a legend, in a page or in the source text of a docstring."""

import re
from typing import NamedTuple

from docpair.conventions import legends
from docpair.legend.old_description import description_start, speaks_of_figure, without_figure
from docpair.text.span import Edit, Lines, Span

_OPTION = re.compile(r" +:\w+:")


class Reference(NamedTuple):
    """`span` runs from the start of the directive's row to the end of its options."""

    address: str
    span: Span
    indent: str


def find_references(text: str, within: Span, api: str) -> list[Reference]:
    lines, found = Lines(text), []
    for match in re.compile(legends.IMAGE_LINE).finditer(text, *within):
        last = lines.number(match.start())
        while last < len(lines.texts) and _OPTION.match(lines.texts[last]):
            last += 1
        if legends.is_legend(match[2], api):
            found.append(Reference(match[2], Span(match.start(), lines.span(last).end), match[1]))
    return found


def insertion(text: str, offset: int, sentence: str, address: str, alt: str) -> Edit:
    """Put a reference before the row that starts at `offset`, at that row's indentation."""
    row = text[offset:].partition("\n")[0]
    block = legends.reference(sentence, address, alt, row[: len(row) - len(row.lstrip())] if row.strip() else "")
    return Edit.insert(offset, _gap_before(text, offset) + block + ("\n\n" if offset < len(text) else "\n"))


def replacement(text: str, within: Span, old: Reference, sentence: str, address: str, alt: str) -> Edit:
    """Replace a reference together with the sentences about it, which may quote the old figure's shapes."""
    start = description_start(text, within, old.span.start)
    row_start = text.rfind("\n", 0, start) + 1
    row = text[row_start:].partition("\n")[0]
    indent = row[: len(row) - len(row.lstrip())]
    start = start if text[row_start:start].strip() else row_start
    kept = without_figure(text[start : old.span.start])
    lead = f"{kept}\n\n" if kept else _gap_before(text, start)
    following = text[old.span.end :].split("\n", 2)[1:2]
    gap_after = "\n" if following and following[0].strip() else ""
    block = legends.reference(sentence, address, alt, indent)
    return Edit(Span(start, old.span.end), lead + block + gap_after)


def other_mention(text: str, within: Span, replaced: Span) -> str:
    """Return the start of a line that stays, and may still speak of the old figure."""
    rows = (text[within.start : replaced.start] + "\n" + text[replaced.end : within.end]).split("\n")
    return next((row.strip()[:40] + "…" for row in rows if speaks_of_figure(row)), "")


def _gap_before(text: str, offset: int) -> str:
    """Return the line breaks that leave a blank line before `offset`."""
    before = text[:offset]
    breaks = before[len(before.rstrip()) :].count("\n")
    return "\n" * max(0, 2 - breaks) if before.strip() else ""
