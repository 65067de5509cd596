"""The checker of a framework tree. It differs from that of pages only in what it reads and which rules it runs."""

from collections.abc import Iterable
from copy import copy
from functools import partial

from docpair.check import Checker
from docpair.check.results import PageResult, Reads, Results
from docpair.check.selection import Selection
from docpair.framework.tree import FrameworkTree
from docpair.pages.tree import Tree

_FEW_FILES = 100
_FILES_PER_TASK = 8


class DocstringChecker(Checker):
    """Of the files in `named`, it also checks the docstrings that the English site does not show."""

    tree: FrameworkTree

    def __init__(
        self, tree: FrameworkTree, selection: Selection, *, wants_edits: bool = True, fixing: bool = False
    ) -> None:
        super().__init__(tree, tree.source, selection, wants_edits=wants_edits, fixing=fixing)
        self._choose(frozenset())
        # The digests of files that are known to parse.
        self._sound: set[str | None] = set()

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
        if not self.tree.knows_public():
            self._find_public(starts)
        return [
            path for path in self.tree.public.files if path.startswith(starts) and not self.selection.excludes(path)
        ]

    def _find_public(self, starts: tuple[str, ...]) -> None:
        """That is work for one core. The others meanwhile parse the files that are likely to be checked."""
        from docpair.check.docstrings import sound_among
        from docpair.processes import meanwhile

        paths = [path for path in self.tree.walk() if path.startswith(starts)]
        many = paths if len(paths) > _FEW_FILES else []
        with meanwhile(partial(sound_among, self.tree), many, per_task=_FILES_PER_TASK) as found:
            _ = self.tree.public
        self._sound.update(*found)

    def _run(self, paths: list[str]) -> tuple[dict[str, PageResult], Reads]:
        from docpair.check.docstrings import FileJob
        from docpair.check.workers import run_job

        return run_job(FileJob(self.tree, self.selection, self.named, self._sound, self.wants_edits), paths)
