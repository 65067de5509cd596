"""A translation memory: how the tree's own pages put a sentence of the docstrings in Chinese."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice
from math import log
from typing import Literal, NamedTuple

from docpair.conventions import paths
from docpair.conventions.model import Passage
from docpair.pages.marks import has_mark
from docpair.pages.tree import Tree
from docpair.pairing.equivalents import says_the_same
from docpair.pairing.faithful import is_faithful
from docpair.pairing.parts import PairedPart, pair_page
from docpair.pairing.sentences import joined, sentence_key, sentences
from docpair.pairing.wording import chinese_sentences, read_english
from docpair.processes import may_fork, share_out
from docpair.source import Api, Source
from docpair.text.han import has_han
from docpair.text.messages import UserError

Kind = Literal["text", "param", "returns"]

# Enough for a vote. The nearest pages are asked first.
_MOST_WITNESSES, _MOST_ASKED = 3, 6
_PAGES_PER_PROCESS, _PAGES_PER_TASK = 100, 24

# The share of two texts' words, the rare ones counting most, that makes one worth showing to the other's translator.
_SIMILAR = 0.3

_PLAIN_WORD = re.compile(r":\w+:(?=`)|\b(?:the|an?)\b|([a-z\d]+)")
_EXAMPLE_ROW = re.compile(r"(?m)^ *(?:>>>|\.\.\.) .*")
_REMEMBERED_KINDS = ("summary", "description", "note", "param", "returns")
_BLOCK_BREAK = re.compile(r"\n\s*(?:\n|[-*+] |\.\. )")


class Remembered(NamedTuple):
    """A translation, with the page of the tree and the line where it stands."""

    en: str
    zh: str
    path: str
    line: int


class Memory:
    """Pairs only the pages whose docstring has a sentence: pairing them all would double the time of drafting."""

    def __init__(self, tree: Tree, source: Source) -> None:
        self._tree, self._source = tree, source
        self._indexes: dict[str, _Docstrings] = {}
        self._renderings: dict[tuple[str, Kind], dict[str, list[Remembered]]] = {}

    def recall(self, english: Sequence[str], name: str, path: str, kind: Kind = "text") -> Remembered | None:
        """Find the Chinese for consecutive sentences on an API, with no final stop. Its own page is not asked."""
        member = name.removeprefix(paths.api_name(path))
        indexes = map(self._index, dict.fromkeys([member, ""]))
        places = [place for index in indexes for place in index.having(english) if place.path != path]
        places.sort(key=lambda place: _distance(path, place.path))
        found = list(islice(self._witnesses(english, places[:_MOST_ASKED], kind), _MOST_WITNESSES))
        best = max(found, key=lambda one: sum(_overlap(one.zh, other.zh) for other in found), default=None)
        return best and best._replace(en=joined(english))

    def nearest(self, english: str, limit: int = 3) -> list[Remembered]:
        """Return the passages whose English is most like this, the nearest first. The first call reads all pages."""
        return self._concordance.nearest(english, limit)

    @cached_property
    def _concordance(self) -> "_Concordance":
        return _Concordance(self.pairs)

    @cached_property
    def pairs(self) -> list[Remembered]:
        """Each distinct English passage that the tree surely translates."""
        pages, found = list(self._texts), dict[str, Remembered]()
        per_process = _PAGES_PER_PROCESS if may_fork() else len(pages) + 1
        with share_out(self._pairs_on, pages, per_process=per_process, per_task=_PAGES_PER_TASK) as results:
            for pair in chain.from_iterable(reversed([*results])):
                found.setdefault(pair.en, pair)
        return list(found.values())

    def _pairs_on(self, pages: list[str]) -> list[Remembered]:
        found = []
        for path in pages:
            with suppress(UserError):
                for paired in pair_page(self._tree.page(path), self._source):
                    for zh, en in _translated(paired):
                        found.append(Remembered(" ".join(en.text.split()), " ".join(zh.text.split()), path, zh.line))
        return found

    def _index(self, member: str) -> "_Docstrings":
        """Index the docstring of each page's API, or of each `.member` that a page seems to have."""
        if member not in self._indexes:
            pages = (path for path, text in self._texts.items() if f"\n{member[1:]}" in text)
            apis = ((path, self._source.lookup(paths.api_name(path) + member).api) for path in pages)
            self._indexes[member] = _Docstrings(_Place(path, api) for path, api in apis if api)
        return self._indexes[member]

    def _witnesses(self, english: Sequence[str], places: "list[_Place]", kind: Kind) -> Iterator[Remembered]:
        """Yield each page's rendering, where it says no more and no less than the English."""
        key, text = _key(english), " ".join(english)
        for path, api in places:
            if (api.name, kind) not in self._renderings:
                self._renderings[api.name, kind] = _by_english(self._translations(path, api, kind), kind)
            for one in self._renderings[api.name, kind].get(key, ()):
                if is_faithful(one.zh, text) and says_the_same(one.zh, text, self._texts[path]):
                    yield one
                    break

    def _translations(self, path: str, api: Api, kind: Kind) -> Iterator[Remembered]:
        try:
            page = self._tree.page(path)
        except UserError:
            return
        paired = PairedPart(next((part for part in page.parts if part.name == api.name), None), api)
        if kind == "text":
            yield from (Remembered(en.text, zh.text, path, zh.line) for zh, en in _translated(paired))
            return
        # These pair by name, which is far quicker.
        for one in paired.counterparts:
            chinese = one.zh.of(page.text).rstrip()
            if ("param" if one.item else one.name) == kind and not has_mark(chinese):
                line = page.doc.lines.number(one.zh.start + len(chinese) - len(chinese.lstrip()))
                yield Remembered(one.en, chinese.lstrip(), path, line)

    @cached_property
    def _texts(self) -> dict[str, str]:
        texts = {}
        for path in self._tree.api_pages():
            with suppress(UserError):
                texts[path] = self._tree.text(path)
        return texts


