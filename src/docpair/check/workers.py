"""Check many pages on several cores."""

from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple, Protocol

from docpair.check.results import PageResult, Reads
from docpair.check.runner import check_pages
from docpair.check.selection import Selection
from docpair.conventions.paths import is_api_page, is_overview
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.processes import FORKS, share_out
from docpair.rules.base import Context

if TYPE_CHECKING:
    from docpair.source import Source

_PAGES_PER_PROCESS = 100 if FORKS else 500
# Enough to gain from taking them through one rule after another, and few enough for the processes to end together.
_PAGES_PER_TASK = 16
_PAGE_ONLY_GROUPS = ("markup", "typography")

Batch = tuple[dict[str, PageResult], Reads]


class Work(Protocol):
    def ordered(self, paths: list[str]) -> list[str]:
        """Put the files in the order in which to share them out."""

    def prepare(self, path: str) -> None:
        """Load what any process would need for such a file, so that the helpers inherit it."""

    def run(self, paths: list[str]) -> Batch: ...


class Job(NamedTuple):
    tree: Tree
    source: "Source | None"
    selection: Selection
    wants_edits: bool
    fixing: bool

    def new_context(self) -> Context:
        return Context(TreeView(self.tree), self.source, wants_edits=self.wants_edits, words=self.selection.words)

    def ordered(self, paths: list[str]) -> list[str]:
        # The pages of a folder need the same modules of the framework, so they stay together. Overviews come last,
        # since this process has scanned them for the index.
        return sorted(paths, key=lambda path: (is_overview(path), path.rpartition("/")))

    def prepare(self, path: str) -> None:
        if any(rule.group not in _PAGE_ONLY_GROUPS for rule in self.selection.rules_for(path)):
            self.tree.labels()

    def run(self, paths: list[str]) -> Batch:
        """Return each page's result, and the files of the framework that were read."""
        results: dict[str, PageResult] = {}
        for rules, same in groupby(paths, self.selection.rules_for):
            results |= check_pages(list(same), rules, self.new_context, fixing=self.fixing)
        for path in filter(is_api_page, paths) if self.source else ():
            if self.source and (rules := self.selection.docstring_rules_for(path)):
                from docpair.check.docstrings import check_documented

                results[path] = check_documented(self.tree, self.source, path, rules, results[path])
        return results, self.source.reads if self.source else {}


def run_job(job: Work, paths: list[str]) -> Batch:
    paths = job.ordered(paths)
    if len(paths) > _PAGES_PER_PROCESS:
        job.prepare(paths[0])
    results: dict[str, PageResult] = {}
    reads: Reads = {}
    with share_out(job.run, paths, per_process=_PAGES_PER_PROCESS, per_task=_PAGES_PER_TASK) as batches:
        for some, files in batches:
            results |= some
            reads |= files
    return results, reads
