"""What a passage has that shows through translation: names, numbers and the notions of the glossary."""

import os
import re
from collections.abc import Sequence
from functools import cache
from operator import add

from docpair.text.han import has_han
from docpair.text.patterns import lazy

_WORD = lazy(r"[A-Za-z][A-Za-z\d]*|\d+(?:\.\d+)?")
_MARKUP = lazy(r":\w+:(?=`)|\b(?:cn_)?api_(?:paddle_)?|https?://")
# What a translator would leave as it is: quoted code, and words with a digit, an underscore or an inner capital.
_CODE = lazy(r"`[^`]+`|\b[a-z]*[\d_]\w*|\b[A-Z][a-z]*[A-Z\d_]\w*", re.A)
_ENDINGS = ("ing", "ed", "es", "s", "e")
_STEM_LENGTH = 6
_TOO_COMMON = frozenset({"the", "of", "a", "an", "and", "or", "is", "to", "in", "for", "with", "by", "on", "as"})


class Terms:
    """`words` has all of a text's Latin words and notions, and `kept` those that its translation should have too."""

    def __init__(self, text: str, *, is_code: bool = False) -> None:
        text = _MARKUP.sub(" ", text)
        self.words = _notions(_WORD.findall(text))
        self.length = length_in_words(text)
        if has_han(text):
            self.words |= _chinese_notions(text)
            self.kept = self.words
        elif is_code:
            self.kept = self.words
        else:
            self.kept = (self.words & _glossary().notions) | _notions(_WORD.findall(" ".join(_CODE.findall(text))))


def length_in_words(text: str) -> float:
    # A word of English takes a little less than two Han characters, which are three bytes each.
    return len(_WORD.findall(text)) + (len(text.encode(errors="replace")) - len(text)) / 2 / 1.8


class _Glossary:
    def __init__(self) -> None:
        self.english: dict[str, str] = {}
        # By their first two characters, so that a text is searched for all of them at once.
        self.chinese: dict[str, list[tuple[str, str]]] = {}
        with open(os.path.join(os.path.dirname(__file__), "glossary.txt"), encoding="utf-8") as file:
            for words in (line.split() for line in file if not line.startswith("#")):
                notion = _stem(words[0])
                self.english |= {_stem(word): notion for word in words if word.isascii()}
                for word in (word for word in words if not word.isascii()):
                    self.chinese.setdefault(word[:2], []).append((word, notion))
        self.notions = frozenset(self.english.values())


_glossary = cache(_Glossary)


def _stem(word: str) -> str:
    ending = next((ending for ending in _ENDINGS if word.endswith(ending) and len(word) > len(ending) + 2), "")
    return word.removesuffix(ending)[:_STEM_LENGTH]


@cache
def _notion(word: str) -> str:
    stem = _stem(word.lower())
    return _glossary().english.get(stem, stem)


@cache
def renderings(word: str) -> list[str]:
    """Return what the glossary has in Chinese for an English word."""
    return [term for terms in _glossary().chinese.values() for term, notion in terms if notion == _notion(word)]


def _notions(words: Sequence[str]) -> set[str]:
    return set(map(_notion, words)) - _TOO_COMMON


def _chinese_notions(text: str) -> set[str]:
    index = _glossary().chinese
    starts = index.keys() & {*text, *map(add, text, text[1:])}
    return {notion for start in starts for word, notion in index[start] if word in text}


def likeness(one: Sequence[Terms], other: Sequence[Terms]) -> float:
    """Say from 0 to 1 how much of what each run of passages should keep the other has."""
    found = wanted = 0
    for ours, theirs in ((one, other), (other, one)):
        kept = ours[0].kept if len(ours) == 1 else set().union(*(terms.kept for terms in ours))
        words = theirs[0].words if len(theirs) == 1 else set().union(*(terms.words for terms in theirs))
        found, wanted = found + len(kept & words), wanted + len(kept)
    # With little to go by, the answer stays near to "cannot tell".
    return (found + 0.9) / (wanted + 3)
