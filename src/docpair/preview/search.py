"""Find pages by name, title or label."""

import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from docpair.conventions import paths
from docpair.preview.files import Files
from docpair.preview.labels import Labels, anchor
from docpair.text.messages import UserError

_MOST_HITS = 50


class Hit(NamedTuple):
    """`name` is an API's full name, or else the title of the page."""

    name: str
    page: str
    anchor: str = ""


class Entry(NamedTuple):
    """`names` are all that the hit answers to."""

    hit: Hit
    names: tuple[str, ...]


def search(entries: Iterable[Entry], query: str) -> list[Hit]:
    """Return the entries that hold every word. A whole name comes first, then an API, then the shortest."""
    words = _flat(query).split()
    ranked = []
    for hit, names in entries if words else ():
        text = _flat("\n".join(["", *names, ""]))
        if all(word in text for word in words):
            is_whole = any(f"{start}{words[-1]}\n" in text for start in "\n.")
            ranked.append((not is_whole, not hit.page.startswith(paths.API_FOLDER), len(hit.name), hit))
    return [hit for *_, hit in sorted(ranked)[:_MOST_HITS]]


def tree_entries(files: Files, labels: Labels, query: str) -> Iterator[Entry]:
    """Yield every page, and the members of a class if the query starts as `Tensor.` does."""
    owner = _flat(query).strip().rpartition(".")[0]
    for page in files.pages:
        title, stem = labels.title_of(page), posixpath.splitext(page)[0]
        name = paths.api_name(page) if paths.is_api_page(page) else title or posixpath.basename(stem)
        yield Entry(Hit(name, page), (name, title or "", stem, "docs/" + page, *labels.labels_of(page)))
        if owner and paths.is_api_page(page) and _flat("." + name).endswith("." + owner):
            yield from _members(labels, page)


def _members(labels: Labels, path: str) -> Iterator[Entry]:
    with suppress(UserError):
        page = labels.tree.page(path)
        for part in page.parts:
            if part.member and part.declaration:
                yield Entry(Hit(part.name, path, anchor(part.declaration.span.of(page.text))), (part.name,))


def _flat(text: str) -> str:
    return text.lower().replace("/", ".")
