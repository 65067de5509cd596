"""`docpair overview`."""

import argparse
import gc
import sys
from difflib import get_close_matches

from docpair.check.polish import FORM, polish
from docpair.check.selection import ALL
from docpair.cli.common import open_workspace, print_json, say, tell
from docpair.overview.coverage import KINDS, Coverage, coverage, destination, format_coverage, why_skipped
from docpair.overview.modules import all_overviews, module_name
from docpair.overview.plan import plan_overview
from docpair.pages.changes import changed_tree, diff_changes, write_each
from docpair.pages.view import TreeView
from docpair.report.summary import count
from docpair.text.files import shown_path
from docpair.text.messages import UserError, did_you_mean

EXAMPLES = (
    "docpair overview",
    "docpair overview paddle.nn --diff",
    "docpair overview --write --source ../Paddle",
    "docpair overview --format json",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    modules = say("只处理这些模块，如 paddle.nn（默认：全部）", "only these modules, such as paddle.nn (default: all)")
    parser.add_argument("modules", nargs="*", metavar="MODULE", help=modules)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--diff", action="store_true", help=say("只打印修复的改动", "print the repair as a patch"))
    mode.add_argument("--write", action="store_true", help=say("写入修复", "make the repair"))
    formats = say("输出格式", "the form of the report")
    parser.add_argument("--format", choices=("text", "json"), default="text", help=formats)


def run(args: argparse.Namespace) -> int:
    gc.disable()
    workspace = open_workspace(args)
    tree, source = workspace.tree, workspace.source
    view = TreeView(tree)
    plans = [plan_overview(view, source, overview) for overview in _chosen(all_overviews(view), args.modules)]
    report = coverage(tree, plans)
    repairs = {plan.overview: edits for plan in plans if (edits := plan.edits())}
    if args.write or args.diff:
        repairs = polish(tree, repairs, workspace.settings, source, groups=(*FORM, "links"), unsafe=[ALL])
    after = changed_tree(tree, repairs)
    by_hand = sum(bool(plan.problem) + sum(not row.edit for row in plan.bad_rows) for plan in plans)
    failures = write_each(after) if args.write else {}
    tree.save_index()
    for error in failures.values():
        print(f"docpair: {error}", file=sys.stderr)
    written = [shown_path(tree.docs / path) for path in after.overlay if args.write and path not in failures]

    if args.format == "json":
        print_json(report | {"written": written} | ({"diff": diff_changes(after)} if args.diff else {}))
    elif args.diff:
        sys.stdout.write(diff_changes(after))
        _remark_on_diff(report)
    else:
        print(*format_coverage(report), "", _totals(report), sep="\n")
        if args.write:
            print(say(f"已写入 {len(written)} 个文件。", f"Wrote {count(len(written), 'file')}."))
        elif after.overlay:
            print(say("--diff 可预览修复，--write 可写入。", "--diff shows the repair, and --write makes it."))
    if source is None and report["missing"]:
        tell(
            "未找到 Paddle 源码。用 --source 指定后，会跳过已不存在的 API，表格也选得更准。",
            "No Paddle source was found. With --source, APIs that are gone are skipped and tables are chosen better.",
        )
    return 2 if failures else int(bool(by_hand or (after.overlay and not args.write)))


def _chosen(overviews: list[str], modules: list[str]) -> list[str]:
    by_name = {module_name(overview): overview for overview in overviews}
    names = [name if name.partition(".")[0] == "paddle" else f"paddle.{name}" for name in modules]
    for name in names:
        if name not in by_name:
            hint = did_you_mean(get_close_matches(name, by_name, 3, 0.8))
            raise UserError(f"没有名为 {name} 的模块{hint.zh}", f"No module with an Overview is named {name}{hint.en}")
    return [overview for name, overview in by_name.items() if name in names or not names]


def _totals(report: Coverage) -> str:
    line = say(
        "{missing} 个页面没有条目；{dead} 个条目失效，{wrong} 个链错，{duplicate} 个重复。",
        "Rows: {missing} missing, {dead} dead, {wrong} wrong, {duplicate} duplicate.",
    )
    skipped = report["summary"]["skipped"]
    aside = say(
        f"另有 {skipped} 个页面的 API 不在源码中，已跳过。", f" Skipped {count(skipped, 'API')} that the source lacks."
    )
    return line.format_map(report["summary"]) + (aside if skipped else "")


def _remark_on_diff(report: Coverage) -> None:
    """Say what a patch cannot: where it may be wrong, and what it leaves out."""
    lines = [row["api"] + destination(row) for row in report["missing"] if row["runner_up"] or row["blank"]]
    lines += map(why_skipped, report["skipped"])
    lines += [module["unreadable"] for module in report["modules"] if module["unreadable"]]
    left = (row for kind in KINDS for row in report[kind] if not row["repairable"])
    lines += [f"{row['path']}:{row['line']}: {row['message']}" for row in left]
    print(*lines, _totals(report), sep="\n", file=sys.stderr)
