"""How GitHub spells people, repositories, issues and pull requests."""

import os
import re
from typing import NamedTuple

from docpair.text.messages import UserError

LOGIN = r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}(?:\[bot\])?"
REPOSITORY = r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}/(?!\.\.?(?![A-Za-z0-9_.-]))[A-Za-z0-9_.-]{1,100}"
# The most that GitHub stores of an issue's body or a comment.
MAX_BODY_BYTES = 262_144


class Reference(NamedTuple):
    """An issue or a pull request."""

    repo: str
    number: int

    def __str__(self) -> str:
        return f"{self.repo}#{self.number}"


def _match_reference(text: str) -> re.Match[str] | None:
    short = rf"({REPOSITORY})#([0-9]{{1,10}})"
    url = rf"https?://[^/\s]+/(?:repos/)?({REPOSITORY})/(?:issues|pulls?)/([0-9]{{1,10}})(?:[/?#]\S*)?"
    return re.fullmatch(short, text.strip()) or re.fullmatch(url, text.strip())


def is_reference(text: str) -> bool:
    return bool(_match_reference(text))


def read_reference(text: str) -> Reference:
    """Read `OWNER/REPO#N`, or the URL of an issue or a pull request. The URL's host is never contacted."""
    if match := _match_reference(text):
        return Reference(match[1], int(match[2]))
    raise UserError(f"{text}：应为 OWNER/REPO#N 或其网址", f"{text}: expected OWNER/REPO#N or its URL")


def web_address() -> str:
    """Return where people, not programs, find GitHub."""
    return (os.environ.get("GITHUB_SERVER_URL") or "https://github.com").rstrip("/")
