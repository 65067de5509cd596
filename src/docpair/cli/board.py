"""`docpair board`."""

import argparse
import sys
from pathlib import Path

from docpair.board.inputs import read_json, read_snapshot
from docpair.board.settings import BoardSettings, read_settings
from docpair.board.size import require_fit
from docpair.board.state import abridge_state
from docpair.board.sync import Outcome, sync
from docpair.cache import Cache, cache_folder
from docpair.cli import board_new, parser_options
from docpair.cli.common import open_workspace, print_json, say, tell
from docpair.conventions.campaigns import merge_ranges, spell_ranges
from docpair.github.names import read_reference, web_address
from docpair.text.diff import unified_diff
from docpair.text.messages import Msg, UserError
from docpair.workspace import find_root

EXAMPLES = (
    "docpair board new --select missing-overview-row",
    "docpair board new --select missing-legend --size 1 --config board.json --write",
    "docpair board new --select undocumented-api --source ../Paddle",
    "docpair board new --select untranslated",
    "docpair board sync --snapshot campaign.json",
    "docpair board sync --config board.json --write",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)

    def action(name: str, about: str) -> argparse.ArgumentParser:
        examples = [line for line in EXAMPLES if f"board {name}" in line]
        added = actions.add_parser(name, help=about, **parser_options(about, examples))
        added.add_argument(
            "--format", choices=("text", "json"), default="text", help=say("输出格式", "the output's form")
        )
        return added

    board_new.add_arguments(action("new", say("根据检查结果生成活动 issue", "write a campaign's issue from findings")))
    option = action("sync", say("根据报名和 PR 更新看板", "bring a board up to date with claims and PRs")).add_argument
    option("--config", metavar="FILE", help=say("活动的设置（默认：board.json）", "the settings (default: board.json)"))
    option("--issue", metavar="OWNER/REPO#N", help=say("看板所在的 issue", "the board's issue, if not in the settings"))
    option("--snapshot", metavar="FILE", help=say("离线运行，并打印新的正文", "work offline, and print the new body"))
    option("--write", action="store_true", help=say("更新 issue 并发出回复", "update the issue and post the replies"))
    option("--rescan", action="store_true", help=say("重新读取全部 PR", "read every pull request again"))


def run(args: argparse.Namespace) -> int:
    if args.action == "new":
        return board_new.run(args)
    settings, body = _sync_snapshot(args) if args.snapshot else _sync_issue(args)
    if settings.rules and find_root(Path.cwd()):
        _compare_with_checkout(body, settings, args)
    return 0


def _sync_snapshot(args: argparse.Namespace) -> tuple[BoardSettings, str]:
    if args.write or args.issue or args.config or args.rescan:
        raise UserError(
            "--snapshot 离线运行，不能与 --write、--issue、--config 或 --rescan 同用",
            "--snapshot works offline, without --write, --issue, --config or --rescan",
        )
    snapshot = read_snapshot(Path(args.snapshot))
    try:
        outcome = sync(snapshot.body, snapshot.comments, snapshot.pulls, snapshot.settings, site=web_address())
    except UserError as error:
        raise UserError(f"{args.snapshot}：{error.message.zh}", f"{args.snapshot}: {error.message.en}") from None
    _show(outcome, outcome.body, snapshot.skipped, args)
    try:
        require_fit(outcome.body)
    except UserError as error:  # Offline nothing can be lost, and the body is the answer.
        print(error, file=sys.stderr)
    return snapshot.settings, outcome.body


def _sync_issue(args: argparse.Namespace) -> tuple[BoardSettings, str]:
    from docpair.board.live import sync_issue
    from docpair.github.client import GitHub

    file = args.config or board_new.DEFAULT_CONFIG
    settings = read_settings(read_json(Path(file)), file)
    if not (name := args.issue or settings.issue):
        raise UserError(
            f"{file}：缺少 issue。请补上，或使用 --issue", f"{file}: no issue is set. Add it, or use --issue"
        )
    issue = read_reference(name)
    with GitHub(Cache(cache_folder())) as github:
        before, outcome, skipped = sync_issue(github, issue, settings, write=args.write, rescan=args.rescan)
    diff = unified_diff(abridge_state(before), abridge_state(outcome.body), f"a/{issue}", f"b/{issue}")
    _show(outcome, diff, skipped, args)
    if outcome.body == before:
        tell(f"{issue} 已是最新。", f"{issue} is up to date.")
    elif args.write:
        tell(f"已更新 {issue}。", f"Updated {issue}.")
    else:
        tell(f"未写入任何内容。加上 --write 即可更新 {issue}。", f"Nothing was written. Add --write to update {issue}.")
    return settings, outcome.body


def _show(outcome: Outcome, text: str, skipped: list[Msg], args: argparse.Namespace) -> None:
    for message in skipped:
        tell(*message)
    if args.format == "json":
        print_json({"body": outcome.body, "replies": [reply._asdict() for reply in outcome.replies]})
        return
    sys.stdout.write(text)
    for reply in outcome.replies:
        words = reply.body.partition("\n")[0]
        tell(f"对 {reply.to} 的回复：{words}", f"Reply to {reply.to}: {words}")


def _compare_with_checkout(body: str, settings: BoardSettings, args: argparse.Namespace) -> None:
    from docpair.board.pages import compare, rule_checker

    try:
        result = compare(body, settings, rule_checker(open_workspace(args), settings.rules))
    except UserError as error:  # The sync itself has succeeded.
        tell(f"未与本地文档比对：{error.message.zh}", f"Not compared with the checkout: {error.message.en}")
        return
    for number, pages in result.unsolved.items():
        paths = ", ".join(f"docs/{page}" for page in pages)
        tell(
            f"任务 {number} 已标记完成，但仍有问题：{paths}",
            f"Task {number} is marked done, but findings remain: {paths}",
        )
    solved, unknown = (spell_ranges(merge_ranges((n, n) for n in tasks)) for tasks in (result.solved, result.unknown))
    if solved:
        tell(f"已解决但未标记完成的任务：{solved}", f"Solved, though still open: {solved}")
    if unknown:
        tell(f"页面缺失或无法读取的任务：{unknown}", f"A page is missing or unreadable in: {unknown}")
    if not any(result):
        tell("看板与本地文档一致。", "The board agrees with the checkout.")
