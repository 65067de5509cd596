"""Find the Chinese for an API, starting from the English side."""

from docpair.pages.page import Page
from docpair.pages.tree import Tree
from docpair.pairing.parts import PairedPart, pair_page
from docpair.source import Source


class PageFinder:
    """Pairs each page once, however many of its members are asked for."""

    def __init__(self, tree: Tree, source: Source) -> None:
        self.tree = tree
        self.source = source
        self._paired: dict[str, list[PairedPart]] = {}
        self._pages: dict[str, str | None] = {}

    def path_of(self, name: str) -> str | None:
        """Return the API's own page, or else its class's."""
        return self._page_of(name) or self._page_of(name.rpartition(".")[0])

    def find(self, name: str) -> tuple[Page | None, list[PairedPart]]:
        """Return all parts of the API's own page, or else its part of its class's page. Raises as `Tree.page` does."""
        path = self.path_of(name)
        if path is None:
            return None, []
        page = self.tree.page(path)
        if path not in self._paired:
            self._paired[path] = pair_page(page, self.source)
        is_own, member = path == self._page_of(name), name.rpartition(".")[2]
        parts = [paired for paired in self._paired[path] if is_own or paired.member == member]
        return (page, parts) if parts else (None, [])

    def _page_of(self, name: str) -> str | None:
        if name not in self._pages:
            self._pages[name] = self._search(name)
        return self._pages[name]

    def _search(self, name: str) -> str | None:
        """An object with several names may have its page under any of them."""
        if path := self.tree.api_page(name):
            return path
        api = self.source.lookup(name).api
        owner = self.source.lookup(name.rpartition(".")[0]).api
        # A Tensor's method is the same object as the function, but has a text of its own on the Tensor page.
        if api is None or api.kind == "module" or (owner and owner.kind == "class"):
            return None
        last = "." + name.rpartition(".")[2]
        for other in self.source.public_names():
            twin = self.source.lookup(other).api if other.endswith(last) else None
            if twin and twin.defined_as == api.defined_as and (path := self.tree.api_page(other)):
                return path
        return None
