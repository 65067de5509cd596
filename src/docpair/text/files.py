"""Read users' files, and write them back whole and in the form in which they were saved."""

import os
import re
import stat
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from docpair.text.messages import UserError

MAX_FILE_BYTES = 2_000_000


class TextFile(NamedTuple):
    """A file as it was read. `text` has no BOM and only `\\n` line ends; `data` is what was on disk."""

    path: Path
    data: bytes | None
    text: str

    @staticmethod
    def read(path: Path, limit: int = MAX_FILE_BYTES) -> "TextFile":
        data = read_bytes(path, limit)
        return TextFile(path, data, decode(data, path))

    @staticmethod
    def new(path: Path) -> "TextFile":
        """Stand for a file that does not exist yet."""
        return TextFile(path, None, "")

    def encode(self, text: str) -> bytes:
        """Give `text` this file's BOM and line ends."""
        data = self.data or b""
        if b"\r" in data:
            text = _restore_line_ends(text, self.text, re.findall(r"\r\n?|\n", data.decode()))
        return (BOM_UTF8 if data.startswith(BOM_UTF8) else b"") + text.encode()


class Change(NamedTuple):
    """New content for a file that held `old` when it was read, or did not exist."""

    path: Path
    old: bytes | None
    new: bytes


class WriteError(UserError):
    """`causes` tells for each file at fault why it could not be written."""

    def __init__(self, causes: dict[Path, UserError], others: int) -> None:
        zh, en = ("\n".join(lines) for lines in zip(*(error.message for error in causes.values()), strict=True))
        if others:
            zh += f"\n同一改动涉及的另外 {others:,} 个文件也保持原样"
            en += f"\nThe rest of this change ({others:,} more) was not written either"
        super().__init__(zh, en)
        self.causes = causes


def read_bytes(path: Path | str, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        # A tree has thousands of small files, and `open` takes twice as long for each.
        descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        try:
            status = os.fstat(descriptor)
            if status.st_size <= limit and stat.S_ISREG(status.st_mode):
                return os.read(descriptor, status.st_size)
            with open(descriptor, "rb", closefd=False) as pipe:
                if len(data := pipe.read(limit + 1)) <= limit:
                    return data
        finally:
            os.close(descriptor)
    except OSError as error:
        raise UserError(f"{path}：无法读取（{error.strerror}）", f"{path}: cannot be read ({error.strerror})") from None
    raise UserError(f"{path}：超过 {limit:,} 字节的上限", f"{path}: larger than the limit of {limit:,} bytes")


def decode(data: bytes, name: Path | str) -> str:
    """Turn UTF-8 bytes into text with no BOM and only `\\n` line ends."""
    try:
        text = data.removeprefix(BOM_UTF8).decode()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"{name}：第 {line} 行不是 UTF-8 编码。请将文件另存为 UTF-8",
            f"{name}: line {line} is not UTF-8. Save the file as UTF-8",
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def write_atomic(path: Path, data: bytes) -> None:
    """Write through a symlink and keep the mode. A reader sees the old content or the new, never a part."""
    with _scratch_files() as scratch, _blamed_on(path):
        target = Path(os.path.realpath(path))
        os.replace(_stage(target, data, scratch), target)


def write_together(changes: Sequence[Change]) -> None:
    """Write all the files or, raising `WriteError`, none. One that has changed since it was read stops it too."""
    staged: dict[Path, tuple[Change, Path]] = {}
    causes: dict[Path, UserError] = {}
    with _signals_held(), _scratch_files() as scratch:
        for change in changes:
            target = Path(os.path.realpath(change.path))
            try:
                with _blamed_on(change.path):
                    # Two paths may lead to one file.
                    _require_unchanged(change, staged[target][0].new if target in staged else _content(target))
                    staged[target] = change, _stage(target, change.new, scratch)
            except UserError as error:
                causes[change.path] = error
        if causes := causes or _swap(staged):
            raise WriteError(causes, len(changes) - len(causes))


def _content(file: Path) -> bytes | None:
    return file.read_bytes() if file.exists() else None


def _require_unchanged(change: Change, current: bytes | None) -> None:
    if current not in (change.old, change.new):
        raise UserError(
            f"{change.path}：文件在读取之后被改动，未写入。请重新运行",
            f"{change.path}: changed since it was read, so it was not written. Run again",
        )


def _stage(target: Path, data: bytes, scratch: list[Path]) -> Path:
    """Write the content beside its file, where all that can go wrong does no harm."""
    mode = target.stat().st_mode if target.exists() else None
    # A rename would replace a read-only file without complaint.
    if mode is not None and not (mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(13, os.strerror(13))
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch.append(file := target.with_name(f".{os.urandom(6).hex()}.docpair-tmp"))
    file.write_bytes(data)
    if mode is not None:
        file.chmod(stat.S_IMODE(mode))
    return file


def _swap(staged: dict[Path, tuple[Change, Path]]) -> dict[Path, UserError]:
    """Rename each staged file. If one fails, as when Windows has it open, put the earlier ones back."""
    done: list[tuple[Path, bytes | None]] = []
    try:
        for target, (change, file) in staged.items():
            try:
                with _blamed_on(change.path):
                    os.replace(file, target)
            except UserError as error:
                return {change.path: error}
            done.append((target, change.old))
        done.clear()
        return {}
    finally:
        for target, old in done:
            if old is None:
                target.unlink()
            else:
                write_atomic(target, old)


@contextmanager
def _scratch_files() -> Iterator[list[Path]]:
    files: list[Path] = []
    try:
        yield files
    finally:
        for file in files:
            with suppress(OSError):
                file.unlink()


@contextmanager
def _blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror
        raise UserError(f"{path}：无法写入（{cause}）", f"{path}: cannot be written ({cause})") from None


@contextmanager
def _signals_held() -> Iterator[None]:
    """Let Ctrl-C, a closed terminal or a cancelled job take effect only once the change is whole."""
    import signal

    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def shown_path(path: Path | str, start: str | None = None) -> str:
    """Spell a path as our output does: relative to the working directory, with forward slashes."""
    with suppress(ValueError):  # Windows has no relative path between drives.
        path = os.path.relpath(path, start)
    return str(path).replace(os.sep, "/")


def _restore_line_ends(text: str, old_text: str, old_ends: list[str]) -> str:
    usual = max(("\r\n", "\n", "\r"), key=old_ends.count)
    if len(set(old_ends)) == 1:
        return text.replace("\n", usual)
    from docpair.text.diff import kept_lines

    *lines, last = text.split("\n")
    ends = [usual] * len(lines)
    for old, new in kept_lines(old_text.split("\n")[:-1], lines):
        ends[new] = old_ends[old]
    return "".join(line + end for line, end in zip(lines, ends, strict=True)) + last
