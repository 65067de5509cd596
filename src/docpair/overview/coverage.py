"""What `docpair overview` reports: each module's coverage and what its rows need, as data and as text."""

from collections.abc import Iterator, Sequence
from typing import Any

from docpair.conventions.paths import api_name
from docpair.overview.modules import module_name
from docpair.overview.plan import Place, Plan
from docpair.pages.tree import Tree
from docpair.text.files import shown_path
from docpair.text.messages import Msg
from docpair.text.width import pad, width

KINDS = {"dead": Msg("失效", "dead"), "wrong": Msg("链错", "wrong"), "duplicate": Msg("重复", "duplicate")}

Coverage = dict[str, Any]


def coverage(tree: Tree, plans: Sequence[Plan]) -> Coverage:
    """Return the report in the form of `--format json`."""
    report: Coverage = {"modules": [], "missing": [], "skipped": [], **{kind: [] for kind in KINDS}}
    for plan in plans:
        overview = shown_path(tree.docs / plan.overview)
        new = {row.page for row in plan.new_rows}
        unlisted = [path for path in plan.pages if path in new or not tree.is_listed(path)]
        missing = [{"overview": overview, **row} for row in missing_rows(tree, plan, unlisted)]
        report["missing"] += missing
        report["skipped"] += [
            {"overview": overview, "api": api_name(path), "path": shown_path(tree.docs / path)} for path in plan.absent
        ]
        report["modules"].append(
            {
                "module": module_name(plan.overview),
                "overview": overview,
                "exists": tree.exists(plan.overview),
                "pages": len(plan.pages),
                "listed": len(plan.pages) - len(missing) - len(plan.absent),
                "unreadable": plan.problem and str(plan.problem),
            }
        )
        for row in plan.bad_rows:
            found = {"path": overview, "line": row.line, "message": str(row.message), "repairable": bool(row.edit)}
            report[row.kind].append(found)
    totals = {key: sum(module[key] for module in report["modules"]) for key in ("pages", "listed")}
    return report | {"summary": totals | {key: len(report[key]) for key in ("missing", "skipped", *KINDS)}}


def missing_rows(tree: Tree, plan: Plan, pages: Sequence[str]) -> Iterator[dict[str, Any]]:
    """Yield how each of the pages that the plan deals with gets its row."""
    new = {row.page: row for row in plan.new_rows}
    repaired = {row.page: row.line for row in plan.bad_rows}
    for path in pages:
        if path in new or path in repaired:
            row = new.get(path)
            yield {
                "api": api_name(path),
                "path": shown_path(tree.docs / path),
                "table": _place(row.place if row else None),
                "runner_up": _place(row.runner_up if row else None),
                "repaired_line": repaired.get(path),
                "blank": bool(row and row.is_blank),
            }


def _place(place: Place | None) -> dict[str, object] | None:
    return place and place._asdict()


def format_coverage(report: Coverage) -> Iterator[str]:
    yield from _module_table(report)
    for module in report["modules"]:
        missing = [row for row in report["missing"] if row["overview"] == module["overview"]]
        bad = [(row, kind) for kind in KINDS for row in report[kind] if row["path"] == module["overview"]]
        skipped = [row for row in report["skipped"] if row["overview"] == module["overview"]]
        if missing or skipped or bad or module["unreadable"]:
            yield (
                "\n"
                + module["overview"]
                + ("" if module["exists"] or not missing else str(Msg("（需新建）", " (to be made)")))
            )
        if module["unreadable"]:
            yield "  " + str(Msg("无法读取，未作改动：", "unreadable, and left alone: ")) + module["unreadable"]
        for row, kind in sorted(bad, key=lambda pair: pair[0]["line"]):
            by_hand = "" if row["repairable"] else Msg("（需手工处理）", " (needs a person)")
            where = Msg(f"第 {row['line']} 行", f"line {row['line']}")
            yield f"  {pad(str(KINDS[kind]), 9)}  {where}: {row['message']}{by_hand}"
        for row in missing:
            yield f"  {pad(str(Msg('缺失', 'missing')), 9)}  {row['api']}{destination(row)}"
        for row in skipped:
            yield f"  {pad(str(Msg('跳过', 'skipped')), 9)}  {why_skipped(row)}"


def why_skipped(row: dict[str, Any]) -> str:
    return str(
        Msg(f"{row['api']}：源码中没有这个 API，不添加条目", f"{row['api']}: the source lacks it, so it gets no row")
    )


def destination(row: dict[str, Any]) -> str:
    """Say where a missing row goes."""
    if line := row["repaired_line"]:
        return str(Msg(f" → 修正第 {line} 行", f" → the repair of line {line}"))
    if row["table"] is None:
        return ""
    text = f" → {row['table']['title']}"
    if row["blank"]:
        text += str(Msg("（页面没有描述，请补写条目的说明）", " (its page describes nothing: fill in the cell)"))
    if other := row["runner_up"]:
        return text + str(
            Msg(
                f"（不确定，也可能是第 {other['line']} 行的“{other['title']}”）",
                f" (close: or {other['title']}, line {other['line']})",
            )
        )
    return text


def _module_table(report: Coverage) -> Iterator[str]:
    rows = [*report["modules"], {"module": str(Msg("合计", "total")), **report["summary"]}]
    columns = max(width(row["module"]) for row in rows)
    yield pad(str(Msg("模块", "module")), columns) + str(Msg("  已列出   页面  覆盖率", "  listed  pages   share"))
    for row in rows:
        # Rounded down, so that 100% means every page.
        share = f"{100 * row['listed'] // row['pages']}%" if row["pages"] else "-"
        yield f"{pad(row['module'], columns)}  {row['listed']:6}  {row['pages']:5}  {share:>6}"
