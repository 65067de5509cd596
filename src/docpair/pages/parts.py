"""Divide an API page into the part on the API itself and one for each method or attribute."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import Literal, NamedTuple

from docpair.conventions.forms import HEADING_VARIANTS, HEADINGS, SectionKind
from docpair.conventions.model import Doc, Passage
from docpair.pages.declaration import Declaration, read_declaration
from docpair.pages.items import Item, read_item
from docpair.pages.passages import PassageReader
from docpair.rst import Block, Document
from docpair.text.patterns import lazy
from docpair.text.span import Span

_KINDS: dict[str, SectionKind] = {word: kind for kind, word in HEADINGS.items()} | HEADING_VARIANTS
_KINDS |= {"返回类型": "returns", "使用示例": "example", "示例": "example"}
_WORDS = "|".join(sorted(_KINDS, key=len, reverse=True))
_TITLE = lazy(rf"({_WORDS})(?: ?[\d一二三四五六七八九十零].*| ?[:：]?)")
# A bold heading may have text behind it, and a bare one too if a colon parts them.
_LINE = lazy(rf"\*\*({_WORDS})(?: ?\d+)? ?[:：]?\*\* ?[:：]?|({_WORDS})(?: ?\d+)? ?(?::(?![a-z]+:)|：|$)")
_INITIALS = frozenset("*" + "".join(word[0] for word in _KINDS))
_MEMBER = lazy(r"(?:\*\*static\*\* +|(?:static|property) +)?[A-Za-z_\\][\w\\.]* ?(?:[(（].*|[:：])?", re.A)


class Section(NamedTuple):
    """`heading` spans the heading as written, `word` its name alone, and `body` the text up to the next one."""

    kind: SectionKind
    style: Literal["title", "bold", "bare"]
    block: Block
    heading: Span
    word: Span
    body: Span
    line: int


class Part:
    """What a page says of one API. A member's `name` is its full one: `paddle.nn.Layer.train`.

    Each further declaration of one name starts a part of its own, which is an `overload`.
    """

    def __init__(self, doc: Document, name: str, start: int, *, member: bool, overload: bool = False) -> None:
        self._doc = doc
        self.name = name
        self.member = member
        self.overload = overload
        self.span = Span(start, len(doc.text))
        self.declaration: Declaration | None = None
        self.sections: list[Section] = []
        self.items: list[Item] = []
        # Prose before the first section.
        self.description: list[Block] = []

    def section(self, kind: SectionKind) -> Section | None:
        """Return the first section of that kind."""
        return self._first_sections.get(kind)

    def section_at(self, offset: int) -> Section | None:
        index = bisect_right(self.sections, offset, key=lambda section: section.heading.start)
        return self.sections[index - 1] if index else None

    def item_at(self, offset: int) -> Item | None:
        """Return the last item that starts at or before `offset`."""
        index = bisect_right(self.items, offset, key=lambda item: item.name.start)
        return self.items[index - 1] if index else None

    @cached_property
    def _first_sections(self) -> dict[SectionKind, Section]:
        return {section.kind: section for section in reversed(self.sections)}

    @cached_property
    def doc(self) -> Doc:
        """The summary is the first paragraph of the description. Texts keep their markup."""
        text, returns = self._doc.text, self.section("returns")
        summary = self.description[0].text.of(text) if self.description else ""
        entries = tuple(item.entry for item in self.items)
        return Doc(summary, entries, returns.body.of(text).strip() if returns else "")

    @cached_property
    def passages(self) -> tuple[Passage, ...]:
        """All that a translator puts into words, in the page's order. Examples and images are left out."""
        reader = PassageReader(self._doc)
        reader.opening(Span(self.span.start, self.sections[0].heading.start if self.sections else self.span.end))
        for section in self.sections:
            if section.kind in ("parameters", "keywords"):
                first, end = (bisect_left(self.items, at, key=lambda item: item.name.start) for at in section.body)
                reader.parameters(section.body, self.items[first:end])
            elif section.kind in ("returns", "shape"):
                reader.whole(section.kind, section.body)
            else:
                reader.flow(section.body, "other")
        return tuple(reader.passages)


def read_parts(doc: Document, api_name: str) -> list[Part]:
    reader = _PartReader(doc, api_name)
    for block in doc.blocks:
        reader.take(block)
    reader.close_item(len(doc.text))
    return reader.parts


