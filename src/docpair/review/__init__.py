"""The first review of a change: comments on its lines, and a summary of the rest."""

from collections.abc import Collection, Iterable

from docpair.check import Checker, Finding, Report, Selection
from docpair.check.since import check_change
from docpair.review import summary
from docpair.review.change import Change
from docpair.review.comments import choose_comments, find_spots
from docpair.review.description import Pull
from docpair.review.model import Basis, Remark, Review, Section
from docpair.review.pull_rules import pull_remarks
from docpair.review.suggestions import MISSING_ROW, suggest
from docpair.source import Source
from docpair.text.messages import Msg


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

    hunks = change.commentable()
    suggested = suggest(Checker(change.after, basis.source, selection), findings, hunks)
    cured = set(suggested.cured)
    findings = [finding for finding in findings if finding not in cured]
    spots = find_spots(findings, suggested, hunks)
    comments, earlier, commented = choose_comments(spots, suggested, change, posted)
    in_diff = {finding for spot in spots for finding in spot.findings}

    def listed(findings: Iterable[Finding]) -> list[Remark]:
        return summary.grouped(findings, change.prefix, basis)

    requests = [*filter(None, [basis.problem]), *pull_remarks(change, pull)]
    about_pull = [*requests, *summary.source_hint(report.findings, basis), *summary.link_remarks(change)]
    to_add, homeless = summary.row_remarks(rows, suggested.checker, change.prefix)
    elsewhere = listed(finding for finding in findings if finding not in in_diff)
    raised = listed(
        finding for finding in suggested.raised if finding.severity != "note" and finding.rule != MISSING_ROW
    )
    in_source = listed(finding for finding in report.findings if finding.in_source)
    notes = listed(finding for finding in report.findings if finding.severity == "note" and not finding.in_source)
    rest = listed(finding for finding in findings if finding in in_diff and finding not in commented)
    sections = [
        Section(Msg("关于这个 PR", "About the pull request"), about_pull),
        Section(Msg("diff 之外需要修改的地方", "To change outside the diff"), to_add + elsewhere),
        Section(Msg("采纳建议之后还需要修改的地方", "To change once the suggestions are accepted"), raised),
        Section(Msg("英文文档（框架仓库）", "In the framework's docstrings"), in_source),
        Section(Msg("给维护者的提示", "Notes for the maintainer"), homeless + notes),
        Section(Msg("没有单独评论的问题", "Without a comment of their own"), rest, folded=True),
        Section(Msg("会随建议一并解决的问题", "Cured by the suggestions"), listed(suggested.cured), folded=True),
    ]
    sections = [section for section in sections if section.remarks]
    checked = {*quick.pages_in([""]), *quick.on(change.before).pages_in([""])}
    pages = sum(not checked.isdisjoint(file) for file in change.files)
    return Review(
        summary.opening(report, pages, len(requests), basis),
        sections,
        comments,
        exit_code=int(bool(report.exit_code or requests)),
        concerns_us=bool(pages or sections or spots),
        posted=tuple(earlier),
    )


def _brought_in(checker: Checker, change: Change) -> Report:
    if not change.files:
        return Report([], 0)
    renamed = {new: old for old, new in change.files if old and new}
    everywhere = {*checker.pages_in([""])}
    # An API page's findings can change with other pages, such as its Overview. Any other page's do only by its links.
    pages = sorted({*checker.pages_in(), *everywhere.intersection(new for _, new in change.files)})
    if (
        any(old and old != new for old, new in change.files)
        or change.before.labels().keys() - change.after.labels().keys()
    ):
        pages = sorted(everywhere)
    return check_change(checker, pages, change.before, renamed, change.patches)
