"""The closing lines of a check: what was found, against which source, and where to begin."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from docpair.check.findings import Report, Skipped
from docpair.report.text import printable
from docpair.text.messages import Msg

if TYPE_CHECKING:
    from docpair.source import Source

# More than anyone reads through at once.
_MANY = 200
_MOST_SKIPPED = 10


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def translate_hint(marks: int) -> Msg:
    """Name the next step of a command that leaves marked passages."""
    return Msg(
        f"下一步：docpair translate --export FILE.po 把这 {marks:,} 处标记交给译者，--model NAME 则交给模型。",
        f"Next: docpair translate --export FILE.po gives {count(marks, 'marked passage')} to a translator, "
        "and --model NAME to a model.",
    )


def summarise(report: Report, source: "Source | None", known: int = 0, *, of_docstrings: bool = False) -> Iterator[Msg]:
    """`known` is the number of findings that a baseline left out."""
    found = Counter(finding.severity for finding in report.findings)
    errors, warnings, notes = found["error"], found["warning"], found["note"]
    checked = Msg(f"已检查 {report.files:,} 个文件：", f"Checked {count(report.files, 'file')}: ")
    if report.findings:
        yield Msg(
            f"{checked.zh}{errors:,} 个错误，{warnings:,} 个警告，{notes:,} 个提示。",
            f"{checked.en}{count(errors, 'error')}, {count(warnings, 'warning')}, {count(notes, 'note')}.",
        )
    elif report.skipped and not report.files:
        yield Msg("没有检查任何文件。", "No file was checked.")
    else:
        yield Msg(f"{checked.zh}没有发现问题。", f"{checked.en}no findings.")
    yield from skipped_lines(report.skipped)
    if known:
        yield Msg(f"基线中的 {known:,} 个已知问题未列出。", f"Left out {count(known, 'finding')} in the baseline.")
    if not of_docstrings:
        yield _source_line(source, len(report.unresolved))
    elif built := len(report.unresolved):
        yield Msg(f"有 {built} 个文档在运行时生成，已跳过。", f"Skipped {count(built, 'docstring')} built at run time.")
    fixes = Counter(finding.fix.safe for finding in report.findings if finding.fix)
    if fixes:
        yield Msg(
            f"--fix 可修复 {fixes[True]:,} 个，加上 --unsafe-fixes 可再修复 {fixes[False]:,} 个；--diff 可预览改动。",
            f"--fix repairs {fixes[True]:,}, and {fixes[False]:,} more with --unsafe-fixes; --diff shows the changes.",
        )
    by_hand = Counter(finding.rule for finding in report.findings if finding.severity == "error" and not finding.fix)
    if len(report.findings) > _MANY and (by_hand or fixes[True]):
        first = ",".join(rule for rule, _ in by_hand.most_common(3)) or "markup"
        yield Msg(
            f"从哪里开始：先运行 --fix，再用 --select {first} 处理需要手工修改的错误。\n"
            "--statistics 按规则汇总；--write-baseline FILE 记录现有问题，此后只报告新问题。",
            f"Where to begin: run --fix, then --select {first} for the errors that need a person.\n"
            "--statistics counts by rule; --write-baseline FILE records today's findings, to see only new ones.",
        )


def skipped_lines(skipped: Sequence[Skipped]) -> Iterator[Msg]:
    if skipped:
        yield Msg(f"已跳过 {len(skipped):,} 个路径：", f"Skipped {count(len(skipped), 'path')}:")
    for path, reason in skipped[:_MOST_SKIPPED]:
        yield Msg("  {path}：{reason}", "  {path}: {reason}").format(path=printable(path), reason=reason)
    if (more := len(skipped) - _MOST_SKIPPED) > 0:
        yield Msg(f"  另有 {more:,} 个，--format json 会全部列出", f"  and {more:,} more; --format json lists them all")


def _source_line(source: "Source | None", unresolved: int) -> Msg:
    if source is None:
        return Msg(
            "未找到 Paddle 源码，已跳过 parity 规则。请用 --source 指定 Paddle 仓库、site-packages 目录或 .whl 文件。",
            "No Paddle source was found, so the parity rules were skipped. "
            "Name a checkout, a site-packages folder or a .whl with --source.",
        )
    return Msg(
        f"源码：paddle {source.version}" + (f"，有 {unresolved} 个名称无法解析，未作比较。" if unresolved else "。"),
        f"Source: paddle {source.version}" + (f"; {count(unresolved, 'name')} unresolved." if unresolved else "."),
    )
