"""Facts kept between runs, as JSON in the user's cache folder. Losing any of it changes no result."""

import json
import os
import sys
import time
from contextlib import suppress
from functools import cache
from hashlib import sha1
from pathlib import Path
from typing import Any

from docpair.text.files import write_atomic
from docpair.text.messages import UserError

# A file changed this recently could change again within one tick of the file system's clock.
SETTLED_NS = 2_000_000_000
_KEPT_SECONDS = 30 * 24 * 3600
_DIGITS = 24
# What a model said was paid for, and does not depend on our code: this kind outlasts an upgrade.
ANSWERS = "answers"


def digest(data: bytes) -> str:
    return sha1(data, usedforsecurity=False).hexdigest()[:_DIGITS]


def stamp(path: str) -> int:
    """Return a number that changes with a file's or folder's content, or 0 if that has to be read to know.

    No program can set a file's change time back. Windows has none, and gives the time of creation instead.
    """
    try:
        status = os.stat(path)
    except OSError:
        return 0
    if os.name == "nt" or time.time_ns() - status.st_ctime_ns < SETTLED_NS:
        return 0
    return hash((status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino))


def cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    return Path(base, "docpair")


@cache
def _code_version() -> str:
    """Identify this very code, since an install from git changes it without changing the version number."""
    stamps = [sys.version]
    folders = [os.path.dirname(__file__)]
    for folder in folders:
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if entry.name.endswith(".py"):
                stamps.append(f"{entry.name} {entry.stat().st_size} {entry.stat().st_mtime_ns}")
            elif entry.name != "__pycache__" and entry.is_dir():
                folders.append(entry.path)
    return digest("\n".join(stamps).encode())


class Cache:
    """Maps a kind of fact and a key to a JSON value. With no folder it keeps nothing."""

    def __init__(self, folder: Path | None, *, read_only: bool = False) -> None:
        self.folder = folder
        self._read_only = read_only

    def get(self, kind: str, key: str) -> Any:
        """Return the stored value, or None if it is missing, damaged or from other code."""
        if self.folder is None:
            return None
        try:
            seal, _, body = (self.folder / kind / digest(os.fsencode(key))).read_bytes().partition(b"\n")
        except OSError:
            return None
        return json.loads(body) if seal == _seal(kind, key, body) else None

    def put(self, kind: str, key: str, value: object) -> None:
        if self.folder is None or self._read_only:
            return
        text = json.dumps(value, ensure_ascii=False, check_circular=False, separators=(",", ":"))
        body = text.encode(errors="surrogatepass")
        with suppress(UserError):  # A read-only or full folder only costs time.
            write_atomic(self.folder / kind / digest(os.fsencode(key)), _seal(kind, key, body) + b"\n" + body)

    def prune(self) -> None:
        """Delete what was stored long ago. Whatever is still needed will be worked out again."""
        oldest = time.time() - _KEPT_SECONDS
        for file in self.folder.glob("*/" + "[0-9a-f]" * _DIGITS) if self.folder else ():
            with suppress(OSError):
                if file.stat().st_mtime < oldest:
                    file.unlink()


def _seal(kind: str, key: str, body: bytes) -> bytes:
    version = "" if kind == ANSWERS else _code_version()
    return digest(os.fsencode(version + key) + body).encode()
