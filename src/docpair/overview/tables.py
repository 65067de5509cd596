"""An Overview's tables, and whether they can be edited with certainty."""

import re
from typing import NamedTuple

from docpair.conventions.paths import LABEL_PREFIX
from docpair.pages.overview import Row, table_rows
from docpair.pages.page import Page
from docpair.rst import Block
from docpair.rst.csv_table import OTHER_DIALECT, declared_columns, strict_records
from docpair.text.messages import Msg

_API_HEADER = re.compile(r"API|类|函数|接口|^$")
_ENTRY_START = re.compile(rf"\n[ \t]*(?:\"|\* +- +|\|) *:ref:`[^`\n]*{LABEL_PREFIX}")


class Record(NamedTuple):
    """A row with the lines that it takes, counted from 0: a quoted cell may run over several."""

    row: Row
    first: int
    last: int


class Table(NamedTuple):
    block: Block
    title: str
    header: list[str]
    records: list[Record]

    @property
    def lists_apis(self) -> bool:
        """Tell it from the tables of operators, models and addresses that some Overviews also have."""
        if not self.records:
            return bool(_API_HEADER.search(self.header[0] if self.header else ""))
        return any(record.row.entry and LABEL_PREFIX in record.row.entry.label for record in self.records)


class Unreadable(NamedTuple):
    line: int
    reason: Msg


def read_tables(page: Page) -> list[Table] | Unreadable:
    rows = {row.cells[0].first: row for row in table_rows(page)}
    tables, title = [], ""
    for block in page.doc.blocks:
        if block.kind == "title":
            title = block.text.of(page.text)
        elif block.kind == "directive" and block.name == "csv-table":
            records = _read_records(page, block, rows)
            if isinstance(records, Unreadable):
                return records
            header = [cell.text.of(page.text) for cell in block.children if cell.first < block.body]
            tables.append(Table(block, title, header, records))
    # Rows that we cannot see would be added a second time.
    quoted = [block for block in page.doc.blocks if block.kind in ("comment", "literal")]
    for start in _ENTRY_START.finditer(page.text):
        row = page.doc.row_of(start.end())
        if row not in rows and not any(block.first <= row <= block.last for block in quoted):
            reason = Msg("这一行不在 csv-table 的正文中", "this row is not in the body of a csv-table")
            return Unreadable(row + 1, reason)
    return tables


def _read_records(page: Page, table: Block, rows: dict[int, Row]) -> list[Record] | Unreadable:
    options = page.doc.options(table)
    if others := sorted(OTHER_DIALECT & options.keys()):
        return Unreadable(table.first + 1, Msg(f"表格使用了 :{others[0]}:", f"the table uses :{others[0]}:"))
    columns, records = declared_columns(options), []
    for first, last, cells in strict_records(page.doc.rows, table.body, table.last):
        if cells is None:
            return Unreadable(first + 1, Msg("这一行的引号或逗号有误", "the quotes or commas of this row are wrong"))
        if columns and len(cells) > columns:
            return Unreadable(first + 1, Msg("这一行的列数多于 :widths:", "this row has more cells than :widths:"))
        if cells:
            records.append(Record(rows[first], first, last))
    headings = re.fullmatch(r"\d{1,4}", options.get("header-rows", ""))
    return records[int(headings[0]) if headings else 0 :]
