"""The entries of a page's toctrees."""

import posixpath
from typing import NamedTuple

from docpair.conventions.site import SOURCES
from docpair.pages.page import Page
from docpair.text.span import Span


class TocEntry(NamedTuple):
    """`document` is a path in `docs` without its suffix, or a pattern if the toctree has `:glob:`."""

    document: str
    span: Span
    is_pattern: bool


def resolve(page_path: str, target: str) -> str:
    """Resolve a path as Sphinx does: from the page's folder, or from `docs` if it starts with a slash."""
    folder = "" if target.startswith("/") else page_path.rpartition("/")[0]
    return posixpath.normpath(f"/{folder}/{target}").lstrip("/")


def toctree_entries(page: Page) -> list[TocEntry]:
    entries = []
    for toctree in page.doc.directives("toctree"):
        glob = "glob" in page.doc.options(toctree)
        for row in range(toctree.first + 1, toctree.last + 1):
            span = page.doc.row_span(row)
            target = span.of(page.text)
            if target.endswith(">") and "<" in target:
                target = target[target.rindex("<") + 1 : -1]
            if target in ("", "self") or target.startswith(":") or "://" in target:
                continue
            document = resolve(page.path, target)
            if document.endswith(SOURCES):
                document = document.rpartition(".")[0]
            entries.append(TocEntry(document, span, glob and any(char in target for char in "*?[")))
    return entries
