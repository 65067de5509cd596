"""Results that are worked out from several elements, or chosen among them."""

from itertools import pairwise

import numpy as np

from docpair.legend.model import Output
from docpair.legend.story import selected, shapes, words
from docpair.legend.story.model import COLOURS, Formula, Look, Paint, Story, links
from docpair.legend.story.spans import are_apart, group_paints, mark_axes, varying_axes

_SPOTLIGHT = 3


def tell(story: Story) -> None:
    output = next(output for output in story.step.outputs if any(links(output)))
    number = story.step.outputs.index(output)
    cells = links(output)
    if output.relation == "select":
        selected.tell(story, number)
    elif output.order and len(story.data()) == 1 and "complex" not in story.step.inputs[story.data()[0]].dtype:
        selected.tell_positions(story, number)
    elif _is_elementwise(story, output) and story.confirms("works element by element"):
        _elementwise(story, number)
    elif are_apart(cells) and (output.size > 1 or len(story.data()) == 1):
        _groups(story, number)
    elif not _running(story, number):
        _spotlight(story, number)
    for other, look in zip(story.step.outputs, story.outputs, strict=True):
        if other.relation == "derived" and other is not output:
            # Indices that come with a result take its colours.
            twin = other.shape == output.shape and output.relation == "select"
            groups = [p.groups for p in story.outputs[number].paints] if twin else map(story.groups_of, links(other))
            look.paints = [Paint(cell if len(cell) == 1 else (), "faint") for cell in groups]


def tell_parts(story: Story, source: Look) -> None:
    """A real result holds parts of complex elements."""
    old, new = source.tensor, story.step.outputs[0]
    shapes.colour_by_slices(story, source)
    story.follow_origins()
    story.arrows = old.rank == 1 and old.size <= COLOURS
    story.lesson = f"Each element of {new.name} is the {new.part} part of an element of {old.name}."


def _noun(story: Story, output: Output) -> str:
    """Say what each cell is of its origins, to go before their name."""
    noun = _arithmetic(output)
    return noun if story.confirms(noun) else "computed from"


def _arithmetic(output: Output) -> str:
    terms = [cell for cell in output.terms or () if cell]
    if output.relation == "product":
        return "the product of" if all(len(cell) == 1 for cell in terms) else "a sum of products of"
    if output.relation == "sum":
        if all(term.weight == 1 and term.factors for cell in terms for term in cell):
            return "the sum of"
        if all(sorted(term.weight for term in cell if term.factors) == [-1, 1] and len(cell) == 2 for cell in terms):
            return "the difference of"
        mean = all(abs(term.weight * len(cell) - 1) < 1e-3 and term.factors for cell in terms for term in cell)
        return "the mean of" if mean else "a weighted sum of"
    return "computed from"


def _is_elementwise(story: Story, output: Output) -> bool:
    expected = []
    for position in story.data():
        tensor = story.step.inputs[position]
        try:
            indices = np.broadcast_to(np.arange(tensor.size).reshape(tensor.shape), output.shape)
        except ValueError:
            return False
        expected.append([(position, index) for index in indices.ravel().tolist()])
    return all(set(cell) <= set(at) for cell, at in zip(links(output), zip(*expected, strict=True), strict=True))


def _elementwise(story: Story, number: int) -> None:
    output = story.step.outputs[number]
    looks = [story.inputs[position] for position in story.data()]
    small = [look for look in looks if look.tensor.size < output.size]
    names = words.listed(dict.fromkeys(look.tensor.name for look in looks))
    story.formulas = [Formula(number, cell) for cell in dict.fromkeys((0, output.size - 1))]
    if len(looks) == 1:
        _one_by_one(story, looks[0], output)
    elif not small:
        for look in looks:
            shapes.colour_by_slices(story, look)
        story.colours_mean = ""
        story.lesson = f"Each element of {output.name} combines the elements of {names} at the same position."
    else:
        first = 0
        for look in small:
            fits = first + look.tensor.size <= COLOURS
            if fits:
                look.colour(range(first, first + look.tensor.size))
            elif not first:
                shapes.colour_by_slices(story, look)
            first += look.tensor.size
        shape = list(output.shape)
        repeated = words.listed(look.tensor.name for look in small)
        story.lesson = f"Broadcasting repeats {repeated} to the shape {shape}; then equal positions are combined."
    story.follow_origins()


def _one_by_one(story: Story, source: Look, output: Output) -> None:
    old = source.tensor
    changed = [a != b for a, b in zip(old.values, output.values, strict=False)]
    story.lesson = f"Each element of {output.name} is computed from the element of {old.name} at the same position."
    if old.size != output.size:
        shapes.colour_by_slices(story, source)
    elif output.dtype == "bool":
        source.colour(0 if value else -1 for value in output.values)
        story.lesson = "Each element is tested on its own; the colored ones give True."
    elif old.size > COLOURS and output.relation == "function" and 0 < changed.count(False) < old.size:
        source.colour(1 if differs else -1 for differs in changed)
        story.lesson = "Each element is treated on its own; only the colored ones change."
    else:
        shapes.colour_by_slices(story, source)
        story.takes_any_colours = True
        story.arrows = max(old.shape, default=1) == old.size <= COLOURS


