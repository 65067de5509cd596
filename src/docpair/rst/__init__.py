"""A tolerant reST scanner with exact positions."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from docpair.rst.blocks import PROSE, Block, target_name
from docpair.rst.inline import Inline, InlineKind, scan_inlines
from docpair.rst.names import Names, defined_names, label_key, linked_names, title_key
from docpair.rst.scanner import Scanner, TooDeepError
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Lines, Span

if TYPE_CHECKING:
    from docpair.rst.columns import Columns

__all__ = ["Block", "Document", "Inline", "Names", "TooDeepError", "label_key", "target_name"]

_CLASSIFIER = lazy(r" +: +")


class Document:
    """The blocks of a text in order, parents before their children. Raises `TooDeepError`."""

    def __init__(self, text: str, *, is_rest: bool = True) -> None:
        self.text = text
        self.lines = Lines(text)
        self.rows = self.lines.texts
        scanner = Scanner(text, self.lines)
        if is_rest:
            scanner.scan()
        self.blocks = scanner.blocks
        self.top = scanner.top
        self._by_kind: dict[str, list[Block]] = {}
        for block in self.blocks:
            self._by_kind.setdefault(block.kind, []).append(block)
        # For each grid or simple table that docutils cannot read, the row that is out of line.
        self.misaligned: dict[Block, int] = {}
        self._columns: dict[Block, Columns] = {}
        self._cell_inlines: dict[Block, list[Inline]] = {}
        if tables := self.all("table"):
            for table in tables:
                self._read_cells(table)
            self._by_kind["cell_line"] = [line for table in tables for line in table.children]
            self.blocks = sorted(self.blocks + self.all("cell_line"), key=lambda block: block.span.start)

    def _read_cells(self, block: Block) -> None:
        from docpair.rst.cells import cell_prose
        from docpair.rst.columns import Columns
        from docpair.rst.tables import MisalignedError, read_table

        rows = range(block.first, block.last + 1)
        if any("\t" in self.rows[row] for row in rows):
            return
        margin = block.span.start - self.lines.starts[block.first]
        ends = [self.row_span(row).end for row in rows]
        lines = [Span(min(self.lines.starts[row] + margin, end), end) for row, end in zip(rows, ends, strict=True)]
        try:
            table = read_table(self.text, lines)
        except MisalignedError as error:
            self.misaligned[block] = block.first + error.args[0]
            return
        self._columns[block] = Columns(self.text, table)
        for segment, span, inlines in sorted(line for cell in table.cells for line in cell_prose(self.text, cell)):
            row = block.first + segment.row
            line = Block("cell_line", row, row, block.indent, span, block)
            block.children.append(line)
            self._cell_inlines[line] = inlines

    def keep_columns(self, edits: Sequence[Edit]) -> list[Edit] | None:
        """Add to edits those that keep each table's columns in line. None means that this cannot be done."""
        tables = self.all("table")
        inside: dict[Block, list[Edit]] = {}
        for edit in edits if self._columns else ():
            index = bisect_left(tables, edit.span.start, key=lambda table: table.span.start)
            if index and edit.span.start <= tables[index - 1].span.end and tables[index - 1] in self._columns:
                inside.setdefault(tables[index - 1], []).append(edit)
        aligned = list(edits)
        for table, some in inside.items():
            if (more := self._columns[table].realign(some)) is None:
                return None
            aligned += more
        return aligned

    def all(self, kind: str) -> list[Block]:
        return self._by_kind.get(kind, [])

    def directives(self, *names: str) -> list[Block]:
        return [block for block in self.all("directive") if block.name in names]

    @cached_property
    def prose(self) -> dict[Block, list[Inline]]:
        """Each block of prose with its inline markup."""
        text, in_cells = self.text, self._cell_inlines
        return {
            block: in_cells[block] if block.kind == "cell_line" else scan_inlines(text, block.text)
            for block in self.blocks
            if block.kind in PROSE
        }

    @cached_property
    def inlines(self) -> list[Inline]:
        return [inline for inlines in self.prose.values() for inline in inlines]

    def inlines_of(self, *kinds: InlineKind) -> list[Inline]:
        """Return the markup of each of these kinds in turn. Most rules ask for kinds that few pages have."""
        by_kind = self._inlines_by_kind
        return [inline for kind in kinds if kind in by_kind for inline in by_kind[kind]]

    @cached_property
    def _inlines_by_kind(self) -> dict[InlineKind, list[Inline]]:
        by_kind: dict[InlineKind, list[Inline]] = defaultdict(list)
        for inline in self.inlines:
            by_kind[inline.kind].append(inline)
        return by_kind

    @cached_property
    def unparted(self) -> list[tuple[Block, Block]]:
        """Each block with no blank line above it, after the block that it follows."""
        return [
            (block.previous, block)
            for block in self.blocks
            if block.previous and block.previous.last + 1 == block.first
        ]

    def inline_at(self, offset: int) -> Inline | None:
        """Return the markup that holds the character at `offset`."""
        index = bisect_right(self.inlines, offset, key=lambda inline: inline.span.start)
        return self.inlines[index - 1] if index and offset < self.inlines[index - 1].span.end else None

    def renders(self, inline: Inline) -> bool:
        """Tell whether docutils sees markup here at all."""
        content = inline.content.of(self.text)
        return inline.kind != "unclosed" and not any(inline.glued) and content == content.strip()

    @cached_property
    def classifier_colons(self) -> list[Span]:
        """Each ` : ` that parts a term from its classifier."""
        return [
            Span(*colon.span())
            for term in self.all("term")
            for colon in _CLASSIFIER.finditer(self.text, *term.text)
            if not any(start <= colon.start() < end for _, (start, end), *_ in self.prose[term])
        ]

    @cached_property
    def names(self) -> Names:
        """What the text defines for its links, footnotes and substitutions."""
        return defined_names(self.text, [title.text.of(self.text) for title in self.all("title")])

    def is_linked(self, title: Block) -> bool:
        """Tell whether a link of this text reaches a title by its words."""
        return title_key(title.text.of(self.text)) in self.linked_names

    @cached_property
    def linked_names(self) -> frozenset[str]:
        """What the links of this text lead to, as `label_key` spells it."""
        return linked_names(self.text)

    def row_of(self, offset: int) -> int:
        return self.lines.number(offset) - 1

    def row_span(self, row: int) -> Span:
        """Return a row without the space around it."""
        start, line = self.lines.starts[row], self.rows[row]
        return Span(
            start + len(line) - len(line.lstrip()), start + max(len(line.rstrip()), len(line) - len(line.lstrip()))
        )

    def between(self, span: Span) -> list[Block]:
        """Return the blocks that start within a span."""
        starts = self._block_starts
        return self.blocks[bisect_left(starts, span.start) : bisect_left(starts, span.end)]

    @cached_property
    def _block_starts(self) -> list[int]:
        return [block.span.start for block in self.blocks]

    def following(self, block: Block) -> Block | None:
        """Return the next block under the same parent."""
        return self._following.get(block)

    @cached_property
    def _following(self) -> dict[Block | None, Block]:
        return {block.previous: block for block in self.blocks}

    def title_at(self, offset: int) -> Block | None:
        """Return the title whose text is on the row of `offset`."""
        return self._titles.get(self.row_of(offset) + 1)

    @cached_property
    def _titles(self) -> dict[int, Block]:
        return {title.body: title for title in self.all("title")}

    def lengthen_underline(self, title: Block, columns: int) -> list[Edit]:
        """Return the edits that give a title's underline, and any overline, at least that many columns."""
        spans = [self.row_span(row) for row in ({title.first, title.body} - {title.body - 1})]
        return [Edit(span, title.name * columns) for span in sorted(spans) if span.end - span.start < columns]

    def argument(self, directive: Block) -> Span:
        """Return a directive's argument, which may run over several rows, without its options."""
        head = directive.text.of(self.text)
        length = 0
        for index, row in enumerate(head.split("\n")):
            if index and row.lstrip().startswith(":"):
                break
            length += len(row) + 1
        argument = head[:length]
        start = directive.text.start + len(argument) - len(argument.lstrip())
        return Span(start, start + len(argument.strip()))

    def options(self, directive: Block) -> dict[str, str]:
        rows = [row.strip() for row in directive.text.of(self.text).split("\n")[1:]]
        pairs = [row[1:].partition(":") for row in rows if row.startswith(":")]
        return {name: value.strip() for name, _, value in pairs}
