"""`FrameworkTree`. Its paths start at the package: `paddle/tensor/math.py`."""

import os
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from pathlib import Path

from docpair.cache import Cache, digest
from docpair.framework.disk import PYTHON, Disk, shape_of
from docpair.pages.facts import Facts
from docpair.pages.tree import Tree
from docpair.source import Files, Public, Source
from docpair.text.messages import UserError

PACKAGE = "paddle/"


class FrameworkTree(Tree):
    """A snapshot of the framework. `docs` is the folder that holds the package, and `root` the checkout.

    It is its own source: `with_files` changes what a look-up finds too. Questions about labels and about other
    paths than the package's go to `pages`, the docs tree, if that is known.
    """

    def __init__(self, files: Files, cache: Cache, pages: Tree | None = None) -> None:
        top = Path(files.location)
        super().__init__(top.parent if top.name == "python" else top, cache)
        self.docs = top
        self.prefix = "python/" if top.name == "python" else ""
        self.files = files
        self.pages = pages
        self._disk = Disk(files, cache)
        # What is public, for each shape that the package has had.
        self._public: dict[str, Public] = {}
        self._saved: FrameworkTree | None = None

    def with_files(self, files: Mapping[str, bytes | None]) -> "FrameworkTree":
        tree = copy(self)
        tree.overlay, tree.memo = {**self.overlay, **files}, {}
        vars(tree).pop("source", None)
        return tree

    def with_unsaved(self, files: Mapping[str, bytes]) -> "FrameworkTree":
        """Return a state that lasts for a keystroke: nothing of it is stored, and what is public is as it was saved."""
        tree = self.with_files(files)
        tree.cache, tree._saved = Cache(self.cache.folder, read_only=True), self
        return tree

    @property
    def editable(self) -> bool:
        """An installed package and a wheel are never changed."""
        return self._disk.files.layout == "checkout"

    @cached_property
    def source(self) -> Source:
        # Each file is parsed in full when its own docstrings are checked.
        return Source(_Snapshot(self, self._disk), self.cache, check_syntax=False)

    @property
    def public(self) -> Public:
        """Finding it reads every public module, so it is kept until more than docstrings and comments change."""
        if self._saved:
            return self._saved.public
        shape = self._shape()
        if not self.knows_public():
            self._public[shape] = self.source.public
            self.cache.put("public", shape, self._public[shape])
        return self._public[shape]

    def knows_public(self) -> bool:
        shape = self._shape()
        if shape not in self._public and (stored := self.cache.get("public", shape)):
            self._public[shape] = Public(*stored)
        return shape in self._public

    def walk(self, folder: str = "") -> list[str]:
        """Return the Python files under a folder, sorted."""
        prefix = folder + "/" if folder else ""
        paths = (
            path for path in sorted({*self._disk.modules, *self.overlay}) if self.overlay.get(path, b"") is not None
        )
        return [
            path for path in paths if path.startswith(prefix) and path.startswith(PACKAGE) and path.endswith(PYTHON)
        ]

    def digest(self, path: str) -> str | None:
        """The digest of the package itself is its shape, which is all that a look-up of a name depends on."""
        if path == PACKAGE:
            return self._shape()
        return super().digest(path) if path in self.overlay else self._disk.digest(path)

    def _shape(self) -> str:
        if PACKAGE not in self.memo:
            shapes = {path: shape_of(data) for path, data in self.overlay.items() if path.endswith(PYTHON)}
            changed = sorted(path + shape for path, shape in shapes.items() if shape != self._disk.shape(path))
            self.memo[PACKAGE] = digest(os.fsencode("".join([self._disk.whole_shape, *changed])))
        return str(self.memo[PACKAGE])

    def _data(self, path: str) -> bytes:
        data = self.overlay[path] if path in self.overlay else self._disk.read(path)
        if data is None:
            raise UserError(f"{path}：文件不存在、无法读取或过大", f"{path}: is missing, unreadable or too large")
        return data

    def as_read(self, path: str) -> bytes | None:
        return self._disk.read(path)

    def read_now(self, files: Iterable[str]) -> None:
        for path in files:
            self._disk.read(path)

    def save_index(self) -> None:
        self._disk.save()
        if self.pages:
            self.pages.save_index()

    def exists(self, path: str) -> bool:
        if not path.startswith(PACKAGE):
            return self.pages is not None and self.pages.exists(path)
        if path in self.overlay:
            return self.overlay[path] is not None
        folder, _, name = path.rpartition("/")
        return name in self._disk.listing(folder + "/")

    def label_paths(self, label: str) -> list[str]:
        return self.pages.label_paths(label) if self.pages else []

    def has_title(self, title: str) -> bool:
        return self.pages is not None and self.pages.has_title(title)

    @cached_property
    def facts(self) -> dict[str, Facts]:
        return {}


class _Snapshot:
    """The files of a tree, for its source to read."""

    def __init__(self, tree: FrameworkTree, disk: Disk) -> None:
        self.location, self.layout = disk.files.location, disk.files.layout
        self._overlay, self._disk = tree.overlay, disk

    def read(self, path: str) -> bytes | None:
        return self._overlay[path] if path in self._overlay else self._disk.read(path)

    def listing(self, folder: str) -> Iterable[str]:
        names = set(self._disk.listing(folder))
        for path, data in self._overlay.items():
            name, slash, _ = path[len(folder) :].partition("/")
            if path.startswith(folder) and data is not None:
                names.add(name + slash)
            elif path.startswith(folder) and not slash:
                names.discard(name)
        return names

    def path_of(self, path: str) -> Path | None:
        return self._disk.files.path_of(path)
