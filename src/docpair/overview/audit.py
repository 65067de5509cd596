"""Find an Overview's dead, wrong and duplicate rows, and its pages that have none."""

import re
from typing import TYPE_CHECKING, Literal, NamedTuple

from docpair.conventions import paths
from docpair.overview.modules import folder_of
from docpair.overview.names import NameResolver, is_misspelling, last_part
from docpair.overview.tables import Record, Table, Unreadable, read_tables
from docpair.pages.overview import table_rows
from docpair.pages.page import Page, Ref
from docpair.pages.view import TreeView
from docpair.rst import label_key
from docpair.text.messages import Msg, UserError, did_you_mean
from docpair.text.span import Edit, Span

if TYPE_CHECKING:
    from docpair.source import Source

Kind = Literal["dead", "wrong", "duplicate"]

_NAME = re.compile(r"[A-Za-z_][\w.]{0,200}", re.A)
_NO_ADVICE = Msg("", "")


class BadRow(NamedTuple):
    """`edit` is None where only a person can tell what was meant. `page` is the one listed once it is made."""

    kind: Kind
    span: Span
    line: int
    message: Msg
    edit: Edit | None = None
    page: str | None = None


class Audit(NamedTuple):
    """`rows` has the row of each page as it will be after the repairs, and `missing` the pages that have none."""

    page: Page
    pages: list[str]
    tables: list[Table]
    unreadable: Unreadable | None
    bad_rows: list[BadRow]
    rows: dict[str, Record]
    missing: list[str]


class _Entry(NamedTuple):
    """`shown` is empty unless the row shows what can be the name of an API."""

    record: Record
    ref: Ref
    shown: str
    target: str | None


def audit_overview(page: Page, tree: TreeView, source: "Source | None") -> Audit:
    return _Auditor(page, tree, source).audit()


def label_of(tree: TreeView, path: str) -> str:
    """Return the label by which to link a page: the one that its path implies, unless it has only another."""
    label = paths.page_label(path)
    if path not in tree.label_paths(label.lower()):
        try:
            page = tree.page(path)
        except UserError:
            return label
        if page.labels and page.labels[0].span.start < page.anchor.start:
            return page.labels[0].name
    return label


