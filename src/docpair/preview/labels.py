"""Where a `:ref:` leads and how it reads.

The tree's index tells which files to look in. A page has only a few references, so the first are found without it.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from docutils.nodes import make_id

from docpair.cache import Cache, cache_folder
from docpair.conventions import paths
from docpair.pages.facts import Facts, read_facts
from docpair.pages.labels import Targets, read_targets, rest_targets, shown_title
from docpair.pages.page import Page
from docpair.pages.tree import Tree
from docpair.preview.files import Files
from docpair.rst import label_key
from docpair.text.messages import UserError

# After so many questions, making the index is quicker than going through the files for each.
_FEW_QUESTIONS = 12


def anchor(name: str) -> str:
    """Return the id of a label or title. docutils numbers those with no Latin letter, which only it can follow."""
    return make_id(name) or "-".join(name.lower().split())


class Link(NamedTuple):
    """`page` is empty if it is not known. `title` is None for a label that stands before no title or caption."""

    page: str
    anchor: str
    title: str | None


class Labels:
    def __init__(self, files: Files) -> None:
        self._targets: dict[str, Targets] = {}
        self._questions_left = _FEW_QUESTIONS
        self.reset(files, ())

    def reset(self, files: Files, changed: Iterable[str]) -> None:
        """Go on with a new state of the tree, in which only those files have changed."""
        self._files = files
        self._found: dict[tuple[str, bool], Link | None] = {}
        self._lower_case: dict[str, bytes] = {}
        vars(self).pop("tree", None)
        for path in changed:
            self._targets.pop(path, None)

    @cached_property
    def tree(self) -> Tree:
        """The present state. No link or message may tell of a file that a symlink brings in from outside."""
        self._questions_left = 0
        tree = Tree(self._files.root, Cache(cache_folder())).with_files(dict.fromkeys(self._files.strays))
        tree.labels()
        tree.save_index()
        return tree

    def find(self, label: str, english: bool) -> Link | None:
        """Look a label up as the site of that language does. English API labels lead to the Chinese pages."""
        key = label_key(label), english
        if key not in self._found:
            self._found[key] = next(self._search(*key), None)
        return self._found[key]

    def learn(self, page: Page) -> None:
        """Spare a second scan of a page that has just been read."""
        self._targets[page.path] = rest_targets(page)

    def title_of(self, page: str) -> str | None:
        facts = self.tree.facts.get(page) if self._asks_the_index() else self._facts_of(page)
        return shown_title(facts.title) if facts and facts.title else None

    def labels_of(self, page: str) -> list[str]:
        """Return a page's labels in lower case."""
        facts = self.tree.facts.get(page)
        return facts.labels.splitlines() if facts else []

    def _search(self, label: str, english: bool) -> Iterator[Link]:
        for name in (label, "cn_" + label) if english else (label,):
            for page in self._pages_with(name, english):
                if target := self._targets_of(page).labels.get(name):
                    yield Link(page, anchor(name), target.title)
        for page in _in_language(self.tree.title_paths(label), english):
            if target := self._targets_of(page).sections.get(label):
                yield Link(page, anchor(target.name), target.title)

    def _pages_with(self, label: str, english: bool) -> Iterator[str]:
        """Yield the pages that define a label, the one that counts first."""
        by_index = self._asks_the_index() or not _is_one_word(label)
        pages = _in_language(self.tree.label_paths(label) if by_index else self._files.pages, english)
        # A label that an API page's path implies is that page's, whoever else has copied it.
        if label.startswith(paths.LABEL_PREFIX):
            pages.sort(key=lambda page: paths.page_label(page).lower() != label)
        word = label.encode(errors="replace")
        for page in pages:
            if by_index or (self._has_word(page, word) and label in self._facts_of(page).labels.splitlines()):
                yield page

    def _asks_the_index(self) -> bool:
        self._questions_left -= 1
        return self._questions_left < 0

    def _has_word(self, page: str, word: bytes) -> bool:
        if page not in self._lower_case:
            self._lower_case[page] = self._files.page_bytes(page).lower()
        return word in self._lower_case[page]

    def _facts_of(self, page: str) -> Facts:
        return read_facts(page, self._files.page_bytes(page))

    def _targets_of(self, page: str) -> Targets:
        if page not in self._targets:
            self._targets[page] = Targets({}, {})
            with suppress(UserError):
                self._targets[page] = read_targets(page, self._files.text(page))
        return self._targets[page]


def _is_one_word(label: str) -> bool:
    """Any other label may be written in more ways than by changing the case of ASCII letters."""
    return label.isascii() and " " not in label


def _in_language(pages: list[str], english: bool) -> list[str]:
    """Of two pages with one label, Sphinx takes the later."""
    pages = pages[::-1]
    chinese = [page for page in pages if not paths.is_english(page)]
    others = [page for page in pages if paths.is_english(page)]
    return others + chinese if english else chinese + list(filter(paths.is_on_chinese_site, others))
