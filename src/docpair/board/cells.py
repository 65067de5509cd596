"""A status cell: one entry for each person, and whatever else organisers wrote there."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from docpair.board.model import GHOST, Status, pull_key
from docpair.github.names import LOGIN, REPOSITORY

BADGES = {
    Status.CLAIMED: ("报名", "2ECC71"),
    Status.DESIGN_SUBMITTED: ("提交RFC", "F1C40F"),
    Status.DESIGN_ACCEPTED: ("完成设计文档", "3498DB"),
    Status.SUBMITTED: ("提交PR", "F39C12"),
    Status.PARTLY_DONE: ("部分完成", "FFC0CB"),
    Status.DONE: ("完成任务", "9B59B6"),
}
# Stands in place of a mention for the work of a deleted account, which still counts for its task.
DELETED_ACCOUNT = "已注销账号"
_STATUS_OF = {label: status for status, (label, _) in BADGES.items()}
_LABELS = "|".join(_STATUS_OF)
_LABEL = re.compile(rf"(?<![未没不消])(?:{_LABELS})")
_BADGE = re.compile(
    rf"<img\s[^<>]{{0,200}}?状态-({_LABELS})-[^<>]{{0,200}}>|!\[[^\[\]]{{0,40}}\]\([^()]{{0,200}}?状态-({_LABELS})-[^()]{{0,99}}\)"
)
_LINK = re.compile(
    rf"\[[^\[\]]{{0,200}}\]\(https?://[^/\s]{{1,99}}/({REPOSITORY})/pull/([0-9]{{1,10}})[^()\s]{{0,200}}\)"
)
_MENTION = re.compile(rf"(?<![A-Za-z0-9~])@({LOGIN})")
_BREAK = re.compile(r"<br\s?/?>", re.IGNORECASE)
_ENTRY_START = re.compile(rf"@{LOGIN}\s{{0,9}}<img")


class Entry(NamedTuple):
    """A stretch of the cell. `login` is empty for a note; `links` maps a pull request's key to its markup."""

    text: str
    login: str
    status: Status
    links: dict[str, str]
    note: str


def read_cell(cell: str) -> list[Entry]:
    """Split a cell so that the entries' texts add up to it again."""
    cuts = [0]
    for end in [*(found.end() for found in _BREAK.finditer(cell)), len(cell)]:
        # People forget the `<br>` between two entries.
        first = cell.find("@", cuts[-1], end)
        cuts += [found.start() for found in _ENTRY_START.finditer(cell, cuts[-1], end) if found.start() > first]
        cuts.append(end)
    return [_read_entry(cell[start:end]) for start, end in pairwise(cuts) if start < end]


def _read_entry(text: str) -> Entry:
    badges = [found[1] or found[2] for found in _BADGE.finditer(text)]
    links = {pull_key(found[1], int(found[2])): found[0] for found in _LINK.finditer(text)}
    note = _BREAK.sub("", _LINK.sub("", _BADGE.sub("", text))).strip()
    status = max((_STATUS_OF[label] for label in badges or _LABEL.findall(note)), default=Status.NONE)
    if badges and note.startswith(DELETED_ACCOUNT):
        return Entry(text, GHOST, status, links, note.removeprefix(DELETED_ACCOUNT).strip())
    mention = _MENTION.search(note)
    if not mention or (mention.start() and not badges):
        return Entry(text, "", status, links, note)
    return Entry(
        text, mention[1], status, links, f"{note[: mention.start()].strip()} {note[mention.end() :].strip()}".strip()
    )


def write_entry(login: str, status: Status, links: Iterable[str], note: str) -> str:
    name = DELETED_ACCOUNT if login.lower() == GHOST else f"@{login}"
    return f"{name} {badge(status)}{' '.join(filter(None, [*links, note]))}<br>"


def badge(status: Status) -> str:
    """Return the markup and the space after it."""
    if not status:
        return ""
    label, colour = BADGES[status]
    return f'<img src="https://img.shields.io/badge/状态-{label}-{colour}" /> '


def write_cell(texts: list[str]) -> str:
    closed = (text if _BREAK.search(text) else f"{text.rstrip()} <br>" for text in texts[:-1])
    return "".join([*closed, *texts[-1:]]).strip()


def best_status(entries: list[Entry]) -> Status:
    return max((entry.status for entry in entries), default=Status.NONE)


def finishers(entries: list[Entry]) -> list[str]:
    """The first of them gets the task's point."""
    return [entry.login for entry in entries if entry.login.lower() not in ("", GHOST) and entry.status == Status.DONE]
