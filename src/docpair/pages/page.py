"""One reST page: its blocks, its prose, its references and, for an API page, its parts."""

from bisect import bisect_right
from functools import cached_property, lru_cache
from typing import NamedTuple

from docpair.conventions import paths
from docpair.pages.items import Item
from docpair.pages.marks import Mark, read_marks
from docpair.pages.parts import Part, read_parts
from docpair.rst import Block, Document, Inline, TooDeepError
from docpair.rst.scanner import MAX_DEPTH
from docpair.text.han import has_han
from docpair.text.messages import UserError
from docpair.text.patterns import lazy
from docpair.text.span import Span

MAX_LINE_LENGTH = 20_000

# What `Page.prose` has in place of text that is no prose.
STRUCTURE, CODE, MARKER = "\0", "\1", "\2"

_COPY_FROM = lazy(r"C(?:OPY[-_ ]?F[OR]{2}M|opy[-_][Ff]rom(?=[:：] ?paddle))([^\n]*)")


class Ref(NamedTuple):
    """A `:ref:`. `title` is the text before `<label>`, if there is any."""

    label: str
    span: Span
    label_span: Span
    title: Span | None


class CopyFrom(NamedTuple):
    """A line that is, or is meant as, `COPY-FROM: target`."""

    target: str
    span: Span
    target_span: Span


class Page:
    """`path` is relative to the `docs` folder. Raises `UserError` for a text past the limits.

    A Markdown page has lines and no blocks, so only the rules that read its links find anything on it.
    """

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.is_markdown = path.endswith(".md")
        if len(text) > MAX_LINE_LENGTH and not self.is_markdown:
            for number, row in enumerate(text.split("\n"), 1):
                if len(row) > MAX_LINE_LENGTH:
                    raise UserError(
                        f"{path}：第 {number} 行超过 {MAX_LINE_LENGTH:,} 个字符的上限",
                        f"{path}: line {number} is longer than the limit of {MAX_LINE_LENGTH:,} characters",
                    )
        try:
            self.doc = Document(text, is_rest=not self.is_markdown)
        except TooDeepError as error:
            raise UserError(
                f"{path}：第 {error.args[0] + 1} 行的嵌套超过 {MAX_DEPTH} 层的上限",
                f"{path}: line {error.args[0] + 1} nests deeper than the limit of {MAX_DEPTH} levels",
            ) from None
        self.is_api = paths.is_api_page(path)

    @cached_property
    def is_chinese(self) -> bool:
        return not paths.is_english(self.path) and (self.path.endswith(paths.PAGE_SUFFIX) or has_han(self.text))

    @property
    def title(self) -> Block | None:
        return next(iter(self.doc.all("title")), None)

    @property
    def anchor(self) -> Span:
        """Where a finding about the page as a whole stands."""
        return self.title.text if self.title else self.doc.lines.span(1)

    @cached_property
    def labels(self) -> list[Block]:
        """The targets that `:ref:` can reach: those with no address."""
        return [target for target in self.doc.all("target") if not target.text.of(self.text).strip()]

    @cached_property
    def parts(self) -> list[Part]:
        """The API's own parts and then its members'. Empty unless this is an API page."""
        return read_parts(self.doc, paths.api_name(self.path)) if self.is_api else []

    @property
    def own_parts(self) -> list[Part]:
        """The parts on the API itself: one for each of its declarations."""
        return [part for part in self.parts if not part.member]

    def part_at(self, offset: int) -> Part:
        return self.parts[bisect_right(self.parts, offset, key=lambda part: part.span.start) - 1]

    def item_at(self, offset: int) -> Item | None:
        """Return the parameter whose extent holds `offset`."""
        item = self.part_at(offset).item_at(offset) if self.is_api else None
        return item if item and offset < item.extent.end else None

    @cached_property
    def refs(self) -> list[Ref]:
        return [self.ref(inline) for inline in self.doc.inlines if inline.role == "ref"]

    def ref(self, inline: Inline) -> Ref:
        start, end = inline.content
        content = self.text[start:end].rstrip()
        title = None
        if content.endswith(">") and (opening := content.rfind("<")) >= 0:
            title = Span(start, start + len(content[:opening].rstrip()))
            start, content = start + opening + 1, content[opening + 1 : -1]
        start += len(content) - len(content.lstrip())
        content = content.strip()
        return Ref(content.replace("\\", ""), inline.span, Span(start, start + len(content)), title)

    @cached_property
    def copies(self) -> list[CopyFrom]:
        copies = []
        for found in _COPY_FROM.finditer(self.text):
            line = self.doc.row_span(self.doc.row_of(found.start()))
            if line.start == found.start():
                target = found[1].lstrip(" :：").rstrip()
                copies.append(CopyFrom(target, line, Span(line.end - len(target), line.end)))
        return copies

    @cached_property
    def marks(self) -> list[Mark]:
        """The passages that wait for a translator."""
        return read_marks(self.doc)

    @cached_property
    def prose(self) -> str:
        """The text at its full length, with `STRUCTURE`, `CODE` or `MARKER` for each character that is no prose."""
        text, pieces, done = self.text, [], 0
        for block, inlines in self.doc.prose.items():
            start, end = block.text
            pieces.append(STRUCTURE * (start - done))
            for kind, (first, last), content, _, _ in inlines:
                pieces.append(text[start:first])
                if kind == "strong" or kind == "emphasis":
                    marker = MARKER * (content.start - first)
                    pieces += (marker, text[content.start : content.end], marker)
                else:
                    pieces.append(CODE * (last - first))
                start = last
            pieces.append(text[start:end])
            done = end
        prose = "".join(pieces) + STRUCTURE * (len(text) - done)
        # A method's title is a signature, and a COPY-FROM line is replaced before the build.
        hidden = [copy.span for copy in self.copies]
        hidden += [part.declaration.span for part in self.parts[1:] if part.declaration]
        hidden += [mark.span for mark in self.marks] + self.doc.classifier_colons
        pieces, done = [], 0
        for start, end in sorted(hidden):
            if start >= done:
                pieces += (prose[done:start], STRUCTURE * (end - start))
                done = end
        return "".join(pieces) + prose[done:]


_recent_page = lru_cache(maxsize=64)(Page)


def scan_page(path: str, text: str) -> Page:
    """Make a `Page`. Overviews are long, and the index, their rules and other pages' rules all need them."""
    return (_recent_page if paths.is_overview(path) else Page)(path, text)
