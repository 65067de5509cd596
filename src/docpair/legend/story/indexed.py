"""Operations that an index or a mask steers: picking from a tensor, and writing into one."""

from collections.abc import Iterator

import numpy as np

from docpair.legend.story import words
from docpair.legend.story.model import COLOURS, Formula, Look, Paint, Route, Story, links, sources
from docpair.legend.tracing.arrays import Array

_WRITTEN = 1


def gather(story: Story) -> bool:
    output, data = story.step.outputs[0], story.data()
    if len(data) != 1 or len(story.outputs) != 1 or output.relation != "copy" or not all(links(output)):
        return False
    source, target = story.inputs[data[0]], story.outputs[0]
    taken = sources(output).ravel()
    if not _find_route(story, target, source, np.arange(output.size), taken, picks=True):
        return False
    groups = np.full(source.tensor.size, -1)
    groups[taken] = [paint.groups[0] for paint in target.paints]
    source.colour(groups)
    story.follow_origins()
    story.dropped_means = "not picked"
    assert story.route
    index, name = words.listed(look.tensor.name for look in story.route.controls), source.tensor.name
    axis = story.route.addressed_axis
    if axis is None:
        story.formulas = [Formula(0, cell) for cell in range(output.size)]
        story.lesson = f"The coordinates in {index} say where in {name} each result is found."
    elif story.route.controls[0].tensor.size == output.size and output.rank > 1:
        story.formulas = [Formula(0, cell) for cell in range(output.size)]
        story.lesson = f"Each entry of {index} picks one element of {name}, counting along axis {axis}."
    elif story.confirms("picks slices"):
        story.lesson = f"Each entry of {index} picks one {words.slice_word(source.tensor, axis)} of {name}."
    else:
        story.lesson = f"The entries of {index} say which positions along axis {axis} of {name} are taken."
    return True


def scatter(story: Story) -> bool:
    """Updates are sent into a tensor of constants."""
    data = story.data()
    if len(data) != 1 or len(story.outputs) != 1 or not _route_updates(story, data[0]):
        return False
    story.follow_origins()
    story.formulas = [Formula(0, i) for i, cell in enumerate(links(story.step.outputs[0])) if len(cell) > 1]
    name = story.inputs[data[0]].tensor.name
    added = "; those that meet are added" * bool(story.formulas and story.step.outputs[0].relation == "sum")
    story.lesson = f"The elements of {name} go to the places that the index names{added}."
    return True


def update(story: Story) -> bool:
    """The result is a copy of one input, with some of its cells replaced or added to."""
    output, target, data = story.step.outputs[0], story.outputs[0], story.data()
    if len(story.outputs) != 1 or output.relation not in ("copy", "sum", "product"):
        return False
    cells = links(output)
    bases = [
        position
        for position in data
        if story.step.inputs[position].shape == output.shape
        and all(index == i for i, cell in enumerate(cells) for owner, index in cell if owner == position)
    ]
    if len(bases) != 1:
        return False
    (base,) = bases
    written = [i for i, cell in enumerate(cells) if cell != ((base, i),)]
    others = [position for position in data if position != base]
    assigns = not story.step.target and output.relation == "copy"
    if not written or not (story.controls() or (len(written) < output.size and (others or assigns))):
        return False
    story.base = base
    if not (len(others) == 1 and _route_updates(story, others[0])):
        _number_written(story, story.inputs[base], written)
        along = story.outputs[0].bold_axes
        for look in (story.inputs[position] for position in others):
            if len(along) == 1 and look.tensor.rank == output.rank:
                look.bold_axes = along
                look.colour(look.coordinates(min(along)))
            elif len(others) == 1 and 1 < look.tensor.size <= COLOURS:
                look.colour(range(look.tensor.size))
            else:
                look.fill(_WRITTEN)
    story.follow_origins()
    for i in written:
        paint = target.paints[i]
        target.paints[i] = paint._replace(groups=paint.groups if cells[i] else (_WRITTEN,), bold=True)
        if (base, i) not in cells[i]:
            story.inputs[base].paints[i] = Paint(target.paints[i].groups[-1:], "replaced")
    name = story.inputs[base].tensor.name
    given = words.listed(story.inputs[p].tensor.name for p in others) if others else ""
    if output.relation != "copy":
        story.formulas = [Formula(0, i) for i in sorted(written, key=lambda i: -len(cells[i]))]
    replaced = [i for i in written if (base, i) not in cells[i]]
    if replaced == written and output.relation != "copy":
        how = f"are replaced by values computed from {given}" if others else "are set to new values"
        if others and all(
            term.weight == 1 and len(term.factors) == 1 for i in written for term in (output.terms or ())[i]
        ):
            how = f"are replaced by the sum of what {given} sends to them"
        story.lesson = f"The colored cells {how}; the rest of {name} is unchanged."
    elif output.relation == "copy":
        what = f"are filled from {given}" if others else f"are set to {words.number(output.values[written[0]])}"
        what = what if others or len({output.values[i] for i in written}) == 1 else "are set to new values"
        story.lesson = f"The colored cells {what}; the rest of {name} is unchanged."
    elif replaced:
        story.lesson = f"The colored cells take new values; the rest of {name} is unchanged."
    else:
        story.lesson = f"{given or 'A value'} is combined with {name} at the colored cells; the rest is unchanged."
    return True


