"""`docpair new page` and `docpair new guide`."""

import argparse
import gc
import sys

from docpair.author.drafts import Drafts, draft_pages
from docpair.author.guide import FOLDERS, TOP, draft_guide
from docpair.cli.common import open_workspace, say
from docpair.conventions.forms import UNTRANSLATED
from docpair.conventions.paths import is_overview
from docpair.overview.coverage import destination, missing_rows
from docpair.pages.changes import diff_changes, write_changes
from docpair.pages.tree import Tree
from docpair.report.summary import count, translate_hint
from docpair.text.files import shown_path
from docpair.text.messages import UserError

EXAMPLES = (
    "docpair new page paddle.linalg.lu_solve --source ../Paddle",
    "docpair new page paddle.flip --force --diff",
    "docpair new guide padding paddle.nn.Pad1D paddle.nn.Pad2D --folder layers --title 填充",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(dest="kind", required=True)
    page = kinds.add_parser("page", help=say("根据源码起草 API 页面", "draft API pages from the source"))
    page.add_argument("apis", nargs="+", metavar="API", help=say("如 paddle.flip", "such as paddle.flip"))
    guide = kinds.add_parser("guide", help=say("起草一篇 API 指南", "draft an API guide"))
    guide.add_argument("name", metavar="NAME", help=say("文件名，也用于标签", "the name of its file and label"))
    guide.add_argument("apis", nargs="*", metavar="API", help=say("要介绍的 API", "the APIs that it covers"))
    folder = say(f"所在的目录（默认：{TOP}）", f"where it goes (default: {TOP})")
    guide.add_argument("--folder", choices=FOLDERS, default=TOP, help=folder)
    guide.add_argument("--title", help=say("中文标题（默认：NAME）", "its Chinese title (default: NAME)"))
    for kind in (page, guide):
        kind.add_argument("--force", action="store_true", help=say("覆盖已有的文件", "overwrite a file that exists"))
        kind.add_argument(
            "--diff", action="store_true", help=say("只打印，不写文件", "print a patch and write nothing")
        )


def run(args: argparse.Namespace) -> int:
    gc.disable()
    workspace = open_workspace(args)
    tree = workspace.tree
    if args.kind == "page":
        drafts = draft_pages(tree, workspace.require_source(), workspace.settings, args.apis, force=args.force)
        return _finish(drafts.tree, _remarks(drafts), drafts.refused, args)
    guide = draft_guide(
        tree, workspace.settings, args.name, args.apis, folder=args.folder, title=args.title, force=args.force
    )
    shown, index = shown_path(tree.docs / guide.path), shown_path(tree.docs / guide.index_page)
    remark = say(f"已起草 {shown}，请补写引言。", f"Drafted {shown}. Write its introduction.")
    if not tree.in_toctree(guide.path):
        remark += say(
            f"\n请不要提交对 {index} 的改动。合入后由维护者在它的 toctree 中加上：\n",
            f"\nLeave {index} out of your commit. After the merge, a maintainer adds to its toctree:\n",
        )
        remark += guide.index_line
    return _finish(guide.tree, {guide.path: remark}, guide.refused, args)


def _remarks(drafts: Drafts) -> dict[str, str]:
    """Say for each changed file what was done, and what is left for a person."""
    tree, remarks = drafts.tree, {}
    for path in drafts.pages:
        shown, left = shown_path(tree.docs / path), len(tree.page(path).marks)
        remarks[path] = say(
            f"已起草 {shown}" + (f"：有 {left} 处标有{UNTRANSLATED}。" if left else "。"),
            f"Drafted {shown}" + (f": {count(left, 'passage')} marked {UNTRANSLATED}." if left else "."),
        )
    for plan in drafts.plans:
        shown = shown_path(tree.docs / plan.overview)
        if plan.problem:
            remarks[plan.overview] = say("未添加条目：", "No row was added: ") + str(plan.problem)
        elif plan.overview in tree.overlay:
            rows = (row["api"] + destination(row) for row in missing_rows(tree, plan, drafts.pages))
            remarks[plan.overview] = "\n  ".join([say(f"已列入 {shown}：", f"Listed in {shown}:"), *rows])
    return remarks


def _finish(after: Tree, remarks: dict[str, str], refused: list[UserError], args: argparse.Namespace) -> int:
    after.save_index()
    if args.diff:
        sys.stdout.write(diff_changes(after))
    else:
        write_changes(after)
        sys.stdout.writelines(f"{remark}\n" for remark in remarks.values())
        if marks := sum(len(after.page(path).marks) for path in remarks if not is_overview(path)):
            print(translate_hint(marks))
    for error in refused:
        print(f"docpair: {error}", file=sys.stderr)
    return 2 if refused else 0
