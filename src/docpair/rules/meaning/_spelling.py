"""Which known word an unknown one is a slip for."""

from collections.abc import Iterable

_ENDINGS = ("s", "es", "d", "ed", "r", "er", "n", "y", "ly", "al", "e")
# A word of this length is still plain after two slips.
_LONG = 10


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Return the likeliest of `known`. All are in lower case."""
    near = [(slips, other) for other in known if (slips := _slips(word, other))]
    return min(near)[1] if near else None


def _slips(word: str, other: str) -> int:
    """Count the slips that make `word` of `other`, or give 0 if it is more likely a word in its own right."""
    if abs(len(word) - len(other)) > 2 or (word[0] != other[0] and word != other[1:] and word[1::-1] != other[:2]):
        return 0
    short, long = sorted((word, other), key=len)
    if long.startswith(short) and long[len(short) :] in _ENDINGS:
        return 0
    if len(word) == 4:
        # Short words and abbreviations lie close together, so only a swap or a lost letter tells.
        return int(_differ_by(word, other, 1) and (sorted(word) == sorted(other) or len(other) == 5))
    if _differ_by(word, other, 1):
        return 1
    return 2 if len(other) >= _LONG and word[-2:] == other[-2:] and _differ_by(word, other, 2) else 0


def _differ_by(word: str, other: str, slips: int) -> bool:
    """Tell whether that many letters dropped, added, changed or swapped are enough."""
    same = next((index for index, (a, b) in enumerate(zip(word, other, strict=False)) if a != b), None)
    if same is None:
        return abs(len(word) - len(other)) <= slips
    if slips == 0:
        return False
    word, other = word[same:], other[same:]
    rests = [(word[1:], other[1:]), (word[1:], other), (word, other[1:])]
    if word[1::-1] == other[:2]:
        rests.append((word[2:], other[2:]))
    return any(_differ_by(*rest, slips - 1) for rest in rests)
