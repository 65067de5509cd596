"""What speaks for putting a page in a table: how it compares with the pages that the table lists already."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from math import hypot, log, sqrt
from operator import add, mul
from typing import TYPE_CHECKING, NamedTuple

from docpair.conventions import paths
from docpair.pages.view import TreeView
from docpair.text.messages import UserError

if TYPE_CHECKING:
    from docpair.source import Source

_DECLARATION = re.compile(r"py:\w+::[^\n(]*([^\n]*)")
_PARAMETER = re.compile(r"[(,] ?\**(\w+)")
_END_OF_SUMMARY = re.compile(r"\n(?:参数|返回|代码示例|形状)")
_MARKUP = re.compile(r":math:`[^`]*`|\n\.\. [^\n]*|:ref:|cn_api_paddle")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_HAN_RUN = re.compile(r"[^\W\x00-\xff]{2,}")
_DEFINITION = re.compile(r"\n(?:def|class) (\w+)")
_ASCII = bytes(range(128))
_SUMMARY_LENGTH = 100
_TEXT_LENGTH = 2000


class Evidence(NamedTuple):
    """`counterpart` counts the namesakes of another kind or folder, as a layer's function, that the table lists.

    `namesakes` tells whether its rows have their namesakes where the page has its own. The last two need the source.
    """

    name: float
    summary: float
    text: float
    title: float
    folder: float
    kind: float
    in_place: float
    counterpart: float
    namesakes: float
    same_file: float
    next_in_file: float


class Candidate(NamedTuple):
    """A table by its title, and the page and description of each row."""

    title: str
    rows: Mapping[str, str]


class _Traits(NamedTuple):
    folder: str
    is_class: bool
    in_place: bool


class _Profile(NamedTuple):
    """Namesakes, such as `ReLU`, `relu` and `relu_`, have one `stem`.

    The terms of `name` are its triples of letters, and those of `text` its Chinese characters and its parameters.
    """

    short: str
    stem: str
    traits: _Traits
    name: frozenset[str]
    summary: frozenset[str]
    text: frozenset[str]


class Judge:
    def __init__(
        self, tree: TreeView, source: "Source | None", candidates: Sequence[Candidate], pages: Iterable[str]
    ) -> None:
        self.source = source
        self.tables = tables = [[_profile(tree, *row) for row in candidate.rows.items()] for candidate in candidates]
        self.new = {path: _profile(tree, path, "") for path in pages}
        new = self.new.values()
        self.names = _NearestRows([[row.name for row in rows] for rows in tables], [page.name for page in new])
        self.summaries = _NearestRows(
            [[row.summary for row in rows] for rows in tables], [page.summary for page in new]
        )
        self.texts = _WholeTables([[row.text for row in rows] for rows in tables])
        self.titles = [_terms(candidate.title) for candidate in candidates]
        self.title_rarity = _rarity(self.titles)
        self.traits = [Counter(chain.from_iterable(enumerate(row.traits) for row in rows)) for rows in tables]
        self.by_stem: dict[str, list[tuple[int, _Profile]]] = {}
        for index, rows in enumerate(tables):
            for row in rows:
                self.by_stem.setdefault(row.stem, []).append((index, row))
        self.homes = [[homes for row in rows if (homes := self.homes_of_namesakes(row))] for rows in tables]
        self.definitions: dict[str, dict[str, int]] = {}

    def weigh(self, path: str) -> list[Evidence]:
        """Return the evidence for each table."""
        page, homes = self.new[path], self.homes_of_namesakes(self.new[path])
        counterparts = Counter(
            index for index, row in self.by_stem.get(page.stem, ()) if row.traits[:2] != page.traits[:2]
        )
        order = self.neighbours(path)
        own = order.get(page.short)
        places = [[order[row.short] for row in rows if row.short in order] for rows in self.tables]
        columns = (
            self.names.likeness(page.name),
            self.summaries.likeness(page.summary),
            self.texts.likeness(page.text),
            [self.title_match(page, title) for title in self.titles],
            *(self.lifts([counts[trait] for counts in self.traits]) for trait in enumerate(page.traits)),
            [counterparts[index] for index in range(len(self.tables))],
            self.lifts([sum(not homes.isdisjoint(other) for other in others) for others in self.homes]),
            self.lifts([len(found) for found in places]),
            [sqrt(sum(1 / abs(place - own) for place in found if own not in (None, place))) for found in places],
        )
        return [Evidence._make(found) for found in zip(*columns, strict=True)]

    def homes_of_namesakes(self, page: _Profile) -> set[int]:
        return {index for index, row in self.by_stem.get(page.stem, ()) if row is not page}

    def lifts(self, matching: list[int]) -> list[float]:
        """Return how much commoner the matching rows are in each table than in all of them, as a logarithm."""
        usual = sum(matching) / (sum(map(len, self.tables)) or 1)
        return [
            log((count + usual / 2) / (len(rows) + 0.5) / usual) if usual else 0.0
            for count, rows in zip(matching, self.tables, strict=True)
        ]

    def title_match(self, page: _Profile, title: frozenset[str]) -> float:
        shared = title & page.summary | title & {page.traits.folder.rpartition(".")[2]}
        return sum(map(self.title_rarity.__getitem__, shared)) / _length(title, self.title_rarity) ** 2

    def neighbours(self, path: str) -> dict[str, int]:
        """Number the definitions in the file that defines an API. Looking up every row would take far longer."""
        api = self.source.lookup(paths.api_name(path)).api if self.source else None
        if self.source is None or api is None:
            return {}
        if api.file not in self.definitions:
            names = dict.fromkeys(_DEFINITION.findall(self.source.read_text(api.file) or ""))
            self.definitions[api.file] = {name: place for place, name in enumerate(names)}
        return self.definitions[api.file]


class _NearestRows:
    """Compares terms with those of each table's three most similar rows, of which the first counts most."""

    def __init__(self, tables: list[list[frozenset[str]]], new: list[frozenset[str]]) -> None:
        self.rarity = _rarity([*chain.from_iterable(tables), *new])
        self.tables = [[(row, _length(row, self.rarity)) for row in rows] for rows in tables]

    def likeness(self, terms: frozenset[str]) -> list[float]:
        weight, own, found = self.rarity.__getitem__, _length(terms, self.rarity), []
        for rows in self.tables:
            cosines = [sum(map(weight, shared)) / length for row, length in rows if (shared := terms & row)]
            cosines.sort(reverse=True)
            found.append((sum(cosines[:1]) + sum(cosines[1:3]) / 2) / own)
        return found


