"""A pull request and the change that it makes, from GitHub."""

from pathlib import Path
from typing import Any

from docpair import git
from docpair.framework.tree import FrameworkTree
from docpair.github.client import GitHub
from docpair.github.names import Reference
from docpair.review.change import Change, base_settings
from docpair.review.description import Pull
from docpair.review.repository import Repository
from docpair.review.sides import DOCS, FOLDERS, FRAMEWORK, Entries, without_links
from docpair.settings import SETTINGS_FILES, Settings
from docpair.source import Source
from docpair.text.messages import UserError


def pull_path(reference: Reference) -> str:
    return f"/repos/{reference.repo}/pulls/{reference.number}"


def read_pull(github: GitHub, reference: Reference) -> Pull:
    data = github.get(pull_path(reference))
    reviews = list(github.pages(f"{pull_path(reference)}/reviews"))
    # GitHub takes a reviewer off the list of those requested once they have answered.
    users = [*(data.get("requested_reviewers") or ()), *(review["user"] for review in reviews)]
    people = [user["login"] for user in users if user and user["type"] != "Bot"]
    people += [f"{reference.repo.partition('/')[0]}/{team['slug']}" for team in data.get("requested_teams") or ()]
    return Pull(
        reference,
        title=data["title"],
        description=data["body"] or "",
        author=(data["user"] or {}).get("login", ""),
        branch=data["base"]["ref"],
        base=data["base"]["sha"],
        head=data["head"]["sha"],
        labels=[label["name"] for label in data["labels"]],
        reviewers=people,
        reviews=reviews,
    )


def pull_change(github: GitHub, pull: Pull, checkout: Path | None, scratch: Path, *, whole: bool = False) -> Change:
    """Rebuild the head and the merge base exactly. The checkout only saves requests, wherever its own HEAD is.

    Most of the framework's pull requests leave the package alone. Their trees are empty, unless `whole` is set.
    """
    repository = Repository(github, pull.reference.repo, checkout)
    listed = list(github.pages(f"{pull_path(pull.reference)}/files"))
    if github.get(pull_path(pull.reference))["head"]["sha"] != pull.head:
        raise UserError(
            f"{pull.reference} 刚刚有了新的提交。请重新运行", f"{pull.reference} has just had a new commit. Run again"
        )
    # A pull request's own `base` can lag behind the tip of its base branch.
    tip, merge_base = repository.tip(pull.branch), repository.merge_base(pull.base, pull.head)
    entries = {commit: repository.entries(commit, FOLDERS) for commit in dict.fromkeys((tip, merge_base, pull.head))}
    # The base has the first word, so a change cannot choose what it is reviewed as.
    side = next((side for listing in entries.values() for side in (DOCS, FRAMEWORK) if side.is_in(listing)), None)
    if side is None:
        raise UserError(
            f"{repository.name} 不是文档仓库，也不是 Paddle 仓库：其中没有 docs/api 或 python/paddle",
            f"{repository.name} is not a docs repository, nor Paddle's: it has no docs/api or python/paddle",
        )
    old, new = side.entries(entries[merge_base]), side.entries(entries[pull.head])
    links = [path for path, entry in new.items() if entry.is_link and entry != old.get(path)]
    old, new = without_links(old), without_links(new)
    changed = sorted(path for path in old.keys() | new.keys() if old.get(path) != new.get(path))

    after = side.lay_out(repository, pull.head, new if changed or whole or side is DOCS else {}, scratch)
    old_files = side.contents(repository, merge_base, {path: old[path] for path in changed if path in old})
    unread = (path for path in changed if path in old and path not in old_files)
    stand_ins = {path: bytes(min(old[path].size, side.max_bytes + 1)) for path in unread}
    before = after.with_files({path: old_files.get(path) for path in changed} | stand_ins)

    inside = {item["filename"].removeprefix(side.top): item for item in listed if item["filename"].startswith(side.top)}
    patches = {path: item["patch"] for path, item in inside.items() if item.get("patch")}
    files = _files(changed, old, new, inside, side.top)
    settings = settings_at(repository, tip, entries[tip], pull.branch)
    return Change(before, after, files, patches, links, side.top, settings, merge_base)


def pull_sources(github: GitHub, reference: Reference, checkout: Path | None, scratch: Path) -> tuple[Source, Source]:
    """Return the framework without one of its pull requests and with it, as the review of that one sees them."""
    change = pull_change(github, read_pull(github, reference), checkout, scratch, whole=True)
    if not (isinstance(change.before, FrameworkTree) and isinstance(change.after, FrameworkTree)):
        raise UserError(f"{reference} 不是框架的 PR", f"{reference} is not a pull request of the framework")
    return change.before.source, change.after.source


def settings_at(repository: Repository, commit: str, entries: Entries, branch: str) -> Settings:
    found = {name: entry for name in SETTINGS_FILES if (entry := entries.get(name))}
    return base_settings(repository.blobs(commit, found), branch)


def _files(changed: list[str], old: Entries, new: Entries, listed: dict[str, Any], top: str) -> list[git.Change]:
    """GitHub's list stops at 3,000 files, so it only tells which were renamed."""
    earlier = {path: item.get("previous_filename", "") for path, item in listed.items() if item["status"] == "renamed"}
    renamed = {path: name.removeprefix(top) for path, name in earlier.items() if name.startswith(top)}
    moved_away = set(renamed.values()) - new.keys()
    return [
        git.Change(renamed.get(path, path if path in old else None), path if path in new else None)
        for path in changed
        if path not in moved_away
    ]
