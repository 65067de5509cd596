"""A checkout's settings, baseline and other side, kept in step with the disk."""

import os
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from docpair.cache import Cache
from docpair.check import Selection
from docpair.check.baseline import Key, read_baseline
from docpair.conventions.paths import DOCS_PREFIX
from docpair.settings import SETTINGS_FILES, Settings, find_settings
from docpair.source import Source
from docpair.text.files import shown_path
from docpair.text.messages import Msg, UserError
from docpair.workspace import find_docs, find_source

Stamp = tuple[int, int, int] | None

_WITHOUT = {
    "settings": Msg(
        "{error}。修正之前，将沿用上次有效的设置（或默认设置），且不提供“全部修复”。",
        "{error}. Until that is mended, the last good settings (or the defaults) apply, and there is no fix-all.",
    ),
    "baseline": Msg("{error}。将显示所有问题。", "{error}. All findings are shown."),
    "source": Msg("{error}。将不与英文一侧比较。", "{error}. Pages are not compared with the English side."),
    "docs": Msg("{error}。将不使用中文一侧。", "{error}. The Chinese side is not used."),
}


class Options(NamedTuple):
    """What the command line says, which wins over the settings."""

    source: str | None
    docs: str | None
    lang: str | None


class Setup:
    """Whatever cannot be read is done without, and explained in `troubles`."""

    def __init__(self, root: Path, options: Options, cache: Cache, prefix: str = DOCS_PREFIX) -> None:
        self._root, self._options, self._cache, self._prefix = root, options, cache, prefix
        self._has_settings = False
        self._stamps: dict[Path, Stamp] = {}
        self._source_stamps: dict[str, Stamp] = {}
        self.settings = Settings()
        self.selection = Selection(self.settings, prefix=prefix)
        self.baseline: Counter[Key] = Counter()
        self.source: Source | None = None
        self.troubles: dict[str, Msg] = {}
        self.update()

    def update(self) -> bool:
        """Read again what has changed, and tell whether anything has. This is cheap enough to do every second."""
        before = self.settings
        edited = not self._stamps or any(_stamp(file) != stamp for file, stamp in self._stamps.items())
        if edited:
            self._stamps = {self._root / name: _stamp(self._root / name) for name in SETTINGS_FILES}
            self._read_settings()
            self._read_baseline()
        return self._update_other_side(before) or edited

    def _update_other_side(self, before: Settings) -> bool:
        source = self.source
        if source is None or self.settings.source != before.source or self._is_stale(source):
            self._open_source()
        return self.source is not source

    def _read_settings(self) -> None:
        self.troubles.pop("settings", None)
        try:
            settings, file = find_settings(self._root)
            self.selection = Selection(settings, settings_file=shown_path(file or "."), prefix=self._prefix)
        except UserError as error:
            self._note("settings", error)
        else:
            self._has_settings, self.settings = True, settings

    def _read_baseline(self) -> None:
        self.troubles.pop("baseline", None)
        self.baseline = Counter()
        if self.settings.baseline:
            file = self._root / self.settings.baseline
            self._stamps[file] = _stamp(file)
            try:
                self.baseline = read_baseline(file)
            except UserError as error:
                self._note("baseline", error)

    def _open_source(self) -> None:
        self.troubles.pop("source", None)
        self.source, self._source_stamps = None, {}
        try:
            # Settings that could never be read may name another source than the installed one.
            if self._has_settings or self._options.source:
                self.source = find_source(self._options.source, self.settings, self._root, self._cache)
        except UserError as error:
            self._note("source", error)

    def _is_stale(self, source: Source) -> bool:
        """Only files that are new to us or have a new stamp are read to find out."""
        whole = _stamp(source.location) if source.layout == "wheel" else None
        stamps = {path: whole or _stamp(os.path.join(source.location, path)) for path in source.reads}
        suspects = {
            path: seen for path, seen in source.reads.items() if self._source_stamps.get(path, 0) != stamps[path]
        }
        self._source_stamps = stamps
        return bool(suspects) and not source.unchanged(suspects)

    def _note(self, part: str, error: UserError) -> None:
        self.troubles[part] = _WITHOUT[part].format(error=error.message)


class FrameworkSetup(Setup):
    """A Paddle checkout is its own source. Its other side is the docs checkout, `docs`."""

    docs: Path | None = None

    def _update_other_side(self, before: Settings) -> bool:
        docs, self.docs = self.docs, None
        self.troubles.pop("docs", None)
        try:
            self.docs = find_docs(self._options.docs, self.settings, self._root)
        except UserError as error:
            self._note("docs", error)
        return self.docs != docs


def _stamp(file: Path | str) -> Stamp:
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
