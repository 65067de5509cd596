"""The word lists beside this file. Each is read when it is first needed."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

PLACEHOLDER = "_"


class Confusion(NamedTuple):
    """A line of a list has pairs `wrong>right`, then any conditions, each after two blanks: a key and a pattern.

    `if` must match the sentence and `unless` must not. They see it without blanks, and with `_` in the word's place.
    `english` must match the docstring, in lower case, and `not-english` must not.
    """

    wrong: str
    right: str
    conditions: dict[str, str]


@cache
def confusions(name: str) -> list[Confusion]:
    found = []
    for line in _lines(name):
        pairs, *rest = line.split("  ")
        conditions = dict(condition.split(" ", 1) for condition in rest)
        for pair in pairs.split():
            wrong, right = pair.split(">")
            found.append(Confusion(wrong, right, conditions))
    return found


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(" ".join(_lines(name)).split())


def _lines(name: str) -> list[str]:
    text = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]
