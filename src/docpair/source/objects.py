"""What a name can stand for: a module, a definition, or some other value."""

import ast
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from docpair.source.api import Unknown
from docpair.source.expressions import dotted
from docpair.source.outline import Expr, Outline, first_line, outline
from docpair.source.split import UNPARSABLE, parse, parse_head

END = 1 << 60  # The step after all others.

DefinitionNode = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class Scope:
    """The body of a module, a class or a function."""

    def __init__(self, name: str, file: str, text: str, facts: Outline, owner: "Definition | None" = None) -> None:
        self.name = name
        self.file = file
        self.text = text
        self.facts = facts
        self.owner = owner
        self.module: Scope = owner.scope.module if owner else self
        self.values: dict[tuple[str, int], Object | None] = {}

    def binding(self, name: str, before: int = END) -> tuple[int, Expr] | None:
        """Return the last binding, as Python would. One that may not run counts only if there is no other."""
        found = None
        for step, value, weak in self.facts["names"].get(name, ()):
            if step < before and not (weak and found):
                found = step, value
        return found


class Definition:
    """A `def` or a `class`, parsed when it is first looked into. `step` is its place in `scope`."""

    def __init__(self, scope: Scope, name: str, step: int, place: Expr) -> None:
        self.scope = scope
        self.name = name
        self.step = step
        self.is_class: bool = place[0] == "class"
        self.start: int = place[1]
        self.end: int = place[2]
        self.first_line: int = place[3]

    @property
    def text(self) -> str:
        return self.scope.text[self.start : self.end]

    @property
    def qualified(self) -> str:
        return f"{self.scope.name}.{self.name}"

    @property
    def in_stub(self) -> bool:
        return self.scope.file.endswith(".pyi")

    @property
    def head(self) -> DefinitionNode:
        """The syntax tree, which may stop after the docstring."""
        return self._parsed[0]

    def line_of(self, node_line: int) -> int:
        return self._parsed[1] + node_line

    @cached_property
    def decorators(self) -> list[str]:
        """The last part of each decorator's name."""
        called = (node.func if isinstance(node, ast.Call) else node for node in self.head.decorator_list)
        return [dotted(node).rpartition(".")[2] for node in called]

    @cached_property
    def whole(self) -> DefinitionNode:
        return self._parse(parse)[0]

    @cached_property
    def body(self) -> Scope:
        first = self.head.body[0]
        skipped = self.line_of(first_line(first)) - self.first_line
        text = self.text.split("\n", skipped)[-1]
        if text.partition("\n")[0].encode()[: first.col_offset].strip():  # The body follows the colon.
            text = "\n".join(map(ast.unparse, self.whole.body))
        try:
            return Scope(self.qualified, self.scope.file, text, outline(text, self.first_line + skipped), self)
        except UNPARSABLE:
            raise Unknown from None

    @cached_property
    def _parsed(self) -> tuple[DefinitionNode, int]:
        return self._parse(parse_head)

    def _parse(self, parser: Callable[[str], tuple[list[ast.stmt], int]]) -> tuple[DefinitionNode, int]:
        try:
            (node, *_), shift = parser(self.text)
        except UNPARSABLE:
            raise Unknown from None
        if not isinstance(node, DefinitionNode):
            raise Unknown
        return node, self.first_line + shift


class Value(NamedTuple):
    """Any other value that `scope` gives to `name`. It is an instance of `of`, where that is known."""

    scope: Scope
    name: str
    step: int
    expr: Expr
    of: Definition | None = None


class Made(NamedTuple):
    """The inner `function` that a call of `factory` returned, bound to `name`."""

    scope: Scope
    name: str
    function: Definition
    factory: Definition
    arguments: tuple[str, ...]


class Bound(NamedTuple):
    """A method taken from an instance, so without its first parameter."""

    method: Definition


class Foreign(NamedTuple):
    """Something from outside the framework, by its dotted name."""

    name: str


Object = Scope | Definition | Value | Made | Bound | Foreign
