"""Tell a cosmetic change of English from one that may change the meaning.

Reflowing, markup, spelling and a few stand-ins such as `dtype` for `data type` are cosmetic. A number, a negation or a
value never is, and in doubt nothing is.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from docpair.conventions.dtypes import DTYPES

_MARKUP = re.compile(
    r"""
      (?m: ^[ ]*\.\.[ ]_[^\n]* )                    # a link's target
    | :ref:`(?P<title>[^`<]+)<[^`>]+>` | `(?P<text>[^`<]+)<[^`>]+>`_+
    | (?m: ^[ ]*(?:[-*+]|\.\.[ ][\w-]+::)[ ] )      # a bullet or a directive
    | :[\w:]+:(?=`) | \*\*(?=[A-Za-z]) | (?<=[A-Za-z.:])\*\*(?![\w(-])
    | \\(?:left|right|text\w*|math\w+|quad)\b | (?<=[\0-\x1f\ ])ight(?=\W)
    """,
    re.X,
)
# In a docstring that is not raw, `\frac` is a form feed and `rac`.
_EATEN = re.compile(r"\\+[abfnrtv](?=[a-z])|[\a\b]")
_TOKEN = re.compile(
    r"""
      (?P<quoted> (?<!\w)'[\w.+-]+'(?!\w) | "[\w.+ -]+" )
    | \d+(?:\.\d+)?(?:e-?\d+)?(?![A-Za-z_]) | \w+(?:'t)?
    | (?<![A-Za-z\d])- | -(?![A-Za-z])              # a minus sign, and no hyphen
    | [<>=!+*/%^|~\[\]≤≥≠×∞] | (?P<bracket> [(){}] )
    """,
    re.X,
)
_IDLE_BRACES = re.compile(r"\{(\s*-?[\w.]*\s*)\}")
# `Tensor:`, `Tensor,` or `out (Tensor):` before what a function returns.
_TYPE_LABEL = re.compile(r"(?:- )?(?:(?P<name>\w+) ?\((?P<named>\w+)\)|(?P<bare>\w+))[:,.]\s+(?=\S)")
_FIRST_NOUN = re.compile(r"(?:(?:an?|the) )?(?:\w-D )?(\w+)\b(?! or )", re.I)
_PLACE = re.compile(r"\b(?:[a-z]pu|host|pinned)\b", re.I)
_NEGATING = re.compile(r"non|un|in|im|ir|dis|de|anti|n't|less")
_INFLECTIONS = ("s", "es", "ed", "ing")
_LONG_WORD, _SHORTEST_TYPO = 8, 4
# Two texts longer than this are compared word for word, with no search for the corrected ones.
_MOST_TOKENS = 3000


class _Words(NamedTuple):
    filler: frozenset[str]
    same: dict[str, str]
    real: frozenset[str]


class Token(NamedTuple):
    """`is_value` is set for what stands in quotes or is written as code."""

    text: str
    is_value: bool


def is_cosmetic(old: str, new: str) -> bool:
    """Tell whether two texts certainly say the same."""
    ours, theirs = tokens(old), tokens(new)
    if _has_other_capitals(old, new):
        return False
    first, second = [token.text for token in ours], [token.text for token in theirs]
    if (
        first == second
        or max(len(first), len(second)) > _MOST_TOKENS
        or abs(len(first) - len(second)) > 4 + len(first) // 4
    ):
        return first == second
    steps = SequenceMatcher(None, first, second, autojunk=False).get_opcodes()
    return all(
        _say_the_same(ours[start:end], theirs[begin:stop]) for tag, start, end, begin, stop in steps if tag != "equal"
    )


def is_same_code(old: str, new: str) -> bool:
    """Compare two formulas or literal blocks, in which no letter is a filler or a slip."""
    return is_cosmetic(*(f"`{' '.join(text.replace('`', '').split())}`" for text in (old, new)))


def without_idle_labels(old: str, new: str) -> tuple[str, str]:
    """Take the type off the front of two texts on a result, if both name the same one there or in their first words."""
    (old_type, old_rest), (new_type, new_rest) = _typed(old), _typed(new)
    names = {label["name"] for label in map(_TYPE_LABEL.match, (old, new)) if label} - {None}
    return (old_rest, new_rest) if len(names) < 2 and old_type and old_type == new_type else (old, new)


def without_device(old: str, new: str, device: str) -> tuple[str, str]:
    """In a module for one device, `GPU memory` is just the memory, unless a text speaks of another place too."""
    if {place.lower() for place in _PLACE.findall(f"{old} {new}")} != {device}:
        return old, new
    idle = re.compile(rf"\b{device}(?=\s+memory\b)|\bin\s+{device}\b(?!\s+memory)", re.I)
    return idle.sub("", old), idle.sub("", new)


def _typed(text: str) -> tuple[str, str]:
    if label := _TYPE_LABEL.match(text):
        return (label["named"] or label["bare"]).lower().replace("nonetype", "none"), text[label.end() :]
    noun = _FIRST_NOUN.match(text)
    return noun[1].lower() if noun else "", text


@lru_cache(maxsize=4096)
def tokens(text: str) -> tuple[Token, ...]:
    """Cut a text into its words, numbers and operators, without markup and punctuation."""
    plain = _EATEN.sub(" ", _MARKUP.sub(lambda found: found["title"] or found["text"] or " ", text))
    plain = re.sub(r"\bdata[ _]type", "dtype", plain.replace("\\_", "_").replace("=<", "<="), flags=re.I)
    found = []
    for index, piece in enumerate(re.split("`+", plain)):
        is_code = index % 2 == 1
        for token in _TOKEN.finditer(_IDLE_BRACES.sub(r" \1 ", _IDLE_BRACES.sub(r" \1 ", piece))):
            if is_code or not token["bracket"]:
                found.append(Token(token[0].strip("'\"").lower(), is_value=is_code or bool(token["quoted"])))
    return tuple(found)


def _has_other_capitals(old: str, new: str) -> bool:
    """In quotes, `'same'` and `'SAME'` are two values."""
    ours, theirs = (set(re.findall(r"""['"](\w+)['"]""", text)) for text in (old, new))
    return not {value.lower() for value in ours - theirs}.isdisjoint(value.lower() for value in theirs - ours)


def _say_the_same(ours: Sequence[Token], theirs: Sequence[Token]) -> bool:
    first, second = "".join(token.text for token in ours), "".join(token.text for token in theirs)
    # Words that were joined or parted, unless that makes one number of two.
    if first.replace("_", "") == second.replace("_", "") and not first.isdigit():
        return not any(token.is_value for token in (*ours, *theirs)) or first == second or len(ours) != len(theirs)
    if len(ours) == len(theirs) and all(map(_is_respelt, ours, theirs)):
        return True
    words = _words()
    ours, theirs = (
        [token for token in side if token.is_value or token.text not in words.filler] for side in (ours, theirs)
    )
    return len(ours) == len(theirs) and all(map(_is_respelt, ours, theirs))


def _is_respelt(old: Token, new: Token) -> bool:
    words, before, after = _words(), old.text, new.text
    if words.same.get(before, before) == words.same.get(after, after):
        return True
    if re.findall(r"\d+", before) != re.findall(r"\d+", after) or before in DTYPES:
        return False
    if old.is_value and after not in DTYPES:
        return False
    if _is_inflection(before, after) or _is_inflection(after, before):
        return True
    if all(word in words.real or word.removesuffix("s") in words.real for word in (before, after)):
        return False
    if len(before) == _SHORTEST_TYPO - 1 and sorted(before) == sorted(after):
        return True
    shorter, longer = sorted((before, after), key=len)
    if before[0] != after[0] or _NEGATING.fullmatch(longer.replace(shorter, "", 1)) or "'" in longer:
        return False
    allowed = 3 if len(longer) > _LONG_WORD else 2 if len(longer) > _SHORTEST_TYPO + 1 else 1
    return len(shorter) >= _SHORTEST_TYPO and _distance(before, after) <= allowed


def _is_inflection(stem: str, word: str) -> bool:
    stems = (stem, stem.removesuffix("e"), stem + stem[-1])
    return len(stem) > 2 and stem.isalpha() and any(word == one + ending for one in stems for ending in _INFLECTIONS)


def _distance(one: str, other: str) -> int:
    """Count the letters that one of the words has and the other lacks, in order."""
    common = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    return max(len(one), len(other)) - common


@cache
def _words() -> _Words:
    text = Path(__file__).with_name("words.txt").read_text(encoding="utf-8")
    lines = [(kind, words.split()) for kind, words in re.findall(r"^(\w+):(.*(?:\n .*)*)", text, re.M)]
    filler, real = (
        frozenset(word for kind, words in lines if kind == name for word in words) for name in ("filler", "real")
    )
    return _Words(filler, {word: words[0] for kind, words in lines if kind == "same" for word in words}, real)
