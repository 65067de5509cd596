"""Stretches of a page, each with the English that it answers to."""

from typing import NamedTuple

from docpair.pages.items import Item
from docpair.text.patterns import lazy
from docpair.text.span import Span

_LABELLED = lazy(
    r"""(?mx) ^ [ ]* (?:[-*+][ ]+)? (?::[a-z]+:)? [*`]{0,2}
    (?P<label> [A-Za-z\\]\w{0,30} | 输入 | 输出 ) [*`]{0,2} [ ]*
    (?: [(（] [^)）\n]{0,40} [)）] [ ]* )? (?: [:：] | -[ ] )"""
)
_IN_ENGLISH = {"输入": "input", "输出": "output"}


class Counterpart(NamedTuple):
    """`en` starts at or just below `line`. `name` is that of the parameter whose `item` it is, or else its kind.

    `type` is the English one.
    """

    name: str
    zh: Span
    en: str
    line: int
    item: Item | None = None
    type: str = ""


def by_label(text: str, whole: Counterpart) -> list[Counterpart]:
    """Divide two lists into the items that have one label, such as `input:` or `W:`. Other text stays whole."""
    ours, theirs = _labelled(text, whole.zh), _labelled(whole.en, Span(0, len(whole.en)))
    if len(ours) < 2 and len(theirs) < 2:
        return [whole]
    return [
        Counterpart(whole.name, span, english.of(whole.en), whole.line + whole.en.count("\n", 0, english.start))
        for label, span in ours.items()
        if (english := theirs.get(label))
    ]


def _labelled(text: str, span: Span) -> dict[str, Span]:
    heads = list(_LABELLED.finditer(span.of(text)))
    ends = [*(head.start() for head in heads[1:]), span.end - span.start]
    return {
        _IN_ENGLISH.get(head["label"], head["label"].lower()): Span(span.start + head.start(), span.start + end)
        for head, end in zip(heads, ends, strict=False)
    }
