"""Who stands where on each task by today's comments and pull requests, and who needs a reply."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from docpair.board import replies
from docpair.board.cells import Entry, best_status
from docpair.board.claims import read_claims
from docpair.board.entries import Standing
from docpair.board.model import GHOST, Comment, Pull, Status
from docpair.board.pulls import standing_work
from docpair.board.replies import Reply
from docpair.board.settings import BoardSettings
from docpair.board.state import State
from docpair.board.tasks import Ranges, Tasks
from docpair.text.messages import Msg

EARLIER_BOT = "hackathonbot"


@dataclass(slots=True)
class _Reading:
    """What became of the numbers in one comment."""

    comment: Comment
    malformed: bool = False
    unknown: Ranges = field(default_factory=list)
    refused: list[int] = field(default_factory=list)
    accepted: list[int] = field(default_factory=list)


class Ledger:
    """Enter the pull requests first: whether a claim comes too late depends on them."""

    def __init__(self, tasks: Tasks, shown: dict[int, list[Entry]], stored: State | None, settings: BoardSettings):
        self.people: dict[int, dict[str, Standing]] = defaultdict(dict)
        self._tasks = tasks
        self._stored = stored
        self._settings = settings
        self._listed = {number: {entry.login.lower() for entry in entries} for number, entries in shown.items()}
        self._shown_done = {number for number, entries in shown.items() if best_status(entries) == Status.DONE}
        self._merged_at: dict[int, str] = {}

    def enter_pulls(self, pulls: dict[str, Pull]) -> list[Reply]:
        due = []
        for work in standing_work(pulls, self._settings):
            pull = work.pull
            numbers, unknown = self._resolve(work.title.ranges)
            for number in numbers:
                self._standing(number, pull.user).work.append(work)
                if work.status == Status.DONE and pull.merged_at:
                    self._merged_at[number] = min(pull.merged_at, self._merged_at.get(number, pull.merged_at))
            if (unknown or work.title.malformed) and pull.user.lower() != GHOST:
                sentences = replies.about_title(f"{pull.repo}#{pull.number}", self._settings)
                due.append(replies.write_reply(pull.key, pull.user, sentences, self._settings))
        return due

    def enter_comments(self, thread: list[Comment]) -> list[Reply]:
        readings = [self._enter(comment) for comment in thread if _is_by_a_person(comment)]
        # Only now, so that nobody is told about a claim that they have since withdrawn.
        return [
            replies.write_reply(str(reading.comment.id), reading.comment.user, sentences, self._settings)
            for reading in readings
            if (sentences := self._answer(reading))
        ]

    def _enter(self, comment: Comment) -> _Reading:
        reading = _Reading(comment)
        wanted: dict[int, bool] = {}
        for claim in read_claims(comment.body):
            numbers, missing = self._resolve(claim.ranges)
            wanted |= dict.fromkeys(numbers, not claim.withdraw)
            reading.unknown += [(first, last) for first, last in missing if first <= last]
            reading.malformed |= claim.malformed or any(first > last for first, last in missing)
        for number, wants in wanted.items():
            if wants and self._is_closed_to(comment.user.lower(), number):
                reading.refused.append(number)
                continue
            standing = self._standing(number, comment.user)
            standing.claim, standing.withdrawn = (standing.claim or comment) if wants else None, not wants
            reading.accepted += [number] * wants
        return reading

    def _answer(self, reading: _Reading) -> list[Msg]:
        comment, removed = reading.comment, self._tasks.removed
        held = [number for number in reading.accepted if self._standing(number, comment.user).claim]
        late = {number for number in held if self._is_late(comment, number)}
        sentences = [
            *[replies.MALFORMED] * reading.malformed,
            *replies.about_ranges(replies.UNKNOWN, dict.fromkeys(reading.unknown)),
            *replies.about_tasks(replies.REMOVED, (number for number in reading.refused if number in removed)),
            *replies.about_tasks(replies.FROZEN, (number for number in reading.refused if number not in removed)),
            *replies.about_tasks(replies.FINISHED, late),
        ]
        return sentences and sentences + replies.about_tasks(replies.RECORDED, set(held) - late)

    def _is_closed_to(self, login: str, number: int) -> bool:
        """A claim from before a task was frozen or removed stands."""
        listed = login in self._listed[number]
        if number in self._tasks.frozen:
            return not listed
        return number in self._tasks.removed and not (listed and self._had_claimed(login, number))

    def _had_claimed(self, login: str, number: int) -> bool:
        if self._stored is None:
            return login in self._listed[number]
        task = self._stored.tasks.get(number)
        return task is not None and login in task.given and task.given[login].claim is not None

    def _is_late(self, comment: Comment, number: int) -> bool:
        login, standing = comment.user.lower(), self._standing(number, comment.user)
        if standing.claim is not comment or standing.work or login in self._listed[number]:
            return False
        merged_at = self._merged_at.get(number)
        finished = merged_at < comment.created_at if merged_at else number in self._shown_done
        return finished and not self._had_claimed(login, number)

    def _standing(self, number: int, login: str) -> Standing:
        return self.people[number].setdefault(login.lower(), Standing(login))

    def _resolve(self, ranges: Iterable[tuple[int, int]]) -> tuple[list[int], Ranges]:
        """Nobody is told off for a task that was there when they named it and has been struck out since."""
        numbers, unknown = self._tasks.resolve(ranges)
        once_there = self._stored.tasks if self._stored else {}
        return numbers, [(first, last) for first, last in unknown if first != last or first not in once_there]


def _is_by_a_person(comment: Comment) -> bool:
    login = comment.user.lower()
    return login not in (GHOST, EARLIER_BOT) and not login.endswith("[bot]") and not replies.replied_to(comment.body)
