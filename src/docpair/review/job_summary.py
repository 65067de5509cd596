"""The summary page of a job on GitHub Actions. Anywhere else, nothing is written."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from docpair.review.markdown import as_text, whole_review
from docpair.review.model import Review
from docpair.text.messages import Msg, UserError

# GitHub drops a step's summary of more than 1 MiB, and a character takes up to four bytes.
_ROOM = 240_000


def add_review(review: Review, title: str, lang: str) -> None:
    _append(f"## {as_text(title)}\n\n{whole_review(review, lang, _ROOM)}")


def add_messages(messages: Iterable[Msg]) -> None:
    _append("\n\n".join(as_text(str(message)) for message in messages))


@contextmanager
def failure_noted(what: Msg) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        add_messages([Msg("{what}：{cause}", "{what}: {cause}").format(what=what, cause=error.message)])
        raise


def _append(markdown: str) -> None:
    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    try:
        with open(path, "a", encoding="utf-8", errors="replace") as page:
            page.write(markdown + "\n\n")
    except OSError as error:
        # The review can still be posted.
        cause = error.strerror
        print(Msg(f"{path}：无法写入（{cause}）", f"{path}: cannot be written ({cause})"), file=sys.stderr)
