"""Add, drop and move the items of a parameter list, in the list's own layout."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from textwrap import indent
from typing import NamedTuple

from docpair.conventions import forms
from docpair.pages.page import Page
from docpair.pages.parts import Part, Section
from docpair.rules.repair.target import arranged
from docpair.text.messages import Msg
from docpair.text.span import Edit, Span, apply_edits, shared_ends
from docpair.text.width import width

KINDS: tuple[forms.SectionKind, ...] = ("parameters", "keywords")
_HOUSE_BULLET = "    - "


class Unreadable(Exception):
    """The list is in no form in which it could be changed without loss."""

    def __init__(self, zh: str, en: str) -> None:
        self.message = Msg(zh, en)


class Slot(NamedTuple):
    """The whole lines of one item. `own_end` leaves out what follows it without being an item, such as a note."""

    name: str
    section: forms.SectionKind
    span: Span
    own_end: int


class Lists:
    """The items under 参数 and 关键字参数. Raises `Unreadable`."""

    def __init__(self, page: Page, part: Part) -> None:
        self.page, self.part, self.text = page, part, page.text
        if any(sum(section.kind == kind for section in part.sections) > 1 for kind in KINDS):
            raise Unreadable("有不止一个参数列表", "it has more than one list of parameters")
        self.slots = self._read_slots()
        first = part.items[0] if part.items else None
        self.bullet = self.text[self.slots[0].span.start : first.name.start] if first else _HOUSE_BULLET
        gaps = [self.text[a.span.end : b.span.start] for a, b in pairwise(self.slots) if a.section == b.section]
        is_airy = not self.bullet.strip() or sum(gap != "\n" for gap in gaps) * 2 > len(gaps)
        self.gap = "\n\n" if is_airy else "\n"

    def _read_slots(self) -> list[Slot]:
        slots: list[Slot] = []
        passages = (passage for passage in self.part.passages if passage.kind == "param")
        for item, passage in zip(self.part.items, passages, strict=True):
            name, start = item.entry.names[0], self._line_start(item.name.start)
            section = self.part.section_at(item.name.start)
            assert section
            if not re.fullmatch(r"\s*(?:(?:[-*+]|\d+\.)\s+)?", self.text[start : item.name.start]):
                raise Unreadable(f"{name} 不在单独的一行", f"{name} is not on a line of its own")
            if any(slot.name == name for slot in slots):
                raise Unreadable(f"{name} 列出了两次", f"{name} is listed twice")
            if slots and slots[-1].section == section.kind:
                slots[-1] = slots[-1]._replace(span=Span(slots[-1].span.start, self._trimmed(start)))
            end = self._line_end(self._trimmed(max(passage.span.end, item.description.end)))
            slots.append(Slot(name, section.kind, Span(start, end), end))
        return [slot._replace(span=Span(slot.span.start, self._line_end(slot.span.end))) for slot in slots]

    def rewrite(
        self,
        inner: Iterable[Edit],
        wanted: Mapping[forms.SectionKind, Sequence[str]],
        new_items: Mapping[str, str],
        renamed: Mapping[str, str],
        removed: set[str],
        *,
        reorders: bool,
    ) -> list[Edit]:
        """Return `inner` joined with the edits after which each section has its `wanted` items, and its others."""
        texts, outside = self._item_texts(list(inner), renamed, removed)
        texts |= {name: self.bullet + item for name, item in new_items.items()}
        homes = {name: kind for kind, names in wanted.items() for name in names}
        lists = {}
        for kind in KINDS:
            names = (renamed.get(slot.name, slot.name) for slot in self.slots if slot.section == kind)
            present = [name for name in names if name in texts and homes.get(name, kind) == kind]
            order = arranged(present, [name for name in wanted[kind] if name in texts], reorders=reorders)
            lists[kind] = self._joined(kind, order, texts, renamed)
        return outside + self._section_edits(lists)

    def _item_texts(
        self, edits: list[Edit], renamed: Mapping[str, str], removed: set[str]
    ) -> tuple[dict[str, str], list[Edit]]:
        texts = {}
        for slot in self.slots:
            start, end = slot.span
            own = [edit for edit in edits if start <= edit.span.start <= end]
            edits = [edit for edit in edits if edit not in own]
            if slot.name in removed:
                own = [edit for edit in own if edit.span.start > slot.own_end] + [Edit(Span(start, slot.own_end), "")]
            shifted = (Edit(Span(span.start - start, span.end - start), text) for span, text in own)
            if text := apply_edits(slot.span.of(self.text), shifted).lstrip("\n"):
                texts[renamed.get(slot.name, slot.name)] = text
        return texts, edits

    def _joined(
        self, kind: forms.SectionKind, order: list[str], texts: dict[str, str], renamed: Mapping[str, str]
    ) -> str:
        """Items that were neighbours keep what stood between them."""
        slots = {renamed.get(slot.name, slot.name): slot for slot in self.slots}
        margin = next((_margin(slot.span.of(self.text)) for slot in self.slots if slot.section == kind), None)
        pieces: list[str] = []
        previous = None
        for name in order:
            slot, text = slots.get(name), texts[name]
            if margin is not None and (slot is None or slot.section != kind):
                text = indent(re.sub(rf"(?m)^ {{0,{_margin(text)}}}", "", text), " " * margin)
            between = self.text[previous.span.end : slot.span.start] if previous and slot else ""
            if pieces and not between.isspace():
                is_one_list = _opening(pieces[-1]) == _opening(text)
                between = self.gap if is_one_list and "\n\n" not in pieces[-1] else "\n\n"
            pieces += [between if pieces else "", text]
            previous = slot
        return "".join(pieces)

    def _section_edits(self, lists: Mapping[forms.SectionKind, str]) -> list[Edit]:
        edits = []
        for kind in KINDS:
            section, slots = self.part.section(kind), [slot for slot in self.slots if slot.section == kind]
            if section is None:
                edits += [self._new_list(kind, lists[kind])] if lists[kind] else []
            elif not slots:
                body = Span(section.body.start, max(section.body.start, self._trimmed(section.body.end)))
                edits += [Edit(body, "\n" + lists[kind] + room_after(self.text, body.end))] if lists[kind] else []
            elif lists[kind]:
                edits += _least(self.text, Span(slots[0].span.start, slots[-1].span.end), lists[kind])
            else:
                edits.append(Edit(Span(self._trimmed(_start_of(section)), slots[-1].span.end), ""))
        return edits

    def _new_list(self, kind: forms.SectionKind, items: str) -> Edit:
        parameters = self.part.section("parameters")
        if parameters is None:
            return new_section(self.page, self.part, kind, items, self.part.sections[0] if self.part.sections else None)
        end = self._trimmed(parameters.body.end)
        if self.slots and (parameters.style != "title" or forms.COPY_FROM in parameters.body.of(self.text)):
            end = self.slots[-1].span.end
        lead = self.text[parameters.body.start : self.slots[0].span.start] if self.slots else "\n"
        heading = _heading(self.page, self.part, kind, parameters)
        end = self._line_end(end)
        lead = lead if lead.isspace() else "\n\n"
        return Edit.insert(end, f"\n\n{heading}{lead}{items}{room_after(self.text, end)}")

    def _line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def _line_end(self, offset: int) -> int:
        return self.page.doc.lines.span(self.page.doc.lines.number(offset)).end

    def _trimmed(self, end: int) -> int:
        while end and self.text[end - 1].isspace():
            end -= 1
        return end


def room_after(text: str, end: int) -> str:
    """Return the line break that keeps a block inserted at the end of a line apart from the next line."""
    return "\n" if re.match(r"[ \t]*\n[ \t]*\S", text[end : end + 200]) else ""


def has_unread_bullets(page: Page, part: Part) -> bool:
    """Tell whether a list has a bullet, level with its items, that names no parameter."""
    items = {item.block for item in part.items}
    margins = {block.indent for block in items}
    blocks = (block for section in part.sections if section.kind in KINDS for block in page.doc.between(section.body))
    return any(
        block.kind == "item"
        and block not in items
        and block.indent in margins
        and forms.ALIAS not in block.span.of(page.text)
        for block in blocks
    )


def new_section(page: Page, part: Part, kind: forms.SectionKind, body: str, before: Section | None) -> Edit:
    """Put a section before another, whose style it takes, or else at the end of the part."""
    start = _start_of(before) if before else part.span.end
    end = len(page.text[:start].rstrip())
    room = "\n" if start < len(page.text) and page.text.count("\n", end, start) < 2 else ""
    return Edit.insert(end, f"\n\n{_heading(page, part, kind, before)}\n\n{body}{room}")


def _start_of(section: Section) -> int:
    return section.block.span.start if section.style == "title" else section.heading.start


def _heading(page: Page, part: Part, kind: forms.SectionKind, like: Section | None) -> str:
    word = forms.HEADINGS[kind]
    if like is None or (like.style == "title" and part.member and like.kind in ("methods", "attributes", "other")):
        return f"**{word}**" if part.member else f"{word}\n{forms.SECTION_UNDERLINE * max(width(word), 9)}"
    if like.style == "title":
        return f"{word}\n{like.block.name * max(width(word), len(page.doc.rows[like.block.body].strip()))}"
    start = page.text.rfind("\n", 0, like.heading.start) + 1
    return page.text[start : like.word.start] + word + re.sub(r"[\d ]", "", page.text[like.word.end : like.heading.end])


def _margin(text: str) -> int:
    return len(text) - len(text.lstrip(" "))


def _opening(item: str) -> tuple[int, bool]:
    """Items make one list only if they agree in their margin, and in having a bullet."""
    return _margin(item), bool(re.match(r" *(?:[-*+]|\d+\.) ", item))


def _least(text: str, span: Span, new: str) -> list[Edit]:
    """Replace a stretch by an edit that touches only what differs."""
    old = span.of(text)
    lead, tail = shared_ends(old, new)
    return [Edit(Span(span.start + lead, span.end - tail), new[lead : len(new) - tail])] if old != new else []
