"""The first review of a change: comments on its lines, and a summary of the rest."""

from collections.abc import Collection

from docpair.check import Checker, Report, Selection
from docpair.check.since import check_change
from docpair.review import summary
from docpair.review.change import Change
from docpair.review.description import Pull
from docpair.review.inline import ABOUT_PULL, NOTES, OUTSIDE, comment_on
from docpair.review.model import Basis, Review, Section
from docpair.review.pull_rules import pull_remarks
from docpair.review.suggestions import MISSING_ROW
from docpair.source import Source
from docpair.text.messages import Msg

_IN_SOURCE = Msg("英文文档（框架仓库）", "In the framework's docstrings")


def local_basis(source: Source | None) -> Basis:
    if source is None:
        return Basis(None, Msg("无，因此没有与框架比对", "none, so nothing was compared with the framework"))
    return Basis(source, Msg(f"paddle {source.version}", f"paddle {source.version}"))


def review_change(change: Change, basis: Basis, pull: Pull | None = None, posted: Collection[str] = ()) -> Review:
    """`posted` has the keys of earlier comments, which are not made again."""
    selection = Selection(change.settings)
    # Working out edits is costly, and only the few pages with something to report need them.
    quick = Checker(change.after, basis.source, selection, wants_edits=False)
    report = _brought_in(quick, change)
    findings = [finding for finding in report.findings if finding.severity != "note" and not finding.in_source]
    rows = [finding for finding in findings if finding.rule == MISSING_ROW]
    findings = [finding for finding in findings if finding.rule != MISSING_ROW]

    inline = comment_on(change, Checker(change.after, basis.source, selection), findings, posted)

    requests = [*filter(None, [basis.problem]), *pull_remarks(change, pull)]
    about_pull = [*requests, *summary.source_hint(report.findings, basis), *summary.link_remarks(change)]
    to_add, homeless = summary.row_remarks(rows, inline.accepted, change.prefix)
    in_source = (finding for finding in report.findings if finding.in_source)
    notes = (finding for finding in report.findings if finding.severity == "note" and not finding.in_source)
    sections = [
        Section(ABOUT_PULL, about_pull),
        Section(OUTSIDE, to_add + inline.outside),
        inline.raised,
        Section(_IN_SOURCE, summary.grouped(in_source, change.prefix, basis.source)),
        Section(NOTES, homeless + summary.grouped(notes, change.prefix)),
        *inline.folded,
    ]
    sections = [section for section in sections if section.remarks]
    checked = {*quick.pages_in([""]), *quick.on(change.before).pages_in([""])}
    pages = sum(not checked.isdisjoint(file) for file in change.files)
    return Review(
        [summary.opening(report, pages, len(requests)), basis.line],
        sections,
        inline.comments,
        exit_code=int(bool(report.exit_code or requests)),
        concerns_us=bool(pages or sections or inline.comments or inline.posted),
        posted=inline.posted,
    )


def _brought_in(checker: Checker, change: Change) -> Report:
    if not change.files:
        return Report([], 0)
    everywhere = {*checker.pages_in([""])}
    # An API page's findings can change with other pages, such as its Overview. Any other page's do only by its links.
    pages = sorted({*checker.pages_in(), *everywhere.intersection(new for _, new in change.files)})
    if (
        any(old and old != new for old, new in change.files)
        or change.before.labels().keys() - change.after.labels().keys()
    ):
        pages = sorted(everywhere)
    return check_change(checker, pages, change.before, change.renamed, change.patches)
