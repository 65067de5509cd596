"""Arrows that pass through the cells of an index."""

from itertools import pairwise

from docpair.legend.drawing.arrows import MOST_ARROWS, Flow, is_wrapped
from docpair.legend.drawing.asides import arithmetic, heading
from docpair.legend.drawing.panel import Sides, body, captioned
from docpair.legend.drawing.pieces import Box, Item, Line, Piece, column, in_column, in_row, label, together
from docpair.legend.drawing.rows import becomes, tensor_rows, with_captions
from docpair.legend.drawing.style import CONNECTORS, INNER, VALUE_SIZE
from docpair.legend.story.model import Look, Route, Story


def route_scene(story: Story, size: float, marks: str) -> tuple[Piece, bool] | None:
    """Return the scene, and whether it has the arithmetic in it already. `marks` count its two steps."""
    route = story.route
    if route is None or route.free_axis is None or len(route.entries) > MOST_ARROWS:
        return None
    ends = ((route.free, route.free_axis), (route.addressed, route.addressed_axis or 0))
    directions = {axis == 1 for look, axis in ends if look.tensor.rank == 2}
    involved = [route.free, route.addressed, *route.controls]
    if len(directions) > 1 or any(look.tensor.rank > 2 for look in involved):
        return None
    down = True in directions
    if not all(any(look is other for other in involved) for look in story.inputs):
        return None
    if down and any(look.tensor.rank > 1 for look in route.controls):
        return None
    picks = route.free is story.outputs[0]
    looks = [route.addressed, *route.controls, route.free] if picks else [route.free, *route.controls, route.addressed]
    if story.base is None:
        scene = _chain(route, looks, size, down)
        return (scene[0], False) if scene else None
    return _two_steps(story, route, looks, size, down, marks)


def _two_steps(
    story: Story, route: Route, looks: list[Look], size: float, down: bool, marks: str
) -> tuple[Piece, bool] | None:
    """Send the updates to their places in the base; then show the result, beside it if there is room."""
    result = story.outputs[0]
    first = f"{marks[0]}. Send {route.free.tensor.name} to the indexed places"
    replaces = any(paint.style == "replaced" for paint in route.addressed.paints)
    relation = "copy" if replaces else story.step.outputs[0].relation
    second = f"{marks[1]}. " + {"copy": "Replace", "sum": "Add"}.get(relation, "Combine")
    if not down and (both := _chain(route, looks, size, down, story)):
        scene, split = both
        top = scene.box.top - 16
        left, right = heading(first, split - 5 - scene.box.left), heading(second, scene.box.right - split - 5)
        if left.box.width + right.box.width <= scene.box.width:
            left, right = (
                left.moved(scene.box.left - left.box.left, top - left.box.bottom + 6),
                right.moved(scene.box.right - right.box.right, top - right.box.bottom + 6),
            )
            return together([scene, left, right]), _adds_in_line(story)
    alone = _chain(route, looks, size, down)
    if alone is None:
        return None
    return column([heading(first), alone[0], heading(second), tensor_rows([result], size)], 15), False


def _adds_in_line(story: Story) -> bool:
    output = story.step.outputs[0]
    cells = output.terms or ()
    plain = all(term.weight == 1 for cell in cells for term in cell)
    from_base = all(cell and cell[0].factors == ((story.base, i),) for i, cell in enumerate(cells))
    return output.rank == 1 and output.relation == "sum" and plain and from_base


