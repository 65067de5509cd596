"""`docpair update`."""

import argparse
import gc
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from docpair.check import Selection
from docpair.cli.common import open_workspace, print_json, say, tell
from docpair.github.names import is_reference, read_reference
from docpair.pages.changes import changed_files, diff_changes, write_changes
from docpair.pages.tree import Tree
from docpair.report.changes import change_lines, change_record, change_totals
from docpair.report.summary import count, translate_hint
from docpair.settings import find_settings
from docpair.source import Source
from docpair.text.files import shown_path
from docpair.text.messages import Msg, UserError
from docpair.update.changes import Comparison, find_changes
from docpair.update.old import open_old
from docpair.workspace import Workspace

EXAMPLES = (
    "docpair update --from v3.0.0 --source ../Paddle",
    "docpair update --from paddlepaddle-3.0.0.whl --source paddlepaddle-3.3.1.whl --write",
    "docpair update docs/api/paddle/nn --diff",
    'docpair update --from "PaddlePaddle/Paddle#44417" --write',
)
# A run over fewer pages is done before anyone wonders.
_MANY_PAGES = 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    paths = say("页面或目录（默认：全部 API 页面）", "pages or folders (default: all API pages)")
    parser.add_argument("paths", nargs="*", metavar="PATH", help=paths)
    older = say(
        "只看自这个较旧的源码以来的变化，并比较文字。可以是任何源码、--source 仓库的 git 版本，"
        "或 GitHub 上框架的一个 PR（OWNER/REPO#N）",
        "only what changed since this older source, texts included: any source, or a git revision of --source; "
        "or what a pull request of the framework on GitHub changes (OWNER/REPO#N)",
    )
    parser.add_argument("--from", dest="old", metavar="OLD", help=older)
    effect = parser.add_mutually_exclusive_group()
    write = say("完成机械的部分，并标记需要翻译的段落", "make the mechanical changes, and mark what needs translating")
    effect.add_argument("--write", action="store_true", help=write)
    diff = say("只打印 --write 的改动，不写文件", "print what --write would change, and write nothing")
    effect.add_argument("--diff", action="store_true", help=diff)
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help=say("输出格式", "the form of the output")
    )
    parser.add_argument("--no-cache", action="store_true", help=say("不读写缓存", "neither read nor write the cache"))


def run(args: argparse.Namespace) -> int:
    gc.disable()
    workspace = open_workspace(args, args.paths)
    within = [_inside(workspace.tree, path) for path in args.paths] or [""]
    with TemporaryDirectory(prefix="docpair-") as scratch:
        return _update(args, workspace, within, *_sources(args, workspace, Path(scratch)))


def _sources(args: argparse.Namespace, workspace: Workspace, scratch: Path) -> tuple[Source | None, Source]:
    """Return the older source and the newer."""
    if args.old is None:
        return None, workspace.require_source()
    if is_reference(args.old) and not os.path.exists(args.old):
        from docpair.github.client import GitHub
        from docpair.review.pull import pull_sources

        if args.source is not None:
            raise UserError(
                f"--from {args.old} 是一个 PR，新旧源码都取自它。请去掉 --source",
                f"--from {args.old} is a pull request, which gives both sources. Leave out --source",
            )
        tell(f"正在读取 {args.old}…", f"Reading {args.old}…")
        with GitHub(workspace.cache) as github:
            return pull_sources(github, read_reference(args.old), workspace.framework_root, scratch)
    new = workspace.require_source()
    old = open_old(args.old, new, workspace.cache)
    before = args.old if old.version == new.version else old.version
    tell(f"正在比较 paddle {before} 和 {new.version}…", f"Comparing paddle {before} with {new.version}…")
    return old, new


def _update(args: argparse.Namespace, workspace: Workspace, within: list[str], old: Source | None, new: Source) -> int:
    tree = workspace.tree
    # In a Paddle checkout, the workspace's settings are not those of the pages.
    excludes = Selection(find_settings(tree.root)[0]).excludes
    found = find_changes(tree, new, old, lambda path: _is_within(path, within) and not excludes(path), _Progress())
    after = found.updated_tree() if args.write or args.diff else None
    if after and args.write:
        write_changes(after)
    tree.save_index()

    shown = cache(lambda path: shown_path(tree.docs / path))
    if after and args.diff:
        sys.stdout.write(diff_changes(after))
    elif args.format == "json":
        changes = [change_record(change, shown) for change in found.changes]
        print_json({"changes": changes, "unknown": sorted(found.unknown), "unread": list(map(str, found.unread))})
    # What was written is in the pages, so only the rest is listed.
    listed = [
        change for change in found.changes if after is None or (change.path and change.action in ("manual", "edited"))
    ]
    out = sys.stderr if args.diff or args.format == "json" else sys.stdout
    if args.format == "text":
        out.writelines(line + "\n" for change in listed for line in change_lines(change, shown))
    for error in found.unread:
        print(f"docpair: {error}", file=sys.stderr)
    out.writelines(f"{line}\n" for line in _closing(found, after, written=args.write))
    if found.unread or any(change.problem for change in found.changes):
        return 1
    if after:
        return int(args.diff and bool(changed_files(after)))
    return int(any(change.is_pending for change in found.changes))


def _inside(tree: Tree, path: str) -> str:
    if not os.path.exists(path):
        raise UserError(f"{path}：文件或目录不存在", f"{path}: no such file or folder")
    inside = "" if os.path.samefile(path, tree.root) else tree.relative(path)
    if inside is None or not any(_is_within(page, [inside]) for page in tree.api_pages()):
        raise UserError(
            f"{path} 不是 {tree.root} 的 API 页面，其中也没有",
            f"{path} neither is nor holds an API page of {tree.root}",
        )
    return inside


def _is_within(path: str, places: list[str]) -> bool:
    return any(not place or path == place or path.startswith(place + "/") for place in places)


class _Progress:
    """A terminal gets one line that counts up, and a log a line for each quarter."""

    def __init__(self) -> None:
        self.quarters = 0

    def __call__(self, done: int, total: int) -> None:
        if total < _MANY_PAGES:
            return
        line = say(f"已比较 {done:,}/{total:,} 个页面", f"Compared {done:,} of {total:,} pages")
        if sys.stderr.isatty():
            print(f"\r{line}", end="\r\x1b[K" if done == total else "", file=sys.stderr, flush=True)
        elif done * 4 // total > self.quarters:
            self.quarters = done * 4 // total
            print(line, file=sys.stderr)


def _closing(found: Comparison, after: Tree | None, *, written: bool) -> Iterator[Msg | str]:
    yield from change_totals(found.changes, len(found.unknown))
    if drafts := sum(change.kind == "new-api" and change.path is None for change in found.changes):
        yield Msg(
            f"有 {drafts:,} 个 API 还没有中文文档，可用 docpair new page --missing 起草。",
            f"The docs lack {count(drafts, 'API')}; docpair new page --missing drafts them.",
        )
    if after is None:
        pages = len({change.path for change in found.changes if change.action in ("apply", "mark")})
        if pages:
            yield Msg(
                f"--write 可更新 {pages:,} 个页面；--diff 可预览改动。需要翻译的段落随后交给 docpair translate。",
                f"--write updates {count(pages, 'page')}; --diff shows how. Then docpair translate fills the marks.",
            )
        return
    pages = len(changed_files(after))
    yield Msg(
        f"{'已' if written else '将'}更新 {pages:,} 个页面。",
        f"{'Updated' if written else 'Would update'} {count(pages, 'page')}.",
    )
    if marks := sum(len(after.page(path).marks) for path in found.outdated):
        yield translate_hint(marks)
