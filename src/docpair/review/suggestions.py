"""Turn fixes into suggestions: whole lines inside one hunk, fixed until nothing more can be."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from docpair.check import Checker, Finding
from docpair.check.fixer import fix_pages
from docpair.review.draft import Draft, Merge, Piece
from docpair.review.hunks import Hunks

# Its fix is a row for another page, which the summary quotes.
MISSING_ROW = "missing-overview-row"
# Edits of one fix that are this many lines apart, or fewer, make one suggestion.
_NEAR = 4
# How far neighbouring suggestions for the same rules grow into one.
_MAX_JOINED_LINES = 12
# A comment may have 65,536 characters.
_MAX_SUGGESTION = 40_000


class Suggested(NamedTuple):
    """`pieces` are the suggestions for each page, and `checker` sees them all accepted.

    Then the findings in `left` remain, those in `raised` among them are new, and those in `cured` are gone
    although nothing was suggested for their lines. All have the lines of the page as it is now.
    """

    pieces: dict[str, list[Piece]]
    checker: Checker
    left: list[Finding]
    raised: list[Finding]
    cured: list[Finding]


def line_keys(finding: Finding) -> set[tuple[str, int, str]]:
    return {(finding.path, line, finding.rule) for line in range(finding.line, finding.end_line + 1)}


def suggest(checker: Checker, reported: Sequence[Finding], hunks: Mapping[str, Hunks]) -> Suggested:
    """Fix the reported findings and any that their fixes bring to light, but none of a page's old ones."""
    tree = checker.tree
    originals = {path: Draft.of(tree.text(path)) for path in hunks}
    drafts = dict(originals)
    faulty = sorted({finding.path for finding in reported} & hunks.keys())
    fixes = [finding.fix for finding in checker.check(faulty).findings if finding.fix]
    pages = sorted({*faulty, *(path for fix in fixes for path, _ in fix.elsewhere if path in hunks)})
    findings = checker.check(pages).findings
    wanted = {(finding.path, finding.line, finding.rule) for finding in reported}
    old = {(finding.path, finding.line, finding.rule) for finding in findings} - wanted

    def is_wanted(finding: Finding) -> bool:
        if not finding.fix or finding.path not in drafts or finding.severity == "note" or finding.rule == MISSING_ROW:
            return False
        keys = line_keys(_placed(finding, drafts))
        return not keys.isdisjoint(wanted) or keys.isdisjoint(old)

    def in_the_diff(checker: Checker, paths: Sequence[str]) -> list[Finding]:
        found = filter(is_wanted, checker.check(paths).findings)
        return [finding for finding in found if _plan(finding, drafts, hunks)]

    def follow(chosen: list[Finding]) -> None:
        merges = defaultdict(list)
        for path, merge in (step for finding in chosen for step in _plan(finding, drafts, hunks)):
            merges[path].append(merge)
        drafts.update({path: drafts[path].merged(merges[path]) for path in merges})

    fixed = fix_pages(checker, pages, unsafe=True, wanted=in_the_diff, on_pass=follow)
    checker, findings = checker.on(fixed.tree), fixed.report.findings
    pages = sorted({*pages, *(path for path in drafts if drafts[path] is not originals[path])})

    left = [_placed(finding, drafts) for finding in findings if finding.path in drafts]
    pieces = {path: list(_suggestions(drafts[path], originals[path], hunks[path])) for path in pages}
    kinds_before, kinds_left = {(path, rule) for path, _, rule in wanted | old}, {(f.path, f.rule) for f in left}
    raised = [finding for finding in left if (finding.path, finding.rule) not in kinds_before]
    causes = (cause for path in pages for piece in drafts[path].pieces for cause in piece.causes)
    fixed_lines = {key[:2] for cause in causes for key in line_keys(cause) & wanted}
    cured = [
        finding
        for finding in reported
        if finding.path in pieces
        and (finding.path, finding.rule) not in kinds_left
        and (finding.path, finding.line) not in fixed_lines
    ]
    return Suggested(pieces, checker, left, raised, cured)


