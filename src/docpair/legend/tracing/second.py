"""Make a call again on a second input, so that a caption can be held to both.

On two rows a roll is a reversal, and the median of two numbers is their mean. Longer axes and other values tell.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from operator import eq

import numpy as np

from docpair.legend.model import Output, Step
from docpair.legend.tracing.arrays import Array
from docpair.legend.tracing.call import Call
from docpair.legend.tracing.limits import MAX_ELEMENTS
from docpair.legend.tracing.origins import quietly, trace
from docpair.legend.tracing.recorder import values

Shape = tuple[int, ...]

# It is never drawn, but tracing takes several runs for each element.
_MOST_ELEMENTS = 3 * MAX_ELEMENTS
_MOST_LENGTHS = 4


def second_step(step: Step, call: Call) -> Step | None:
    """Trace the call on the first other input that it accepts. `step` is its own trace."""
    if not (data := _data(step)):
        return None
    random = np.random.default_rng(0)
    for shapes, fresh in product(dict.fromkeys(_other_shapes(step, data)), (True, False)):
        if max(map(np.prod, shapes)) > _MOST_ELEMENTS:
            continue
        inputs = [
            _other_values(array, shape, random, is_data=position in data) if fresh else _resized(array, shape)
            for position, (array, shape) in enumerate(zip(call.inputs, shapes, strict=True))
        ]
        with quietly():
            outputs = call.run(inputs)
        if outputs and all(0 < out.size <= 4 * _MOST_ELEMENTS and not np.isnan(out).any() for out in outputs):
            second = trace(_with_arrays(step, inputs, outputs), call._replace(inputs=inputs, outputs=outputs))
            # An input on which the call does nothing tells nothing.
            if _data(second) and (_keeps_order(step) or not _keeps_order(second)):
                return second
    return None


def _data(step: Step) -> set[int]:
    cells = (cell for output in step.outputs for cell in output.origins or output.depends_on or ())
    return {position for cell in cells for position, _ in cell}


def _with_arrays(step: Step, inputs: list[Array], outputs: list[Array]) -> Step:
    first = step.outputs[0]
    return replace(
        step,
        inputs=tuple(
            replace(old, shape=new.shape, values=values(new)) for old, new in zip(step.inputs, inputs, strict=True)
        ),
        # A longer axis may be split into more parts.
        outputs=tuple(Output(first.name, new.shape, str(new.dtype), values(new)) for new in outputs),
    )


def _other_shapes(step: Step, data: set[int]) -> Iterator[tuple[Shape, ...]]:
    """Yield shapes for the inputs, the most changed first. Axes of equal length stay equal, since they may have to."""
    shapes = [tensor.shape for tensor in step.inputs]
    lengths = sorted({length for position in data for length in shapes[position]})
    lead = min(data)
    choices = product(*((max(length + 1, 3), 2 * length, length) for length in lengths[:_MOST_LENGTHS]))
    for choice in sorted(choices, key=lambda choice: sum(map(eq, choice, lengths))):
        longer = dict(zip(lengths, choice, strict=False))
        grown = [tuple(longer.get(length, length) for length in shape) for shape in shapes]
        # An index with an entry for each element, which the example has broadcast.
        yield tuple(
            tuple(whole if length == 1 else length for length, whole in zip(shape, grown[lead], strict=True))
            if position not in data and len(shape) == len(grown[lead]) > 1
            else shape
            for position, shape in enumerate(grown)
        )
        yield tuple(grown)
        yield tuple(grown[position] if position in data else shape for position, shape in enumerate(shapes))


def _keeps_order(step: Step) -> bool:
    in_order = tuple(((0, index),) for index in range(step.inputs[0].size))
    return len(step.inputs) == 1 and step.outputs[0].relation == "copy" and step.outputs[0].origins == in_order


def _resized(array: Array, shape: Shape) -> Array:
    """Repeat the values. A longer index then names some place twice, which is a case of its own."""
    return np.resize(array, shape).astype(array.dtype)


def _other_values(array: Array, shape: Shape, random: np.random.Generator, *, is_data: bool) -> Array:
    if array.dtype.kind == "b":
        return _resized(np.array([True, False, True]), shape)
    if not is_data or array.dtype.kind not in "fc":
        # Integers may have to lie in a range, and an index that ascends in the example need not.
        return _resized(np.flip(array, tuple(range(array.ndim))[:1]), shape)
    real, imaginary = random.uniform(0.1, 0.9, (2, *shape)).astype(np.float32)
    return np.asarray(real + 1j * imaginary if array.dtype.kind == "c" else real, array.dtype)
