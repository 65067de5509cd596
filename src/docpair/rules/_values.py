"""Compare default values as values: `1e-5` is `0.00001`, and `"a"` is `'a'`."""

import re
from functools import lru_cache
from math import isclose

UNKNOWN = object()
_NAMED = {"inf": float("inf"), "pi": 3.141592653589793}


@lru_cache(maxsize=4096)
def value_of(text: str) -> object:
    """Return the value of a constant expression, or `UNKNOWN`."""
    import ast
    import warnings

    from docpair.source.api import Unknown
    from docpair.source.constants import fold

    def named(name: str) -> object:
        if (short := name.rpartition(".")[2]) not in _NAMED:
            raise Unknown
        return _NAMED[short]

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return fold(ast.parse(text.strip()[:1000], mode="eval").body, named)
    except (SyntaxError, ValueError, RecursionError, MemoryError, Unknown):
        return UNKNOWN


def tidy(text: str) -> str:
    """Write a value on one line, and a negative number with no space behind its sign."""
    return re.sub(r"^([-+]) +", r"\1", re.sub(r"\s*\n\s*", " ", text.strip()))


def same_value(one: str | None, other: str | None) -> bool:
    """Tell whether two defaults are certainly one. None stands for no default."""
    if one is None or other is None or one == other:
        return one == other
    first, second = value_of(one), value_of(other)
    return first is not UNKNOWN and isinstance(first, bool) == isinstance(second, bool) and first == second


def differ(written: str, true: str) -> bool:
    """Tell whether what a page writes is certainly not the value that the Python text `true` has."""
    if written == true or _word(written) == _word(true):
        return False
    first, second = value_of(written), value_of(true)
    if first is not UNKNOWN and second is not UNKNOWN:
        return not _equal(first, second)
    # A name may stand for any value, but `None` or a misspelt constant is none of them.
    return (
        second is not UNKNOWN
        and not isinstance(second, str)
        and written.lower() in ("none", "true", "false", "flase", "ture")
    )


def _word(text: str) -> str:
    """`ReduceOp.SUM` is `dist.ReduceOp.SUM`, and `paddle.float32` is `'float32'`."""
    if text[:1] in "'\"" and text.strip("'\"") in ("None", "True", "False"):
        return text
    word = text.strip("'\"")
    return word.rpartition(".")[2] if word.replace(".", "_").isidentifier() else text


def _equal(first: object, second: object) -> bool:
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(_equal, first, second))
    if isinstance(first, float | int) and isinstance(second, float | int) and float in (type(first), type(second)):
        # A page may round a fraction that has no short decimal form.
        tolerance = 1e-2 if len(repr(second)) > 12 else 1e-9
        return first == second or (max(abs(first), abs(second)) < 1e300 and isclose(first, second, rel_tol=tolerance))
    return first == second
