"""Run a command for as long as standard input stays open, then end it with all that it started.

This is a program of its own, on the standard library alone. It stands between docpair and the code that is traced,
because the one may be killed and the other may be stuck in a call that never returns. Its arguments are the command.
The command gets one more, the name of a folder that is removed afterwards, and the first line of standard input.
"""

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

_PR_SET_CHILD_SUBREAPER = 36


def keep(command: list[str]) -> None:
    if sys.platform == "linux":
        # Orphans come to this process, even those that have left the command's process group.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    orders = sys.stdin.buffer.readline()
    with TemporaryDirectory(prefix="docpair-", ignore_cleanup_errors=True) as folder:
        worker = subprocess.Popen([*command, folder], stdin=subprocess.PIPE, start_new_session=True)
        signal.signal(signal.SIGTERM, lambda *_: _end_group(worker))
        Thread(target=_end_when_abandoned, args=(worker,), daemon=True).start()
        worker.communicate(orders)
        _end_group(worker)
        while sys.platform == "linux" and (orphans := _children()):
            for orphan in orphans:
                os.kill(orphan, signal.SIGKILL)
                os.waitpid(orphan, 0)


def _end_when_abandoned(worker: "subprocess.Popen[bytes]") -> None:
    # Not `sys.stdin`, whose lock would be held at exit.
    os.read(0, 1)
    _end_group(worker)


def _end_group(worker: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(worker.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(worker.pid, signal.SIGKILL)


def _children() -> list[int]:
    found = []
    for process in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):  # It has just ended.
            _state, parent, *_ = Path(f"/proc/{process}/stat").read_bytes().rpartition(b")")[2].split()
            if int(parent) == os.getpid():
                found.append(int(process))
    return found


if __name__ == "__main__":
    keep(sys.argv[1:])
