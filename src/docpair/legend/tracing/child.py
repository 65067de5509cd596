"""Trace a batch in a child process, so that the framework is imported once and a crash is only a message."""

import json
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from docpair.legend.model import Step
from docpair.legend.tracing.confinement import Guard, move_into
from docpair.legend.tracing.snippet import Job, trace_job
from docpair.text.messages import UserError

Traced = tuple[Step, ...] | UserError

# The working directory goes last: in a checkout it may hold a `paddle` that is not built.
_START = "import sys; sys.path.sort(key=lambda p: not p); from docpair.legend.tracing.child import serve; serve()"
_IMPORT_SECONDS = 180
_NEXT, _CLOSED = "next", "closed"


def trace_jobs(
    jobs: Sequence[Job], seconds: float, packages: Sequence[str] = (), *, confined: bool = True
) -> Generator[Traced, None, None]:
    """Yield a result for each job, in order. `packages` are further folders to import the framework from.

    Only the user's own code should run without being `confined` to a temporary folder.
    """
    waiting = deque(jobs)
    while waiting:
        with _child([list(waiting), list(packages), confined]) as messages:
            _, alive = _await_next(messages, _IMPORT_SECONDS)
            if not alive:
                raise UserError(
                    "导入 PaddlePaddle 时 Python 崩溃或没有响应。请先确认 python -c 'import paddle' 能运行",
                    "Python crashed or hung while importing PaddlePaddle. See that python -c 'import paddle' works",
                )
            while waiting and alive:
                result, alive = _await_next(messages, seconds)
                waiting.popleft()
                yield result


@contextmanager
def _child(orders: object) -> "Iterator[SimpleQueue[Any]]":
    """Yield what the child says. Leaving, like the end of this process, closes the keeper's input."""
    command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("keeper.py")), sys.executable, "-c", _START]
    pipe = subprocess.PIPE
    # In a session of its own, the keeper outlasts a signal to the whole group for long enough to clean up.
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
    ) as keeper:
        assert keeper.stdin and keeper.stdout
        messages: SimpleQueue[Any] = SimpleQueue()
        Thread(target=_listen, args=(os.fdopen(os.dup(keeper.stdout.fileno()), "rb"), messages), daemon=True).start()
        with suppress(BrokenPipeError):
            keeper.stdin.write(json.dumps(orders).encode() + b"\n")
            keeper.stdin.flush()
        yield messages


def _await_next(messages: "SimpleQueue[Any]", seconds: float) -> tuple[Traced, bool]:
    """Return the last thing said about a job, and whether the child can go on to another."""
    latest = None
    try:
        while (message := messages.get(timeout=seconds)) not in (_NEXT, _CLOSED):
            latest = message
    except Empty:
        return latest or UserError(
            f"代码运行超过 {seconds:g} 秒，已停止。请简化代码，或调大 --timeout",
            f"The code ran past the time limit of {seconds:g} seconds. Shorten it, or raise --timeout",
        ), False
    return latest or UserError(
        "代码使 Python 解释器崩溃或退出。请用 python 单独运行它以查找原因",
        "The code crashed or ended the Python interpreter. Run it alone with python to find the cause",
    ), message == _NEXT


def _listen(stream: IO[bytes], messages: "SimpleQueue[Any]") -> None:
    with stream, suppress(EOFError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(stream))
    messages.put(_CLOSED)


def serve() -> None:
    """The child's side."""
    listed, packages, confined = json.load(sys.stdin)
    jobs, folder = [Job(*fields) for fields in listed], sys.argv.pop()
    sys.path += packages
    if confined:
        move_into(folder)
    # Whatever the snippet or the framework prints must stay out of the channel.
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(message: object) -> None:
        pickle.dump(message, channel)
        channel.flush()

    if any("paddle" in job.setup + job.code for job in jobs):
        with suppress(Exception):  # The job that needs it will report this.
            __import__("paddle")
    # Not before: the framework asks other programs about the machine while it is imported.
    guard = Guard(folder) if confined else None
    send(_NEXT)
    for job in jobs:
        try:
            with guard.watching() if guard else nullcontext():
                for steps in trace_job(job):
                    send(steps)
        except UserError as error:
            send(error)
        send(_NEXT)
