"""The work list: each distinct marked passage once, with the places where it stands."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docpair.conventions import paths
from docpair.conventions.forms import UNTRANSLATED
from docpair.pages.marks import UNDESCRIBED, Mark, has_mark
from docpair.pages.overview import Row, table_rows
from docpair.pages.page import Page
from docpair.pages.tree import Tree
from docpair.text.messages import Msg, UserError

_NO_ENGLISH = UNDESCRIBED.removeprefix(UNTRANSLATED)


class Key(NamedTuple):
    """What makes two passages the same: gettext's `msgid` and `msgctxt`.

    `context` is the present Chinese of a rewritten passage, or the API and part of one that has no English.
    """

    english: str
    context: str = ""


class Place(NamedTuple):
    """`api` and `part` are empty outside API pages."""

    page: Page
    mark: Mark
    api: str = ""
    part: str = ""

    @property
    def line(self) -> int:
        return self.page.doc.lines.number(self.mark.span.start)

    @property
    def before(self) -> str:
        """The text ahead of the mark in its paragraph."""
        return self.page.text[self.mark.block.text.start : self.mark.span.start]

    @property
    def after(self) -> str:
        return self.page.text[self.mark.span.end : self.mark.block.text.end]


class Task(NamedTuple):
    """`rows` are marks in Overviews that take their text from one of the `places`."""

    key: Key
    places: list[Place]
    rows: list[Place]

    @property
    def mark(self) -> Mark:
        return self.places[0].mark

    @property
    def api(self) -> str | None:
        """The API that it describes, or None if it stands on those of several."""
        return self.places[0].api if len({place.api for place in self.places}) == 1 else None


class Correction(NamedTuple):
    """Why an answer departs from its English. `wrong` has the words that it does not keep, one a line."""

    wrong: str
    reason: str


class Remark(NamedTuple):
    """Something to tell of a line of a page."""

    path: str
    line: int
    message: Msg


class Work(NamedTuple):
    """`left` has the marks that no translation can resolve, and the pages that cannot be read."""

    tasks: dict[Key, Task]
    left: list[Remark]


def list_work(tree: Tree, pages: Iterable[str]) -> Work:
    work = Work({}, [])
    marked = []
    for path in (path for path in pages if path.endswith(".rst")):
        try:
            marked += [tree.page(path)] if has_mark(tree.text(path)) else []
        except UserError as error:
            work.left.append(Remark(path, 1, error.message))

    def add(place: Place) -> Task | None:
        if key := _key(place):
            task = work.tasks.setdefault(key, Task(key, [], []))
            task.places.append(place)
            return task
        work.left.append(Remark(place.page.path, place.line, _why_left(place.mark)))
        return None

    followers = set()
    for page in (page for page in marked if not paths.is_overview(page.path)):
        tasks = [(place, add(place)) for place in _places(page)]
        summary = next((task for place, task in tasks if place.part == "summary"), None)
        for overview, row in overview_rows(tree, page) if summary else ():
            for mark in overview.marks:
                if summary and mark.block in row.cells:
                    summary.rows.append(Place(overview, mark))
                    followers.add((overview.path, mark.span))
    for page in (page for page in marked if paths.is_overview(page.path)):
        for place in _places(page):
            if (page.path, place.mark.span) not in followers:
                add(place)
    return work


def overview_rows(tree: Tree, page: Page) -> Iterator[tuple[Page, Row]]:
    """Yield the rows of a page's own Overview that link it and describe it."""
    path = tree.overview_of(page.path) if page.is_api else None
    try:
        overview = tree.page(path) if path else None
    except UserError:
        return
    for row in table_rows(overview) if overview else ():
        if overview and row.entry and len(row.cells) > 1 and tree.label_paths(row.entry.label.lower()) == [page.path]:
            yield overview, row


def _places(page: Page) -> Iterator[Place]:
    for mark in page.marks:
        if not page.is_api:
            yield Place(page, mark)
            continue
        part, offset = page.part_at(mark.span.start), mark.span.start
        passage = next((one for one in part.passages if one.span.start <= offset < one.span.end), None)
        name = passage.part if passage else "other"
        yield Place(page, mark, part.name, name)


def _key(place: Place) -> Key | None:
    mark = place.mark
    if mark.kind == "undescribed":
        # Each of several results has its own item.
        item = re.match(r"\*\*(\w+)\*\*", place.before)
        part = f"{place.part} {item[1]}" if item and place.part != f"param:{item[1]}" else place.part
        return Key(_NO_ENGLISH, f"{place.api} {part}" if place.api else f"{place.page.path}:{place.line}")
    return Key(mark.english, mark.chinese) if mark.english else None


def _why_left(mark: Mark) -> Msg:
    if mark.kind == "rewritten":
        return Msg("对应的英文已删除，请决定中文的去留", "its English is gone: decide whether the Chinese goes too")
    return Msg("标记不完整，或后面没有英文", "the mark is incomplete, or has no English behind it")
