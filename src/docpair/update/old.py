"""Open the older source that `--from` names: a source of any kind, or a git revision of the newer one."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from docpair import git
from docpair.cache import Cache
from docpair.source import Source, open_source
from docpair.source.files import MAX_SOURCE_BYTES, PACKAGE_INIT, Layout
from docpair.text.messages import UserError


class CommittedFiles:
    """The package as a commit has it. `top` is the folder on disk that holds `paddle`."""

    layout: Layout = "checkout"

    def __init__(self, top: Path, commit: str) -> None:
        self.location = f"{top}@{commit}"
        self._folders: dict[str, set[str]] = {}
        listed = git.git(top, "ls-tree", "-rz", "--name-only", commit, "--", "paddle")
        paths = [path for path in map(os.fsdecode, listed.split(b"\0")) if path.endswith((".py", ".pyi"))]
        self._files = git.contents(top, commit, paths)
        for path in paths:
            while path:
                cut = path.rfind("/", 0, -1) + 1
                self._folders.setdefault(path[:cut], set()).add(path[cut:])
                path = path[:cut]

    def read(self, path: str) -> bytes | None:
        data = self._files.get(path)
        return data if data is not None and len(data) <= MAX_SOURCE_BYTES else None

    def listing(self, folder: str) -> Iterable[str]:
        return self._folders.get(folder, ())

    def path_of(self, path: str) -> Path | None:
        return None


def open_old(name: str, new: Source, cache: Cache) -> Source:
    """A branch may be named like a folder, so a path that is no source is still tried as a revision."""
    path = Path(name).expanduser()
    try:
        old = open_source(path, cache) if name else None
    except UserError:
        if os.path.exists(path) and _commit(new, name) is None:
            raise
        old = None
    old = old or source_at(new, name, cache)
    if (_release(old) or ()) > (_release(new) or _release(old) or ()):
        raise UserError(
            f"--from 的版本 {old.version} 比 --source 的版本 {new.version} 更新。两者是否写反了？",
            f"--from has release {old.version}, which is newer than {new.version} of --source. Are the two swapped?",
        )
    return old


def source_at(checkout: Source, revision: str, cache: Cache) -> Source:
    """Return the framework as it was at a revision of the checkout."""
    commit = _commit(checkout, revision)
    if commit is None:
        raise UserError(
            f"--from {revision} 既不是 Paddle 源码的路径，也不是 {checkout.location} 的 git 版本",
            f"--from {revision} is neither the path of a Paddle source nor a git revision of {checkout.location}",
        )
    files = CommittedFiles(Path(checkout.location), commit)
    if files.read(PACKAGE_INIT) is None:
        raise UserError(
            f"版本 {revision} 的 {checkout.location} 中没有 {PACKAGE_INIT}",
            f"At revision {revision}, {checkout.location} has no {PACKAGE_INIT}",
        )
    return Source(files, cache)


def _commit(source: Source, revision: str) -> str | None:
    if source.layout != "checkout":
        return None
    try:
        found = git.git(Path(source.location), "rev-parse", "--verify", "--end-of-options", revision + "^{commit}")
    except UserError:
        return None
    return found.decode().strip()


def _release(source: Source) -> tuple[int, ...] | None:
    """A build of `develop` calls itself 0.0.0. A candidate comes before its release."""
    found = re.match(r"(\d{1,9})\.(\d{1,9})(?:\.(\d{1,9}))?(.*)", source.version)
    if found is None or source.version == "0.0.0":
        return None
    return int(found[1]), int(found[2]), int(found[3] or 0), not re.match(r"[-.]?(?:a|b|rc|dev)", found[4])
