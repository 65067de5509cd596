"""Check many pages on several cores."""

import gc
import marshal
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from docpair.check.results import PageResult, Reads
from docpair.check.runner import check_pages
from docpair.check.selection import Selection
from docpair.conventions.paths import api_name, is_api_page, is_overview
from docpair.pages.facts import Facts
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.processes import FORKS, open_pool, usable_cores
from docpair.rules.base import Context

if TYPE_CHECKING:
    from docpair.source import Source

_PAGES_PER_PROCESS = 100 if FORKS else 500
_PAGES_AT_ONCE = 48
# A helper holds three tasks that cannot be taken back, so they are small.
_PAGES_PER_TASK = 16
_PAGE_ONLY_GROUPS = ("markup", "typography")

Batch = tuple[dict[str, PageResult], Reads]


class Work(Protocol):
    @property
    def tree(self) -> Tree: ...

    @property
    def source(self) -> "Source | None": ...

    @property
    def selection(self) -> Selection: ...

    def run(self, paths: list[str]) -> Batch: ...


class Job(NamedTuple):
    tree: Tree
    source: "Source | None"
    selection: Selection
    wants_edits: bool
    fixing: bool

    def new_context(self) -> Context:
        return Context(TreeView(self.tree), self.source, wants_edits=self.wants_edits, words=self.selection.words)

    def run(self, paths: list[str]) -> Batch:
        """Return each page's result, and the files of the framework that were read."""
        results: dict[str, PageResult] = {}
        for rules, same in groupby(paths, self.selection.rules_for):
            for few in chunks(list(same), _PAGES_AT_ONCE):
                results |= check_pages(few, rules, self.new_context, fixing=self.fixing)
        for path in filter(is_api_page, paths) if self.source else ():
            if self.source and (rules := self.selection.docstring_rules_for(path)):
                from docpair.check.docstrings import check_documented

                results[path] = check_documented(self.tree, self.source, path, rules, results[path])
        return results, self.source.reads if self.source else {}


def run_job(job: Work, paths: list[str]) -> Batch:
    helpers = min(usable_cores(), len(paths) // _PAGES_PER_PROCESS) - 1
    return job.run(paths) if helpers < 1 else _share_out(job, paths, helpers)


def _share_out(job: Work, paths: list[str], helpers: int) -> Batch:
    """The helpers work from the front and this process from the back, until they meet."""
    from concurrent.futures.process import BrokenProcessPool

    # The pages of a folder need the same modules of the framework, so they stay together. Overviews come last,
    # since this process has scanned them for the index.
    paths = sorted(paths, key=lambda path: (is_overview(path), path.rpartition("/")))
    shares = chunks(paths, min(_PAGES_PER_TASK, _PAGES_PER_PROCESS))
    needs_tree = any(rule.group not in _PAGE_ONLY_GROUPS for rule in job.selection.rules_for(paths[0]))
    pool = open_pool(helpers, _take, job)
    try:
        pool.submit(_read_source, paths[: len(paths) // (helpers + 1)])
        # Named tuples are slow to pickle.
        facts = marshal.dumps({path: tuple(facts) for path, facts in job.tree.facts.items()}) if needs_tree else b""
        tasks = [pool.submit(_check, chunk, facts) for chunk in shares]
        job.tree.save_index()
        batches = []
        while tasks and tasks[-1].cancel():
            batches.append(job.run(shares[len(tasks) - 1]))
            tasks.pop()
        for task in tasks:
            results, reads = task.result()
            batches.append(({path: PageResult.unpack(result, path) for path, result in results.items()}, reads))
    except BrokenProcessPool:  # A helper was killed. If a page did that, it will show here.
        return job.run(paths)
    finally:
        pool.shutdown(cancel_futures=True)
    results = {path: result for some, _ in batches for path, result in some.items()}
    return results, {file: content for _, reads in batches for file, content in reads.items()}


def chunks(paths: list[str], size: int) -> list[list[str]]:
    return [paths[start : start + size] for start in range(0, len(paths), size)]


# The job of a helper process.
_job: Work


def _take(job: Work) -> None:
    global _job
    _job = job
    gc.disable()


def _read_source(paths: list[str]) -> None:
    """While the main process indexes the tree, read what the first pages need of the framework."""
    if source := _job.source:
        for path in filter(is_api_page, paths):
            source.lookup(api_name(path))


def _check(paths: list[str], facts: bytes) -> tuple[dict[str, Any], Reads]:
    if facts and "facts" not in vars(_job.tree):
        _job.tree.facts = {path: Facts._make(fields) for path, fields in marshal.loads(facts).items()}
    results, reads = _job.run(paths)
    return {path: result.packed(path) for path, result in results.items()}, reads
