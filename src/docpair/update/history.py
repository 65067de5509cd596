"""The pages as they were before anyone could follow the new English. What has changed since is not marked again."""

from pathlib import Path

from docpair import git
from docpair.conventions import paths
from docpair.pages.tree import Tree
from docpair.source import Source
from docpair.text.messages import UserError


def earlier_texts(tree: Tree, old: Source, new: Source) -> dict[str, bytes | None]:
    """Return the earlier version of each page that has changed since. With no commit there are none."""
    try:
        commit = _last_commit_before(tree, new) if _is_its_past(old, new) else "HEAD"
        edited = {change.new: change.old for change in git.changes(tree.docs, commit) if change.old and change.new}
        contents = git.contents(tree.docs, commit, [path for path in edited.values() if paths.is_api_page(path)])
    except UserError:
        return {}
    return {now: contents.get(before) for now, before in edited.items()}


def _is_its_past(old: Source, new: Source) -> bool:
    """Only then do the files' times tell when the new English came: two folders may both have been there all along."""
    return new.layout == "checkout" and (old.location + "@").startswith(new.location + "@")


def _last_commit_before(tree: Tree, checkout: Source) -> str:
    files = Path(checkout.location, paths.PACKAGE).rglob("*.py")
    arrival = max((file.lstat().st_mtime for file in files), default=0)
    found = git.git(tree.docs, "rev-list", "-1", "--first-parent", f"--min-age={int(arrival)}", "HEAD")
    return found.decode().strip() or "HEAD"
