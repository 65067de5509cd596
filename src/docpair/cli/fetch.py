"""`docpair fetch`."""

import argparse
import os
from pathlib import Path

from docpair.cli.common import open_workspace, say
from docpair.github.client import GitHub
from docpair.review import job_summary
from docpair.review.event import Event
from docpair.review.framework import FetchedFiles, Framework
from docpair.text.messages import Msg, UserError

EXAMPLES = (
    "docpair fetch --out ../paddle-develop",
    "docpair fetch release/3.0 --out ../paddle-3.0",
    'docpair fetch --event "$GITHUB_EVENT_PATH" --out "$RUNNER_TEMP/paddle"',
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    branch = say("框架的分支（默认：develop）", "the framework's branch (default: develop)")
    what.add_argument("branch", nargs="?", metavar="BRANCH", help=branch)
    event = say(
        "GitHub Actions 的事件：取 PR 描述指定的框架 PR，否则取同名分支",
        "an event of GitHub Actions: take the pull request that its description names, else its branch",
    )
    what.add_argument("--event", type=Path, metavar="FILE", help=event)
    out = say("新建的目录，之后可用作 --source", "a new folder, to use as --source")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help=out)


def run(args: argparse.Namespace) -> int:
    """Exit with 1, and write nothing, if the framework has no such branch or pull request."""
    if os.path.lexists(args.out):
        raise UserError(f"{args.out} 已存在。请指定一个新目录", f"{args.out} exists already. Name a new folder")
    workspace = open_workspace(args)
    settings = workspace.settings.review
    event = Event.read(args.event) if args.event else None
    branch = event.branch if event else args.branch or settings.branch or "develop"
    with (
        job_summary.failure_noted(Msg("未能读取框架", "The framework could not be read")),
        GitHub(workspace.cache) as github,
    ):
        framework = Framework(github, settings.framework, workspace.cache)
        basis = framework.described_by(event.description if event else "", branch) or framework.at_branch(branch)
    if basis.source and isinstance(basis.source.files, FetchedFiles):
        basis.source.files.save(args.out)
    said = [basis.line, *([basis.problem.message] if basis.problem else [])]
    job_summary.add_messages(said)
    print(*said, sep="\n")
    return 0 if basis.source else 1
