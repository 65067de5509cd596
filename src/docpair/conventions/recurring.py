"""Parameters that mean the same on many APIs. The wordings are in `recurring.json`."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

# What a docstring that was copied may still call a parameter, and what the signature calls it.
RENAMED = (("axis", "dim"), ("dim", "axis"), ("place", "device"))
OLD_INPUTS = ("x", "input", "data")
FIRST_INPUTS = (*OLD_INPUTS, "tensor", "obj")


class Recurring(NamedTuple):
    """`english` has a pattern for each sentence that gives the usual meaning, in lower case and without markup.

    `chinese` stands for all of them together. With `of_result` it speaks of the Tensor that a function returns.
    A sentence that matches `conclusive` shows that the others around it say the usual too, in whatever words.
    """

    type: str
    default: str
    of_result: bool
    chinese: str
    english: list[str]
    conclusive: str = ""


@cache
def recurring() -> dict[str, Recurring]:
    tables = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
    return {name: Recurring(**table) for name, table in tables.items()}
