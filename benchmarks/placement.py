"""Take rows out of the Overviews, let `docpair overview` put them back, and count those in their own table.

python benchmarks/placement.py DOCS_CHECKOUT [--source PATH]
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from docpair.cache import Cache
from docpair.overview.audit import audit_overview
from docpair.overview.modules import all_overviews
from docpair.overview.plan import is_absent, plan_overview
from docpair.pages.changes import changed_tree
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.source import open_source
from docpair.text.span import Edit, Span


def listed_rows(tree, source):
    """Return the Overview, page, table number and removal of each row that is sound."""
    rows = []
    for overview in filter(tree.exists, all_overviews(TreeView(tree))):
        audit = audit_overview(tree.page(overview), TreeView(tree), source)
        blocks, starts = [table.block for table in audit.tables], audit.page.doc.lines.starts
        faulty = {row.line for row in audit.bad_rows}
        for path, record in audit.rows.items():
            if record.first + 1 not in faulty and tree.overview_of(path) == overview and not is_absent(source, path):
                removal = Edit(Span(starts[record.first], starts[record.last + 1]), "")
                rows.append((overview, path, blocks.index(record.row.table), removal))
    return rows


def put_back(tree, source, rows):
    """Count the rows by whether they return to their table, and whether the choice is reported as close."""
    edits = {}
    for overview, _, _, removal in rows:
        edits.setdefault(overview, []).append(removal)
    without, outcomes = changed_tree(tree, edits), Counter()
    for overview in edits:
        lines = [table.first + 1 for table in without.page(overview).doc.directives("csv-table")]
        new = {row.page: row for row in plan_overview(TreeView(without), source, overview).new_rows}
        for _, path, table, _ in (row for row in rows if row[0] == overview):
            row = new.get(path)
            outcomes[bool(row and row.place.line == lines[table]), bool(row and row.runner_up)] += 1
    return outcomes


def describe(title, outcomes):
    total, close = outcomes.total(), outcomes[True, True] + outcomes[False, True]
    misses = outcomes[False, True] + outcomes[False, False]
    print(
        f"{title}: {1 - misses / total:.1%} of {total:,} rows return to their table; "
        f"{close / total:.0%} are reported as close, among them {outcomes[False, True]} of the {misses} misses"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--source", type=Path)
    parser.add_argument("--rounds", type=int, default=20, help="how often to take 120 rows out at once")
    args = parser.parse_args()
    tree = Tree(args.checkout.resolve(), Cache(None))
    source = args.source and open_source(args.source, Cache(None))
    rows = listed_rows(tree, source)

    rounds = [put_back(tree, source, random.Random(seed).sample(rows, 120)) for seed in range(args.rounds)]
    describe("120 at once", sum(rounds, Counter()))
    shares = [(outcomes[True, True] + outcomes[True, False]) / 120 for outcomes in rounds]
    print(f"  {args.rounds} rounds, from {min(shares):.1%} to {max(shares):.1%}")
    describe("One at a time", sum((put_back(tree, source, [row]) for row in rows), Counter()))


if __name__ == "__main__":
    main()
