"""`docpair translate`."""

import argparse
import gc
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from docpair.check import open_checker
from docpair.cli.check import workspace_of
from docpair.cli.common import say, tell
from docpair.cli.model import add_model_options, open_model
from docpair.cli.named import named_pages
from docpair.pages.changes import diff_changes, write_each
from docpair.pages.tree import Tree
from docpair.report.summary import count, skipped_lines
from docpair.report.text import printable
from docpair.text.files import shown_path
from docpair.text.messages import Msg, UserError
from docpair.translate.asking import ask
from docpair.translate.briefing import Briefing
from docpair.translate.doubts import doubts
from docpair.translate.landing import Landed, land
from docpair.translate.po import export_po, import_po
from docpair.translate.work import Remark, Work, list_work
from docpair.workspace import Workspace

EXAMPLES = (
    "docpair translate --export work.po",
    "docpair translate --import work.po --diff",
    "OPENAI_BASE_URL=http://localhost:11434/v1 docpair translate docs/api/paddle/nn --model NAME",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    paths = say("文件或目录（默认：所有 API 页面和指南）", "files or folders (default: all API pages and guides)")
    parser.add_argument("paths", nargs="*", metavar="PATH", help=paths)
    export = say("把有标记的段落写成 gettext 的 PO 文件", "write the marked passages as a gettext PO file")
    parser.add_argument("--export", type=Path, metavar="FILE.po", help=export)
    finished = say("把 PO 文件中译完的条目写入页面", "put the finished entries of a PO file on the pages")
    parser.add_argument("--import", type=Path, dest="finished", metavar="FILE.po", help=finished)
    parser.add_argument(
        "--diff", action="store_true", help=say("只打印改动，不写页面", "print a patch, and write no page")
    )
    parser.add_argument("--no-cache", action="store_true", help=say("不读写缓存", "neither read nor write the cache"))
    add_model_options(parser, say("让这个模型来翻译", "have this model translate"))


def run(args: argparse.Namespace) -> int:
    if sum(option is not None for option in (args.export, args.finished, args.model)) != 1:
        raise UserError(
            "请指定 --export FILE.po、--import FILE.po 和 --model NAME 中的一个",
            "Give one of --export FILE.po, --import FILE.po and --model NAME",
        )
    if args.export and args.diff:
        raise UserError(
            "--export 不改动页面，不能与 --diff 同用", "--export changes no page, so --diff does not go with it"
        )
    workspace = workspace_of(args)
    checker = open_checker(workspace, wants_edits=False)
    pages, skipped = named_pages(checker, args.paths) if args.paths else (checker.pages_in(), ())
    for line in skipped_lines(skipped):
        tell(*line)
    work = list_work(workspace.tree, pages)
    if args.export:
        return _export(args.export, workspace, work)
    return _import(args, workspace, work, set(pages)) if args.finished else _ask(args, workspace, work)


def _export(file: Path, workspace: Workspace, work: Work) -> int:
    kept = export_po(file, workspace.tree, work, _briefing(workspace, work).similar)
    entries, marks = len(work.tasks), sum(len(task.places + task.rows) for task in work.tasks.values())
    lines = [
        say(
            f"已将 {entries:,} 个条目写入 {file}，对应 {marks:,} 处标记。",
            f"Wrote {count(entries, 'passage')} to {file}, for {count(marks, 'mark')}.",
        )
    ]
    if kept:
        lines.append(say(f"保留了文件中已有的 {kept:,} 条译文。", f"Kept its {count(kept, 'translation')}."))
    if entries:
        lines.append(say("填好之后运行：", "Once it is filled in, run: ") + f"docpair translate --import {file}")
    print(*lines, *_listed(Msg("需要手工处理：", "To settle by hand:"), work.left, workspace.tree), sep="\n")
    return 0


def _import(args: argparse.Namespace, workspace: Workspace, work: Work, pages: set[str]) -> int:
    tree, file = workspace.tree, args.finished
    answers = import_po(file, tree, work, lambda path: path in pages or not args.paths)
    landed = land(tree, workspace.settings, work, answers.texts)
    in_entry = Msg("{file}:{line} 的译文被拒绝：{reason}", "refused ({file}:{line}): {reason}")
    refused = [
        Remark(place.page.path, place.line, in_entry.format(file=file, line=answers.lines[key], reason=reason))
        for key, place, reason in landed.refused
    ]
    lines = list(_listed(Msg("仍有标记：", "Still marked:"), refused + work.left, tree))
    if answers.skipped:
        lines.append(say("跳过的条目：", "Skipped entries:"))
        lines += [printable(f"  {file}:{line}: {cause}") for line, cause in answers.skipped]
    if empty := len(work.tasks) - len(answers.texts):
        lines.append(say(f"还有 {empty:,} 个条目没有译完。", f"Left {count(empty, 'passage')} with no finished entry."))
    return _finish(landed, lines, [], args) or int(bool(refused or answers.skipped))


def _ask(args: argparse.Namespace, workspace: Workspace, work: Work) -> int:
    tree, model = workspace.tree, open_model(args, workspace.cache)
    # Each answer is tried on a copy of its page, and such copies refer to themselves.
    gc.enable()
    asked = ask(model, tree, workspace.settings, work, _briefing(workspace, work))
    landed = land(tree, workspace.settings, work, asked.answers, asked.corrections)
    refused = [(place, reason) for key, reason in asked.refused.items() for place in work.tasks[key].places]
    refused += [(one.place, one.reason) for one in landed.refused]
    left = [Remark(place.page.path, place.line, reason) for place, reason in refused]
    checker = open_checker(workspace, wants_edits=False)
    lines = [
        *_written_by_model(landed),
        *_listed(Msg("请先读这些：", "Read these first:"), doubts(landed, checker, asked.corrections), tree),
        *_listed(Msg("仍有标记：", "Still marked:"), left + work.left, tree),
    ]
    return _finish(landed, lines, asked.failures, args) or int(bool(left))


def _briefing(workspace: Workspace, work: Work) -> Briefing:
    if work.tasks and workspace.source is None:
        tell(
            "未找到 Paddle 源码，因此没有英文文档和相近的译文可供参考（见 --source）。",
            "No Paddle source was found, so there are no docstrings or similar pairs to go by (see --source).",
        )
    return Briefing(workspace.tree, workspace.source)


def _written_by_model(landed: Landed) -> Iterator[str]:
    if landed.filled:
        yield say("模型写了这些行，合入之前请通读：", "The model wrote these lines. Read them before you merge:")
    places = sorted({(one.place.page.path, one.line) for one in landed.filled})
    for path, found in groupby(places, key=lambda place: place[0]):
        yield printable(f"  {shown_path(landed.tree.docs / path)}: {', '.join(str(line) for _, line in found)}")


def _listed(title: Msg, remarks: Iterable[Remark], tree: Tree) -> Iterator[str]:
    lines = [f"  {shown_path(tree.docs / path)}:{line}: {message}" for path, line, message in sorted(remarks)]
    return map(printable, [str(title), *lines] if lines else [])


def _finish(landed: Landed, lines: list[str], failures: list[Msg], args: argparse.Namespace) -> int:
    """Write or print the changes, then the report. Return 2 if anything failed, or else 0."""
    if args.diff:
        sys.stdout.write(diff_changes(landed.tree))
    # One page that someone has saved in the meantime must not cost the others their translations.
    unwritten = {} if args.diff else write_each(landed.tree)
    paths = [one.place.page.path for one in landed.filled if one.place.page.path not in unwritten]
    passages, pages = len(paths), len(set(paths))
    rows = sum(number for path, number in landed.rows.items() if path not in unwritten)
    zh, en = ("将", "Would fill") if args.diff else ("已", "Filled")
    total = say(
        f"{zh}在 {pages:,} 个页面中填入 {passages:,} 段译文，并更新 {rows:,} 个 Overview 条目。",
        f"{en} {count(passages, 'passage')} on {count(pages, 'page')}, and {count(rows, 'Overview row')}.",
    )
    print(*lines, total, sep="\n", file=sys.stderr if args.diff else sys.stdout)
    for failure in (*failures, *unwritten.values()):
        print(f"docpair: {failure}", file=sys.stderr)
    return 2 if failures or unwritten else 0
