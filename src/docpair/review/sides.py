"""The two kinds of repository on GitHub: which of their files make a tree, and how those are laid out on disk."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from docpair.cache import Cache
from docpair.conventions.paths import CHECKED_FOLDERS, DOCS_PREFIX, HIDDEN_APIS, PAGE_FORMATS
from docpair.framework.disk import PYTHON
from docpair.framework.tree import PACKAGE, FrameworkTree
from docpair.pages.tree import Tree
from docpair.review.repository import Entry, Repository, is_safe_path
from docpair.source.files import MAX_SOURCE_BYTES, PACKAGE_INIT, FolderFiles
from docpair.text.files import MAX_FILE_BYTES

Entries = Mapping[str, Entry]


class Side(NamedTuple):
    """The tree is the folder `top`. A check reads its files that end in one of `read`; of others it needs the size."""

    top: str
    within: str
    read: tuple[str, ...]
    max_bytes: int

    def entries(self, listing: Entries) -> dict[str, Entry]:
        """Pick the tree's files from a repository's, and give them the tree's paths."""
        inside = (path for path in listing if path.startswith(self.top + self.within) and is_safe_path(path))
        return {path.removeprefix(self.top): listing[path] for path in inside}

    def is_in(self, listing: Entries) -> bool:
        if self is FRAMEWORK:
            return self.top + PACKAGE_INIT in listing
        return any(path.partition("/")[0] in CHECKED_FOLDERS for path in self.entries(listing))

    def contents(self, repository: Repository, commit: str, entries: Entries) -> dict[str, bytes]:
        readable = {
            self.top + path: entry
            for path, entry in entries.items()
            if path.endswith(self.read) and entry.size <= self.max_bytes
        }
        return {path.removeprefix(self.top): data for path, data in repository.blobs(commit, readable).items()}

    def lay_out(self, repository: Repository, commit: str, entries: Entries, scratch: Path) -> Tree:
        """Write what is read as plain files, and a hole of the right size for any other file."""
        contents = self.contents(repository, commit, entries)
        for path, entry in entries.items():
            file = scratch / self.top / path
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("wb") as stream:
                stream.write(contents.get(path, b""))
                stream.truncate(entry.size)
        if self is FRAMEWORK:
            return FrameworkTree(FolderFiles(scratch / self.top), Cache(None))
        return Tree(scratch, Cache(None))


DOCS = Side(DOCS_PREFIX, "", (*PAGE_FORMATS, HIDDEN_APIS), MAX_FILE_BYTES)
FRAMEWORK = Side("python/", PACKAGE, PYTHON, MAX_SOURCE_BYTES)
# All that a review needs of a repository, beside the files at its top.
FOLDERS = (DOCS.top, FRAMEWORK.top)


def without_links(entries: Entries) -> dict[str, Entry]:
    return {path: entry for path, entry in entries.items() if not entry.is_link}
