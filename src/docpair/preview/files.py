"""The preview's only way to a file. Paths are relative to `docs`, with forward slashes."""

import os
import posixpath
from functools import cached_property
from pathlib import Path

from docpair.cache import Cache
from docpair.conventions.paths import PAGE_FORMATS
from docpair.pages.tree import Tree
from docpair.text.files import decode, read_bytes
from docpair.text.messages import UserError

IMAGE_TYPES = {
    ".avif": "image/avif",
    ".bmp": "image/bmp",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
MAX_IMAGE_BYTES = 50_000_000


def image_type(path: str) -> str | None:
    return IMAGE_TYPES.get(posixpath.splitext(path)[1].lower())


def html_path(page: str) -> str:
    return posixpath.splitext(page)[0] + ".html"


def beside(page: str, target: str) -> str:
    """Resolve a path as Sphinx does. One that climbs out of the tree keeps its `..`, and so is refused."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), target)).lstrip("/")


class Files:
    """The files of the tree, less hidden ones and those that a symlink brings in from outside."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.docs = os.path.realpath(root / "docs")

    @cached_property
    def pages(self) -> list[str]:
        return [page for page in self._walked if page not in self.strays]

    @cached_property
    def strays(self) -> set[str]:
        """The symlinks that look like pages and lead outside."""
        return {page for page in self._walked if os.path.islink(f"{self.docs}/{page}") and not self.has(page)}

    @cached_property
    def _walked(self) -> list[str]:
        return Tree(self.root, Cache(None)).walk()

    def has(self, path: str) -> bool:
        # A backslash or a colon would name a folder, a drive or a network share on Windows.
        if not _is_plain(path) or any(char in path for char in "\\:\0"):
            return False
        file = os.path.join(self.docs, path)
        if not os.path.isfile(file):
            return False
        real = os.path.realpath(file)
        return real.startswith(self.docs + os.sep) and _is_plain(real[len(self.docs) + 1 :].replace(os.sep, "/"))

    def had_and_has(self, page: str) -> bool:
        return page in self.pages and self.has(page)

    def page_for(self, path: str) -> str | None:
        """Return the page that a path means, written with `.html`, with its own suffix or with none."""
        stem = posixpath.splitext(path)[0] if path.endswith((".html", *PAGE_FORMATS)) else path
        candidates = (path, *(stem + suffix for suffix in PAGE_FORMATS))
        return next((page for page in candidates if page.endswith(PAGE_FORMATS) and self.has(page)), None)

    def text(self, path: str) -> str:
        return decode(read_bytes(self._file(path)), path)

    def page_bytes(self, page: str) -> bytes:
        """Read a page quickly, for a search. Any other file, and one that cannot be read, is empty."""
        try:
            return read_bytes(f"{self.docs}/{page}") if page in self._page_set else b""
        except UserError:
            return b""

    @cached_property
    def _page_set(self) -> frozenset[str]:
        return frozenset(self.pages)

    def image(self, path: str) -> bytes:
        return read_bytes(self._file(path), MAX_IMAGE_BYTES)

    def _file(self, path: str) -> str:
        if not self.has(path):
            raise UserError(f"{path}：docs 目录中没有这个文件", f"{path}: no such file inside the docs folder")
        return os.path.join(self.docs, path)


def _is_plain(path: str) -> bool:
    return all(part and part[0] != "." for part in path.split("/"))
