"""`docpair review`."""

import argparse
import gc
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from docpair.cache import Cache, cache_folder
from docpair.cli.common import print_json, say, tell, use_colour
from docpair.review import local_basis, review_change
from docpair.review.change import Change
from docpair.review.markdown import request_body
from docpair.review.model import Basis, Review
from docpair.review.terminal import review_lines
from docpair.text.messages import UserError
from docpair.workspace import find_root, find_source

EXAMPLES = (
    "docpair review --base origin/develop",
    "docpair review --base origin/develop --source ../Paddle --format json",
    "docpair review --pr PaddlePaddle/docs#6130",
    "docpair review --pr https://github.com/PaddlePaddle/docs/pull/6130 --post",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    base = say("评审当前分支相对于该版本的改动，无需联网", "review the checked-out branch against this one, offline")
    what.add_argument("--base", metavar="REV", help=base)
    pull = say("评审 GitHub 上的 PR，也可以给出网址", "review a pull request on GitHub; its URL will do")
    what.add_argument("--pr", metavar="OWNER/REPO#N", help=pull)
    parser.add_argument(
        "--post", action="store_true", help=say("与 --pr 同用：发布评审", "with --pr: publish the review")
    )
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help=say("输出格式", "the form of the output")
    )
    parser.add_argument("--no-cache", action="store_true", help=say("不读写缓存", "neither read nor write the cache"))
    exit_zero = say("即使有问题也以 0 退出", "exit with 0 even if there are findings")
    parser.add_argument("--exit-zero", action="store_true", help=exit_zero)


def run(args: argparse.Namespace) -> int:
    if args.post and args.pr is None:
        raise UserError("--post 需要 --pr OWNER/REPO#N", "--post needs --pr OWNER/REPO#N")
    gc.disable()
    cache = Cache(None if args.no_cache else cache_folder())
    with TemporaryDirectory(prefix="docpair-") as scratch:
        review = (_review_branch if args.pr is None else _review_pull)(args, cache, Path(scratch))
    return 0 if args.exit_zero else review.exit_code


def _review_branch(args: argparse.Namespace, cache: Cache, scratch: Path) -> Review:
    from docpair.review.branch import branch_change

    root = find_root(Path.cwd())
    if root is None:
        raise UserError(
            "当前目录不在文档仓库中。请进入仓库，或改用 --pr",
            "This folder is not in a docs checkout. Go to one, or use --pr",
        )
    change = branch_change(root, args.base, cache, scratch)
    review = review_change(change, _local_basis(args, root, change, cache))
    lang = _language(args, change)
    _print(review, request_body(review, lang), lang, args.format)
    return review


def _review_pull(args: argparse.Namespace, cache: Cache, scratch: Path) -> Review:
    from docpair.github.client import GitHub
    from docpair.github.names import read_reference
    from docpair.review.framework import framework_basis
    from docpair.review.publish import publish, read_earlier
    from docpair.review.pull import pull_change, read_pull

    reference, root = read_reference(args.pr), find_root(Path.cwd()) or Path.cwd()
    with GitHub(cache) as github:
        if args.post:
            github.require_token()
        pull = read_pull(github, reference)
        change = pull_change(github, pull, root, scratch)
        if (value := pull.framework_value) is None:
            basis = _local_basis(args, root, change, cache)
        else:
            basis = framework_basis(github, value, change.settings.review.framework, cache)
        earlier = read_earlier(github, pull) if args.post else None
        review = review_change(change, basis, pull, earlier.keys if earlier else ())
        lang = _language(args, change)
        request = request_body(review, lang) | {"commit_id": pull.head}
        _print(review, request, lang, args.format)
        if earlier and (review.concerns_us or earlier.summary):
            print(publish(github, pull, request, earlier, lang), file=sys.stderr)
        elif earlier:
            tell("没有需要评审的页面，未发布。", "There is no page to review, so nothing was posted.")
    return review


def _local_basis(args: argparse.Namespace, root: Path, change: Change, cache: Cache) -> Basis:
    return local_basis(find_source(args.source, change.settings, root, cache))


def _language(args: argparse.Namespace, change: Change) -> str:
    """A review is for its author, so the locale of the machine that makes it has no say."""
    return str(args.lang or change.settings.lang or "zh")


def _print(review: Review, request: dict[str, Any], lang: str, form: str) -> None:
    if form == "json":
        print_json(request)
    else:
        print(*review_lines(review, lang, colour=use_colour()), sep="\n")
