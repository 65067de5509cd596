"""Compare two sources, or the pages with one, and tell which pages are out of date."""

from collections.abc import Callable, Iterator

from docpair.pages.changes import changed_tree
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.processes import FORKS, open_pool, usable_cores
from docpair.rules.base import Context
from docpair.source import Source
from docpair.text.span import Edit, Span
from docpair.update.finder import Covers, Finder, Found
from docpair.update.model import Change

# Is told how many pages are done, and of how many.
Progress = Callable[[int, int], None]

_PAGES_PER_TASK = 24
_PAGES_PER_PROCESS = 100 if FORKS else 500


class Comparison:
    """`unknown` has the names of which either source could not tell, and `unread` why some pages were not read."""

    def __init__(self, finder: Finder, found: list[Found]) -> None:
        self._finder = finder
        changes = (change for some in found for change in some.changes)
        self.changes = sorted(changes, key=lambda change: (change.path is None, change.path or change.api, change.line))
        self.unknown = {name for some in found for name in some.unknown}
        self.unread = sorted(message for some in found for message in some.unread)

    @property
    def outdated(self) -> dict[str, list[Change]]:
        """Each page that has to change, with the changes that it lacks."""
        pages: dict[str, list[Change]] = {}
        for change in self.changes:
            if change.path and change.is_pending:
                pages.setdefault(change.path, []).append(change)
        return pages

    def updated_tree(self) -> Tree:
        """Return the tree with the mechanical part done and the rest marked. Nothing is written."""
        finder, edits = self._finder, {}
        context = Context(TreeView(finder.tree), finder.new, wants_edits=True)
        for path, changes in self.outdated.items():
            if any(change.action in ("apply", "mark") for change in changes):
                update = finder.page_update(finder.tree.page(path), context)
                edits[path] = [Edit(Span(0, len(update.page.text)), update.updated_text())]
        return changed_tree(finder.tree, edits)


def find_changes(
    tree: Tree, new: Source, old: Source | None, covers: Covers = lambda _: True, progress: Progress | None = None
) -> Comparison:
    """Look at the APIs whose page `covers` accepts, or would if they had one."""
    finder = Finder(tree, new, old)
    # The pages of a folder need the same modules of the framework, so they stay together.
    pages = sorted(filter(covers, tree.api_pages()), key=lambda path: path.rpartition("/"))
    found, done = [], 0
    for number, some in _share_out(finder, pages, covers):
        found.append(some)
        done += number
        if progress and number:
            progress(done, len(pages))
    return Comparison(finder, found)


def _share_out(finder: Finder, pages: list[str], covers: Covers) -> Iterator[tuple[int, Found]]:
    """Yield what is found, with its number of pages. Helpers work from the front and this process from the back."""
    from concurrent.futures.process import BrokenProcessPool

    tasks = [pages[start : start + _PAGES_PER_TASK] for start in range(0, len(pages), _PAGES_PER_TASK)]
    helpers = min(usable_cores(), len(pages) // _PAGES_PER_PROCESS) - 1
    pool = open_pool(helpers, _take, finder) if helpers > 0 else None
    try:
        waiting = [(task, pool.submit(_in_helper, task) if pool else None) for task in tasks]
        yield 0, finder.without_page(covers)
        for task, future in reversed(waiting):
            try:
                yield len(task), future.result() if future and not future.cancel() else finder.on_pages(task)
            except BrokenProcessPool:  # A helper was killed. If a page did that, it will show here.
                yield len(task), finder.on_pages(task)
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


# The finder of a helper process.
_finder: Finder


def _take(finder: Finder) -> None:
    global _finder
    _finder = finder


def _in_helper(paths: list[str]) -> Found:
    return _finder.on_pages(paths)
