"""The part of a review that pages and docstrings share: comments on lines, and what becomes of the other findings."""

from collections.abc import Collection
from typing import NamedTuple

from docpair.check import Checker, Finding
from docpair.review.change import Change
from docpair.review.comments import choose_comments, find_spots
from docpair.review.model import Comment, Remark, Section
from docpair.review.suggestions import MISSING_ROW, suggest
from docpair.review.summary import grouped
from docpair.text.messages import Msg

ABOUT_PULL = Msg("关于这个 PR", "About the pull request")
OUTSIDE = Msg("diff 之外需要修改的地方", "To change outside the diff")
NOTES = Msg("给维护者的提示", "Notes for the maintainer")


class Inline(NamedTuple):
    """`posted` were made earlier. `accepted` sees the files with every suggestion accepted."""

    comments: list[Comment]
    posted: tuple[Comment, ...]
    accepted: Checker
    outside: list[Remark]
    raised: Section
    folded: list[Section]


def comment_on(change: Change, checker: Checker, findings: list[Finding], posted: Collection[str]) -> Inline:
    """`posted` has the keys of earlier comments, which are not made again."""
    hunks = change.commentable()
    suggested = suggest(checker, findings, hunks)
    cured = set(suggested.cured)
    findings = [finding for finding in findings if finding not in cured]
    spots = find_spots(findings, suggested, hunks)
    comments, earlier, commented = choose_comments(spots, suggested, change, posted)
    in_diff = {finding for spot in spots for finding in spot.findings}

    def section(zh: str, en: str, findings: list[Finding], *, folded: bool = False) -> Section:
        return Section(Msg(zh, en), grouped(findings, change.prefix), folded)

    raised = [finding for finding in suggested.raised if finding.severity != "note" and finding.rule != MISSING_ROW]
    rest = [finding for finding in findings if finding in in_diff and finding not in commented]
    return Inline(
        comments,
        tuple(earlier),
        suggested.checker,
        grouped((finding for finding in findings if finding not in in_diff), change.prefix),
        section("采纳建议之后还需要修改的地方", "To change once the suggestions are accepted", raised),
        [
            section("没有单独评论的问题", "Without a comment of their own", rest, folded=True),
            section("会随建议一并解决的问题", "Cured by the suggestions", suggested.cured, folded=True),
        ],
    )
