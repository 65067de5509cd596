"""One item of a parameter list, in any of the shapes in which people write it."""

import re
from typing import Literal, NamedTuple

from docpair.conventions.model import Entry
from docpair.rst import Block
from docpair.text.patterns import lazy
from docpair.text.span import Span

NameStyle = Literal["bold", "plain", "literal", "open"]

_NAME = r"(?:\\?\*){0,2}[A-Za-z_](?:\w|\\_)*"
_NAMES = rf"{_NAME}(?:(?:\*\*)? ?[,，、/] ?(?:\*\*)?{_NAME})*"
_USUAL = lazy(r"\*\*(\w+)\*\* \(([\w|\[\].]+)(，可选)?\) - (?![ :-])", re.A)
_WRITTEN_NAME = lazy(
    rf"\*\* ?(?P<bold>{_NAMES}) ?\*\*|\*\*(?P<open>{_NAME})|`{{1,2}}(?P<literal>{_NAME})`{{1,2}}|(?P<plain>{_NAMES})",
    re.A,
)
_BRACKET = lazy(r"[(（)）\n]")
_OPENING = lazy(r" *[:：]? *[(（]")
# A colon that opens a literal block or a role, a broken one too, belongs to the description.
_COLON = r"(?:(?::(?!:|[A-Za-z][\w:-]*[:：] ?`)|：) *)?"
_SEPARATOR = lazy(rf"(?:\*\*)?[ \xa0]*{_COLON}(?:(?:[-–—－]{{1,2}}(?![-\d])|[-–—－](?= ))[ \xa0]*{_COLON})?")
_MARKER = lazy(r"(?:[,，|、;；] *)?(?:可选的?|(?<![A-Za-z])[Oo]ptional(?![\[A-Za-z]))")


class Item(NamedTuple):
    """`name` spans the name with its markup. `type` is inside the brackets, and includes `marker` (`，可选`).

    `description` runs to the end of the item's last line, and `extent` on to the next item.
    `usual` is set for an item that is certainly in the house form.
    """

    entry: Entry
    block: Block
    style: NameStyle
    name: Span
    type: Span | None
    marker: Span | None
    separator: Span
    description: Span
    extent: Span
    usual: bool = False

    @property
    def head(self) -> Span:
        """The name and the bracketed type."""
        return Span(self.name.start, self.separator.start)


def read_item(text: str, block: Block, start: int, end: int, line: int) -> Item | None:
    """Read the item whose name starts at `start`. None means that the text names no parameter."""
    if usual := _USUAL.match(text, start, end):
        body = usual.end()
        entry = Entry((usual[1],), usual[2], bool(usual[3]), text[body:end], line)
        name, type_ = Span(start, usual.end(1) + 2), Span(usual.start(2), body - 4)
        marker = Span(*usual.span(3)) if usual[3] else None
        separator, description = Span(body - 3, body), Span(body, end)
        return Item(entry, block, "bold", name, type_, marker, separator, description, Span(start, end), usual=True)
    return _read_unusual(text, block, start, end, line)


def _read_unusual(text: str, block: Block, start: int, end: int, line: int) -> Item | None:
    written = _WRITTEN_NAME.match(text, start, end)
    if written is None:
        return None
    style: NameStyle = next(style for style in ("bold", "open", "literal", "plain") if written[style])
    type_ = _bracketed(text, written.end(), end)
    separator = _SEPARATOR.match(text, type_.end + 1 if type_ else written.end(), end)
    assert separator
    if style != "bold" and not separator[0].strip() and not (type_ and block.kind == "item" and separator[0]):
        return None
    marker = _MARKER.search(text, *type_) if type_ else None
    type_text = type_.of(text) if type_ else ""
    if type_ and marker:
        type_text = text[type_.start : marker.start()] + text[marker.end() : type_.end]
    names = tuple(re.findall(r"\w+", written[style].replace("\\", "")))
    entry = Entry(names, type_text.strip(" |,，"), bool(marker), text[separator.end() : end], line)
    spans = (Span(*marker.span()) if marker else None, Span(*separator.span()), Span(separator.end(), end))
    return Item(entry, block, style, Span(*written.span()), type_, *spans, Span(start, end))


def _bracketed(text: str, start: int, end: int) -> Span | None:
    opening = _OPENING.match(text, start, end)
    if opening is None:
        return None
    depth = 1
    for bracket in _BRACKET.finditer(text, opening.end(), end):
        if bracket[0] == "\n":
            break
        depth += 1 if bracket[0] in "(（" else -1
        if depth == 0:
            return Span(opening.end(), bracket.start())
    return None
