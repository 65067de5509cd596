"""Cut a text of either language into sentences."""

import re
from collections.abc import Sequence

from docpair.text.patterns import lazy
from docpair.text.span import Span

_SIGN = lazy(
    r"""
      (?P<markup> ``.{1,500}?`` | `[^`]{1,500}` )
    | (?P<opening> [(（] ) | (?P<closing> [)）] )
    | (?P<full> [。！？]+ [”’]? )
    | (?P<half> [.!?] ) (?= \s+ [^\sa-z] | \s*\Z )
    | (?P<row> \n (?= [ ]* (?: \n | [-*+][ ] | \d+[.)][ ] ) ) )  # a new paragraph or list item
    """,
    re.X | re.S,
)
# What a full stop follows without ending anything: an abbreviation, an initial, an ellipsis, the number of an item.
_GOES_ON = lazy(r"(?:\b(?:[a-z]\.[a-z]|etc|al|vs|[A-Z]\. [A-Z])|\.|(?:^|[\n:;：；]) *\d{1,2})\Z", re.A)
_CLOSERS = ("）", ")")
_LOOSE = " .,，；。"
_IGNORED = lazy(r":\w+:(?=`)|\b(?:the|an?)\b(?= [`:\w])|[\s`'\",;:]|\.(?!\d)|(?<=[a-z])-(?=[a-z])")


def sentence_spans(text: str) -> list[Span]:
    """Each sentence has its closing mark, and no space around it."""
    spans, start, depth = [], 0, 0
    for sign in _SIGN.finditer(text):
        kind, end = sign.lastgroup, sign.end()
        if kind in ("opening", "closing"):
            # A half-open interval closes a bracket that it never opened.
            depth = depth + 1 if kind == "opening" else max(depth - 1, 0)
        elif kind == "row" or (kind == "full" and not text.startswith(_CLOSERS, end)) or _is_stop(sign, start, depth):
            spans.append(_trimmed(text, start, end))
            start, depth = end, 0
    return [span for span in (*spans, _trimmed(text, start, len(text))) if span.start < span.end]


def _is_stop(sign: re.Match[str], start: int, depth: int) -> bool:
    if sign.lastgroup != "half" or depth:
        return False
    return not _GOES_ON.search(sign.string[max(start, sign.start() - 20) : sign.start()])


def _trimmed(text: str, start: int, end: int) -> Span:
    written = text[start:end]
    return Span(end - len(written.lstrip()), start + len(written.rstrip()))


def sentences(text: str) -> tuple[str, ...]:
    """Each comes on one line and without its full stop."""
    lines = (" ".join(span.of(text).split()).rstrip(_LOOSE) for span in sentence_spans(text))
    return tuple(line.removeprefix(", ").lstrip("，；") for line in lines if line)


def sentence_key(sentence: str) -> str:
    """Spell a sentence without its markup, capitals, articles and punctuation."""
    return _IGNORED.sub("", sentence.lower())


def joined(english: Sequence[str]) -> str:
    """Put sentences of `sentences` back together."""
    return " ".join([*(one if one[-1] in "!?:" else one + "." for one in english[:-1]), *english[-1:]])
