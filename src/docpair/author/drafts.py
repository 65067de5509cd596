"""Draft pages and give each its Overview row, in memory."""

from collections.abc import Iterable
from typing import NamedTuple

from docpair.author.page import PageDrafter
from docpair.author.places import clash, page_path, require_inside, require_name, whole_file
from docpair.check.polish import FORM, polish
from docpair.conventions import paths
from docpair.overview.modules import home_of
from docpair.overview.plan import Plan, plan_overview
from docpair.pages.changes import changed_tree
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.pairing.memory import Memory
from docpair.rules.base import Context
from docpair.settings import Settings
from docpair.source import Api, Source
from docpair.text.messages import UserError, did_you_mean
from docpair.text.span import Edit


class Drafts(NamedTuple):
    """`tree` has the new files in its overlay. `refused` says why some names got no page."""

    tree: Tree
    pages: list[str]
    plans: list[Plan]
    refused: list[UserError]


def draft_pages(tree: Tree, source: Source, settings: Settings, names: Iterable[str], *, force: bool = False) -> Drafts:
    wanted: dict[str, Api] = {}
    labels: dict[str, str] = {}
    stubs: dict[str, Edit] = {}
    refused: list[UserError] = []
    for name in dict.fromkeys(names):
        try:
            api = _documentable(source, name)
            path = page_path(tree, source, api)
            label = paths.page_label(path)
            require_inside(tree, home_of(TreeView(tree), path))
            if labels.setdefault(label.lower(), path) != path:
                raise clash(tree, path, labels[label.lower()])
            stubs[path], wanted[path] = whole_file(tree, path, label, f".. _{label}:\n", force=force), api
        except UserError as error:
            refused.append(error)

    # With their labels in place, drafts that mention each other get links.
    labelled = changed_tree(tree, {path: [stub] for path, stub in stubs.items()})
    memory, context = Memory(tree, source), Context(TreeView(labelled), source, wants_edits=True)
    texts = {}
    for path, api in wanted.items():
        try:
            texts[path] = PageDrafter(source, memory, context, path).draft(api)
        except UserError as error:
            refused.append(error)
    # Sentences from other pages bring those pages' slips with them.
    edits = {path: [stubs[path]._replace(text=text)] for path, text in texts.items()}
    drafted = changed_tree(
        tree, polish(tree, edits, settings, source, groups=(*FORM, "links", "structure"), unsafe=True)
    )

    unlisted = [path for path in texts if not drafted.is_listed(path)]
    overviews = dict.fromkeys(home_of(TreeView(drafted), path) for path in unlisted)
    plans = [plan_overview(TreeView(drafted), source, overview, unlisted) for overview in overviews]
    rows: dict[str, list[Edit]] = {}
    for plan in plans:
        if found := list(dict.fromkeys(filter(None, map(plan.edit_for, unlisted)))):
            rows[plan.overview] = found
    rows = polish(drafted, rows, settings, source, groups=(*FORM, "links"), unsafe=True)
    return Drafts(changed_tree(drafted, rows), list(texts), plans, refused)


def _documentable(source: Source, name: str) -> Api:
    require_name(name)
    status, api = source.lookup(name)
    if status == "unknown":
        raise UserError(
            f"无法从源码读出 {name}：它是编译出来的，或在运行时才生成",
            f"{name} cannot be read from the source: it is compiled, or made at run time",
        )
    if api is None or not name.startswith("paddle."):
        hint = did_you_mean(source.near_names(name))
        version = source.version
        raise UserError(f"paddle {version} 中没有 API {name}{hint.zh}", f"paddle {version} has no API {name}{hint.en}")
    owner = source.lookup(name.rpartition(".")[0]).api
    if owner and owner.kind == "class":
        raise UserError(
            f"{name} 是类的成员，应写在 {owner.name} 的页面中",
            f"{name} is a member of a class, and belongs on the page of {owner.name}",
        )
    if api.kind not in ("function", "class"):
        raise UserError(f"{name} 不是函数或类", f"{name} is neither a function nor a class")
    return api
