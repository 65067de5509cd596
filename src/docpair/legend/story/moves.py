"""One tensor whose elements are copied into another."""

from itertools import pairwise

import numpy as np

from docpair.legend.story import shapes, words
from docpair.legend.story.model import COLOURS, Bracket, Formula, Look, Paint, Story, sources
from docpair.legend.tracing.arrays import Array


def tell(story: Story, position: int) -> None:
    source, target = story.inputs[position], story.outputs[0]
    taken = sources(story.step.outputs[0])
    reshaping = (shapes.reshape, shapes.permute, shapes.broadcast)
    readings = (_padding, _embedding) if (taken < 0).any() else (*reshaping, _tiles, _axis_by_axis, _windows, _subset)
    reading = next(reading for reading in (*readings, _any_move) if reading(story, source, target, taken))
    # A narrower reading hides these, and another input may have nothing more in common with this one.
    if (taken >= 0).all():
        story.claims.add("only copies")
    if np.array_equal(np.sort(taken, axis=None), np.arange(source.tensor.size)):
        story.claims.add("loses none")
    faint = [paint.style == "faint" for paint in target.paints]
    story.follow_origins()
    target.paints = [p._replace(style="faint") if dim else p for p, dim in zip(target.paints, faint, strict=True)]
    if source.brackets:  # A cell in two windows has two colours, and each of its copies has one.
        target.colour(target.coordinates(0))
    if reading in reshaping and len(story.inputs) == 2 and source.tensor.shape != target.tensor.shape:
        # As in `view_as`. An index or a mask of this shape would have been noticed before.
        other = story.inputs[1 - position]
        other.shows_values = other.tensor.shape != target.tensor.shape or other.tensor.dtype == "bool"


def _coordinates(source: Look, taken: Array) -> list[Array]:
    return list(np.unravel_index(taken, source.tensor.shape)) if source.tensor.shape else []


def _constants(target: Look, taken: Array) -> str:
    values = dict.fromkeys(words.number(target.tensor.values[cell]) for cell in np.flatnonzero(taken < 0))
    return f"the constant {next(iter(values))}" if len(values) == 1 else "constants"


def _padding(story: Story, source: Look, target: Look, taken: Array) -> bool:
    old, new = source.tensor, target.tensor
    if old.rank != new.rank:
        return False
    corner = np.argwhere(taken >= 0)[0]
    inside = taken[tuple(slice(start, start + length) for start, length in zip(corner, old.shape, strict=True))]
    if not np.array_equal(inside.ravel(), np.arange(old.size)) or (taken >= 0).sum() != old.size:
        return False
    if not story.confirms("pads"):
        return False
    source.fill(0)
    target.bold_axes = {axis for axis in range(new.rank) if old.shape[axis] != new.shape[axis]}
    gains = (
        f"axis {axis} gains {corner[axis]} before and {new.shape[axis] - old.shape[axis] - corner[axis]} after"
        for axis in sorted(target.bold_axes)
    )
    story.lesson = f"{old.name} is padded with {_constants(target, taken)}: {'; '.join(gains)}."
    return True


def _embedding(story: Story, source: Look, target: Look, taken: Array) -> bool:
    old, new = source.tensor, target.tensor
    if old.shape == new.shape and (taken.ravel() == np.arange(new.size))[taken.ravel() >= 0].all():
        source.fill(0)
        story.dropped_means = "not kept"
        story.lesson = f"The colored elements stay in place, and the others become {_constants(target, taken)}."
    else:
        shapes.colour_by_slices(story, source)
        story.arrows = old.rank == 1
        story.lesson = f"The colored cells come from {old.name}, and the others hold {_constants(target, taken)}."
    return True


