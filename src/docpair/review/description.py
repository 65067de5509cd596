"""What a pull request says of itself."""

import re
from typing import Any, NamedTuple

from docpair.conventions.campaigns import plain
from docpair.github.names import LOGIN, REPOSITORY, Reference, web_address

FRAMEWORK_KEY = "PADDLEPADDLE_PR"

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)
_URL = re.compile(r"https?://[^\s<>\"()\[\]，。；、）]+")
_MENTION = re.compile(rf"(?<![A-Za-z0-9_`/])@({LOGIN}(?:/[A-Za-z0-9_-]+)?)")
_FRAMEWORK_LINE = re.compile(r"PADDLEPADDLE\\?_PR[ \t*`]{0,20}(?:[=:]|(?=[#0-9]|http))(.*)", re.IGNORECASE)
_PULL = re.compile(
    rf"(?:(?:https?://)?[\w.:-]{{1,100}}/({REPOSITORY})/pulls?/|({REPOSITORY})#|#? ?)"
    r"([0-9]{1,10})(?![A-Za-z0-9_]|\.[0-9])(?:[/?#][A-Za-z][^\s,;、)]*)?",
    re.ASCII,
)


class Pull(NamedTuple):
    """`reviewers` were asked for a review or gave one. `reviews` are as GitHub lists them."""

    reference: Reference
    title: str
    description: str
    author: str
    branch: str
    base: str
    head: str
    labels: list[str]
    reviewers: list[str]
    reviews: list[Any]

    @property
    def shown(self) -> str:
        """The description without its comments, which hold the template's examples."""
        return _COMMENT.sub("", self.description)

    @property
    def urls(self) -> list[str]:
        return _URL.findall(self.shown)

    @property
    def words(self) -> str:
        return _URL.sub(" ", self.shown).replace("\\_", "_")

    @property
    def mentions(self) -> set[str]:
        """Those whom GitHub notifies, in lower case."""
        return {name.lower() for name in _MENTION.findall(_CODE.sub(" ", self.words))}


def framework_value(description: str) -> str | None:
    """Return what follows the last `PADDLEPADDLE_PR=`, if there is one."""
    values = _FRAMEWORK_LINE.findall(plain(_COMMENT.sub("", description)))
    return values[-1].strip(" \t\r*`") if values else None


def linked_numbers(description: str, repo: str) -> tuple[set[int], set[int]]:
    """Return the pull requests of `repo` that are linked by address, and the `REPO#N`, which may be issues."""
    text = _CODE.sub(" ", _COMMENT.sub("", description))
    hosts = "|".join(re.escape(host) for host in ("github.com", "www.github.com", web_address().partition("//")[2]))
    name, number = re.escape(repo), r"([1-9][0-9]{0,9})(?!\w)"
    addresses = re.findall(rf"(?<![\w.-])(?:{hosts})/{name}/pull/{number}", text, re.ASCII | re.IGNORECASE)
    short = re.findall(rf"(?<![\w./-]){name}#{number}", text, re.ASCII | re.IGNORECASE)
    return set(map(int, addresses)), set(map(int, short))


def framework_number(value: str, repo: str) -> int | None:
    """Return the one pull request of `repo` that a value names. Words may follow it, but no other number."""
    value = value.lstrip("[<(\"' ")[:1000]
    found = list(_PULL.finditer(value))
    if not found or found[0].start() or any((item[1] or item[2] or repo).lower() != repo.lower() for item in found):
        return None
    numbers = {int(item[3]) for item in found}
    return (numbers.pop() or None) if len(numbers) == 1 else None
