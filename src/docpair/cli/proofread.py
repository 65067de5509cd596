"""`docpair proofread`."""

import argparse
import gc
import sys
from pathlib import Path

from docpair import git
from docpair.check import open_checker
from docpair.check.baseline import read_baseline
from docpair.check.selection import is_among
from docpair.check.since import earlier_state
from docpair.cli import check
from docpair.cli.common import say, tell
from docpair.cli.model import add_model_options, open_model
from docpair.cli.named import named_pages
from docpair.proofread import RULE, proofread, sheets_for
from docpair.report.summary import count
from docpair.text.messages import UserError

EXAMPLES = (
    "docpair proofread docs/api/paddle/nn --model NAME --source ../Paddle",
    "docpair proofread --since origin/develop --model NAME --format github",
    "docpair proofread docs/api/paddle/flip_cn.rst --model NAME --diff --unsafe-fixes",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    paths = say("文件或目录（默认：所有 API 页面）", "files or folders (default: all API pages)")
    parser.add_argument("paths", nargs="*", metavar="PATH", help=paths)
    check.add_finding_options(parser)
    add_model_options(parser, say("让这个模型来校对（必需）", "have this model proofread (required)"))


def run(args: argparse.Namespace) -> int:
    _require_usable(args)
    workspace = check.workspace_of(args)
    model = open_model(args, workspace.cache)
    workspace.require_source()
    checker = open_checker(workspace, args.select, args.ignore or ())
    pages = named_pages(checker, args.paths)[0] if args.paths else checker.pages_in()
    earlier = None if args.since is None else earlier_state(checker.tree, git.merge_base(checker.tree.docs, args.since))
    sheets = sheets_for(checker, pages, earlier)
    if earlier is None and (unread := len(pages) - len({sheet.page.path for sheet in sheets})):
        tell(
            f"有 {unread:,} 个页面没有可对照的英文文档，或关闭了这条规则，不作校对。",
            f"Leaving out {count(unread, 'page')} with no docstring to compare, or with the rule switched off.",
        )

    # A run may last an hour.
    gc.enable()
    reader, dropped, failures = proofread(model, checker, workspace.settings, sheets)
    if dropped:
        tell(
            f"模型的 {dropped:,} 条意见没有逐字引用页面和英文文档，已丢弃。",
            f"Dropped {count(dropped, 'finding')} that did not quote the page and the docstring word for word.",
        )
    for failure in failures:
        print(f"docpair: {failure}", file=sys.stderr)
    if failures and (args.write_baseline or not reader.check(pages).files):
        return 2
    # Only what has changed was sent, and a deletion can be at fault on a line that it left alone.
    args.since = None
    status = check.report_on(reader, workspace, args)
    return 2 if failures else status


def _require_usable(args: argparse.Namespace) -> None:
    if args.model is None:
        raise UserError("请用 --model NAME 指定模型", "Name a model with --model NAME")
    if args.select is not None and not is_among(RULE, args.select):
        raise UserError(f"--select：proofread 只运行 {RULE}", f"--select: proofread runs only {RULE}")
    file = Path(args.write_baseline or "")
    if file.is_file() and any(rule != RULE for _, rule, _ in read_baseline(file)):
        raise UserError(
            f"{file} 记录着 check 的问题，写入会丢失它们。请另选一个文件",
            f"{file} has findings of check, which would be lost. Name another file",
        )
