"""Account for each word of a translation, so that Chinese which says more or less than its English is not reused."""

import re
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from docpair.text.han import HAN
from docpair.text.patterns import lazy

_FREE = "-"
_CODE = lazy(r":\w+:`[^`]*`|``.+?``|`[^`]*`_*|\S+://\S+")
_ENGLISH_WORD = lazy(r"\w+(?:'t)?", re.A)
_ENDING = lazy(r"(?<=\w{3})(?:ies|ied|ally|ly|ing|ed|es|(?<!s)s|e|y)$")
_DOUBLED = lazy(r"([dgnpt])\1$")
# Comparisons, and the sign of a number.
_SIGN = lazy(r"(?<!-)(?:[<>]=?|=<|[≤≥]|\\[lg]eq?\b)|(?<![\w)])-(?=\d)", re.A)
_DOTTED = lazy(r"[A-Za-z]\w*(?:\.[A-Za-z]\w*)+", re.A)
_QUOTED_LETTER = lazy(r"`([A-Za-z])`")
_LINK_TARGET = lazy(r"<[\w:/.#?=&%~+-]+>(?=`)")


class _Word(NamedTuple):
    """A Chinese word `needs` one of these English stems, unless there are none, and `answers` for all those."""

    needs: frozenset[str]
    answers: frozenset[str]


class _Vocabulary(NamedTuple):
    chinese: dict[str, _Word]
    pattern: re.Pattern[str]
    english: frozenset[str]
    free: frozenset[str]


def says_the_same(chinese: str, english: str, page: str) -> bool:
    """Tell whether every word of either text has a counterpart in the other, or needs none.

    One word that the vocabulary lacks may stand against another, unless the Chinese one recurs on its `page`: then it
    is that page's subject, and the docstring may have been copied from a sibling.
    """
    vocabulary, theirs = _vocabulary(), _stems(english)
    answered, unknown = _stems(chinese), ""
    for word in vocabulary.pattern.findall(_CODE.sub(" ", chinese)):
        if word not in vocabulary.chinese:
            unknown += word
            continue
        needs, answers = vocabulary.chinese[word]
        if needs and needs.isdisjoint(theirs):
            return False
        answered |= answers
    if _signs(chinese) != _signs(english) or not _has_same_names(chinese, english):
        return False
    unanswered = _stems(_CODE.sub(" ", english)) - answered - vocabulary.free
    if not (unknown or unanswered):
        return True
    is_one_word = len(unanswered) == 1 and unanswered.isdisjoint(vocabulary.english)
    return is_one_word and len(unknown) in (2, 3) and unknown in chinese and page.count(unknown) == 1


def _has_same_names(chinese: str, english: str) -> bool:
    """`X` is not `x`, nor `paddle.device.Stream` any `Stream`."""
    return all(name in english for name in _DOTTED.findall(chinese)) and all(
        re.search(rf"\b{letter}\b", chinese, re.A) for letter in _QUOTED_LETTER.findall(english)
    )


def _signs(text: str) -> Counter[str]:
    return Counter(_SIGN.findall(_LINK_TARGET.sub("", text)))


def _stems(text: str) -> set[str]:
    return set(map(_stem, _ENGLISH_WORD.findall(text.lower())))


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word))


@cache
def _vocabulary() -> _Vocabulary:
    loose, _ = _read("glossary.txt")
    strict, free = _read("equivalents.txt")
    chinese = loose | strict
    english = frozenset().union(*(word.answers for word in chinese.values()))
    longest_first = "|".join(sorted(chinese, key=len, reverse=True))
    return _Vocabulary(chinese, re.compile(f"{longest_first}|{HAN}"), english, free)


def _read(name: str) -> tuple[dict[str, _Word], frozenset[str]]:
    """Return a file's Chinese words, and its English stems that need no counterpart."""
    chinese: dict[str, _Word] = {}
    free: set[str] = set()
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    for words in (line.split() for line in lines if not line.startswith("#")):
        english = [word for word in words if word.isascii() and word != _FREE]
        answers = frozenset(_stem(word.lstrip("+")) for word in english)
        needs = frozenset(_stem(word) for word in english if _FREE not in words and not word.startswith("+"))
        if _FREE in words:
            free |= answers
        for word in (word for word in words if not word.isascii()):
            before = chinese.get(word, _Word(needs, answers))
            chinese[word] = _Word(needs and before.needs and needs | before.needs, answers | before.answers)
    return chinese, frozenset(free)
