"""What a command works on: a docs checkout or a Paddle checkout, its settings, the other side and the cache."""

import os
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from docpair.cache import Cache, cache_folder
from docpair.conventions.paths import CHECKED_FOLDERS
from docpair.settings import Settings, find_settings
from docpair.text.messages import UserError

if TYPE_CHECKING:
    from docpair.framework.tree import FrameworkTree
    from docpair.pages.tree import Tree
    from docpair.source import Source

NO_SOURCE = "none"
_PACKAGE_INIT = "paddle/__init__.py"


def find_root(start: Path) -> Path | None:
    """Return the docs checkout that holds `start`: the nearest folder with `docs/api` or `docs/api_guides`."""
    start = Path(os.path.abspath(start))
    for folder in (start, *start.parents):
        if any((folder / "docs" / name).is_dir() for name in CHECKED_FOLDERS):
            return folder
    return None


def find_framework(start: Path) -> Path | None:
    """Return the Paddle checkout, or other folder with the package, that holds `start`, unless docs are nearer."""
    start = Path(os.path.abspath(start))
    docs = find_root(start)
    for folder in takewhile(lambda folder: folder != docs, (start, *start.parents)):
        if (folder / "python" / _PACKAGE_INIT).is_file():
            return folder
        if (folder / _PACKAGE_INIT).is_file():
            return folder.parent if folder.name == "python" else folder
    return None


def find_source(option: str | None, settings: Settings, root: Path, cache: Cache) -> "Source | None":
    """Open the English side: `--source`, else the settings, else an installed `paddle`."""
    from docpair.source import installed_source, open_source

    if option == NO_SOURCE:
        return None
    if option is not None:
        return open_source(Path(option).expanduser(), cache)
    if settings.source is not None:
        return open_source(root / Path(settings.source).expanduser(), cache)
    return installed_source(cache)


def find_docs(option: str | None, settings: Settings, framework_root: Path | None) -> Path | None:
    """Find the Chinese side of a Paddle checkout: `--docs`, else the settings, else a docs checkout around us."""
    if option:
        return _named_root(Path(option).expanduser())
    # The settings are shared, and not everyone has the docs checkout where they say.
    beside = [framework_root / Path(settings.docs).expanduser()] if framework_root and settings.docs else []
    return next(filter(None, map(find_root, [*beside, framework_root or Path.cwd(), Path.cwd()])), None)


def _named_root(path: Path) -> Path:
    root = find_root(path) if path.exists() else None
    if root is None:
        raise UserError(
            f"--docs：{path} 不是文档仓库：其中没有 docs/api",
            f"--docs: {path} is not a docs checkout: it has no docs/api",
        )
    return root


class Workspace:
    """Each part is found when it is first asked for, so a command that needs no tree runs anywhere.

    `root` and `tree` are always the docs checkout's. In a Paddle checkout, `framework_root` is set, the settings are
    its own, it is the `source`, and the docs checkout is the one that `docs` or the settings name.
    """

    def __init__(
        self, start: Path, source: str | None = None, *, docs: str | None = None, use_cache: bool = True
    ) -> None:
        self.start = start
        self.source_option = source
        self.cache = Cache(cache_folder() if use_cache else None)
        self.framework_root = find_framework(start)
        self.found_root = _named_root(Path(docs).expanduser()) if docs else find_root(start)
        home = self.framework_root or self.found_root
        self.settings, self.settings_file = find_settings(home) if home else (Settings(), None)
        if self.framework_root:
            self.found_root = find_docs(docs, self.settings, self.framework_root)

    @property
    def root(self) -> Path:
        if self.found_root is None and self.framework_root:
            raise UserError(
                f"{self.framework_root} 是 Paddle 仓库，而这个命令需要文档仓库。请用 --docs 指定",
                f"{self.framework_root} is a Paddle checkout, and this command needs the docs. Name them with --docs",
            )
        if self.found_root is None:
            raise UserError(
                f"{self.start} 不在文档仓库中：它和它的上级目录都没有 docs/api",
                f"{self.start} is not in a docs checkout: neither it nor a folder above it has docs/api",
            )
        return self.found_root

    @cached_property
    def framework(self) -> "FrameworkTree":
        """The Paddle checkout that the command runs in, or else the source."""
        from docpair.framework.tree import FrameworkTree
        from docpair.source.files import open_files

        files = open_files(self.framework_root) if self.framework_root else self.require_source().files
        return FrameworkTree(files, self.cache, self.tree if self.found_root else None)

    @cached_property
    def tree(self) -> "Tree":
        from docpair.pages.tree import Tree

        return Tree(self.root, self.cache)

    @cached_property
    def source(self) -> "Source | None":
        option = str(self.framework_root) if self.framework_root and self.source_option is None else self.source_option
        return find_source(option, self.settings, self.found_root or self.start, self.cache)

    def require_source(self) -> "Source":
        if self.source is None:
            raise UserError(
                "找不到 Paddle 源码。请用 --source 指定 Paddle 仓库、site-packages 目录或 .whl 文件，"
                "或安装 paddlepaddle",
                "No Paddle source found. Name a checkout, a site-packages folder or a .whl with --source, "
                "or install paddlepaddle",
            )
        return self.source
