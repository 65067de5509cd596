"""What a review looks at, whether it came from git or from GitHub."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from docpair import git
from docpair.conventions.paths import PAGE_FORMATS
from docpair.pages.tree import Tree
from docpair.review.hunks import Hunks, read_hunks
from docpair.settings import SETTINGS_FILES, Settings, parse_settings
from docpair.text.files import decode
from docpair.text.messages import UserError


class Change(NamedTuple):
    """Paths are relative to `docs`, and `prefix` makes them the repository's. `links` are symlinks, left unread."""

    before: Tree
    after: Tree
    files: list[git.Change]
    patches: Mapping[str, str]
    links: list[str]
    prefix: str
    settings: Settings

    def commentable(self) -> dict[str, Hunks]:
        """Return the diffs of the pages whose lines git numbers as we do: it ends no line at a lone CR."""
        found = {}
        for path, patch in self.patches.items():
            if path.endswith(PAGE_FORMATS) and self.after.exists(path):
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
