"""Choose among the techniques, for each output of a call."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from docpair.legend.model import Origins, Output, Part, Relation, Step, Term
from docpair.legend.tracing import techniques
from docpair.legend.tracing.arrays import same
from docpair.legend.tracing.call import Call
from docpair.legend.tracing.probe import Probe
from docpair.legend.tracing.unique import UNIQUE, trace_unique


@contextmanager
def quietly() -> Iterator[None]:
    """Warnings about probe values mean nothing to the user."""
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        yield


def trace(step: Step, call: Call) -> Step:
    """Return the step with the origins that could be verified."""
    with quietly():
        if call.name in UNIQUE:
            return replace(step, outputs=trace_unique(step.outputs, call))
        probe = Probe(call)
        if not _repeats_itself(probe):
            return step
        return replace(step, outputs=tuple(_trace_output(probe, *pair) for pair in enumerate(step.outputs)))


def _repeats_itself(probe: Probe) -> bool:
    """A random operation, or one that reads beyond its input, has no origins to find."""
    again = [probe.call.run(probe.call.inputs) for _ in range(3)]
    if any(run is not None and not all(map(same, run, probe.call.outputs)) for run in again):
        return False
    first, *others = (probe.run_afresh(probe.sample(0)) for _ in range(8))
    return first is None or all(run is not None and all(map(same, run, first)) for run in others)


def _part(probe: Probe, number: int, copied: techniques.Sources) -> Part:
    taken = [slot for cell in copied for slot in cell if probe.call.inputs[probe.owners[slot][0]].dtype.kind == "c"]
    if not taken or probe.call.outputs[number].dtype.kind == "c":
        return ""
    imaginary = [slot > 0 and probe.owners[slot - 1] == probe.owners[slot] for slot in taken]
    if any(imaginary):
        return "imaginary" if all(imaginary) else "real or imaginary"
    return "real"


def _trace_output(probe: Probe, number: int, output: Output) -> Output:
    if not output.size:
        return replace(output, relation="copy", origins=())

    def by_element(sources: techniques.Sources) -> Origins:
        width = len(sources) // output.size
        cells = (sources[start : start + width] for start in range(0, len(sources), width))
        return tuple(tuple(sorted({probe.owners[slot] for part in cell for slot in part})) for cell in cells)

    def with_terms(relation: Relation, terms: techniques.Terms) -> Output:
        origins = by_element([[slot for _, factors in cell for slot in factors] for cell in terms])
        if len(terms) != output.size or len(set(probe.owners)) != len(probe.owners):
            return replace(output, relation="function", origins=origins)  # The terms are parts of complex numbers.
        named = (tuple(Term(weight, tuple(probe.owners[s] for s in fs)) for weight, fs in cell) for cell in terms)
        return replace(output, relation=relation, origins=origins, terms=tuple(named))

    copied = None
    if probe.real.size:
        # If every cell seems constant, the ids may be to blame: all of them are `True`, for instance.
        copied = techniques.copies(probe, number)
        if copied and any(copied):
            return replace(output, relation="copy", origins=by_element(copied), part=_part(probe, number, copied))
        terms = techniques.sums(probe, number) if not copied and probe.takes_floats else None
        # Rounding whole numbers to integers adds nothing up.
        if terms and (any(len(cell) > 1 for cell in terms) or not probe.gives_integers(number)):
            return with_terms("sum", terms)
    sources = techniques.dependencies(probe, number)
    if sources is None:
        return output
    if not any(sources):
        return replace(output, relation="copy", origins=by_element(sources)) if copied else output
    if not probe.takes_floats and not all(sources):
        return output  # So few values could be tried that a cell which never moved may not be a constant.
    if probe.takes_floats and any(len(cell) > 1 for cell in sources):
        if probe.gives_integers(number):
            if terms := techniques.products(probe, number, sources):
                return with_terms("product", terms)
            order = techniques.order(probe, number, sources, positions=True)
            return replace(output, relation="derived", depends_on=by_element(sources), order=order)
        if chosen := techniques.selections(probe, number):
            order = techniques.order(probe, number, sources, positions=False)
            origins, among = by_element(chosen), by_element(sources)
            return replace(output, relation="select", origins=origins, depends_on=among, order=order)
        if terms := techniques.products(probe, number, sources):
            return with_terms("product", terms)
    return replace(output, relation="function", origins=by_element(sources))
