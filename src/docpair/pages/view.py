"""What a rule may learn of the tree. Every answer is noted, so that cached findings can never outlive one."""

import os
from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, TypeVar, cast

from docpair.cache import digest
from docpair.conventions import paths
from docpair.pages.tree import Tree

if TYPE_CHECKING:
    from docpair.pages.page import Page

Answer = str | int | None
# Maps a question and its subject, with a space between them, to the answer.
Asked = dict[str, Answer]
T = TypeVar("T")

_QUESTIONS: dict[str, Callable[[Tree, str], Answer]] = {
    # A framework tree has its own answers to these.
    "content": lambda tree, path: tree.digest(path),
    "exists": lambda tree, path: tree.exists(path),
    "has_title": lambda tree, title: tree.has_title(title),
    "label_paths": lambda tree, label: "\n".join(tree.label_paths(label)),
    "title_paths": lambda tree, title: "\n".join(tree.title_paths(title)),
    "size": Tree.size,
    "api_page": Tree.api_page,
    "overview_of": Tree.overview_of,
    "is_linked_title": Tree.is_linked_title,
    "is_listed": Tree.is_listed,
    "in_toctree": Tree.in_toctree,
    "is_inside": Tree.is_inside,
    "pages_with_includes": lambda tree, _: "\n".join(tree.pages_with_includes()),
    "files": lambda tree, folder: _digest(tree.walk(folder)),
    "all_labels": lambda tree, _: _digest([f"{path} {facts.labels!a}" for path, facts in tree.facts.items()]),
    "all_content": lambda tree, _: _digest([f"{path} {tree.digest(path)}" for path in tree.walk()]),
}


def _digest(lines: list[str]) -> str:
    return digest(os.fsencode("\n".join(lines)))


def _answer(tree: Tree, key: str) -> Answer:
    if key not in tree.memo:
        question, _, subject = key.partition(" ")
        tree.memo[key] = _QUESTIONS[question](tree, subject)
    return cast(Answer, tree.memo[key])


def still_holds(asked: Asked, tree: Tree) -> bool:
    """Tell whether a tree gives the answers that a view once noted."""
    return all(_answer(tree, key) == answer for key, answer in asked.items())


class TreeView:
    """Each method is that of `Tree` with the same name. What was worked out from the answers holds while they do."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.asked: Asked = {}

    def _ask(self, question: str, subject: str = "") -> Answer:
        key = f"{question} {subject}"
        self.asked[key] = answer = _answer(self._tree, key)
        return answer

    def remember(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """Call `work(view, *arguments)` once for each state of the tree, however many pages need it."""
        memo, key = self._tree.memo, (work, arguments)
        if key not in memo:
            view = TreeView(self._tree)
            memo[key] = work(view, *arguments), view.asked
        result, asked = cast(tuple[T, Asked], memo[key])
        self.asked.update(asked)
        return result

    def text(self, path: str) -> str:
        return self._read(self._tree.text, path)

    def page(self, path: str) -> "Page":
        return self._read(self._tree.page, path)

    def _read(self, read: Callable[[str], T], path: str) -> T:
        try:
            return read(path)
        finally:
            # Asked afterwards and afresh, to be the digest of the very text that was read.
            self.asked[f"content {path}"] = self._tree.digest(path)

    def digest(self, path: str) -> str | None:
        return cast(str | None, self._ask("content", path))

    def exists(self, path: str) -> bool:
        return bool(self._ask("exists", path))

    def size(self, path: str) -> int:
        return cast(int, self._ask("size", path))

    def api_page(self, name: str) -> str | None:
        return cast(str | None, self._ask("api_page", name))

    def overview_of(self, path: str) -> str | None:
        return cast(str | None, self._ask("overview_of", path))

    def has_title(self, title: str) -> bool:
        return bool(self._ask("has_title", title))

    def title_paths(self, title: str) -> list[str]:
        return cast(str, self._ask("title_paths", title)).splitlines()

    def is_linked_title(self, title: str) -> bool:
        return bool(self._ask("is_linked_title", title))

    def is_listed(self, path: str) -> bool:
        return bool(self._ask("is_listed", path))

    def is_inside(self, path: str) -> bool:
        return bool(self._ask("is_inside", path))

    def pages_with_includes(self) -> list[str]:
        return cast(str, self._ask("pages_with_includes")).splitlines()

    def in_toctree(self, path: str) -> bool:
        return bool(self._ask("in_toctree", path))

    def label_paths(self, label: str) -> list[str]:
        return cast(str, self._ask("label_paths", label)).splitlines()

    def walk(self, folder: str = "") -> list[str]:
        self._ask("files", folder)
        return self._tree.walk(folder)

    def api_pages(self) -> list[str]:
        self._ask("files", paths.API_FOLDER)
        return self._tree.api_pages()

    def labels(self) -> Mapping[str, list[str]]:
        self._ask("all_labels")
        return self._tree.labels()

    def files_that_mention(self, word: str) -> list[str]:
        self._ask("all_content")
        return self._tree.files_that_mention(word)

    def pages_that_mention(self, word: str) -> "list[Page]":
        self._ask("all_content")
        return self._tree.pages_that_mention(word)
