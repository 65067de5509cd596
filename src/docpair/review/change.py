"""What a review looks at, whether it came from git or from GitHub."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from docpair import git
from docpair.conventions.paths import PAGE_FORMATS
from docpair.framework.disk import PYTHON
from docpair.framework.tree import FrameworkTree
from docpair.pages.tree import Tree
from docpair.review.hunks import Hunks, read_hunks
from docpair.settings import SETTINGS_FILES, Settings, parse_settings
from docpair.text.files import decode
from docpair.text.messages import UserError


class Change(NamedTuple):
    """Paths are those of the trees, and `prefix` makes them the repository's. `links` are symlinks, left unread.

    `base` is the commit that `before` stands for.
    """

    before: Tree
    after: Tree
    files: list[git.Change]
    patches: Mapping[str, str]
    links: list[str]
    prefix: str
    settings: Settings
    base: str

    @property
    def is_of_framework(self) -> bool:
        return isinstance(self.after, FrameworkTree)

    @property
    def renamed(self) -> dict[str, str]:
        """Map each new path to the old one."""
        return {new: old for old, new in self.files if old and new}

    def commentable(self) -> dict[str, Hunks]:
        """Return the diffs of the checked files whose lines git numbers as we do: it ends no line at a lone CR."""
        found, formats = {}, PYTHON if self.is_of_framework else PAGE_FORMATS
        for path, patch in self.patches.items():
            if path.endswith(formats) and self.after.exists(path):
                try:
                    data = self.after.file(path).data or b""
                except UserError:
                    continue
                if not re.search(rb"\r(?!\n)", data):
                    found[path] = read_hunks(patch)
        return found


def base_settings(files: Mapping[str, bytes | None], revision: str) -> Settings:
    """Read the settings among the files at the top of `revision`."""
    for name in SETTINGS_FILES:
        data, shown = files.get(name), f"{revision}:{name}"
        if data is not None and (settings := parse_settings(decode(data, shown), shown)):
            return settings
    return Settings()
