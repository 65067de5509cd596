"""Keep an example that the user did not write away from their files, the network and other programs.

It guards against what honest examples do. It is no sandbox for hostile code.
"""

import ast
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from docpair.conventions.legends import DOWNLOADING, LAUNCHING
from docpair.text.messages import Msg, UserError

_DOWNLOADS = Msg("访问网络", "uses the network")
_LAUNCHES = Msg("启动其他进程", "starts another process")
_WRITES = Msg("改动临时目录以外的文件", "changes a file outside its temporary folder")

_NAMES = {
    _DOWNLOADS: (*DOWNLOADING, "socket", "urllib", "http", "ftplib", "requests", "httpx"),
    _LAUNCHES: (*LAUNCHING, "subprocess", "multiprocessing", "webbrowser", "os.system", "os.popen", "os.fork"),
}
_SWITCHES = {"pretrained": _DOWNLOADS, "download": _DOWNLOADS, "num_workers": _LAUNCHES}
_URL = re.compile(r"(?:https?|ftp)://")

# Python's audit events.
_EVENTS = {
    **dict.fromkeys(("socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg"), _DOWNLOADS),
    **dict.fromkeys(("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"), _DOWNLOADS),
    **dict.fromkeys(("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn"), _LAUNCHES),
    **dict.fromkeys(("os.fork", "os.forkpty", "os.startfile"), _LAUNCHES),
}
_FILE_EVENTS = ("os.mkdir", "os.remove", "os.rmdir", "os.rename", "os.truncate", "os.symlink", "shutil.rmtree")


def refuse_outside_work(code: str) -> None:
    """Raise if the code can be seen to download or launch something, so that none of it runs."""
    try:
        tree = ast.parse(code)
    except SyntaxError:
        return  # Nothing will run, and the attempt reports the line.
    for name in _full_names(tree):
        for deed, prefixes in _NAMES.items():
            if prefix := next((prefix for prefix in prefixes if f"{name}.".startswith(f"{prefix}.")), None):
                raise _refusal(deed, prefix)
    for node in ast.walk(tree):
        match node:
            case ast.keyword(str(switch), ast.Constant(value)) if value and switch in _SWITCHES:
                raise _refusal(_SWITCHES[switch], ast.unparse(node))
            case ast.Constant(str(text)) if _URL.match(text):
                raise _refusal(_DOWNLOADS, text[:80])


def _full_names(tree: ast.AST) -> Iterator[str]:
    """Yield what the code imports, and each dotted name that starts with one of those."""
    imported = {"paddle": "paddle"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                imported[alias.asname or alias.name] = name
                yield name
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            first, _, rest = ast.unparse(node).partition(".")
            if first in imported:
                yield f"{imported[first]}.{rest}"


def _refusal(deed: Msg, detail: object) -> UserError:
    return UserError(
        f"已拒绝运行示例：它会{deed.zh}（{detail}）。请用 --code 给出例子",
        f"Refused to run the example, which {deed.en} ({detail}). Give one with --code",
    )


def move_into(folder: str) -> None:
    """Make `folder` this process's working directory, its home and its place for temporary files."""
    sys.path[:] = map(os.path.abspath, sys.path)
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        del os.environ[name]
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "PWD", "TMPDIR", "TEMP", "TMP"), folder))
    tempfile.tempdir = folder
    os.chdir(folder)


class _Stopped(BaseException):
    """Passes the example's own `except Exception`, and a library's retries."""


class Guard:
    """Stops at its first step what `refuse_outside_work` could not see. It stays for the life of the process."""

    def __init__(self, folder: str) -> None:
        self._folder = os.path.realpath(folder)
        self._refusals: list[UserError] = []
        sys.dont_write_bytecode = True
        sys.addaudithook(self._audit)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Raise the refusal for anything that was stopped inside, even if the example caught that and went on."""
        self._refusals.clear()
        try:
            yield
        except (_Stopped, UserError):
            if not self._refusals:
                raise
        if self._refusals:
            raise self._refusals[0]

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event in _EVENTS:
            self._stop(_EVENTS[event], event)
        elif event in _FILE_EVENTS or (event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)):
            paths = {"os.rename": args[:2], "os.symlink": args[1:2]}.get(event, args[:1])
            for path in (os.path.realpath(os.fsdecode(path)) for path in paths if not isinstance(path, int)):
                if path != os.devnull and not f"{path}{os.sep}".startswith(f"{self._folder}{os.sep}"):
                    self._stop(_WRITES, path)

    def _stop(self, deed: Msg, detail: str) -> None:
        self._refusals.append(_refusal(deed, detail))
        raise _Stopped
