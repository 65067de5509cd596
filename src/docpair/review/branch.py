"""The change that the checked-out branch makes, from git alone."""

import os
import shutil
from pathlib import Path

from docpair import git
from docpair.cache import Cache
from docpair.pages.tree import Tree
from docpair.review.change import Change, base_settings
from docpair.settings import SETTINGS_FILES
from docpair.text.files import read_bytes
from docpair.text.messages import UserError


def branch_change(root: Path, revision: str, cache: Cache, scratch: Path) -> Change:
    """Compare the files on disk with the commit at which their branch left `revision`."""
    docs = root / "docs"
    if docs.is_symlink():
        raise UserError(f"{docs} 是符号链接，评审不会跟随它", f"{docs} is a symlink, which a review does not follow")
    commit = git.merge_base(docs, revision)
    files, prefix = git.changes(docs, commit), git.prefix_of(docs)
    links = [new for _, new in files if new and os.path.islink(docs / new)]
    after = Tree(_copy_without_links(docs, scratch), Cache(None)) if links else Tree(root, cache)
    before = after.with_files(git.contents(docs, commit, sorted({path for file in files for path in file if path})))

    # A file that git does not track is the user's own, and no part of the change.
    own = {name: read_bytes(root / name) for name in git.untracked(root, *SETTINGS_FILES)}
    base = git.git(root, "rev-parse", "--verify", revision + "^{commit}").decode().strip()
    settings = base_settings(git.contents(root, base, SETTINGS_FILES) | own, revision)
    return Change(before, after, files, git.patches(docs, commit), links, prefix, settings)


def _copy_without_links(docs: Path, scratch: Path) -> Path:
    """An overlay could hide a link to a file, but not all that lies behind a link to a folder."""
    shutil.copytree(
        docs,
        scratch / "docs",
        ignore=lambda folder, names: [name for name in names if os.path.islink(os.path.join(folder, name))],
        copy_function=shutil.copyfile,
    )
    return scratch
