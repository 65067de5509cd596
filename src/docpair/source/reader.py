"""`Source`, which answers every question about the English side."""

import os
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial, wraps
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar, cast

from docpair.cache import Cache, stamp
from docpair.source.api import UNREADABLE, Api, Lookup, Member, Public
from docpair.source.files import PACKAGE_INIT, Files, FolderFiles, RecordedFiles, open_files

if TYPE_CHECKING:
    from docpair.source.catalog import Catalog

_MAX_NAME = 300
_FEW_FILES = 50
_Method = TypeVar("_Method", bound=Callable[..., Any])


def _one_at_a_time(method: _Method) -> _Method:
    """The resolver tells a cycle by what is under way, so two threads must not be in it at once."""

    @wraps(method)
    def locked(source: "Source", *args: object, **options: object) -> object:
        with source._lock:
            return method(source, *args, **options)

    return cast("_Method", locked)


class Source:
    """One state of the framework. Files are read on demand, once; `unchanged` tells when to open a new one."""

    def __init__(self, files: Files, cache: Cache, *, check_syntax: bool = True) -> None:
        """Without `check_syntax`, a file whose error lies within the body of a definition is read all the same."""
        self.files = files
        self.layout = files.layout
        self.location = files.location
        self._cache = cache
        self._check_syntax = check_syntax
        self._recorded = RecordedFiles(files)
        self._lock = RLock()
        self._lookups: dict[str, Lookup] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """A worker process that is not forked reads the source afresh."""
        return partial(Source, check_syntax=self._check_syntax), (self.files, self._cache)

    @property
    def reads(self) -> dict[str, str | None]:
        """The digest of each file and folder (`paddle/nn/`) behind the answers so far; None if unreadable."""
        return self._recorded.reads

    def unchanged(self, reads: Mapping[str, str | None]) -> bool:
        # Hashing the files takes far longer than seeing that they have lain still since they last passed.
        places = [self.location] if self.layout == "wheel" else [f"{self.location}/{path}" for path in reads]
        stamps = list(map(stamp, places)) if self._cache.folder and len(reads) > _FEW_FILES else [0]
        key = f"{reads} {stamps}"
        if all(stamps) and self._cache.get("passed", key):
            return True
        passed = self._recorded.unchanged(reads)
        if passed and all(stamps):
            self._cache.put("passed", key, True)
        return passed

    def check_all_syntax(self) -> None:
        """From now on, parse each file in full even if its hash shows that it is as it was released."""
        self._recorded.trust_installer = False

    @cached_property
    def version(self) -> str:
        """The release, or `develop` for a source that was never built."""
        for path in ("paddle/version/__init__.py", "paddle/version.py", PACKAGE_INIT):
            if match := re.search(
                r"""(?m)^(?:full_version|__version__) *= *["']([^"'\n]+)""", self.read_text(path) or ""
            ):
                return match[1]
        return "develop"

    def read_text(self, relpath: str) -> str | None:
        """Return a file such as `paddle/tensor/math.py`, or None if it is missing or not UTF-8."""
        return self._recorded.text(relpath)

    def path_of(self, relpath: str) -> Path | None:
        return self.files.path_of(relpath)

    def lookup(self, name: str) -> Lookup:
        if name not in self._lookups:
            self._lookups[name] = self._lookup(name)
        return self._lookups[name]

    @_one_at_a_time
    def members(self, class_name: str) -> list[Member]:
        """List a class's public members, its own first."""
        return self._catalog.members(class_name)

    @_one_at_a_time
    def public_names(self, module: str | None = None) -> list[str]:
        """List the full names in one module's `__all__`, or in those of all public modules (which reads them all)."""
        return self._catalog.everything if module is None else self._catalog.exported_by([module])

    @_one_at_a_time
    def canonical_name(self, name: str) -> str:
        """Return the public name that gets the English page; `name` if it has none. Reads all public modules."""
        return self._catalog.canonical(name)

    @_one_at_a_time
    def name_of_label(self, label: str) -> str | None:
        """Return the public name behind an English label such as `api_paddle_flip`, whether canonical or not."""
        return self._catalog.labelled("paddle", label.lower().removeprefix("api_")[:_MAX_NAME])

    @_one_at_a_time
    def near_names(self, name: str) -> list[str]:
        """Suggest up to three names, the best first."""
        return self._catalog.near(name) if len(name) <= _MAX_NAME else []

    @cached_property
    @_one_at_a_time
    def public(self) -> Public:
        """Finding this reads all public modules."""
        from docpair.source.public import find_public

        return find_public(self._catalog)

    @_one_at_a_time
    def apis_in(self, path: str) -> list[Api]:
        """Describe the functions, classes and methods of a file whose names do not start with an underscore."""
        from docpair.source.public import apis_in

        return list(apis_in(self._catalog, path))

    @_one_at_a_time
    def lacks(self, name: str) -> bool:
        """Tell whether a name is certainly absent. This is quicker than `lookup`."""
        return len(name) <= _MAX_NAME and self._catalog.lacks(name)

    @_one_at_a_time
    def is_unindexed(self, name: str) -> bool:
        """Tell whether the official build certainly cannot expand a `COPY-FROM` of this name."""
        from docpair.source.indexed import is_indexed

        with suppress(*UNREADABLE):
            return not is_indexed(self._catalog, name)
        return False

    @_one_at_a_time
    def indexed_alias(self, name: str) -> str | None:
        """Find a name of the same object that the official build indexes."""
        from docpair.source.indexed import indexed_alias

        with suppress(*UNREADABLE):
            return indexed_alias(self._catalog, name)
        return None

    @cached_property
    def _catalog(self) -> "Catalog":
        # Imported here, so that a run answered from the cache never loads the parser.
        from docpair.source.catalog import Catalog
        from docpair.source.modules import Modules
        from docpair.source.patches import PatchedResolver

        return Catalog(PatchedResolver(Modules(self._recorded, self._cache, check_syntax=self._check_syntax)))

    @_one_at_a_time
    def _lookup(self, name: str) -> Lookup:
        if len(name) > _MAX_NAME or not all(map(str.isidentifier, name.split("."))):
            return Lookup("absent")
        try:
            api = self._catalog.api(name)
        except UNREADABLE:
            return Lookup("unknown")
        return Lookup("absent" if api is None else "found", api)


def open_source(path: Path, cache: Cache) -> Source:
    """Open a site-packages folder, the package in it, a checkout, its `python` folder or a wheel."""
    return Source(open_files(path), cache)


def installed_source(cache: Cache) -> Source | None:
    """Find the `paddle` that this interpreter would import, without importing it."""
    for folder in sys.path:
        if os.path.isfile(os.path.join(folder, PACKAGE_INIT)):
            return Source(FolderFiles(Path(os.path.abspath(folder))), cache)
    return None
