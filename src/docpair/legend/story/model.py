"""What a figure says about one step, before anything has a place on the canvas."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from docpair.legend.model import Origin, Output, Step, Tensor
from docpair.legend.tracing.arrays import Array

# More fills than five cannot be told apart with colour blindness.
COLOURS = 5


class Paint(NamedTuple):
    """How a cell looks: one stripe for each group. `faint` is for a cell that takes part without moving.

    A `banded` cell has its stripes along the bottom edge only.
    """

    groups: tuple[int, ...] = ()
    style: Literal["plain", "faint", "banded", "dropped", "replaced", "constant"] = "plain"
    bold: bool = False


class Bracket(NamedTuple):
    """Marks a run of positions along the last axis."""

    run: range
    group: int
    label: str


@dataclass
class Look:
    """How one tensor is drawn. The dicts are keyed by axis."""

    tensor: Tensor
    paints: list[Paint]
    bold_axes: set[int] = field(default_factory=set)
    axis_notes: dict[int, str] = field(default_factory=dict)
    # Every position of these axes is numbered, and the given ones in bold.
    numbers: dict[int, set[int]] = field(default_factory=dict)
    cuts: dict[int, set[int]] = field(default_factory=dict)
    brackets: list[Bracket] = field(default_factory=list)
    shows_values: bool = True
    shows_dtype: bool = False

    def colour(self, groups: Iterable[int] | Array) -> None:
        """Give each cell a group; a negative one leaves it white."""
        self.paints = [Paint((int(group) % COLOURS,)) if group >= 0 else Paint() for group in groups]

    def fill(self, group: int) -> None:
        self.colour([group] * self.tensor.size)

    def coordinates(self, axis: int) -> Array:
        """Return each cell's position along an axis."""
        return np.asarray(np.indices(self.tensor.shape)[axis].ravel())


class Route(NamedTuple):
    """Index tensors send the slices of `free` to, or fetch them from, positions in `addressed`."""

    free: Look
    addressed: Look
    controls: list[Look]
    # The axis of `free` that runs along the index, and the one of `addressed` that it counts along, if there is one.
    free_axis: int | None
    addressed_axis: int | None
    # For each entry of the index: its group, and the position that it names.
    entries: list[tuple[int, int]]


class Formula(NamedTuple):
    """An output cell whose arithmetic is written out."""

    output: int
    cell: int


@dataclass
class Story:
    step: Step
    inputs: list[Look]
    outputs: list[Look]
    lesson: str = ""
    colours_mean: str = ""
    dropped_means: str = "not used"
    # Whether arrows between slices would help, and whether their brackets give sizes.
    arrows: bool = False
    sizes: bool = False
    # Pairs of an input axis and the output axis that it becomes.
    axis_links: list[tuple[int, int]] | None = None
    shows_order: bool = False
    # Each output comes from one input of its own.
    pairs: list[tuple[Look, Look]] = field(default_factory=list)
    # The input that the result is a changed copy of.
    base: int | None = None
    route: Route | None = None
    formulas: list[Formula] = field(default_factory=list)
    # Any colouring of the input would do, so an earlier step's may stay.
    takes_any_colours: bool = False
    # What the lesson says of the operation, and what that of a second input says, if there is one.
    claims: set[str] = field(default_factory=set)
    second_claims: set[str] | None = None

    @staticmethod
    def blank(step: Step) -> "Story":
        # What is changed in place has the same name before and after.
        names = {tensor.name for tensor in step.inputs}
        renamed = (replace(out, name=f"new {out.name}") if out.name in names else out for out in step.outputs)
        step = replace(step, outputs=tuple(renamed))
        inputs, outputs = ([Look(t, [Paint()] * t.size) for t in side] for side in (step.inputs, step.outputs))
        return Story(step, inputs, outputs)

    def confirms(self, claim: str) -> bool:
        """Note something that holds of this input, and tell whether the lesson may say it of the operation."""
        self.claims.add(claim)
        return self.second_claims is None or claim in self.second_claims

    def traced(self) -> Iterator[tuple[Output, Look]]:
        pairs = zip(self.step.outputs, self.outputs, strict=True)
        return ((output, look) for output, look in pairs if output.origins is not None)

    def used(self) -> set[Origin]:
        return {origin for output in self.step.outputs for cell in links(output) for origin in cell}

    def data(self) -> list[int]:
        """Return the inputs from which something comes."""
        return sorted({position for position, _ in self.used()})

    def controls(self) -> list[Look]:
        """Return the index, mask and size tensors."""
        data = self.data()
        unused = (look for position, look in enumerate(self.inputs) if position not in data)
        return [look for look in unused if look.tensor.dtype.startswith(("int", "uint", "bool")) and look.tensor.size]

    def groups_of(self, origins: Iterable[Origin]) -> tuple[int, ...]:
        found = (group for position, index in origins for group in self.inputs[position].paints[index].groups)
        return tuple(dict.fromkeys(found))

    def follow_origins(self) -> None:
        """Give each output cell the colours of its origins, and gray the data that goes nowhere."""
        for output, look in self.traced():
            look.paints = [Paint(self.groups_of(cell)) if cell else Paint(style="constant") for cell in links(output)]
        used = self.used()
        for position in self.data():
            look = self.inputs[position]
            look.paints = [p if (position, i) in used else Paint(style="dropped") for i, p in enumerate(look.paints)]


def links(output: Output) -> tuple[tuple[Origin, ...], ...]:
    return output.origins or output.depends_on or ((),) * output.size


def sources(output: Output) -> Array:
    """Return, in the output's shape, the flat index that each cell was copied from, or -1."""
    return np.array([cell[0][1] if cell else -1 for cell in links(output)], int).reshape(output.shape)
