"""The tree's own terms: what its pages usually write for an English word."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from docpair.pairing.memory import Remembered
from docpair.pairing.terms import renderings

_LEAST_PAIRS = 5
_CODE = re.compile(r"(?::\w+:)?`+[^`]+`+|\w*[_\d]\w*", re.A)


class Terms:
    """The glossary proposes renderings of a word, and the tree's pairs choose among them and the word itself."""

    def __init__(self, pairs: Sequence[Remembered]) -> None:
        self._pairs = pairs
        self._known: dict[str, str | None] = {}

    def of(self, texts: Iterable[str]) -> dict[str, str]:
        words = sorted({word.lower() for text in texts for word in _words(text)})
        self._known |= {word: self._usual(word) for word in words if word not in self._known}
        return {word: term for word in words if (term := self._known[word])}

    def _usual(self, word: str) -> str | None:
        texts = self._translations.get(word, [])
        votes = Counter(term for text in texts for term in renderings(word) if len(term) > 1 and term in text)
        kept = re.compile(rf"\b{word}\b", re.A | re.I)
        votes.update(found[0] for text in texts if (found := kept.search(text)))
        term, number = max(votes.items(), key=lambda vote: (vote[1], len(vote[0])), default=(None, 0))
        return term if number >= max(_LEAST_PAIRS, len(texts) / 2) else None

    @cached_property
    def _translations(self) -> dict[str, list[str]]:
        """The Chinese prose of each passage whose English has a word."""
        translations: dict[str, list[str]] = {}
        for pair in self._pairs:
            chinese = _CODE.sub(" ", pair.zh)
            for word in {word.lower() for word in _words(pair.en)}:
                translations.setdefault(word, []).append(chinese)
        return translations


def _words(text: str) -> list[str]:
    return re.findall("[A-Za-z]{3,}", _CODE.sub(" ", text))
