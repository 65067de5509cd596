"""Campaign titles, such as `[Docathon][Add API Legend No.2、3、6-10] …`, and their lists of task numbers.

They are read as people type them. A list stays a list of ranges, so `1-99999999999` costs nothing.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

TAG = "Docathon"
# Stands for every number too long to be a task's.
TOO_LARGE = 10**9

_DASHES = r"\-‐‑‒–—―−ー"
_NO = r"no\s{0,3}[.。:]?\s{0,3}"
# A measure word, unless it begins a term that may name a task.
_UNIT = (
    r"(?!张量|分[布类割组配解块]|点[积乘]|位[运置]|处理|组[合网件]|维度|名称|时间|日志|种子)"
    r"(?:[天日月年周个次点时分人名位张份处种组维版页篇条%]|小时|星期|工作日)"
)
_COUNTED = r"(?:(?:minute|hour|day|week|month|edition)s?|pages|files|apis|typos|fixes|images|figures)\b"
_YEARS = range(2016, 2100)
_RANGE = re.compile(rf"\s*(?:[{_DASHES}~〜∼]{{1,2}}|[至到])\s*(?:{_NO})?([0-9]+)", re.IGNORECASE)
_NEXT = re.compile(
    rf"(?:(?:[题号]?\s*(?:[、,/\\;&+和及与]|and)){{1,3}}\s*(?:{_NO}|[#第])?|\s*[\]】]\s*[\[【]{_NO}|\s*{_NO}|\s+)([0-9]+)",
    re.IGNORECASE,
)
# What shows a number to be part of the words after the list: `3D`, `1.5`, `2 个`.
_WORDING = re.compile(rf"(?!no\b|no[0-9]|and)[a-z_]|[.:][0-9]|\s?{_UNIT}", re.IGNORECASE)
_COUNT = re.compile(rf" {_COUNTED}", re.IGNORECASE)
# These stand before a task's number only, where a comma or a space may also open a remark.
_ENUMERATES = re.compile(rf"(?:[、#第]\s?|{_NO})$", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9]+)")
_PART = re.compile(
    rf"""
    (?<!\bmulti)(?<!\btwo)(?<!\bthree)(?<!\bcounter)(?<!\breal)(?<!\bimaginary)(?<!\bthird)
    (?: [{_DASHES}] \s* part \s* (?: [0-9] | (?:[ivx]{{1,4}}|[a-f]|one|two|three)? (?!\s*[a-z]) )  # ends the English
      | (?<![a-z])[{_DASHES}] part (?![a-z])                                        # or is a word of its own
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NAME_IN_BRACKETS = re.compile(r"\s?\([^()]{1,60}\)")
# The list goes on after an item that is no number (`2、abc、3`), or after a task's name (`2 flip、3 roll`).
_GOES_ON = re.compile(
    rf"(?:(?P<junk>\s?[、,][^、,。]{{1,20}}[、,])|[^、,。]{{1,40}}、|[ (][!-+\--~ ]{{1,40}},)\s?(?:{_NO})?(?=[0-9])",
    re.IGNORECASE,
)
_REVERT = re.compile(r"(?<![a-z])(?:(revert(?:s|ed)?|回滚|回退|撤销)|reapply)(?![a-z])", re.IGNORECASE)
_GAP = r"[\s_\-\[\]【】]{0,6}"


class TaskList(NamedTuple):
    """Inclusive ranges as written; one may run backwards. `end` is where the list stops in its text."""

    ranges: tuple[tuple[int, int], ...]
    end: int
    skipped_an_item: bool = False


class CampaignTitle(NamedTuple):
    """`reverts` counts the `Revert "…"` around the title: an odd count undoes the work."""

    ranges: tuple[tuple[int, int], ...]
    part: bool
    reverts: int

    @property
    def malformed(self) -> bool:
        """The title is the campaign's, but which tasks it means cannot be told."""
        return not self.ranges or not all(0 < first <= last < TOO_LARGE for first, last in self.ranges)


def plain(text: str) -> str:
    """Give digits, letters and punctuation their ordinary width, and drop invisible characters."""
    return re.sub("[\u200b-\u200f\u2060\ufe0f\ufeff]", "", unicodedata.normalize("NFKC", text))


def read_task_list(text: str, start: int = 0) -> TaskList:
    """Read the list that begins at `start` of `plain` text, up to the first thing that is not part of it."""
    ranges, end = [], start
    item = _NUMBER.match(text, start)
    while item:
        first = last = _number(item[1])
        end = item.end()
        if (upper := _RANGE.match(text, end)) and not is_wording(text, upper.end()):
            last, end = _number(upper[1]), upper.end()
        ranges.append((first, last))
        name = _NAME_IN_BRACKETS.match(text, end)
        item = _NEXT.match(text, name.end() if name else end)
        if item and _opens_a_remark(text, item.start(1), last):
            break
    return TaskList(tuple(ranges), end)


def read_named_tasks(text: str, start: int) -> TaskList:
    """Like `read_task_list`, in text that holds only the list, so that it goes on after the name of a task."""
    tasks = read_task_list(text, start)
    while tasks.ranges and (gap := _GOES_ON.match(text, tasks.end)):
        more = read_task_list(text, gap.end())
        if is_wording(text, more.end) or _opens_a_remark(text, gap.end(), tasks.ranges[-1][1]):
            break
        tasks = TaskList(tasks.ranges + more.ranges, more.end, tasks.skipped_an_item or bool(gap["junk"]))
    return tasks


def is_wording(text: str, end: int) -> bool:
    """Tell whether the number that stops at `end` is a date, an amount or part of a word."""
    return bool(_WORDING.match(text, end))


def _opens_a_remark(text: str, start: int, previous: int) -> bool:
    """Tell whether a number after the first is no task's: `2, 3 files`, or the year in `2, 2024 edition`."""
    number = _NUMBER.match(text, start)
    assert number
    is_count = (_number(number[1]) in _YEARS and previous < 1000) or bool(_COUNT.match(text, number.end()))
    return is_wording(text, number.end()) or (is_count and not _ENUMERATES.search(text, max(0, start - 8), start))


def merge_ranges(ranges: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Sort ranges, join those that touch, and drop those that run backwards."""
    merged: list[tuple[int, int]] = []
    for first, last in sorted(pair for pair in ranges if pair[0] <= pair[1]):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return merged


def spell_ranges(ranges: Iterable[tuple[int, int]]) -> str:
    """Write the advertised form: `2、3、6-10`."""
    return "、".join(str(first) if first == last else f"{first}-{last}" for first, last in ranges)


def read_title(title: str, prefix: str) -> CampaignTitle | None:
    """Read a title for the campaign with `prefix`, such as `Add API Legend No.`. None if it is not that campaign's."""
    text = plain(title)
    marker, bare_name = _patterns(prefix)
    markers = list(marker.finditer(text))
    first = markers[0] if markers else bare_name.search(text)
    if first is None:
        return None
    ranges = [pair for found in markers for pair in _title_tasks(text, found.end()).ranges]
    reverts = sum(1 if word[1] else 2 for word in _REVERT.finditer(text, 0, first.start()))
    return CampaignTitle(tuple(dict.fromkeys(ranges)), bool(_PART.search(text)), reverts)


def guess_prefix(title: str) -> str | None:
    """Return the prefix that a title shows when no campaign is configured, or None if it is no campaign's.

    That is the bracket with `No.` and a number, or else what follows the tag `[Docathon]`. For a tag with no
    campaign after it, the prefix is the tag's own, so `read_title` finds the title malformed.
    """
    text = plain(title)
    name = r"[\[【]\s{0,3}([^\[\]【】]{1,60}?)"
    if found := re.search(rf"{name}\s{{0,3}}(?<![a-z]){_NO}[0-9]", text, re.IGNORECASE):
        return f"{found[1].strip()} No."
    if tag := re.search(rf"[\[【]\s*{TAG}\s*[\]】]\s*", text, re.IGNORECASE):
        rest = text[tag.end() :]
        found = re.match(rf"[\[【]?([^\[\]【】]{{1,60}}?)\s?\bno(?:\.|\s?[0-9])|{name}[\s#0-9、,~-]*[\]】]", rest, re.I)
        return f"{(found[1] or found[2]).strip() if found else TAG} No."
    return None


def suggest_title(title: str, prefix: str) -> str:
    """Return `title` in the advertised form, with placeholders for what it lacks. It is still foreign text."""
    text = plain(title)
    marker, bare_name = _patterns(prefix)
    found = marker.search(text) or bare_name.search(text)
    tasks = _title_tasks(text, found.end()) if found else TaskList((), 0)
    ranges = [(min(pair), max(pair)) for pair in tasks.ranges if min(pair) > 0 and max(pair) < TOO_LARGE]
    words = re.sub(r"^[^\[\]【】]{0,20}[\]】]", "", text[tasks.end :]).strip()
    name = "<活动名称> No." if prefix == f"{TAG} No." else prefix
    return f"[{TAG}][{name}{spell_ranges(ranges) or '<任务编号>'}] {words or '<简要说明>'}"


def _title_tasks(text: str, start: int) -> TaskList:
    """Up to its closing bracket a title has only tasks. Past that, or with none, a number may be anything."""
    bare = read_task_list(text, start)
    inside = re.compile(r"[^\[\]【】]*(?=[\]】])").match(text, bare.end)
    return read_named_tasks(text[: inside.end()], start) if inside else bare


def _number(digits: str) -> int:
    digits = digits.lstrip("0") or "0"
    return int(digits) if len(digits) < 10 else TOO_LARGE


@lru_cache(maxsize=64)
def _patterns(prefix: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Match the prefix up to its first number, and the campaign's name in brackets with no `No.`."""
    # Older settings hold a regular expression, with its dots and brackets escaped.
    text = re.sub(r"[\[\]【】]", " ", plain(prefix).replace("\\", "")).strip()
    name = re.sub(r"(?<![a-z])no\.?$", "", text, flags=re.IGNORECASE)
    words = _GAP.join(map(re.escape, re.findall(r"[A-Za-z]+|[0-9]+|[^\s_-]", name)))
    start = "(?<![a-z])" if re.match("[A-Za-z]", text) else ""
    ending = rf"{_GAP}no(?:\s{{0,3}}[.。:]|(?![a-z]))" if name != text else ""
    marker = rf"{start}{words}{ending}[\s.:,、_#(\[【-]{{0,6}}"
    bare_name = rf"[\[【]\s{{0,3}}{words}[\s#]{{0,3}}(?=[\s0-9、,~-]{{0,60}}[\]】])"
    return re.compile(marker, re.IGNORECASE), re.compile(bare_name, re.IGNORECASE)
