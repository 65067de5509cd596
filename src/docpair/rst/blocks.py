"""The blocks of a reST file. A row is a line's index, counted from 0."""

from typing import Literal

from docpair.text.span import Span

Kind = Literal[
    "title", "paragraph", "term", "cell", "cell_line", "line",  # hold prose
    "item", "quote", "definition", "field", "option", "footnote",  # hold other blocks
    "directive", "target", "comment", "substitution",
    "literal", "table", "rule",
]  # fmt: skip

PROSE = frozenset({"title", "paragraph", "term", "cell", "cell_line", "line"})
EXPLICIT = frozenset({"directive", "target", "comment", "substitution", "footnote"})

ANONYMOUS = "_"

ADMONITIONS = frozenset(
    {"note", "warning", "attention", "caution", "danger", "error", "hint", "important", "tip", "seealso"}
)
CODE_DIRECTIVES = frozenset({"code-block", "code", "sourcecode"})
# Directives whose body is reST and follows an argument.
CONTAINERS = frozenset(
    {"figure", "admonition", "topic", "sidebar", "container", "only", "list-table", "table", "deprecated"}
    | {"versionadded", "versionchanged"}
)


class Block:
    """One construct, from the first character of its marker to the end of its last row.

    A `cell` is one of a csv-table, and a `cell_line` is a line of prose in a grid table or a simple one.
    `name` is a directive's name, the name that a target, footnote or substitution defines, an item's marker, or a
    title's underline character. An anonymous target is named `ANONYMOUS`.
    `text` is the prose, a directive's argument with its options, or a target's address.
    `body` is the first row of a directive's content, or the row of a title's underline.
    `inner` is the column at which an item's content starts, a title's level, or a cell's place in its row.
    """

    __slots__ = (
        "body", "children", "first", "indent", "inner", "kind", "last", "name", "parent", "previous", "span", "text"
    )  # fmt: skip

    def __init__(self, kind: Kind, first: int, last: int, indent: int, span: Span, parent: "Block | None") -> None:
        self.kind = kind
        self.first = first
        self.last = last
        self.indent = indent
        self.span = span
        self.parent = parent
        self.previous: Block | None = None
        self.children: list[Block] = []
        self.name = ""
        self.text = span
        self.body = last + 1
        self.inner = 0

    def inside(self, kind: Kind) -> "Block | None":
        """Return the nearest block of that kind around this one."""
        block = self.parent
        while block is not None and block.kind != kind:
            block = block.parent
        return block

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name} rows {self.first}-{self.last}>"


def target_name(written: str) -> str:
    """Return the name that a target such as `.. _name:` defines, without its quotes and escapes."""
    return written.strip("`").replace("\\", "")
