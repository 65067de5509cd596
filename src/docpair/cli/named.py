"""The pages that the paths on a command line stand for."""

import os
from collections.abc import Iterable
from pathlib import Path

from docpair.check import Checker
from docpair.check.findings import Skipped
from docpair.conventions.paths import DOCS_PREFIX, PAGE_FORMATS
from docpair.text.files import shown_path
from docpair.text.messages import Msg, UserError
from docpair.workspace import find_framework, find_root

_NO_PAGE = Msg("不是 .rst 或 .md 页面", "it is not a .rst or .md page")
_OUTSIDE = Msg("不在 docs 目录中", "it is outside the docs folder")
_EXCLUDED = Msg("被设置中的 exclude 排除", "exclude in the settings leaves it out")
_EMPTY = Msg("其中没有可检查的页面", "it holds no page to check")
_NO_MODULE = Msg("不是 paddle 包中的 Python 文件", "it is not a Python file of the paddle package")
_NOTHING_PUBLIC = Msg("其中没有公开的 API", "it holds no public API")


def named_pages(checker: Checker, paths: Iterable[str]) -> tuple[list[str], tuple[Skipped, ...]]:
    """Return the pages, and each path that stands for none with the reason."""
    pages: set[str] = set()
    skipped: dict[Skipped, None] = {}
    for path in paths:
        found = _pages_at(checker, path)
        if isinstance(found, Msg):
            skipped[Skipped(shown_path(path), found)] = None
        else:
            pages.update(found)
    return sorted(pages), tuple(skipped)


def _pages_at(checker: Checker, path: str) -> list[str] | Msg:
    tree = checker.tree
    inside, is_folder = tree.relative(path), os.path.isdir(path)
    if is_folder and os.path.samefile(path, tree.root):
        return checker.pages_in() or _EMPTY
    if tree.prefix != DOCS_PREFIX:
        return _files_at(checker, path, inside)
    if inside is None:
        if (is_folder or path.endswith(".rst")) and find_root(Path(path)) != tree.root:
            raise UserError(f"{path} 不在文档仓库 {tree.root} 中", f"{path} is not in the docs checkout {tree.root}")
        return _OUTSIDE
    if checker.selection.excludes(inside):
        return _EXCLUDED
    if is_folder:
        return checker.pages_in([inside]) or _EMPTY
    return [inside] if inside.endswith(PAGE_FORMATS) else _NO_PAGE


def _files_at(checker: Checker, path: str, inside: str | None) -> list[str] | Msg:
    root = checker.tree.root
    if inside is None and find_framework(Path(path)) != root:
        raise UserError(f"{path} 不在 Paddle 仓库 {root} 中", f"{path} is not in the Paddle checkout {root}")
    if inside and checker.selection.excludes(inside):
        return _EXCLUDED
    if os.path.isdir(path):
        return (inside is not None and checker.pages_in([inside])) or _NOTHING_PUBLIC
    return [inside] if inside and inside.startswith("paddle/") and inside.endswith((".py", ".pyi")) else _NO_MODULE
