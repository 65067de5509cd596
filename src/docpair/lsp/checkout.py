"""One docs checkout as the editor sees it: the files on disk, under the open buffers."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from docpair.cache import Cache
from docpair.check import Checker, Finding
from docpair.check.baseline import without_known
from docpair.check.findings import UNREADABLE
from docpair.check.results import Results
from docpair.lsp.documents import Document
from docpair.lsp.setup import Setup
from docpair.pages.page import Page
from docpair.pages.tree import Tree
from docpair.text.files import MAX_FILE_BYTES
from docpair.text.messages import Msg, UserError

_LITTER = ("_build", "__pycache__")
_TOO_LARGE = Msg(f"超过 {MAX_FILE_BYTES:,} 字节的上限", f"larger than the limit of {MAX_FILE_BYTES:,} bytes")


def is_content(path: str | None) -> bool:
    """Tell a path of a tree from one outside it, and from what tools leave there."""
    return path is not None and not any(name.startswith(".") or name in _LITTER for name in path.split("/"))


class Checkout:
    """Paths are relative to the `docs` folder."""

    def __init__(self, root: Path, setup: Setup, cache: Cache, encoding: str) -> None:
        self.root, self.setup = root, setup
        self.disk = self._read_disk(cache)
        self.buffers: dict[str, Document] = {}
        self._encoding = encoding
        self._unsaved: dict[str, bytes] = {}
        self._tree = self.disk
        self._results = self._new_results()

    @property
    def tree(self) -> Tree:
        """The tree as it would be if every buffer were saved."""
        if self._tree.overlay != self._unsaved:
            self._tree = self.disk.with_files(self._unsaved)
        return self._tree

    @property
    def watched(self) -> list[Path]:
        return [self.disk.docs]

    def is_affected_by(self, file: str, *, is_edit: bool) -> bool:
        """Tell whether a change on disk counts. An open file's buffer stands in for it."""
        path = self.disk.relative(file)
        return is_content(path) and not (is_edit and path in self.buffers)

    def checker(self, *, wants_edits: bool) -> Checker:
        """Some edits take a look at the whole tree, which is too much for a keystroke."""
        setup, results = self.setup, self._results[wants_edits]
        return Checker(self.tree, setup.source, setup.selection, wants_edits=wants_edits, results=results)

    def put(self, path: str, buffer: Document) -> None:
        self.buffers[path] = buffer
        # Each file in the overlay is indexed again at every keystroke, so the saved ones stay out of it.
        if self._is_saved(path, buffer):
            self._unsaved.pop(path, None)
        else:
            self._unsaved[path] = buffer.text.encode()

    def close(self, path: str) -> None:
        del self.buffers[path]
        self._unsaved.pop(path, None)
        # Changes to the file were not followed while it was open.
        self.reread_pages()

    def reread_pages(self) -> None:
        self._tree = self.disk = self._read_disk(self.disk.cache)
        for path, buffer in self.buffers.items():
            self.put(path, buffer)

    def catch_up(self, paths: Iterable[str]) -> bool:
        """Read the pages again if one of these has changed unseen, and tell whether it has.

        Ask before editing them: a closed file has no version to guard it, and some file systems report no changes.
        """
        closed = [path for path in paths if path not in self.buffers]
        then, now = (
            [(tree.exists(path), tree.digest(path)) for path in closed]
            for tree in (self.disk, self._read_disk(Cache(None)))
        )
        if then != now:
            self.reread_pages()
        return then != now

    def update_setup(self) -> bool:
        if changed := self.setup.update():
            self._results = self._new_results()
        return changed

    def findings(self, path: str, *, wants_edits: bool = False) -> list[Finding]:
        """Return what `docpair check` would report on the page."""
        if self.setup.selection.excludes(path):
            return []
        if self._is_too_large(path):
            return [Finding(path, 1, 1, 1, 1, UNREADABLE, "error", _TOO_LARGE)]
        return self.reported(self.checker(wants_edits=wants_edits), [path])

    def reported(self, checker: Checker, paths: Sequence[str]) -> list[Finding]:
        findings = checker.check(paths).findings
        return without_known(findings, self.setup.baseline, self.disk.prefix) if self.setup.baseline else findings

    def page(self, path: str) -> Page | None:
        """Return None for a file that is not reST or cannot be read. Its findings say why."""
        try:
            return self.tree.page(path) if path.endswith(".rst") and not self._is_too_large(path) else None
        except UserError:
            return None

    def document(self, path: str) -> Document:
        """Return a file's buffer, or the buffer that opening it would give. Raises `UserError` as `Tree.file` does."""
        if path in self.buffers:
            return self.buffers[path]
        data = self.tree.file(path).data if self.tree.exists(path) else None
        # Editors hide the BOM of a file that they load.
        return Document((self.disk.docs / path).as_uri(), (data or b"").decode("utf-8-sig"), self._encoding)

    def _read_disk(self, cache: Cache) -> Tree:
        return Tree(self.root, cache)

    def _is_saved(self, path: str, buffer: Document) -> bool:
        try:
            return self.disk.text(path) == buffer.text
        except UserError:
            return False

    def _is_too_large(self, path: str) -> bool:
        return len(self._unsaved.get(path, b"")) > MAX_FILE_BYTES

    def _new_results(self) -> dict[bool, Results]:
        # Stored results rest on framework files that our source has not read, and whose changes it would miss.
        return {wants_edits: Results(Cache(None), "", self.setup.source) for wants_edits in (False, True)}
