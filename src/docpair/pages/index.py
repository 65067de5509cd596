"""The digest and facts of each file on disk, remembered between runs."""

import os
from typing import Any

from docpair.cache import Cache, digest, stamp
from docpair.pages.facts import Facts, read_facts
from docpair.text.files import read_bytes
from docpair.text.messages import UserError

# Reading this many files again on each run is quicker than writing the index.
_FEW = 20


class FileIndex:
    """Answers for the files as they were when first asked about. Paths are relative to `docs`."""

    def __init__(self, docs: str, cache: Cache) -> None:
        self._prefix = docs + os.sep
        self._cache = cache
        # For each path: its stamp, its digest, and its facts once someone has asked for them.
        self._stored: dict[str, list[Any]] = cache.get("index", docs) or {}
        self._current: dict[str, list[Any]] = {}
        self._pages: dict[str, bytes] = {}
        self._changes = 0

    def read(self, path: str) -> bytes:
        """Read a page once, so that edits meet the text for which they were made."""
        if path in self._pages:
            return self._pages[path]
        # Taken first, so that a change in between shows on the next run.
        before = self._stamp(path)
        data = read_bytes(self._prefix + path)
        entry = self._stored.get(path)
        content = entry[1] if entry and before and entry[0] == before else digest(data)
        if entry is None or entry[:2] != [before, content]:
            entry = self._stored[path] = [before, content, entry[2] if entry and entry[1] == content else None]
            self._changes += 1
        self._current[path] = entry
        if path.endswith((".rst", ".md")):
            self._pages[path] = data
        return data

    def digest(self, path: str) -> str | None:
        """Return None for a file that cannot be read."""
        entry = self._entry(path, with_facts=False)
        return entry[1] if entry else None

    def facts(self, path: str) -> Facts:
        entry = self._entry(path, with_facts=True)
        return Facts._make(entry[2]) if entry else Facts()

    def save(self) -> None:
        if self._changes > _FEW:
            self._cache.put("index", self._prefix[:-1], self._stored)
            self._changes = 0
            # Many files have changed, so this is no quick run anyway.
            self._cache.prune()

    def _entry(self, path: str, with_facts: bool) -> list[Any] | None:
        entry = self._current.get(path)
        if entry is None and (stored := self._stored.get(path)) and stored[0] and stored[0] == self._stamp(path):
            entry = self._current[path] = stored
        if entry is None or (with_facts and entry[2] is None):
            try:
                data = self.read(path)
            except UserError:
                return None
            entry = self._current[path]
            if with_facts and entry[2] is None:
                entry[2] = read_facts(path, data)
                self._changes += 1
        return entry

    def _stamp(self, path: str) -> int:
        return stamp(self._prefix + path) if self._cache.folder else 0
