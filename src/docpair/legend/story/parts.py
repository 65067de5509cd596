"""Copies among several tensors: splitting, joining, and inputs that each give a result of their own."""

import numpy as np

from docpair.legend.story import shapes, words
from docpair.legend.story.model import COLOURS, Look, Story, links, sources
from docpair.legend.tracing.arrays import Array


def tell(story: Story) -> None:
    data = story.data()
    if len(data) == 1:
        _split(story, story.inputs[data[0]])
        return
    for group, position in enumerate(data):
        story.inputs[position].fill(group)
    if len(story.outputs) == 1:
        _join(story, data)
    else:
        _pairs(story)
    story.follow_origins()


def _dividing_axis(look: Look, owners: Array) -> int | None:
    """Find the axis along which each position has a single owner, and mark the cuts on it."""
    for axis, length in enumerate(look.tensor.shape):
        slices = np.moveaxis(owners.reshape(look.tensor.shape), axis, 0).reshape(length, -1)
        if length > 1 and (slices == slices[:, :1]).all():
            look.bold_axes = {axis}
            look.cuts = {axis: {int(cut) + 1 for cut in np.flatnonzero(np.diff(slices[:, 0]))}}
            return axis
    return None


def _split(story: Story, source: Look) -> None:
    whole = source.tensor
    owners = np.full(whole.size, -1)
    for part, output in enumerate(story.step.outputs):
        taken = sources(output).ravel()
        owners[taken[taken >= 0]] = part
    axis = _dividing_axis(source, owners) if sum(output.size for output in story.step.outputs) <= whole.size else None
    if axis is None:
        shapes.colour_by_slices(story, source)
        story.lesson = f"The colored cells of the results are copies of elements of {whole.name}."
    else:
        source.colour(owners)
        story.arrows = True
        if all(output.rank == whole.rank for output in story.step.outputs):
            story.sizes = True
            if str(sorted(source.cuts[axis])) in story.step.call:
                source.numbers = dict(source.cuts)
            for look in story.outputs:
                look.bold_axes = {axis}
            lengths = " + ".join(str(output.shape[axis]) for output in story.step.outputs)
            story.lesson = f"{whole.name} is cut along axis {axis} into parts of length {lengths}."
        else:
            source.axis_notes = {axis: "removed"}
            story.lesson = f"Each position along axis {axis} becomes a tensor of its own, and that axis disappears."
    story.follow_origins()


def _join(story: Story, data: list[int]) -> None:
    output, target = story.step.outputs[0], story.outputs[0]
    parts = [story.inputs[position] for position in data]
    names = words.listed(look.tensor.name for look in parts) if len(parts) <= COLOURS else "The inputs"
    owners = np.array([cell[0][0] if cell else -1 for cell in links(output)])
    whole = len(story.used()) == sum(look.tensor.size for look in parts) == output.size
    axis = _dividing_axis(target, owners) if whole else None
    if axis is None:
        story.lesson = f"Each colored element of {output.name} is taken from the input of the same color."
        return
    story.arrows = True
    if all(look.tensor.shape == output.shape[:axis] + output.shape[axis + 1 :] for look in parts):
        target.axis_notes = {axis: "new"}
        story.axis_links = [(before, before + (before >= axis)) for before in range(output.rank - 1)]
        target.axis_notes |= {after: f"was {before}" for before, after in story.axis_links if before != after}
        story.lesson = f"{names} are stacked along a new axis {axis}, of length {len(parts)}."
        return
    story.sizes = True
    for look in parts:
        look.bold_axes = {axis} if look.tensor.rank == output.rank else set()
    lengths = " + ".join(str(look.tensor.size * output.shape[axis] // output.size) for look in parts)
    story.lesson = f"{names} are joined along axis {axis}, whose lengths add up: {lengths} = {output.shape[axis]}."


def _pairs(story: Story) -> None:
    story.lesson = "Each element of a result is taken from the input of the same color."
    owners = [{position for cell in links(output) for position, _ in cell} for output in story.step.outputs]
    if owners != [{position} for position in range(len(story.inputs))]:
        return
    story.pairs = list(zip(story.inputs, story.outputs, strict=True))
    story.lesson = "Each input gives a result of its own."
    first = 0
    for (source, target), output in zip(story.pairs, story.step.outputs, strict=True):
        # These mark the axes that are new or stretched; what they say of one pair is not kept.
        aside = Story.blank(story.step)
        _ = shapes.reshape(aside, source, target, sources(output)) or shapes.broadcast(
            aside, source, target, sources(output)
        )
        groups = np.zeros(source.tensor.size, int)
        if source.tensor.size <= COLOURS and output.size > source.tensor.size:
            groups = np.arange(source.tensor.size)
        elif source.tensor.rank == 2 < output.rank and first + source.tensor.shape[0] <= COLOURS:
            groups = source.coordinates(0)  # Rows that are drawn as slices would look transposed in one colour.
        source.colour(first + groups)
        first += int(groups.max(initial=0)) + 1
