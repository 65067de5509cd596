"""The site as a docstring's author needs it: English pages, with the Chinese beside them."""

import os
from collections.abc import Collection, Iterator
from functools import partial
from html import escape
from typing import NamedTuple

from docpair.check import open_docstring_checker
from docpair.check.docstrings import docstrings_in
from docpair.conventions import paths
from docpair.docstrings import copied_example, docstring_of
from docpair.framework.disk import PYTHON
from docpair.framework.tree import PACKAGE, FrameworkTree
from docpair.pages.copy_from import Row, expand_copies
from docpair.pairing.lookup import PageFinder
from docpair.pairing.parts import PairedPart, undocumented_members
from docpair.preview.addresses import Addresses
from docpair.preview.beside import Beside, notice, set_beside, with_besides
from docpair.preview.english import docstring_text
from docpair.preview.framework_pages import FrameworkFiles, FrameworkLabels
from docpair.preview.render import Piece, Renderer, piece_of
from docpair.preview.rest import Text
from docpair.preview.search import Entry, Hit, search
from docpair.preview.site import Other, Site, unreadable
from docpair.preview.view import Note, View, note_of
from docpair.source import Api
from docpair.source.split import syntax_error
from docpair.text.messages import Msg, UserError
from docpair.workspace import Workspace

# A page's docstrings may come from several files, so each gets a range of lines of its own.
_LINES_EACH = 1_000_000
_NO_DOCS = Msg(
    "找不到文档仓库。中文页面来自文档仓库，请用 --docs 指定。",
    "No docs checkout is known. The Chinese comes from one, which --docs names.",
)
_NO_PAGE = Msg("{name} 还没有中文文档。", "{name} has no Chinese text yet.")


class _Shown(NamedTuple):
    """One docstring of a page. Its text counts lines from `text.line_offset` in its file, and from `offset` here."""

    api: Api
    text: Text
    offset: int

    def line(self, in_file: int) -> int:
        return self.offset + in_file - self.text.line_offset


