"""`Docstring`, whose parts are each read when they are first asked for."""

from functools import cached_property, lru_cache
from textwrap import dedent

from docpair.conventions.model import Entry, Passage
from docpair.docstrings.entries import Listed, read_entries
from docpair.docstrings.examples import Example, find_examples
from docpair.docstrings.literal import Trace, file_lines
from docpair.docstrings.sections import Section, SectionKind, find_sections, indent_of
from docpair.source import Api, StringLiteral
from docpair.text.span import Lines, Span


class Docstring:
    """`text` has no common indentation, and a row is the index of one of its lines.

    Spans and lines that it gives are in `file`. With no `literal`, it is put together at run time and they all
    point at `line`.
    """

    def __init__(self, text: str, literal: StringLiteral | None, file: str, line: int) -> None:
        self.text = text
        self.file = file
        self.file_text = literal.file_text if literal else ""
        self.line = line
        self.trace = Trace(literal, text) if literal else None
        self.lines = Lines(text)
        self.rows = self.lines.texts

    @property
    def exact(self) -> bool:
        """Tell whether its spans quote the file."""
        return bool(self.trace and (self.trace.literal.verbatim or self.trace.strings))

    def line_of(self, row: int) -> int:
        return self.trace.line_of(row) if self.trace else self.line

    def span(self, span: Span) -> Span:
        """Turn a span of `text` into one of the file."""
        return self.trace.span(span) if self.trace else Span(0, 0)

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        return find_sections(self.text, self.rows)

    def section(self, kind: SectionKind) -> Section | None:
        return next((section for section in self.sections if section.kind == kind), None)

    def body_span(self, section: Section) -> Span:
        """Return the span of `text` after a section's heading."""
        start = self.lines.starts[section.first] + len(self.rows[section.first].rstrip()) - len(section.rest)
        if not section.rest and section.end > section.first + 1 and set(self.rows[section.first + 1].strip()) == {"-"}:
            start = self.lines.starts[section.first + 2] - 1
        return self.trimmed(Span(start, self.lines.starts[section.end] - 1))

    def body(self, section: Section) -> str:
        return self.dedented(self.body_span(section))

    @cached_property
    def description(self) -> str:
        """The text before the first section that is no note."""
        first = next((section.first for section in self.sections if section.kind != "note"), len(self.rows))
        return "\n".join(self.rows[:first])

    @cached_property
    def listed(self) -> dict[Section, list[Listed]]:
        """The sections that list parameters, with their entries."""
        lists = (section for section in self.sections if section.kind in ("parameters", "keywords"))
        return {section: read_entries(self.rows, section, self.line_of) for section in lists}

    @cached_property
    def parameters(self) -> tuple[Entry, ...]:
        """All entries, those of keyword arguments too."""
        return tuple(item.entry for items in self.listed.values() for item in items)

    @property
    def keywords(self) -> tuple[Entry, ...]:
        return tuple(
            item.entry for section, items in self.listed.items() if section.kind == "keywords" for item in items
        )

    def entry(self, name: str) -> Entry | None:
        return self._entries.get(name)

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        return {name: entry for entry in reversed(self.parameters) for name in entry.names}

    @property
    def summary(self) -> str:
        """The first paragraph of prose, on one line."""
        return next((_one_line(passage.text) for passage in self.passages if passage.kind == "summary"), "")

    @cached_property
    def returns(self) -> str:
        """What it says of the result, on one line."""
        spans = (self.body_span(section) for section in self.sections if section.kind == "returns")
        return next(filter(None, (_one_line(span.of(self.text)) for span in spans)), "")

    @cached_property
    def examples(self) -> tuple[Example, ...]:
        return find_examples(self.text)

    @cached_property
    def passages(self) -> tuple[Passage, ...]:
        from docpair.docstrings.passages import cut_passages

        found = []
        for kind, inner, label, names in cut_passages(self.lines, self.text, self._stretches()):
            inner = self.trimmed(inner)
            if inner.start < inner.end or kind == "param":
                span = self.span(inner)
                line, end_line = map(file_lines(self.file_text).number, span) if self.exact else (self.line, self.line)
                found.append(Passage(kind, self.dedented(inner), span, line, end_line, names, label))
        return tuple(found)

    def _stretches(self) -> list[tuple[Section, Span, list[Listed]]]:
        return [(section, self.body_span(section), self.listed.get(section, [])) for section in self.sections]

    def trimmed(self, span: Span) -> Span:
        text = span.of(self.text)
        end = span.start + len(text.rstrip())
        return Span(min(span.end - len(text.lstrip()), end), end)

    def dedented(self, span: Span) -> str:
        """Return a part of `text`. If it starts behind a heading or a name, its later rows keep only their nesting."""
        before = self.text[self.text.rfind("\n", 0, span.start) + 1 : span.start]
        first, newline, rest = span.of(self.text).partition("\n")
        if not newline and not first[:1].isspace():
            return first
        if before.strip():
            return first + newline + dedent(rest)
        return dedent(" " * indent_of(before) + first + newline + rest)


def docstring_of(api: Api) -> Docstring:
    """Read an API's docstring. All names of one object share the result."""
    text, literal = api.documentation.text, api.documentation.literal
    if literal is None:
        return _read(text, None, api.file, api.line)
    return _read(text, literal, literal.place.file, literal.place.line)


@lru_cache(maxsize=4096)
def _read(text: str, literal: StringLiteral | None, file: str, line: int) -> Docstring:
    return Docstring(text, literal, file, line)


def _one_line(text: str) -> str:
    return " ".join(filter(None, map(str.strip, text.split("\n"))))
