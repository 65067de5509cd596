"""Turn the audit of an Overview into the faults of one rule."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, shared
from docpair.rules.fixes import unsafe

if TYPE_CHECKING:
    from docpair.overview.audit import BadRow, Kind


def row_faults(kind: "Kind", page: Page, context: Context) -> Iterator[Fault]:
    for row in _bad_rows(page, context):
        if row.kind == kind:
            yield Fault(row.span, *row.message, unsafe(row.edit) if row.edit else None)


@shared
def _bad_rows(page: Page, context: Context) -> "list[BadRow]":
    from docpair.overview.audit import audit_overview

    return audit_overview(page, context.tree, context.source).bad_rows
