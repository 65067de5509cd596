"""`docpair check`."""

import argparse
import gc
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from docpair.check import Checker, Finding, Report, open_checker, open_docstring_checker
from docpair.check.selection import ALL, DOCSTRING, is_for_docstrings
from docpair.cli.common import open_workspace, print_json, say, tell, terminal_columns, use_colour
from docpair.cli.named import named_pages
from docpair.conventions.paths import DOCS_PREFIX
from docpair.pages.tree import Tree
from docpair.report.places import Places
from docpair.report.summary import count, skipped_lines, summarise
from docpair.rules import all_rule_groups, command_of
from docpair.text.messages import UserError
from docpair.workspace import Workspace, find_framework, find_root

EXAMPLES = (
    "docpair check",
    "docpair check docs/api/paddle/flip_cn.rst --source ../Paddle",
    "docpair check --select markup,typography --fix",
    "docpair check --since origin/develop --format github",
    "docpair check python/paddle/tensor/math.py --docs ../docs",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    paths = say(
        "文件或目录（默认：docs/api 和 docs/api_guides；在 Paddle 仓库中是所有公开 API 的文档）",
        "files or folders (default: docs/api and docs/api_guides, or a Paddle checkout's public docstrings)",
    )
    parser.add_argument("paths", nargs="*", metavar="PATH", help=paths)
    add_finding_options(parser)
    public = say(
        "即使指定了 Python 文件，也只检查公开 API 的文档", "of named Python files too, check only public docstrings"
    )
    parser.add_argument("--public", action="store_true", help=public)


def add_finding_options(parser: argparse.ArgumentParser) -> None:
    """Add what `report_on` reads, but for the paths."""

    def option(name: str, zh: str, en: str, metavar: str | None = None) -> None:
        if metavar is None:
            parser.add_argument(name, action="store_true", help=say(zh, en))
        elif metavar == "RULES":
            parser.add_argument(name, action="extend", type=rule_names, metavar=metavar, help=say(zh, en))
        else:
            parser.add_argument(name, metavar=metavar, help=say(zh, en))

    option("--fix", "应用安全的修复", "apply the safe fixes")
    option("--unsafe-fixes", "与 --fix 或 --diff 同用：包括需确认的修复", "with --fix or --diff: the unsafe fixes too")
    option("--diff", "只打印修复的改动，不写文件", "print what --fix would change, and write nothing")
    option("--select", "只运行这些规则或规则组，以逗号分隔", "run only these comma-separated rules or groups", "RULES")
    option("--ignore", "不运行这些规则或规则组", "leave out these rules or groups", "RULES")
    option(
        "--since", "只报告自该版本以来引入或改动的问题", "report only what was brought in or touched since then", "REV"
    )
    option("--baseline", "不报告该文件中记录的问题", "leave out the findings recorded in this file", "FILE")
    option("--write-baseline", "把现有问题记录到该文件", "record today's findings in this file", "FILE")
    option("--statistics", "按规则统计数量", "count the findings by rule")
    option("--no-cache", "不读写缓存", "neither read nor write the cache")
    option("--exit-zero", "即使有问题也以 0 退出", "exit with 0 even if there are findings")
    formats = ("text", "json", "github", "sarif")
    parser.add_argument("--format", choices=formats, default="text", help=say("输出格式", "the form of the output"))


def rule_names(value: str) -> list[str]:
    return [name.strip() for name in value.replace("，", ",").split(",") if name.strip()]


def run(args: argparse.Namespace) -> int:
    workspace = workspace_of(args)
    fixing = args.fix or args.diff
    wants_edits = (fixing and args.unsafe_fixes) or args.format in ("json", "sarif")
    options = {"wants_edits": wants_edits, "fixing": fixing}
    checker: Checker
    if workspace.framework_root or (args.select and is_for_docstrings(args.select) and not (args.paths or args.since)):
        checker = docstrings = open_docstring_checker(workspace, args.select, args.ignore or (), **options)
        _require_for_docstrings(args.select or ())
        if files := [inside for path in args.paths if os.path.isfile(path) and (inside := checker.tree.relative(path))]:
            checker = docstrings.naming(() if args.public else files)
        if fixing and not docstrings.tree.editable:
            tell("已安装的包和 wheel 不会被修改。", "An installed package or a wheel is never changed.")
    else:
        checker = open_checker(workspace, args.select, args.ignore or (), **options)
    _require_runnable(args.select or ())
    return report_on(checker, workspace, args)


def workspace_of(args: argparse.Namespace) -> Workspace:
    # A run makes millions of objects and no garbage worth looking for.
    gc.disable()
    for path in args.paths:
        if not os.path.lexists(path):
            raise UserError(f"{path}：文件或目录不存在", f"{path}: no such file or folder")
    in_a_tree = next((path for path in args.paths if find_root(Path(path)) or find_framework(Path(path))), None)
    folder = next(filter(os.path.isdir, args.paths), None)
    return open_workspace(args, [path for path in (in_a_tree, folder) if path])


def _require_runnable(selected: Iterable[str]) -> None:
    """Choosing a rule of another command would look like a clean result."""
    for name in selected:
        commands = {command_of(rule) for rule, group in all_rule_groups().items() if name in (rule, group)}
        if commands and "check" not in commands:
            command = min(commands)
            raise UserError(f"--select：{name} 由 docpair {command} 运行", f"--select: docpair {command} runs {name}")


def _require_for_docstrings(selected: Iterable[str]) -> None:
    for name in selected:
        if all_rule_groups().get(name, name) not in (ALL, DOCSTRING, "markup"):
            raise UserError(
                f"--select：{name} 只用于文档页面。在 Paddle 仓库中可选 docstring 和 markup",
                f"--select: {name} is for pages only; in a Paddle checkout, choose from docstring and markup",
            )


def report_on(checker: Checker, workspace: Workspace, args: argparse.Namespace) -> int:
    """Check, fix and print as the options say, and return the exit code."""
    pages, skipped = named_pages(checker, args.paths) if args.paths else (checker.pages_in(), ())
    if args.diff or args.write_baseline:
        for line in skipped_lines(skipped):
            tell(*line)
    narrow = _narrowing(workspace, args)

    unwritten = False
    if args.fix or args.diff:
        from docpair.cli.fixing import fix_and_write, print_fixes

        def reported(checker: Checker, pages: Sequence[str]) -> list[Finding]:
            return narrow(checker, pages)[0].findings

        if args.diff:
            return int(print_fixes(checker, pages, reported, unsafe=args.unsafe_fixes) and not args.exit_zero)
        checker, unwritten = fix_and_write(checker, pages, reported, unsafe=args.unsafe_fixes)

    if args.write_baseline:
        from docpair.check.baseline import write_baseline

        findings = checker.check(pages).findings
        write_baseline(Path(args.write_baseline), findings, _home(workspace, checker), pages)
        tell(
            f"已将 {len(findings):,} 个问题记录到 {args.write_baseline}。",
            f"Recorded {count(len(findings), 'finding')} in {args.write_baseline}.",
        )
        return 2 if unwritten else 0

    report, known = narrow(checker, pages)
    _print_report(report._replace(skipped=skipped), known, checker, args)
    return 2 if unwritten else 0 if args.exit_zero else report.exit_code


def _home(workspace: Workspace, checker: Checker) -> Tree:
    """Return the tree of the checkout that the command runs in, which is where a baseline is kept."""
    return workspace.tree if workspace.found_root and not workspace.framework_root else checker.tree


def _narrowing(
    workspace: Workspace, args: argparse.Namespace
) -> Callable[[Checker, Sequence[str]], tuple[Report, int]]:
    """Return a check that applies `--since` and the baseline, and also tells how many findings the baseline had."""
    baseline = None
    configured = (
        workspace.settings.baseline and (workspace.framework_root or workspace.root) / workspace.settings.baseline
    )
    if (file := args.baseline or configured) and not args.write_baseline:
        from docpair.check.baseline import read_baseline, without_known

        baseline = read_baseline(Path(file))

    def check(checker: Checker, pages: Sequence[str]) -> tuple[Report, int]:
        if args.since is None:
            report = checker.check(pages)
        else:
            from docpair.check.since import check_since

            report = check_since(checker, pages, args.since)
        new = (
            without_known(report.findings, baseline, _home(workspace, checker).prefix) if baseline else report.findings
        )
        return report._replace(findings=new), len(report.findings) - len(new)

    return check


def _print_report(report: Report, known: int, checker: Checker, args: argparse.Namespace) -> None:
    places, source = Places(checker.tree), checker.source
    if args.format == "text":
        from docpair.report.text import format_findings, format_statistics

        if args.statistics:
            lines = format_statistics(report.findings)
        else:
            lines = format_findings(report.findings, places, colour=use_colour(), columns=terminal_columns())
        sys.stdout.write("".join(lines) + "\n" * bool(report.findings))
        print(*summarise(report, source, known, of_docstrings=checker.tree.prefix != DOCS_PREFIX), sep="\n")
        return

    from docpair.report.data import as_json, as_sarif, as_workflow_commands

    if args.format == "json":
        print_json(as_json(report, places, source.version if source else None))
    elif args.format == "sarif":
        print_json(as_sarif(report, places))
    else:
        # GitHub looks for the file from the root of the repository, whatever folder the step runs in.
        sys.stdout.writelines(as_workflow_commands(report, Places(checker.tree, str(checker.tree.root))))
        print(
            *summarise(report, source, known, of_docstrings=checker.tree.prefix != DOCS_PREFIX),
            sep="\n",
            file=sys.stderr,
        )
