"""Post a review, and keep it up to date. All that is known of earlier runs is read from the pull request."""

from typing import Any, NamedTuple

from docpair.github.client import GitHub, GitHubError
from docpair.review.description import Pull
from docpair.review.markdown import SUMMARY_MARK, keys_in, request_body
from docpair.review.model import Review
from docpair.review.pull import pull_path
from docpair.text.messages import Msg

_REFUSED = Msg("GitHub 未接受行内评论，改列于此", "GitHub refused the comments on lines, so here they are")
_POINTER = Msg("有 {new} 条新评论，另见[总结]({url})。", "New comments: {new}. See also the [summary]({url}).")


class Earlier(NamedTuple):
    """Our review that holds the summary, and the keys of the findings that we have commented on."""

    summary: Any
    keys: frozenset[str]


def read_earlier(github: GitHub, pull: Pull) -> Earlier:
    """Anyone can copy our marks, so only those from our own account count."""
    login = _own_login(github)

    def is_ours(item: Any) -> bool:
        user = item["user"] or {}
        return bool(user.get("login") == login if login else user.get("type") == "Bot")

    summaries = (review for review in filter(is_ours, pull.reviews) if review["body"].rstrip().endswith(SUMMARY_MARK))
    comments = filter(is_ours, github.pages(f"{pull_path(pull.reference)}/comments"))
    return Earlier(next(summaries, None), frozenset(key for comment in comments for key in keys_in(comment["body"])))


def publish(github: GitHub, pull: Pull, review: Review, earlier: Earlier, lang: str) -> Msg:
    """Return what was done. GitHub refuses a whole review for one comment, and does not say which."""
    try:
        return _send(github, pull, review, earlier, lang)
    except GitHubError as error:
        if error.status != 422 or not review.comments:
            raise
        refusal = error.message
    _send(github, pull, review.with_comments_listed(_REFUSED), earlier, lang)
    done = Msg("{refusal}。评论已改列在总结中。", "{refusal}. The comments are in the summary instead.")
    return done.format(refusal=refusal)


def _send(github: GitHub, pull: Pull, review: Review, earlier: Earlier, lang: str) -> Msg:
    reviews, new = f"{pull_path(pull.reference)}/reviews", len(review.comments)
    request = request_body(review, lang) | {"commit_id": pull.head}
    if earlier.summary is None:
        github.write("POST", reviews, request)
        return Msg(f"已发布评审，含 {new} 条评论。", f"Posted the review. Comments: {new}.")
    # The comments go first: until GitHub takes them, a summary that lists them has to stay.
    if new:
        pointer = _POINTER.format(new=new, url=earlier.summary["html_url"])
        github.write("POST", reviews, request | {"body": pointer.text(lang)})
    outdated = earlier.summary["body"].replace("\r\n", "\n").strip() != request["body"]
    if outdated:
        github.write("PUT", f"{reviews}/{earlier.summary['id']}", {"body": request["body"]})
    if outdated or new:
        return Msg(f"已更新评审，新增 {new} 条评论。", f"Updated the review. New comments: {new}.")
    return Msg("评审已是最新，没有改动。", "The review is up to date.")


def _own_login(github: GitHub) -> str | None:
    """Return None for an app, such as GitHub Actions, whose token may not ask who it is."""
    try:
        return str(github.get("/user")["login"])
    except GitHubError as error:
        if error.status == 403 and "rate limit" not in error.message.en:
            return None
        raise
