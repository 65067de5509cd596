"""Write a parameter's type as the pages do, from a docstring's word for it or from an annotation."""

import re
from collections.abc import Iterator

from docpair.conventions.paths import PACKAGE
from docpair.rules._values import value_of
from docpair.rules.base import Context
from docpair.rules.writing.markup import escape

_NAMES = {"string": "str", "boolean": "bool", "integer": "int", "tensor": "Tensor", "variable": "Tensor"}
_NAMES |= {"lodtensor": "Tensor", "varbase": "Tensor"} | {name: name for name in ("bool", "int", "float", "str")}
_NAMES |= {name: name for name in ("list", "tuple", "dict")}
_PLURALS = {"tensors": "Tensor", "ints": "int", "integers": "int", "floats": "float", "strings": "str"}
_WORD = re.compile(rf"(?<![\w.'\"])(?:{PACKAGE}\.)?(\w+)")
_NOISE = re.compile(
    r"""
      :\w+:(?=`) | \ ?<\w+> | [`\\]      # markup, and the target of a link
    | (?:,\ ?|\ |^)[Dd]efault\b.* | \ ?=.*
    | (?<![\w'"])(?:[\w.]+\._\w+\.|_(?=[A-Z]))  # a private module, or what makes a type private
    """,
    re.X,
)
_DELIMITER = re.compile(r"[][(){}|,，、/]| or ")
_CONTAINER = re.compile(r"(?:[Aa]n? )?(list|tuple|dict|set|[Ss]equence|[Ii]terable) of (.+)")
_RANKED = re.compile(r"\w-?D Tensor")
_NO_TYPES = ("", "None", "required", "optional")


def type_name(written: str, context: Context | None = None) -> str:
    """Return the alternatives other than None, with `|` between them; nothing if the brackets do not pair up."""
    text = " ".join(written.split()).translate(str.maketrans("（）｜", "()|"))
    text = _NOISE.sub("", text)
    if union := re.fullmatch(r"(?:Union|Optional)\[(.*)\]", text):
        text = union[1]
    names = dict.fromkeys(filter(None, map(_alternative, _alternatives(text))))
    joined = "|".join(escape(_existing(name, context)).replace(" \\| ", "|") for name in names)
    return re.sub(r"(?<=[\w\])])\\\|", "|", joined)


def type_of_value(default: str | None) -> str:
    value = value_of(default) if default else None
    return type(value).__name__ if isinstance(value, bool | int | float | str) else ""


def _alternatives(text: str) -> Iterator[str]:
    pieces, start, depth = [], 0, 0
    for found in _DELIMITER.finditer(text):
        depth += (found[0] in "[({") - (found[0] in "])}")
        if depth < 0:
            return
        if depth == 0 and found[0] not in "])}":
            pieces.append(text[start : found.start()])
            start = found.end()
    if not depth:
        yield from (piece.strip(" .").removeprefix("or ") for piece in (*pieces, text[start:]))


def _alternative(text: str) -> str:
    """Words that describe rather than name, such as `variable number of arguments`, are no type."""
    if container := _CONTAINER.fullmatch(text):
        inner = _alternative(_PLURALS.get(container[2].lower(), container[2]))
        outer = container[1].capitalize() if container[1][1:] in ("equence", "terable") else container[1]
        return f"{outer}[{inner}]" if inner else outer
    if _RANKED.fullmatch(text):
        return "Tensor"
    if listed := re.fullmatch(r"(\w+) [Ll]ist", text):
        return f"list[{_alternative(listed[1])}]"
    head, _, inner = text.partition("[")
    if re.search(r"\w +[A-Za-z]", inner):
        text = head
    if text in _NO_TYPES or text.startswith("*") or re.search(r"\w +[A-Za-z]", text):
        return ""
    return _WORD.sub(lambda word: _NAMES.get(word[1].lower(), word[0]), text)


def _existing(name: str, context: Context | None) -> str:
    """Docstrings put the package's name before types that it does not export."""
    source = context and context.source
    return re.sub(
        rf"\b{PACKAGE}(?:\.\w+)+",
        lambda found: found[0].rpartition(".")[2] if source and source.lacks(found[0]) else found[0],
        name,
    )