def _chain(
    route: Route, looks: list[Look], size: float, down: bool, result: Story | None = None
) -> tuple[Piece, float] | None:
    """Draw `looks` in a line with arrows between them, and then the story's result. Also tell where that begins."""
    last = len(looks) - 1
    if down:
        sides = [Sides(across="top" if n == 0 else "bottom" if n == last else "beside") for n in range(len(looks))]
    else:
        far: Sides = Sides("below" if result else "right", upright=True)
        sides = [Sides("left" if n == 0 else "below", upright=True) for n in range(last)] + [far]
    bodies = [body(look, size, side) for look, side in zip(looks, sides, strict=True)]
    if any(map(is_wrapped, bodies, looks)):
        return None
    crossing = 0 if looks[0] is route.addressed else last - 1
    if down:
        places = ["top", *["left"] * (last - 1), "bottom"]
        pieces = [captioned(b, look, at, at != "left") for b, look, at in zip(bodies, looks, places, strict=True)]
        placed = [p.moved(0, 26 * (n > crossing)) for n, p in enumerate(in_column(pieces, 30))]
        tail = []
    else:
        extra = result.outputs if result else []
        pieces = with_captions(
            [*bodies, *(body(look, size, Sides("right", upright=True)) for look in extra)], looks + extra, lift=999
        )
        if result:
            pieces.insert(-1, _sums(result, pieces[-1]) if _adds_in_line(result) else becomes())
        spare = INNER - sum(piece.box.width for piece in pieces)
        gap = min(34, (spare - 26) / (len(pieces) - 1)) if not result else 8
        wide = min(40, spare - gap * (len(pieces) - 1))
        if gap < 8 or wide < 8:
            return None
        row = [piece.moved(wide * (n > crossing), 0) for n, piece in enumerate(in_row(pieces, gap))]
        placed, tail = row[: last + 1], row[last + 1 :]
    arrows: list[Item] = []
    for n, ((a, start), (b, end)) in enumerate(pairwise(zip(placed, looks, strict=True))):
        if n != crossing or route.addressed_axis is not None:
            arrows += _arrows(route, (a, start), (b, end), down, head=n in (crossing, last - 1))
        elif not down and end is route.addressed:  # An arrow into an index would make that look like the result.
            middle = (a.grid.right + b.grid.left - 24) / 2
            arrows += becomes().moved(middle - 13, a.grid.y).items
    scene = together([*placed, *tail]).plus(*arrows)
    return (scene, placed[-1].box.right + 5) if scene.box.width <= INNER else None


def _arrows(route: Route, start: tuple[Piece, Look], end: tuple[Piece, Look], down: bool, head: bool) -> list[Item]:
    def box(piece: Piece, look: Look, entry: int) -> Box:
        lane = route.entries[entry][1] if look is route.addressed else entry
        return Flow(down).box(piece, look, range(lane, lane + 1))

    lines: list[Item] = []
    for entry, (group, place) in enumerate(route.entries):
        a, b = box(*start, entry), box(*end, entry)
        numbered = end[1] is route.addressed
        # Arrows that meet at one position arrive side by side.
        rivals = [n for n, (_, other) in enumerate(route.entries) if other == place] if numbered else [entry]
        aside = (rivals.index(entry) - (len(rivals) - 1) / 2) * min(10, 26 / len(rivals))
        stop = 1 * head + 21 * numbered
        if down:
            x, y = b.x + aside, b.top - stop
            points = ((a.x, a.bottom), (x, y - 8), (x, y))
        else:
            x, y = b.left - stop, b.y + aside
            points = ((a.right, a.y), (x - 8, y), (x, y))
        lines.append(Line(points, CONNECTORS[group], 1.7, head, "y" if down else "x"))
    return lines


def _sums(story: Story, result: Piece) -> Piece:
    """Write `+ 10 + 30 =` between each row of the base and of the result."""
    rows = []
    for cell, terms in enumerate(story.step.outputs[0].terms or ()):
        if len(terms) > 1:
            tokens = [label("+", VALUE_SIZE), *arithmetic(story, terms[1:])]
            rows.append(together(in_row(tokens, 4)).moved(0, result.cells[cell].y))
    right = max(row.box.right for row in rows) + 12
    signs = [label("=", VALUE_SIZE).moved(right, row.box.y) for row in rows]
    return Piece(together([*rows, *signs]).items, (Box(0, result.grid.top, right, result.grid.bottom),))
