"""Compare two sources, or the pages with one, and tell which pages are out of date."""

from collections.abc import Callable

from docpair.pages.changes import changed_tree
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.processes import FORKS, share_out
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
    with share_out(finder.on_pages, pages, per_process=_PAGES_PER_PROCESS, per_task=_PAGES_PER_TASK) as results:
        found = [finder.without_page(covers)]
        for left, some in zip(reversed(range(0, len(pages), _PAGES_PER_TASK)), results, strict=True):
            found.append(some)
            if progress:
                progress(len(pages) - left, len(pages))
    return Comparison(finder, found)
