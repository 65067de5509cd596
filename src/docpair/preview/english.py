"""The docstrings that stand beside an API page."""

from typing import TYPE_CHECKING

from docpair.conventions.model import format_params
from docpair.docstrings import docstring_of
from docpair.docstrings.layout import lay_out
from docpair.pages.copy_from import Row
from docpair.pages.page import Page
from docpair.pairing.parts import PairedPart, pair_page
from docpair.preview.beside import Beside, notice, set_beside
from docpair.preview.render import Kept, Renderer
from docpair.preview.rest import Text
from docpair.text.messages import Msg

if TYPE_CHECKING:
    from docpair.source import Api, Source

_ABSENT = Msg("源码（{version}）中没有 {name}。", "The source ({version}) has no {name}.")
_UNKNOWN = Msg(
    "{name} 是编译或运行时生成的，无法从源码读取它的英文文档。",
    "{name} is compiled or made at run time, so its docstring cannot be read from the source.",
)
_EMPTY = Msg("{name} 没有英文文档。", "{name} has no docstring.")
_CROWDED = Msg(
    "{heading} 之前没有空行，官网会把这一节并入上面的文字。",
    "{heading} has no blank line before it, so the official site runs the section into the text above.",
)


class Docstrings:
    """Keeps what it made for the last page, so that a save renders and pairs only the part that has changed."""

    def __init__(self, renderer: Renderer, source: "Source") -> None:
        self._renderer = renderer
        self._source = source
        self._texts: dict[tuple[str, str], Kept] = {}
        self._besides: dict[tuple[str, str], Beside] = {}

    def beside(self, page: Page, *, members: bool) -> list[Beside]:
        texts, self._texts = self._texts, {}
        besides, self._besides = self._besides, {}
        result = []
        for paired in pair_page(page, self._source):
            part, api = paired.part, paired.api
            if part is None or (part.member and not members):
                continue
            top = part.declaration.block.first + 1 if part.declaration else 1
            if api is None or not api.docstring:
                result.append(notice(self._why_none(paired), top))
                continue
            kept = texts.get((page.path, api.name))
            if kept is None or not self._renderer.links_hold(kept):
                kept = self._renderer.rest(docstring_text(api), page.path, english=True)
            key = (kept.piece.key, part.span.of(page.text))
            if key not in besides:
                pairs = [(pair.zh, pair.en) for pair in paired.pairs]
                besides[key] = set_beside(kept.piece, top, pairs, paired.headings).moved(-top)
            self._texts[page.path, api.name], self._besides[key] = kept, besides[key]
            result.append(besides[key].moved(top))
        return result

    def _why_none(self, paired: PairedPart) -> Msg:
        status = self._source.lookup(paired.name).status
        message = _EMPTY if paired.api else _ABSENT if status == "absent" else _UNKNOWN
        return message.format(name=paired.name, version=self._source.version)


def docstring_text(api: "Api") -> Text:
    """Return the reST of the English page, each row with its line in the framework's file."""
    doc = docstring_of(api)
    layout = lay_out(doc)
    params = "" if api.call_params is None else f"({format_params(api.call_params)})"
    kind = api.kind if api.kind in ("class", "function", "property") else "attribute"
    above = max(min(layout.lines, default=api.line) - 1, 1)
    declaration = [Row(f".. py:{kind}:: {api.name}{' '.join(params.split())}", above), Row("", above)]
    errors = {doc.line_of(row): _CROWDED.format(heading=doc.rows[row].strip()) for row in layout.crowded}
    # The comment ends the declaration, whatever the indentation of the docstring's first row.
    declaration += [Row("..", above), Row("", above)]
    return Text([*declaration, *map(Row, layout.text.split("\n"), layout.lines)], errors)
