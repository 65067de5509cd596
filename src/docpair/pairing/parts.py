"""Set each part of an API page beside the docstring that it translates."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from docpair.conventions.model import Entry
from docpair.conventions.paths import FACADES
from docpair.docstrings import docstring_of
from docpair.pages.items import Item
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.pairing.align import Pair, align
from docpair.pairing.counterparts import Counterpart
from docpair.text.span import Span

if TYPE_CHECKING:
    from docpair.conventions import forms
    from docpair.docstrings import sections
    from docpair.source import Api, Source

_SECTIONS: "dict[forms.SectionKind, sections.SectionKind]" = {
    "parameters": "parameters",
    "keywords": "keywords",
    "shape": "shape",
    "returns": "returns",
    "attributes": "attributes",
    "example": "examples",
}


class PairedPart:
    """One API in both languages, of which either may be missing. Nothing is read or aligned until it is asked for."""

    def __init__(self, part: Part | None, api: "Api | None", name: str = "", *, member: bool = False) -> None:
        self.part = part
        self.api = api
        self.name = part.name if part else api.name if api else name
        self.member = self.name.rpartition(".")[2] if member or (part and part.member) else None

    @property
    def file(self) -> str:
        """The framework's file that holds the English passages."""
        return docstring_of(self.api).file if self.api else ""

    @cached_property
    def entries(self) -> list[tuple[Item, Entry]]:
        """The parameters that both sides list."""
        if not (self.part and self.part.items and self.api):
            return []
        doc = docstring_of(self.api)
        return [(item, entry) for item in self.part.items if (entry := doc.entry(item.entry.names[0]))]

    @cached_property
    def headings(self) -> list[tuple[int, int]]:
        """The line of the heading in each language, for the sections that both have."""
        if not (self.part and self.api):
            return []
        doc = docstring_of(self.api)
        sections = ((self.part.section(ours), doc.section(theirs)) for ours, theirs in _SECTIONS.items())
        return sorted((ours.line, doc.line_of(theirs.first)) for ours, theirs in sections if ours and theirs)

    @cached_property
    def pairs(self) -> list[Pair]:
        """All passages of both sides, in the page's order."""
        zh, en = self.part.passages if self.part else (), docstring_of(self.api).passages if self.api else ()
        if self.part and not self.part.declaration and not self.part.sections:
            # Nothing shows that such a page translates the docstring.
            return [*align(zh, ()), *align((), en)]
        return align(zh, en)

    @cached_property
    def counterparts(self) -> list[Counterpart]:
        """The parameters, return value and shape that both sides describe, for a fraction of the work of `pairs`."""
        if not (self.part and self.api):
            return []
        found = []
        for item, entry in self.entries:
            if item.entry.names == entry.names:
                span = Span(item.description.start, item.extent.end)
                found.append(Counterpart(entry.names[0], span, entry.description, entry.line, item, entry.type))
        doc = docstring_of(self.api)
        for kind in ("returns", "shape"):
            if (ours := self.part.section(kind)) and (theirs := doc.section(kind)):
                line = doc.line_of(theirs.first) + (not theirs.rest)
                found.append(Counterpart(kind, ours.body, doc.body(theirs), line))
        return found


def pair_page(page: Page, source: "Source | None") -> list[PairedPart]:
    """Pair each part of a page, the API's own first."""
    return [
        PairedPart(part, source.lookup(api_name(page, part, source)).api if source else None) for part in page.parts
    ]


def undocumented_members(paired: Sequence[PairedPart], source: "Source") -> list[PairedPart]:
    """Return the class's own public members that have a docstring, and no part among those of its page."""
    owner = paired[0].api if paired else None
    if owner is None or owner.kind != "class":
        return []
    listed = {one.member for one in paired}
    names = (name for name, own in source.members(owner.name) if own and name not in listed and name[0] != "_")
    apis = (source.lookup(f"{owner.name}.{name}").api for name in names)
    return [PairedPart(None, api, member=True) for api in apis if api and api.docstring and not api.docstring_inherited]


def api_name(page: Page, part: Part, source: "Source | None") -> str:
    """Return the name that the path implies, unless only the declared one exists: then the page is misplaced."""
    main = page.parts[0]
    if (
        source
        and main.declaration
        and main.declaration.name != main.name
        and source.lookup(main.name).status == "absent"
        and source.lookup(main.declaration.name).api
    ):
        return main.declaration.name + part.name.removeprefix(main.name)
    if source and part.member and main.name in FACADES and source.lookup(part.name).status == "absent":
        in_module = FACADES[main.name] + part.name.removeprefix(main.name)
        return part.name if source.lacks(in_module) else in_module
    return part.name
