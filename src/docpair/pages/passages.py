"""Cut stretches of a page into passages."""

from collections.abc import Sequence

from docpair.conventions.forms import COPY_FROM
from docpair.conventions.model import Passage, PassageKind
from docpair.pages.items import Item
from docpair.rst import Block, Document
from docpair.rst.blocks import ADMONITIONS, CODE_DIRECTIVES
from docpair.text.span import Span

_NOTES = ADMONITIONS | {"admonition", "deprecated", "versionadded", "versionchanged"}
_LITERALS = CODE_DIRECTIVES | {"csv-table", "list-table", "table"}


class PassageReader:
    """Collects `passages` from the stretches that it is given, which have to come in the page's order."""

    def __init__(self, doc: Document) -> None:
        self._doc, self._text = doc, doc.text
        self.passages: list[Passage] = []

    def opening(self, span: Span) -> None:
        """Read a description, whose first paragraph is the summary."""
        self.flow(span, "description")
        for index, passage in enumerate(self.passages):
            if passage.kind == "description":
                self.passages[index] = passage._replace(kind="summary")
                break

    def parameters(self, span: Span, items: Sequence[Item]) -> None:
        if items:
            self.flow(Span(span.start, self._doc.row_span(items[0].entry.line - 1).start), "other")
        for item in items:
            own_end = item.description.end
            after = self._doc.between(Span(own_end, item.extent.end))
            ends = (block for block in after if self._stands_apart(block) or block.indent < item.block.indent)
            done = next((block.span.start for block in ends), item.extent.end)
            self._add("param", Span(item.description.start, max(own_end, done)), names=item.entry.names)
            self.flow(Span(done, item.extent.end), "other")

    def whole(self, kind: PassageKind, span: Span) -> None:
        """Read a section as one passage, up to a note or an example that follows its text."""
        ends = (block for block in self._doc.between(span) if self._stands_apart(block) and not block.inside("item"))
        end = next((block.span.start for block in ends), span.end)
        self._add(kind, Span(span.start, end))
        self.flow(Span(end, span.end), "other")

    def flow(self, span: Span, kind: PassageKind, *, in_guide: bool = False) -> None:
        """Read each paragraph and list as a passage of `kind`.

        In a guide, each title and each item of a list is a passage.
        """
        done = span.start
        for block in self._doc.between(span):
            start, end = block.span.start, min(block.span.end, span.end)
            if start < done or self._is_copy(block) or self._is_python(block):
                continue
            name = block.name if block.kind == "directive" else ""
            if name in _NOTES:
                self._add("note", Span(block.text.start, end), label=name)
            elif name == "math":
                self._add("formula", Span(block.text.start, end))
            elif name in _LITERALS or block.kind in ("literal", "table"):
                self._add("other", Span(start, end), label="literal")
            elif block.kind == "item":
                end = end if in_guide else min(self._list_end(block), span.end)
                self._add(kind, Span(start, end))
            elif block.kind in ("paragraph", "term", "line", "footnote"):
                self._add(kind, Span(start, end))
            elif block.kind == "title" and in_guide:
                self._add("other", block.text, label="title")
            else:
                continue
            done = end

    def _list_end(self, item: Block) -> int:
        while (following := self._doc.following(item)) and following.kind == "item":
            item = following
        return item.span.end

    def _stands_apart(self, block: Block) -> bool:
        if block.kind == "directive":
            return block.name in _NOTES or self._is_python(block)
        return block.kind in ("target", "rule", "comment") or self._is_copy(block)

    def _is_python(self, block: Block) -> bool:
        return block.name in CODE_DIRECTIVES and self._doc.argument(block).of(self._text).startswith("py")

    def _is_copy(self, block: Block) -> bool:
        return self._text.startswith(COPY_FROM, block.span.start)

    def _add(self, kind: PassageKind, span: Span, *, names: tuple[str, ...] = (), label: str = "") -> None:
        written = span.of(self._text)
        text = written.strip()
        if not text and not names:
            return
        start = span.start + written.find(text)
        line, column = self._doc.lines.position(start)
        end_line = line + text.count("\n")
        span = Span(start, start + len(text))
        self.passages.append(Passage(kind, _dedented(text, column - 1), span, line, end_line, names, label))


def _dedented(text: str, column: int) -> str:
    """Take the margin off the rows after the first, which starts at `column`."""
    if "\n" not in text:
        return text
    first, *rows = text.split("\n")
    margin = min(column, *(len(row) - len(row.lstrip()) for row in rows if row.strip()))
    return "\n".join([first, *(row[margin:].rstrip() for row in rows)])
