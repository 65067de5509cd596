"""A translation memory: how the tree's own pages put a sentence of the docstrings in Chinese."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from math import log
from posixpath import dirname
from typing import NamedTuple

from docpair.conventions import paths
from docpair.conventions.model import Passage
from docpair.pages.marks import has_mark
from docpair.pages.tree import Tree
from docpair.pairing.faithful import is_faithful, match_one_to_one
from docpair.pairing.parts import PairedPart, pair_page
from docpair.pairing.sentences import sentence_key, sentences
from docpair.pairing.wording import chinese_sentences, read_english
from docpair.source import Api, Source
from docpair.text.han import has_han
from docpair.text.messages import UserError

# Enough for a vote. The nearest pages are asked first.
_MOST_WITNESSES = 12
_MOST_WITH_THE_PARAMETER = 80
# A sentence this short, such as "The input tensor", is often rendered as whatever the input is on that page.
_SHORT = 5

# The share of two texts' words, the rare ones counting most, that makes one worth showing to the other's translator.
_SIMILAR = 0.3

_PLACEHOLDER = "ORIGINAL_API"
_REMEMBERED_KINDS = ("summary", "description", "note", "param", "returns")
_BLOCK_BREAK = re.compile(r"\n\s*(?:\n|[-*+] |\.\. )")


class Remembered(NamedTuple):
    """A translation, with the page of the tree and the line where it stands."""

    en: str
    zh: str
    path: str
    line: int


class Memory:
    """Asks only the pages that are likely to have a sentence: looking up every API would double a draft's time."""

    def __init__(self, tree: Tree, source: Source) -> None:
        self._tree, self._source = tree, source
        self._candidates: dict[tuple[str, str, str], list[tuple[str, str]]] = {}
        self._docstrings: dict[str, str] = {}
        self._keys: dict[str, str] = {}
        self._renderings: dict[str, dict[str, list[Remembered]]] = {}

    def recall(self, english: Sequence[str], name: str, path: str, parameter: str = "") -> Remembered | None:
        """Find the Chinese for consecutive sentences on an API, with no final stop. Its own page is not asked."""
        general = tuple(_generalised(sentence, name) for sentence in english)
        if (key := (name, path, parameter)) not in self._candidates:
            self._candidates[key] = list(self._likely(*key))
        found = list(islice(self._witnesses(general, self._candidates[key]), _MOST_WITNESSES))
        texts = [one.zh for one in found]
        best = max(found, key=lambda one: sum(_overlap(one.zh, other) for other in texts), default=None)
        if best is None or (len(" ".join(general).split()) <= _SHORT and not _is_agreed(best.zh, texts)):
            return None
        return best._replace(en=". ".join(english), zh=_specialised(best.zh, name))

    def nearest(self, english: str, limit: int = 3) -> list[Remembered]:
        """Return the passages whose English is most like this, the nearest first. The first call reads all pages."""
        return self._concordance.nearest(english, limit)

    @cached_property
    def _concordance(self) -> "_Concordance":
        return _Concordance(self.pairs)

    @cached_property
    def pairs(self) -> list[Remembered]:
        """Each distinct English passage that the tree surely translates."""
        found: dict[str, Remembered] = {}
        for path in self._texts:
            with suppress(UserError):
                for paired in pair_page(self._tree.page(path), self._source):
                    for zh, en in _translated(paired):
                        pair = Remembered(" ".join(en.text.split()), " ".join(zh.text.split()), path, zh.line)
                        found.setdefault(pair.en, pair)
        return list(found.values())

    def _likely(self, name: str, path: str, parameter: str) -> Iterator[tuple[str, str]]:
        """Yield the page and name of each API in the same folder, of a like name, or with the same parameter."""
        folder, family = dirname(path), _family(path)
        others = [other for other in self._texts if other != path]
        related = [other for other in others if dirname(other) == folder or self._families[other] == family]
        if parameter:
            listing = [other for other in others if f"**{parameter}**" in self._texts[other]]
            related += sorted(listing, key=partial(_distance, path))[:_MOST_WITH_THE_PARAMETER]
        member = name.removeprefix(paths.api_name(path))
        for other in sorted(dict.fromkeys(related), key=partial(_distance, path)):
            if member and f"\n{member[1:]}" in self._texts[other]:
                yield other, paths.api_name(other) + member
            yield other, paths.api_name(other)

    def _witnesses(self, wanted: tuple[str, ...], candidates: list[tuple[str, str]]) -> Iterator[Remembered]:
        """Yield each page's rendering, where nothing shows it to say more or less than the English."""
        key, english = _key(wanted), " ".join(wanted)
        words = sorted(re.findall("[a-z]+", english.replace(_PLACEHOLDER, "").lower()), key=len)[-4:]
        # Three sieves, from the cheapest: the docstring's words, its sentences, and the page.
        for path, name in candidates:
            api = self._source.lookup(name).api
            if api is None:
                continue
            if name not in self._docstrings:
                self._docstrings[name] = api.docstring.lower()
            if not all(map(self._docstrings[name].__contains__, words)):
                continue
            if name not in self._keys:
                self._keys[name] = " ".join(
                    _key(_english(pair.en, name)) for pair in PairedPart(None, api).pairs if pair.en
                )
            if key not in self._keys[name]:
                continue
            if name not in self._renderings:
                self._renderings[name] = self._align(path, api)
            renderings = self._renderings[name].get(key, ())
            yield from islice((one for one in renderings if is_faithful(one.zh, english)), 1)

    def _align(self, path: str, api: Api) -> dict[str, list[Remembered]]:
        """Pair whole passages, and their sentences too where both languages have as many."""
        try:
            part = next((part for part in self._tree.page(path).parts if part.name == api.name), None)
        except UserError:
            return {}
        renderings: dict[str, list[Remembered]] = {}
        for zh, en in _translated(PairedPart(part, api)):
            # What has a list or a second paragraph in it cannot be put on one line.
            if _BLOCK_BREAK.search(zh.text):
                continue
            text = _generalised(zh.text.removeprefix("- "), api.name)
            english, chinese = _english(en, api.name), chinese_sentences(text, is_parameter=zh.kind == "param")
            pairs = [(_key(english), "。".join(chinese))]
            if match_one_to_one(chinese, english):
                pairs += zip(map(sentence_key, english), chinese, strict=True)
            for key, rendering in pairs:
                renderings.setdefault(key, []).append(Remembered(en.text, rendering, path, zh.line))
        return renderings

    @cached_property
    def _texts(self) -> dict[str, str]:
        texts = {}
        for path in self._tree.api_pages():
            with suppress(UserError):
                texts[path] = self._tree.text(path)
        return texts

    @cached_property
    def _families(self) -> dict[str, str]:
        return {path: _family(path) for path in self._texts}


