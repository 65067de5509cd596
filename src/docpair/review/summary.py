"""The part of a review that stands on no line."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from docpair.check import Checker, Finding, Report
from docpair.conventions.paths import api_name, page_label
from docpair.report.summary import count
from docpair.review.change import Change
from docpair.review.description import FRAMEWORK_KEY
from docpair.review.model import Basis, Remark
from docpair.review.suggestions import MISSING_ROW
from docpair.source import Source
from docpair.text.files import shown_path
from docpair.text.messages import Msg
from docpair.text.span import Edit, apply_edits, shared_ends

_ABSENT_API = "absent-api"
_MAX_PLACES = 10


def opening(report: Report, pages: int, requests: int) -> Msg:
    """`requests` is the number of remarks on the pull request itself."""
    scope = Msg(f"已自动检查改动的 {pages} 个页面", f"Checked {count(pages, 'changed page')}")
    return verdict(scope if pages else Msg("本次改动不含文档页面", "The change has no page"), report, requests)


def verdict(scope: Msg, report: Report, requests: int = 0) -> Msg:
    found = Counter(finding.severity for finding in report.findings)
    errors, warnings = found["error"], found["warning"]
    if errors or warnings:
        result = Msg(
            f"发现 {errors} 个错误、{warnings} 个警告", f"{count(errors, 'error')} and {count(warnings, 'warning')}"
        )
    elif requests:
        result = Msg("页面中没有发现问题", "nothing wrong in the pages")
    else:
        result = Msg("没有发现问题", "nothing wrong")
    return Msg(f"感谢贡献！{scope.zh}，{result.zh}。", f"Thank you! {scope.en}, and found {result.en}.")


def source_hint(findings: Iterable[Finding], basis: Basis) -> Iterator[Remark]:
    if not basis.is_pull and any(finding.rule == _ABSENT_API for finding in findings):
        yield Remark(
            Msg(
                "有的 API 在上述源码中不存在。如果它来自框架的某个 PR，请在描述中加上这一行，评审会改用它的源码：",
                "The source lacks an API that this change documents. If a pull request of the framework adds it, "
                "put this line in the description, and the review will read that pull request's source:",
            ),
            block=f"{FRAMEWORK_KEY}=<PR number>",
        )


def link_remarks(change: Change) -> Iterator[Remark]:
    if change.links:
        message = Msg(
            "符号链接不会被跟随，按文件不存在处理。", "A symlink is not followed, and counts as a missing file."
        )
        yield Remark(message, places=_first_places([change.prefix + path for path in change.links]))


def row_remarks(findings: Sequence[Finding], accepted: Checker, prefix: str) -> tuple[list[Remark], list[Remark]]:
    """Quote each missing row as it has to be once the suggestions are accepted, which may rename its label.

    Return the rows to add, and those of modules with no Overview: writing one is more than an author owes.
    """
    to_add, homeless = [], []
    for finding in accepted.check(sorted({finding.path for finding in findings})).findings:
        if finding.rule != MISSING_ROW:
            continue
        if not (finding.fix and finding.fix.elsewhere):
            to_add.append(Remark(finding.message, finding.rule, (prefix + finding.path,)))
            continue
        (path, edit), name = finding.fix.elsewhere[0], api_name(finding.path)
        if accepted.tree.exists(path):
            step, rows = _insertion(accepted.tree.text(path), edit)
            message = Msg(f"还没有 {name} 的条目。{step.zh}：", f"There is no row for {name} yet. {step.en}:")
            to_add.append(Remark(message, finding.rule, (prefix + path,), "\n".join(rows)))
        else:
            message = Msg(
                f"这个文件还不存在，docpair overview --write 可以生成它。{name} 的条目是：",
                f"This file does not exist yet; docpair overview --write makes it. The row for {name} is:",
            )
            rows = [row for row in edit.text.split("\n") if f"<{page_label(finding.path)}>" in row]
            homeless.append(Remark(message, finding.rule, (prefix + path,), "\n".join(rows[:1])))
    return to_add, homeless


def _insertion(text: str, edit: Edit) -> tuple[Msg, list[str]]:
    """Say where an edit goes, and return its whole lines."""
    before, after = (state.removesuffix("\n").split("\n") for state in (text, apply_edits(text, [edit])))
    lead, tail = shared_ends(before, after)
    step = Msg(f"请在第 {lead} 行之后加入", f"Please add this after line {lead}")
    if (last := len(before) - tail) > lead:
        lines = f"{lead + 1}-{last}" if last > lead + 1 else last
        step = Msg(f"请把第 {lines} 行改为", f"Please replace line {lines} with")
    return step, after[lead : len(after) - tail]


def grouped(findings: Iterable[Finding], prefix: str, source: Source | None = None) -> list[Remark]:
    """Say each thing once, with its places. Errors come first."""
    places: dict[tuple[Msg, str], list[str]] = {}
    for finding in sorted(findings, key=lambda finding: finding.severity != "error"):
        path = prefix + finding.path
        if finding.in_source and source:
            path = shown_path(finding.path, source.location)
        places.setdefault((finding.message, finding.rule), []).append(f"{path}:{finding.line}")
    return [Remark(message, rule, _first_places(found)) for (message, rule), found in places.items()]


def _first_places(places: list[str]) -> tuple[str, ...]:
    places = list(dict.fromkeys(places))
    more = len(places) - _MAX_PLACES
    return (*places[:_MAX_PLACES], f"… (+{more})") if more > 0 else tuple(places)
