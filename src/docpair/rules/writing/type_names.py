"""Write a parameter's type as the pages do, from a docstring's word for it or from an annotation."""

import re
from collections.abc import Iterator

from docpair.conventions.paths import PACKAGE
from docpair.rules._types import basic_types
from docpair.rules._values import value_of
from docpair.rules.base import Context
from docpair.rules.writing.markup import escape

_NAMES = {"string": "str", "boolean": "bool", "integer": "int", "tensor": "Tensor", "variable": "Tensor"}
_NAMES |= {"lodtensor": "Tensor", "varbase": "Tensor"} | {name: name for name in ("bool", "int", "float", "str")}
_NAMES |= {name: name for name in ("list", "tuple", "dict")}
_SPELLINGS = {"Float32": "float", "Float64": "float", "Int32": "int", "Int64": "int", "NDArray": "numpy.ndarray"}
_PLURALS = {"tensors": "Tensor", "ints": "int", "integers": "int", "floats": "float", "strings": "str"}
_WORD = re.compile(rf"(?<![\w.'\"])(?:{PACKAGE}\.)?(\w+)")
_NOISE = re.compile(
    r"""
      :\w+:(?=`) | \ ?<\w+> | [`\\]      # markup, and the target of a link
    | (?:,\ ?|\ |^)[Dd]efault\b.* | \ ?=.*
    | (?<![\w'"])(?:[\w.]+\._\w+\.|_(?=[A-Z]))  # a private module, or what makes a type private
    | (?<=Place)\(\w?\) | (?<=NDArray)\[Any\] | \b(?:npt|typing|\w+\.core)\.
    """,
    re.X,
)
_DELIMITER = re.compile(r"[][(){}|,，、/]| or ")
_CONTAINER = re.compile(r"(?:[Aa]n? )?(list|tuple|dict|set|[Ss]equence|[Ii]terable) of (.+)")
_RANKED = re.compile(r"\w-?D Tensor")
_TYPE_OPENING = re.compile(
    r"`*(?:(?!Return|Note)[\w.]*[A-Z]\w\w|np\.|(?:bool|int\d*|float\d*|str|string|list|tuple|dict|set|callable)\b)"
)
_NO_TYPES = ("", "None", "required", "optional")


def type_name(written: str, context: Context | None = None) -> str:
    """Return the alternatives other than None, with `|` between them; nothing if the brackets do not pair up."""
    text = " ".join(written.split()).translate(str.maketrans("（）｜", "()|"))
    names = dict.fromkeys(filter(None, map(_alternative, _alternatives(_NOISE.sub("", text)))))
    joined = "|".join(escape(_existing(name, context)).replace(" \\| ", "|") for name in names)
    return re.sub(r"(?<=[\w\])])\\\|", "|", joined)


def allows_none(written: str) -> bool:
    return "None" in _alternatives(" ".join(written.replace("Optional[", "Union[None, ").split()))


def is_type(text: str) -> bool:
    """Tell a type from a value's name, and from the argument in `abs(x)`."""
    return bool(_TYPE_OPENING.match(text))


def contradicts(written: str, certain: str) -> bool:
    """Tell whether two types, as `type_name` writes them, have nothing in common."""
    ours, theirs = _families(written), _families(certain)
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _families(type_: str) -> set[str]:
    """Return none if a name could stand for anything. A list is good for a tuple, and an int for a float."""
    kin = {"tuple": "list", "float": "int"}
    return {kin.get(name, name) for name in basic_types(type_) or ()}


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
    for piece in (piece.strip(" .").removeprefix("or ") for piece in (*pieces, text[start:]) if not depth):
        if union := re.fullmatch(r"(?:Union|Optional)\[(.*)\]", piece):
            yield from _alternatives(union[1])
        elif values := re.fullmatch(r"Literal\[(.*)\]", piece):
            yield from (type_of_value(value) for value in _alternatives(values[1]))
        else:
            yield "dict" if piece.startswith("Unpack[") else _SPELLINGS.get(piece, piece)


def _alternative(text: str) -> str:
    """Words that describe rather than name, such as `variable number of arguments`, are no type."""
    if container := _CONTAINER.fullmatch(text):
        inner = _alternative(_PLURALS.get(container[2].lower(), container[2]))
        outer = container[1].capitalize() if container[1][1:] in ("equence", "terable") else container[1]
        return f"{outer}[{inner}]" if inner else outer
    if _RANKED.fullmatch(text) or _is_slip_for_tensor(text):
        return "Tensor"
    if listed := re.fullmatch(r"(\w+) [Ll]ist", text):
        return f"list[{_alternative(listed[1])}]"
    head, _, inner = text.partition("[")
    if re.search(r"\w +[A-Za-z]", inner):
        text = head
    if text in _NO_TYPES or text.startswith("*") or re.search(r"\w +[A-Za-z]", text):
        return ""
    return _WORD.sub(lambda word: _NAMES.get(word[1].lower(), word[0]), text)


def _is_slip_for_tensor(word: str) -> bool:
    """Two letters have changed places, or one is wrong."""
    differing = sum(ours != theirs for ours, theirs in zip(word, "Tensor", strict=False))
    return sorted(word) == sorted("Tensor") or (len(word) == len("Tensor") and differing == 1 and word[0] == "T")


def _existing(name: str, context: Context | None) -> str:
    """Docstrings put the package's name before types that it does not export."""
    source = context and context.source
    return re.sub(
        rf"\b{PACKAGE}(?:\.\w+)+",
        lambda found: found[0].rpartition(".")[2] if source and source.lacks(found[0]) else found[0],
        name,
    )
