"""Lay a docstring out as reST, cut and indented exactly where Sphinx's napoleon does it.

Broken markup stays as broken as it is on the English site. Where napoleon writes fields for Sphinx to turn into
a list, this writes the list.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import add
from typing import NamedTuple

from docpair.docstrings.docstring import Docstring
from docpair.docstrings.sections import NAPOLEON_TITLES, napoleon_title
from docpair.rst.scanner import MAX_DEPTH
from docpair.text.patterns import lazy
from docpair.text.span import Span

# A colon inside a role, a literal or a link does not end a name.
_NAME_END = lazy(r":(?:[a-zA-Z0-9]+[-_+:.])*[a-zA-Z0-9]+:`.+?`|``.+?``|`[^`]+<[^`]*>`|:(?<!::)(?!:)")
_CODE_HEAD = lazy(
    r"""\n(?P<margin>[ ]+)\.\.[ ]+code-block::[ ]\w+\n
    (?:[ ]+:name:.*\n)?\n+
    (?P<code>(?P=margin)[ ]+)\S.*""",
    re.VERBOSE,
)
LIST_ITEM = lazy(r"(?:[-+*]|\((?:\d+|#|[a-zA-Z])\)|(?:\d+|#|[ivxlcdm]+|[IVXLCDM]+|[a-zA-Z])\.)(?:\s|$)")
_MARKUP = lazy(r"[*`]|\\$")
_HEADING_ENDS = (":", "-", "=")
_UNDERLINE = lazy(r"[-=]{2,}")
_HIDDEN = lazy(r">>>(?:$| *# *(?:x?doctest|type):)")
_ADMONITION_NAMES = {"notes": "note", "warnings": "warning", "see also": "seealso", "todo": "note"}
RUBRIC = ".. rubric:: "
_RUBRICS = {"parameters": "Parameters", "keywords": "Keyword Arguments"}
_LISTS = frozenset({"parameters", "keywords", "raises", "attributes"})
_ADDED = -1

# Some text, and its offset in the docstring's text or `_ADDED`.
Piece = tuple[str, int]


class Row(NamedTuple):
    """A line of the layout, from the docstring's row `origin`: `indent`, `lead`, then `text`, which is at `start`."""

    origin: int
    indent: int = 0
    text: str = ""
    start: int = _ADDED
    lead: tuple[Piece, ...] = ()

    @property
    def blank(self) -> bool:
        return not (self.text or self.lead)


class Field(NamedTuple):
    """What napoleon takes for an entry of a list: its first row, the text before the colon, and what follows it."""

    row: Row
    head: str
    rest: list[Row]

    @property
    def last(self) -> int:
        """The docstring's last row that it has text on."""
        for row in reversed(self.rest):
            if row.text:
                return row.origin
        return self.row.origin


class Layout:
    """`fields` has the entries of each list, by the row of its heading.

    `crowded` has the rows of the headings that follow text with no blank line. The layout supplies one.
    The last `left_out` rows of the docstring are not laid out.
    """

    def __init__(self, doc: Docstring, *, left_out: int = 0, hide_directives: bool = False) -> None:
        self.doc = doc
        self.left_out = left_out
        writer = _Writer()
        rows = writer.laid_out(rows_of(doc, len(doc.rows) - left_out))
        self.fields, self.crowded = writer.fields, writer.crowded
        self.rows = [row for row in rows if not _HIDDEN.match(row.text)] if hide_directives else rows
        self.text = "".join([f"{' ' * row.indent}{_lead(row) if row.lead else row.text}\n" for row in self.rows])

    @cached_property
    def lines(self) -> list[int]:
        """For each row, the line of the file that it comes from."""
        return [self.doc.line_of(row.origin) for row in self.rows]

    def span(self, span: Span) -> Span:
        """Turn a span of `text` into one of the file. What the layout added stands for the text nearest to it."""
        start = self._origin(span.start)
        return self.doc.span(Span(start, max(start, self._origin(span.end))))

    def position(self, offset: int) -> tuple[Row, int]:
        """Return the row that holds an offset of `text`, and the column in it, from 0."""
        number = min(bisect_right(self._starts, offset), len(self.rows)) - 1
        return self.rows[number], offset - self._starts[number]

    def _origin(self, offset: int) -> int:
        row, column = self.position(offset)
        column -= row.indent
        written = self.doc.rows[row.origin]
        nearest = self.doc.lines.starts[row.origin] + len(written) - len(written.lstrip())
        for text, start in (*row.lead, (row.text, row.start)):
            if start != _ADDED:
                nearest = start + min(max(column, 0), len(text))
                if column <= len(text):
                    break
            column -= len(text)
        return nearest

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]


