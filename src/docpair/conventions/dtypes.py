"""Lists of data types, as both languages write them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docpair.text.patterns import lazy
from docpair.text.span import Span

DTYPES = (
    "bfloat16", "float16", "float32", "float64", "float8_e4m3fn", "float8_e5m2", "complex64", "complex128",
    "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "bool",
)  # fmt: skip

# Starting from a set of letters is much quicker than testing each position for a word's start.
_DTYPE = lazy(rf"[bfciu](?<!\w.)(?:{'|'.join(f'(?<={name[0]}){name[1:]}' for name in DTYPES)})(?!\w)", re.A)
_BETWEEN = lazy(r"""(?:[\s、，,/|`'"‘’“”]|:attr:|:code:|或者?|以?及|[和与]|or\b|and\b|paddle\.|np\.){1,24}""")
_WORD_WITH_SIZE = lazy(r"[bBfFuUiIcCl](?<!\w.)[a-z]{1,7} ?[0-9][0-9a-z]{0,3}(?![\w.])", re.A)
_STEM = lazy(r"(?:b?f[loat]{3,5}|loat|u?in[it]?t|u?in(?=8|16|32|64)|unit|com[plex]{3,5}) ?[0-9]")
_REAL = frozenset({*DTYPES, "int4", "uint4", "int2", "float8", "float128", "complex32", "complex256", "int128"})


class Dtype(NamedTuple):
    name: str
    span: Span


def dtype_lists(text: str, span: Span | None = None) -> list[list[Dtype]]:
    """Return each run of data types that only commas, quotes and conjunctions keep apart."""
    lists: list[list[Dtype]] = []
    done = 0
    for found in _DTYPE.finditer(text, *span or ()):
        start, end = found.span()
        if not (lists and (text[done:start] in ("、", ", ") or _BETWEEN.fullmatch(text, done, start))):
            lists.append([])
        lists[-1].append(Dtype(found[0], Span(start, end)))
        done = end
    return lists


def misspelt_dtypes(text: str) -> Iterator[Span]:
    """Find the words that look like a data type and are none."""
    for found in _WORD_WITH_SIZE.finditer(text):
        word = found[0].lower()
        if word not in _REAL and _STEM.match(word) and (" " not in word or word.replace(" ", "") in DTYPES):
            yield Span(*found.span())


def same_dtype(name: str) -> str:
    """Paddle stores bfloat16 as uint16, and docstrings use either name."""
    return "bfloat16" if name == "uint16" else name