class _Place(NamedTuple):
    path: str
    api: Api


class _Docstrings:
    """Finds the docstrings that have some sentences, whatever their markup and articles."""

    def __init__(self, places: Iterable[_Place]) -> None:
        self._by_word: dict[str, list[tuple[str, _Place]]] = {}
        for place in places:
            words = _plain_words(_EXAMPLE_ROW.sub("", place.api.docstring))
            entry = " ".join(words), place
            for word in set(words):
                self._by_word.setdefault(word, []).append(entry)

    def having(self, english: Sequence[str]) -> list[_Place]:
        words = list(map(_plain_words, english))
        fewest = min((self._by_word.get(word, []) for some in words for word in some), key=len, default=[])
        for wanted in map(" ".join, words):
            fewest = [entry for entry in fewest if wanted in entry[0]]
        return [place for _, place in fewest]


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
        if not (zh and en and sure and en.kind in _REMEMBERED_KINDS):
            continue
        # The line with which a second name or a Tensor method points to another page translates nothing.
        is_pointer = en.kind == "summary" and ":ref:" in zh.text and ":ref:" not in en.text
        if has_han(zh.text) and not (is_pointer or has_mark(zh.text)):
            yield zh, en


def _by_english(translations: Iterable[Remembered], kind: Kind) -> dict[str, list[Remembered]]:
    """Key whole passages, and their sentences too where both languages have as many."""
    renderings: dict[str, list[Remembered]] = {}
    # What has a list or a second paragraph in it cannot be put on one line.
    for one in (one for one in translations if not _BLOCK_BREAK.search(one.zh)):
        english = read_english(one.en).sentences if kind == "param" else sentences(one.en)
        chinese = chinese_sentences(one.zh.removeprefix("- "), is_parameter=kind == "param")
        pairs = [(_key(english), "。".join(chinese))]
        if len(english) == len(chinese) > 1:
            pairs += zip(map(sentence_key, english), chinese, strict=True)
        for key, rendering in pairs:
            renderings.setdefault(key, []).append(one._replace(zh=rendering))
    return renderings


def _plain_words(english: str) -> list[str]:
    return list(filter(None, _PLAIN_WORD.findall(english.lower())))


def _distance(path: str, other: str) -> int:
    """Names that start alike, such as `max_pool1d` and `max_pool2d`, are nearer still than a shared folder."""
    return -len(os.path.commonprefix([path, other]))  # noqa: RUF071


def _key(english: Sequence[str]) -> str:
    return "".join(map(sentence_key, english))


def _overlap(one: str, other: str) -> float:
    ours, theirs = ({text[index : index + 2] for index in range(len(text))} for text in (one, other))
    return len(ours & theirs) / len(ours | theirs)
