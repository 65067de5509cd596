from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rst import Block, Document
from docpair.rst.csv_table import OTHER_DIALECT, declared_columns, strict_records
from docpair.rules.base import Context, Fault, rule
from docpair.text.width import width


@rule("error")
def malformed_table(page: Page, context: Context) -> Iterator[Fault]:
    doc = page.doc
    for table in doc.directives("csv-table"):
        if OTHER_DIALECT.isdisjoint(options := doc.options(table)):
            yield from _csv_faults(doc, table, declared_columns(options))
    for table, row in doc.misaligned.items():
        yield from list(_wrong_widths(doc, table)) or [
            Fault(
                doc.row_span(row),
                "这一行没有对齐表格的列（一个汉字占两列），整个表格都不会显示",
                "This row does not line up with the columns, so the whole table is lost; a Han character takes two",
            )
        ]


def _wrong_widths(doc: Document, table: Block) -> Iterator[Fault]:
    border = doc.text[table.span.start : doc.row_span(table.first).end]
    for number in range(table.first + 1, table.last + 1) if border[0] == "+" else ():
        row = doc.rows[number].strip()
        if row[0] in "+|" and width(row) != len(border):
            yield Fault(
                doc.row_span(number),
                f"这一行宽 {width(row)} 列，而表格宽 {len(border)} 列（一个汉字占两列）",
                f"This row is {width(row)} columns wide and the table {len(border)}; a Han character takes two",
            )


def _csv_faults(doc: Document, table: Block, columns: int) -> Iterator[Fault]:
    for row, _, cells in strict_records(doc.rows, table.body, table.last):
        if cells is None:
            yield Fault(
                doc.row_span(row),
                "这一行的引号或逗号有误，整个表格都不会显示",
                "The quotes or commas of this row are wrong, and the whole table is lost",
            )
        elif columns and len(cells) > columns:
            yield Fault(
                doc.row_span(row),
                f"这一行有 {len(cells)} 列，而 :widths: 只有 {columns} 列，整个表格都不会显示",
                f"This row has {len(cells)} cells and :widths: has {columns}, so the whole table is lost",
            )
