"""Bring text that we write ourselves into the house style, with the rules' own fixes and the user's settings."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from docpair.cache import Cache
from docpair.check import Checker, Finding, Selection
from docpair.check.fixer import fix_pages
from docpair.check.results import Results
from docpair.check.selection import is_among
from docpair.pages.changes import changed_tree
from docpair.pages.tree import Tree
from docpair.rules import GROUPS
from docpair.settings import Settings
from docpair.text.span import Edit, Span, spans_after

if TYPE_CHECKING:
    from docpair.source import Source

FORM = ("markup", "typography")


def polish(
    tree: Tree,
    edits: Mapping[str, Iterable[Edit]],
    settings: Settings,
    source: "Source | None" = None,
    *,
    groups: Sequence[str] = FORM,
    unsafe: Sequence[str] = (),
) -> dict[str, list[Edit]]:
    """Return the edits in the order of their spans, each with its text as the fixes of the rules in `groups` leave it.

    The texts are judged where they will stand. A fix that would change anything around them is not made, and an
    unsafe one only if `unsafe` names its rule or group.
    """
    ordered = {path: sorted(edits[path], key=lambda edit: edit.span) for path in edits}
    places = {path: spans_after(ordered[path]) for path in ordered}

    def within_ours(checker: Checker, paths: Sequence[str]) -> list[Finding]:
        ours = (finding for finding in checker.check(paths).findings if _owners(finding, places))
        return [finding for finding in ours if finding.fix and (finding.fix.safe or is_among(finding.rule, unsafe))]

    def follow(fixed: list[Finding]) -> None:
        growth = {path: [0] * len(spans) for path, spans in places.items()}
        for finding in fixed:
            for index, (span, text) in _owners(finding, places):
                growth[finding.path][index] += len(text) - (span.end - span.start)
        for path, spans in places.items():
            places[path] = _grown(spans, growth[path])

    selection = Selection(settings, ignore=[group for group in GROUPS if group not in groups])
    results, edited = Results(Cache(None), "", source), changed_tree(tree, ordered)
    checker = Checker(edited, source, selection, wants_edits=bool(unsafe), fixing=True, results=results)
    pages = [path for path in ordered if path.endswith(".rst") and not selection.excludes(path)]
    after = fix_pages(checker, pages, unsafe=bool(unsafe), wanted=within_ours, on_pass=follow).tree
    for path in pages:
        text = after.text(path)
        ordered[path] = [Edit(edit.span, new.of(text)) for edit, new in zip(ordered[path], places[path], strict=True)]
    return ordered


def _owners(finding: Finding, places: Mapping[str, list[Span]]) -> list[tuple[int, Edit]]:
    """Return each edit of a fix with the index of the place that holds it, or none unless all are held."""
    if finding.fix is None or finding.fix.elsewhere:
        return []
    spans, owners = places[finding.path], []
    for edit in finding.fix.edits:
        index = bisect_right(spans, edit.span.start, key=lambda span: span.start) - 1
        if index < 0 or edit.span.end > spans[index].end:
            return []
        owners.append((index, edit))
    return owners


def _grown(spans: list[Span], growth: list[int]) -> list[Span]:
    moved, shift = [], 0
    for (start, end), more in zip(spans, growth, strict=True):
        moved.append(Span(start + shift, end + shift + more))
        shift += more
    return moved
