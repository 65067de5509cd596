"""The digest and facts of each file on disk, remembered between runs."""

import os
from typing import Any

from docpair.cache import Cache, digest, stamp
from docpair.conventions.paths import PAGE_FORMATS, is_overview
from docpair.pages.facts import Facts, read_facts
from docpair.processes import may_fork, share_out
from docpair.text.files import read_bytes
from docpair.text.messages import UserError

# Reading this many files again on each run is quicker than writing the index.
_FEW = 20
_FILES_PER_PROCESS = 500
_FILES_PER_TASK = 64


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
        if path.endswith(PAGE_FORMATS):
            self._pages[path] = data
        return data

    def digest(self, path: str) -> str | None:
        """Return None for a file that cannot be read."""
        entry = self._entry(path, with_facts=False)
        return entry[1] if entry else None

    def facts(self, paths: list[str]) -> dict[str, Facts]:
        unknown = [path for path in paths if (entry := self._unchanged(path)) is None or entry[2] is None]
        if len(unknown) > _FILES_PER_PROCESS and may_fork():
            # This process works from the back, and will need the Overviews again.
            unknown.sort(key=is_overview)
            with share_out(self._entries, unknown, per_process=_FILES_PER_PROCESS, per_task=_FILES_PER_TASK) as found:
                entries = {path: entry for some in found for path, entry in some.items()}
            self._current |= entries
            self._stored |= entries
            self._changes += len(entries)
        else:
            self._entries(unknown)
        known = self._current
        return {path: Facts._make(known[path][2] or Facts()) if path in known else Facts() for path in paths}

    def _entries(self, paths: list[str]) -> dict[str, list[Any]]:
        return {path: entry for path in paths if (entry := self._entry(path, with_facts=True))}

    def save(self) -> None:
        if self._changes > _FEW:
            self._cache.put("index", self._prefix[:-1], self._stored)
            self._changes = 0
            # Many files have changed, so this is no quick run anyway.
            self._cache.prune()

    def _unchanged(self, path: str) -> list[Any] | None:
        """Return what is known of a file without reading it."""
        entry = self._current.get(path)
        if entry is None and (stored := self._stored.get(path)) and stored[0] and stored[0] == self._stamp(path):
            entry = self._current[path] = stored
        return entry

    def _entry(self, path: str, with_facts: bool) -> list[Any] | None:
        entry = self._unchanged(path)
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