def lay_out(doc: Docstring) -> Layout:
    """The English site hides the directives for the test runner, such as `>>> # doctest: +SKIP`."""
    return Layout(doc, hide_directives=True)


def closing_code(doc: Docstring) -> int:
    """Count the rows of a well-formed last example, after its first. They are half of all rows, and hold no markup."""
    text, last = doc.text, doc.sections[-1] if doc.sections else None
    head = _CODE_HEAD.match(text, text.rfind("\n", 0, text.rfind(" code-block::")))
    if not (head and last and last.seen and last.kind == "examples" and last.end == len(doc.rows)):
        return 0
    return 0 if re.search(rf"\n(?!{head['code']}|\n)", text[head.end() :]) else text.count("\n", head.end())


def rows_of(doc: Docstring, end: int | None = None) -> list[Row]:
    texts = list(map(str.strip, doc.rows[:end]))
    indents = list(map(str.find, doc.rows, texts))
    return list(map(Row, range(len(texts)), indents, texts, map(add, doc.lines.starts, indents)))


def napoleon_sections(rows: Sequence[Row]) -> Iterator[tuple[str | None, Sequence[Row]]]:
    """Cut rows into sections, each with its title and starting with its heading, and the text between them."""
    done = 0
    for number in [number for number, row in enumerate(rows) if not row.indent and row.text[-1:] == ":"]:
        if number >= done and (title := napoleon_title(rows[number].text, _written(rows, number + 1))):
            least = next(rows[other].indent for other in range(number + 1, len(rows)) if rows[other].text)
            end = _block_end(rows, number + 1, least)
            yield None, rows[done:number]
            yield title, rows[number:end]
            done = end
    yield None, rows[done:]


def napoleon_fields(rows: Sequence[Row]) -> Iterator[Field]:
    """Every row of a list that is not indented under another starts an entry, whatever it says."""
    number = 0
    while number < len(rows):
        row = rows[number]
        end = _block_end(rows, number + 1, row.indent + 1) if row.text else number + 1
        if row.text:
            head, after = _partition(row)
            yield Field(row, head, [after, *_at_column(rows[number + 1 : end], 0)] if end > number + 1 else [after])
        number = end


class _Writer:
    def __init__(self) -> None:
        self.fields: dict[int, list[Field]] = {}
        self.crowded: list[int] = []
        self._depth = 0

    def laid_out(self, rows: Sequence[Row]) -> list[Row]:
        """The text of an entry may have sections of its own. What nests deeper than a page may is left as it is."""
        if not any(row.text.endswith(_HEADING_ENDS) for row in rows):
            return list(rows)
        self._depth += 1
        result = self._sections(rows) if self._depth < MAX_DEPTH else list(rows)
        self._depth -= 1
        return result

    def _sections(self, rows: Sequence[Row]) -> list[Row]:
        result: list[Row] = []
        for title, part in napoleon_sections(rows):
            if title is None:
                result += _without_numpy_headings(part)
                continue
            kind, heading, body = NAPOLEON_TITLES[title], part[0], _trimmed(_at_column(part[1:], 0))
            if kind == "note" or title == "see also":
                marker, body = f".. {_ADMONITION_NAMES.get(title, title)}::", _indented(body, 3)
            else:
                marker = RUBRIC + _RUBRICS.get(kind, title.title())
            if kind in _LISTS or title in ("methods", "receive", "receives", "warn", "warns"):
                fields = self.fields[heading.origin] = list(napoleon_fields(body))
                body = [row for field in fields for row in self._item(field)]
            elif kind == "returns":
                body = self._returns(body)
            if result and not result[-1].blank:
                self.crowded.append(heading.origin)
                result.append(Row(heading.origin))
            result += [Row(heading.origin, 0, marker), Row(heading.origin), *body, Row(part[-1].origin)]
        return result

    def _item(self, field: Field) -> list[Row]:
        row, head, rest = field
        opening, end = head.find("(", 1), head.rfind(")") + 1
        has_type = 0 < opening < end and head.count("`", 0, opening) % 2 == 0
        name = head[:opening].rstrip() if has_type else head
        stars = len(name) - len(name.lstrip("*"))
        lead: list[Piece] = [("- ", _ADDED)]
        if name[stars:] and not _MARKUP.search(name, stars):
            lead += [("**" + "\\*" * stars, _ADDED), (name[stars:], row.start + stars), ("**", _ADDED)]
        else:
            lead += [(name, row.start)]
        if has_type:
            lead += [(" ", _ADDED), (head[opening:end], row.start + opening)]
        text = _trimmed(self.laid_out(rest))
        if text:
            lead += [(" – ", _ADDED)]
        return [*_joined(Row(row.origin, lead=tuple(lead)), text, 2), Row(field.last)]

    def _returns(self, rows: list[Row]) -> list[Row]:
        """What stands before a colon on the first row is the type, and the rest is read apart from it."""
        head, after = _partition(rows[0])
        if head == rows[0].text:
            return self.laid_out(rows)
        text = _trimmed(self.laid_out([after, *rows[1:]] if after.text else rows[1:]))
        lead = ((rows[0].text[: after.start - rows[0].start], rows[0].start),)
        if after.text and not _starts_with_block(text):
            return _joined(Row(rows[0].origin, lead=lead), text, 0)
        return [Row(rows[0].origin, lead=lead), Row(rows[0].origin), *_at_column(text, 0)]


