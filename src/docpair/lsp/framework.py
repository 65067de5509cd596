"""A Paddle checkout as the editor sees it."""

from pathlib import Path

from docpair.cache import Cache
from docpair.check.docstring_checker import DocstringChecker
from docpair.framework.tree import PACKAGE, FrameworkTree
from docpair.lsp.checkout import Checkout, is_content
from docpair.lsp.setup import FrameworkSetup, Options
from docpair.pages.tree import Tree
from docpair.source.files import open_files
from docpair.text.messages import UserError
from docpair.workspace import find_framework


def checkout_of(file: Path) -> Path | None:
    """Return the Paddle checkout whose package holds a file. An installed package is nobody's to mend."""
    root = find_framework(file.parent)
    try:
        tree = root and FrameworkTree(open_files(root), Cache(None))
    except UserError:
        return None
    return root if tree and tree.editable and (tree.relative(file) or "").startswith(PACKAGE) else None


class FrameworkCheckout(Checkout):
    """Paths start at the package. Each open file is checked as `docpair check FILE` would."""

    setup: FrameworkSetup
    disk: FrameworkTree

    def __init__(self, root: Path, options: Options, cache: Cache, encoding: str) -> None:
        self._files = open_files(root)
        prefix = FrameworkTree(self._files, Cache(None)).prefix
        super().__init__(root, FrameworkSetup(root, options, cache, prefix), cache, encoding)
        self._checkers: dict[bool, DocstringChecker] = {}

    @property
    def tree(self) -> FrameworkTree:
        if self._tree is self.disk or self._tree.overlay != self._unsaved:
            self._tree = self.disk.with_unsaved(self._unsaved)
        assert isinstance(self._tree, FrameworkTree)
        return self._tree

    @property
    def watched(self) -> list[Path]:
        return [self.disk.docs / PACKAGE, *([self.disk.pages.docs] if self.disk.pages else [])]

    def is_affected_by(self, file: str, *, is_edit: bool) -> bool:
        """Saving an open file counts too, since it can change which names are public."""
        return any(is_content(tree.relative(file)) for tree in (self.disk, self.disk.pages) if tree)

    def checker(self, *, wants_edits: bool) -> DocstringChecker:
        checker = self._checkers.get(wants_edits)
        if checker is None or checker.named != self.buffers.keys():
            checker = DocstringChecker(self.tree, self.setup.selection, wants_edits=wants_edits).naming(self.buffers)
            self._checkers[wants_edits] = checker
        return checker.on(self.tree)

    def update_setup(self) -> bool:
        if changed := self.setup.update():
            self._checkers = {}
            self.reread_pages()
        return changed

    def _read_disk(self, cache: Cache) -> FrameworkTree:
        return FrameworkTree(self._files, cache, Tree(self.setup.docs, cache) if self.setup.docs else None)
