"""`docpair review`."""

import argparse
import gc
import sys
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from docpair.cache import Cache, cache_folder
from docpair.cli.common import print_json, say, tell, use_colour
from docpair.cli.model import add_model_options, open_model
from docpair.review import job_summary, local_basis, review_change
from docpair.review.change import Change
from docpair.review.markdown import request_body
from docpair.review.model import Basis, Review
from docpair.review.terminal import review_lines
from docpair.text.messages import Msg, UserError
from docpair.workspace import find_docs, find_framework, find_root, find_source

if TYPE_CHECKING:
    from docpair.github.client import GitHub
    from docpair.github.names import Reference
    from docpair.llm.model import Model
    from docpair.review.chinese import Chinese
    from docpair.review.description import Pull

EXAMPLES = (
    "docpair review --base origin/develop",
    "docpair review --base origin/develop --source ../Paddle --format json",
    "docpair review --pr PaddlePaddle/docs#6130 --fetch-source",
    "docpair review --pr https://github.com/PaddlePaddle/docs/pull/6130 --post",
    "docpair review --base origin/develop --docs ../docs",
    "docpair review --pr PaddlePaddle/Paddle#44417 --fetch-docs",
)

_UNREAD = Msg("无，读取失败", "none, since it could not be read")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    base = say("评审当前分支相对于该版本的改动，无需联网", "review the checked-out branch against this one, offline")
    what.add_argument("--base", metavar="REV", help=base)
    pull = say("评审 GitHub 上的 PR，也可以给出网址", "review a pull request on GitHub; its URL will do")
    what.add_argument("--pr", metavar="OWNER/REPO#N", help=pull)
    event = say("与 --pr 相同，但从 GitHub Actions 的事件得出 PR", "as --pr, for the event of a run on GitHub Actions")
    what.add_argument("--event", type=Path, metavar="FILE", help=event)
    fetch = say(
        "与 --pr 同用：对照另一个仓库（框架或文档）中与 PR 目标分支同名的分支",
        "with --pr: compare with the other repository, at the branch that is named like the pull request's base",
    )
    parser.add_argument("--fetch-source", "--fetch-docs", action="store_true", help=fetch)
    parser.add_argument(
        "--post", action="store_true", help=say("与 --pr 同用：发布评审", "with --pr: publish the review")
    )
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help=say("输出格式", "the form of the output")
    )
    parser.add_argument("--no-cache", action="store_true", help=say("不读写缓存", "neither read nor write the cache"))
    exit_zero = say("即使有问题也以 0 退出", "exit with 0 even if there are findings")
    parser.add_argument("--exit-zero", action="store_true", help=exit_zero)
    add_model_options(parser, say("加上这个模型对改动段落的意见", "add this model's opinion of the changed passages"))


def run(args: argparse.Namespace) -> int:
    if args.base is not None and (args.post or args.fetch_source):
        option = "--post" if args.post else "--fetch-source/--fetch-docs"
        raise UserError(f"{option} 需要 --pr OWNER/REPO#N", f"{option} needs --pr OWNER/REPO#N")
    gc.disable()
    cache = Cache(None if args.no_cache else cache_folder())
    model = None if args.model is None else open_model(args, cache)
    failed = Msg("评审未能完成", "The review failed")
    with job_summary.failure_noted(failed), TemporaryDirectory(prefix="docpair-") as scratch:
        status = (_review_pulls if args.base is None else _review_branch)(args, cache, Path(scratch), model)
    return 0 if args.exit_zero and status == 1 else status


def _review_branch(args: argparse.Namespace, cache: Cache, scratch: Path, model: "Model | None") -> int:
    from docpair.review.branch import branch_change

    framework = find_framework(Path.cwd())
    root = framework or find_root(Path.cwd())
    if root is None:
        raise UserError(
            "当前目录不在文档仓库或 Paddle 仓库中。请进入仓库，或改用 --pr",
            "This folder is not in a docs checkout or a Paddle checkout. Go to one, or use --pr",
        )
    change = branch_change(root, args.base, cache, scratch, of_framework=bool(framework))
    if change.is_of_framework:
        from docpair.review.chinese import branch_commands, local_chinese
        from docpair.review.docstrings import review_docstrings

        _refuse_model(model)
        docs = find_docs(args.docs, change.settings, root)
        review = review_docstrings(change, local_chinese(docs, cache), branch_commands(root, docs, change.base))
    else:
        review = _review(change, local_basis(find_source(args.source, change.settings, root, cache)), model)
    lang = _language(args, change)
    job_summary.add_review(review, "docpair review", lang)
    _print(review, request_body(review, lang), lang, args.format)
    return review.exit_code


