"""The one engine behind the command line, the editor, the preview and the review."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from docpair.check.findings import Finding, Report
from docpair.check.results import PageResult, Reads, Results
from docpair.check.selection import Selection
from docpair.conventions.paths import CHECKED_FOLDERS
from docpair.pages.tree import Tree
from docpair.text.files import shown_path
from docpair.workspace import Workspace

if TYPE_CHECKING:
    from docpair.check.docstring_checker import DocstringChecker
    from docpair.source import Source

__all__ = ["Checker", "Finding", "Report", "Selection", "open_checker", "open_docstring_checker"]


class Checker:
    """Checks pages of one tree. Every safe fix that it gives has been proved.

    Without `wants_edits`, a fix tells only whether it is safe. With `fixing`, safe fixes have their edits all the same,
    and a page's findings are not cut off at what a person would read.
    """

    def __init__(
        self,
        tree: Tree,
        source: "Source | None",
        selection: Selection,
        *,
        wants_edits: bool = True,
        fixing: bool = False,
        results: Results | None = None,
    ) -> None:
        self.tree = tree
        self.source = source
        self.selection = selection
        self.wants_edits = wants_edits
        self.fixing = fixing
        key = f"{tree.root} {source and (source.location, source.version)} {selection.key} {wants_edits} {fixing}"
        self._results = results or Results(tree.cache, key, source)

    def on(self, tree: Tree) -> "Checker":
        """Return a checker for another state of the tree, which checks again only what that state affects."""
        return Checker(
            tree, self.source, self.selection, wants_edits=self.wants_edits, fixing=self.fixing, results=self._results
        )

    def pages_in(self, folders: Iterable[str] = CHECKED_FOLDERS) -> list[str]:
        found = (path for folder in folders for path in self.tree.walk(folder))
        return [path for path in found if not self.selection.excludes(path)]

    def check(self, paths: Sequence[str]) -> Report:
        """Check those pages, with knowledge of the whole tree."""
        results = {path: result for path in paths if (result := self._results.get(path, self.tree))}
        if stale := [path for path in paths if path not in results]:
            fresh, reads = self._run(stale)
            self._results.update(fresh, reads)
            results |= fresh
        if not self.tree.overlay:
            self._results.save()
            self.tree.save_index()
        findings = [finding for path in paths for finding in results[path].findings if finding.path == path]
        # Two pages can lead to the same finding in the framework.
        findings += sorted({finding for path in paths for finding in results[path].findings if finding.path != path})
        unresolved = frozenset(name for result in results.values() for name in result.unresolved)
        return Report(findings, len(paths), unresolved)

    def _run(self, paths: list[str]) -> tuple[dict[str, PageResult], Reads]:
        from docpair.check.workers import Job, run_job

        return run_job(Job(self.tree, self.source, self.selection, self.wants_edits, self.fixing), paths)


def open_checker(
    workspace: Workspace,
    select: Iterable[str] | None = None,
    ignore: Iterable[str] = (),
    *,
    wants_edits: bool = True,
    fixing: bool = False,
) -> Checker:
    selection = Selection(workspace.settings, select, ignore, shown_path(workspace.settings_file or "."))
    return Checker(workspace.tree, workspace.source, selection, wants_edits=wants_edits, fixing=fixing)


def open_docstring_checker(
    workspace: Workspace,
    select: Iterable[str] | None = None,
    ignore: Iterable[str] = (),
    *,
    wants_edits: bool = True,
    fixing: bool = False,
) -> "DocstringChecker":
    """Check the Paddle checkout that the workspace is in, or else its source."""
    from docpair.check.docstring_checker import DocstringChecker

    tree, file = workspace.framework, shown_path(workspace.settings_file or ".")
    selection = Selection(workspace.settings, select, ignore, file, prefix=tree.prefix)
    return DocstringChecker(tree, selection, wants_edits=wants_edits, fixing=fixing)
