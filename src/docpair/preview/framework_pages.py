"""The English pages, which are no files: one for each API, at its address on the site, and one for each Python file."""

import posixpath
from collections.abc import Iterator
from pathlib import Path

from docpair.conventions import paths
from docpair.framework.tree import FrameworkTree
from docpair.preview.files import Files
from docpair.preview.labels import Labels, Link
from docpair.source import Api


class FrameworkFiles(Files):
    """The files of the docs tree, if there is one, and the English pages of one state of the framework."""

    def __init__(self, root: Path, framework: FrameworkTree) -> None:
        super().__init__(root)
        self.framework = framework

    def api_of(self, page: str) -> Api | None:
        name = paths.english_api_name(page)
        return self.framework.source.lookup(name).api if name else None

    def is_of_docstrings(self, page: str) -> bool:
        return page.endswith(".py") or (paths.english_api_name(page) is not None and not self.has(page))

    def page_for(self, path: str) -> str | None:
        stem = posixpath.splitext(path)[0]
        if page := super().page_for(path):
            return page
        # A name that cannot be told just now, as while its file is half written, keeps its page.
        if (name := paths.english_api_name(stem + ".rst")) and not self.framework.source.lacks(name):
            return stem + ".rst"
        return stem + ".py" if stem + ".py" in self.framework.walk() else None


class FrameworkLabels(Labels):
    """An API's English label leads to its English page. Without the docs tree, other labels are unknown, not dead."""

    _files: FrameworkFiles

    def __init__(self, files: FrameworkFiles, *, knows_docs: bool) -> None:
        super().__init__(files)
        self._knows_docs = knows_docs

    def _search(self, label: str, english: bool) -> Iterator[Link]:
        is_of_api = english and label.startswith(paths.english_label("paddle."))
        if is_of_api and (name := self._files.framework.source.name_of_label(label)):
            yield Link(paths.english_page(name), "", name.rpartition(".")[2])
        elif self._knows_docs:
            yield from super()._search(label, english)
        elif not is_of_api:
            yield Link("", "", label)
