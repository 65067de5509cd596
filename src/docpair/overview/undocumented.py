"""Which public APIs have no page, and which names are one API."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from docpair.conventions import paths
from docpair.pages.view import TreeView

if TYPE_CHECKING:
    from docpair.source import Api, Source

Identity = tuple[str, str]


def identity(api: "Api") -> Identity:
    """The same for all names of one API. Functions that a loop makes share a definition, but no docstring."""
    return api.defined_as, api.docstring


def unwritten_names(tree: TreeView, source: "Source") -> list[str]:
    """List the public names that have no page and are not hidden."""
    hidden = tuple(tree.text(paths.HIDDEN_APIS).split()) if tree.exists(paths.HIDDEN_APIS) else ()
    return [name for name in source.public_names() if not name.startswith(hidden) and not tree.api_page(name)]


def documented_apis(tree: TreeView, source: "Source") -> Iterator["Api"]:
    return filter(None, (source.lookup(paths.api_name(path)).api for path in tree.api_pages()))


def deserves_page(api: "Api") -> bool:
    """What is exported without a docstring is nearly always internal."""
    return api.kind in ("function", "class") and bool(api.docstring)
