"""Find and outline modules by their dotted names."""

from docpair.cache import Cache
from docpair.source import quirks
from docpair.source.api import Unknown
from docpair.source.files import COMPILED, RecordedFiles
from docpair.source.objects import Scope
from docpair.source.outline import Outline, outline
from docpair.source.split import UNPARSABLE, syntax_error

# Below this size, outlining a module is as quick as fetching its outline.
CACHED_FROM = 12_000


class Modules:
    def __init__(self, files: RecordedFiles, cache: Cache, *, check_syntax: bool = True) -> None:
        self.files = files
        self.cache = cache
        self._check_syntax = check_syntax
        self._loaded: dict[tuple[str, str], Scope | None] = {}
        self._paths: dict[str, str | None] = {"paddle": "paddle/__init__.py"}

    def find(self, name: str) -> Scope | None:
        """Return a module, or None if there is none. Raise Unknown if it cannot be read."""
        path = self.path(name)
        if path is None and (name in quirks.GENERATED_MODULES or name.endswith(quirks.GENERATED_ENDINGS)):
            raise Unknown
        return None if path is None else self.load(name, path)

    def load(self, name: str, path: str) -> Scope:
        if (name, path) not in self._loaded:
            self._loaded[name, path] = self._read(name, path)
        module = self._loaded[name, path]
        if module is None:
            raise Unknown
        return module

    def loaded_files(self) -> list[str]:
        """List the Python files that were asked for, whether they could be read or not."""
        return [path for _, path in self._loaded if path.endswith(".py")]

    def path(self, name: str) -> str | None:
        """Return a module's file, or its folder if it is a package without `__init__.py`."""
        if name not in self._paths:
            self._paths[name] = self._search(name)
        return self._paths[name]

    def children(self, name: str) -> list[str]:
        """Name the modules and packages in a package."""
        folder = self.folder(name)
        entries = self.files.listing(folder) if folder else ()
        stems = {entry.rstrip("/").partition(".")[0] for entry in entries}
        return sorted(f"{name}.{stem}" for stem in stems if stem.isidentifier() and stem != "__init__")

    def folder(self, name: str) -> str | None:
        """Return a package's folder; None for any other module."""
        path = (self.path(name) or "?").removesuffix("__init__.py").removesuffix("__init__.pyi")
        return path if path.endswith("/") else None

    def _search(self, name: str) -> str | None:
        if name in quirks.STUBS and (stub := self.path(quirks.STUBS[name])):
            return stub
        parent, _, stem = name.rpartition(".")
        folder = self.folder(parent) if parent else None
        if folder is None:
            return None
        entries = self.files.listing(folder)
        inside = self.files.listing(f"{folder}{stem}/") if stem + "/" in entries else ()
        for suffix in (".py", ".pyi"):
            if "__init__" + suffix in inside:
                return f"{folder}{stem}/__init__{suffix}"
            if stem + suffix in entries:
                return folder + stem + suffix
        compiled = (entry for entry in entries if entry.endswith(COMPILED) and entry.partition(".")[0] == stem)
        found = min(compiled, default=stem + "/")
        return folder + found if found in entries else None

    def _read(self, name: str, path: str) -> Scope | None:
        if path.endswith("/"):
            # A folder that shows nothing may be unreadable, or waiting for the build.
            return Scope(name, path, "", outline("")) if self.files.listing(path) else None
        text = None if path.endswith(COMPILED) else self.files.text(path)
        facts = None if text is None else self._outline(path, text)
        return None if text is None or facts is None else Scope(name, path, text, facts)

    def _outline(self, path: str, text: str) -> Outline | None:
        key = self.files.reads[path] if len(text) >= CACHED_FROM else None
        stored = self.cache.get("outline", key) if key else None
        checked, facts = stored or (False, None)
        # An outline skips the bodies, so a file that someone may have edited is first parsed in full.
        # Stubs are generated, and not always valid in every part.
        check = self._check_syntax and not (checked or path.endswith(".pyi") or self.files.as_released(path))
        if check and syntax_error(text):
            return None
        try:
            found: Outline = facts or outline(text)
        except UNPARSABLE:
            return None
        if key and (check or (not stored and _is_worth_storing(text, found))):
            self.cache.put("outline", key, (check, found))
        return found


def _is_worth_storing(text: str, found: Outline) -> bool:
    """Writing a file takes as long as outlining a few long functions."""
    return len(text) > 5 * CACHED_FROM or len(found["names"]) > 50
