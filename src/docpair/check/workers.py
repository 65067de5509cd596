"""Check many pages on several cores."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

from docpair.check.results import PageResult, Reads
from docpair.check.runner import check_pages
from docpair.check.selection import Selection
from docpair.conventions.paths import api_name, is_api_page, is_overview
from docpair.pages.facts import Facts
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.rules.base import Context

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.synchronize import Semaphore

    from docpair.source import Source

# A forked process starts at once; a spawned one imports everything again.
_FORKS = sys.platform == "linux"
_PAGES_PER_PROCESS = 100 if _FORKS else 500
_MOST_PROCESSES = 4
_PAGES_AT_ONCE = 48
_PAGES_PER_TICKET = 6
_PAGE_ONLY_GROUPS = ("markup", "typography")

Batch = tuple[dict[str, PageResult], Reads]


class Job(NamedTuple):
    tree: Tree
    source: "Source | None"
    selection: Selection
    wants_edits: bool
    fixing: bool

    def new_context(self) -> Context:
        return Context(TreeView(self.tree), self.source, wants_edits=self.wants_edits)

    def run(self, paths: list[str]) -> Batch:
        """Return each page's result, and the files of the framework that were read."""
        results: dict[str, PageResult] = {}
        for rules, same in groupby(paths, self.selection.rules_for):
            for few in _chunks(list(same), _PAGES_AT_ONCE):
                results |= check_pages(few, rules, self.new_context, fixing=self.fixing)
        return results, self.source.reads if self.source else {}


def _chunks(paths: list[str], size: int) -> list[list[str]]:
    return [paths[start : start + size] for start in range(0, len(paths), size)]


def run_job(job: Job, paths: list[str]) -> Batch:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    count = min(cores, _MOST_PROCESSES, len(paths) // _PAGES_PER_PROCESS) - 1
    if count < 1:
        return job.run(paths)

    # The pages of a folder need the same modules of the framework, so they stay together.
    paths = sorted(paths, key=lambda path: path.rpartition("/"))
    needs_tree = any(rule.group not in _PAGE_ONLY_GROUPS for rule in job.selection.rules_for(paths[0]))
    # Indexing the tree scans the Overviews, so they stay with the process that does it.
    kept = list(filter(is_overview, paths)) if needs_tree else []
    paths = [path for path in paths if not (needs_tree and is_overview(path))]
    helpers = [_Helper(job, share) for share in _chunks(paths, len(paths) // count + 1)]
    # Named tuples are slow to pickle.
    facts = {path: tuple(facts) for path, facts in job.tree.facts.items()} if needs_tree else None
    for helper in helpers:
        helper.pipe.send(facts)
    job.tree.save_index()
    # Each helper works through its share from the front, and this process from the back, until they meet.
    claims = [_claims(helper.tickets, helper.chunks, -1) for helper in helpers]
    batches = [job.run(kept)] + [job.run(pages) for turn in zip_longest(*claims) for pages in turn if pages]
    return _merged([*batches, *(helper.finish() for helper in helpers)])


class _Helper:
    """Another process, with a share of the pages and a ticket for each chunk of it that nobody has taken."""

    def __init__(self, job: Job, share: list[str]) -> None:
        from multiprocessing import get_context

        context = get_context("fork") if _FORKS else get_context("spawn")
        self.job = job
        self.chunks = _chunks(share, min(_PAGES_PER_TICKET, _PAGES_PER_PROCESS))
        self.tickets = context.Semaphore(len(self.chunks))
        self.pipe, far_end = context.Pipe()
        context.Process(target=_help, args=(job, self.chunks, self.tickets, far_end), daemon=True).start()
        far_end.close()

    def finish(self) -> Batch:
        try:
            results, reads = self.pipe.recv()
        except (EOFError, ConnectionError):  # It was killed. If a page did that, it will show here.
            return self.job.run([path for chunk in self.chunks for path in chunk])
        return {path: PageResult.unpack(result, path) for path, result in results.items()}, reads


def _help(job: Job, chunks: list[list[str]], tickets: "Semaphore", pipe: "Connection[Any, Any]") -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()
    with suppress(EOFError, ConnectionError):
        # While the main process indexes the tree, read what the first pages need of the framework.
        for chunk in chunks:
            if job.source is None or pipe.poll():
                break
            for path in filter(is_api_page, chunk):
                job.source.lookup(api_name(path))
        if facts := pipe.recv():
            job.tree.facts = {path: Facts._make(fields) for path, fields in facts.items()}
        results, reads = _merged([job.run(pages) for pages in _claims(tickets, chunks, 0)])
        pipe.send(({path: result.packed(path) for path, result in results.items()}, reads))


def _claims(tickets: "Semaphore", chunks: list[list[str]], end: int) -> Iterator[list[str]]:
    """Take pages from one end of a share: never more than half of what is left, so that both ends finish together."""
    while held := sum(tickets.acquire(block=False) for _ in range(2 * _PAGES_AT_ONCE // _PAGES_PER_TICKET)):
        for _ in range(held // 2):
            tickets.release()
        yield [path for _ in range(held - held // 2) for path in chunks.pop(end)]


def _merged(batches: list[Batch]) -> Batch:
    results = {path: result for some, _ in batches for path, result in some.items()}
    # The batches of one process share their record of reads.
    records = {id(reads): reads for _, reads in batches}.values()
    return results, {file: content for reads in records for file, content in reads.items()}
