"""How wide text is in a terminal and under a reST title."""

from collections.abc import Callable, Iterable
from unicodedata import combining, east_asian_width

from docpair.text.patterns import lazy

_UNUSUAL = lazy(r"[^\0-\x7f\u3000-\u3029\u4e00-\u9fff\uff01-\uff60]")
_SHORT = 5


def width(text: str) -> int:
    """Count columns as docutils does: two for a Han character, none for a combining mark."""
    if text.isascii():
        return len(text)
    # Most titles are this short, and the pattern is slow to compile.
    if len(text) <= _SHORT:
        return _exact_width(text)
    if not (unusual := _UNUSUAL.findall(text)):
        return _usual_width(text)
    return _usual_width(_UNUSUAL.sub("", text)) + _exact_width(unusual)


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def ruler(text: str) -> Callable[[str], int]:
    """Return the quickest function that gives the `width` of any part of `text`."""
    return len if text.isascii() else width if _UNUSUAL.search(text) else _usual_width


def _exact_width(chars: Iterable[str]) -> int:
    return sum([0 if combining(char) else 2 if east_asian_width(char) in "WF" else 1 for char in chars])


def _usual_width(text: str) -> int:
    # Each character takes one byte and one column, or three bytes and two columns.
    return (len(text) + len(text.encode())) // 2