class _Concordance:
    """Finds translations by the words of their English."""

    def __init__(self, pairs: list[Remembered]) -> None:
        self._pairs = pairs
        self._words = [_words(pair.en) for pair in pairs]
        self._places: dict[str, list[int]] = {}
        for index, words in enumerate(self._words):
            for word in words:
                self._places.setdefault(word, []).append(index)
        self._weights = {word: log(1 + len(pairs) / len(places)) for word, places in self._places.items()}
        self._totals = [self._weigh(words) for words in self._words]

    def nearest(self, english: str, limit: int) -> list[Remembered]:
        words = _words(english) & self._places.keys()
        # A text that is like this one has one of its rarer words.
        rare = sorted(words, key=lambda word: (len(self._places[word]), word))[:4]
        total = self._weigh(words)
        scores = []
        for index in {index for word in rare for index in self._places[word][:200]}:
            common = self._weigh(words & self._words[index])
            scores.append((-round(common / (total + self._totals[index] - common), 6), index))
        return [self._pairs[index] for score, index in sorted(scores)[:limit] if -score >= _SIMILAR]

    def _weigh(self, words: set[str]) -> float:
        return sum(map(self._weights.__getitem__, words))


def _words(english: str) -> set[str]:
    return set(re.findall(r"\w+", english.lower()))


def _translated(paired: PairedPart) -> Iterator[tuple[Passage, Passage]]:
    for zh, en, sure in paired.pairs:
        if zh and en and sure and en.kind in _REMEMBERED_KINDS and has_han(zh.text) and not has_mark(zh.text):
            yield zh, en


def _family(path: str) -> str:
    """`Conv2D`, `conv3d` and `conv2d_` are of one family, in whatever module."""
    return re.sub(r"\dd|[\d_]", "", paths.api_name(path).rpartition(".")[2].lower())


def _distance(path: str, other: str) -> int:
    """Names that start alike, such as `max_pool1d` and `max_pool2d`, are nearer still than a shared folder."""
    return -len(os.path.commonprefix([path, other]))  # noqa: RUF071


def _key(english: Sequence[str]) -> str:
    return "".join(map(sentence_key, english))


def _english(passage: Passage, name: str) -> tuple[str, ...]:
    found = read_english(passage.text).sentences if passage.kind == "param" else sentences(passage.text)
    return tuple(_generalised(sentence, name) for sentence in found)


def _generalised(text: str, name: str) -> str:
    """In-place APIs all say the same of their originals, so a placeholder takes the original's name."""
    if not name.endswith("_"):
        return text
    text = text.replace(f"api_{name[:-1].replace('.', '_')}`", f"api_{_PLACEHOLDER}`")
    return text.replace(f"``{name[:-1].rpartition('.')[2]}``", f"``{_PLACEHOLDER}``")


def _specialised(text: str, name: str) -> str:
    text = text.replace(f"api_{_PLACEHOLDER}", f"api_{name[:-1].replace('.', '_')}")
    return text.replace(_PLACEHOLDER, name[:-1].rpartition(".")[2])


def _overlap(one: str, other: str) -> float:
    ours, theirs = ({text[index : index + 2] for index in range(len(text))} for text in (one, other))
    return len(ours & theirs) / len(ours | theirs)


def _is_agreed(chinese: str, found: list[str]) -> bool:
    return sum(_overlap(chinese, other) > 0.4 for other in found) >= max(2, len(found) / 2)
