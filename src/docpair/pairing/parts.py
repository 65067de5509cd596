"""Set each part of an API page beside the docstring that it translates."""

from functools import cached_property
from typing import TYPE_CHECKING

from docpair.conventions.model import Entry, Passage
from docpair.pages.items import Item
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.pairing.align import Pair, align, align_named
from docpair.text.span import Span

if TYPE_CHECKING:
    from docpair.source import Api, Source


class PairedPart:
    """One API in both languages, of which either may be missing. Nothing is read or aligned until it is asked for."""

    def __init__(self, part: Part | None, api: "Api | None") -> None:
        self.part = part
        self.api = api
        self.name = part.name if part else api.name if api else ""
        self.member = self.name.rpartition(".")[2] if part and part.member else None

    @property
    def file(self) -> str:
        """The framework's file that holds the English passages."""
        return (self.api.docstring_place or self.api).file if self.api else ""

    @cached_property
    def entries(self) -> list[tuple[Item, Entry]]:
        """The parameters that both sides list."""
        if not (self.part and self.part.items and self.api):
            return []
        entries = {name: entry for entry in reversed(self.api.doc.parameters) for name in entry.names}
        return [(item, entries[item.entry.names[0]]) for item in self.part.items if item.entry.names[0] in entries]

    @cached_property
    def pairs(self) -> list[Pair]:
        """All passages of both sides, in the page's order."""
        return align(*self._passages)

    @cached_property
    def named_pairs(self) -> list[Pair]:
        """Those of `pairs` that are a parameter, return value or shape with a partner. They cost far less."""
        return align_named(*self._passages)

    def pairs_of(self, part: str) -> list[Pair]:
        return [pair for pair in self.pairs if pair.part == part]

    def pair_at(self, offset: int) -> Pair | None:
        """Return the pair whose Chinese holds an offset of the page."""
        return next((pair for pair in self.pairs if pair.zh and pair.zh.span.start <= offset <= pair.zh.span.end), None)

    @property
    def _passages(self) -> tuple[tuple[Passage, ...], tuple[Passage, ...]]:
        return self.part.passages if self.part else (), _english(self.api) if self.api else ()


def pair_part(part: Part | None, api: "Api | None") -> PairedPart:
    return PairedPart(part, api)


def pair_page(page: Page, source: "Source | None") -> list[PairedPart]:
    """Pair each part of a page, the API's own first."""
    return [
        PairedPart(part, source.lookup(api_name(page, part, source)).api if source else None) for part in page.parts
    ]


def api_name(page: Page, part: Part, source: "Source") -> str:
    """Return the name that the path implies, unless only the declared one exists: then the page is misplaced."""
    main = page.parts[0]
    if (
        main.declaration
        and main.declaration.name != main.name
        and source.lookup(main.name).status == "absent"
        and source.lookup(main.declaration.name).api
    ):
        return main.declaration.name + part.name.removeprefix(main.name)
    return part.name


def _english(api: "Api") -> tuple[Passage, ...]:
    doc, span = api.doc, Span(0, 0)
    passages = [Passage("summary", doc.summary, span, api.line, api.line)]
    passages += [Passage("param", one.description, span, one.line, one.line, one.names) for one in doc.parameters]
    passages.append(Passage("returns", doc.returns, span, api.line, api.line))
    return tuple(passage for passage in passages if passage.text)
