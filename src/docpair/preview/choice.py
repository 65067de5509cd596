"""Which pages a preview is about."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from docpair.cache import Cache
from docpair.conventions.paths import PAGE_FORMATS, english_page
from docpair.pages.tree import Tree
from docpair.preview.files import Files
from docpair.text.messages import UserError, did_you_mean
from docpair.workspace import Workspace

if TYPE_CHECKING:
    from docpair.framework.tree import FrameworkTree
    from docpair.source import Source

_TRUNKS = ("develop", "main", "master")


def chosen_pages(root: Path, names: Sequence[str]) -> list[str]:
    """Return the pages that those files and folders stand for. Unlike `check`, the preview excludes none."""
    tree, files = Tree(root, Cache(None)), Files(root)
    pages: list[str] = []
    for name in names:
        found = _files_at(tree, name)
        if found is None or not (os.path.isdir(name) or files.has(found[0])):
            raise UserError(f"{name} 不是 {tree.docs} 中的页面", f"{name} is no page inside {tree.docs}")
        if not (found := [path for path in found if path.endswith(PAGE_FORMATS) and files.has(path)]):
            raise UserError(f"{name}：只能预览 .rst 和 .md 页面", f"{name}: only .rst and .md pages can be previewed")
        pages += found
    return list(dict.fromkeys(pages))


def is_api_name(name: str) -> bool:
    return name.startswith("paddle.") and all(map(str.isidentifier, name.split(".")))


def chosen_docstrings(tree: "FrameworkTree", names: Sequence[str]) -> list[str]:
    """Return the English pages that those API names, Python files and folders stand for."""
    pages: list[str] = []
    for name in names:
        if is_api_name(name):
            pages.append(_page_of_api(tree.source, name))
            continue
        inside = _files_at(tree, name) or []
        wanted = tree.public.files if os.path.isdir(name) else tree.walk()
        if not (found := [file for file in inside if file in wanted and file.endswith(".py")]):
            raise UserError(
                f"{name} 不是 {tree.docs / 'paddle'} 中的 .py 文件，也不是含有公开文档的目录",
                f"{name} is no .py file of {tree.docs / 'paddle'}, and no folder with public docstrings",
            )
        pages += found
    return list(dict.fromkeys(pages))


def _files_at(tree: Tree, name: str) -> list[str] | None:
    """Return a file, or the files of a folder, by their paths in the tree. None if it is outside."""
    if not os.path.exists(name):
        raise UserError(f"{name}：文件不存在", f"{name}: no such file")
    path = "" if os.path.samefile(name, tree.root) else tree.relative(name)
    if path is None:
        return None
    return tree.walk(path) if os.path.isdir(name) else [path]


def _page_of_api(source: "Source", name: str) -> str:
    if source.lookup(name).api is None:
        near = did_you_mean(source.near_names(name))
        raise UserError(f"在源码中找不到 {name}{near.zh}", f"{name} cannot be found in the source{near.en}")
    return english_page(name)


def changed_pages(workspace: Workspace) -> list[str]:
    """Return the pages changed on this branch or not yet committed, the latest first. Outside git there are none."""
    if workspace.framework_root:
        folder = workspace.framework.docs
        pages = [path for path in _changed(folder) if path.startswith("paddle/") and path.endswith(".py")]
    else:
        files = Files(workspace.root)
        folder = Path(files.docs)
        pages = [path for path in _changed(folder) if path.endswith(PAGE_FORMATS) and files.has(path)]
    return sorted(pages, key=lambda page: -os.path.getmtime(folder / page))


def _changed(folder: Path) -> list[str]:
    from docpair.git import changes

    try:
        found = [change.new for change in changes(folder, _branch_point(folder))]
    except UserError:
        return []
    return [path for path in found if path and (folder / path).is_file()]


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
