"""Where an address leads in the tree, as the site resolves it. Nothing is fetched, and no target is read."""

import posixpath
from typing import Literal, NamedTuple
from urllib.parse import unquote

from docpair.conventions import site
from docpair.pages.view import TreeView
from docpair.text.patterns import lazy

_ELSEWHERE = lazy(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_PATH = lazy(r"[^?#]*")


class Target(NamedTuple):
    """`path` is relative to `docs`, and starts with `..` if it leaves it. The address has it at `start:end`."""

    path: str
    base: Literal["page", "docs", "site"]
    start: int
    end: int

    @property
    def is_outside(self) -> bool:
        return self.path.partition("/")[0] == ".."


def locate(page: str, address: str) -> Target | None:
    """Return None for an address that the tree cannot answer for: another site, another version, or this very page."""
    on_site = site.path_on_site(address)
    if on_site is None and _ELSEWHERE.match(address):
        return None
    start = len(address) - len(on_site) if on_site is not None else int(address.startswith("/"))
    found = _PATH.match(address, start)
    # The site takes a slash after a page's name.
    written = found[0].rstrip("/") if found else ""
    if not written:
        return None
    base: Literal["page", "docs", "site"] = "site" if on_site is not None else "docs" if start else "page"
    folder = posixpath.dirname(page) if base == "page" else ""
    path = posixpath.normpath(f"{folder or '.'}/{unquote(written)}")
    return Target(path, base, start, start + len(written))


def document_of(path: str) -> str:
    """Return a page's path without its suffix. Any other path is left as it is."""
    return path.rpartition(".")[0] if path.endswith((".html", *site.SOURCES)) else path


def source_of(document: str, tree: TreeView) -> str | None:
    return next((document + suffix for suffix in site.SOURCES if tree.exists(document + suffix)), None)


def is_served(path: str, tree: TreeView) -> bool:
    """Tell whether a path within `docs` is a file, a folder, a page under its own suffix or `.html`, or is built."""
    if path == "." or site.is_built(document := document_of(path)):
        return True
    # Sphinx drops `.md` from a link, and looks for a page of any kind.
    is_page = path.endswith((".html", ".md")) or path == document
    return (is_page and source_of(document, tree) is not None) or tree.exists(path)
