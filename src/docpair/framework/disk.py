"""The framework's files as they were first read, with their digests and shapes remembered between runs."""

import os
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from docpair.cache import Cache, digest, stamp
from docpair.source.files import COMPILED, Files
from docpair.source.quirks import NO_PYTHON
from docpair.text.patterns import lazy

PYTHON = (".py", ".pyi")
_MAX_DEPTH = 12  # A folder may link to itself.

_COMMENT_LINE = lazy(rb"\n(?: *#.*)?\r?(?![^\n])")


def shape_of(data: bytes | None) -> str:
    """Digest all of a file that can bear on another's docstrings: all but its own, its comments and its blank lines."""
    from docpair.source.split import without_docstrings

    text = (data or b"").decode(errors="replace")
    return "" if data is None else digest(_COMMENT_LINE.sub(b"", without_docstrings(text).encode()))


class Disk:
    def __init__(self, files: Files, cache: Cache) -> None:
        self.files = files
        self._cache = cache
        # For each path: its stamp, its digest and its shape.
        self._stored: dict[str, list[Any]] = cache.get("framework", files.location) or {}
        self._current: dict[str, list[Any]] = {}
        self._data: dict[str, bytes | None] = {}
        self._listings: dict[str, frozenset[str]] = {}

    def read(self, path: str) -> bytes | None:
        """Read a file once, so that edits meet the text for which they were made."""
        if path not in self._data:
            # Taken first, so that a change in between shows on the next run.
            before = self._stamp(path)
            data = self._data[path] = self.files.read(path)
            content, stored = None if data is None else digest(data), self._stored.get(path)
            self._current[path] = [before, content, stored[2] if stored and stored[1] == content else None]
        return self._data[path]

    def listing(self, folder: str) -> frozenset[str]:
        if folder not in self._listings:
            self._listings[folder] = frozenset(self.files.listing(folder))
        return self._listings[folder]

    def digest(self, path: str) -> str | None:
        content: str | None = self._entry(path)[1]
        return content

    def shape(self, path: str) -> str:
        entry = self._entry(path)
        if entry[2] is None:
            data = self.read(path)
            entry = self._current[path]
            entry[2] = shape_of(data)
        return str(entry[2])

    @cached_property
    def modules(self) -> list[str]:
        """Every file that Python could import, sorted."""
        return sorted(self._walk("paddle/"))

    @cached_property
    def whole_shape(self) -> str:
        """Without a cache there is no other state to tell this one from."""
        paths = self.modules if self._cache.folder else ()
        return digest(
            os.fsencode("".join(path + (self.shape(path) if path.endswith(PYTHON) else "") for path in paths))
        )

    def save(self) -> None:
        if any(self._stored.get(path) != entry for path, entry in self._current.items()):
            self._stored = {path: list(entry) for path, entry in (self._stored | self._current).items()}
            self._cache.put("framework", self.files.location, self._stored)

    def _entry(self, path: str) -> list[Any]:
        if path not in self._current:
            stored = self._stored.get(path)
            if stored and stored[0] and stored[0] == self._stamp(path):
                self._current[path] = list(stored)
            else:
                self.read(path)
        return self._current[path]

    def _stamp(self, path: str) -> int:
        location = self.files.location
        return stamp(location if self.files.layout == "wheel" else f"{location}/{path}") if self._cache.folder else 0

    def _walk(self, folder: str) -> Iterable[str]:
        for name in self.listing(folder):
            if name.endswith((*PYTHON, *COMPILED)):
                yield folder + name
            elif name[-1] == "/" and name[:-1].isidentifier() and name != "__pycache__/":
                is_wanted = folder + name not in NO_PYTHON and folder.count("/") < _MAX_DEPTH
                yield from self._walk(folder + name) if is_wanted else ()
