"""The curated examples."""

import sys
from functools import cache
from typing import NamedTuple

from docpair.conventions.legends import CATALOGUE
from docpair.legend.tracing.snippet import Job
from docpair.settings.tables import read_table

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_PRELUDE = """\
import math
import paddle
tensor = paddle.to_tensor
def seq(*shape, start=1):
    return paddle.arange(start, start + math.prod(shape), dtype="float32").reshape(shape)
"""


class Example(NamedTuple):
    """The head of the data file explains the fields."""

    given: str
    call: str
    lesson: str
    zh: str
    en: str
    stages: tuple[tuple[str, ...], ...] = ()
    notes: tuple[str, ...] = ()

    def jobs(self) -> list[Job]:
        """Return the call, and then its stages if it has any."""
        stages = "\n".join(statement for _, statement in self.stages)
        return [Job(code, _PRELUDE + self.given, captioned=True) for code in (self.call, stages) if code]


@cache
def catalogue() -> dict[str, Example]:
    with open(CATALOGUE, "rb") as file:
        tables = tomllib.load(file)
    return {f"paddle.{name}": read_table(Example, table, CATALOGUE, name) for name, table in tables.items()}
