"""Share work among the cores. The helpers leave Ctrl-C to the command, and never outlive it."""

import gc
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from docpair.text.messages import language

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Result = TypeVar("Result")

# A forked process starts at once; a spawned one imports everything again.
FORKS = sys.platform == "linux"
_MOST_PROCESSES = 4
# One to work on, and one to start at once after it.
_TASKS_IN_HAND = 2
# The pool's threads need the interpreter several times for each task. At the usual 5 ms, a helper waits for them.
_SWITCH_SECONDS = 0.0005


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _MOST_PROCESSES)


def may_fork() -> bool:
    """A fork copies the locks that other threads hold. Servers have such threads, and so has either end of a pool."""
    return FORKS and threading.active_count() == 1


@contextmanager
def share_out(
    work: Callable[[list[Item]], Result], items: list[Item], *, per_process: int, per_task: int
) -> Iterator[Iterator[Result]]:
    """Give the result of `work` on each run of `per_task` items, the last run first.

    Each `per_process` items are worth a process. The helpers start at once and work from the front, and this process
    works from the back until they meet. Where processes are spawned, `work` has to be picklable.
    """
    tasks = _cut(items, per_task)
    with _started(work, tasks, min(usable_cores(), len(items) // per_process) - 1) as queue:
        yield queue.results(work) if queue else map(work, reversed(tasks))


@contextmanager
def meanwhile(work: Callable[[list[Item]], Result], items: list[Item], *, per_task: int) -> Iterator[list[Result]]:
    """Have the other cores do as much of `work` as they can during the block. At its end, the list has the results."""
    results: list[Result] = []
    with _started(work, _cut(items, per_task), usable_cores() - 1 if may_fork() and items else 0) as queue:
        yield results
    results += queue.finished() if queue else ()


def _cut(items: list[Item], size: int) -> list[list[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


@contextmanager
def _started(
    work: Callable[[list[Item]], Result], tasks: list[list[Item]], helpers: int
) -> Iterator["_Queue[Item] | None"]:
    pool = _open_pool(helpers, work) if helpers > 0 else None
    if pool is None:
        yield None
        return
    queue, interval = _Queue(pool, tasks), sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        for _ in range(helpers * _TASKS_IN_HAND):
            queue.send()
        yield queue
    finally:
        queue.close()
        sys.setswitchinterval(interval)


class _Queue(Generic[Item]):
    """Tasks are sent one by one and never cancelled: before Python 3.12, a pool that breaks would trip over those."""

    def __init__(self, pool: "Executor", tasks: list[list[Item]]) -> None:
        self._pool = pool
        self._waiting = deque(tasks)
        self._sent: list[tuple[list[Item], Future[Any]]] = []
        self._lock = threading.RLock()

    def send(self, done: "Future[Any] | None" = None) -> None:
        """Give the helpers the first task that waits. The pool's thread calls this whenever one is done."""
        from concurrent.futures import BrokenExecutor

        if done and done.exception():
            return
        with self._lock, suppress(BrokenExecutor):
            if self._waiting:
                future = self._pool.submit(_in_helper, self._waiting[0])
                self._sent.append((self._waiting.popleft(), future))
                future.add_done_callback(self.send)

    def results(self, work: Callable[[list[Item]], Result]) -> Iterator[Result]:
        from concurrent.futures import BrokenExecutor

        while task := self._take_last():
            yield work(task)
        for task, future in reversed(self._sent):
            # A helper was killed. If an item did that, it will show here.
            yield work(task) if isinstance(future.exception(), BrokenExecutor) else future.result()

    def finished(self) -> list[Any]:
        return [future.result() for _, future in self._sent if future.exception() is None]

    def close(self) -> None:
        with self._lock:
            self._waiting.clear()
        self._pool.shutdown()

    def _take_last(self) -> list[Item]:
        with self._lock:
            return self._waiting.pop() if self._waiting else []


def _open_pool(helpers: int, work: Callable[[list[Item]], Result]) -> "Executor | None":
    """Return None on a system without shared semaphores, as some containers are."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    state = (work, language.get(), gc.isenabled())
    with suppress(OSError, NotImplementedError):
        return ProcessPoolExecutor(helpers, get_context("fork" if FORKS else "spawn"), _start, state)
    return None


# The work of a helper process.
_work: Callable[[list[Any]], Any]


def _start(work: Callable[[list[Any]], Any], chosen_language: str, collects: bool) -> None:
    import signal

    global _work
    _work = work
    language.set(chosen_language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # Looking through what it has inherited would copy all of the parent's memory.
    gc.freeze()
    if not collects:
        gc.disable()


def _in_helper(task: list[Any]) -> Any:
    return _work(task)


def _end_with_parent() -> None:
    """A pool's process would wait for work for ever if the command is killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
