"""Everything that one Overview needs: its faulty rows with their repairs, and a place for each unlisted page."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, NamedTuple

from docpair.conventions.paths import api_name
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
    is_blank: bool = False


class Plan(NamedTuple):
    """`problem` says why the Overview is left alone. `absent` has the unlisted pages of APIs that the source lacks."""

    overview: str
    pages: list[str]
    bad_rows: list[BadRow]
    new_rows: list[NewRow]
    absent: list[str]
    problem: Msg | None = None

    def edits(self) -> list[Edit]:
        edits = [*(row.edit for row in self.bad_rows), *(row.edit for row in self.new_rows)]
        return list(dict.fromkeys(filter(None, edits)))

    def edit_for(self, page: str) -> Edit | None:
        """Return the edit that gets a page listed. It may repair a row instead of adding one."""
        rows: list[BadRow | NewRow] = [*self.bad_rows, *self.new_rows]
        return next((row.edit for row in rows if row.page == page), None)


def is_absent(source: "Source | None", page: str) -> bool:
    """A row would lead readers to an API that they cannot call."""
    return source is not None and source.lookup(api_name(page)).status == "absent"


def plan_overview(tree: TreeView, source: "Source | None", overview: str, only: Collection[str] | None = None) -> Plan:
    """With `only`, other pages get no row in a table that exists. A new row has its page's own words, slips and all."""

    def contents(paths: list[str]) -> dict[str, tuple[str, str]]:
        return {path: (label_of(tree, path), row_description(tree, path)) for path in paths}

    def parted(unlisted: list[str]) -> tuple[list[str], list[str]]:
        absent = [path for path in unlisted if is_absent(source, path)]
        return [path for path in unlisted if path not in absent], absent

    if not tree.exists(overview):
        pages = pages_of(tree, overview)
        missing, absent = parted(pages)
        cells = contents(missing)
        edit = Edit.insert(0, skeleton.new_overview(overview, cells, tree.labels()))
        return Plan(overview, pages, [], _in_new_table(cells, edit), absent)
    try:
        audit = audit_overview(tree.page(overview), tree, source)
    except UserError as error:
        pages = pages_of(tree, overview)
        return Plan(overview, pages, [], [NewRow(path, None) for path in pages], [], error.message)
    missing, absent = parted([path for path in audit.missing if only is None or path in only])
    if audit.unreadable:
        problem = Msg("{path}：第 {line} 行：{reason}", "{path}: line {line}: {reason}")
        problem = problem.format(path=overview, **audit.unreadable._asdict())
        return Plan(overview, audit.pages, audit.bad_rows, [NewRow(path, None) for path in missing], absent, problem)
    rows = list(_rows(audit, tree, source, contents(missing))) if missing else []
    return Plan(overview, audit.pages, audit.bad_rows, rows, absent)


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
        yield from _in_new_table(contents, edit)
        return
    places = [Place(table.title, table.block.first + 1) for table in tables]
    names = shown_names(audit.page, audit.rows)
    writers: dict[int, TableWriter] = {}
    for path, (index, runner_up) in choose_tables(tree, source, offered, list(contents)).items():
        if index not in writers:
            writers[index] = TableWriter(audit.page, tables[index], names)
        edit = writers[index].add(path, *contents[path])
        other = None if runner_up is None else places[runner_up]
        yield NewRow(path, edit, places[index], other, is_blank=not contents[path][1])


def _in_new_table(contents: dict[str, tuple[str, str]], edit: Edit) -> list[NewRow]:
    return [
        NewRow(path, edit, Place(skeleton.section_title(path), None), is_blank=not description)
        for path, (_, description) in contents.items()
    ]
