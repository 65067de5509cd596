"""What a board is made from. Times are UTC, as `2024-02-01T00:00:00Z`, so they compare as text."""

from datetime import datetime, timezone
from enum import IntEnum
from typing import NamedTuple

# The login that GitHub gives to every deleted account.
GHOST = "ghost"


class Status(IntEnum):
    NONE = 0
    CLAIMED = 1
    DESIGN_SUBMITTED = 2
    DESIGN_ACCEPTED = 3
    SUBMITTED = 4
    PARTLY_DONE = 5
    DONE = 6


class Comment(NamedTuple):
    id: int
    user: str
    created_at: str
    body: str


class Pull(NamedTuple):
    """`state` is open, merged or closed. `merged_at` may be unknown. `reverts` is from the description."""

    repo: str
    number: int
    user: str
    title: str
    state: str
    created_at: str
    merged_at: str = ""
    reverts: int | None = None

    @property
    def key(self) -> str:
        return pull_key(self.repo, self.number)


def pull_key(repo: str, number: int) -> str:
    return f"{repo.lower()}#{number}"


def read_time(text: str) -> str:
    """Turn an ISO 8601 date or time into our form, or raise ValueError. With no zone it is UTC."""
    moment = datetime.fromisoformat(text.strip().replace("Z", "+00:00"))
    try:
        moment = moment.astimezone(timezone.utc) if moment.tzinfo else moment
    except OverflowError:
        raise ValueError(text) from None
    return moment.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"
