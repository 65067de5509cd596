"""The basic types that a parameter's type allows, in either language."""

import re
from functools import lru_cache

from docpair.text.patterns import lazy

_BASIC = {name: name for name in ("int", "float", "bool", "str", "list", "tuple", "dict", "set")}
_BASIC |= {
    "string": "str",
    "boolean": "bool",
    "integer": "int",
    "double": "float",
    "long": "int",
    "int32": "int",
    "int64": "int",
}
_BASIC |= {"float32": "float", "float64": "float", "ordereddict": "dict", "lists": "list", "tuples": "tuple"}
_BASIC |= dict.fromkeys(("tensor", "variable", "lodtensor", "densetensor", "value", "tensors", "parameter"), "Tensor")
# Classes that are never another word for one of the basic types.
_DISTINCT = lazy(
    r"none|dtype|ndarray|array|paramattr|\w*place|image|\w*scheduler|program|layer|callable|function|initializer"
)


@lru_cache(maxsize=1024)
def basic_types(written: str) -> frozenset[str] | None:
    """Return the basic types among the alternatives, or None if a word might stand for some of them."""
    if "list(tuple)" in written or "/" in written:
        return None
    outer = re.sub(r"(?:Union|Optional)\[(.*)\]", r"\1", written[:300])
    for _ in range(4):
        outer = re.sub(r"[(\[{（][^][(){}（）]*[])}）]", "", outer)
    found = set()
    for alternative in re.split(r"[|,，、或]| or ", outer):
        word = re.sub(r"^\d+-?D | of .*", "", alternative.strip(" `")).rpartition(".")[2].lower()
        if word in _BASIC:
            found.add(_BASIC[word])
        elif not _DISTINCT.fullmatch(word):
            return None
    return frozenset(found)
