"""Draft pages and give each its Overview row, in memory."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from docpair.author.names import Names, is_tensor_member
from docpair.author.page import documented_members
from docpair.author.places import clash, page_path, require_inside, whole_file
from docpair.author.writer import Order, Reuse, Writer
from docpair.check.polish import FORM, polish
from docpair.check.selection import ALL
from docpair.conventions import forms, paths
from docpair.overview.modules import home_of
from docpair.overview.plan import Plan, plan_overview
from docpair.pages.changes import changed_tree
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.settings import Settings
from docpair.source import Api, Source
from docpair.text.files import shown_path
from docpair.text.messages import Msg, UserError
from docpair.text.span import Edit, Span


class Drafts(NamedTuple):
    """`tree` has the new files in its overlay. `refused` says why some names got no page.

    `members` got a section on the Tensor page, and `reused` has each file's lines with Chinese from other pages.
    `slips` has the faults of its docstrings that the author should know of.
    """

    tree: Tree
    pages: list[str]
    members: list[str]
    reused: dict[str, list[Reuse]]
    slips: dict[str, list[Msg]]
    plans: list[Plan]
    refused: list[UserError]


def draft_pages(tree: Tree, source: Source, settings: Settings, names: Iterable[str], *, force: bool = False) -> Drafts:
    desk = _Desk(tree, source, force=force)
    for name in sorted(dict.fromkeys(names), key=is_tensor_member):
        desk.take(name)
    orders = desk.orders()
    # With their labels in place, drafts that mention each other get links.
    labelled = changed_tree(tree, {path: [stub] for path, stub in desk.stubs.items()})
    written = Writer(tree, labelled, source, settings).write_all(orders)
    refused = [*desk.refused, *(UserError(*one.problem) for one in written if one.problem)]
    texts = {one.path: one for one in written if not one.problem}
    edits = {path: [stub._replace(text=texts[path].text)] for path, stub in desk.stubs.items() if path in texts}
    pages = list(edits)
    for order in orders:
        if order.api is None and order.path in texts:
            edits[order.path] = [Edit(order.span, texts[order.path].text)]
    drafted = changed_tree(tree, edits)

    unlisted = [path for path in pages if not drafted.is_listed(path)]
    overviews = dict.fromkeys(home_of(TreeView(drafted), path) for path in unlisted)
    plans = [plan_overview(TreeView(drafted), source, overview, unlisted) for overview in overviews]
    rows: dict[str, list[Edit]] = {}
    for plan in plans:
        if found := list(dict.fromkeys(filter(None, map(plan.edit_for, unlisted)))):
            rows[plan.overview] = found
    rows = polish(drafted, rows, settings, source, groups=(*FORM, "links"), unsafe=[ALL])
    members = [name for order in orders if order.api is None and order.path in texts for name in order.members]
    reused = {path: one.reused for path, one in texts.items()}
    slips = {path: one.slips for path, one in texts.items()}
    return Drafts(changed_tree(drafted, rows), pages, members, reused, slips, plans, refused)


class _Desk:
    """Gives each name its place, or refuses it."""

    def __init__(self, tree: Tree, source: Source, *, force: bool) -> None:
        self._tree, self._source, self._force = tree, source, force
        self._names = Names(tree, source)
        self._apis: dict[str, Api] = {}
        self._labels: dict[str, str] = {}
        self._members: list[str] = []
        self.stubs: dict[str, Edit] = {}
        self.refused: list[UserError] = []

    def take(self, name: str) -> None:
        try:
            api = self._names.require(name)
            if is_tensor_member(name):
                self._take_member(name)
            else:
                self._take_page(api)
        except UserError as error:
            self.refused.append(error)

    def orders(self) -> list[Order]:
        originals = self._names.originals(list(self._apis.values()))
        orders = [
            Order(path, Span(0, len(self.stubs[path].text)), api.name, originals.get(api.name), self._members_of(api))
            for path, api in self._apis.items()
        ]
        if self._members and (path := self._tree.api_page(paths.TENSOR)):
            page = self._tree.page(path)
            titles = [title for title in page.doc.all("title") if title.span.start >= page.parts[-1].span.start]
            underline = page.doc.rows[titles[0].last][0] if page.parts[-1].member and titles else forms.MEMBER_UNDERLINE
            end = Span(len(page.text.rstrip()), len(page.text))
            orders.append(Order(path, end, None, None, self._members, underline))
        return orders

    def _members_of(self, api: Api) -> Sequence[str]:
        members = documented_members(self._source, api)
        return [one.name for one in members if api.name != paths.TENSOR or self._names.has_own_text(one)]

    def _take_page(self, api: Api) -> None:
        tree = self._tree
        path = page_path(tree, self._source, api)
        label = paths.page_label(path)
        require_inside(tree, home_of(TreeView(tree), path))
        if self._labels.setdefault(label.lower(), path) != path:
            raise clash(tree, path, self._labels[label.lower()])
        self.stubs[path] = whole_file(tree, path, label, f".. _{label}:\n", force=self._force)
        self._apis[path] = api

    def _take_member(self, name: str) -> None:
        if any(api.name == paths.TENSOR for api in self._apis.values()):
            return
        path = self._tree.api_page(paths.TENSOR)
        if path is None:
            raise UserError(
                f"{name} 应写在 {paths.TENSOR} 的页面中，请先起草该页面",
                f"{name} belongs on the page of {paths.TENSOR}; draft that first",
            )
        require_inside(self._tree, path)
        if any(part.name == name for part in self._tree.page(path).parts):
            shown = shown_path(self._tree.docs / path)
            raise UserError(
                f"{shown} 中已有 {name} 一节。删去它即可重新起草",
                f"{shown} has a section on {name} already. Delete it to draft it again",
            )
        self._members.append(name)
