"""Many questions to a model: say what will be sent, ask a few at once, show progress, and keep the answers."""

import asyncio
import json
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from docpair.cache import ANSWERS, Cache
from docpair.llm.client import Client, Message, RequestFailed
from docpair.report.summary import count
from docpair.text.messages import Msg

T = TypeVar("T")

# How often a model is asked about a passage before we give up.
MAX_ROUNDS = 3
# After this many failures in a row the server is taken to be down.
MAX_FAILURES = 3
_PROGRESS_LINES = 10


@dataclass(frozen=True)
class Job(Generic[T]):
    """The first request about some passages. `name` says which in messages, and `about` is the caller's."""

    name: str
    passages: int
    messages: list[Message]
    about: T


class Model:
    def __init__(self, name: str, cache: Cache, *, jobs: int, timeout: float) -> None:
        self.client = Client(name, timeout)
        self.name = name
        self._cache, self._jobs = cache, jobs

    def recall(self, question: object) -> Any:
        """Return what `keep` stored for this model and question, or None."""
        return self._cache.get(ANSWERS, self._key(question))

    def keep(self, question: object, answer: object) -> None:
        self._cache.put(ANSWERS, self._key(question), answer)

    def _key(self, question: object) -> str:
        return json.dumps([self.client.address, self.name, question])

    def run(self, jobs: Sequence[Job[T]], work: Callable[[Job[T]], Awaitable[None]], recalled: int) -> list[Msg]:
        """Do the jobs, and return why some were not done. `recalled` counts the passages that need no request."""
        print(self._notice(jobs, recalled), file=sys.stderr, flush=True)
        try:
            return asyncio.run(self._run(jobs, work)) if jobs else []
        except KeyboardInterrupt:
            if self._cache.folder:
                kept = Msg("已中断。已有的应答都在缓存中。", "Interrupted. The answers so far are in the cache.")
                print(f"\n{kept}", file=sys.stderr)
            raise

    def _notice(self, jobs: Sequence[Job[T]], recalled: int) -> Msg:
        cached = Msg(f"缓存中已有 {recalled:,} 段的应答。", f" The cache has answers for {count(recalled, 'passage')}.")
        zh, en = cached if recalled else ("", "")
        if not jobs:
            return Msg(f"无需发送任何内容。{zh}", f"Nothing needs to be sent.{en}")
        passages = sum(job.passages for job in jobs)
        size = sum(len(message.content) for job in jobs for message in job.messages)
        return Msg(
            f"将向 {self.client.address} 的 {self.name} 发送 {passages:,} 段："
            f"{len(jobs):,} 个请求，共 {size:,} 个字符。{zh}",
            f"Sending {count(passages, 'passage')} to {self.name} at {self.client.address}: "
            f"{count(len(jobs), 'request')}, {size:,} characters.{en}",
        )

    async def _run(self, jobs: Sequence[Job[T]], work: Callable[[Job[T]], Awaitable[None]]) -> list[Msg]:
        failures: list[Msg] = []
        done = in_a_row = 0

        async def worker(waiting: Iterator[Job[T]]) -> None:
            nonlocal done, in_a_row
            for job in waiting:
                try:
                    await work(job)
                except RequestFailed as error:
                    in_a_row = MAX_FAILURES if error.lasting else in_a_row + 1
                    named = Msg("{name}：{cause}", "{name}: {cause}").format(name=job.name, cause=error.message)
                    failures.append(error.message if error.lasting else named)
                else:
                    done += 1
                    in_a_row = 0 if in_a_row < MAX_FAILURES else in_a_row
                    _show_progress(done, len(jobs))
                if in_a_row >= MAX_FAILURES:
                    return

        queue = iter(jobs)
        async with self.client:
            await asyncio.gather(*(worker(queue) for _ in range(self._jobs)))
        if done and sys.stderr.isatty():
            print(file=sys.stderr)
        if left := len(jobs) - done:
            failures.append(
                Msg(
                    f"{len(jobs):,} 个请求中有 {left:,} 个没有完成。再次运行即可继续",
                    f"{left:,} of {count(len(jobs), 'request')} did not finish. Run again to go on",
                )
            )
        return list(dict.fromkeys(failures))


def _show_progress(done: int, total: int) -> None:
    line = Msg(f"已完成 {done:,}/{total:,}", f"Answered {done:,}/{total:,}")
    if sys.stderr.isatty():
        print(f"\r{line}", end="", file=sys.stderr, flush=True)
    elif done * _PROGRESS_LINES // total > (done - 1) * _PROGRESS_LINES // total:
        print(line, file=sys.stderr, flush=True)