def _placed(finding: Finding, drafts: Mapping[str, Draft]) -> Finding:
    """Give a finding the original lines of the piece in which it starts."""
    draft = drafts[finding.path]
    piece = draft.pieces[draft.index_of_line(finding.line)]
    return finding._replace(line=piece.first, end_line=piece.last)


def _plan(finding: Finding, drafts: Mapping[str, Draft], hunks: Mapping[str, Hunks]) -> list[tuple[str, Merge]]:
    """Return the merges that make a fix, or none unless the diff shows every line that it needs."""
    cause = _placed(finding, drafts)
    reached = defaultdict(list)
    for path, edit in finding.fix.all_edits(finding.path) if finding.fix else ():
        if path not in drafts:
            return []
        merge = drafts[path].reach(edit)
        parts = drafts[path].pieces[merge.start : merge.end + 1]
        size = len(edit.text) + sum(len(part.text) for part in parts)
        if not hunks[path].hold(parts[0].first, parts[-1].last) or size > _MAX_SUGGESTION // 2:
            return []
        reached[path].append(merge._replace(causes=(cause,)))
    plan = [(path, merge) for path, merges in reached.items() for merge in merges]
    for path, merges in reached.items():
        pieces = drafts[path].pieces
        if path == finding.path:
            own = drafts[path].index_of_line(finding.line)
            merges.append(Merge(own, own))
        for upper, lower in pairwise(sorted(merges, key=lambda merge: merge.start)):
            first, last = pieces[upper.end].last, pieces[lower.start].first
            if 0 < last - first <= _NEAR and hunks[path].hold(first, last):
                plan.append((path, Merge(upper.end, lower.start)))
    return plan


def _suggestions(draft: Draft, original: Draft, hunks: Hunks) -> Iterator[Piece]:
    draft = draft.merged(_repeats(draft.pieces, hunks))
    draft = draft.merged(_margins(draft.pieces, hunks))
    for piece in draft.pieces:
        # Lines are all that a suggestion has: it cannot add a final line break.
        old = [line for part in original.pieces[piece.first - 1 : piece.last] for line in part.lines]
        if piece.causes and piece.lines != old and len(piece.text) <= _MAX_SUGGESTION:
            yield piece


def _repeats(pieces: list[Piece], hunks: Hunks) -> Iterator[Merge]:
    """Join suggestions for the same rules that only a blank line parts, as in a list of parameters."""
    start = 0
    for upper, lower in pairwise(index for index, piece in enumerate(pieces) if piece.causes):
        start = start or pieces[upper].first
        if (
            {cause.rule for cause in pieces[upper].causes} == {cause.rule for cause in pieces[lower].causes}
            and pieces[lower].last - start < _MAX_JOINED_LINES
            and not any(piece.text.strip() for piece in pieces[upper + 1 : lower])
            and all(map(hunks.join, range(pieces[upper].last, pieces[lower].first)))
        ):
            yield Merge(upper, lower)
        else:
            start = 0


def _margins(pieces: list[Piece], hunks: Hunks) -> Iterator[Merge]:
    """Reach to the next text where a suggestion starts or ends with a blank line, which nobody would see there."""
    for index, piece in enumerate(pieces):
        if not (piece.causes and (lines := piece.lines)):
            continue
        above, below = range(index - 1, max(index - _NEAR, -1), -1), range(index + 1, min(index + _NEAR, len(pieces)))
        for edge, neighbours in ((lines[0], above), (lines[-1], below)):
            other = (
                index if edge.strip() else next((other for other in neighbours if pieces[other].text.strip()), index)
            )
            start, end = sorted((index, other))
            if all(map(hunks.join, range(pieces[start].last, pieces[end].first))):
                yield Merge(start, end)
