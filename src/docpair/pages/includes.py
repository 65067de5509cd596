"""What a page takes in with `.. include::`. Nothing outside the tree is ever read."""

import posixpath
from collections.abc import Iterator
from typing import Literal, NamedTuple

from docpair.pages.page import Page
from docpair.pages.view import TreeView
from docpair.rst import Block
from docpair.text.messages import UserError

# `unread` is a file of docutils' own, such as <isonum.txt>, or one of the checkout beside `docs`.
Trouble = Literal["missing", "unreadable", "outside", "circular", "unread"]


class Inclusion(NamedTuple):
    """All that one directive of a page brings in, through any further includes. `trouble` is the first met."""

    directive: Block
    pages: list[Page]
    trouble: Trouble | None = None
    trouble_path: str = ""


def inclusions(page: Page, tree: TreeView) -> Iterator[Inclusion]:
    for directive in page.doc.directives("include"):
        yield _follow(page, directive, tree)


def hosts(tree: TreeView) -> dict[str, list[Page]]:
    """Map each included file to the pages that take it in. Call it through `tree.remember`."""
    found: dict[str, list[Page]] = {}
    for path in tree.pages_with_includes():
        try:
            host = tree.page(path)
        except UserError:
            continue
        for included in {page.path for inclusion in inclusions(host, tree) for page in inclusion.pages}:
            found.setdefault(included, []).append(host)
    return found


def _follow(page: Page, directive: Block, tree: TreeView) -> Inclusion:
    pages: dict[str, Page] = {}
    troubles: list[tuple[Trouble, str]] = []
    # Each directive still to follow, with the files that lead to it.
    pending = [(page, directive, frozenset({page.path}))]
    while pending:
        holder, block, above = pending.pop()
        options = holder.doc.options(block)
        path = _path(page.path, holder.doc.argument(block).of(holder.text))
        if trouble := _trouble(path, tree):
            troubles.append((trouble, path))
        elif "literal" in options or "code" in options:
            continue
        elif path in above:
            # A page may quote a part of itself.
            if not any(option.startswith(("start-", "end-")) for option in options):
                troubles.append(("circular", path))
        elif path not in pages:
            try:
                inner = pages[path] = tree.page(path)
            except UserError:
                if "encoding" not in options:
                    troubles.append(("unreadable", path))
                continue
            pending += [(inner, nested, above | {path}) for nested in inner.doc.directives("include")]
    return Inclusion(directive, list(pages.values()), *min(troubles, key=lambda met: met[0] == "unread", default=()))


def _path(document: str, argument: str) -> str:
    """Sphinx starts from the page that it is building, even for an include within an include."""
    if argument.startswith("<"):
        return argument
    folder = "" if argument.startswith("/") else posixpath.dirname(document)
    return posixpath.normpath(posixpath.join(folder, "".join(argument.split("\n")).lstrip("/")))


def _trouble(path: str, tree: TreeView) -> Trouble | None:
    if path.startswith("../../"):
        return "outside"
    if path.startswith(("<", "../")):
        return "unread"
    if not tree.exists(path):
        return "missing"
    return None if tree.is_inside(path) else "outside"
