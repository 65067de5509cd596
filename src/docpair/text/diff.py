"""Which lines two texts share, in linear time. difflib alone takes minutes on a long page that repeats itself."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from docpair.text.span import shared_ends

# difflib finds the match that a reader expects, and is quick up to this many pairs of lines.
_FEW_PAIRS = 10_000
_CONTEXT = 3


def kept_lines(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """Return the old and the new index of each line that stays, in order."""
    kept: list[tuple[int, int]] = []
    old_start = new_start = 0
    for old_end, new_end in [*_anchors(old, new), (len(old), len(new))]:
        if old_end > old_start and new_end > new_start:
            between = _match(old[old_start:old_end], new[new_start:new_end])
            kept += [(old_start + was, new_start + now) for was, now in between]
        kept.append((old_end, new_end))
        old_start, new_start = old_end + 1, new_end + 1
    return kept[:-1]


def changed_lines(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[range, range]]:
    """Yield each run of old lines that is gone, with the new lines in its place. Either may be empty."""
    old_start = new_start = 0
    for old_end, new_end in [*kept_lines(old, new), (len(old), len(new))]:
        if old_end > old_start or new_end > new_start:
            yield range(old_start, old_end), range(new_start, new_end)
        old_start, new_start = old_end + 1, new_end + 1


def unified_diff(before: str, after: str, before_name: str, after_name: str) -> str:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    hunks: list[list[tuple[range, range]]] = []
    for removed, added in changed_lines(old, new):
        if not hunks or removed.start - hunks[-1][-1][0].stop > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append((removed, added))
    rows = [f"--- {before_name}\n", f"+++ {after_name}\n"] if hunks else []
    for hunk in hunks:
        (first_old, first_new), (last_old, last_new) = hunk[0], hunk[-1]
        above, below = min(_CONTEXT, first_old.start), min(_CONTEXT, len(old) - last_old.stop)
        done, end = first_old.start - above, last_old.stop + below
        rows.append(f"@@ -{_lines(done, end)} +{_lines(first_new.start - above, last_new.stop + below)} @@\n")
        for removed, added in hunk:
            rows += [" " + line for line in old[done : removed.start]]
            rows += ["-" + old[index] for index in removed] + ["+" + new[index] for index in added]
            done = removed.stop
        rows += [" " + line for line in old[done:end]]
    return "".join(row if row.endswith("\n") else row + "\n\\ No newline at end of file\n" for row in rows)


def _lines(start: int, end: int) -> str:
    if end - start == 1:
        return str(end)
    return f"{start + 1 if end > start else start},{end - start}"


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """Return the most lines that occur once on each side and keep their order, as patience diff does."""
    old_counts, new_counts = Counter(old), Counter(new)
    places = {line: index for index, line in enumerate(old) if old_counts[line] == 1 == new_counts[line]}
    pairs = [(places[line], index) for index, line in enumerate(new) if line in places]
    # The last pair of the best chain of each length, and for each pair the one before it in its chain.
    ends: list[tuple[int, int]] = []
    previous: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in pairs:
        length = bisect_left(ends, pair)
        previous[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    chain, last = [], ends[-1] if ends else None
    while last:
        chain.append(last)
        last = previous[last]
    return chain[::-1]


def _match(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    head, tail = shared_ends(old, new)
    old_rest, new_rest = old[head : len(old) - tail], new[head : len(new) - tail]
    if not (old_rest and new_rest):
        middle = []
    elif len(old_rest) * len(new_rest) <= _FEW_PAIRS:
        blocks = SequenceMatcher(None, old_rest, new_rest, autojunk=False).get_matching_blocks()
        middle = [(was + step, now + step) for was, now, size in blocks for step in range(size)]
    else:
        middle = list(_nearest_matches(old_rest, new_rest))
    return [
        *((index, index) for index in range(head)),
        *((head + was, head + now) for was, now in middle),
        *((len(old) - left, len(new) - left) for left in range(tail, 0, -1)),
    ]


def _nearest_matches(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Walk both sides at one pace, and take up again at the first line that the other side has passed."""
    was = now = 0
    old_seen: dict[str, int] = {}
    new_seen: dict[str, int] = {}
    while was < len(old) or now < len(new):
        lines = [*old[was : was + 1], *new[now : now + 1]]
        if was < len(old):
            old_seen.setdefault(old[was], was)
        if now < len(new):
            new_seen.setdefault(new[now], now)
        if shared := [(old_seen[line], new_seen[line]) for line in lines if line in old_seen and line in new_seen]:
            was, now = min(shared, key=sum)
            yield was, now
            old_seen, new_seen = {}, {}
        was, now = was + 1, now + 1
