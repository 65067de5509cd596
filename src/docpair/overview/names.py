"""Tell which API is meant by the name that a row shows, which may be shortened, an alias or misspelt."""

import re
from collections.abc import Container
from typing import TYPE_CHECKING

from docpair.conventions import paths
from docpair.overview.modules import module_name, pages_of
from docpair.pages.view import TreeView
from docpair.text.messages import UserError

if TYPE_CHECKING:
    from docpair.source import Source


class NameResolver:
    """`names` has the API name of each page that belongs to the Overview."""

    def __init__(self, tree: TreeView, source: "Source | None", overview: str) -> None:
        self.tree, self.source, self.module = tree, source, module_name(overview)
        self.names = {path: paths.api_name(path) for path in pages_of(tree, overview)}
        self.by_last: dict[str, list[str]] = {}
        for path, name in self.names.items():
            self.by_last.setdefault(last_part(name), []).append(path)

    def page_named(self, shown: str, listed: Container[str]) -> str | None:
        """Return the page that a shown name settles on. Of namesakes, that is the one not `listed`."""
        found = [path for path in self.by_last.get(last_part(shown), ()) if _ends_with(self.names[path], shown)]
        if not found and shown.startswith("paddle."):
            return self.tree.api_page(shown)
        if len(found) > 1:
            found = [path for path in found if path not in listed] or found
        if len(found) > 1:
            found = [path for path in found if self.names[path] == f"{self.module}.{shown}"]
        return found[0] if found else None

    def names_page(self, shown: str, target: str) -> bool:
        name = paths.api_name(target)
        if _ends_with(name, shown):
            return True
        # A file's name may be what has the wrong capitals.
        return _ends_with(name.lower(), shown.lower()) and _ends_with(self.declared(target)[0], shown)

    def names_member(self, shown: str, target: str, listed: Container[str]) -> bool:
        """Tell a row such as `fleet.init`, which rightly leads to the page of its class."""
        owner, _, member = shown.rpartition(".")
        of_class = last_part(owner).lower() == last_part(paths.api_name(target)).lower()
        return (of_class or member in map(last_part, self.declared(target)[1:])) and not self.page_named(shown, listed)

    def declared(self, path: str) -> list[str]:
        """Return the name that a page declares, and then those of its members."""
        try:
            return [part.declaration.name if part.declaration else "" for part in self.tree.page(path).parts]
        except UserError:
            return [""]

    def is_same_api(self, shown: str, name: str) -> bool | None:
        """Tell whether two names are aliases. None means that the source has no API of the shown name."""
        if self.source is None:
            return None
        full = shown if shown.startswith("paddle.") else f"{self.module}.{shown}"
        one, other = self.source.lookup(full).api, self.source.lookup(name).api
        return None if one is None else other is not None and one.defined_as == other.defined_as


def is_misspelling(shown: str, name: str) -> bool:
    """`max_pool1d` is no misspelling of `max_pool2d`, nor `amax` of `max`: they are other APIs."""
    from difflib import SequenceMatcher

    one, other = last_part(shown).lower(), last_part(name).lower()
    if re.findall(r"\d|_$", one) != re.findall(r"\d|_$", other):
        return False
    return one == other or (len(one) >= 6 and SequenceMatcher(None, one, other).ratio() >= 0.85)


def _ends_with(name: str, shown: str) -> bool:
    return name == shown or name.endswith("." + shown)


def last_part(name: str) -> str:
    return name.rpartition(".")[2]
