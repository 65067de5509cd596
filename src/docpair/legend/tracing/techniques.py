"""Ways to find the origins of one output. Each gives None unless its answer reproduces the real result.

All of them speak of slots: see `probe`.
"""

import math

import numpy as np

from docpair.legend.model import Order
from docpair.legend.tracing.arrays import Array, same
from docpair.legend.tracing.probe import Probe, slots

Sources = list[list[int]]
Terms = list[list[tuple[float, tuple[int, ...]]]]


def copies(probe: Probe, output: int) -> Sources | None:
    """Replace the data with ids and look the outputs up. A slot that never changes is a constant."""
    runs = _points(probe, output, [probe.ids(seed) for seed in range(3)])
    if runs is None:
        return None
    found = _look_up(*runs[0])
    if not (_follows(found, runs) and _follows_extremes(probe, output, found)):
        return None
    return [[slot] if slot >= 0 else [] for slot in found]


def _follows_extremes(probe: Probe, output: int, found: Array) -> bool:
    """`hardshrink` leaves all but small values alone, a wide `clip` all but huge ones, and `nan_to_num` all numbers."""
    if not probe.takes_floats:
        return True
    vectors = [probe.ids(0) / 2**14, probe.ids(1) * 2**40]
    if np.array_equal(found, np.arange(probe.real.size)):
        vectors.append(np.full(probe.real.size, math.nan))
    copied = found >= 0
    results = ((vector, probe.run(vector)) for vector in vectors)
    return all(run is None or same(vector[found[copied]], run[output][copied]) for vector, run in results)


def selections(probe: Probe, output: int) -> Sources | None:
    """Find elements that were chosen by value, with ids that are in the same order as the real data."""
    shuffled = probe.run(probe.ids(2))
    if shuffled is None or (_look_up(probe.ids(2), shuffled[output]) < 0).any():
        return None
    answers = []
    places = np.arange(probe.real.size)
    for tie_break in (places, -places):
        ranks = np.argsort(np.lexsort((tie_break, probe.real)))
        ids = [np.sort(probe.ids(seed))[ranks] for seed in range(2)]
        runs, outputs = _points(probe, output, ids), probe.run(ids[0])
        if runs is None or outputs is None:
            continue
        found = _look_up(*runs[0])
        if (found >= 0).all() and _follows(found, runs):
            # Among equal values, believe the indices that the call returns; failing those, the first.
            pairs = zip(outputs, probe.call.outputs, strict=True)
            answers.append((-sum(same(new, slots(old)) for new, old in pairs), found.tolist()))
    return [[slot] for slot in min(answers)[1]] if answers else None


def order(probe: Probe, output: int, sources: Sources, positions: bool) -> Order:
    """Tell whether the output always holds the largest or the smallest of its sources, or their positions."""
    points = _points(probe, output, [probe.ids(seed) for seed in range(3)]) or []

    def holds(sign: int, vector: Array, result: Array) -> bool:
        picks: dict[tuple[int, ...], list[float]] = {}
        for cell, value in zip(sources, result.tolist(), strict=True):
            if positions and not 0 <= value < len(cell):
                return False
            picks.setdefault(tuple(cell), []).append(sign * (vector[cell[int(value)]] if positions else value))
        return all(picked == sorted(sign * vector[list(cell)])[: len(picked)] for cell, picked in picks.items())

    if points and all(holds(1, *point) for point in points):
        return "smallest"
    return "largest" if points and all(holds(-1, *point) for point in points) else ""


def sums(probe: Probe, output: int) -> Terms | None:
    """Set one element at a time to find its weight, and confirm elsewhere that the operation is linear."""
    size = probe.real.size
    one, other = (_fitting(probe, output, probe.ids(seed)) for seed in range(2))
    zero, first, second, both = (probe.run(vector) for vector in (np.zeros(size), one, other, one + other))
    if zero is None or first is None or second is None or both is None:
        return None
    # Most operations that are not linear show it here, in four runs.
    if not np.allclose(first[output] + second[output], both[output] + zero[output], rtol=1e-2, atol=1):
        return None
    columns = _points(probe, output, list(np.eye(size) * 1024))
    if columns is None:
        return None
    weights = np.array([(result - zero[output]) / 1024 for _, result in columns[:-1]]).T
    terms: Terms = [
        [(float(row[slot]), (int(slot),)) for slot in np.flatnonzero(row)] + ([(float(rest), ())] if rest else [])
        for row, rest in zip(weights, zero[output], strict=True)
    ]
    return terms if _adds_up(probe, output, terms) else None


