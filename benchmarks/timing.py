"""Run pieces of work in turn, and take the median of what each costs."""

import os
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from typing import NamedTuple, TypeVar

T = TypeVar("T")

# Work that takes longer varies little, and is run once.
_LONG_SECONDS = 9


class Cost(NamedTuple):
    """Wall time, and the peak memory of the largest process."""

    seconds: float
    megabytes: float = 0


class Command(NamedTuple):
    """`setup` is called before the first run, and `prepare` before each. A `warm` one is first run once untimed."""

    words: Sequence[object]
    folder: Path
    setup: Callable[[], object] = lambda: None
    prepare: Callable[[], object] = lambda: None
    environment: Mapping[str, str] | None = None
    warm: bool = False

    def run(self) -> Cost:
        self.prepare()
        words, environment = [str(word) for word in self.words], {**os.environ, **(self.environment or {})}
        with TemporaryFile() as output:
            start = time.perf_counter()
            process = subprocess.Popen(words, cwd=self.folder, env=environment, stdout=output, stderr=output)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(max(0, output.tell() - 4000))
            end = output.read().decode(errors="replace")
        if process.returncode not in (0, 1) or "Traceback (most recent call last):\n  File" in end:
            raise RuntimeError(f"{' '.join(words)} failed:\n{end}")
        return Cost(seconds, usage.ru_maxrss / 1024)


class Session(NamedTuple):
    """Work within a server, for which `times` gives the seconds of each of its own repeats."""

    times: Callable[[], list[float]]
    setup: Callable[[], object] = lambda: None

    def run(self) -> Cost:
        self.setup()
        return Cost(median(apart(self.times)))


def apart(call: Callable[[], T]) -> T:
    """Call in another process. A command's peak memory starts from its parent's, so this one has to stay small."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(call).result()


def measure(works: Sequence[Command | Session], runs: int) -> list[Cost]:
    """Commands take turns, so that a change in the machine's load hits all alike."""
    commands = [work for work in works if isinstance(work, Command)]
    for command in commands:
        command.setup()
    for command in commands:
        if command.warm:
            command.run()
    timed = [[command.run()] for command in commands]
    for _ in range(runs - 1):
        for command, costs in zip(commands, timed, strict=True):
            if costs[0].seconds < _LONG_SECONDS:
                costs.append(command.run())
    medians = (Cost(*map(median, zip(*costs, strict=True))) for costs in timed)
    return [next(medians) if isinstance(work, Command) else work.run() for work in works]
