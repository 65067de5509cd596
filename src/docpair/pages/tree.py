"""The docs tree as a whole. Paths are relative to its `docs` folder, with forward slashes."""

import os
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from docpair.cache import Cache, digest
from docpair.conventions import paths
from docpair.pages.facts import Facts, checksums, read_facts
from docpair.pages.index import FileIndex
from docpair.text.files import TextFile, decode
from docpair.text.messages import UserError

if TYPE_CHECKING:
    from docpair.pages.labels import Targets
    from docpair.pages.page import Page


class Tree:
    """A snapshot of the files on disk, with those in `overlay` replaced, added or (for None) removed."""

    def __init__(self, root: Path, cache: Cache, base: "Tree | None" = None) -> None:
        self.root = root
        self.docs = root / "docs"
        # What a path lacks of its path from `root`.
        self.prefix = paths.DOCS_PREFIX
        self.cache = cache
        self.overlay: Mapping[str, bytes | None] = {}
        # What views have worked out from this state of the tree.
        self.memo: dict[object, object] = {}
        self._index: FileIndex = base._index if base else FileIndex(str(self.docs), cache)
        self._on_disk: dict[str, list[str]] = base._on_disk if base else {}
        self._listings: dict[str, frozenset[str]] = base._listings if base else {}
        self._pages: dict[str, tuple[str | None, Page]] = base._pages if base else {}
        # The facts of each file that an overlay has replaced, with the content that they are of.
        self._overlay_facts: dict[str, tuple[bytes, Facts]] = base._overlay_facts if base else {}
        self._listed: dict[str, frozenset[str]] = {}

    def with_files(self, files: Mapping[str, bytes | None]) -> "Tree":
        """Return the tree as it would be with these contents. Nothing is written, and nothing is read again."""
        tree = Tree(self.root, self.cache, self)
        tree.overlay = {**self.overlay, **files}
        return tree

    def __getstate__(self) -> dict[str, object]:
        """Scanned pages are linked too deeply to be sent to a worker process."""
        return {**vars(self), "_pages": {}, "memo": {}}

    def relative(self, file: Path | str) -> str | None:
        """Return a file's path in the tree: "" for `docs` itself, None for one outside it."""
        absolute = os.path.abspath(file)
        resolved = os.path.join(os.path.realpath(os.path.dirname(absolute)), os.path.basename(absolute))
        for path, docs in ((absolute, str(self.docs)), (resolved, os.path.realpath(self.docs))):
            if (path + os.sep).startswith(docs + os.sep):
                return path[len(docs) + 1 :].replace(os.sep, "/")
        return None

    def walk(self, folder: str = "") -> list[str]:
        """Return the `.rst` and `.md` files under a folder, sorted."""
        prefix = folder + "/" if folder else ""
        if folder not in self._on_disk:
            whole = self._on_disk.get("")
            # In a sorted list, a folder's files end where its name goes on with the character after the slash.
            self._on_disk[folder] = (
                whole[bisect_left(whole, prefix) : bisect_left(whole, folder + "0")]
                if whole
                else _walk(str(self.docs), prefix, self._on_disk)
            )
        if not self.overlay:
            return self._on_disk[folder]
        added = [path for path in self.overlay if path.startswith(prefix) and path.endswith(paths.PAGE_FORMATS)]
        return [path for path in sorted({*self._on_disk[folder], *added}) if self.overlay.get(path, b"") is not None]

    def api_pages(self) -> list[str]:
        return [path for path in self.walk(paths.API_FOLDER) if paths.is_api_page(path)]

    def text(self, path: str) -> str:
        """Read a file. Raises `UserError` if it is missing, too large or not UTF-8."""
        return decode(self._data(path), path)

    def file(self, path: str) -> TextFile:
        """Read a file as `text` does, in order to change it."""
        return TextFile(self.docs / path, self._data(path), self.text(path))

    def _data(self, path: str) -> bytes:
        data = self.overlay[path] if path in self.overlay else self._index.read(path)
        if data is None:
            raise UserError(f"{path}：文件不存在", f"{path}: no such file")
        return data

    def as_read(self, path: str) -> bytes | None:
        """Return a file as it was on disk, whatever the overlay has, or None if there was none."""
        return self._index.read(path) if self._is_on_disk(path) else None

    def read_now(self, files: Iterable[str]) -> None:
        """Read files before their findings are worked out. One that changes later is then not written over."""
        for path in files:
            with suppress(UserError):
                self._index.read(path)

    def page(self, path: str) -> "Page":
        """Read and scan a page, and keep it. Raises `UserError` as `file` and `Page` do."""
        from docpair.pages.page import scan_page

        content = self.digest(path)
        if path not in self._pages or self._pages[path][0] != content or content is None:
            page = scan_page(path, self.text(path))
            self._pages[path] = (self.digest(path), page)
        return self._pages[path][1]

    def label_paths(self, label: str) -> list[str]:
        """Return the files that define a label, given in lower case."""
        return self._labels.get(label, [])

    def labels(self) -> Mapping[str, list[str]]:
        """Return every label in lower case, with the files that define it."""
        return self._labels

    def api_page(self, name: str) -> str | None:
        """Return the path of an API's page, if it has one."""
        return next((path for path in paths.page_paths(name) if self.exists(path)), None)

    def overview_of(self, path: str) -> str | None:
        """Return the nearest Overview above a page."""
        while path != paths.API_FOLDER and "/" in path:
            path = path.rpartition("/")[0]
            if self.exists(f"{path}/{paths.OVERVIEW}"):
                return f"{path}/{paths.OVERVIEW}"
        return None

    def files_that_mention(self, word: str) -> list[str]:
        """Return the readable `.rst` and `.md` files whose text holds `word`, in any case. This reads them all."""
        return [path for path, text in self._lower_case_texts.items() if word.lower() in text]

    def pages_that_mention(self, word: str) -> "list[Page]":
        return [self.page(path) for path in self.files_that_mention(word) if path.endswith(".rst")]

    def save_index(self) -> None:
        self._index.save()

    def digest(self, path: str) -> str | None:
        """Return None for a file that cannot be read."""
        if path not in self.overlay:
            return self._index.digest(path)
        data = self.overlay[path]
        return None if data is None else digest(data)

    def size(self, path: str) -> int:
        """Return a file's size in bytes, or 0 if there is none."""
        if path in self.overlay:
            return len(self.overlay[path] or b"")
        file = self.docs / path
        return file.stat().st_size if self.exists(path) and file.is_file() else 0

    def exists(self, path: str) -> bool:
        """Tell whether a file or folder is there, with these very capitals: the site is built on Linux."""
        if path in self.overlay:
            return self.overlay[path] is not None
        return self._is_on_disk(path)

    def _is_on_disk(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        if folder not in self._listings:
            try:
                self._listings[folder] = frozenset(os.listdir(f"{self.docs}/{folder}"))
            except (OSError, ValueError):
                self._listings[folder] = frozenset()
        return name in self._listings[folder]

    def has_title(self, title: str) -> bool:
        """On the official site every section title is a label too."""
        return checksums([title]) in self._titles

    def title_paths(self, title: str) -> list[str]:
        """Return the files that have a section with this title, given as `label_key` spells it."""
        wanted = checksums([title])
        return [path for path, facts in self.facts.items() if wanted in facts.titles] if self.has_title(title) else []

    def is_linked_title(self, title: str) -> bool:
        """Tell whether any `:ref:` of the tree means a section title."""
        return checksums([title]) in self._refs and title not in self._labels

    def targets(self, path: str) -> "Targets":
        """Return where a file's labels and titles stand. Raises `UserError` as `page` does."""
        from docpair.pages.labels import read_targets, rest_targets

        return rest_targets(self.page(path)) if path.endswith(".rst") else read_targets(path, self.text(path))

    def is_listed(self, path: str) -> bool:
        """Tell whether the page's own Overview has a row that links one of its labels."""
        overview = self.overview_of(path)
        if overview is None:
            return False
        own = [label for label in self._facts_of(path).labels.splitlines() if self._labels.get(label) == [path]]
        if overview not in self._listed:
            self._listed[overview] = frozenset(self._facts_of(overview).listed.splitlines())
        return not self._listed[overview].isdisjoint([paths.page_label(path).lower(), *own])

    def is_inside(self, path: str) -> bool:
        """Tell whether a path stays in the tree when its symbolic links are followed."""
        return os.path.realpath(self.docs / path).startswith(os.path.realpath(self.docs) + os.sep)

    def pages_with_includes(self) -> list[str]:
        return [path for path, facts in self.facts.items() if facts.has_include]

    def in_toctree(self, path: str) -> bool:
        document = path.rpartition(".")[0]
        entries = (entry for facts in self.facts.values() if facts.toctree for entry in facts.toctree.splitlines())
        return any(entry == document or ("*" in entry and fnmatchcase(document, entry)) for entry in entries)

    def _facts_of(self, path: str) -> Facts:
        return self.facts.get(path) or Facts()

    @cached_property
    def facts(self) -> dict[str, Facts]:
        overlay, files = self.overlay, self.walk()
        stored = self._index.facts([path for path in files if path not in overlay])
        return {path: stored[path] if path in stored else self._facts_in_overlay(path) for path in files}

    def _facts_in_overlay(self, path: str) -> Facts:
        data, known = self.overlay[path] or b"", self._overlay_facts
        if path not in known or known[path][0] != data:
            known[path] = data, read_facts(path, data)
        return known[path][1]

    @cached_property
    def _labels(self) -> dict[str, list[str]]:
        labels: dict[str, list[str]] = {}
        for path, facts in self.facts.items():
            for label in facts.labels.splitlines():
                labels.setdefault(label, []).append(path)
        return labels

    @cached_property
    def _titles(self) -> frozenset[str]:
        return frozenset("\n".join([facts.titles for facts in self.facts.values()]).splitlines())

    @cached_property
    def _refs(self) -> frozenset[str]:
        return frozenset("\n".join([facts.refs for facts in self.facts.values()]).splitlines())

    @cached_property
    def _lower_case_texts(self) -> dict[str, str]:
        texts = {}
        for path in self.walk():
            try:
                texts[path] = self.text(path).lower()
            except UserError:
                continue
        return texts


def _walk(docs: str, prefix: str, walked: Mapping[str, list[str]]) -> list[str]:
    found, folders = [], [prefix]
    for folder in folders:
        if folder[:-1] in walked:
            found += walked[folder[:-1]]
            continue
        try:
            entries = list(os.scandir(f"{docs}/{folder}"))
        except OSError:
            continue
        for entry in entries:
            name = entry.name
            if name.endswith(paths.PAGE_FORMATS) and name[0] != "." and entry.is_file():
                found.append(folder + name)
            elif name[0] != "." and name != "_build" and entry.is_dir(follow_symlinks=False):
                folders.append(f"{folder}{name}/")
    return sorted(found)
