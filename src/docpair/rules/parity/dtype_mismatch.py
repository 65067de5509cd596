from collections.abc import Iterator

from docpair.conventions.dtypes import Dtype, dtype_lists, misspelt_dtypes, same_dtype
from docpair.pages.page import Page
from docpair.pairing.counterparts import Counterpart, by_label
from docpair.rules._pairs import paired_parts
from docpair.rules.base import Context, Fault, rule
from docpair.rules.parity._entries import Runs, paired_dtypes
from docpair.text.messages import Msg
from docpair.text.span import Span

_SECTIONS = {"returns": Msg("返回值的", "of the return value"), "shape": Msg("“形状”中的", "under 形状")}


@rule("warning", "api")
def dtype_mismatch(page: Page, context: Context) -> Iterator[Fault]:
    for item, entry, our_lists, their_lists in paired_dtypes(page, context):
        name = item.entry.names[0]
        place = Counterpart(name, item.description, entry.description, entry.line)
        yield from _compare(page, place, Msg(f"{name} 的", f"of {name}"), our_lists, their_lists)
    for place in _sections(page, context):
        if (our_lists := dtype_lists(page.text, place.zh)) and (their_lists := dtype_lists(place.en)):
            # A section may be on several values, and lists with nothing in common are not on the same one.
            longest = max(our_lists, key=len)
            if len(_beyond(longest, their_lists)) < len(longest):
                yield from _compare(page, place, _SECTIONS[place.name], our_lists, their_lists)


def _sections(page: Page, context: Context) -> Iterator[Counterpart]:
    """Yield each return value, and each item of a section on shapes, that both languages have."""
    for paired in paired_parts(page, context):
        for whole in paired.counterparts:
            if not whole.item:
                yield from by_label(page.text, whole) if whole.name == "shape" else [whole]


def _compare(page: Page, place: Counterpart, subject: Msg, our_lists: Runs, their_lists: Runs) -> Iterator[Fault]:
    ours, theirs = max(our_lists, key=len), max(their_lists, key=len)
    only_ours, only_theirs = _beyond(ours, their_lists), _beyond(theirs, our_lists)
    if not (only_ours or only_theirs) or not _are_comparable(page, place.zh, ours, theirs):
        return
    if _is_read_in_part(place.zh.of(page.text)) or _is_read_in_part(place.en):
        return
    sides = [
        (Msg("只有中文列出", "only the page has"), only_ours),
        (Msg("只有英文列出", "only the docstring has"), only_theirs),
    ]
    yield Fault(
        Span(ours[0].span.start, ours[-1].span.end),
        f"{subject.zh}数据类型中英文不一致："
        + "；".join(f"{side.zh} {'、'.join(names)}" for side, names in sides if names),
        f"The data types {subject.en} differ: "
        + "; ".join(f"{side.en} {', '.join(names)}" for side, names in sides if names),
    )


def _beyond(run: list[Dtype], others: list[list[Dtype]]) -> list[str]:
    mentioned = {same_dtype(dtype.name) for other in others for dtype in other}
    return [dtype.name for dtype in run if same_dtype(dtype.name) not in mentioned]


def _are_comparable(page: Page, description: Span, ours: list[Dtype], theirs: list[Dtype]) -> bool:
    """One name alone is as often a default or an exception as the list of what is supported."""
    if len(ours) == 1 and (len(theirs) == 1 or "默认" in page.text[description.start : ours[0].span.start][-12:]):
        return False
    return all(len(run) > 1 or run[0].name != "bool" for run in (ours, theirs))


def _is_read_in_part(description: str) -> bool:
    """A type under its C++ name, or with a slip of the pen, is listed all the same."""
    return "double" in description or "int64_t" in description or any(misspelt_dtypes(description))