def _review_pulls(args: argparse.Namespace, cache: Cache, scratch: Path, model: "Model | None") -> int:
    from docpair.github.client import GitHub
    from docpair.github.names import read_reference
    from docpair.review.event import Event

    with GitHub(cache) as github:
        references = [read_reference(args.pr)] if args.event is None else Event.read(args.event).pulls(github)
        if args.post:
            github.require_token()
        if not references:
            tell("这个分支没有打开的 PR，无需评审。", "The branch has no open pull request to review.")
        codes = [_review_pull(args, github, each, cache, scratch / str(each.number), model) for each in references]
    return max(codes, default=0)


def _review_pull(
    args: argparse.Namespace,
    github: "GitHub",
    reference: "Reference",
    cache: Cache,
    scratch: Path,
    model: "Model | None",
) -> int:
    from docpair.review.chinese import Chinese, pull_commands
    from docpair.review.docstrings import review_docstrings
    from docpair.review.publish import publish, read_earlier
    from docpair.review.pull import pull_change, read_pull

    root = find_framework(Path.cwd()) or find_root(Path.cwd()) or Path.cwd()
    pull = read_pull(github, reference)
    change = pull_change(github, pull, root, scratch)
    lang = _language(args, change)
    basis, chinese = Basis(None, _UNREAD), Chinese(None, _UNREAD)

    def reviewed(model: "Model | None", posted: Collection[str] = ()) -> Review:
        if change.is_of_framework:
            return review_docstrings(change, chinese, pull_commands(reference), posted)
        return _review(change, basis, model, pull, posted)

    try:
        if not change.is_of_framework:
            basis = _pull_basis(args, github, pull, change, root, cache)
        elif change.files:
            _refuse_model(model)
            chinese = _pull_chinese(args, github, pull, change, cache, scratch / "chinese")
        earlier = read_earlier(github, pull) if args.post else None
    except UserError:
        # Posting now could repeat comments or drop true findings from the summary, but the job's page can have them.
        job_summary.add_review(reviewed(None), str(reference), lang)
        raise
    review = reviewed(model, earlier.keys if earlier else ())
    job_summary.add_review(review, str(reference), lang)
    _print(review, request_body(review, lang) | {"commit_id": pull.head}, lang, args.format)
    if earlier and (review.concerns_us or earlier.summary):
        print(publish(github, pull, review, earlier, lang), file=sys.stderr)
    elif earlier:
        tell("没有需要评审的文档，未发布。", "There is no page or docstring to review, so nothing was posted.")
    return review.exit_code


def _review(
    change: Change, basis: Basis, model: "Model | None", pull: "Pull | None" = None, posted: Collection[str] = ()
) -> Review:
    """A model that fails costs the review only its opinion, and the run its clean exit."""
    review = review_change(change, basis, pull, posted)
    if model is None:
        return review
    from docpair.review.opinions import with_opinions

    review, failures = with_opinions(review, model, change, basis, posted)
    for failure in failures:
        print(f"docpair: {failure}", file=sys.stderr)
    return review._replace(exit_code=2) if failures else review


def _pull_basis(
    args: argparse.Namespace, github: "GitHub", pull: "Pull", change: Change, root: Path, cache: Cache
) -> Basis:
    """The description has the first word, then `--source`, then `--fetch-source`, then the settings."""
    from docpair.review.framework import Framework

    framework = Framework(github, change.settings.review.framework, cache)
    branch = pull.branch if args.fetch_source and args.source is None else None
    if described := framework.described_by(pull.description, branch):
        return described
    if branch:
        return framework.at_branch(branch)
    return local_basis(find_source(args.source, change.settings, root, cache))


def _pull_chinese(
    args: argparse.Namespace, github: "GitHub", pull: "Pull", change: Change, cache: Cache, scratch: Path
) -> "Chinese":
    """`--docs` has the first word, then `--fetch-docs`, then the settings and the folder that we are in."""
    from docpair.review.chinese import fetched_chinese, local_chinese
    from docpair.review.repository import Repository

    root = find_docs(args.docs, change.settings, find_framework(Path.cwd()))
    if args.fetch_source and not args.docs:
        return fetched_chinese(Repository(github, change.settings.review.docs, root), pull.branch, scratch)
    return local_chinese(root, cache)


def _refuse_model(model: "Model | None") -> None:
    if model:
        raise UserError(
            "--model 校对的是中文页面，不能用于框架的改动", "--model reads Chinese pages, not a change to the framework"
        )


def _language(args: argparse.Namespace, change: Change) -> str:
    """A review is for its author, so the locale of the machine that makes it has no say."""
    return str(args.lang or change.settings.lang or "zh")


def _print(review: Review, request: dict[str, Any], lang: str, form: str) -> None:
    if form == "json":
        print_json(request)
    else:
        print(*review_lines(review, lang, colour=use_colour()), sep="\n")
