"""From the docstring under the cursor to the Chinese that translates it."""

from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from docpair.check.docstrings import docstrings_in
from docpair.conventions.model import Passage
from docpair.docstrings import Docstring
from docpair.lsp.diagnostics import line_location
from docpair.lsp.framework import FrameworkCheckout
from docpair.pages.tree import Tree
from docpair.pairing.lookup import PageFinder
from docpair.source import Api, Source
from docpair.text.messages import Msg, UserError
from docpair.text.span import Span

_NO_DOCS = Msg(
    "要在此查看中文页面，请在 docpair.toml 中设置 docs。", "To see the Chinese page here, set docs in docpair.toml."
)
_NO_PAGE = Msg("{name} 还没有中文页面。", "{name} has no Chinese page.")
_LONE = Msg("页面中没有与这一段对应的段落。", "Nothing on the page answers to this passage.")
_UNSURE = Msg("（不确定是否对应）", " (may not be its translation)")


class Translation(NamedTuple):
    """`note` says where the Chinese `text` is, or why there is none."""

    note: str
    text: str = ""
    file: Path | None = None
    line: int = 1

    @property
    def pieces(self) -> list[tuple[str, str]]:
        return [*([("rst", self.text)] if self.text else []), ("text", self.note)]

    @property
    def locations(self) -> list[types.Location]:
        return [line_location(self.file, self.line)] if self.file else []


def translation_at(checkout: FrameworkCheckout, path: str, offset: int) -> Translation | None:
    """Answer only inside a public docstring: the code around it is a Python server's."""
    tree, lines = checkout.tree, checkout.buffers[path].lines
    for doc, api in docstrings_in(tree, path, public_only=True).items():
        whole = doc.span(Span(0, len(doc.text)))
        if doc.exact and whole.start <= offset <= whole.end:
            line = lines.number(offset)
            english = next((passage for passage in doc.passages if passage.line <= line <= passage.end_line), None)
            if tree.pages is None:
                return Translation(str(_NO_DOCS))
            return _translation(tree.pages, tree.source, api, doc, english)
    return None


def _translation(pages: Tree, source: Source, api: Api, doc: Docstring, english: Passage | None) -> Translation:
    """Between passages, as on a heading or in an example, the answer is the API's place on the page."""
    try:
        page, parts = PageFinder(pages, source).find(api.name)
    except UserError as error:
        return Translation(str(error))
    if page is None or (part := parts[0].part) is None:
        return Translation(str(_NO_PAGE.format(name=api.name)))
    file, where = pages.docs / page.path, pages.prefix + page.path
    pairs = (pair for paired in parts if paired.file == doc.file for pair in paired.pairs)
    for zh, en, sure in pairs:
        if zh and en and english and en.line <= english.line <= en.end_line:
            return Translation(f"{where}:{zh.line}{'' if sure else _UNSURE}", zh.text, file, zh.line)
    place = part.declaration.span if part.declaration else part.span
    line = page.doc.lines.number(place.start)
    if english:
        return Translation(f"{where}:{line}\n{_LONE}", "", file, line)
    return Translation(f"{where}:{line}", page.doc.rows[line - 1].strip(), file, line)
