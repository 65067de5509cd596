"""Which pages a preview is about."""

import os
from collections.abc import Sequence
from pathlib import Path

from docpair.cache import Cache
from docpair.conventions.paths import PAGE_FORMATS
from docpair.pages.tree import Tree
from docpair.preview.files import Files
from docpair.text.messages import UserError

_TRUNKS = ("develop", "main", "master")


def named_pages(root: Path, names: Sequence[str]) -> list[str]:
    """Return the pages that those files and folders stand for."""
    tree, files = Tree(root, Cache(None)), Files(root)
    pages: list[str] = []
    for name in names:
        if not os.path.exists(name):
            raise UserError(f"{name}：文件不存在", f"{name}: no such file")
        path = "" if os.path.samefile(name, root) else tree.relative(name)
        if path is None or not (os.path.isdir(name) or files.has(path)):
            raise UserError(f"{name} 不是 {tree.docs} 中的页面", f"{name} is no page inside {tree.docs}")
        if os.path.isdir(name):
            found = list(filter(files.has, tree.walk(path)))
        else:
            found = [path] if path.endswith(PAGE_FORMATS) else []
        if not found:
            raise UserError(f"{name}：只能预览 .rst 和 .md 页面", f"{name}: only .rst and .md pages can be previewed")
        pages += found
    return list(dict.fromkeys(pages))


def changed_pages(root: Path) -> list[str]:
    """Return the pages changed on this branch or not yet committed, the latest first. Outside git there are none."""
    from docpair.git import changes

    files = Files(root)
    try:
        found = [change.new or "" for change in changes(Path(files.docs), _branch_point(root))]
    except UserError:
        return []
    pages = [path for path in found if path.endswith(PAGE_FORMATS) and files.has(path)]
    return sorted(pages, key=lambda page: -os.path.getmtime(f"{files.docs}/{page}"))


def _branch_point(root: Path) -> str:
    """Return the latest commit that HEAD shares with any trunk: a fork's own is often far behind."""
    from docpair.git import git

    patterns = [f"refs/{where}/{name}" for name in _TRUNKS for where in ("heads", "remotes/*")]
    rows = git(root, "for-each-ref", "--format=%(HEAD)%(objectname)", *patterns).decode().splitlines()
    trunks = [row.strip() for row in rows if not row.startswith("*")]
    try:
        return git(root, "merge-base", "HEAD", *trunks).decode().strip()
    except UserError:
        return "HEAD"
