"""The Chinese side of a change to the framework: where it is read from, and what the change puts out of date."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from docpair.cache import Cache
from docpair.check import Selection
from docpair.github.client import GitHubError
from docpair.github.names import Reference
from docpair.pages.tree import Tree
from docpair.report.changes import change_summary
from docpair.report.summary import count
from docpair.review.model import Remark, Section
from docpair.review.pull import settings_at
from docpair.review.repository import Repository
from docpair.review.sides import DOCS, FOLDERS, without_links
from docpair.settings import Settings, find_settings
from docpair.source import Source
from docpair.text.messages import Msg
from docpair.update.changes import find_changes
from docpair.update.model import Change

_OUTDATED = Msg("因此过时的中文页面（文档仓库）", "Chinese pages that this puts out of date (docs repository)")
_UNDOCUMENTED = Msg("还没有中文文档的新 API", "New APIs that the Chinese docs lack")
# More lines than this would bury the command, and `update` lists them all.
_MAX_LISTED = 40
_MAX_PARTS = 8


class Chinese(NamedTuple):
    """The docs, with their own settings. With no `tree`, `name` says why."""

    tree: Tree | None
    name: Msg
    settings: Settings = Settings()

    @property
    def line(self) -> Msg:
        return Msg("对照的中文文档：{name}。", "Chinese docs: {name}.").format(name=self.name)


class Commands(NamedTuple):
    """What a reader pastes. `new_page` lacks the names, and is empty if the reader may not have the source."""

    where: Msg
    update: str
    new_page: str = ""


def local_chinese(root: Path | None, cache: Cache) -> Chinese:
    if root is None:
        return _nothing(Msg("没有用 --docs 指定文档仓库", "No docs checkout is named with --docs"))
    return Chinese(Tree(root, cache), Msg("本地的文档仓库", "the local checkout"), find_settings(root)[0])


def fetched_chinese(repository: Repository, branch: str, scratch: Path) -> Chinese:
    """No other branch stands in for one that does not exist."""
    repo = repository.name
    try:
        commit = repository.tip(branch)
    except GitHubError as error:
        if error.status != 404:
            raise
        return _nothing(Msg(f"{repo} 没有 {branch} 分支", f"{repo} has no branch {branch}"))
    entries = repository.entries(commit, FOLDERS)
    name = Msg(f"{repo} 的 {branch} 分支（提交 {commit[:7]}）", f"{repo}, branch {branch} (commit {commit[:7]})")
    if not DOCS.is_in(entries):
        return _nothing(Msg(f"{name.zh}中没有 docs/api", f"{name.en} has no docs/api"))
    tree = DOCS.lay_out(repository, commit, without_links(DOCS.entries(entries)), scratch)
    return Chinese(tree, name, settings_at(repository, commit, entries, f"{repo}@{branch}"))


def _nothing(cause: Msg) -> Chinese:
    name = Msg("无。{cause}，因此没有与中文页面比对", "none. {cause}, so no Chinese page was compared")
    return Chinese(None, name.format(cause=cause))


def branch_commands(framework: Path, docs: Path | None, base: str) -> Commands:
    """Whole paths let them run from any folder."""
    sides = shlex.join(["--source", framework.as_posix(), *(["--docs", docs.as_posix()] if docs else [])])
    return Commands(Msg("", ""), f"docpair update --from {base[:12]} {sides} --write", f"docpair new page {sides}")


def pull_commands(reference: Reference) -> Commands:
    return Commands(Msg("在文档仓库中", " in a docs checkout"), f'docpair update --from "{reference}" --write')


def compare(chinese: Chinese, old: Source, new: Source, commands: Commands) -> tuple[Msg, list[Section]]:
    """Return one sentence on the pages, and the sections that list them."""
    assert chinese.tree
    excludes = Selection(chinese.settings).excludes
    found = find_changes(chinese.tree, new, old, lambda path: not excludes(path))
    pages = found.outdated
    names = [change.api for change in found.changes if change.kind == "new-api" and change.path is None]
    remarks = [*_pages(pages, chinese.tree.prefix), *map(Remark, found.unread)]
    if any(change.action in ("apply", "mark") for changes in pages.values() for change in changes):
        advice = Msg(
            "{where}运行下面的命令即可更新页面。需要翻译的段落会被标记，交给 docpair translate：",
            "To update them, run this{where}. It marks what needs translating, for docpair translate:",
        )
        remarks.append(Remark(advice.format(where=commands.where), block=commands.update))
    told = Msg(
        f"本次改动使 {len(pages)} 个中文页面过时。", f"The change puts {count(len(pages), 'Chinese page')} out of date."
    )
    if not pages:
        told = Msg("没有中文页面因此过时。", "The change puts no Chinese page out of date.")
    return told, [Section(_OUTDATED, remarks), Section(_UNDOCUMENTED, list(_drafts(names, commands)))]


def _pages(pages: dict[str, list[Change]], prefix: str) -> Iterator[Remark]:
    for path, changes in list(pages.items())[:_MAX_LISTED]:
        said = list(dict.fromkeys(map(change_summary, changes)))
        said[_MAX_PARTS:] = [Msg("…", "…")] if said[_MAX_PARTS:] else []
        message = Msg("；".join(part.zh for part in said), "; ".join(part.en for part in said))
        yield Remark(message, places=(f"{prefix}{path}:{changes[0].line}",))
    yield from _more(len(pages))


def _drafts(names: Sequence[str], commands: Commands) -> Iterator[Remark]:
    yield from (Remark(Msg(name, name)) for name in names[:_MAX_LISTED])
    yield from _more(len(names))
    if names and commands.new_page:
        wanted = shlex.join(names) if len(names) <= _MAX_LISTED else "--missing"
        yield Remark(Msg("下面的命令可以起草：", "This drafts them:"), block=f"{commands.new_page} {wanted}")
    elif names:
        yield Remark(Msg("合入之后，可用 docpair new page 起草。", "After the merge, docpair new page drafts them."))


def _more(total: int) -> Iterator[Remark]:
    if (more := total - _MAX_LISTED) > 0:
        yield Remark(Msg(f"另有 {more} 个。", f"And {more} more."))
