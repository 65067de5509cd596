"""A pull request and the change that it makes, from GitHub."""

from pathlib import Path
from typing import Any

from docpair import git
from docpair.cache import Cache
from docpair.conventions.paths import CHECKED_FOLDERS, HIDDEN_APIS, PAGE_FORMATS
from docpair.github.client import GitHub
from docpair.github.names import Reference
from docpair.pages.tree import Tree
from docpair.review.change import Change, base_settings
from docpair.review.description import Pull
from docpair.review.repository import Entry, Repository, is_safe_path
from docpair.settings import SETTINGS_FILES
from docpair.text.files import MAX_FILE_BYTES
from docpair.text.messages import UserError

_DOCS = "docs/"
# The files whose content a check reads. Of any other it needs only the size.
_READ_FILES = (*PAGE_FORMATS, HIDDEN_APIS)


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


def pull_change(github: GitHub, pull: Pull, checkout: Path, scratch: Path) -> Change:
    """Rebuild the head and the merge base exactly. The checkout only saves requests, wherever its own HEAD is."""
    repository = Repository(github, pull.reference.repo, checkout)
    listed = list(github.pages(f"{pull_path(pull.reference)}/files"))
    if github.get(pull_path(pull.reference))["head"]["sha"] != pull.head:
        raise UserError(
            f"{pull.reference} 刚刚有了新的提交。请重新运行", f"{pull.reference} has just had a new commit. Run again"
        )
    # A pull request's own `base` can lag behind the tip of its base branch.
    tip, merge_base = repository.tip(pull.branch), repository.merge_base(pull.base, pull.head)
    entries = {commit: repository.entries(commit) for commit in dict.fromkeys((tip, merge_base, pull.head))}
    old, new = _in_docs(entries[merge_base]), _in_docs(entries[pull.head])
    if not any(path.partition("/")[0] in CHECKED_FOLDERS for path in (*old, *new)):
        raise UserError(
            f"{repository.name} 不是文档仓库：其中没有 docs/api",
            f"{repository.name} is not a docs repository: it has no docs/api",
        )
    links = [path for path, entry in new.items() if entry.is_link and entry != old.get(path)]
    old, new = ({path: entry for path, entry in side.items() if not entry.is_link} for side in (old, new))
    changed = sorted(path for path in old.keys() | new.keys() if old.get(path) != new.get(path))

    def pages(commit: str, wanted: dict[str, Entry]) -> dict[str, bytes]:
        readable = {_DOCS + path: entry for path, entry in wanted.items() if _is_readable_page(path, entry)}
        return {path.removeprefix(_DOCS): data for path, data in repository.blobs(commit, readable).items()}

    after = _lay_out(new, pages(pull.head, new), scratch)
    old_pages = pages(merge_base, {path: old[path] for path in changed if path in old})
    unread = (path for path in changed if path in old and path not in old_pages)
    stand_ins = {path: bytes(min(old[path].size, MAX_FILE_BYTES + 1)) for path in unread}
    before = after.with_files({path: old_pages.get(path) for path in changed} | stand_ins)

    in_docs = {item["filename"].removeprefix(_DOCS): item for item in listed if item["filename"].startswith(_DOCS)}
    patches = {path: item["patch"] for path, item in in_docs.items() if item.get("patch")}
    found = {name: entry for name in SETTINGS_FILES if (entry := entries[tip].get(name))}
    settings = base_settings(repository.blobs(tip, found), pull.branch)
    return Change(before, after, _files(changed, old, new, in_docs), patches, links, _DOCS, settings)


def _in_docs(entries: dict[str, Entry]) -> dict[str, Entry]:
    inside = ((path.removeprefix(_DOCS), entry) for path, entry in entries.items() if path.startswith(_DOCS))
    return {path: entry for path, entry in inside if is_safe_path(path)}


def _is_readable_page(path: str, entry: Entry) -> bool:
    return path.endswith(_READ_FILES) and entry.size <= MAX_FILE_BYTES


def _lay_out(entries: dict[str, Entry], pages: dict[str, bytes], scratch: Path) -> Tree:
    """Write the pages as plain files, and a hole of the right size for any other file."""
    for path, entry in entries.items():
        file = scratch / _DOCS / path
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("wb") as stream:
            stream.write(pages.get(path, b""))
            stream.truncate(entry.size)
    return Tree(scratch, Cache(None))


def _files(
    changed: list[str], old: dict[str, Entry], new: dict[str, Entry], listed: dict[str, Any]
) -> list[git.Change]:
    """GitHub's list stops at 3,000 files, so it only tells which were renamed."""
    earlier = {path: item.get("previous_filename", "") for path, item in listed.items() if item["status"] == "renamed"}
    renamed = {path: name.removeprefix(_DOCS) for path, name in earlier.items() if name.startswith(_DOCS)}
    moved_away = set(renamed.values()) - new.keys()
    return [
        git.Change(renamed.get(path, path if path in old else None), path if path in new else None)
        for path in changed
        if path not in moved_away
    ]
