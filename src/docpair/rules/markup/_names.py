"""The names that a page may use for its links, footnotes and substitutions."""

from collections.abc import Iterator

from docpair.pages.includes import hosts, inclusions
from docpair.pages.page import Page
from docpair.rst import Names, label_key
from docpair.rst.inline import InlineKind
from docpair.rules.base import Context, shared

# Sphinx defines these for every page.
_BUILT_IN = frozenset({"release", "version", "today", "translation progress"})


def is_defined(page: Page, context: Context, kind: InlineKind, written: str) -> bool | None:
    """Tell whether the name in a link, footnote or substitution is defined. None if that cannot be known."""
    name = label_key(written.replace("\\", ""))
    if _has(page.doc.names, kind, name):
        return True
    others = _names_elsewhere(page, context)
    return any(names and _has(names, kind, name) for names in others) or (None if None in others else False)


def _has(names: Names, kind: InlineKind, name: str) -> bool:
    if kind == "substitution":
        return name in names.substitutions or name in _BUILT_IN
    if kind == "footnote":
        # `[1]_` also reaches a footnote that is numbered automatically.
        return name in names.footnotes or (name.isdigit() and any(label[0] == "#" for label in names.footnotes))
    return name in names.links


@shared
def _names_elsewhere(page: Page, context: Context) -> Iterator[Names | None]:
    """Yield the names of each file that ends up in one document with the page, or None for one that was not read."""
    outer = [] if page.is_api else context.tree.remember(hosts).get(page.path, [])
    for document in (page, *outer):
        yield document.doc.names
        for inclusion in inclusions(document, context.tree):
            yield from (included.doc.names for included in inclusion.pages)
            if inclusion.trouble not in (None, "circular"):
                yield None
