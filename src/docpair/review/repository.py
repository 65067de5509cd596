"""Read a repository's files from GitHub as data, in few requests."""

import io
import os
import re
import tarfile
import zlib
from base64 import b64decode
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from hashlib import sha1
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from docpair import git
from docpair.github.client import GitHub
from docpair.text.messages import UserError

# More files than this come in one archive. Without a token, GitHub allows 60 requests an hour.
MAX_SINGLE_FILES = 40
MAX_ARCHIVE_BYTES = 1_000_000_000
MAX_UNPACKED_BYTES = 4_000_000_000
MAX_KEPT_BYTES = 300_000_000
_LEADS_OUT = re.compile(r"(?:^|/)[. ]*(?:/|$)|\0" + (r"|[\\:]" if os.name == "nt" else ""))


def is_safe_path(path: str) -> bool:
    """Tell whether a file of this name stays inside the folder that it is written to."""
    return not _LEADS_OUT.search(path)


class Entry(NamedTuple):
    sha: str
    size: int
    is_link: bool


class Repository:
    """`checkout` is a folder whose git repository may have some of the files already."""

    def __init__(self, github: GitHub, name: str, checkout: Path | None = None) -> None:
        self.github, self.name, self._checkout = github, name, checkout
        self._blobs: dict[str, bytes] = {}

    def tip(self, branch: str) -> str:
        return str(self.github.get(f"/repos/{self.name}/git/ref/heads/{quote(branch)}")["object"]["sha"])

    def merge_base(self, base: str, head: str) -> str:
        comparison = self.github.get(f"/repos/{self.name}/compare/{base}...{head}", {"per_page": 1})
        return str(comparison["merge_base_commit"]["sha"])

    def entries(self, commit: str, folders: Collection[str]) -> dict[str, Entry]:
        """List a commit's files. If they are too many for GitHub, list those at the top and in `folders`."""
        items = self._listing(commit, recursive=1)
        if items is None:
            if (top := self._listing(commit)) is None:
                raise self._too_many()
            items = list(top)
            for folder in (item for item in top if item["type"] == "tree" and item["path"] + "/" in folders):
                if (inner := self._listing(folder["sha"], recursive=1)) is None:
                    raise self._too_many()
                items += [item | {"path": f"{folder['path']}/{item['path']}"} for item in inner]
        files = (item for item in items if item["type"] == "blob")
        return {item["path"]: Entry(item["sha"], item.get("size", 0), item["mode"] == "120000") for item in files}

    def _listing(self, tree: str, **query: int) -> list[Any] | None:
        listing = self.github.get(f"/repos/{self.name}/git/trees/{tree}", query)
        return None if listing["truncated"] else listing["tree"]

    def blobs(self, commit: str, wanted: dict[str, Entry]) -> dict[str, bytes]:
        """Return the content of some of a commit's files, by path."""
        if sum(entry.size for entry in wanted.values()) > MAX_KEPT_BYTES:
            raise self._too_large()

        def missing() -> list[str]:
            return sorted({entry.sha for entry in wanted.values()} - self._blobs.keys())

        if self._checkout and (shas := missing()):
            with suppress(UserError):  # The folder need not be a repository.
                found = zip(shas, git.blobs(self._checkout, shas), strict=True)
                self._blobs.update((sha, data) for sha, data in found if data is not None)
        if len(missing()) > MAX_SINGLE_FILES:
            for _, data in self.archive(commit, lambda path, size: path in wanted and size == wanted[path].size):
                self._blobs[sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()] = data
        # A repository's attributes can leave a file out of its archive, or alter it there.
        for sha in missing():
            self._blobs[sha] = b64decode(self.github.get(f"/repos/{self.name}/git/blobs/{sha}")["content"])
        return {path: self._blobs[entry.sha] for path, entry in wanted.items()}

    def archive(self, commit: str, wants: Callable[[str, int], bool]) -> Iterator[tuple[str, bytes]]:
        """Yield the regular files that `wants` picks by path and size. Nothing is unpacked to disk."""
        packed = self.github.download(f"/repos/{self.name}/tarball/{commit}", limit=MAX_ARCHIVE_BYTES)
        kept = 0
        try:
            with tarfile.open(fileobj=io.BytesIO(packed), mode="r:gz") as archive:
                for member in archive:
                    path = member.name.partition("/")[2]
                    wanted = member.isfile() and wants(path, member.size)
                    kept += member.size * wanted
                    if kept > MAX_KEPT_BYTES or member.offset_data + member.size > MAX_UNPACKED_BYTES:
                        raise self._too_large()
                    if wanted and (file := archive.extractfile(member)):
                        yield path, file.read()
        except (tarfile.TarError, zlib.error, EOFError, OSError) as error:
            raise UserError(
                f"{self.name} 的压缩包已损坏（{error}）。请重新运行",
                f"The archive of {self.name} is damaged ({error}). Run again",
            ) from None

    def _too_many(self) -> UserError:
        return UserError(
            f"{self.name} 的文件太多，GitHub 无法全部列出。请检出分支后使用 --base",
            f"{self.name} has more files than GitHub will list. Check the branch out and use --base",
        )

    def _too_large(self) -> UserError:
        return UserError(
            f"{self.name} 超过上限：需读取的文件 {MAX_KEPT_BYTES:,} 字节，全部文件 {MAX_UNPACKED_BYTES:,} 字节",
            f"{self.name} is over the limit of {MAX_KEPT_BYTES:,} bytes to read, or {MAX_UNPACKED_BYTES:,} in all",
        )
