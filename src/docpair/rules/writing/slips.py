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
    | (?<=[Rr]ank\() (?P<ranked>\w+) (?=\))
    | (?<=\bas\ ) (?P<compared>\w+) (?= $ | [,;] | \ (?:that|which|and|but)\b )
    """,
    re.X,
)
_OTHER_DEFAULT = re.compile(
    r"(?:(?P<lead>.+?)[,.] )?(?:the )?default(?: value)?(?: is|:) (?!.*\bnone\b)(?P<value>.+)", re.I
)
_TO_DO = re.compile(r"(?:^|(?<=\w) )TODO\b.*")
# What is left of `A tensor with data type float32` once the types have their fixed form.
_HUSK = re.compile(r"(?i)(?:it (?:is|should be|must be) )?a tensor")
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


def with_none_explained(sentence: str) -> str:
    """Where the signature has None, a default in words tells what None stands for."""
    found = _OTHER_DEFAULT.fullmatch(sentence)
    lead = f"{found['lead']}. " if found and found["lead"] else ""
    return f"{lead}Default: None, which means {found['value']}" if found else sentence


def without_asides(english: Sequence[str], *, is_sequel: bool = False) -> list[str]:
    """Drop notes among developers, and a sentence that adds nothing to the one before it."""
    kept = filter(None, (_TO_DO.sub("", sentence) for sentence in english))
    return [one for index, one in enumerate(kept) if not (_HUSK.fullmatch(one) and (index or is_sequel))]


def with_declared_names(sentence: str, declared: Mapping[str, str]) -> str:
    """`declared` maps a parameter's other names to the signature's. A bare word changes only where it is a name."""

    def rename(found: re.Match[str]) -> str:
        if found[0].startswith(":math:") or found["ranked"]:
            return re.sub(r"^\w+$|(?<=[Rr]ank\()\w+(?=\))", lambda name: declared.get(name[0], name[0]), found[0])
        name = found["quoted"] or found["owner"] or found["compared"]
        # In `takes a Tensor as input` it is none.
        is_name = not found["compared"] or "same" in sentence[: found.start()]
        return f"``{declared[name]}``" if name in declared and is_name else found[0]

    return sentence if not declared or _ON_BOTH_NAMES.search(sentence) else _NAME.sub(rename, sentence)
