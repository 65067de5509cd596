"""Where a draft goes, and whether it may be written there."""

from docpair.conventions import paths
from docpair.pages.tree import Tree
from docpair.source import Api, Source
from docpair.text.files import shown_path
from docpair.text.messages import UserError
from docpair.text.span import Edit, Span


def require_name(name: str) -> None:
    if not (name.isascii() and all(map(str.isidentifier, name.split(".")))):
        raise UserError(
            f"{name!r} 不是 API 的名称。名称形如 paddle.nn.Linear",
            f"{name!r} is not the name of an API. A name looks like paddle.nn.Linear",
        )


def page_path(tree: Tree, source: Source, api: Api) -> str:
    """Of two APIs whose names differ only in case, the capitalised one takes `__upper`."""
    name = api.name
    plain, upper = paths.page_paths(name)
    if existing := tree.api_page(name):
        return existing
    documented = list(map(paths.api_name, tree.walk(plain.rpartition("/")[0])))
    for other in (*documented, *source.public_names(name.rpartition(".")[0])):
        if other.lower() == name.lower() and other > name:
            twin = source.lookup(other).api
            # A module or an alias will never have a page.
            if other in documented or (twin and twin.kind != "module" and twin.defined_as != api.defined_as):
                return upper
    return plain


def whole_file(tree: Tree, path: str, label: str, text: str, *, force: bool) -> Edit:
    """Return the edit that makes `text` the file's content. Raises `UserError` where that would do harm."""
    shown = shown_path(tree.docs / path)
    require_inside(tree, path)
    if tree.exists(path) and not force:
        raise UserError(f"{shown} 已存在。用 --force 可覆盖", f"{shown} exists already. --force overwrites it")
    clashes = [other for other in tree.walk(path.rpartition("/")[0]) if other.lower() == path.lower()]
    clashes += tree.label_paths(label.lower())
    for other in clashes:
        if other != path:
            raise clash(tree, path, other)
    return Edit(Span(0, len(tree.text(path)) if tree.exists(path) else 0), text)


def clash(tree: Tree, path: str, other: str) -> UserError:
    path, other = shown_path(tree.docs / path), shown_path(tree.docs / other)
    return UserError(
        f"{path} 的文件名或标签与 {other} 的相同（不区分大小写）",
        f"{path} would have the same name or label as {other}, leaving capitals aside",
    )


def require_inside(tree: Tree, path: str) -> None:
    if not tree.is_inside(path):
        shown = shown_path(tree.docs / path)
        raise UserError(f"{shown} 经链接指向文档目录之外", f"{shown} leads outside the docs folder through a link")