class _Auditor:
    def __init__(self, page: Page, tree: TreeView, source: "Source | None") -> None:
        self.page, self.tree = page, tree
        self.resolver = NameResolver(tree, source, page.path)
        self.names = self.resolver.names
        self.rows: dict[str, Record] = {}
        # Pages that a row links under another name than their own, such as that of a method.
        self.mentioned: set[str] = set()
        self.bad_rows: list[BadRow] = []

    def audit(self) -> Audit:
        tables = read_tables(self.page)
        if isinstance(tables, Unreadable):
            self.judge([Record(row, row.cells[0].first, row.cells[0].first) for row in table_rows(self.page)])
            unlisted = [path for path in self.names if not self.tree.is_listed(path)]
            left_alone = [row._replace(edit=None, page=None) for row in self.bad_rows]
            return Audit(self.page, list(self.names), [], tables, left_alone, {}, unlisted)
        self.judge([record for table in tables for record in table.records])
        for record in (record for table in tables if table.lists_apis for record in table.records):
            if record.row.entry is None:
                self.judge_unlinked(record)
        missing = [path for path in self.names if path not in self.rows and path not in self.mentioned]
        bad_rows = sorted(self.bad_rows, key=lambda row: row.span)
        return Audit(self.page, list(self.names), tables, None, bad_rows, self.rows, missing)

    def judge(self, records: list[Record]) -> None:
        """Take the sound rows first: what a faulty row was meant to be depends on which pages still lack one."""
        sound: dict[str, list[_Entry]] = {}
        faulty = []
        entries = [self.entry(record, record.row.entry) for record in records if record.row.entry]
        for entry in entries:
            if entry.target is None:
                faulty += [] if self.tree.has_title(label_key(entry.ref.label)) else [entry]
            elif not paths.is_api_page(entry.target):
                continue
            elif self.names_its_page(entry, entry.target):
                sound.setdefault(entry.target, []).append(entry)
            elif not entry.shown or self.resolver.names_member(entry.shown, entry.target, self.rows):
                self.mentioned.add(entry.target)
            else:
                faulty.append(entry)
        for target, same in sound.items():
            if len(same) > 1:
                same.sort(key=lambda entry: (not self.is_described(entry), -_company(entry, entries)))
            self.rows[target] = same[0].record
        for entry in faulty:
            if entry.target is None:
                self.judge_dead(entry)
            else:
                self.judge_misnamed(entry, entry.target)
        for target, same in sound.items():
            for entry in same if target not in self.names else same[1:]:
                self.judge_surplus(entry, target)

    def entry(self, record: Record, ref: Ref) -> _Entry:
        shown = ref.title.of(self.page.text).replace("\\", "").removesuffix("()") if ref.title else ""
        definers = self.tree.label_paths(label_key(ref.label))
        if len(definers) > 1:
            definers = sorted(definers, key=lambda path: (paths.page_label(path) != ref.label, path not in self.names))
        return _Entry(record, ref, shown if _NAME.fullmatch(shown) else "", definers[0] if definers else None)

    def is_described(self, entry: _Entry) -> bool:
        return any(cell.text.of(self.page.text).strip() for cell in entry.record.row.cells[1:])

    def names_its_page(self, entry: _Entry, target: str) -> bool:
        if not entry.ref.title:
            return label_key(entry.ref.label) == label_of(self.tree, target).lower()
        return self.resolver.names_page(entry.shown, target)

    def judge_dead(self, entry: _Entry) -> None:
        from difflib import get_close_matches

        label = entry.ref.label
        message = Msg(f"条目链接的标签 {label} 未定义", f"The row links {label}, which is not defined")
        meant = self.resolver.page_named(entry.shown, self.rows) if entry.shown else None
        if meant is None:
            defined = (label_of(self.tree, path) for path in self.names if path not in self.rows)
            # The common start would make any two labels look alike.
            start = paths.page_label(folder_of(self.page.path) + "/").lower()
            ends = {other.lower().removeprefix(start): other for other in defined}
            near = get_close_matches(label.lower().lstrip("_").removeprefix(start)[:200], ends, 3, 0.75)
            self.report("dead", entry, message, did_you_mean([ends[end] for end in near]))
        elif (right := label_of(self.tree, meant)).lower() == label_key(label):
            self.report("dead", entry, message, Msg(f"：{meant} 缺少这个标签", f": {meant} lacks the label"))
            self.rows.setdefault(meant, entry.record)
        else:
            self.relink("dead", entry, meant, message, did_you_mean([right]))

    def judge_misnamed(self, entry: _Entry, target: str) -> None:
        shown, name = entry.shown, paths.api_name(target)
        message = Msg(f"条目显示 {shown}，链接的却是 {name}", f"The row shows {shown} but links {name}")
        meant = self.resolver.page_named(shown, self.rows)
        if meant and (meant not in self.rows or target in self.rows or target not in self.names):
            right = label_of(self.tree, meant)
            self.relink("wrong", entry, meant, message, Msg(f"，应链接 {right}", f"; link {right}"))
            return
        same = None if meant else self.resolver.is_same_api(shown, name)
        if same or (same is None and target not in self.names and last_part(shown) == last_part(name)):
            self.mentioned.add(target)
        elif target in self.names and (meant or (same is None and is_misspelling(shown, name))):
            self.rename(entry, target, message)
        else:
            self.report("wrong", entry, message, Msg(f"，而 {shown} 没有页面", f", and {shown} has no page"))
            self.mentioned.add(target)

    def judge_surplus(self, entry: _Entry, target: str) -> None:
        """A second row for a page, or one for another module's page, may be meant for a namesake that has none."""
        name, kept = paths.api_name(target), self.rows[target]
        meant = self.resolver.page_named(entry.shown, self.rows) if entry.shown else None
        if meant in self.names and meant not in self.rows:
            message = Msg(
                f"条目链接的是 {name}，而同名的 {self.names[meant]} 没有条目",
                f"The row links {name}, while its namesake {self.names[meant]} has no row",
            )
            self.relink("wrong", entry, meant, message, _NO_ADVICE)
        elif kept is not entry.record:
            message = Msg(f"{name} 在第 {kept.first + 1} 行已有条目", f"{name} has a row on line {kept.first + 1}")
            self.report("duplicate", entry, message, _NO_ADVICE, self.removal(entry.record))

    def judge_unlinked(self, record: Record) -> None:
        """Give its link to a row that names an unlisted page in plain text, or in a reference that is broken."""
        cell = record.row.cells[0].text
        words = _NAME.findall(cell.of(self.page.text).replace(":ref:", "").replace("\\", ""))
        shown = words[0] if len(words) == 1 or (len(words) == 2 and paths.LABEL_PREFIX in words[1]) else ""
        meant = self.resolver.page_named(shown, self.rows) if shown else None
        if meant in self.names and meant not in self.rows and meant not in self.mentioned:
            message = Msg(f"条目 {shown} 没有链接到它的页面", f"The row for {shown} does not link its page")
            edit = Edit(cell, f":ref:`{shown} <{label_of(self.tree, meant)}>`")
            self.bad_rows.append(BadRow("wrong", cell, record.first + 1, message, edit, meant))
            self.rows[meant] = record

    def relink(self, kind: Kind, entry: _Entry, meant: str, message: Msg, advice: Msg) -> None:
        self.repair(kind, entry, meant, Edit(entry.ref.label_span, label_of(self.tree, meant)), message, advice)

    def rename(self, entry: _Entry, target: str, message: Msg) -> None:
        assert entry.ref.title
        name = self.names[target]
        if not entry.shown.startswith("paddle."):
            name = ".".join(name.split(".")[-1 - entry.shown.count(".") :])
        advice = Msg(f"，应显示 {name}", f"; show {name}")
        self.repair("wrong", entry, target, Edit(entry.ref.title, name), message, advice)

    def repair(self, kind: Kind, entry: _Entry, path: str, edit: Edit, message: Msg, advice: Msg) -> None:
        """Make the row that of `path`, or remove it if that would be the page's second."""
        if path in self.rows:
            name, line = paths.api_name(path), self.rows[path].first + 1
            advice = Msg(f"；{name} 在第 {line} 行已有条目", f"; {name} has a row on line {line}")
            self.report(kind, entry, message, advice, self.removal(entry.record))
        else:
            self.rows[path] = entry.record
            self.report(kind, entry, message, advice, edit, path)

    def report(
        self, kind: Kind, entry: _Entry, message: Msg, advice: Msg, edit: Edit | None = None, page: str | None = None
    ) -> None:
        whole = Msg(message.zh + advice.zh, message.en + advice.en)
        self.bad_rows.append(BadRow(kind, entry.ref.span, entry.record.first + 1, whole, edit, page))

    def removal(self, record: Record) -> Edit:
        lines = self.page.doc.lines
        return Edit(Span(lines.starts[record.first] - 1, lines.span(record.last + 1).end), "")


def _company(entry: _Entry, entries: list[_Entry]) -> float:
    """Return the share of the rows in an entry's table whose pages are in the folder of its own."""
    folders = [folder_of(other.target or "") for other in entries if other.record.row.table is entry.record.row.table]
    return (folders.count(folder_of(entry.target or "")) - 1) / len(folders)