class _PartReader:
    def __init__(self, doc: Document, api_name: str) -> None:
        self.doc, self.text, self.api_name = doc, doc.text, api_name
        self.part = Part(doc, api_name, 0, member=False)
        self.parts = [self.part]
        self.listing = False
        self.item_end = -1
        self.open_item: Item | None = None

    def take(self, block: Block) -> None:
        kind = block.kind
        if block.span.start < self.item_end:
            return
        if kind == "item":
            self.item_end = block.span.end
            if self.listing and block.children and block.children[0].first == block.first:
                self.add_item(block, block.children[0].span.start, block.span.end, block.first)
        elif kind in ("paragraph", "term"):
            directive = block.parent and block.inside("directive")
            if not directive or directive.name.startswith("py:"):
                self.paragraph(block)
        elif kind == "title":
            self.title(block)
        elif kind == "directive" and block.name.startswith("py:") and "module" not in block.name:
            self.declare(read_declaration(self.text, block, self.doc.argument(block)))

    def declare(self, declaration: Declaration) -> None:
        earlier = self.part.declaration
        if earlier is None or (earlier.kind == "title" and not self.part.sections and not self.part.description):
            self.part.declaration = declaration
        elif declaration.kind not in ("function", "class") or declaration.name.startswith(self.api_name + "."):
            self.start_member(declaration)
        elif declaration.name == earlier.name and not self.part.member:
            self.start_part(declaration, self.api_name, member=False)

    def title(self, block: Block) -> None:
        heading = _TITLE.fullmatch(self.text, *block.text)
        if not heading and block is self.doc.all("title")[0] and self.part.declaration is None:
            return
        if heading:
            self.start_section(_KINDS[heading[1]], "title", block, block.text, Span(*heading.span(1)), block.span.end)
        elif _MEMBER.fullmatch(self.text, *block.text):
            self.start_member(read_declaration(self.text, block, block.text))
        else:
            self.start_section("other", "title", block, block.text, block.text, block.span.end)

    def paragraph(self, block: Block) -> None:
        text = self.text
        for row in range(block.first, block.last + 1):
            start, end = block.text if block.first == block.last else self.doc.row_span(row)
            if text[start] in _INITIALS and (heading := _LINE.match(text, start, end)):
                group = 1 if heading[1] else 2
                kind = _KINDS[heading[group]]
                # `形状：` and `示例：` also open ordinary sentences.
                if group == 1 or heading[2] not in ("示例", "方法", "属性", "形状") or heading.end() == end:
                    word = Span(*heading.span(group))
                    style: Literal["bold", "bare"] = "bold" if group == 1 else "bare"
                    self.start_section(kind, style, block, Span(*heading.span()), word, heading.end())
                    continue
            if self.listing:
                self.add_item(block, start, end, row)
        if not self.part.sections and self.part.declaration:
            self.part.description.append(block)

    def add_item(self, block: Block, start: int, end: int, row: int) -> None:
        item = read_item(self.text, block, start, end, row + 1)
        if item and (block.kind == "item" or item.type):
            self.close_item(block.span.start if block.kind == "item" else start)
            self.open_item = item

    def close_item(self, end: int) -> None:
        if item := self.open_item:
            self.part.items.append(item._replace(extent=Span(item.name.start, end)))
            self.open_item = None

    def close_section(self, end: int) -> None:
        self.close_item(end)
        self.listing = False
        if sections := self.part.sections:
            sections[-1] = sections[-1]._replace(body=Span(sections[-1].body.start, end))

    def start_section(
        self,
        kind: SectionKind,
        style: Literal["title", "bold", "bare"],
        block: Block,
        heading: Span,
        word: Span,
        body: int,
    ) -> None:
        self.close_section(block.span.start if style == "title" else heading.start)
        line = self.doc.lines.number(heading.start)
        self.part.sections.append(Section(kind, style, block, heading, word, Span(body, len(self.text)), line))
        self.listing = kind in ("parameters", "keywords")

    def start_member(self, declaration: Declaration) -> None:
        self.start_part(declaration, f"{self.api_name}.{declaration.name.rpartition('.')[2]}", member=True)

    def start_part(self, declaration: Declaration, name: str, *, member: bool) -> None:
        start = declaration.block.span.start
        self.close_section(start)
        self.part.span = Span(self.part.span.start, start)
        self.part = Part(self.doc, name, start, member=member, overload=name == self.part.name)
        self.part.declaration = declaration
        self.parts.append(self.part)
