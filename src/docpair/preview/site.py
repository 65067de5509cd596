"""One tree as a site: each page as safe HTML, with its English side and its findings."""

import os
from collections.abc import Collection, Iterator
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, Literal

from docpair.conventions import paths
from docpair.docstrings import copied_example
from docpair.pages.copy_from import expand_copies
from docpair.pages.page import Page
from docpair.preview.addresses import Addresses
from docpair.preview.beside import Beside, notice, set_beside, with_besides
from docpair.preview.files import Files, image_type
from docpair.preview.labels import Labels
from docpair.preview.pieces import cut
from docpair.preview.render import Kept, Piece, Renderer, piece_of
from docpair.preview.rest import Text
from docpair.preview.search import Hit, search, tree_entries
from docpair.preview.view import Note, View, note_of
from docpair.preview.writer import error_html
from docpair.text.messages import Msg, UserError
from docpair.workspace import Workspace

if TYPE_CHECKING:
    from docpair.check import Checker
    from docpair.preview.english import Docstrings

# How much of the other language a page comes with. "brief" is the API's own docstring at most.
Other = Literal["none", "brief", "all"]

_PAGES_KEPT = 20
_NO_SOURCE = Msg(
    "找不到 Paddle 源码。API 的英文文档来自源码，请用 --source 指定。",
    "No Paddle source was found. An API's English comes from the source, which --source names.",
)
_NO_TWIN = Msg("这个页面没有英文版：它旁边没有 {name}。", "This page has no English version: no {name} is beside it.")
_IS_ENGLISH = Msg("这个页面本身就是英文版。", "This page is itself the English version.")


def unreadable(error: UserError) -> Piece:
    return piece_of(f'<div class="unreadable">{error_html(str(error))}</div>')


class Site:
    """Not for several threads at once. With `incremental`, long pages are rendered and kept in pieces."""

    def __init__(self, workspace: Workspace, addresses: Addresses, *, incremental: bool = False) -> None:
        self.workspace = workspace
        self._addresses = addresses
        self._incremental = incremental
        self._kept: dict[str, dict[object, Kept]] = {}
        self._docstrings: Docstrings | None = None
        self._checker: Checker | None = None
        self._open()

    def _open(self) -> None:
        self.files = Files(self.workspace.root)
        self.labels = Labels(self.files)
        self._renderer = Renderer(self.files, self.labels, self._addresses)

    @property
    def folders(self) -> list[str]:
        """The folders to watch. `files_changed` takes paths from the one that holds them."""
        return [self.files.docs]

    @property
    def pages(self) -> list[str]:
        return self.files.pages

    def title_of(self, page: str) -> str:
        return self.labels.title_of(page) or page

    def view(self, path: str, other: Other, *, with_notes: bool) -> View:
        pieces = self.pieces(path, other)
        return View(self.title_of(path), pieces, path, f"docs/{path}", self.notes(path) if with_notes else None)

    def files_changed(self, changed: Collection[str]) -> None:
        pages = [path for path in changed if path.endswith(paths.PAGE_FORMATS)]
        # A piece may show or link any file that has come or gone.
        if any(map(image_type, changed)) or not all(map(self.files.had_and_has, pages)):
            self.files = Files(self.workspace.root)
            self._renderer = Renderer(self.files, self.labels, self._addresses)
            self._kept.clear()
            self._docstrings = None
        self.labels.reset(self.files, changed)

    def reopen_source(self) -> bool:
        """Keep the source as it was if it cannot be opened just now, as during a checkout."""
        before = vars(self.workspace).pop("source")
        try:
            self.workspace.source  # noqa: B018 (opens it)
        except UserError:
            self.workspace.source = before
            return False
        self._checker = self._docstrings = None
        return True

    def pieces(self, path: str, other: Other = "none") -> list[Piece]:
        """Render a page. One that cannot be rendered gives the reason."""
        try:
            page = Page(path, self.files.text(path))
        except UserError as error:
            return [unreadable(error)]
        pieces = self._own_pieces(page, self._incremental)
        besides = [] if other == "none" else self._english(page, brief=other == "brief")
        return with_besides(pieces, besides) if besides else pieces

    def search(self, query: str) -> list[Hit]:
        return search(tree_entries(self.files, self.labels, query), query)

    def notes(self, path: str) -> list[Note]:
        """Return what `docpair check` finds on a page."""
        if not self.files.has(path):
            return []
        checker = self._current_checker()
        if checker.selection.excludes(path):
            return []
        findings = checker.check([path]).findings
        return [note_of(one, None if one.in_source else one.line, name_file=one.in_source) for one in findings]

    def _current_checker(self) -> "Checker":
        from docpair.check import open_checker

        self._checker = self._checker or open_checker(self.workspace, wants_edits=False)
        if self._checker.tree is not self.labels.tree:
            self._checker = self._checker.on(self.labels.tree)
        return self._checker

    def _own_pieces(self, page: Page, incremental: bool) -> list[Piece]:
        english = paths.is_english(page.path)
        if page.is_markdown:
            return [self._renderer.markdown(page.text, page.path, english=english).piece]
        self.labels.learn(page)
        source = self.workspace.source if page.copies else None
        expansion = expand_copies(page, partial(copied_example, source) if source else None)
        if incremental and len(texts := cut(page, expansion)) > 1:
            alone = list(takewhile(lambda kept: kept.alone, self._keep(texts, page.path, english=english)))
            if len(alone) == len(texts):
                return [kept.piece for kept in alone]
        return [self._renderer.rest(Text(*expansion), page.path, english=english).piece]

    def _keep(self, texts: list[Text], path: str, *, english: bool) -> Iterator[Kept]:
        """Render those texts of a page that are not as they were the last time."""
        before = self._kept.pop(path, {})
        self._kept = dict(list(self._kept.items())[-_PAGES_KEPT:])
        now = self._kept[path] = {}
        for text in texts:
            key = (tuple(text.rows), tuple(text.errors.items()), text.level)
            kept = before.get(key)
            if kept is None or not self._renderer.links_hold(kept):
                kept = self._renderer.rest(text, path, english=english)
            now[key] = kept
            moved = text.line_offset - kept.piece.line_offset
            yield kept._replace(piece=kept.piece._replace(line_offset=text.line_offset, moved=moved))

    def _english(self, page: Page, *, brief: bool) -> list[Beside]:
        if not page.is_api:
            return [] if brief else [self._twin(page)]
        if self.workspace.source is None:
            return [] if brief else [notice(_NO_SOURCE)]
        from docpair.preview.english import Docstrings

        self._docstrings = self._docstrings or Docstrings(self._renderer, self.workspace.source)
        return self._docstrings.beside(page, members=not brief)

    def _twin(self, page: Page) -> Beside:
        from docpair.pairing.guides import guide_passages, pair_guides

        if paths.is_english(page.path):
            return notice(_IS_ENGLISH)
        stem, suffix = os.path.splitext(page.path)
        name = stem.removesuffix("_cn") + "_en"
        path = self.files.page_for(name)
        if path is None:
            return notice(_NO_TWIN.format(name=os.path.basename(name) + suffix))
        try:
            twin = Page(path, self.files.text(path))
        except UserError as error:
            return notice(error.message)
        (text,) = self._own_pieces(twin, incremental=False)
        pairs = pair_guides(guide_passages(page), guide_passages(twin))
        return set_beside(text, 1, [(pair.zh, pair.en) for pair in pairs])
