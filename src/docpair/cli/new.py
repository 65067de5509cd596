"""`docpair new page` and `docpair new guide`."""

import argparse
import gc
import sys
from collections.abc import Iterator

from docpair.author.drafts import Drafts, draft_pages
from docpair.author.guide import FOLDERS, TOP, draft_guide
from docpair.author.names import Missing, Names
from docpair.cli import parser_options
from docpair.cli.common import open_workspace, say
from docpair.conventions.forms import UNTRANSLATED
from docpair.overview.coverage import destination, missing_rows
from docpair.pages.changes import diff_changes, write_changes
from docpair.pages.tree import Tree
from docpair.report.summary import count, translate_hint
from docpair.report.text import printable
from docpair.text.files import shown_path
from docpair.text.messages import Msg, UserError
from docpair.workspace import Workspace

_PAGE_EXAMPLES = (
    "docpair new page paddle.linalg.lu_solve --source ../Paddle",
    "docpair new page --missing --source ../Paddle",
    "docpair new page --missing paddle.compat paddle.Tensor --diff",
    "docpair new page paddle.flip --force --diff",
)
_GUIDE_EXAMPLES = ("docpair new guide padding paddle.nn.Pad1D paddle.nn.Pad2D --folder layers --title 填充",)
EXAMPLES = (*_PAGE_EXAMPLES, *_GUIDE_EXAMPLES)
_MOST_NAMED = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(dest="kind", required=True)
    about = say("根据源码起草 API 页面", "Draft API pages from the source")
    page = kinds.add_parser("page", help=about, **parser_options(about, _PAGE_EXAMPLES))
    names = say("如 paddle.flip；与 --missing 同用时是模块", "such as paddle.flip; with --missing, a module")
    page.add_argument("apis", nargs="*", metavar="API", help=names)
    missing = say(
        "起草所有没有页面的公开 API，或只起草指定模块中的",
        "draft every public API that has no page, or only those in the named modules",
    )
    page.add_argument("--missing", action="store_true", help=missing)
    about = say("起草一篇 API 指南", "Draft an API guide")
    guide = kinds.add_parser("guide", help=about, **parser_options(about, _GUIDE_EXAMPLES))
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
        return _new_pages(workspace, args)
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
    return _finish(guide.tree, [remark], 0, guide.refused, args)


def _new_pages(workspace: Workspace, args: argparse.Namespace) -> int:
    if not (args.apis or args.missing):
        raise UserError("请给出 API 的名称，或使用 --missing", "Name an API, or use --missing")
    tree, source = workspace.tree, workspace.require_source()
    missing = Names(tree, source).missing(args.apis) if args.missing else None
    drafts = draft_pages(tree, source, workspace.settings, missing.names if missing else args.apis, force=args.force)
    marks = {path: _new_marks(tree, drafts, path) for path in drafts.reused}
    remarks = [*_page_remarks(drafts, marks), *_overview_remarks(drafts)]
    if missing:
        remarks += _summary(drafts, missing, marks)
    if args.diff:
        # The patch alone goes to stdout.
        sys.stderr.writelines(f"{line}\n" for path in drafts.reused for line in _things_to_read(drafts, path))
    return _finish(drafts.tree, remarks, sum(marks.values()), drafts.refused, args)


def _new_marks(before: Tree, drafts: Drafts, path: str) -> int:
    old = 0 if path in drafts.pages else before.text(path).count(UNTRANSLATED)
    return drafts.tree.text(path).count(UNTRANSLATED) - old


def _page_remarks(drafts: Drafts, marks: dict[str, int]) -> Iterator[str]:
    """Say for each page what was done, and what is left for a person."""
    for path, left in marks.items():
        shown = shown_path(drafts.tree.docs / path)
        done = Msg(f"已起草 {shown}", f"Drafted {shown}")
        if path not in drafts.pages:
            number = len(drafts.members)
            done = Msg(f"已在 {shown} 中起草 {number} 节", f"Drafted {count(number, 'section')} in {shown}")
        yield say(
            done.zh + (f"：有 {left} 处标有{UNTRANSLATED}。" if left else "。"),
            done.en + (f": {count(left, 'passage')} marked {UNTRANSLATED}." if left else "."),
        )
        yield from (f"  {line}" for line in _things_to_read(drafts, path))


def _things_to_read(drafts: Drafts, path: str) -> Iterator[str]:
    for line, other, other_line in drafts.reused[path]:
        here = f"{shown_path(drafts.tree.docs / path)}:{line}"
        there = f"{shown_path(drafts.tree.docs / other)}:{other_line}"
        yield say(f"{here}：沿用了 {there} 的中文", f"{here}: Chinese reused from {there}")
    for slip in drafts.slips[path]:
        here = shown_path(drafts.tree.docs / path)
        yield printable(say(f"{here}：{slip.zh}", f"{here}: {slip.en}"))


def _overview_remarks(drafts: Drafts) -> Iterator[str]:
    tree = drafts.tree
    for plan in drafts.plans:
        shown = shown_path(tree.docs / plan.overview)
        if plan.problem:
            yield say("未添加条目：", "No row was added: ") + str(plan.problem)
        elif plan.overview in tree.overlay:
            rows = (row["api"] + destination(row) for row in missing_rows(tree, plan, drafts.pages))
            yield "\n  ".join([say(f"已列入 {shown}：", f"Listed in {shown}:"), *rows])


def _summary(drafts: Drafts, missing: Missing, marks: dict[str, int]) -> Iterator[str]:
    pages, done = len(drafts.pages), sum(not marks[path] for path in drafts.pages)
    if pages:
        yield say(
            f"共起草 {pages} 个页面，其中 {done} 个无需翻译。",
            f"Drafted {count(pages, 'page')}, {done} with nothing to translate.",
        )
    elif not missing.names:
        yield say("没有需要起草的页面。", "There is no page to draft.")
    if names := missing.without_docstring:
        yield say(
            f"{len(names)} 个公开名称没有英文文档，未起草（写出名称即可起草）：{_some(names)}",
            f"Left out {count(len(names), 'public name')} with no docstring (name one to draft it): {_some(names)}",
        )
    if names := missing.twins:
        yield say(
            f"{len(names)} 个别名与已有页面的名称只差大小写，不能另有页面：{_some(names)}",
            f"Left out {count(len(names), 'second name')} that only capitals set apart from a page: {_some(names)}",
        )


def _some(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + (", …" if len(names) > _MOST_NAMED else "")


def _finish(after: Tree, remarks: list[str], marks: int, refused: list[UserError], args: argparse.Namespace) -> int:
    after.save_index()
    if args.diff:
        sys.stdout.write(diff_changes(after))
    else:
        write_changes(after)
        sys.stdout.writelines(f"{remark}\n" for remark in remarks)
        if marks:
            print(translate_hint(marks))
    for error in refused:
        print(f"docpair: {error}", file=sys.stderr)
    return 2 if refused else 0
