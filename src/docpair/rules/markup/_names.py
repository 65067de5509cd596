"""The names that a page may use for its links, footnotes and substitutions."""

from docpair.pages.page import Page
from docpair.rst import Inline, label_key
from docpair.rules.base import Context

# Sphinx defines these for every page.
_BUILT_IN = frozenset({"release", "version", "today", "translation progress"})


def is_defined(page: Page, context: Context, inline: Inline) -> bool | None:
    """Tell whether the name in a link, footnote or substitution is defined. None if that cannot be known."""
    name, names = label_key(inline.content.of(page.text).replace("\\", "")), page.doc.names
    if inline.kind == "substitution":
        found = name in names.substitutions or name in _BUILT_IN
    elif inline.kind == "footnote":
        # `[1]_` also reaches a footnote that is numbered automatically.
        found = name in names.footnotes or (name.isdigit() and any(label[0] == "#" for label in names.footnotes))
    else:
        found = name in names.links
    return found or (None if page.doc.directives("include") else False)
