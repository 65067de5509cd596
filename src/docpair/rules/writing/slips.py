"""Mend what a docstring's sentences say against the signature, before anyone translates them."""

import re
from collections.abc import Iterator, Mapping, Sequence

from docpair.rules._values import same_value

_ONLY_THE_DEFAULT = re.compile(
    r"""
      (?:By|For|In)\ default,?\ (?:the\ )?\w+\ (?:will\ be|is|are)\ (?P<after>.+)
    | (?:[A-Za-z]+\ ?(?=\d))? (?P<before>\S+) \ is\ used\ by\ default  # Rank 0 is used by default
    """,
    re.X,
)
_EXPLAINED_DEFAULT = re.compile(
    r"""
    (?: (?P<lead>.+?) [,;]\ )? (?:the\ )? default (?:\ value)? (?:\ is|:) \ (?P<value>[^\s,]+)
    ,?\ (?:which\ )? mean(?:s|ing)? \ (?P<meaning>.+)
    """,
    re.X | re.I,
)
_NAME = re.compile(
    r"""
      (?::attr:)? (?<!`) (?P<ticks>``?) (?P<quoted>\w+) (?P=ticks) (?!`)
    | (?::\w+:)? `+ [^`]+ `+  # other code and formulas stay
    | (?<!the\ ) (?<!The\ ) \b (?P<owner>\w+) (?='s\b)
    | (?<=\bas\ ) (?P<compared>\w+) (?= $ | [,;] | \ (?:that|which|and|but)\b )
    """,
    re.X,
)
_ON_BOTH_NAMES = re.compile(r"(?i)\balias|\bequivalent\b")


def without_echo(english: Sequence[str], default: str) -> list[str]:
    """Drop a sentence that only gives the signature's default, even once for each dimension: `[1, 1]` for 1."""

    def is_echo(sentence: str) -> bool:
        found = _ONLY_THE_DEFAULT.fullmatch(sentence)
        value = (found["after"] or found["before"]).strip("`") if found else ""
        each = value.strip("[]()").split(",")
        return bool(value) and (same_value(value, default) or all(same_value(one.strip(), default) for one in each))

    return [sentence for sentence in english if not is_echo(sentence)]


def without_default(english: Sequence[str]) -> Iterator[str]:
    """A required parameter has no default, but the value still means what the docstring says."""
    for sentence in english:
        if found := _EXPLAINED_DEFAULT.fullmatch(sentence):
            yield from filter(None, (found["lead"], f"{found['value']} means {found['meaning']}"))
        else:
            yield sentence


def with_declared_names(sentence: str, declared: Mapping[str, str]) -> str:
    """`declared` maps a parameter's other names to the signature's. A bare word changes only where it is a name."""

    def rename(found: re.Match[str]) -> str:
        name = found["quoted"] or found["owner"] or found["compared"]
        # In `takes a Tensor as input` it is none.
        is_name = not found["compared"] or "same" in sentence[: found.start()]
        return f"``{declared[name]}``" if name in declared and is_name else found[0]

    return sentence if not declared or _ON_BOTH_NAMES.search(sentence) else _NAME.sub(rename, sentence)
