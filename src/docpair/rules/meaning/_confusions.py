"""Where a page has a word of a list of confusions, in a setting that makes it wrong."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from operator import add

from docpair.conventions.words import PLACEHOLDER, Confusion, confusions, word_list
from docpair.pages.page import MARKER, STRUCTURE, Page
from docpair.rules.base import Context, shared
from docpair.text.han import HAN
from docpair.text.patterns import lazy
from docpair.text.span import Span

_HAN_RUN = lazy(f"{HAN}+")
_REACH = 40


@shared
def han_runs(page: Page, context: Context) -> list[str]:
    return _HAN_RUN.findall(page.prose)


@cache
def _by_opening() -> dict[str, list[Confusion]]:
    index: dict[str, list[Confusion]] = {}
    for confusion in (*confusions("confusions"), *confusions("mistranslations")):
        index.setdefault(confusion.wrong[:2], []).append(confusion)
    return index


@cache
def _characters() -> list[str]:
    return [opening for opening in _by_opening() if len(opening) == 1]


@shared
def listed(page: Page, context: Context) -> list[Confusion]:
    """Return the entries whose word the page has. To look up its pairs of characters is far quicker than a search."""
    index, han = _by_opening(), " ".join(han_runs(page, context))
    openings = sorted({*filter(index.__contains__, map(add, han, han[1:])), *filter(han.__contains__, _characters())})
    return [confusion for opening in openings for confusion in index[opening] if confusion.wrong in han]


def confused(entries: Iterable[Confusion], page: Page, context: Context) -> Iterator[tuple[Span, Confusion]]:
    """Yield each wrong use. Where two entries claim a character, the longer has it."""
    taken: set[int] = set()
    for confusion in sorted(entries, key=lambda confusion: -len(confusion.wrong)):
        for span in occurrences(confusion.wrong, page.prose):
            if taken.isdisjoint(range(*span)) and _is_wrong(confusion, page.prose, span):
                taken.update(range(*span))
                if not is_accepted(page, span, context):
                    yield span, confusion


def occurrences(word: str, text: str) -> Iterator[Span]:
    start = text.find(word)
    while start >= 0:
        yield Span(start, start + len(word))
        start = text.find(word, start + len(word))


def is_accepted(page: Page, span: Span, context: Context) -> bool:
    """Tell whether the settings accept the word at `span`, or a phrase around it."""
    return any(
        word in page.text[max(0, span.end - len(word)) : span.start + len(word)] for word in context.words.accept
    )


def is_word(text: str) -> bool:
    return text in word_list("chinese")


def _is_wrong(confusion: Confusion, prose: str, span: Span) -> bool:
    # A correction may contain the word that it corrects.
    if (offset := confusion.right.find(confusion.wrong)) >= 0 and prose.startswith(
        confusion.right, span.start - offset
    ):
        return False
    needed, barred = confusion.conditions.get("if"), confusion.conditions.get("unless")
    is_open = [True, True]
    if needed or barred:
        before = prose[max(0, span.start - _REACH) : span.start].rpartition(STRUCTURE)[2]
        after = prose[span.end : span.end + _REACH].partition(STRUCTURE)[0]
        sentence = _plain(before) + PLACEHOLDER + _plain(after)
        found = re.search(needed, sentence) if needed else None
        if (needed and not found) or (barred and re.search(barred, sentence)):
            return False
        if found:
            # A condition that has looked at one side knows better than the list of words.
            is_open = [found[0].startswith(PLACEHOLDER), found[0].endswith(PLACEHOLDER)]
    across = (prose[max(0, edge - 1) : edge + 1] for edge in span)
    return not any(side and is_word(pair) for side, pair in zip(is_open, across, strict=True))


def _plain(text: str) -> str:
    return "".join(text.split()).replace(MARKER, "").replace(PLACEHOLDER, "-")
