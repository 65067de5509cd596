"""Which docstrings the English site shows, and under which labels."""

from collections.abc import Iterator
from contextlib import suppress

from docpair.conventions.paths import english_label
from docpair.source.api import UNREADABLE, Api, Public
from docpair.source.catalog import Catalog, rank
from docpair.source.describe import defined_as, describe
from docpair.source.objects import Bound, Definition, Made, Object, Scope


def find_public(catalog: Catalog) -> Public:
    names = sorted(catalog.everything, key=rank)
    files: dict[str, dict[str, str]] = {}
    for name in (*names, *catalog.distinct_members(names)):
        with suppress(*UNREADABLE):
            found = catalog.resolver.resolve(name)
            found = found.method if isinstance(found, Bound) else found
            if isinstance(found, Definition | Made):
                chosen, identity = files.setdefault(found.scope.file, {}), defined_as(found)
                if identity not in chosen or _likeness(identity, name) > _likeness(identity, chosen[identity]):
                    chosen[identity] = name
    labels = {english_label(name).lower(): name for name in reversed(names)}
    # A module that cannot be parsed hides its names, and is listed so that it gets reported.
    listed = {path: list(files.get(path, {}).values()) for path in sorted({*files, *catalog.modules.loaded_files()})}
    return Public(listed, labels)


def _likeness(identity: str, name: str) -> tuple[bool, bool]:
    """An author knows a docstring by its definition: `Layer.train`, and not a subclass's `train` or a second name."""
    defined, public = identity.split("."), name.split(".")
    return defined[-1] == public[-1], defined[-2:] == public[-2:]


def apis_in(catalog: Catalog, path: str) -> Iterator[Api]:
    """Describe what a file defines, public or not, and the members of its classes."""
    name = path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")
    with suppress(*UNREADABLE):
        yield from _defined(catalog, catalog.modules.load(name, path))


def _defined(catalog: Catalog, scope: Scope) -> Iterator[Api]:
    for name in scope.facts["names"]:
        binding = scope.binding(name)
        if name.startswith("_") or binding is None or binding[1][0] not in ("def", "class"):
            continue
        with suppress(*UNREADABLE):
            found: Object | None = catalog.resolver.value(scope, name, *binding)
            if isinstance(found, Definition):
                yield describe(catalog.resolver, found.qualified, found)
                yield from _defined(catalog, found.body) if found.is_class else ()
