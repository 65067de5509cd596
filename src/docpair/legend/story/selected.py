"""Elements that are chosen by their values, and the positions of such elements."""

from docpair.legend.model import Origin
from docpair.legend.story import words
from docpair.legend.story.model import COLOURS, Look, Paint, Story, links
from docpair.legend.story.spans import are_apart, mark_axes, varying_axes


def tell(story: Story, number: int) -> None:
    output = story.step.outputs[number]
    among = output.depends_on or ()
    if len({position for cell in among for position, _ in cell}) > 1:
        for position, look in enumerate(story.inputs):
            look.fill(position)
        story.follow_origins()
        story.dropped_means = "not chosen"
        story.lesson = f"The values are compared, and each element of {output.name} is taken from one input."
        return
    chosen = [cell[0] for cell in links(output)]
    where = _paint(story, number, chosen)
    rank = output.order if story.confirms(output.order) else ""
    source = story.inputs[chosen[0][0]]
    if are_apart(among) and len(set(chosen)) == source.tensor.size == output.size and story.confirms("sorts"):
        order = {"largest": "from largest to smallest", "smallest": "from smallest to largest"}.get(rank, "by value")
        story.lesson = f"The elements are ordered {order}{where}."
    elif rank:
        count = output.size // len(set(among))
        what = f"the {rank} element" if count == 1 else f"the {count} {rank} elements"
        sets = [set(cell) for cell in set(among)]
        if not are_apart(among) and all(a <= b or b <= a or not a & b for a in sets for b in sets):
            source.bold_axes = varying_axes(source.tensor, among)
            where = f" so far along {words.axes(source.bold_axes)}" if len(source.bold_axes) == 1 else " so far"
        scope = where or " of each window" * (len(sets) > 1)
        story.lesson = f"{output.name} keeps {what}{scope}."
    else:
        story.lesson = f"The bold elements are chosen by their values{where}."
    _explain_indices(story, source, chosen)


def _explain_indices(story: Story, source: Look, chosen: list[Origin]) -> None:
    """If a further result says where the chosen elements were, number those positions."""
    for axis in source.bold_axes:
        places = tuple(source.tensor.position(index)[axis] for _, index in chosen)
        for other in story.step.outputs:
            if other.relation == "derived" and other.values == places:
                source.numbers = {axis: set(places)}
                story.lesson = f"{story.lesson[:-1]}; {other.name} holds the positions."


def tell_positions(story: Story, number: int) -> None:
    output = story.step.outputs[number]
    among = links(output)
    at = [int(value.real) for value in output.values]
    chosen = [cell[place] for place, cell in zip(at, among, strict=True)]
    where = _paint(story, number, chosen)
    source = story.inputs[chosen[0][0]]
    if len(along := varying_axes(source.tensor, among)) == 1:
        source.numbers = {min(along): set(at)}
    if not story.confirms(output.order):
        story.lesson = f"{output.name} holds the positions of the bold elements{where}."
    elif output.size == len(set(among)):
        story.lesson = f"{output.name} holds the position of the {output.order} element{where}."
    else:
        story.lesson = f"{output.name} holds the positions of the elements, the {output.order} first{where}."


def _paint(story: Story, number: int, chosen: list[Origin]) -> str:
    """Colour the chosen elements, and faintly those that they were chosen among. Return words for the axis."""
    output, source, target = story.step.outputs[number], story.inputs[chosen[0][0]], story.outputs[number]
    among = output.depends_on or ()
    where = mark_axes(story, source, target, among)
    sets = len(set(among))
    rearranged = len(set(chosen)) == source.tensor.size
    if rearranged and len(source.bold_axes) == 1 and output.shape == source.tensor.shape:
        groups = target.coordinates(min(source.bold_axes)).tolist()
    elif are_apart(among) and sets > 1:
        groups = list(map(list(dict.fromkeys(among)).index, among))
    else:
        groups = list(map(list(dict.fromkeys(chosen)).index, chosen))
    source.paints = [Paint(style="dropped")] * source.tensor.size
    if are_apart(among) and (sets > 1 or output.size == 1):
        for cell, group in zip(among, groups, strict=True):
            for _, index in cell:
                source.paints[index] = Paint((group % COLOURS,), "faint")
    for (_, index), group in zip(chosen, groups, strict=True):
        source.paints[index] = Paint((group % COLOURS,), bold=not rearranged)
    target.colour(groups)
    story.arrows = output.size > 1 and (len(story.outputs) == 1 or output.rank == 1)
    story.dropped_means = "not chosen"
    return where
