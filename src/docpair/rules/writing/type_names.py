"""Write a parameter's type as the pages do, from a docstring's word for it or from an annotation."""

import re

from docpair.rules.writing.markup import escape

_NAMES = {"string": "str", "boolean": "bool", "integer": "int", "tensor": "Tensor", "variable": "Tensor"}
_NAMES |= {"lodtensor": "Tensor", "varbase": "Tensor"} | {name: name for name in ("bool", "int", "float", "str")}
_WORD = re.compile(r"(?<![\w.])(?:paddle\.)?(\w+)")
_MARKUP = re.compile(r":\w+:(?=`)|[`\\]|(?:, ?| |^)[Dd]efault\b.*")
_DELIMITER = re.compile(r"[][(){}|,，、]| or ")


def type_name(written: str) -> str:
    """Return the alternatives with `|` between them; nothing if the brackets do not pair up."""
    text = _MARKUP.sub("", " ".join(written.split())).replace("（", "(").replace("）", ")")
    text = _WORD.sub(lambda word: _NAMES.get(word[1].lower(), word[0]), text)
    if union := re.fullmatch(r"(?:Union|Optional)\[(.*)\]", text):
        text = union[1]
    alternatives, start, depth = [], 0, 0
    for found in _DELIMITER.finditer(text):
        depth += (found[0] in "[({") - (found[0] in "])}")
        if depth < 0:
            return ""
        if depth == 0 and found[0] not in "])}":
            alternatives.append(text[start : found.start()])
            start = found.end()
    names = dict.fromkeys(name.strip(" .").removeprefix("or ") for name in (*alternatives, text[start:]))
    kept = (escape(name).replace(" \\| ", "|") for name in names if name not in ("", "required", "optional"))
    return "" if depth else re.sub(r"(?<=[\w\])])\\\|", "|", "|".join(kept))
