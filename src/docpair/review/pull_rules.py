"""The rules for a pull request itself: campaigns and new guides."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import product
from urllib.parse import unquote

from docpair.check.selection import is_among
from docpair.conventions.campaigns import guess_prefix, read_title, suggest_title
from docpair.conventions.paths import PAGE_SUFFIX, api_name, is_api_page, is_guide, is_overview
from docpair.pages.facts import read_facts
from docpair.review.change import Change
from docpair.review.description import Pull
from docpair.review.model import Remark
from docpair.settings.review import ReviewSettings
from docpair.text.messages import Msg

# A change to more APIs is a sweep, and nobody wants them listed.
MAX_LISTED_APIS = 20

_INDEX = re.compile(r"/index(?:_cn|_en)?\.rst$")
_PICTURE = re.compile(r"!\[[^\[\]]*\][(\[]|<img\s", re.IGNORECASE)
_ISSUE_URL = re.compile(r"/(?:issues|pull)/[0-9]+")
_ROLES = {"peer": Msg("同行", "peer"), "engineering": Msg("研发", "engineering"), "product": Msg("产品", "product")}


def pull_remarks(change: Change, pull: Pull | None) -> Iterator[Remark]:
    """Without `pull`, only the rules that go by the files apply."""
    ignored = change.settings.ignore
    return (remark for remark in _remarks(change, pull) if not is_among(remark.rule, ignored))


def _remarks(change: Change, pull: Pull | None) -> Iterator[Remark]:
    settings = change.settings.review
    if pull:
        yield from _campaign(change, pull, settings)
    guides = [(old, new) for old, new in change.files if new and is_guide(new) and new.endswith(".rst")]
    if any(old is None and not _INDEX.search(new) for old, new in guides):
        if indexes := tuple(change.prefix + new for old, new in guides if old and _INDEX.search(new)):
            message = Msg(
                "新增指南时请不要提交对目录页的修改，以免与他人冲突；合入后由维护者添加。",
                "Please leave the edit to the index out of a new guide's pull request, since everyone's would "
                "conflict. A maintainer adds the line after the merge.",
            )
            yield Remark(message, "guide-index-edited", indexes)
        if pull:
            yield from _new_guide(pull, settings)


def _campaign(change: Change, pull: Pull, settings: ReviewSettings) -> Iterator[Remark]:
    prefix = next((prefix for prefix in settings.campaigns if read_title(pull.title, prefix)), None)
    written = prefix or guess_prefix(pull.title)
    title = read_title(pull.title, written) if written else None
    if written is None or (title and title.reverts):
        return
    # The board would pass over a misspelt name. Names that differ in a number are other rounds.
    near = [] if prefix else get_close_matches(written, settings.campaigns, 1, 0.85)
    near = [name for name in near if re.findall("[0-9]+", name) == re.findall("[0-9]+", written)]
    if title is None or title.malformed or near:
        message = Msg(
            "任务看板无法从标题中读出活动和任务编号，请改成下面的形式：",
            "The task board cannot read the campaign and its tasks from the title. Please give it this form:",
        )
        proposal = suggest_title(pull.title, written)
        yield Remark(message, "campaign-title", block=proposal.replace(written, near[0], 1) if near else proposal)

    pages = _api_pages(change)
    if len(pages) <= MAX_LISTED_APIS:
        words, urls = set(re.findall(r"\w+", pull.words, re.ASCII)), unquote(" ".join(pull.urls))
        if unnamed := [api_name(page) for page in pages if api_name(page).rpartition(".")[2] not in words]:
            message = Msg("请在描述中列出涉及的 API：{names}。", "Please name these APIs in the description: {names}.")
            yield Remark(message.format(names=_listed(unnamed)), "campaign-apis")
        if unlinked := [page for page in pages if page[page.rindex("/") :].removesuffix(PAGE_SUFFIX) + "_" not in urls]:
            message = Msg(
                "请在描述中附上这些页面的链接：{names}。", "Please link the pages of {names} in the description."
            )
            yield Remark(message.format(names=_listed(map(api_name, unlinked))), "campaign-links")

    reviewers, author = _logins(settings.campaign_reviewers), pull.author.lower()
    mentioned = pull.mentions - {author}
    if missing := sorted(reviewers - mentioned - {author}):
        message = Msg("请在描述中提及评审人 {names}。", "Please mention the reviewers in the description: {names}.")
        yield Remark(message.format(names=_listed("@" + name for name in missing)), "campaign-mentions")
    if not mentioned - reviewers:
        whom = Msg("任务的负责人", "the task's owner")
        whom = whom if reviewers else Msg(f"评审人和{whom.zh}", f"the reviewers and {whom.en}")
        message = Msg("请在描述中 @ {whom}。", "Please @ {whom} in the description.")
        yield Remark(message.format(whom=whom), "campaign-mentions")


def _api_pages(change: Change) -> list[str]:
    """Return the pages that the change writes, or adds to an Overview."""
    pages = {new for _, new in change.files if new}
    for old, new in change.files:
        if new and is_overview(new) and change.after.digest(new):
            before = change.before.overlay.get(old or new) or b""
            after = (change.after.docs / new).read_bytes()
            added = set(read_facts(new, after).listed.split()) - set(read_facts(new, before).listed.split())
            pages.update(path for label in added for path in change.after.label_paths(label))
    return sorted(filter(is_api_page, pages))


def _new_guide(pull: Pull, settings: ReviewSettings) -> Iterator[Remark]:
    if not _PICTURE.search(pull.shown) and all(map(_ISSUE_URL.search, pull.urls)):
        message = Msg(
            "请在描述中附上新指南的预览截图或预览链接。docpair preview --screenshot 可以生成截图。",
            "Please add a preview of the new guide to the description, as a picture or a link. "
            "docpair preview --screenshot takes one.",
        )
        yield Remark(message, "guide-preview")
    present = {label.casefold() for label in pull.labels}
    if labels := [label for label in settings.guide_labels if label.casefold() not in present]:
        message = Msg(
            "新指南需要标签 {names}；没有权限时，请维护者添加。",
            "A new guide needs the label {names}. If you cannot add it, please ask a maintainer.",
        )
        yield Remark(message.format(names=_listed(labels)), "guide-label")
    if roles := _unfilled_roles(pull, settings):
        message = Msg(
            "新指南需要同行、研发、产品各一位评审人，{missing}。请邀请他们，或在描述中 @ 他们。",
            "A new guide needs a peer, an engineering and a product reviewer, and {missing}. "
            "Please request them, or @ them in the description.",
        )
        yield Remark(message.format(missing=roles), "guide-reviewers")
    if settings.branch and pull.branch != settings.branch:
        message = Msg(
            "新指南请提交到 {right} 分支，而不是 {wrong}。", "Please aim a new guide at {right}, not at {wrong}."
        )
        yield Remark(message.format(right=settings.branch, wrong=pull.branch), "guide-branch")


def _unfilled_roles(pull: Pull, settings: ReviewSettings) -> Msg | None:
    """Each person fills one role. An author from a fork cannot request reviewers, so a mention counts."""
    people = (_logins(pull.reviewers) | pull.mentions) - {pull.author.lower()}
    roles = {role: _logins(names) for role, names in settings.guide_reviewers._asdict().items()}
    named = {role: names for role, names in roles.items() if names}
    # Try each way to fill the roles that have names. Three candidates always leave one over.
    casts = product(*([*sorted(people & names)[:3], None] for names in named.values()))
    cast = max(casts, key=lambda cast: len({*cast} - {None}))
    vacant = [role for index, role in enumerate(named) if cast[index] in (None, *cast[:index])]
    count = len(vacant) + max(len(roles) - len(named) - len(people - {*cast}), 0)
    zh, en = f"目前还缺 {count} 位", f"lacks {count}"
    for role in vacant:
        names = _listed("@" + name for name in sorted(named[role]))
        zh, en = f"{zh}（{_ROLES[role].zh}：{names.zh}）", f"{en} ({_ROLES[role].en}: {names.en})"
    return Msg(zh, en) if count else None


def _logins(names: Iterable[str]) -> set[str]:
    return {name.removeprefix("@").lower() for name in names}


def _listed(names: Iterable[str]) -> Msg:
    names = list(names)
    return Msg("、".join(names), ", ".join(names))
