"""Bring one status cell up to date: what comments and pull requests give, on top of what organisers gave."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import NamedTuple

from docpair.board.cells import Entry, best_status, write_cell, write_entry
from docpair.board.model import GHOST, Comment, Pull, Status
from docpair.board.pulls import Work, could_have_given
from docpair.board.settings import BoardSettings
from docpair.board.state import Given, TaskState


@dataclass(slots=True)
class Standing:
    """What today's comments and pull requests say of one person on one task."""

    login: str
    claim: Comment | None = None
    withdrawn: bool = False
    work: list[Work] = field(default_factory=list)

    @property
    def status(self) -> Status:
        return max((work.status for work in self.work), default=Status.CLAIMED if self.claim else Status.NONE)

    @property
    def arrival(self) -> tuple[str, int]:
        events: list[tuple[str, int]] = [(work.pull.created_at, work.pull.number) for work in self.work]
        return min([*events, (self.claim.created_at, self.claim.id)] if self.claim else events, default=("", 0))


class Evidence(NamedTuple):
    """Everything that can still be looked at. What is gone from here is not taken back."""

    comments: Container[int]
    pulls: dict[str, Pull]
    site: str


def infer_state(
    entries: list[Entry], people: dict[str, Standing], evidence: Evidence, settings: BoardSettings
) -> TaskState:
    """Work out what an earlier bot gave in a cell that we take over. The rest is the organisers'."""
    given = {}
    for login, entry in _by_login(entries).items():
        own = (pull for key in entry.links if (pull := evidence.pulls.get(key)) and pull.user.lower() == login)
        links = {pull.key: status for pull in own if (status := could_have_given(pull, settings))}
        claim = people[login].claim if login in people else None
        status = min(entry.status, max(links.values(), default=Status.CLAIMED if claim else Status.NONE))
        floor = entry.status if len(links) < len(entry.links) else Status.NONE
        given[login] = Given(status, floor, claim.id if claim else None, tuple(links))
    return TaskState(given)


def update_cell(
    entries: list[Entry], people: dict[str, Standing], before: TaskState, evidence: Evidence
) -> tuple[str, TaskState]:
    shown = _by_login(entries)
    texts, given = {}, {}
    for login in {**shown, **people}:
        standing = people.get(login) or Standing(shown[login].login)
        entry = shown.get(login) or Entry("", standing.login, Status.NONE, {}, "")
        texts[login], now = _update_entry(entry, standing, before.given.get(login, Given()), evidence)
        if now.status:
            given[login] = now

    # The order decides who gets the point, so it must not depend on when syncs ran: first the order that we
    # found or an organiser made, then people as they arrived.
    pinned = before.pinned if tuple(shown) == before.order else tuple(shown)
    place = {login: index for index, login in enumerate(pinned)}

    def position(login: str) -> tuple[int, tuple[str, int]]:
        return place.get(login, len(place)), people[login].arrival if login in people else ("", 0)

    order = sorted(filter(texts.__getitem__, texts), key=position)
    # Notes keep their places, and people fill the others.
    queue = map(texts.__getitem__, order)
    cell = [next(queue, "") if entry.login else entry.text for entry in entries]
    parts = [text for text in (*cell, *queue) if text]
    unchanged = parts == [entry.text for entry in entries]
    return "".join(parts) if unchanged else write_cell(parts), TaskState(given, tuple(order), pinned)


def _update_entry(entry: Entry, now: Standing, before: Given, evidence: Evidence) -> tuple[str, Given]:
    # A badge above what we gave is an organiser's.
    floor = entry.status if entry.status > before.status else min(before.floor, entry.status)
    lost = {key for key in before.links if key not in evidence.pulls}
    if lost:
        floor = entry.status
    elif before.claim is not None and before.claim not in evidence.comments and entry.status:
        floor = max(floor, Status.CLAIMED)
    if now.withdrawn and floor == Status.CLAIMED:
        floor = Status.NONE

    pulls = {work.pull.key: work.pull for work in now.work}
    taken_back = set(before.links) - lost - pulls.keys()
    links = {key: markup for key, markup in entry.links.items() if key not in taken_back}
    for key, pull in pulls.items():
        links.setdefault(key, f"[#{pull.number}]({evidence.site}/{pull.repo}/pull/{pull.number})")
    status = max(now.status, floor) or (entry.status if links else Status.NONE)
    given = Given(now.status, floor, now.claim.id if now.claim else None, tuple(pulls))
    if (status, links) == (entry.status, entry.links) and not entry.text.lstrip().startswith(f"@{GHOST} "):
        return entry.text, given
    return write_entry(entry.login, status, links.values(), entry.note) if status or entry.note else "", given


def _by_login(entries: list[Entry]) -> dict[str, Entry]:
    """Several entries for one person count as one."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.login:
            groups.setdefault(entry.login.lower(), []).append(entry)
    return {login: group[0] if len(group) == 1 else _merged(group) for login, group in groups.items()}


def _merged(group: list[Entry]) -> Entry:
    login, status = group[0].login, best_status(group)
    links = {key: markup for entry in group for key, markup in entry.links.items()}
    note = " ".join(entry.note for entry in group if entry.note)
    return Entry(write_entry(login, status, links.values(), note), login, status, links, note)
