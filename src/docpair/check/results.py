"""Each page's findings, kept for as long as nothing that they rest on has changed."""

import json
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

from docpair.cache import Cache, digest
from docpair.check.findings import Finding
from docpair.pages.tree import Tree
from docpair.pages.view import Asked, still_holds
from docpair.rules.fixes import Fix
from docpair.text.messages import Msg
from docpair.text.span import Edit, Span

if TYPE_CHECKING:
    from docpair.source import Source

# So that checking one page loads and writes a small part of the whole.
_SHARDS = 16
_BARE_FIXES = {None: None, True: Fix(True, ()), False: Fix(False, ())}

# The files of the framework that a batch of pages was checked against, with their digests.
Reads = dict[str, str | None]


class PageResult(NamedTuple):
    """`asked` has the tree's answers to all that the rules asked, the page's own digest among them."""

    asked: Asked
    findings: list[Finding]
    unresolved: list[str]

    def __reduce__(self) -> tuple[object, ...]:
        return PageResult.unpack, (self.packed(""), "")

    def packed(self, page: str) -> list[Any]:
        """Return few and plain values, since named tuples are slow to store and to send. Repeats become 0."""
        rows: list[tuple[object, ...]] = []
        above = None
        for path, line, column, end_line, end_column, rule, severity, (zh, en), fix, quoted in self.findings:
            short_fix = fix and (_pack_fix(fix) if fix.edits or fix.elsewhere else fix.safe)
            place = (0 if path == page else path, line, column, end_line, end_column)
            rows.append((*place, rule, severity, zh, en, short_fix, 0 if quoted == above else quoted))
            above = quoted
        return [self.asked, rows, self.unresolved]

    @staticmethod
    def unpack(values: list[Any], page: str) -> "PageResult":
        asked, rows, unresolved = values
        findings, above = [], None
        for path, line, column, end_line, end_column, rule, severity, zh, en, fix, quoted in rows:
            above = above if quoted == 0 else quoted
            fix = _unpack_fix(fix) if fix and fix is not True else _BARE_FIXES[fix]
            place = (path or page, line, column, end_line, end_column)
            findings.append(Finding(*place, rule, severity, Msg(zh, en), fix, above))
        return PageResult(asked, findings, unresolved)


def _pack_fix(fix: Fix) -> list[Any]:
    elsewhere = [(path, *span, text) for path, (span, text) in fix.elsewhere]
    return [fix.safe, [(*span, text) for span, text in fix.edits], elsewhere]


def _unpack_fix(values: list[Any]) -> Fix:
    safe, edits, elsewhere = values
    here = tuple([Edit(Span(start, end), text) for start, end, text in edits])
    return Fix(safe, here, tuple([(path, Edit(Span(start, end), text)) for path, start, end, text in elsewhere]))


class Results:
    def __init__(self, cache: Cache, key: str, source: "Source | None") -> None:
        self._cache, self._key, self._source = cache, key, source
        # For each page of a shard: the name of its reads, and its result, still packed if it was stored.
        self._shards: dict[int, dict[str, Any]] = {}
        self._changed: set[int] = set()
        self._reads: dict[str, str] = {}
        self._current: dict[str, bool] = {}

    def get(self, path: str, tree: Tree) -> PageResult | None:
        stored = self._shard(_shard_of(path)).get(path)
        if stored is None:
            return None
        reads, result = stored
        if not (still_holds(result[0], tree) and self._is_current(reads)):
            return None
        return result if isinstance(result, PageResult) else PageResult.unpack(result, path)

    def update(self, results: Mapping[str, PageResult], reads: Reads) -> None:
        text = json.dumps(reads, sort_keys=True, separators=(",", ":"))
        name = digest(text.encode())
        self._reads[name], self._current[name] = text, True
        for path, result in results.items():
            self._shard(shard := _shard_of(path))[path] = (name, result)
            self._changed.add(shard)

    def save(self) -> None:
        for shard in self._changed if self._cache.folder else ():
            pages = {
                path: (name, result.packed(path) if isinstance(result, PageResult) else result)
                for path, (name, result) in self._shards[shard].items()
            }
            reads = {name: self._reads[name] for name, _ in pages.values()}
            self._cache.put("findings", f"{self._key} {shard}", [reads, pages])
        self._changed.clear()

    def _shard(self, shard: int) -> dict[str, Any]:
        if shard not in self._shards:
            reads, self._shards[shard] = self._cache.get("findings", f"{self._key} {shard}") or ({}, {})
            self._reads.update(reads)
        return self._shards[shard]

    def _is_current(self, name: str) -> bool:
        if name not in self._current:
            self._current[name] = self._source is None or self._source.unchanged(json.loads(self._reads[name]))
        return self._current[name]


def _shard_of(path: str) -> int:
    return crc32(os.fsencode(path)) % _SHARDS
