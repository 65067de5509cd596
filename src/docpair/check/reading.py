"""What a stretch of reST is made of, in a form that can be compared before and after a fix."""

from collections.abc import Iterable
from typing import NamedTuple

from docpair.rst import Block, Document, Inline
from docpair.rst.blocks import ADMONITIONS, CONTAINERS, PROSE
from docpair.text.patterns import lazy
from docpair.text.span import Span
from docpair.text.width import width

_NO_WORD = lazy(r"[\W_]+")
_LINE_BREAK = lazy(r"\s*\n\s*")
_VERBATIM = frozenset({"literal", "table", "comment", "substitution", "target"})


class Thing(NamedTuple):
    """Inline markup, a title, a cell, a footnote, or a row of code. `renders` is false if it is written wrongly."""

    kind: str
    value: str
    span: Span
    renders: bool = True


class Reading(NamedTuple):
    """`layout` has the kind, name and column of each block, from which their nesting follows."""

    things: list[Thing]
    layout: list[tuple[str, str, int]]
    unclosed: int

    @property
    def broken(self) -> int:
        return self.unclosed + sum(not thing.renders for thing in self.things)


def words(text: str) -> str:
    """Leave out all that typography may change."""
    return _NO_WORD.sub("", text)


def read(doc: Document, blocks: Iterable[Block]) -> Reading:
    text = doc.text
    things: list[Thing] = []
    layout: list[tuple[str, str, int]] = []
    unclosed = 0
    for block in blocks:
        kind = block.kind
        # A stretch may start within a quote. The columns of its blocks say the same.
        if kind != "quote":
            layout.append((kind, _variant(doc, block), block.indent))
        if kind == "title":
            things.append(_title(doc, block))
        elif kind in ("cell", "cell_line"):
            things.append(Thing(kind, f"{block.inner} {words(block.text.of(text))}", block.span))
        elif kind == "footnote":
            things.append(Thing(kind, block.name, block.span))
        elif kind == "directive" or kind in _VERBATIM:
            for row in _verbatim_rows(block):
                if line := doc.rows[row].strip():
                    things.append(Thing("code", line, block.span))
                    layout.append(("code", "", doc.rows[row].index(line)))
        for inline in doc.prose[block] if kind in PROSE else ():
            if inline.kind == "unclosed":
                unclosed += 1
            else:
                things.append(_inline(doc, inline))
    return Reading(things, layout, unclosed)


def _variant(doc: Document, block: Block) -> str:
    """A paragraph may announce a literal block, and a term may have classifiers."""
    if block.kind == "paragraph":
        return "::" if doc.text.endswith("::", 0, block.text.end) else ""
    return ":" * block.text.of(doc.text).count(" : ") if block.kind == "term" else block.name


def _title(doc: Document, title: Block) -> Thing:
    fits = width(doc.rows[title.body - 1].rstrip()) - title.indent <= len(doc.rows[title.body].strip())
    return Thing("title", title.name, title.span, fits)


def _verbatim_rows(block: Block) -> range:
    if block.kind == "directive" and block.name in ADMONITIONS:
        return range(0)
    if block.kind == "directive" and (block.name in CONTAINERS or block.name.startswith(("py:", "csv-table"))):
        return range(block.first, block.first + 1)
    return range(0) if block.children else range(block.first, block.last + 1)


def _inline(doc: Document, inline: Inline) -> Thing:
    bare = inline.content.of(doc.text).strip()
    if inline.kind in ("strong", "emphasis"):
        value = words(bare)
    else:
        value = _LINE_BREAK.sub(" ", bare) if "\n" in bare else bare
    return Thing(inline.kind, f"{inline.role} {value}", inline.span, doc.renders(inline))
