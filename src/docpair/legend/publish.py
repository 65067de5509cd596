"""Put figures into a docs tree, and keep the pages and docstrings that show them true."""

from collections.abc import Iterator
from typing import NamedTuple

from docpair.conventions import legends
from docpair.docstrings import docstring_of
from docpair.docstrings.sections import MAIN_KINDS
from docpair.legend.description import alt_text, sentence
from docpair.legend.figure import Figure
from docpair.legend.references import Reference, find_references, insertion, other_mention, replacement
from docpair.pages.changes import edited, replaced
from docpair.pages.page import Page
from docpair.text.files import TextFile, shown_path, write_together
from docpair.text.messages import Msg, UserError
from docpair.text.span import Edit, Lines, Span
from docpair.workspace import Workspace


class Snippet(NamedTuple):
    """Text for a docstring that could not be edited."""

    text: str


class _Side(NamedTuple):
    """A page, or a docstring in its file. `before` is where a new reference goes."""

    file: TextFile
    within: Span
    before: int
    references: list[Reference]


class Publisher:
    """Docstrings are written by `finish`, because the source's line numbers hold only until a file changes."""

    def __init__(self, workspace: Workspace, *, insert: bool, replace: bool) -> None:
        self._workspace, self._tree = workspace, workspace.tree
        self._insert, self._replace = insert, replace
        self._sparse = not (self._tree.docs / legends.FOLDER).is_dir()
        self._docstring_edits: dict[TextFile, list[Edit]] = {}

    def publish(self, api: str, figure: Figure) -> Iterator[Msg | Snippet]:
        """Write one figure and its references, and tell what was done."""
        file = self._tree.docs / legends.figure_path(api)
        name, page_path = shown_path(file), self._tree.api_page(api)
        if page_path is None and self._insert:
            raise UserError(
                f"没有中文页面。请先运行 docpair new page {api}", f"No Chinese page. Run docpair new page {api} first"
            )
        page = self._page(api, page_path) if page_path else None
        # A sparse checkout has the page that shows a figure, and not the file.
        elsewhere = self._sparse and page is not None and _showing(page, api) is not None
        unchanged = file.is_file() and file.read_bytes() == figure.png
        displaces = not unchanged and (file.exists() or elsewhere)
        if displaces and not self._replace:
            yield Msg(
                f"保留已有的 {name}；用 --replace 可连同说明文字一起替换",
                f"kept {name}, which is there already; --replace replaces it and its description",
            )
            return
        if displaces:
            self._refuse_if_shared(api, page_path)
        words, alt = sentence(api, figure), alt_text(api, figure)
        changes, remarks = [] if unchanged else [replaced(file, figure.png)], list[Msg]()
        if page and page_path and (self._insert or displaces):
            address = legends.page_address(api, page_path)
            edit, remarks = self._edit(page, api, words.zh, address, alt.zh)
            changes += [edited(page.file, [edit])] if edit else []
        write_together(changes)
        yield from remarks
        yield Msg(f"{name} 没有变化", f"{name} is up to date") if unchanged else wrote(name)
        if self._insert or displaces:
            yield from self._english(api, words.en, alt.en)

    def finish(self) -> None:
        write_together([edited(file, edits) for file, edits in self._docstring_edits.items()])

    def _page(self, api: str, path: str) -> _Side:
        file = self._tree.file(path)
        page = Page(path, file.text)
        part = page.parts[0]
        section = part.section("parameters") or next(iter(part.sections), None)
        if section is None:
            before = part.span.end
        else:
            start = section.block.span.start if section.style == "title" else section.heading.start
            before = file.text.rfind("\n", 0, start) + 1
        return _Side(file, part.span, before, find_references(file.text, part.span, api))

    def _refuse_if_shared(self, api: str, page_path: str | None) -> None:
        others = [page.path for page in self._tree.pages_that_mention(legends.figure_path(api))]
        if others := [path for path in others if path != page_path]:
            raise UserError(
                f"docs/{others[0]} 也在使用这张图，未替换。请先修改那个页面",
                f"docs/{others[0]} shows this figure too, so it was not replaced. Change that page first",
            )

    def _edit(self, side: _Side, api: str, words: str, address: str, alt: str) -> tuple[Edit | None, list[Msg]]:
        text, name = side.file.text, shown_path(side.file.path)
        own = _showing(side, api)
        if side.references and not self._replace:
            kept = Msg(f"{name} 已有别的图例；用 --replace 可替换", f"{name} has another legend; --replace replaces it")
            return None, [] if own else [kept]
        # Several figures under other names each tell something of their own, and stay.
        old = own or (side.references[0] if len(side.references) == 1 and self._insert else None)
        if old is None:
            return (insertion(text, side.before, words, address, alt), [wrote(name)]) if self._insert else (None, [])
        edit = replacement(text, side.within, old, words, address, alt)
        if edit.text == edit.span.of(text):
            return None, []
        remarks = [wrote(name)]
        if len(side.references) == 1 and (mention := other_mention(text, side.within, edit.span)):
            remarks.append(
                Msg(
                    f"请检查 {name} 中是否还在描述旧图：{mention}",
                    f"see whether {name} still means the old figure: {mention}",
                )
            )
        return edit, remarks

    def _english(self, api: str, words: str, alt: str) -> Iterator[Msg | Snippet]:
        source, address = self._workspace.source, legends.docstring_address(api)
        found = source.lookup(api).api if source else None
        if found and found.defined_as.rpartition(".")[2].lstrip("_") != api.rpartition(".")[2]:
            yield Msg(
                f"英文文档与 {found.defined_as} 共用，未改动", f"left the docstring, which is {found.defined_as}'s"
            )
            return
        if found and (words in found.docstring or not (self._insert or legends.figure_path(api) in found.docstring)):
            return
        place = found.docstring_place if found and not found.docstring_inherited else None
        path = source.path_of(place.file) if source and place and source.layout == "checkout" else None
        if found and place and path:
            file = TextFile.read(path)
            lines = Lines(file.text)
            within = Span(lines.offset(place.line), lines.span(place.end_line).end)
            doc = docstring_of(found)
            first = next((doc.line_of(each.first) for each in doc.sections if each.kind in MAIN_KINDS), place.line)
            if first > place.line:
                side = _Side(file, within, lines.offset(first), find_references(file.text, within, api))
                edit, remarks = self._edit(side, api, words, address, alt)
                if edit:
                    self._docstring_edits.setdefault(file, []).append(edit)
                yield from remarks
                return
        yield Msg(
            "请把下面的文字加到英文文档的 Args: 之前；用 --source 指定 Paddle 仓库则会自动写入",
            "put this into the docstring, before Args:; with a Paddle checkout as --source, that is done for you",
        )
        yield Snippet(legends.reference(words, address, alt, "    ") + "\n")


def wrote(name: str) -> Msg:
    return Msg(f"已写入 {name}", f"wrote {name}")


def _showing(side: _Side, api: str) -> Reference | None:
    return next((found for found in side.references if found.address.endswith(legends.figure_path(api))), None)
