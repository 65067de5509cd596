"""Which names the official build indexes, and so can expand in a `COPY-FROM`.

Its `gen_doc.py` imports the package, and takes the `__all__` of each module that this has loaded, with the members of
the classes among them. To each of these objects it adds the name at its definition.
"""

from docpair.source import quirks
from docpair.source.catalog import Catalog
from docpair.source.describe import defined_as
from docpair.source.objects import Definition


def is_indexed(catalog: Catalog, name: str) -> bool:
    """Raises what is in `UNREADABLE` if the source does not say."""
    if _is_exported(catalog, name):
        return True
    found = catalog.resolver.resolve(name)
    return found is not None and name == _defining_name(catalog, defined_as(found)) and _has_export(catalog, name)


def indexed_alias(catalog: Catalog, name: str) -> str | None:
    """Return another name of the same object that is indexed."""
    if (alias := catalog.public_alias(name)) and _is_exported(catalog, alias):
        return alias
    found = catalog.resolver.resolve(name)
    defining = found and _defining_name(catalog, defined_as(found))
    return defining if defining and _has_export(catalog, defining) else None


def _is_exported(catalog: Catalog, name: str) -> bool:
    if not catalog.is_public(name):
        return False
    module = name.rpartition(".")[0]
    while module and catalog.modules.path(module) is None:
        module = module.rpartition(".")[0]
    return not catalog.exports("paddle") or (_is_loaded(catalog, module) and _is_reachable(catalog, module))


def _has_export(catalog: Catalog, name: str) -> bool:
    """The last resort reads every public module, which only a name that is about to be refused has to pay for."""
    method = f"{quirks.TENSOR}.{name.rpartition('.')[2]}"
    resolve = catalog.resolver.resolve
    if (alias := catalog.public_alias(name)) and _is_exported(catalog, alias):
        return True
    if (found := resolve(name)) and (other := resolve(method)) and defined_as(found) == defined_as(other):
        return True
    return _is_exported(catalog, catalog.canonical(name))


def _defining_name(catalog: Catalog, defined: str) -> str | None:
    """A method has none. Where a function has taken its module's name, the build tries the package instead."""
    module, _, last = defined.rpartition(".")
    if catalog.modules.path(module) is None:
        return None
    return defined if _is_reachable(catalog, module) else f"{module.rpartition('.')[0]}.{last}"


def _is_reachable(catalog: Catalog, module: str) -> bool:
    """The build evaluates each name, so a function that has taken a module's name hides all that is in it."""
    parent = module.rpartition(".")[0]
    is_hidden = isinstance(catalog.resolver.resolve(module), Definition)
    return not parent or (not is_hidden and _is_reachable(catalog, parent))


def _is_loaded(catalog: Catalog, module: str) -> bool:
    """A module of the table is taken for loaded as soon as its package imports it in every case."""
    if module not in quirks.NEVER_IMPORTED:
        return True
    package, _, last = module.rpartition(".")
    facts = catalog.resolver.module(package).facts
    imports = (expr for bindings in facts["names"].values() for _, expr, weak in bindings if not weak)
    named = [".".join(expr[1:]) for expr in imports if expr[0] in ("from", "module")]
    return any(last in name.split(".") for name in (*named, *(star for _, star in facts["stars"])))