def _groups(story: Story, number: int) -> None:
    """No element goes into two results, unless they have all their origins in common: reductions and pooling."""
    output, target = story.step.outputs[number], story.outputs[number]
    cells = links(output)
    paints = group_paints(cells, output)
    story.follow_origins()
    for cell, paint in paints.items():
        for position, index in cell:
            story.inputs[position].paints[index] = paint
    target.paints = [paints[cell] if cell else Paint(style="constant") for cell in cells]
    story.arrows = 1 < len(paints) <= COLOURS
    story.formulas = [Formula(number, i) for i, cell in enumerate(cells) if cell]
    if output.relation == "merge":
        story.lesson = "Equal elements of the same color are merged into one."
        if len(story.outputs) > 1 and output.rank == story.step.inputs[0].rank == 1:
            # The further results speak of positions in these two.
            story.inputs[0].numbers = target.numbers = {0: set()}
        return
    data = story.data()
    old = story.step.inputs[data[0]]
    where = mark_axes(story, story.inputs[data[0]], target, cells) if len(data) == 1 else ""
    spread = tuple(((data[0], cell * old.size // output.size),) for cell in range(output.size))
    if output.size > old.size and output.shape[:-1] == old.shape and cells == spread:
        target.bold_axes, target.axis_notes = {old.rank}, {old.rank: "new"}
        story.lesson = f"Each element of {old.name} gives {output.shape[-1]} values along a new last axis."
    elif output.size == 1:
        story.lesson = f"{output.name} is {_noun(story, output)} all the colored elements."
    else:
        such = (
            "the elements"
            if where
            else "one group of elements"
            if Paint() in paints.values()
            else "the elements in its color"
        )
        story.lesson = f"Each element of {output.name} is {_noun(story, output)} {such}{where}."


def _running(story: Story, number: int) -> bool:
    """Along one axis, each cell has the origins of its neighbour and one more."""
    output, source = story.step.outputs[number], story.inputs[story.data()[0]]
    cells, old = links(output), source.tensor
    if len(story.data()) > 1 or output.size != old.size:
        return False
    along = varying_axes(old, cells)
    flat = len(along) != 1 or output.shape != old.shape
    axis = min(along, default=0)
    order = np.arange(old.size)
    lines = order[None] if flat else np.moveaxis(order.reshape(old.shape), axis, -1).reshape(-1, old.shape[axis])
    line = sorted(lines[0].tolist(), key=lambda cell: len(cells[cell]))
    if not all(set(cells[a]) < set(cells[b]) for a, b in pairwise(line)):
        return False
    if not story.confirms("accumulates"):
        return False
    if len(line) <= COLOURS:
        source.colour(order if flat else source.coordinates(axis))
        story.follow_origins()
        story.outputs[number].paints = [paint._replace(style="banded") for paint in story.outputs[number].paints]
    else:
        _spotlight(story, number, line[3])
    source.bold_axes = along
    story.outputs[number].bold_axes = {0} if flat else along
    story.formulas = [Formula(number, cell) for cell in line[1 : 5 if len(line) <= COLOURS else 4]]
    where = "in reading order" if flat and old.rank > 1 else f"along axis {axis}"
    story.lesson = f"Each element of {output.name} is {_noun(story, output)} all the elements up to it, {where}."
    return True


def _spotlight(story: Story, number: int, cell: int | None = None) -> None:
    """The origins of different cells overlap, so one cell stands for all."""
    output, data = story.step.outputs[number], story.data()
    cells = links(output)
    if cell is None:
        # Arithmetic on 0 and 1 shows little.
        telling = [all(story.step.inputs[p].values[i] not in (0, 1) for p, i in origins) for origins in cells]
        cell = max(range(output.size), key=lambda index: (len(cells[index]), telling[index]))
    story.follow_origins()
    for position, index in cells[cell]:
        story.inputs[position].paints[index] = Paint((data.index(position) % _SPOTLIGHT,))
    for position in data:
        own = (tuple(origin for origin in cells[cell] if origin[0] == position),)
        story.inputs[position].bold_axes = varying_axes(story.step.inputs[position], own)
    story.outputs[number].paints[cell] = Paint((_SPOTLIGHT if len(data) > 1 else 0,), bold=True)
    story.formulas = [Formula(number, cell)]
    others = "; the others are made the same way" * (output.size > 1 and all(len(origins) > 1 for origins in cells))
    story.lesson = f"{output.element(cell)} is {_noun(story, output)} the colored elements{others}."
