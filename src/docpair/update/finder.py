"""Look each name up in both sources, and see what its page lacks."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from docpair.cache import Cache
from docpair.conventions import paths
from docpair.pages.page import Page
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.pairing.parts import api_name
from docpair.rules.base import Context
from docpair.source import Api, Source
from docpair.text.files import decode
from docpair.text.messages import Msg, UserError
from docpair.update.calls import line_of, shown_signature
from docpair.update.history import earlier_texts
from docpair.update.model import Change
from docpair.update.pages import PageUpdate, Versions
from docpair.update.rewrites import without_examples

Covers = Callable[[str], bool]


class Found(NamedTuple):
    changes: list[Change]
    unknown: set[str]
    unread: list[Msg]


class Both(NamedTuple):
    """A name's API in the older source and the newer. None is absent, or there is no older source."""

    old: Api | None
    new: Api | None


class Finder:
    def __init__(self, tree: Tree, new: Source, old: Source | None) -> None:
        self.tree, self.new, self.old = tree, new, old
        self._committed = earlier_texts(tree, old, new) if old else {}
        self._unknown: set[str] = set()

    def on_pages(self, pages: Iterable[str]) -> Found:
        # Only the wording of an edit depends on other pages, and to tell what changed nobody has to read them.
        context = Context(TreeView(Tree(Path(os.devnull), Cache(None))), self.new, wants_edits=True)
        found = Found([], self._unknown, [])
        for path in pages:
            both = self._both(paths.api_name(path))
            # Most pages need not be read at all.
            if both and both.new and both.new.kind != "class" and _is_as_it_was(both):
                continue
            try:
                page = self.tree.page(path)
                found.changes.extend([*self._comings_and_goings(page), *self.page_update(page, context).changes])
            except UserError as error:
                found.unread.append(error.message)
        return found

    def page_update(self, page: Page, context: Context) -> PageUpdate:
        apis = {}
        for index, part in enumerate(page.parts):
            both = self._both(api_name(page, part, self.new))
            if both and both.new and not _is_as_it_was(both):
                apis[index] = Versions(both.old and _unplaced(both.old), _unplaced(both.new))
        committed = None
        if apis and (data := self._committed.get(page.path)):
            with suppress(UserError):
                committed = Page(page.path, decode(data, page.path))
        return PageUpdate(page, apis, context, committed)

    def without_page(self, covers: Covers) -> Found:
        """Find the public names that came or went and have no page."""
        tree = self.tree
        hidden = tuple(tree.text(paths.HIDDEN_APIS).split()) if tree.exists(paths.HIDDEN_APIS) else ()
        now, before = set(self.new.public_names()), set(self.old.public_names() if self.old else ())
        changes = []
        for name in now ^ before:
            is_wanted = covers(paths.page_paths(name)[0]) and not name.startswith(hidden) and not tree.api_page(name)
            old, new = (self._both(name) if is_wanted else None) or (None, None)
            if new and name in now and new.kind in ("function", "class"):
                changes.append(Change(name, "new-api", "manual", new=shown_signature(new)))
            elif old and not new:
                changes.append(Change(name, "removed-api", "none", old=shown_signature(old)))
        return Found(changes, self._unknown, [])

    def _both(self, name: str) -> Both | None:
        """Return None for a name of which either source cannot tell."""
        lookups = [source.lookup(name) for source in (self.old, self.new) if source]
        if any(lookup.status == "unknown" for lookup in lookups):
            self._unknown.add(name)
            return None
        return Both(lookups[0].api if self.old else None, lookups[-1].api)

    def _comings_and_goings(self, page: Page) -> Iterator[Change]:
        for part in (part for part in page.parts if not part.overload):
            name = api_name(page, part, self.new)
            if (both := self._both(name)) is None:
                continue
            line = line_of(page, part)
            if both.new is None and (both.old or not (self.old or part.member)):
                yield Change(name, "removed-api", "manual", None, page.path, line, shown_signature(both.old))
            elif self.old and both.new and both.old is None:
                yield Change(name, "new-api", "none", None, page.path, line, None, shown_signature(both.new))
            # A class's members come and go with it.
            if not part.member and not (both.old and both.new):
                return
        yield from self._new_members(page)

    def _new_members(self, page: Page) -> Iterator[Change]:
        """Tell of a class's new methods, if its page describes methods at all."""
        owner, listed = page.parts[0].name, {part.name for part in page.parts if part.member}
        if self.old is None or not listed:
            return
        known = {member.name for member in self.old.members(owner)}
        added = {f"{owner}.{name}" for name, own in self.new.members(owner) if own and name not in known}
        for name in added - listed:
            old, new = self._both(name) or (None, None)
            if new and not old and new.docstring and not new.docstring_inherited:
                yield Change(name, "new-api", "manual", new=shown_signature(new))


def _is_as_it_was(both: Both) -> bool:
    old, new = both
    if old is None or new is None:
        return False
    fields = ("params", "call_params", "overloads", "decorator_aliases")
    has_same_text = without_examples(old.docstring) == without_examples(new.docstring)
    return has_same_text and all(getattr(old, field) == getattr(new, field) for field in fields)


def _unplaced(api: Api) -> Api:
    """Tracing each passage back to its file would be a quarter of the work, and nothing here points there."""
    return api._replace(documentation=api.documentation._replace(literal=None))
