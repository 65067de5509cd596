"""Where a `:ref:` leads and how it reads, found by looking at as few files as possible."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from docutils.nodes import make_id

from docpair.conventions import paths
from docpair.pages.page import Page
from docpair.preview.files import Files
from docpair.rst import Block, label_key, target_name
from docpair.text.files import read_bytes
from docpair.text.messages import UserError

_MAYBE_LABEL = {True: re.compile(rb"\.\. +_([^\n]{1,300}):"), False: re.compile(rb"\n\(([^\s()]+)\)=")}
_MARKDOWN_TITLE = re.compile(r"^(?:\(([^\s()]+)\)=\n+)?#+ +(.+)", re.M)
_CAPTIONED = ("csv-table", "list-table", "table", "rubric")
# Labels of these families never come from a section's title, so a dead one needs no search of all titles.
_FAMILIES = (paths.LABEL_PREFIX, "api_")


def anchor(name: str) -> str:
    """Return the id of a label or title. docutils numbers those with no Latin letter, which only it can follow."""
    return make_id(name) or "-".join(name.lower().split())


class Link(NamedTuple):
    """`title` is None for a label that stands before no title or caption."""

    page: str
    anchor: str
    title: str | None


class Targets(NamedTuple):
    labels: dict[str, Link]
    sections: dict[str, Link]


class Labels:
    def __init__(self, files: Files) -> None:
        self._texts: dict[str, bytes] = {}
        self._hints: dict[str, list[str]] = {}
        self._targets: dict[str, Targets] = {}
        self.reset(files, ())

    def reset(self, files: Files, changed: Iterable[str]) -> None:
        """Go on with a new state of the tree, in which only those files have changed."""
        self._files = files
        self._found: dict[tuple[str, bool], Link | None] = {}
        self._indexes: dict[str, dict[str, list[str]]] = {}
        self._api_pages: dict[str, str] = {}
        for path in changed:
            self._texts.pop(path, None)
            self._hints.pop(path, None)
            self._targets.pop(path, None)

    def find(self, label: str, english: bool) -> Link | None:
        """Look a label up as the site of that language does. English API labels lead to the Chinese pages."""
        key = label_key(label), english
        if key not in self._found:
            self._found[key] = next(self._search(*key), None)
        return self._found[key]

    def learn(self, page: Page) -> None:
        """Spare a second scan of a page that has just been read."""
        self._targets[page.path] = _rest(page)

    def title_of(self, page: str) -> str | None:
        return next((link.title for link in self._targets_of(page).sections.values()), None)

    def _search(self, label: str, english: bool) -> Iterator[Link]:
        if not self._api_pages:
            api = (path for path in self._files.pages if path.startswith(paths.API_FOLDER + "/"))
            self._api_pages = {paths.page_label(path).lower(): path for path in api}
        for name in (label, "cn_" + label) if english else (label,):
            if name in self._api_pages and (link := self._targets_of(self._api_pages[name]).labels.get(name)):
                yield link
        for folder in (paths.GUIDES_FOLDER + "/", paths.API_FOLDER + "/", ""):
            for page in _in_language(self._index(folder).get(label, []), english):
                if link := self._targets_of(page).labels.get(label):
                    yield link
        if not label.startswith(_FAMILIES):
            for page in _in_language(self._files.pages, english):
                if label.encode() in self._lower_case(page) and (link := self._targets_of(page).sections.get(label)):
                    yield link

    def _index(self, folder: str) -> dict[str, list[str]]:
        """Map labels to the pages under a folder that may define them."""
        if folder not in self._indexes:
            index = self._indexes[folder] = {}
            for page in self._files.pages:
                if page.startswith(folder):
                    if page not in self._hints:
                        found = _MAYBE_LABEL[page.endswith(".rst")].findall(self._lower_case(page))
                        self._hints[page] = [_label(name.decode(errors="replace")) for name in found]
                    for label in self._hints[page]:
                        index.setdefault(label, []).append(page)
        return self._indexes[folder]

    def _lower_case(self, page: str) -> bytes:
        """Read one of `Files.pages`, which needs no second check for symlinks, with a line break before it."""
        if page not in self._texts:
            self._texts[page] = b""
            with suppress(UserError):
                self._texts[page] = b"\n" + read_bytes(f"{self._files.docs}/{page}").removeprefix(BOM_UTF8).lower()
        return self._texts[page]

    def _targets_of(self, page: str) -> Targets:
        if page not in self._targets:
            self._targets[page] = Targets({}, {})
            with suppress(UserError):
                text = self._files.text(page)
                self._targets[page] = _rest(Page(page, text)) if page.endswith(".rst") else _markdown(page, text)
        return self._targets[page]


def _in_language(pages: list[str], english: bool) -> list[str]:
    """Of two pages with one label, Sphinx takes the later."""
    pages = pages[::-1]
    chinese = [page for page in pages if not paths.is_english(page)]
    return [page for page in pages if paths.is_english(page)] + chinese if english else chinese


def _label(name: str) -> str:
    return label_key(target_name(name))


def _rest(page: Page) -> Targets:
    targets, waiting, labels = Targets({}, {}), [], set(page.labels)
    for block in [*page.doc.blocks, None]:
        if block in labels:
            waiting.append(_label(block.name))
            continue
        title = _caption(page, block) if block and (waiting or block.kind == "title") else None
        targets.labels.update((label, Link(page.path, anchor(label), title)) for label in waiting)
        if title and block and block.kind == "title":
            targets.sections.setdefault(label_key(title), Link(page.path, anchor(title), title))
        waiting = []
    return targets


def _caption(page: Page, block: Block) -> str | None:
    if block.kind == "directive" and block.name == "figure" and block.children:
        written = block.children[0].text.of(page.text)
    elif block.kind == "directive" and block.name in _CAPTIONED:
        written = page.doc.argument(block).of(page.text)
    elif block.kind in ("title", "term"):
        written = block.text.of(page.text)
    else:
        return None
    return re.sub(r"\\(.)|``|\*\*(?=\w)|(?<=\w)\*\*", lambda found: found[1] or "", written).strip() or None


def _markdown(page: str, text: str) -> Targets:
    targets = Targets({}, {})
    for label, title in _MARKDOWN_TITLE.findall(text):
        title = title.strip(" #")
        targets.sections.setdefault(label_key(title), Link(page, anchor(title), title))
        if label:
            targets.labels[_label(label)] = Link(page, anchor(label), title)
    return targets
