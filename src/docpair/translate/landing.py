"""Put answers on every page that has their passage, and in the Overview rows that repeat it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from docpair.overview.summary import first_sentence
from docpair.pages.changes import changed_tree
from docpair.pages.marks import fill, has_mark
from docpair.pages.overview import table_rows
from docpair.pages.page import Page
from docpair.pages.prose import replace_prose
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.pairing.sentences import sentence_spans
from docpair.settings import Settings
from docpair.text.messages import Msg
from docpair.text.span import Edit, Span, spans_after
from docpair.translate.guard import Refusal, guard
from docpair.translate.placing import place
from docpair.translate.work import Correction, Key, Place, Work, overview_rows

_NO_ROOM = Msg("它会破坏所在的表格", "it would break its table")

Corrections = Mapping[Key, Correction]
_NONE: Corrections = {}


class Filled(NamedTuple):
    """A translation on its page. `line` is its line there now."""

    key: Key
    place: Place
    line: int
    text: str


class Refused(NamedTuple):
    key: Key
    place: Place
    reason: Msg


class Landed(NamedTuple):
    """`tree` has the changed pages in its overlay, and `rows` counts the changed rows of each Overview."""

    tree: Tree
    filled: list[Filled]
    refused: list[Refused]
    rows: Mapping[str, int]


def land(
    tree: Tree, settings: Settings, work: Work, answers: Mapping[Key, str], corrections: Corrections = _NONE
) -> Landed:
    """Fill the marks whose answers pass the guard. The others stay as they are."""
    places = [(key, one, answer) for key, answer in answers.items() for one in work.tasks[key].places]
    landed = fill_places(tree, settings, places, corrections)
    summaries = {one.place.page.path for one in landed.filled if one.place.part == "summary"}
    rows: dict[str, dict[Span, Edit]] = {}
    for path in sorted(summaries):
        for overview, edit in _row_edits(tree, landed.tree, path):
            rows.setdefault(overview, {})[edit.span] = edit
    placed = place(landed.tree, settings, {path: list(edits.values()) for path, edits in rows.items()})
    edits = {path: one.edits for path, one in placed.items()}
    return landed._replace(tree=changed_tree(landed.tree, edits), rows={path: len(edits[path]) for path in edits})


def fill_places(
    tree: Tree, settings: Settings, answers: Iterable[tuple[Key, Place, str]], corrections: Corrections
) -> Landed:
    view, refused = TreeView(tree), []
    owners: dict[tuple[str, Span], tuple[Key, Place]] = {}
    edits: dict[str, list[Edit]] = {}
    for key, one, answer in answers:
        slips = corrections[key].wrong.splitlines() if key in corrections else []
        try:
            chinese = guard(one.mark.english, answer, view, previous=one.mark.chinese, slips=slips)
        except Refusal as refusal:
            refused.append(Refused(key, one, refusal.message))
            continue
        if edit := fill(one.page.doc, one.mark, _without_echo(chinese, one.after)):
            owners[one.page.path, edit.span] = key, one
            edits.setdefault(one.page.path, []).append(edit)
        else:
            refused.append(Refused(key, one, _NO_ROOM))

    placed = place(tree, settings, edits)
    after, filled = changed_tree(tree, {path: one.edits for path, one in placed.items()}), []
    for path, (made, reasons) in placed.items():
        refused += [Refused(*owners[path, span], reason) for span, reason in reasons.items()]
        lines = after.page(path).doc.lines
        for edit, span in zip(made, spans_after(made), strict=True):
            filled.append(Filled(*owners[path, edit.span], lines.number(span.start), edit.text.strip()))
    return Landed(after, filled, refused, {})


def _without_echo(chinese: str, after: str) -> str:
    """A draft states a default after English that may state it too. Say it once."""

    def said(text: str) -> list[str]:
        return [
            span.of(text).replace("`", "").replace(" ", "").replace("默认值", "默认") for span in sentence_spans(text)
        ]

    spans, following = sentence_spans(chinese), said(after)
    echoes = [span for span, sentence in zip(spans, said(chinese), strict=True) if sentence in following]
    if len(echoes) == len(spans):
        return chinese
    for start, end in reversed(echoes):
        chinese = chinese[:start] + chinese[end:]
    return chinese.strip()


def _row_edits(before: Tree, after: Tree, path: str) -> Iterator[tuple[str, Edit]]:
    """Give a page's new first sentence to each row that was marked, or that repeated the old one."""
    old, new = (first_sentence(tree.page(path), TreeView(tree)) for tree in (before, after))
    if not new or has_mark(new):
        return
    for overview, row in overview_rows(after, after.page(path)):
        cell = row.cells[1]
        written = cell.text.of(overview.text)
        mark = next((mark for mark in overview.marks if mark.block in row.cells), None)
        if mark:
            edit = fill(overview.doc, mark, new + ("。" if _ends_rows_with_stops(overview, cell.parent) else ""))
        elif written.removesuffix("。") == old != new:
            edit = replace_prose(overview.doc, cell, cell.text, new + written[len(old) :])
        else:
            continue
        if edit:
            yield overview.path, edit


def _ends_rows_with_stops(overview: Page, table: object) -> bool:
    cells = (row.cells[-1].text.of(overview.text) for row in table_rows(overview) if row.table is table)
    stops = [cell.endswith("。") for cell in cells if not has_mark(cell)]
    return sum(stops) * 2 > len(stops)