class _WholeTables:
    """Compares terms with those of all a table's rows together."""

    def __init__(self, tables: list[list[frozenset[str]]]) -> None:
        self.counts = [Counter(chain.from_iterable(rows)) for rows in tables]
        everywhere: Counter[str] = Counter()
        for counts in self.counts:
            everywhere.update(counts)
        size = sum(map(len, tables)) + 1
        # Rarity counts for less than elsewhere: in a whole page, most rare terms are there by chance.
        self.weights = {term: sqrt(log(size / count)) for term, count in everywhere.items()}
        self.lengths = [
            hypot(*map(mul, map(self.weights.__getitem__, counts), counts.values())) or 1.0 for counts in self.counts
        ]

    def likeness(self, terms: frozenset[str]) -> list[float]:
        known = sorted(self.weights.keys() & terms)
        weights = [self.weights[term] for term in known]
        squares, own = list(map(mul, weights, weights)), hypot(*weights) or 1.0
        return [
            sum(map(mul, squares, map(counts.get, known, repeat(0)))) / length / own
            for counts, length in zip(self.counts, self.lengths, strict=True)
        ]


def _profile(tree: TreeView, path: str, description: str) -> _Profile:
    """Read a page with a few searches: there is no time to scan every page of a module."""
    try:
        text = tree.text(path)
    except UserError:
        text = ""
    folder, _, short = paths.api_name(path).rpartition(".")
    declaration = _DECLARATION.search(text)
    start = declaration.end() if declaration else 0
    summary = _END_OF_SUMMARY.split(text[start : start + _SUMMARY_LENGTH], maxsplit=1)[0]
    chinese = text[:_TEXT_LENGTH].encode().translate(None, _ASCII).decode()
    stem = short.lower().replace("_", "")
    marked = f"^{stem}$"
    return _Profile(
        short,
        stem,
        _Traits(folder, short[:1].isupper(), short.endswith("_")),
        name=frozenset([marked[index : index + 3] for index in range(len(stem))]),
        summary=_terms(_MARKUP.sub(" ", f"{short} {description} {summary}")),
        text=frozenset(chain(chinese, _PARAMETER.findall(declaration[1]) if declaration else ())),
    )


def _terms(text: str) -> frozenset[str]:
    """Return a text's English words, and each pair of Han characters in place of its Chinese ones."""
    terms = list(map(str.lower, _WORD.findall(text)))
    for run in _HAN_RUN.findall(text):
        terms += map(add, run, run[1:])
    return frozenset(terms)


def _rarity(bags: Sequence[frozenset[str]]) -> dict[str, float]:
    """Return each term's inverse document frequency, squared as a cosine needs it."""
    counts = Counter(chain.from_iterable(bags))
    by_count = {count: log((len(bags) + 1) / count) ** 2 for count in set(counts.values())}
    return {term: by_count[count] for term, count in counts.items()}


def _length(terms: frozenset[str], rarity: dict[str, float]) -> float:
    return sqrt(sum(map(rarity.__getitem__, terms))) or 1.0