class FrameworkSite(Site):
    """The pages of the docs tree are there too, so that links lead to them."""

    files: FrameworkFiles

    def __init__(self, workspace: Workspace, addresses: Addresses, *, incremental: bool = False) -> None:
        super().__init__(workspace, addresses, incremental=incremental)
        self._chinese: dict[object, Piece] = {}

    def _open(self) -> None:
        """Take a new snapshot of both sides."""
        workspace, before = self.workspace, self.workspace.framework
        self.files = FrameworkFiles(workspace.found_root or before.docs / PACKAGE, before)
        self.labels = FrameworkLabels(self.files, knows_docs=bool(workspace.found_root))
        pages = self.labels.tree if workspace.found_root else None
        self.files.framework = workspace.framework = FrameworkTree(before.files, workspace.cache, pages)
        workspace.source = workspace.framework.source
        self._renderer = Renderer(self.files, self.labels, self._addresses)
        self._checker = self._docstrings = None

    @property
    def folders(self) -> list[str]:
        package = os.path.realpath(self.workspace.framework.docs / PACKAGE)
        return list(filter(os.path.isdir, (self.files.docs, package)))

    @property
    def pages(self) -> list[str]:
        return sorted(path for path in self.workspace.framework.public.files if path.endswith(".py"))

    def files_changed(self, changed: Collection[str]) -> None:
        if not all(path.endswith(PYTHON) for path in changed):
            self._kept.clear()
            self._chinese.clear()
        self._open()

    def title_of(self, page: str) -> str:
        if not self.files.is_of_docstrings(page):
            return super().title_of(page)
        return paths.english_api_name(page) or page

    def view(self, path: str, other: Other, *, with_notes: bool) -> View:
        view = super().view(path, other, with_notes=with_notes)
        if not self.files.is_of_docstrings(path):
            return view
        api = self.files.api_of(path)
        place = self.workspace.framework.prefix + ((docstring_of(api).file or api.file) if api else path)
        return view._replace(place=place, of_docstrings=True)

    def pieces(self, path: str, other: Other = "none") -> list[Piece]:
        if not self.files.is_of_docstrings(path):
            return super().pieces(path, other)
        try:
            shown = self._shown(path)
        except UserError as error:
            return [unreadable(error)]
        pieces = [piece_of(f"<h1>{escape(path)}</h1>")] if path.endswith(".py") else []
        for one, kept in zip(shown, self._keep([one.text for one in shown], path, english=True), strict=True):
            level, name = 2 if pieces else 1, escape(one.api.name)
            heading = f'<h{level} id="{name}">{name}</h{level}>'
            pieces.append(piece_of(heading + kept.piece.html, one.offset)._replace(moved=kept.piece.moved))
        if other != "all":
            return pieces
        if self.workspace.found_root is None:
            return with_besides(pieces, [notice(_NO_DOCS, one.offset + 1) for one in shown[:1]])
        finder = PageFinder(self.labels.tree, self.workspace.framework.source)
        return with_besides(pieces, [self._beside(one, finder) for one in shown])

    def notes(self, path: str) -> list[Note]:
        if not self.files.is_of_docstrings(path):
            return super().notes(path)
        try:
            return list(self._docstring_notes(path, self._shown(path)))
        except UserError:  # The page says so.
            return []

    def search(self, query: str) -> list[Hit]:
        labels = self.workspace.framework.public.labels
        apis = [Entry(Hit(name, paths.english_page(name)), (name, label)) for label, name in labels.items()]
        return search(
            [*apis, *(Entry(Hit(path, path), (path, path.removesuffix(".py"))) for path in self.pages)], query
        )

    def _shown(self, path: str) -> list[_Shown]:
        shown = []
        for index, api in enumerate(self._apis(path), 1):
            rows = docstring_text(api).rows
            above = rows[0].line - 1
            shown.append(
                _Shown(api, Text([Row(text, line - above) for text, line in rows], {}, above), index * _LINES_EACH)
            )
        return shown

    def _apis(self, path: str) -> list[Api]:
        tree = self.workspace.framework
        if api := self.files.api_of(path):
            members = undocumented_members([PairedPart(None, api)], tree.source)
            return [api, *(member.api for member in members if member.api)]
        if name := paths.english_api_name(path):
            raise UserError(
                f"无法从源码读取 {name}：它不存在，或所在文件不是有效的 Python",
                f"{name} cannot be read from the source: it is gone, or its file is not valid Python",
            )
        if broken := syntax_error(tree.text(path)):
            line, _, cause = broken
            raise UserError(f"{path}:{line}：不是有效的 Python：{cause}", f"{path}:{line}: not valid Python: {cause}")
        if apis := list(docstrings_in(tree, path, public_only=False).values()):
            return apis
        raise UserError(f"{path} 中没有文档", f"{path} has no docstring")

    def _beside(self, shown: _Shown, finder: PageFinder) -> Beside:
        try:
            page, parts = finder.find(shown.api.name)
        except UserError as error:
            return notice(error.message, shown.offset + 1)
        part = parts[0].part if parts else None
        if page is None or part is None:
            return notice(_NO_PAGE.format(name=shown.api.name), shown.offset + 1)
        first = part.declaration.block.first + 1 if part.declaration else 1
        last = page.doc.lines.number(part.span.end - 1)
        rows = expand_copies(page, partial(copied_example, finder.source), range(first, last + 1)).rows
        key = (page.path, tuple(rows))
        if key not in self._chinese:
            self._chinese[key] = self._renderer.rest(Text(rows, {}, level=3), page.path, english=False).piece
        # The name that led to the page may be another for the same object.
        paired = PairedPart(part, shown.api)
        pairs = [(pair.en, pair.zh) for pair in paired.pairs]
        headings = [(en, zh) for zh, en in paired.headings]
        above = shown.text.line_offset
        return set_beside(self._chinese[key], above + 1, pairs, headings).moved(shown.offset - above)

    def _docstring_notes(self, path: str, shown: list[_Shown]) -> Iterator[Note]:
        files = sorted({docstring_of(one.api).file for one in shown if one.api.docstring})
        checker = open_docstring_checker(self.workspace, wants_edits=False).naming(files)
        for found in checker.check([file for file in files if not checker.selection.excludes(file)]).findings:
            places = ((one, one.api.docstring_place) for one in shown)
            owners = (
                one for one, at in places if at and at.file == found.path and at.line <= found.line <= at.end_line
            )
            if owner := next(owners, None):
                yield note_of(found, owner.line(found.line), name_file=len(files) > 1)
            elif found.path == path:
                yield note_of(found, None, name_file=False)
