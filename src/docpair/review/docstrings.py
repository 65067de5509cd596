"""The review of a change to the framework: its docstrings, and the Chinese pages that it puts out of date."""

from collections.abc import Collection

from docpair.check import Report, Selection
from docpair.check.docstring_checker import DocstringChecker
from docpair.check.docstrings import docstrings_in
from docpair.check.since import check_change
from docpair.framework.tree import PACKAGE, FrameworkTree
from docpair.pages.tree import Tree
from docpair.report.summary import count
from docpair.review import summary
from docpair.review.change import Change
from docpair.review.chinese import Chinese, Commands, compare
from docpair.review.inline import ABOUT_PULL, NOTES, OUTSIDE, comment_on
from docpair.review.model import Review, Section
from docpair.text.messages import Msg

_NO_DOCSTRING = Msg("本次改动不涉及公开 API 的文档", "The change edits no public docstring")


def review_docstrings(change: Change, chinese: Chinese, commands: Commands, posted: Collection[str] = ()) -> Review:
    """The Chinese pages are another repository's to mend, so they have no say in the exit code."""
    about_pull = Section(ABOUT_PULL, list(summary.link_remarks(change)))
    if not change.files:
        sections = [about_pull] if about_pull.remarks else []
        return Review([summary.verdict(_NO_DOCSTRING, Report([], 0))], sections, [], 0, concerns_us=bool(sections))

    before, after = _states(change, chinese.tree)
    checker = DocstringChecker(after, Selection(change.settings, prefix=after.prefix))
    changed = {new for _, new in change.files}
    edited = [path for path in checker.pages_in() if path in changed]
    # A changed name or signature can break an example or a link in any docstring.
    paths = edited if before.digest(PACKAGE) == after.digest(PACKAGE) else checker.pages_in()
    report = check_change(checker, paths, before, change.renamed, change.patches)
    inline = comment_on(change, checker, [each for each in report.findings if each.severity != "note"], posted)

    number = sum(len(_texts(after, path) - _texts(before, change.renamed.get(path, path))) for path in edited)
    scope = Msg(f"已自动检查改动的 {number} 个 docstring", f"Checked {count(number, 'changed docstring')}")
    opening, on_pages = [summary.verdict(scope if number else _NO_DOCSTRING, report)], list[Section]()
    if chinese.tree:
        told, on_pages = compare(chinese, before.source, after.source, commands)
        opening.append(told)
    notes = summary.grouped((each for each in report.findings if each.severity == "note"), change.prefix)
    sections = [about_pull, Section(OUTSIDE, inline.outside), inline.raised, *on_pages, Section(NOTES, notes)]
    sections = [section for section in (*sections, *inline.folded) if section.remarks]
    concerns_us = bool(number or sections or report.findings)
    return Review([*opening, chinese.line], sections, inline.comments, report.exit_code, concerns_us, inline.posted)


def _states(change: Change, pages: Tree | None) -> tuple[FrameworkTree, FrameworkTree]:
    """Return the framework before and after, with the docs to answer for labels and legends."""
    assert isinstance(change.after, FrameworkTree)
    after = FrameworkTree(change.after.files, change.after.cache, pages)
    return after.with_files(change.before.overlay), after


def _texts(tree: FrameworkTree, path: str) -> set[tuple[str, str]]:
    return {(api.name, doc.text) for doc, api in docstrings_in(tree, path, public_only=True).items()}
