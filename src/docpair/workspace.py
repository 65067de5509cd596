"""What a command works on: a docs checkout, its settings, the English side and the cache."""

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from docpair.cache import Cache, cache_folder
from docpair.conventions.paths import CHECKED_FOLDERS
from docpair.settings import Settings, find_settings
from docpair.text.messages import UserError

if TYPE_CHECKING:
    from docpair.pages.tree import Tree
    from docpair.source import Source

NO_SOURCE = "none"


def find_root(start: Path) -> Path | None:
    """Return the docs checkout that holds `start`: the nearest folder with `docs/api` or `docs/api_guides`."""
    start = Path(os.path.abspath(start))
    for folder in (start, *start.parents):
        if any((folder / "docs" / name).is_dir() for name in CHECKED_FOLDERS):
            return folder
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


class Workspace:
    """Each part is found when it is first asked for, so a command that needs no tree runs anywhere."""

    def __init__(self, start: Path, source: str | None = None, *, use_cache: bool = True) -> None:
        self.start = start
        self.source_option = source
        self.cache = Cache(cache_folder() if use_cache else None)
        self.found_root = find_root(start)
        self.settings, self.settings_file = find_settings(self.found_root) if self.found_root else (Settings(), None)

    @property
    def root(self) -> Path:
        if self.found_root is None:
            raise UserError(
                f"{self.start} 不在文档仓库中：它和它的上级目录都没有 docs/api",
                f"{self.start} is not in a docs checkout: neither it nor a folder above it has docs/api",
            )
        return self.found_root

    @cached_property
    def tree(self) -> "Tree":
        from docpair.pages.tree import Tree

        return Tree(self.root, self.cache)

    @cached_property
    def source(self) -> "Source | None":
        return find_source(self.source_option, self.settings, self.found_root or self.start, self.cache)

    def require_source(self) -> "Source":
        if self.source is None:
            raise UserError(
                "找不到 Paddle 源码。请用 --source 指定 Paddle 仓库、site-packages 目录或 .whl 文件，"
                "或安装 paddlepaddle",
                "No Paddle source found. Name a checkout, a site-packages folder or a .whl with --source, "
                "or install paddlepaddle",
            )
        return self.source
