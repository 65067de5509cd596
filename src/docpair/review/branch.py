"""The change that the checked-out branch makes, from git alone."""

import os
import shutil
from pathlib import Path

from docpair import git
from docpair.cache import Cache
from docpair.framework.tree import PACKAGE, FrameworkTree
from docpair.pages.tree import Tree
from docpair.review.change import Change, base_settings
from docpair.settings import SETTINGS_FILES
from docpair.source.files import open_files
from docpair.text.files import read_bytes
from docpair.text.messages import UserError


def branch_change(root: Path, revision: str, cache: Cache, scratch: Path, *, of_framework: bool) -> Change:
    """Compare the files on disk with the commit at which their branch left `revision`."""

    def open_tree(root: Path, cache: Cache) -> Tree:
        return FrameworkTree(open_files(root), cache) if of_framework else Tree(root, cache)

    after, within = open_tree(root, cache), PACKAGE if of_framework else ""
    top, folder = after.docs, after.docs / within
    if link := next(filter(Path.is_symlink, {top, folder} - {root}), None):
        raise UserError(f"{link} 是符号链接，评审不会跟随它", f"{link} is a symlink, which a review does not follow")
    commit = git.merge_base(top, revision)
    files = [file for file in git.changes(top, commit) if any(path and path.startswith(within) for path in file)]
    if links := [new for _, new in files if new and os.path.islink(top / new)]:
        _copy_without_links(folder, scratch / folder.relative_to(root))
        after = open_tree(scratch, Cache(None))
    before = after.with_files(git.contents(top, commit, sorted({path for file in files for path in file if path})))

    # A file that git does not track is the user's own, and no part of the change.
    own = {name: read_bytes(root / name) for name in git.untracked(root, *SETTINGS_FILES)}
    base = git.git(root, "rev-parse", "--verify", revision + "^{commit}").decode().strip()
    settings = base_settings(git.contents(root, base, SETTINGS_FILES) | own, revision)
    return Change(before, after, files, git.patches(top, commit), links, git.prefix_of(top), settings, commit)


def _copy_without_links(folder: Path, target: Path) -> None:
    """An overlay could hide a link to a file, but not all that lies behind a link to a folder."""
    shutil.copytree(
        folder,
        target,
        ignore=lambda folder, names: [name for name in names if os.path.islink(os.path.join(folder, name))],
        copy_function=shutil.copyfile,
    )
