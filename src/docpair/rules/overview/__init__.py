"""The rows of the Overview pages."""

from collections.abc import Collection
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from docpair.overview.plan import Plan
    from docpair.pages.view import TreeView
    from docpair.source import Source


def plan_repairs(
    tree: "TreeView", source: "Source | None", overview: str, only: Collection[str] | None = None
) -> "Plan":
    """Plan an Overview's repair, with descriptions that pass the other rules. Every writer of rows starts here."""
    from docpair.overview.plan import plan_overview
    from docpair.rules.base import Context
    from docpair.rules.polish import polish

    def polish_cells(path: str, sentences: list[str]) -> list[str]:
        cells = "".join('    "{}"\n'.format(sentence.replace('"', '""')) for sentence in sentences)
        text = polish(path, f".. csv-table::\n\n{cells}", Context(tree, source, wants_edits=True))
        return [row.strip()[1:-1].replace('""', '"').strip() for row in text.split("\n")[2:-1]]

    return plan_overview(tree, source, overview, polish_cells, only)
