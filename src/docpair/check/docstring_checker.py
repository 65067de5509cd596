"""The checker of a framework tree. It differs from that of pages only in what it reads and which rules it runs."""

from collections.abc import Iterable
from copy import copy

from docpair.check import Checker
from docpair.check.results import PageResult, Reads, Results
from docpair.check.selection import Selection
from docpair.framework.tree import FrameworkTree
from docpair.pages.tree import Tree


class DocstringChecker(Checker):
    """Of the files in `named`, it also checks the docstrings that the English site does not show."""

    tree: FrameworkTree

    def __init__(
        self, tree: FrameworkTree, selection: Selection, *, wants_edits: bool = True, fixing: bool = False
    ) -> None:
        super().__init__(tree, tree.source, selection, wants_edits=wants_edits, fixing=fixing)
        self._choose(frozenset())

    def naming(self, paths: Iterable[str]) -> "DocstringChecker":
        checker = copy(self)
        checker._choose(frozenset(paths))
        return checker

    def _choose(self, named: frozenset[str]) -> None:
        self.named = named
        # A result rests on the shape of the package, which the tree tracks, and not on the files that were read.
        key = f"{self.tree.docs} {self.tree.editable} {self.selection.key} {self.wants_edits}"
        self._results = Results(self.tree.cache, f"{key} {sorted(named)}", None)

    def on(self, tree: Tree) -> "DocstringChecker":
        assert isinstance(tree, FrameworkTree)
        checker = copy(self)
        checker.tree, checker.source = tree, tree.source
        return checker

    def pages_in(self, folders: Iterable[str] = ("",)) -> list[str]:
        """Return the files that bear on the public docstrings."""
        starts = tuple(folder and folder + "/" for folder in folders)
        return [
            path for path in self.tree.public.files if path.startswith(starts) and not self.selection.excludes(path)
        ]

    def _run(self, paths: list[str]) -> tuple[dict[str, PageResult], Reads]:
        from docpair.check.docstrings import FileJob
        from docpair.check.workers import run_job

        return run_job(FileJob(self.tree, self.selection, self.named, self.wants_edits), paths)
