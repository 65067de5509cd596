"""The answers that a look-up gives."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, NamedTuple

from docpair.conventions.model import Param

if TYPE_CHECKING:
    import ast

Kind = Literal["module", "class", "function", "property", "attribute"]


class Unknown(Exception):
    """The source does not say: it is broken, compiled, generated or decided at run time."""


# A cycle of bases, or an endless chain of imports, ends at the recursion limit.
UNREADABLE = (Unknown, RecursionError)


class DocstringPlace(NamedTuple):
    """The first and last line of the string literal that holds a docstring."""

    file: str
    line: int
    end_line: int


class StringLiteral(NamedTuple):
    """A string as Python reads it, and where it is written. `column` counts UTF-8 bytes, as the parser does.

    It is `verbatim` if the file has its value as it is, and `row_for_line` if at least each row is a line there.
    """

    value: str
    place: DocstringPlace
    column: int
    file_text: str
    verbatim: bool
    row_for_line: bool


class Documentation(NamedTuple):
    """A docstring's text without its indentation. `literal` is the one string that holds it, if any does."""

    text: str = ""
    literal: StringLiteral | None = None
    inherited: bool = False
    partial: bool = False  # There may be more to it at run time.
    built: bool = False  # Code puts it together, or fills it in.


class Facts(NamedTuple):
    name: str
    kind: Kind
    defined_as: str
    file: str
    line: int
    params: tuple[Param, ...] | None = None
    call_params: tuple[Param, ...] | None = None
    overloads: tuple[tuple[Param, ...], ...] = ()
    annotation_nodes: "Mapping[str, ast.expr | None]" = MappingProxyType({})
    decorator_aliases: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    deprecated: bool = False
    is_enum: bool = False
    documentation: Documentation = Documentation()


class Api(Facts):
    """One API under the name that was asked for. Paths are relative to the source: `paddle/tensor/math.py`.

    `kind` is `function` for methods too. `params` is the signature as Python would report it, with the values
    of the defaults where they can be worked out. `call_params` is what a page declares: no `self`, no first
    argument of a Tensor method, and defaults as the source writes them. Either is None if it is not known.
    `overloads` have the form of `call_params`. `defined_as` is the same for all names of one object.
    """

    @property
    def docstring(self) -> str:
        return self.documentation.text

    @property
    def docstring_place(self) -> DocstringPlace | None:
        """None if there is no docstring, or no single literal that could be edited."""
        return self.documentation.literal.place if self.documentation.literal else None

    @property
    def docstring_inherited(self) -> bool:
        return self.documentation.inherited

    @cached_property
    def annotations(self) -> Mapping[str, str]:
        """The annotation of each parameter that has one, and of `return`."""
        from docpair.source.expressions import annotation_text

        return {name: annotation_text(node) for name, node in self.annotation_nodes.items() if node}

    @property
    def return_annotation(self) -> str:
        return self.annotations.get("return", "")


class Lookup(NamedTuple):
    """`absent` means certainly not there; `unknown` means that the source does not say."""

    status: Literal["found", "absent", "unknown"]
    api: Api | None = None


class Public(NamedTuple):
    """What the English site shows.

    `files` has a public name for each object that a file defines. `labels` maps the label of each public name, in
    lower case, to the name.
    """

    files: dict[str, list[str]]
    labels: dict[str, str]


class Member(NamedTuple):
    name: str
    own: bool
