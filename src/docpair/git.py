"""Ask git what has changed."""

import os
import re
import shutil
import subprocess
from codecs import decode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from docpair.text.messages import Msg, UserError


class Change(NamedTuple):
    """Paths are relative to the folder asked about. `old` is None for a new file, and `new` for a deleted one."""

    old: str | None
    new: str | None


# Whatever the user's own settings are, a diff has to be the one that GitHub shows.
_PLAIN_DIFF = (
    "--unified=3 --inter-hunk-context=0 --diff-algorithm=myers --indent-heuristic --find-renames "
    "--no-relative --no-prefix --no-color --no-ext-diff --no-textconv"
)
# The files that have findings, which must not come back as new when the file is moved.
_CHECKED = (".rst", ".md", ".py")


class Row(NamedTuple):
    """A line that a diff shows. `mark` is `+`, `-` or a blank; `old` and `new` are how far each file has got."""

    hunk: int
    mark: str
    old: int
    new: int


def git(folder: Path, *arguments: str, stdin: bytes = b"", index: Path | None = None) -> bytes:
    # A hook inherits a relative GIT_DIR, or one without a work tree, which would make `folder` the top.
    env = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_DIFF_OPTS")}
    if index:
        env["GIT_INDEX_FILE"] = str(index)
    try:
        done = subprocess.run(["git", "-C", str(folder), *arguments], input=stdin, capture_output=True, env=env)
    except OSError:
        raise UserError("找不到 git，请先安装", "git was not found; install it first") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise UserError(f"git {arguments[0]} 失败：{cause}", f"git {arguments[0]} failed: {cause}")
    return done.stdout


def merge_base(folder: Path, revision: str) -> str:
    """Return the commit at which the checked-out branch left `revision`. A merge in progress counts as made."""
    shallow = git(folder, "rev-parse", "--is-shallow-repository").strip() == b"true"
    step = Msg("git fetch", "git fetch")
    if shallow:
        step = Msg(
            "git fetch --unshallow（这是浅克隆；actions/checkout 请设置 fetch-depth: 0）",
            "git fetch --unshallow (the clone is shallow; give actions/checkout fetch-depth: 0)",
        )
    try:
        commit = git(folder, "rev-parse", "--verify", "--end-of-options", revision + "^{commit}").decode().strip()
    except UserError:
        raise UserError(
            f"git 中没有版本 {revision}。请检查拼写，或先运行 {step.zh}",
            f"git knows no revision {revision}. Check the spelling, or first run {step.en}",
        ) from None
    try:
        return git(folder, "merge-base", commit, "HEAD", *_being_merged(folder)).decode().strip()
    except UserError:
        raise UserError(
            f"{revision} 与 HEAD 没有共同的历史。请先运行 {step.zh}",
            f"{revision} and HEAD have no history in common. First run {step.en}",
        ) from None


def changes(folder: Path, commit: str) -> list[Change]:
    """List what differs under `folder` between `commit` and the files on disk, untracked ones included."""
    fields = _fields(_diff(folder, commit, "--name-status", "-z", "--find-renames", "--relative"))
    found = []
    for status in fields:
        path = next(fields)
        new = next(fields) if status[0] in "RC" else None if status == "D" else path
        found.append(Change(None if status[0] in "AC" else path, new))
    return found + [Change(None, path) for path in untracked(folder) if not path.endswith(_CHECKED)]


def untracked(folder: Path, *paths: str) -> list[str]:
    return list(_fields(git(folder, "ls-files", "-oz", "--exclude-standard", "--", *paths)))


def prefix_of(folder: Path) -> str:
    """Return the path of `folder` in its repository, with a final slash unless it is the top."""
    return os.fsdecode(git(folder, "rev-parse", "--show-prefix")).removesuffix("\n")


def patches(folder: Path, commit: str) -> dict[str, str]:
    """Return the hunks that lead from `commit` to each page, module or tracked text file under `folder`."""
    # The diff is of the whole repository, since a file may have been moved into the folder.
    found, prefix = {}, os.fsencode(prefix_of(folder))
    for section in (b"\n" + _diff(folder, commit, *_PLAIN_DIFF.split())).split(b"\ndiff --git "):
        if header := re.search(rb"\n\+\+\+ ([^\t\n]+)\t?\n(?=@@)", section):
            name = header[1]
            if name.startswith(b'"'):
                name = decode(name[1:-1], "unicode_escape").encode("latin-1")
            if name.startswith(prefix):
                found[os.fsdecode(name[len(prefix) :])] = section[header.end() :].decode(errors="replace")
    return found


def rows(patch: str) -> Iterator[Row]:
    """Number the lines of one file's hunks, as git or GitHub gives them."""
    hunk = old = new = 0
    for line in patch.removesuffix("\n").split("\n"):
        if header := re.match(r"@@ -([0-9]+)\S* \+([0-9]+)", line):
            hunk, old, new = hunk + 1, int(header[1]), int(header[2])
        elif hunk and (mark := line[:1] or " ") in "+- ":
            yield Row(hunk, mark, old, new)
            old, new = old + (mark != "+"), new + (mark != "-")


def contents(folder: Path, commit: str, paths: Sequence[str]) -> dict[str, bytes | None]:
    """Return each file as `commit` has it, or None if it has none. Paths are relative to `folder`."""
    paths = [path for path in paths if "\n" not in path]
    return dict(zip(paths, blobs(folder, [f"{commit}:./{path}" for path in paths]), strict=True))


def blobs(folder: Path, names: Sequence[str]) -> Iterator[bytes | None]:
    """Yield the content of each named object, or None if the repository has no such file."""
    output = git(folder, "cat-file", "--batch", stdin=os.fsencode("".join(name + "\n" for name in names)))
    at = 0
    for _ in names:
        start = output.index(b"\n", at) + 1
        header = re.fullmatch(rb"[0-9a-f]+ ([a-z]+) ([0-9]+)\n", output[at:start])
        at = start + int(header[2]) + 1 if header else start
        yield output[start : at - 1] if header and header[1] == b"blob" else None


def _diff(folder: Path, commit: str, *options: str) -> bytes:
    """git sees a move only if it tracks the new name, so it is shown a copy of the index that has the new files."""
    new = [path for path in untracked(folder) if path.endswith(_CHECKED)]
    if not new:
        return git(folder, "diff", *options, commit, "--")
    with TemporaryDirectory(prefix="docpair-") as scratch:
        index, prefix = Path(scratch, "index"), prefix_of(folder)
        with suppress(FileNotFoundError):
            shutil.copy2(_own_file(folder, "index"), index)
        # Unlike `git add`, this stores nothing in the repository. Any hash will do: the file on disk is what is read.
        entries = "".join(f"100644 {commit}\t{prefix}{path}\0" for path in new)
        git(folder, "update-index", "--no-split-index", "-z", "--index-info", stdin=os.fsencode(entries), index=index)
        return git(folder, "diff", *options, commit, "--", index=index)


def _being_merged(folder: Path) -> list[str]:
    heads = _own_file(folder, "MERGE_HEAD")
    return heads.read_text(encoding="ascii").split() if heads.exists() else []


def _own_file(folder: Path, name: str) -> Path:
    return folder / os.fsdecode(git(folder, "rev-parse", "--git-path", name)).removesuffix("\n")


def _fields(output: bytes) -> Iterator[str]:
    return map(os.fsdecode, output.split(b"\0")[:-1])
