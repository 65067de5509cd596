"""What a trace holds: the steps of a snippet, their tensors, and where each output element came from."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

Value = bool | int | float | complex
# The position of a tensor in a step's inputs, and a flat index into it.
Origin = tuple[int, int]
Origins = tuple[tuple[Origin, ...], ...]
Order = Literal["largest", "smallest", ""]
Part = Literal["real", "imaginary", "real or imaginary", ""]
Relation = Literal[
    "copy",  # moved, whatever the values are
    "select",  # moved, and chosen by value: max, sort
    "merge",  # equal elements became one
    "sum",  # a weighted sum
    "product",  # a product, or a sum of products
    "function",  # computed from its origins in some other way
    "derived",  # a position or a count: it says something about elements, and is none of them
    "unknown",
]


class Term(NamedTuple):
    """One term of a sum: `weight` times the elements in `factors`."""

    weight: float
    factors: tuple[Origin, ...]


@dataclass(frozen=True)
class Tensor:
    """`values` are flat, in row-major order."""

    name: str
    shape: tuple[int, ...]
    dtype: str
    values: tuple[Value, ...]

    @property
    def size(self) -> int:
        return len(self.values)

    @property
    def rank(self) -> int:
        return len(self.shape)

    def position(self, index: int) -> tuple[int, ...]:
        return tuple(index // math.prod(self.shape[axis + 1 :]) % length for axis, length in enumerate(self.shape))

    def element(self, index: int) -> str:
        """Spell one element as code does: `x[0, 2]`."""
        return f"{self.name}{list(self.position(index))}" if self.shape else self.name


@dataclass(frozen=True)
class Output(Tensor):
    """Each of `origins`, `terms` and `depends_on` has one entry for each element."""

    relation: Relation = "unknown"
    origins: Origins | None = None
    terms: tuple[tuple[Term, ...], ...] | None = None
    # The elements that a selection chose among, or that a derived value speaks of.
    depends_on: Origins | None = None
    # Which of those come first, if the output holds the extreme ones or their positions.
    order: Order = ""
    # What a real output copies of complex elements.
    part: Part = ""


@dataclass(frozen=True)
class Step:
    """One call. `line` is the whole statement it belongs to; `target` is what its result is called there."""

    call: str
    target: str
    line: str
    operator: str
    inputs: tuple[Tensor, ...]
    outputs: tuple[Output, ...]
    # The same call on another input. A caption claims only what holds of both.
    second: "Step | None" = None

    @property
    def title(self) -> str:
        return f"{self.target} = {self.call}" if self.target else self.call


def step_json(step: Step) -> dict[str, object]:
    return {
        "call": step.call,
        "inputs": [_tensor_json(tensor) for tensor in step.inputs],
        "outputs": [_output_json(output) for output in step.outputs],
    }


def _tensor_json(tensor: Tensor) -> dict[str, object]:
    values = [_value_json(value) for value in tensor.values]
    return {"name": tensor.name, "shape": list(tensor.shape), "dtype": tensor.dtype, "values": values}


def _output_json(output: Output) -> dict[str, object]:
    fields = _tensor_json(output) | {"relation": output.relation, "origins": _origins_json(output.origins)}
    return fields if output.depends_on is None else fields | {"depends_on": _origins_json(output.depends_on)}


def _origins_json(origins: Origins | None) -> object:
    return None if origins is None else [[list(origin) for origin in cell] for cell in origins]


def _value_json(value: Value) -> object:
    if isinstance(value, complex):
        return [_value_json(value.real), _value_json(value.imag)]
    # JSON has no spelling for nan and inf.
    return value if math.isfinite(value) else str(value)
