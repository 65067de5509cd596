"""Share work among the cores. The helpers leave Ctrl-C to the command, and never outlive it."""

import gc
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

State = TypeVar("State")

# A forked process starts at once; a spawned one imports everything again.
FORKS = sys.platform == "linux"
_MOST_PROCESSES = 4


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _MOST_PROCESSES)


def open_pool(helpers: int, take: Callable[[State], None], state: State) -> "ProcessPoolExecutor":
    """Each helper first calls `take(state)`. Where processes are spawned, both have to be picklable."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(helpers, get_context("fork" if FORKS else "spawn"), _start, (take, state))


def _start(take: Callable[[State], None], state: State) -> None:
    import signal
    from threading import Thread

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    # Looking through what it has inherited would copy all of the parent's memory.
    gc.freeze()
    take(state)


def _end_with_parent() -> None:
    """A pool's process would wait for work for ever if the command is killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
