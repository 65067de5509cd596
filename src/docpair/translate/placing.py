"""Judge new text where it will stand: give it the house style, and prove that the rest of the page reads as before."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from docpair.cache import Cache
from docpair.check import Checker, Selection
from docpair.check.polish import polish
from docpair.check.reading import read
from docpair.check.results import Results
from docpair.pages.changes import changed_tree
from docpair.pages.page import Page
from docpair.pages.tree import Tree
from docpair.rst import Document, TooDeepError
from docpair.settings import Settings
from docpair.text.messages import Msg, UserError
from docpair.text.span import Edit, Span, spans_after

_STYLE = ("markup", "typography", "links")
# In new text, these unsafe fixes have no author's choice to respect.
_WORDING = ("op-opening",)
_SOUNDNESS = ("markup", "untranslated")
# These hold a passage, where other things lie within it or beside it.
_HOLDERS = ("cell", "title", "footnote")
_OUTSIDE = Msg("它会改变这段文字之外的结构或标记", "it would change the structure or the markup outside its passage")


class Placed(NamedTuple):
    """The edits to one page that may be made, as they are to be made, and why each of the others may not."""

    edits: list[Edit]
    refused: dict[Span, Msg]


def place(tree: Tree, settings: Settings, edits: Mapping[str, Sequence[Edit]]) -> dict[str, Placed]:
    """Try edits, each of which lies within one paragraph or cell and overlaps no other."""
    placed = {}
    for path, (styled, fault) in _try(tree, settings, edits).items():
        placed[path] = _sift(tree, settings, path, edits[path]) if fault else Placed(styled, {})
    return placed


def _sift(tree: Tree, settings: Settings, path: str, edits: Sequence[Edit]) -> Placed:
    """Find the faulty edits by halving. Each is tried beside those accepted so far, since two can do harm together."""
    accepted: list[Edit] = []
    refused: dict[Span, Msg] = {}
    groups = [list(edits)]
    while groups:
        group = groups.pop()
        styled, fault = _try(tree, settings, {path: accepted + group})[path]
        if fault is None:
            accepted = styled
        elif len(group) == 1:
            refused[group[0].span] = fault
        else:
            groups += [group[len(group) // 2 :], group[: len(group) // 2]]
    return Placed(accepted, refused)


def _try(
    tree: Tree, settings: Settings, edits: Mapping[str, Sequence[Edit]]
) -> dict[str, tuple[list[Edit], Msg | None]]:
    styled = polish(tree, edits, settings, groups=_STYLE, unsafe=_WORDING)
    after = changed_tree(tree, styled)
    # What a translation must not break does not depend on the rules that a checkout has chosen.
    checker = Checker(after, None, Selection(Settings(), _SOUNDNESS), results=Results(Cache(None), "", None))
    return {path: (made, next(_faults(tree, checker, path, made), None)) for path, made in styled.items()}


def _faults(tree: Tree, checker: Checker, path: str, edits: list[Edit]) -> Iterator[Msg]:
    try:
        page = checker.tree.page(path)
    except UserError as error:
        yield error.message
        return
    spans = spans_after(edits)
    try:
        if _surroundings(tree.page(path), [edit.span for edit in edits]) != _surroundings(page, spans):
            yield _OUTSIDE
    except TooDeepError:
        yield _OUTSIDE
    for finding in checker.check([path]).findings:
        offset = page.doc.lines.offset(finding.line, finding.column)
        if finding.severity != "note" and any(start <= offset < end for start, end in spans):
            yield Msg(f"{finding.message.zh}（{finding.rule}）", f"{finding.message.en} ({finding.rule})")


def _surroundings(page: Page, spans: Sequence[Span]) -> object:
    """Return all that is read from a page but the inside of some spans."""

    def is_inside(span: Span) -> bool:
        return any(start <= span.start and span.end <= end for start, end in spans)

    reading = read(page.doc, page.doc.blocks)
    things = [
        (thing.kind, thing.renders, "" if thing.kind in _HOLDERS else thing.value)
        for thing in reading.things
        if thing.kind in _HOLDERS or not is_inside(thing.span)
    ]
    sections = [[section.kind for section in part.sections] for part in page.parts]
    items = [item.head.of(page.text) for part in page.parts for item in part.items if not is_inside(item.head)]
    marks = [(mark.english, mark.chinese) for mark in page.marks if not is_inside(mark.span)]
    # To docutils a cell is a document of its own, which a list or a directive may open.
    cells = (cell.text for cell in page.doc.all("cell") if any(span.touches(cell.text) for span in spans))
    documents = [Document(cell.of(page.text)) for cell in cells]
    layout = [reading.layout, *(read(doc, doc.blocks).layout for doc in documents)]
    return layout, things, sections, items, marks, [copy.target for copy in page.copies]
