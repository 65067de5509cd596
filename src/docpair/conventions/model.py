"""The shape into which both a Chinese page and an English docstring are read."""

from typing import Literal, NamedTuple

from docpair.text.span import Span

PassageKind = Literal["summary", "description", "note", "formula", "param", "returns", "shape", "other"]
ParamKind = Literal["POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL", "KEYWORD_ONLY", "VAR_KEYWORD"]


class Param(NamedTuple):
    """One parameter of a signature. `name` has no stars; `default` is Python source text."""

    name: str
    kind: ParamKind
    default: str | None

    @property
    def variadic(self) -> bool:
        return self.kind in ("VAR_POSITIONAL", "VAR_KEYWORD")

    @property
    def starred(self) -> str:
        return {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}.get(self.kind, "") + self.name


class Entry(NamedTuple):
    """One item of a parameter list. Names have no stars, and `type` has no `optional` or `可选`."""

    names: tuple[str, ...]
    type: str
    optional: bool
    description: str
    line: int


class Passage(NamedTuple):
    """A paragraph, note, formula or parameter of either language: the unit that is paired and translated.

    `text` keeps its reST markup and loses its indentation. `span` and the lines, which count from 1, place it in
    its own file. For a parameter it is the description alone, and `names` says whose. `label` tells a kind's sorts
    apart: a note's directive (`warning`), and for `other` a `title`, a `literal` block or the section's name.
    """

    kind: PassageKind
    text: str
    span: Span
    line: int
    end_line: int
    names: tuple[str, ...] = ()
    label: str = ""

    @property
    def part(self) -> str:
        """The name by which JSON output knows the passage."""
        return f"param:{self.names[0]}" if self.kind == "param" else self.kind


class Doc(NamedTuple):
    """What a docstring, or a page's part on one API, says. Lines count from 1 in the file that holds it."""

    summary: str
    parameters: tuple[Entry, ...]
    returns: str

    def entry(self, name: str) -> Entry | None:
        return next((entry for entry in self.parameters if name in entry.names), None)


def format_params(params: "tuple[Param, ...]") -> str:
    """Write parameters as a declaration does, without the brackets."""
    parts: list[str] = []
    previous = ""
    for param in params:
        if previous == "POSITIONAL_ONLY" and param.kind != previous:
            parts.append("/")
        if param.kind == "KEYWORD_ONLY" and previous not in ("KEYWORD_ONLY", "VAR_POSITIONAL"):
            parts.append("*")
        parts.append(param.starred if param.default is None else f"{param.name}={param.default}")
        previous = param.kind
    return ", ".join([*parts, "/"] if previous == "POSITIONAL_ONLY" else parts)
