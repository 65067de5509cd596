"""Everything that one Overview needs: its faulty rows with their repairs, and a place for each unlisted page."""

from collections.abc import Callable, Collection, Iterator
from typing import TYPE_CHECKING, NamedTuple

from docpair.overview import skeleton
from docpair.overview.audit import Audit, BadRow, audit_overview, label_of
from docpair.overview.evidence import Candidate
from docpair.overview.modules import pages_of
from docpair.overview.placement import choose_tables
from docpair.overview.rows import TableWriter, shown_names
from docpair.overview.summary import row_description
from docpair.overview.tables import Table
from docpair.pages.view import TreeView
from docpair.text.messages import Msg, UserError
from docpair.text.span import Edit

if TYPE_CHECKING:
    from docpair.source import Source

# Brings sentences for the page at a path into the house style.
Polish = Callable[[str, list[str]], list[str]]


class Place(NamedTuple):
    """A table by the title above it, and its line; None for a table that is still to be made."""

    title: str
    line: int | None


class NewRow(NamedTuple):
    """Where a whole table or page is new, all its rows have the one `edit` that makes it."""

    page: str
    edit: Edit | None
    place: Place | None = None
    runner_up: Place | None = None


class Plan(NamedTuple):
    """`problem` says why the Overview is left alone."""

    overview: str
    pages: list[str]
    bad_rows: list[BadRow]
    new_rows: list[NewRow]
    problem: Msg | None = None

    def edits(self) -> list[Edit]:
        edits = [*(row.edit for row in self.bad_rows), *(row.edit for row in self.new_rows)]
        return list(dict.fromkeys(filter(None, edits)))

    def edit_for(self, page: str) -> Edit | None:
        """Return the edit that gets a page listed. It may repair a row instead of adding one."""
        rows: list[BadRow | NewRow] = [*self.bad_rows, *self.new_rows]
        return next((row.edit for row in rows if row.page == page), None)


def plan_overview(
    tree: TreeView, source: "Source | None", overview: str, polish: Polish, only: Collection[str] | None = None
) -> Plan:
    """With `only`, other pages get no row in a table that exists."""

    def contents(paths: list[str]) -> dict[str, tuple[str, str]]:
        sentences = polish(overview, [row_description(tree, path) for path in paths])
        return {path: (label_of(tree, path), sentence) for path, sentence in zip(paths, sentences, strict=True)}

    if not tree.exists(overview):
        pages = pages_of(tree, overview)
        edit = Edit.insert(0, skeleton.new_overview(overview, contents(pages), tree.labels()))
        return Plan(overview, pages, [], [NewRow(path, edit, _new_place(path)) for path in pages])
    try:
        audit = audit_overview(tree.page(overview), tree, source)
    except UserError as error:
        pages = pages_of(tree, overview)
        return Plan(overview, pages, [], [NewRow(path, None) for path in pages], error.message)
    pages = audit.pages
    if audit.unreadable:
        problem = Msg("{path}：第 {line} 行：{reason}", "{path}: line {line}: {reason}")
        problem = problem.format(path=overview, **audit.unreadable._asdict())
        return Plan(overview, pages, audit.bad_rows, [NewRow(path, None) for path in audit.missing], problem)
    missing = [path for path in audit.missing if only is None or path in only]
    return Plan(overview, pages, audit.bad_rows, list(_rows(audit, tree, source, contents(missing))) if missing else [])


def candidates(audit: Audit) -> tuple[list[Table], list[Candidate]]:
    tables = [table for table in audit.tables if table.lists_apis]
    rows: dict[object, dict[str, str]] = {table.block: {} for table in tables}
    for path, record in audit.rows.items():
        rows.get(record.row.table, {})[path] = record.row.cells[-1].text.of(audit.page.text)
    return tables, [Candidate(table.title, rows[table.block]) for table in tables]


def _rows(
    audit: Audit, tree: TreeView, source: "Source | None", contents: dict[str, tuple[str, str]]
) -> Iterator[NewRow]:
    tables, offered = candidates(audit)
    text = audit.page.text
    if not tables:
        gap = "\n" * (2 - (len(text[-2:]) - len(text[-2:].rstrip("\n")))) if text else ""
        edit = Edit.insert(len(text), gap + skeleton.new_table(contents))
        yield from (NewRow(path, edit, _new_place(path)) for path in contents)
        return
    places = [Place(table.title, table.block.first + 1) for table in tables]
    names = shown_names(audit.page, audit.rows)
    writers: dict[int, TableWriter] = {}
    for path, (index, runner_up) in choose_tables(tree, source, offered, list(contents)).items():
        if index not in writers:
            writers[index] = TableWriter(audit.page, tables[index], names)
        edit = writers[index].add(path, *contents[path])
        yield NewRow(path, edit, places[index], None if runner_up is None else places[runner_up])


def _new_place(path: str) -> Place:
    return Place(skeleton.section_title(path), None)
