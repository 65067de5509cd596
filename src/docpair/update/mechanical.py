"""Follow the changes of a docstring that need no translator: data types, a parameter's type, a default, a formula."""

import re
from itertools import pairwise
from textwrap import indent

from docpair.conventions import forms
from docpair.conventions.dtypes import Dtype, dtype_lists, same_dtype
from docpair.conventions.model import Passage
from docpair.pages.items import Item
from docpair.pairing.wording import read_english
from docpair.rules._defaults import contradicts, restate_default, stated_defaults
from docpair.rules._dtypes import is_plain_list
from docpair.rules._signatures import default_spellings
from docpair.rules._types import basic_types
from docpair.rules.repair.target import arranged
from docpair.rules.writing.type_names import type_name
from docpair.text.span import Edit, Span
from docpair.update.chinese import ChinesePart, Outcome
from docpair.update.rewrites import Rewrite
from docpair.update.wording import is_same_code

_CONJUNCTION = re.compile(r" *(?:或者?|以?及|[和与]|\bor\b|\band\b) *")


def follow_facts(part: ChinesePart, rewrite: Rewrite, zh: Passage) -> list[Edit] | None:
    """Return no edits if the page has the new data types and default already, and None if it cannot take them."""
    edits = _follow_default(part, rewrite, zh)
    for before, after in rewrite.dtypes:
        followed = _follow_dtypes(part.text, zh.span, before, after)
        if followed is None and not before and "类型" not in zh.text:
            followed = part.append(zh, forms.dtype_clause(after) + "。")
        if (
            edits is None
            or followed is None
            or any(one.span.touches(other.span) for one in followed for other in edits)
        ):
            return None
        edits += followed
    return edits


def follow_type(item: Item, before: str, after: str) -> Outcome:
    """Give an item the docstring's new type, if it had the old one."""
    ours, written = basic_types(item.entry.type), type_name(after)
    if item.type is None or not written or ours != basic_types(before):
        return Outcome("manual")
    end = item.marker.start if item.marker and item.marker.start > item.type.start else item.type.end
    return Outcome(
        "apply", [Edit(Span(item.type.start, end), written.removesuffix("|None") if item.marker else written)]
    )


def follow_formula(part: ChinesePart, rewrite: Rewrite, zh: Passage) -> Edit | None:
    """Replace a formula that stands on lines of its own, as the old docstring had it."""
    old, new, doc = rewrite.old, rewrite.new, part.page.doc
    row = doc.row_of(zh.span.start)
    if not (old and new and zh.kind == "formula" and is_same_code(zh.text, old.text) and part.can_draw(new)):
        return None
    if doc.row_span(row).start != zh.span.start:
        return None
    return Edit(zh.span, indent(new.text, " " * (zh.span.start - doc.lines.starts[row])).lstrip())


def _follow_default(part: ChinesePart, rewrite: Rewrite, zh: Passage) -> list[Edit] | None:
    """Follow a docstring that now states another default, while the signature has not moved."""
    item, name = part.page.item_at(zh.span.start), rewrite.passage.names[:1]
    before, after = (read_english(" ".join(side)).default for side in (rewrite.removed, rewrite.added))
    earlier, now = ([one for one in api.call_params or () if (one.name,) == name] for api in (part.old, part.new))
    if item is None or after is None or before == after or earlier != now:
        return []
    stated = stated_defaults(part.page, item)
    if not stated or not all(contradicts(found["value"], [after]) for found in stated):
        return []
    # A docstring that contradicts its signature is for a person to judge.
    true = [spelling for param in now for spelling in default_spellings(param, part.new)]
    edit = restate_default(part.page, item, true[-1]) if true and not contradicts(after, true) else None
    return [edit] if edit else None


def _follow_dtypes(text: str, passage: Span, before: list[str], after: list[str]) -> list[Edit] | None:
    """Add what came and drop what went. Names that only the page has stay."""
    known = set(map(same_dtype, (*before, *after)))
    runs = [run for run in dtype_lists(text, passage) if known & {same_dtype(dtype.name) for dtype in run}]
    run = max(runs, key=lambda run: (len({dtype.name for dtype in run} & set(before)), len(run)), default=None)
    if run is None:
        return None
    names = [dtype.name for dtype in run]
    spelt = {same_dtype(name): name for name in names} | {name: name for name in names}
    before, after = (
        [spelt.get(name) or spelt.get(same_dtype(name), name) for name in side] for side in (before, after)
    )
    present = [name for name in names if name in after or name not in before]
    wanted = [name for name in dict.fromkeys(after) if name in present or name not in before]
    order = arranged(present, wanted, reorders=names == before)
    if order == names:
        return []
    # One name where the docstring had several is more likely a default than the list.
    if not order or len(run) == 1 < len(before) or not is_plain_list(text, passage, run):
        return None
    # Down to one name, the words that offered a choice have to change too.
    if len(order) == 1 < len(run):
        return None
    return [Edit(Span(run[0].span.start, run[-1].span.end), _joined(text, run, order))]


def _joined(text: str, run: list[Dtype], names: list[str]) -> str:
    """Join the names as the list joined its own, quotes and closing conjunction included."""
    gaps = [text[left.span.end : right.span.start] for left, right in pairwise(run)]
    if not gaps:
        start, end = run[0].span
        opening = re.findall(r"""(?::\w+:)?[`'"]*$""", text[max(0, start - 12) : start])[0]
        gaps = [re.findall(r"""^[`'"]*""", text[end : end + 3])[0] + "、" + opening]
    usual = _CONJUNCTION.sub("" if re.search("[，、,]", gaps[0]) else "、", gaps[0])
    return usual.join(names[:-1]) + (gaps[-1] if len(names) > 1 else "") + names[-1]
