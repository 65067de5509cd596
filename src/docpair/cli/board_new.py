"""`docpair board new`."""

import argparse
import json
import os
import re
import sys
from datetime import datetime, timezone
from pathlib import Path
from typing import Any
from urllib.parse import quote

from docpair.board.model import read_time
from docpair.cli.common import open_workspace, print_json, say, tell
from docpair.github.names import LOGIN, REPOSITORY, web_address
from docpair.text.files import write_atomic
from docpair.text.messages import UserError

DEFAULT_CONFIG = "board.json"
DEFAULT_RULE = "missing-overview-row"
DEFAULT_REPO = "PaddlePaddle/docs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from docpair.cli.check import rule_names

    def option(name: str, metavar: str, zh: str, en: str, **details: Any) -> None:
        parser.add_argument(name, metavar=metavar, help=say(zh, en), **details)

    rules = f"规则或规则组（默认：{DEFAULT_RULE}）", f"rules or groups (default: {DEFAULT_RULE})"
    option("--select", "RULES", *rules, action="extend", type=rule_names)
    option("--name", "NAME", "活动在 PR 标题中的名称", "the campaign's name in titles of pull requests")
    option("--size", "N", "每个任务最多几个页面（默认：5）", "most pages in a task (default: 5)", type=int, default=5)
    owners = "全部任务或某个模块的负责人，可重复", "the owner of all tasks, or of a module's; may be repeated"
    option("--owner", "[MODULE=]LOGIN", *owners, action="append", default=[])
    repo = f"文档和 issue 所在的仓库（默认：{DEFAULT_REPO}）", f"has the docs and the issue (default: {DEFAULT_REPO})"
    option("--repo", "OWNER/REPO", *repo, default=DEFAULT_REPO)
    option("--watch", "OWNER/REPO", "也统计该仓库的 PR", "count its pull requests too", action="append", default=[])
    option("--config", "FILE", "把设置保存到该文件", f"save the settings there (with --write: {DEFAULT_CONFIG})")
    parser.add_argument("--write", action="store_true", help=say("在 GitHub 上创建 issue", "open the issue on GitHub"))


def run(args: argparse.Namespace) -> int:
    from docpair.board.new import Plan, covers, new_campaign
    from docpair.board.pages import count_findings, rule_checker
    from docpair.overview.modules import module_name

    workspace = open_workspace(args)
    file = args.config or (DEFAULT_CONFIG if args.write else None)
    _check_options(args, file)
    owners = dict(map(_read_owner, args.owner))
    rules = tuple(dict.fromkeys(args.select or [DEFAULT_RULE]))
    findings = count_findings(rule_checker(workspace, rules))
    counts = findings.counts
    for page in sorted(findings.unreadable):
        tell(f"docs/{page} 无法完整检查。", f"docs/{page} could not be checked in full.")
    if not counts:
        tell("没有发现问题，无需创建看板。", "There are no findings, so there is no board to open.")
        return 0
    for module in owners:
        if not any(covers(module, module_name(page)) for page in counts):
            raise UserError(f"--owner：模块 {module} 中没有任务", f"--owner: no task is in the module {module}")

    files_url = f"{web_address()}/{args.repo}/blob/{quote(workspace.settings.review.branch)}"
    now = read_time(datetime.now(timezone.utc).isoformat())
    campaign = new_campaign(
        findings, Plan(rules, (args.repo, *args.watch), files_url, now, args.size, owners, args.name)
    )
    config = campaign.config
    if args.write:
        config = {"issue": _open_issue(args.repo, campaign.title, campaign.body), **config}
    if args.format == "json":
        print_json(
            {"title": campaign.title, "config": config, "issue_body": campaign.body, "comments": [], "pulls": []}
        )
    elif not args.write:
        sys.stdout.write(campaign.body)

    # Shown before they are saved, so that a full disk cannot lose the settings of an issue that is already open.
    text = json.dumps(config, ensure_ascii=False, indent=2) + "\n"
    tasks, pages = campaign.tasks, len(counts)
    tell(f"{tasks} 个任务，{pages} 个页面。设置：", f"Tasks: {tasks}. Pages: {pages}. Settings:")
    sys.stderr.write(text)
    if file:
        write_atomic(Path(file), text.encode())
        tell(f"设置已保存到 {file}。", f"Saved the settings in {file}.")
    return 0


def _check_options(args: argparse.Namespace, file: str | None) -> None:
    if file and os.path.lexists(file):
        raise UserError(f"{file} 已存在。请用 --config 另选文件", f"{file} exists. Choose another file with --config")
    if args.size < 1:
        raise UserError("--size 至少为 1", "--size must be at least 1")
    if args.name is not None and not re.fullmatch(r"\w(?:[\w -]{0,58}\w)?", args.name):
        raise UserError("--name 只能包含文字、数字、空格和横线", "--name takes only letters, digits, blanks and dashes")
    for repo in (args.repo, *args.watch):
        if not re.fullmatch(REPOSITORY, repo):
            raise UserError(f"{repo}：应为 OWNER/REPO", f"{repo}: expected OWNER/REPO")


def _read_owner(text: str) -> tuple[str, str]:
    if not (found := re.fullmatch(rf"(?:([^=]+)=)?@?({LOGIN})", text)):
        raise UserError(f"--owner {text}：应为 [模块=]用户名", f"--owner {text}: expected [MODULE=]LOGIN")
    return found[1] or "", found[2]


def _open_issue(repo: str, title: str, body: str) -> str:
    from docpair.github.client import GitHub

    with GitHub() as github:
        number = github.write("POST", f"/repos/{repo}/issues", {"title": title, "body": body})["number"]
    address = f"{web_address()}/{repo}/issues/{number}"
    tell(f"已创建 {address}", f"Opened {address}")
    return f"{repo}#{number}"