def products(probe: Probe, output: int, sources: Sources) -> Terms | None:
    """Try the product of all sources; then a sum of pairs, where a lone 1 in the first input reveals its partner."""
    whole: Terms = [[(1.0, tuple(cell))] for cell in sources]
    if _adds_up(probe, output, whole):
        return whole
    if len(probe.data) < 2:
        return None
    inputs = np.array([position for position, _ in probe.owners])
    ids = np.where(inputs == probe.data[1], probe.ids(0), 0)
    terms: Terms = [[] for _ in sources]
    for slot in np.flatnonzero(inputs == probe.data[0]):
        outputs = probe.run(ids + (np.arange(ids.size) == slot))
        if outputs is None:
            return None
        for cell, partner in enumerate(_look_up(ids, outputs[output])):
            if partner >= 0 and ids[partner]:
                terms[cell].append((1.0, (int(slot), int(partner))))
    for cell_terms, cell_sources in zip(terms, sources, strict=True):
        cell_terms += [(1.0, (slot,)) for slot in cell_sources if inputs[slot] not in probe.data[:2]]
        if {slot for _, factors in cell_terms for slot in factors} != set(cell_sources):
            return None
    return terms if _adds_up(probe, output, terms) else None


def dependencies(probe: Probe, output: int) -> Sources | None:
    """Change one element at a time and see what moves; then confirm that nothing else matters."""
    size = probe.real.size
    if probe.takes_floats:
        bases = [probe.real, probe.sample(0), np.zeros(size), np.ones(size)]
        values = [0.0, 0.625, 1e4, -1e4, *probe.call.numbers()[:3]]
    else:
        known = probe.whole_values()
        bases = [probe.real, probe.sample(0), np.full(size, known[0]), np.full(size, known[-1])]
        spread = known[np.unique(np.linspace(0, known.size - 1, 6).astype(int))].tolist()
        values = sorted({*spread, *range(1, 9)})
    moved = _moved(probe, output, bases, values)
    if probe.takes_floats and not moved.any(axis=1).all():
        # Tests such as `isnan` and `isin` answer only to particular values.
        unmoved = ~moved.any(axis=1)
        moved[unmoved] = _moved(probe, output, bases[:1], [math.nan, math.inf, *probe.call.numbers()[:12]])[unmoved]
    real = probe.run(probe.real)
    if real is None or probe.changes_shape:
        return None
    for sources in np.unique(moved, axis=0):
        cells = (moved == sources).all(axis=1)
        for seed in (1, 2):
            outputs = probe.run(np.where(sources, probe.real, probe.sample(seed)))
            if outputs is None or not same(outputs[output][cells], real[output][cells]):
                return None
    return [np.flatnonzero(row).tolist() for row in moved]


def _moved(probe: Probe, output: int, bases: list[Array], values: list[float]) -> Array:
    """Return, for each output slot and each input slot, whether a change of the second ever moved the first."""
    moved = np.zeros((slots(probe.call.outputs[output]).size, probe.real.size), bool)
    for base in bases:
        before = probe.run(base)
        for slot in range(base.size):
            for value in values:
                if before is None or probe.changes_shape:
                    break
                after = probe.run(np.where(np.arange(base.size) == slot, value, base))
                if after is not None:
                    moved[:, slot] |= ~np.isclose(after[output], before[output], rtol=0, atol=0, equal_nan=True)
    return moved


def _points(probe: Probe, output: int, vectors: list[Array]) -> list[tuple[Array, Array]] | None:
    """Pair each vector with its result, and put the real pair last."""
    points = []
    for vector in vectors:
        outputs = probe.run(vector)
        if outputs is None:
            return None
        points.append((vector, outputs[output]))
    return [*points, (probe.real, slots(probe.call.outputs[output]))]


def _look_up(ids: Array, result: Array) -> Array:
    where = {value: slot for slot, value in enumerate(ids.tolist())}
    return np.array([where.get(value, -1) for value in result.tolist()], int)


def _follows(found: Array, points: list[tuple[Array, Array]]) -> bool:
    copied = found >= 0
    if not all(same(vector[found[copied]], result[copied]) for vector, result in points):
        return False
    *probed, real = (result[~copied] for _, result in points)
    # The real tensor may round a fill value, having a narrower type than the probes.
    return all(same(constants, probed[0]) for constants in probed) and (
        np.allclose(real, probed[0], rtol=1e-2, atol=0, equal_nan=True) or same(real, np.trunc(probed[0]))
    )


def _fitting(probe: Probe, output: int, vector: Array) -> Array:
    """A call with `dtype="uint32"` or the like drops fractions and signs before it adds, so give it none."""
    return np.ceil(abs(vector) * 2) if probe.gives_integers(output) else vector


def _adds_up(probe: Probe, output: int, terms: Terms) -> bool:
    vectors = [probe.sample(1), probe.sample(2) * np.sign(probe.ids(2)) * 3]
    points = _points(probe, output, [_fitting(probe, output, vector) for vector in vectors])
    if points is None:
        return False
    half = probe.call.outputs[output].dtype == np.float16
    for vector, result in points:
        for cell, value in zip(terms, result, strict=True):
            parts = [weight * math.prod(vector[slot] for slot in factors) for weight, factors in cell]
            # No absolute tolerance: it would pass garbage near zero as a sum.
            tolerance = (1e-2 if half else 1e-4) * sum(map(abs, parts))
            if not (abs(sum(parts) - value) <= tolerance or same(np.array(sum(parts)), value)):
                return False
    return True