def tint_masks(story: Story) -> None:
    """Give a mask's cells the colours of what they decide."""
    for mask in story.controls():
        steered = [*story.outputs[:1], *(story.inputs[position] for position in story.data())]
        like = next((look for look in steered if look.tensor.shape == mask.tensor.shape), None)
        if like and mask.tensor.dtype == "bool" and mask.shows_values:
            mask.paints = [Paint(paint.groups, "faint") for paint in like.paints]
            if len(story.data()) > 1 and story.base is None:
                story.lesson = f"{mask.tensor.name} decides, cell by cell, which input each element is taken from."
            elif like is not story.outputs[0] and story.step.outputs[0].relation == "copy":
                story.lesson = f"The elements at which {mask.tensor.name} is True are collected, in reading order."


def _number_written(story: Story, base: Look, written: list[int]) -> None:
    """If whole slices are written, number their positions."""
    picks = [set(base.coordinates(axis)[written].tolist()) for axis in range(base.tensor.rank)]
    if np.prod([len(pick) for pick in picks]) == len(written):
        numbers = {axis: pick for axis, pick in enumerate(picks) if len(pick) < base.tensor.shape[axis]}
        for look in (base, story.outputs[0]):
            look.numbers, look.bold_axes = dict(numbers), set(numbers)
        for control in story.controls():
            if control.tensor.dtype != "bool" and set(control.tensor.values) in numbers.values():
                control.paints = [Paint((_WRITTEN,), "faint")] * control.tensor.size


def _route_updates(story: Story, position: int) -> bool:
    cells = links(story.step.outputs[0])
    sent = np.array([(index, i) for i, cell in enumerate(cells) for owner, index in cell if owner == position])
    addressed = story.outputs[0] if story.base is None else story.inputs[story.base]
    return _find_route(story, story.inputs[position], addressed, sent[:, 0], sent[:, 1], picks=False)


def _index_tables(story: Story) -> Iterator[tuple[list[Look], Array]]:
    """Yield each way to read the index tensors as a table whose last axis holds the coordinates of one place."""
    controls = [look for look in story.controls() if look.tensor.dtype != "bool"]
    arrays = [np.array(look.tensor.values).reshape(look.tensor.shape) for look in controls]
    if len(controls) > 1 and len({array.shape for array in arrays}) == 1:
        yield controls, np.stack(arrays, axis=-1)
    for look, array in zip(controls, arrays, strict=True):
        yield [look], array[..., None]
        if array.ndim:
            yield [look], array


def _find_route(story: Story, free: Look, addressed: Look, free_cells: Array, places: Array, picks: bool) -> bool:
    """Find index entries that name, for each cell of `free`, where it lies in `addressed`; and colour by them."""
    shape = addressed.tensor.shape
    coordinates = [addressed.coordinates(axis)[places] for axis in range(len(shape))]
    for controls, table in _index_tables(story):
        lead, rows = table.shape[:-1], table.reshape(-1, table.shape[-1])
        for start in range(free.tensor.rank - len(lead) + 1):
            if free.tensor.shape[start : start + len(lead)] != lead:
                continue
            entry = np.arange(free.tensor.size) // int(np.prod(free.tensor.shape[start + len(lead) :])) % len(rows)
            # An axis on which the cells merely keep their own positions is the least likely one to be indexed.
            own = [free.coordinates(axis)[free_cells] for axis in range(free.tensor.rank)]
            kept = [len(own) == len(shape) and (own[axis] == at).all() for axis, at in enumerate(coordinates)]
            likely = sorted(range(len(shape)), key=kept.__getitem__)
            axes: list[int] = []
            for column in rows[entry[free_cells]].T:
                fitting = (a for a in likely if (column + shape[a] * (column < 0) == coordinates[a]).all())
                axes.append(next((axis for axis in fitting if axis not in axes), -1))
            if -1 in axes:
                continue
            groups = list(range(len(rows)))
            if picks:  # Two entries that pick the same thing share its colour.
                first = [int(places[entry == number].min()) for number in groups]
                groups = [sorted(set(first)).index(place) for place in first]
            free.colour(np.array(groups)[entry])
            for control in controls:
                each = control.tensor.size // len(rows)
                control.paints = [Paint((group % COLOURS,), "faint") for group in groups for _ in range(each)]
            addressed.numbers = {axis: set(coordinates[axis].tolist()) for axis in axes}
            along = start if sum(length > 1 for length in lead) <= 1 and lead[:1] == (len(rows),) else None
            single = axes[0] if len(axes) == 1 else None
            if single is not None:
                addressed.bold_axes = {single}
                free.bold_axes = set() if along is None else {along}
            entries = [(g % COLOURS, int(row[0]) % shape[axes[0]]) for g, row in zip(groups, rows, strict=True)]
            story.route = Route(free, addressed, controls, along, single, entries)
            return True
    return False