def _lead(row: Row) -> str:
    return ("".join([text for text, _ in row.lead]) + row.text).rstrip()


def _without_numpy_headings(rows: Sequence[Row]) -> list[Row]:
    """napoleon reads an underlined title of its own as a heading too."""
    result = list(rows)
    for number in range(len(rows) - 1, 0, -1):
        title, underline = rows[number - 1], rows[number]
        if _UNDERLINE.fullmatch(underline.text) and title.text.lower() in NAPOLEON_TITLES:
            heading = title._replace(lead=((RUBRIC, _ADDED),))
            result[number - 1 : number + 1] = Row(title.origin), heading, Row(underline.origin)
    return result


def _joined(head: Row, text: list[Row], indent: int) -> list[Row]:
    """Put text behind a head, or under it if it starts with anything but a paragraph."""
    if not text:
        return [head]
    if text[0].text.endswith("::") and not any(row.indent for row in _trimmed(text[1:])[:1]):
        text = [text[0], *_indented(text[1:], 4)]
    if _starts_with_block(text) or text[0].origin != head.origin:
        return [head, Row(head.origin), *_at_column(text, indent)]
    return [Row(head.origin, 0, text[0].text, text[0].start, head.lead), *_at_column(text[1:], indent)]


def _starts_with_block(rows: list[Row]) -> bool:
    first = rows[0]
    if LIST_ITEM.match(first.text) or first.text.endswith("::") or first.text.startswith(".. "):
        return True
    return len(rows) > 1 and next((row for row in rows[1:] if not row.blank), first).indent > first.indent


def _partition(row: Row) -> tuple[str, Row]:
    """Cut a row at its first single colon."""
    found = _NAME_END.search(row.text)
    while found and found[0] != ":":
        found = _NAME_END.search(row.text, found.end())
    colon = found.start() if found else len(row.text)
    after = row.text[colon + 1 :].lstrip()
    return row.text[:colon].rstrip(), Row(row.origin, 0, after, row.start + len(row.text) - len(after))


def _written(rows: Sequence[Row], first: int) -> Iterator[str]:
    return (" " * rows[number].indent + rows[number].text for number in range(first, len(rows)))


def _block_end(rows: Sequence[Row], first: int, least: int) -> int:
    for number in range(first, len(rows)):
        if rows[number].indent < least and rows[number].text:
            return number
    return len(rows)


def _indented(rows: Sequence[Row], columns: int) -> list[Row]:
    if not columns:
        return list(rows)
    return [
        Row(origin, indent + columns if text or lead else 0, text, start, lead)
        for origin, indent, text, start, lead in rows
    ]


def _at_column(rows: Sequence[Row], column: int) -> list[Row]:
    """Move rows so that the leftmost starts at `column`."""
    indents = [row.indent for row in rows if row.text or row.lead]
    return _indented(rows, column - min(indents)) if indents else list(rows)


def _trimmed(rows: list[Row]) -> list[Row]:
    if rows and rows[0].text and rows[-1].text:
        return rows
    first, end = 0, len(rows)
    while first < end and rows[first].blank:
        first += 1
    while first < end and rows[end - 1].blank:
        end -= 1
    return rows[first:end]
