"""Make on a page the change that a docstring made to a list of data types."""

import re

from docpair.conventions.dtypes import Dtype, dtype_lists, same_dtype
from docpair.rules._dtypes import is_plain_list
from docpair.rules.repair.target import arranged
from docpair.text.span import Edit, Span

_CONJUNCTION = re.compile(r"或者?|以?及|[和与]|\bor\b|\band\b")


def follow_dtypes(text: str, passage: Span, before: list[str], after: list[str]) -> list[Edit] | None:
    """Return no edits if the page has the change already, and None if it has no list that could take it."""
    known = set(map(same_dtype, (*before, *after)))
    runs = [run for run in dtype_lists(text, passage) if known & {same_dtype(dtype.name) for dtype in run}]
    run = max(runs, key=lambda run: (len({dtype.name for dtype in run} & set(before)), len(run)), default=None)
    if run is None:
        return None
    names = [dtype.name for dtype in run]
    spelt = {same_dtype(name): name for name in names}
    before, after = (
        [name if name in names else spelt.get(same_dtype(name), name) for name in side] for side in (before, after)
    )
    present = [name for name in names if name in after or name not in before]
    wanted = [name for name in dict.fromkeys(after) if name in present or name not in before]
    order = arranged(present, wanted, reorders=names == before)
    if order == names:
        return []
    # One name where the docstring had several is more likely a default than the list.
    if not order or len(run) == 1 < len(before) or not is_plain_list(text, passage, run):
        return None
    return [Edit(Span(run[0].span.start, run[-1].span.end), _written(text, run, order))]


def _written(text: str, run: list[Dtype], names: list[str]) -> str:
    """Join the names as the list joined its own, quotes and closing conjunction included."""
    gaps = [text[run[index].span.end : dtype.span.start] for index, dtype in enumerate(run[1:])]
    if not gaps:
        opening = re.search(r"""(?::\w+:)?[`'"]*$""", text[max(0, run[0].span.start - 12) : run[0].span.start])
        closing = re.match(r"""[`'"]*""", text[run[0].span.end :])
        gaps = [f"{closing[0] if closing else ''}、{opening[0] if opening else ''}"]
    usual = (
        re.sub(rf" *(?:{_CONJUNCTION.pattern}) *", "、", gaps[0])
        if "，" not in gaps[0]
        else _CONJUNCTION.sub("", gaps[0])
    )
    return usual.join(names[:-1]) + gaps[-1] * (len(names) > 1) + names[-1]
