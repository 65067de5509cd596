"""The one loop that applies fixes: in memory, pass after pass, until nothing changes."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import NamedTuple

from docpair.check import Checker
from docpair.check.findings import Finding, Report
from docpair.check.proof import Claim, Proof
from docpair.framework.tree import FrameworkTree
from docpair.pages.changes import changed_tree
from docpair.pages.tree import Tree
from docpair.rules import load_rule
from docpair.text.span import Edit

# Far more than real pages need. It only ends a quarrel between two rules.
MAX_PASSES = 50

# Gives the findings of some pages that are to be fixed, in the state of the tree that the checker has.
Wanted = Callable[[Checker, Sequence[str]], Iterable[Finding]]


class Fixed(NamedTuple):
    """`tree` holds the fixed files in its overlay, `report` what is still wrong, and `applied` each page's count."""

    tree: Tree
    report: Report
    applied: Counter[str]


def _all_findings(checker: Checker, paths: Sequence[str]) -> list[Finding]:
    return checker.check(paths).findings


def fix_pages(
    checker: Checker,
    paths: Sequence[str],
    *,
    unsafe: bool = False,
    wanted: Wanted = _all_findings,
    on_pass: Callable[[list[Finding]], None] | None = None,
) -> Fixed:
    """Fix the findings that `wanted` gives. `on_pass` is told of those that each pass fixes."""
    applied: Counter[str] = Counter()
    checker.tree.read_now(paths)
    pending = paths
    for _ in range(MAX_PASSES):
        fixable = [finding for finding in wanted(checker, pending) if finding.fix and (finding.fix.safe or unsafe)]
        chosen = _proved_together(_compatible(_due(fixable), checker.tree), checker.tree)
        if not chosen:
            if len(pending) == len(paths):
                break
            # A fix in one file may have made a fault in another, or cured it.
            pending = paths
            continue
        edits: dict[str, list[Edit]] = {}
        for finding in chosen:
            for path, edit in _edits_of(finding):
                edits.setdefault(path, []).append(edit)
        # A file that a fix makes is all our own text, so it is fixed too.
        paths = [*paths, *(path for path in edits if not checker.tree.exists(path))]
        checker = checker.on(changed_tree(checker.tree, edits))
        applied.update(finding.path for finding in chosen)
        if on_pass:
            on_pass(chosen)
        touched = {finding.path for finding in fixable} | edits.keys()
        pending = [path for path in paths if path in touched]
    return Fixed(checker.tree, checker.check(paths), applied)


def _edits_of(finding: Finding) -> list[tuple[str, Edit]]:
    return finding.fix.all_edits(finding.path) if finding.fix else []


def _due(findings: list[Finding]) -> list[Finding]:
    """Put off the unsafe fixes that other fixes may change.

    They wait for the safe fixes of their files, whose proof knows nothing of them, and whose form they may copy.
    A link or a row may be dead only because its target has the wrong label, so labels come next.
    """
    safe = [finding for finding in findings if finding.fix and finding.fix.safe]
    unsafe = [finding for finding in findings if finding.fix and not finding.fix.safe]
    unsafe = [finding for finding in unsafe if finding.rule == "wrong-label"] or unsafe
    busy = {finding.path for finding in safe}
    return safe + [
        finding for finding in unsafe if busy.isdisjoint([finding.path, *(path for path, _ in _edits_of(finding))])
    ]


def _compatible(findings: list[Finding], tree: Tree) -> list[Finding]:
    """Choose fixes whose edits keep clear of each other. The rest wait for the next pass."""
    chosen: list[Finding] = []
    taken: dict[str, list[Edit]] = {}
    for finding in findings:
        edits = _edits_of(finding)
        # New rows for one table of another page may go in side by side, but a file can be made only once.
        if edits and not any(
            _clashes(edit, taken.get(path, []), may_share=path != finding.path and tree.exists(path))
            for path, edit in edits
        ):
            chosen.append(finding)
            for path, edit in edits:
                insort(taken.setdefault(path, []), edit, key=lambda edit: edit.span)
    return chosen


def _clashes(edit: Edit, taken: list[Edit], may_share: bool) -> bool:
    span = edit.span
    index = bisect_left(taken, span, key=lambda edit: edit.span)
    return any(
        span.touches(other.span) and not (may_share and span == other.span and span.start == span.end and edit != other)
        for other in taken[max(index - 1, 0) : index + 1]
    )


def _proved_together(findings: list[Finding], tree: Tree) -> list[Finding]:
    """Each safe fix was proved alone when it was found. Of those that do harm where they meet, some wait.

    The next pass finds them on the new text, where they are proved again, and dropped if the harm is still there.
    """
    pages: dict[str, dict[Finding, Claim]] = {}
    chosen = []
    for finding in findings:
        if finding.fix and finding.fix.safe:
            pages.setdefault(finding.path, {})[finding] = Claim(finding.fix.edits, load_rule(finding.rule).about)
        else:
            chosen.append(finding)
    for path, claims in pages.items():
        chosen += compress(claims, _together(tree, path, list(claims.values())) if len(claims) > 1 else [True])
    return chosen


def _together(tree: Tree, path: str, claims: list[Claim]) -> list[bool]:
    if isinstance(tree, FrameworkTree):
        from docpair.check.docstrings import proved_together

        return proved_together(tree, path, claims)
    return Proof(tree.page(path).doc).together(claims)
