"""Where the framework's files come from, and a record of the ones that were read."""

import os
from binascii import b2a_base64
from collections.abc import Iterable, Mapping
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Literal, Protocol

from docpair.text.files import decode, read_bytes
from docpair.text.messages import UserError

Layout = Literal["installed", "wheel", "checkout"]

# The largest real file, the stub of Tensor, has under 1 MB.
MAX_SOURCE_BYTES = 5_000_000
COMPILED = (".so", ".pyd")
PACKAGE_INIT = "paddle/__init__.py"


class Files(Protocol):
    """A tree with the `paddle` package at its top. Paths have forward slashes: `paddle/tensor/math.py`."""

    location: str
    layout: Layout

    def read(self, path: str) -> bytes | None:
        """Return a file's content, or None if it is missing, unreadable or over the limit."""

    def listing(self, folder: str) -> Iterable[str]:
        """Name what is in a folder (`paddle/nn/`, or `` for the top). A folder's name ends in a slash."""

    def path_of(self, path: str) -> Path | None:
        """Return the file on disk, if there is one."""


class FolderFiles:
    def __init__(self, top: Path) -> None:
        self.top = top
        self.location = str(top)
        built = any(name.endswith(COMPILED) for name in self.listing("paddle/base/")) and top.name != "python"
        self.layout: Layout = "installed" if built or _metadata_folder(self.listing("")) else "checkout"

    def read(self, path: str) -> bytes | None:
        try:
            return read_bytes(os.path.join(self.location, path), MAX_SOURCE_BYTES)
        except UserError:
            return None

    def listing(self, folder: str) -> list[str]:
        try:
            with os.scandir(os.path.join(self.location, folder)) as entries:
                return [entry.name + "/" * entry.is_dir() for entry in entries if entry.is_file() or entry.is_dir()]
        except OSError:
            return []

    def path_of(self, path: str) -> Path | None:
        return self.top / path if (self.top / path).is_file() else None


class WheelFiles:
    layout: Layout = "wheel"

    def __init__(self, wheel: Path) -> None:
        from zipfile import BadZipFile, ZipFile

        self.location = str(wheel)
        try:
            self._archive = ZipFile(wheel)
        except (OSError, BadZipFile, ValueError, NotImplementedError) as error:
            raise UserError(
                f"{wheel}：不是可读的 wheel 文件（{error}）", f"{wheel}: not a readable wheel ({error})"
            ) from None
        self._process = os.getpid()
        self._folders: dict[str, set[str]] = {}
        for path in self._archive.namelist():
            while path:
                cut = path.rfind("/", 0, -1) + 1
                self._folders.setdefault(path[:cut], set()).add(path[cut:])
                path = path[:cut]

    def __reduce__(self) -> tuple[object, ...]:
        return WheelFiles, (Path(self.location),)

    def read(self, path: str) -> bytes | None:
        try:
            if self._process != os.getpid():  # A forked process shares the position in an open file.
                self._archive, self._process = type(self._archive)(self.location), os.getpid()
            with self._archive.open(path) as file:
                data = file.read(MAX_SOURCE_BYTES + 1)
        except Exception:  # Each compression method has an error of its own for a damaged member.
            return None
        return data if len(data) <= MAX_SOURCE_BYTES else None

    def listing(self, folder: str) -> Iterable[str]:
        return self._folders.get(folder, ())

    def path_of(self, path: str) -> Path | None:
        return None


def open_files(path: Path) -> Files:
    path = Path(os.path.abspath(path))
    if not path.exists():
        raise UserError(f"Paddle 源码 {path} 不存在", f"The Paddle source {path} does not exist")
    if path.is_file() and path.suffix.lower() == ".whl":
        wheel = WheelFiles(path)
        if "__init__.py" not in wheel.listing("paddle/"):
            raise UserError(f"{path}：这个 wheel 中没有 {PACKAGE_INIT}", f"{path}: this wheel has no {PACKAGE_INIT}")
        return wheel
    for top in (path / "python", path, *([path.parent] if path.name == "paddle" else [])):
        if (top / PACKAGE_INIT).is_file():
            return FolderFiles(top)
    raise UserError(
        f"{path} 不是 Paddle 源码：其中没有 {PACKAGE_INIT} 或 python/{PACKAGE_INIT}。"
        "请指定 Paddle 仓库、site-packages 目录或 .whl 文件",
        f"{path} is not a Paddle source: it has no {PACKAGE_INIT} or python/{PACKAGE_INIT}. "
        "Name a Paddle checkout, a site-packages folder or a .whl file",
    )


class RecordedFiles:
    """Reads each file and folder once, and notes the digest of what it saw."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.reads: dict[str, str | None] = {}
        self.trust_installer = True
        self._listings: dict[str, frozenset[str]] = {}
        self._texts: dict[str, str | None] = {}

    def listing(self, folder: str) -> frozenset[str]:
        """Name the modules and folders in a folder. Unlike a probe, this minds letter case on every system."""
        if folder not in self._listings:
            self._listings[folder] = _importable(self.files, folder)
            self.reads[folder] = _digest_of_names(self._listings[folder])
        return self._listings[folder]

    def text(self, path: str) -> str | None:
        if path not in self._texts:
            data = self.files.read(path)
            self.reads[path] = _digest(data)
            try:
                self._texts[path] = None if data is None else decode(data, path)
            except UserError:
                self._texts[path] = None
        return self._texts[path]

    def as_released(self, path: str) -> bool:
        """Tell whether a file is still what the wheel's RECORD says that it was."""
        return self.trust_installer and os.fsencode(f"\n{path},sha256={self.reads[path]},") in self._record

    def unchanged(self, reads: Mapping[str, str | None]) -> bool:
        try:
            # An open archive goes on showing what it held when it was opened.
            files = WheelFiles(Path(self.files.location)) if isinstance(self.files, WheelFiles) else self.files
        except UserError:
            return False
        return all(_current_digest(files, path) == seen for path, seen in reads.items())

    @cached_property
    def _record(self) -> bytes:
        # Not among the reads: it decides how much work a file gets, not what the answer is.
        folder = _metadata_folder(self.files.listing(""))
        return b"\n" + ((self.files.read(folder + "RECORD") if folder else None) or b"")


def _metadata_folder(names: Iterable[str]) -> str | None:
    found = (name for name in names if name.startswith("paddlepaddle") and name.endswith((".dist-info/", ".egg-info/")))
    return min(found, default=None)


def _importable(files: Files, folder: str) -> frozenset[str]:
    endings = ("/", ".py", ".pyi", *COMPILED)
    return frozenset(name for name in files.listing(folder) if name.endswith(endings) and name != "__pycache__/")


def _digest(data: bytes | None) -> str | None:
    """Hash as a wheel's RECORD does, so that one hash serves both."""
    if data is None:
        return None
    return b2a_base64(sha256(data).digest()).decode().rstrip("=\n").replace("+", "-").replace("/", "_")


def _digest_of_names(names: frozenset[str]) -> str | None:
    return _digest(os.fsencode("\n".join(sorted(names))))


def _current_digest(files: Files, path: str) -> str | None:
    return _digest_of_names(_importable(files, path)) if path.endswith("/") else _digest(files.read(path))