def _tiles(story: Story, source: Look, target: Look, taken: Array) -> bool:
    old, new = source.tensor, target.tensor
    shape = (1,) * (new.rank - old.rank) + old.shape
    if len(shape) != new.rank:
        return False
    times = [whole // part for whole, part in zip(new.shape, shape, strict=True)]
    tiled = np.tile(np.arange(old.size).reshape(shape), times)
    if not (new.size > old.size and np.array_equal(tiled, taken) and story.confirms("tiles")):
        return False
    shapes.colour_by_slices(story, source)
    target.bold_axes = {axis for axis, count in enumerate(times) if count > 1}
    target.cuts = {axis: set(range(shape[axis], new.shape[axis], shape[axis])) for axis in target.bold_axes}
    repeats = words.listed(f"{times[axis]} times along axis {axis}" for axis in sorted(target.bold_axes))
    story.lesson = f"The whole of {old.name} is laid out {repeats}."
    return True


def _axis_by_axis(story: Story, source: Look, target: Look, taken: Array) -> bool:
    """Each axis keeps its meaning and picks its own positions: slices, flips, rolls, repeats and most paddings."""
    old, new = source.tensor, target.tensor
    if old.rank != new.rank:
        return False
    picks = [
        np.moveaxis(where, axis, 0).reshape(new.shape[axis], -1)[:, 0].tolist()
        for axis, where in enumerate(_coordinates(source, taken))
    ]
    if not np.array_equal(np.arange(old.size).reshape(old.shape)[np.ix_(*picks)], taken):
        return False
    changed = {axis: pick for axis, pick in enumerate(picks) if pick != list(range(old.shape[axis]))}
    if not (changed and story.confirms("works axis by axis")):
        return False
    source.bold_axes, target.bold_axes = set(changed), set(changed)
    where = words.axes(changed)
    story.arrows = len(changed) == 1
    if all(pick == sorted(set(pick)) for pick in changed.values()):
        return _subset(story, source, target, taken)
    if len(changed) == 1:
        (axis,) = changed
        source.colour(source.coordinates(axis))
        story.colours_mean = words.per_slice(old, axis) if old.shape[axis] <= COLOURS else ""
    else:
        shapes.colour_by_slices(story, source)
    counts = {axis: np.bincount(pick, minlength=old.shape[axis]).tolist() for axis, pick in changed.items()}
    repeats = [look for look in story.controls() if list(look.tensor.values) in counts.values()]
    reverses = all(pick == list(range(old.shape[axis]))[::-1] for axis, pick in changed.items())
    rolls = all(pick == np.roll(range(old.shape[axis]), -pick[0]).tolist() for axis, pick in changed.items())
    stretches = all(pick == sorted(pick) for pick in changed.values()) and (
        repeats or all(len(set(count)) == 1 for count in counts.values())
    )
    if reverses and story.confirms("reverses"):
        story.lesson = f"The order along {where} is reversed."
    elif rolls and story.confirms("rolls"):
        wrapped = [source.coordinates(axis) >= pick[0] for axis, pick in changed.items()]
        source.colour(sum((part * 2**bit for bit, part in enumerate(wrapped)), np.zeros(old.size, int)))
        story.colours_mean = "block that moves as one"
        shifts = words.listed(f"{old.shape[axis] - pick[0]} along axis {axis}" for axis, pick in changed.items())
        story.lesson = f"Elements shift by {shifts}; those pushed off the end come back at the start."
    elif stretches and story.confirms("repeats side by side"):
        for look in repeats:
            look.paints = [Paint((i % COLOURS,), "faint") for i in range(look.tensor.size)]
        story.lesson = f"Each position along {where} is repeated, and its copies stay side by side."
    elif not _border(story, source, target, picks):
        source.numbers = {axis: set(pick) for axis, pick in changed.items()}
        taken_in_order = words.listed(f"{pick} along axis {axis}" for axis, pick in changed.items())
        story.lesson = f"{new.name} takes the positions {taken_in_order}, in that order."
    return True


def _border(story: Story, source: Look, target: Look, picks: list[list[int]]) -> bool:
    """The source lies whole in the result, and copies of its elements lie around it."""
    inside = np.ones(target.tensor.size, bool)
    cuts = {}
    for axis, (pick, length) in enumerate(zip(picks, source.tensor.shape, strict=True)):
        starts = [start for start in range(len(pick)) if pick[start : start + length] == list(range(length))]
        if not starts:
            return False
        start = min(starts, key=lambda start: abs(2 * start + length - len(pick)))
        inside &= (start <= target.coordinates(axis)) & (target.coordinates(axis) < start + length)
        cuts[axis] = {start, start + length} - {0, len(pick)}
    if not story.confirms("adds a border"):
        return False
    target.cuts = cuts
    target.paints = [Paint(style="plain" if kept else "faint") for kept in inside]
    story.lesson = f"{source.tensor.name} stays whole, and the pale cells around it repeat its elements."
    return True


def _windows(story: Story, source: Look, target: Look, taken: Array) -> bool:
    old, new = source.tensor, target.tensor
    if (old.rank, new.rank) != (1, 2) or len(taken) > COLOURS or new.shape[1] < 2:
        return False
    across, down = (np.unique(np.diff(taken, axis=axis)).tolist() for axis in (1, 0))
    if len(across) != 1 or across[0] < 1 or (across != [1] and (len(down) != 1 or down[0] < 0)):
        return False
    runs = [range(row[0], row[-1] + 1, across[0]) for row in taken.tolist()]
    source.brackets = [Bracket(run, row, f"{new.name}[{row}]") for row, run in enumerate(runs)]
    source.numbers = {0: {run.start for run in runs}}
    source.paints = [Paint(tuple(row for row, run in enumerate(runs) if cell in run)) for cell in range(old.size)]
    starts = words.listed(run.start for run in runs)
    story.lesson = f"Each row of {new.name} is a window of {new.shape[1]} elements; they start at {starts}."
    if across != [1]:
        target.axis_notes = {0: f"step {down[0]}", 1: f"step {across[0]}"}
        story.lesson = (
            f"The rows of {new.name} start at positions {starts} of {old.name}, and go on in steps of {across[0]}."
        )
    return True


def _subset(story: Story, source: Look, target: Look, taken: Array) -> bool:
    old, new = source.tensor, target.tensor
    if new.size == old.size or any(a >= b for a, b in pairwise(taken.ravel().tolist())):
        return False
    if not story.confirms("keeps some, in their order"):
        return False
    picks = [sorted(set(where.ravel().tolist())) for where in _coordinates(source, taken)]
    story.arrows = not story.controls()
    if np.prod([len(pick) for pick in picks]) != new.size:
        source.colour(np.searchsorted(taken.ravel(), np.arange(old.size)) * (new.size <= COLOURS))
        story.lesson = f"The colored elements of {old.name} are collected, in reading order."
        return True
    source.fill(0)
    source.numbers = {axis: set(pick) for axis, pick in enumerate(picks) if len(pick) < old.shape[axis]}
    source.bold_axes = set(source.numbers)
    story.arrows &= len(source.numbers) == 1
    single = [axis for axis in source.numbers if len(picks[axis]) == 1]
    if len(single) == old.rank - new.rank:
        source.axis_notes = dict.fromkeys(single, "removed")
    kept = words.listed(f"{_positions(picks[axis])} of axis {axis}" for axis in source.numbers)
    story.lesson = f"{new.name} keeps {kept}."
    return True


def _positions(pick: list[int]) -> str:
    if len(pick) == 1:
        return f"position {pick[0]}"
    run = len(pick) > 2 and pick[-1] - pick[0] == len(pick) - 1
    return f"positions {pick[0]} to {pick[-1]}" if run else f"positions {', '.join(map(str, pick))}"


def _any_move(story: Story, source: Look, target: Look, taken: Array) -> bool:
    old, new = source.tensor, target.tensor
    flat = taken.ravel()
    once = np.unique(flat).size == new.size
    groups = np.full(old.size, -1)
    if once and new.size <= COLOURS and new.size < old.size:
        groups[flat] = range(new.size)
        source.colour(groups)
        source.numbers = {axis: set(where.ravel().tolist()) for axis, where in enumerate(_coordinates(source, taken))}
    elif once and sum(length > 1 for length in new.shape) > sum(length > 1 for length in old.shape):
        shapes.colour_by_slices(story, target)
        groups[flat] = [paint.groups[0] for paint in target.paints]
        source.colour(groups)
    else:
        shapes.colour_by_slices(story, source)
    story.arrows = 1 in (old.rank, new.rank)
    index = next((look for look in story.controls() if list(look.tensor.values) == flat.tolist()), None)
    if index:
        index.paints = [Paint(source.paints[cell].groups, "faint") for cell in flat]
        source.numbers = {}
        story.lesson = f"Each entry of {index.tensor.name} picks one element of {old.name}, counted in reading order."
    elif (turn := _quarter_turn(old.shape, taken)) and story.confirms(f"turns {turn}"):
        story.lesson = f"{old.name} is turned by a quarter, {turn}."
    elif once and new.size == old.size and (flat != np.arange(old.size)).any() and story.confirms("loses none"):
        story.lesson = f"The elements of {old.name} are rearranged, and none is lost or repeated."
    elif not story.confirms("only copies"):
        story.lesson = f"The colors show which elements of {old.name} go into {new.name}."
    else:
        story.lesson = f"Each element of {new.name} is a copy of an element of {old.name}, and keeps its color."
        story.formulas = [Formula(0, cell) for cell in range(new.size)]
    return True


def _quarter_turn(shape: tuple[int, ...], taken: Array) -> str:
    ids = np.arange(np.prod(shape)).reshape(shape)
    turns = {"counterclockwise": 1, "clockwise": -1} if len(shape) == 2 else {}
    return next((name for name, turn in turns.items() if np.array_equal(np.rot90(ids, turn), taken)), "")
