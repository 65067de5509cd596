"""Operations that change the axes and keep every element: reshaping, permuting and broadcasting."""

import math
from itertools import pairwise, permutations

import numpy as np

from docpair.legend.story import words
from docpair.legend.story.model import COLOURS, Look, Story
from docpair.legend.tracing.arrays import Array


def colour_by_slices(story: Story, look: Look) -> bool:
    """Colour along the first axis that has a colour for each position. Tell whether there was one."""
    shape = look.tensor.shape
    if not (long := [axis for axis, length in enumerate(shape) if length > 1]):
        look.fill(0)
        return False
    if math.prod(shape) <= 4 and len(long) > 1:
        look.colour(range(look.tensor.size))
        story.colours_mean = f"element of {look.tensor.name}"
        return True
    axis = next((axis for axis in long if shape[axis] <= COLOURS), long[0])
    look.colour(look.coordinates(axis))
    story.colours_mean = words.per_slice(look.tensor, axis) if shape[axis] <= COLOURS else ""
    return shape[axis] <= COLOURS


def reshape(story: Story, source: Look, target: Look, taken: Array) -> bool:
    old, new = source.tensor, target.tensor
    if not (np.array_equal(taken.ravel(), np.arange(old.size)) and story.confirms("keeps the order")):
        return False
    if sum(length > 1 for length in old.shape) == 1 < sum(length > 1 for length in new.shape):
        # The rows of the result say more than single elements would.
        colour_by_slices(story, target)
        source.paints = list(target.paints)
    else:
        colour_by_slices(story, source)
        story.takes_any_colours = True
    if old.shape == new.shape:
        if old.dtype == new.dtype:
            story.lesson = "Every element keeps its value and its place."
        else:
            story.lesson = f"Every element keeps its place, and is converted to {new.dtype}."
        return True
    groups = _matching_axes(old.shape, new.shape)
    if _is_unclear(old.shape, new.shape, groups):
        change = f"{'gains' if new.rank > old.rank else 'loses'} only axes of length 1"
        story.lesson = f"The shape {change}; the order of the elements stays the same."
        return True
    lessons = []
    for before, after in groups:
        lengths = [" × ".join(str(t.shape[axis]) for axis in side) for t, side in ((old, before), (new, after))]
        if len(before) == len(after) == 1:
            if before != after:
                target.axis_notes[after[0]] = f"was {before[0]}"
            continue
        source.bold_axes |= set(before)
        target.bold_axes |= set(after)
        if not before:
            target.axis_notes[after[0]] = "new"
        elif not after:
            source.axis_notes[before[0]] = "removed"
        elif len(after) == 1:
            lessons.append(f"{words.axes(before)} merge into one of length {lengths[0]} = {lengths[1]}")
        elif len(before) == 1:
            lessons.append(f"{words.axes(before)} is split into {len(after)} axes, {lengths[0]} = {lengths[1]}")
        else:
            lessons.append(f"the elements are regrouped from {lengths[0]} to {lengths[1]}")
            story.shows_order = True
    if not lessons:
        added, removed = target.bold_axes, source.bold_axes
        lessons += [f"{words.axes(added)} of length 1 {'is' if len(added) == 1 else 'are'} added"] if added else []
        lessons += (
            [f"{words.axes(removed)} of length 1 {'is' if len(removed) == 1 else 'are'} removed"] if removed else []
        )
    story.lesson = words.sentence(f"{words.listed(lessons)}; the order of the elements stays the same.")
    if story.shows_order:
        source.bold_axes, target.bold_axes = set(), set()
    else:
        story.axis_links = [(a, b) for before, after in groups for a in before for b in after]
    return True


def _is_unclear(old: tuple[int, ...], new: tuple[int, ...], groups: list[tuple[list[int], list[int]]]) -> bool:
    """Among neighbouring axes of length 1, the elements cannot tell which one came or went."""
    if [length for length in old if length > 1] != [length for length in new if length > 1] or len(old) == len(new):
        return False
    return any(a and b and old[a[0]] == 1 and not all(after) for (a, b), after in pairwise(groups))


def _matching_axes(old: tuple[int, ...], new: tuple[int, ...]) -> list[tuple[list[int], list[int]]]:
    """Cut two shapes of equal size into the shortest runs of axes that hold equally many elements."""
    groups: list[tuple[list[int], list[int]]] = []
    i = j = 0
    while i < len(old) or j < len(new):
        old_is_one, new_is_one = old[i : i + 1] == (1,), new[j : j + 1] == (1,)
        stop_i, stop_j = i + (old_is_one or not new_is_one), j + (new_is_one or not old_is_one)
        while (left := math.prod(old[i:stop_i])) != (right := math.prod(new[j:stop_j])):
            stop_i, stop_j = stop_i + (left < right), stop_j + (right < left)
        groups.append((list(range(i, stop_i)), list(range(j, stop_j))))
        i, j = stop_i, stop_j
    return groups


def permute(story: Story, source: Look, target: Look, taken: Array) -> bool:
    old, new = source.tensor, target.tensor
    ids = np.arange(old.size).reshape(old.shape)
    order = next((p for p in permutations(range(old.rank)) if np.array_equal(ids.transpose(p), taken)), None)
    moved = [axis for axis, source_axis in enumerate(order or ()) if source_axis != axis]
    if not (order and moved and story.confirms(f"permutes to {order}")):
        return False
    # Follow the axis that travels furthest.
    lead = max(moved, key=lambda axis: (1 < new.shape[axis] <= COLOURS, abs(order[axis] - axis), -order[axis]))
    source.colour(source.coordinates(order[lead]))
    source.bold_axes, target.bold_axes = {order[lead]}, {lead}
    target.axis_notes = {axis: f"was {order[axis]}" for axis in moved}
    story.colours_mean = words.per_slice(old, order[lead]) if new.shape[lead] <= COLOURS else ""
    story.axis_links = [(before, after) for after, before in enumerate(order)]
    story.takes_any_colours = True
    letters = "ijkl"[: old.rank]
    rule = f"{old.name}[{', '.join(letters)}] moves to {new.name}[{', '.join(letters[axis] for axis in order)}]"
    story.lesson = f"Rows become columns: {rule}." if old.rank == 2 else f"The axes change places: {rule}."
    return True


def broadcast(story: Story, source: Look, target: Look, taken: Array) -> bool:
    old, new = source.tensor, target.tensor
    ids = np.arange(old.size).reshape(old.shape)
    added = new.rank - old.rank
    if added < 0 or any(a not in (1, b) for a, b in zip(old.shape, new.shape[added:], strict=True)):
        return False
    if old.size == new.size or not np.array_equal(np.broadcast_to(ids, new.shape), taken):
        return False
    if not story.confirms("repeats along axes of length 1"):
        return False
    colour_by_slices(story, source)
    stretched = {axis for axis, length in enumerate(old.shape) if length != new.shape[axis + added]}
    source.bold_axes = stretched
    target.bold_axes = {*range(added), *(axis + added for axis in stretched)}
    target.axis_notes = {axis: "new" if axis < added else f"was {axis - added}" for axis in range(new.rank) if added}
    story.axis_links = [(axis, axis + added) for axis in range(old.rank)]
    story.lesson = f"{old.name} is repeated along {words.axes(target.bold_axes)} to fill the shape {list(new.shape)}."
    return True
