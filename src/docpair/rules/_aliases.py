"""The aliases that a page tells of, in any of their forms, and how to add or drop one."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from docpair.conventions import forms
from docpair.conventions.model import Param
from docpair.docstrings import aliases_of
from docpair.pages.items import Item
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.rst import Block
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

if TYPE_CHECKING:
    from docpair.source import Api

Aliases = Mapping[str, Sequence[str]]

_WORD = lazy(r"\w+", re.A)
_SPEAKS_OF_ALIAS = lazy(rf"{forms.ALIAS}|[Aa]lias|可(?:以)?(?:替代|代替)")
# The house form, which ends an item.
CLAUSE = lazy(rf" ?{forms.ALIAS}[：: ]+(?P<names>``\w+``(?: ?[或、] ?``\w+``)*) ?。", re.A)


def lacking_aliases(
    page: Page, part: Part, api: "Api", renamed: Mapping[str, str] | None = None
) -> dict[str, list[str]]:
    """Return the aliases of each parameter that the part should tell of and does not, once it has been `renamed`."""
    if not (api.decorator_aliases or "lias" in api.docstring) or not (part.items or is_in_place(part)):
        return {}

    renamed = renamed or {}
    items = {renamed.get(name, name): item for item in part.items for name in item.entry.names}
    params = (part.declaration.params or ()) if part.declaration else ()
    declared = {renamed.get(param.name, param.name) for param in params}
    told = (_told_outside_items(page, part) | items.keys()) - renamed.keys()
    lacking = {}
    for name, aliases in aliases_of(api).items():
        if name in (items if part.items else declared):
            own = _told_in(page, items[name]) if part.items else set()
            lacking[name] = [alias for alias in dict.fromkeys(aliases) if alias not in told and alias not in own]
    return {name: aliases for name, aliases in lacking.items() if aliases}


def listed_by_alias(part: Part, declared: Sequence[Param], api: "Api") -> dict[str, str]:
    """Map each alias that heads an item, in place of its parameter, to that parameter."""
    listed, written = {name for item in part.items for name in item.entry.names}, {param.name for param in declared}
    heads = (
        (name, [alias for alias in aliases if alias in listed and alias not in written])
        for name, aliases in aliases_of(api).items()
        if name not in listed
    )
    return {aliases[0]: name for name, aliases in heads if aliases}


def tells_of_alias(page: Page, part: Part, name: str, alias: str) -> bool:
    return alias in _told_outside_items(page, part) or any(
        alias in _told_in(page, item) for item in part.items if name in item.entry.names
    )


def _told_in(page: Page, item: Item) -> set[str]:
    written = item.extent.of(page.text)
    return set(_WORD.findall(written)) if _SPEAKS_OF_ALIAS.search(written) else set()


def is_in_place(part: Part) -> bool:
    """An in-place page has no list, so its aliases go in a note."""
    return not part.member and part.name.endswith("_") and not part.items


def alias_edits(page: Page, part: Part, aliases: Aliases) -> list[Edit]:
    """Add the aliases to the part as it stands."""
    if not is_in_place(part):
        return [
            add_to_item(page, item, aliases[name])
            for item in part.items
            for name in item.entry.names[:1]
            if name in aliases
        ]
    return [alias_note(page, part, aliases)] if aliases else []


def alias_note(page: Page, part: Part, aliases: Aliases) -> Edit:
    end = part.sections[0].heading.start if part.sections else part.span.end
    end = len(page.text[:end].rstrip())
    return Edit.insert(end, "\n\n" + forms.alias_note(aliases))


def add_to_item(page: Page, item: Item, aliases: Sequence[str]) -> Edit:
    if clause := CLAUSE.search(page.text, *item.description):
        return Edit.insert(clause.end("names"), f" 或 {forms.either(aliases)}")
    return append_sentence(page, item, forms.alias_clause(aliases))


def drop_from_item(page: Page, item: Item, aliases: Sequence[str], instead: Sequence[str]) -> Edit | None:
    """Return None unless the aliases stand in the house form."""
    clause = CLAUSE.search(page.text, *item.description)
    names = _WORD.findall(clause["names"]) if clause else []
    if clause is None or not set(aliases) <= set(names):
        return None
    kept = [*(name for name in names if name not in aliases), *instead]
    return Edit(Span(*clause.span("names")), forms.either(kept)) if kept else Edit(Span(*clause.span()), "")


def append_sentence(page: Page, item: Item, sentence: str) -> Edit:
    """End an item with a sentence: in its last paragraph, or in a new one behind a nested list or a formula."""
    end, blocks = item.description.end, item.block.children
    if item.block.kind == "item" and len(blocks) > 1 and blocks[-1].kind != "paragraph":
        last = blocks[-1]
        while last.kind in ("quote", "definition"):
            last = last.children[-1]
        if last.kind != "paragraph":
            return Edit.insert(end, "\n\n" + " " * item.block.inner + sentence)
    return end_with(page.text, item.description, sentence)


def end_with(text: str, paragraph: Span, sentence: str) -> Edit:
    """Add a sentence to a paragraph, and the full stop that the paragraph may lack."""
    written = paragraph.of(text).rstrip().removesuffix("::")
    end = paragraph.start + len(written)
    if not written or written[-1] in "。！？；：】":
        return Edit.insert(end, sentence)
    # An address that ends the text would swallow a full stop.
    if written[-1] in ".:" or re.search(r"://\S*$", written):
        return Edit.insert(end, " " + sentence)
    return Edit.insert(end, "。" + sentence)


def _told_outside_items(page: Page, part: Part) -> set[str]:
    """Return the words of the notes and paragraphs that speak of aliases, and the names of other declarations."""
    parts = [part] if part.member else page.own_parts
    told = {param.name for one in parts if one.declaration for param in one.declaration.params or ()}
    stretch = Span(parts[0].span.start, parts[-1].span.end)
    if _SPEAKS_OF_ALIAS.search(page.text, *stretch):
        for block in page.doc.between(stretch):
            is_aside = block.kind == "paragraph" or (block.kind == "directive" and not block.name.startswith("py:"))
            if is_aside and _SPEAKS_OF_ALIAS.search(page.text, *block.span):
                item = page.item_at(block.span.start)
                if item is None or block.span.start > item.description.end:
                    following = page.doc.following(block) if block.span.of(page.text).endswith(("：", ":")) else None
                    told.update(_WORD.findall(page.text, block.span.start, _list_end(page, following or block)))
    return told


def _list_end(page: Page, block: Block) -> int:
    while block.kind == "item" and (following := page.doc.following(block)) and following.kind == "item":
        block = following
    return block.span.end
