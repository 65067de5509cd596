"""How the origins of a result's cells lie in the input."""

import numpy as np

from docpair.legend.model import Origin, Origins, Tensor
from docpair.legend.story import words
from docpair.legend.story.model import COLOURS, Look, Paint, Story


def are_apart(cells: Origins) -> bool:
    """Tell whether any two cells have either the same origins or none in common."""
    distinct = set(cells)
    return sum(map(len, distinct)) == len({origin for cell in distinct for origin in cell})


def varying_axes(tensor: Tensor, cells: Origins) -> set[int]:
    """Return the axes along which the origins of one cell differ."""
    places = [[tensor.position(index) for _, index in cell] for cell in cells]
    return {axis for axis in range(tensor.rank) for cell in places if len({place[axis] for place in cell}) > 1}


def mark_axes(story: Story, source: Look, target: Look, cells: Origins) -> str:
    """If each cell covers whole axes of the source, mark them, and return words that name them."""
    old, new = source.tensor, target.tensor
    along = varying_axes(old, cells)
    if not along or any(len(cell) != np.prod([old.shape[axis] for axis in along]) for cell in cells):
        return ""
    if not story.confirms(f"covers the axes {sorted(along)}"):
        return ""
    source.bold_axes = along
    if new.rank == old.rank:
        target.bold_axes = along
    elif new.shape == tuple(length for axis, length in enumerate(old.shape) if axis not in along) and new.rank:
        kept = [axis for axis in range(old.rank) if axis not in along]
        target.axis_notes = {after: f"was {before}" for after, before in enumerate(kept) if after != before}
        story.axis_links = [(before, after) for after, before in enumerate(kept)] if old.rank > 2 else None
        return f" along {words.axes(along)}; {'that axis disappears' if len(along) == 1 else 'those disappear'}"
    return f" along {words.axes(along)}" if len(along) < old.rank else ""


def group_paints(cells: Origins, output: Tensor) -> dict[tuple[Origin, ...], Paint]:
    """Give each set of origins a colour: full ones, then faint ones. A repeated colour would make two sets one."""
    distinct = [cell for cell in dict.fromkeys(cells) if cell]
    row = output.shape[-1] if len(distinct) > COLOURS and output.rank > 1 else COLOURS
    count = row * (COLOURS // row) or COLOURS
    full, faint = [Paint((n,)) for n in range(count)], [Paint((n,), "faint") for n in range(count)]
    return dict(zip(distinct, [*full, *faint, *[Paint()] * len(distinct)], strict=False))
