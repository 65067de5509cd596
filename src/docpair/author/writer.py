"""Write the texts of many drafts, on several cores."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from docpair.author.description import Origins
from docpair.author.page import PageDrafter
from docpair.check.polish import FORM, polish
from docpair.check.selection import ALL
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.pairing.memory import Memory
from docpair.processes import FORKS, share_out
from docpair.rules.base import Context
from docpair.settings import Settings
from docpair.source import Api, Source
from docpair.text.diff import changed_lines
from docpair.text.messages import Msg, UserError
from docpair.text.span import Edit, Span

# A helper that is not forked would have to read the tree and the source again.
_DRAFTS_PER_PROCESS = 40 if FORKS else 1000
_DRAFTS_PER_TASK = 20
# Each task indexes the tree anew with its drafts in it, so a larger tree must not bring more tasks.
_MOST_TASKS = 16


class Order(NamedTuple):
    """A page on `api` that replaces `span`; or with no `api`, only the sections of `members`."""

    path: str
    span: Span
    api: str | None
    original: str | None
    members: Sequence[str]
    underline: str = ""


class Reuse(NamedTuple):
    """A line of a draft, and the page and line from which some of its Chinese comes."""

    line: int
    path: str
    origin_line: int


class Written(NamedTuple):
    path: str
    text: str
    reused: list[Reuse]
    slips: list[Msg]
    problem: Msg | None = None


class Writer:
    """The Chinese comes from `tree`. `labelled` also has the label of each page to come."""

    def __init__(self, tree: Tree, labelled: Tree, source: Source, settings: Settings) -> None:
        self._tree, self._labelled, self._source, self._settings = tree, labelled, source, settings

    def write_all(self, orders: list[Order]) -> list[Written]:
        # The helpers inherit the index.
        self._labelled.labels()
        per_task = max(_DRAFTS_PER_TASK, len(orders) // _MOST_TASKS)
        with share_out(self.write, orders, per_process=_DRAFTS_PER_PROCESS, per_task=per_task) as written:
            return [one for some in reversed([*written]) for one in some]

    def write(self, orders: list[Order]) -> list[Written]:
        edits, drafters, failed = {}, {}, []
        context = Context(TreeView(self._labelled), self._source, wants_edits=True)
        for order in orders:
            drafter = PageDrafter(self._source, self._memory, context, order.path)
            try:
                edits[order.path], drafters[order.path] = [Edit(order.span, self._text(order, drafter))], drafter
            except UserError as error:
                failed.append(Written(order.path, "", [], [], error.message))
        # Sentences from other pages bring those pages' slips with them.
        groups = (*FORM, "links", "structure")
        polished = polish(self._labelled, edits, self._settings, self._source, groups=groups, unsafe=[ALL])
        written = []
        for path, ((span, text),) in polished.items():
            above = self._labelled.text(path).count("\n", 0, span.start)
            reused = _reuses(edits[path][0].text, text, drafters[path].origins, above)
            written.append(Written(path, text, reused, list(dict.fromkeys(drafters[path].slips))))
        return written + failed

    def _text(self, order: Order, drafter: PageDrafter) -> str:
        members = list(map(self._api, order.members))
        if order.api:
            return drafter.page(self._api(order.api), order.original, members)
        return "".join("\n\n" + drafter.member(member, order.underline) for member in members) + "\n"

    def _api(self, name: str) -> Api:
        api = self._source.lookup(name).api
        assert api
        return api

    @cached_property
    def _memory(self) -> Memory:
        return Memory(self._tree, self._source)


def _reuses(rough: str, polished: str, origins: Origins, above: int) -> list[Reuse]:
    """`above` is the number of the file's lines before the text."""
    rows = rough.split("\n")
    changes = list(changed_lines(rows, polished.split("\n"))) if origins else []
    found = []
    for index, row in enumerate(rows):
        if line := max((line for line in origins if row.endswith(line)), key=len, default=""):
            shift = sum(len(new) - len(old) for old, new in changes if old.stop <= index)
            found += [Reuse(above + index + shift + 1, one.path, one.line) for one in origins[line]]
    return list(dict.fromkeys(found))
