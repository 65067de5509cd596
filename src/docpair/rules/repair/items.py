"""Make an item that stays follow its parameter: its name, `可选`, its default and its aliases."""

import re
from collections.abc import Iterator

from docpair.conventions import forms
from docpair.conventions.model import Param
from docpair.pages.items import Item
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.rules._defaults import (
    add_default,
    contradicts,
    drop_default,
    marker_edit,
    restate_default,
    speaks_of_default,
    stated_defaults,
)
from docpair.text.han import HAN
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

# After other Chinese, a word is the English half of a term, as in `设备 index` and `每个 step`.
_TAKES_NAME = r"[若当与和或及沿着由按对将把在从为是即则且第于给用取]|参数|输入|如果|根据|[通超]过|[指给]定的?|设置"
_BEFORE_NAME = lazy(rf"(?:^|(?!{HAN})[^ ]|{_TAKES_NAME}) ?$")
_TELLS_OF_ALIAS = lazy(rf"{forms.ALIAS}[^。\n]*$")
_SAID_OF_NAME = lazy(r" ?(?:参数|所?(?:[指给决]定|控制)|的取值)")
_KIND_OF_THING = lazy(r" ?(?:目录|文件|模块|函数|方法|算子|操作|层|数量|个数|数(?![据组值]))")


def default_edits(page: Page, item: Item, before: Param | None, spellings: list[str]) -> list[Edit] | None:
    """Follow a default that came, went or changed. None if the item would then say something false."""
    stated = stated_defaults(page, item)
    edits = [marker_edit(page, item, optional=bool(spellings))]
    if not speaks_of_default(page, item):
        edits.append(add_default(page, item, spellings[-1]) if spellings else None)
    elif not (spellings and stated) or all(contradicts(found["value"], spellings) for found in stated):
        edit = restate_default(page, item, spellings[-1]) if spellings else drop_default(page, item)
        # With no default declared, the words may have been right all along.
        if edit is None and (stated or (before and before.default is not None)):
            return None
        edits.append(edit)
    return [edit for edit in edits if edit]


def rename_edits(page: Page, part: Part, old: str, new: str) -> Iterator[Edit]:
    """Rename a parameter's item, and the places where the part's text calls it by name."""
    assert part.declaration
    start, word = part.declaration.span.end, re.compile(rf"(?<![\w.\\]){re.escape(old)}(?![\w(]|\.\w| ?[A-Z])", re.A)
    heads = [item.name for item in part.items if old in item.entry.names]
    quoted = [
        inline.content
        for inline in page.doc.inlines
        if start <= inline.span.start < part.span.end and inline.role != "math" and inline.content.of(page.text) == old
    ]
    # A sentence that tells of the old name as an alias stays true.
    quoted = [span for span in quoted if not _TELLS_OF_ALIAS.search(page.text, max(0, span.start - 60), span.start)]
    spans = {Span(*found.span()) for head in heads for found in re.compile(rf"\b{old}\b").finditer(page.text, *head)}
    # A short bare word may be the symbol of a formula.
    is_distinct = len(old) > 2 and part.declaration.param(old)
    bare = word.finditer(page.prose, start, part.span.end) if is_distinct else ()
    types = [item.type for item in part.items if item.type]
    spans.update(
        Span(*found.span())
        for found in bare
        if _is_name(page.prose, Span(*found.span()))
        and not any(span.start <= found.start() < span.end for span in types)
    )
    yield from (Edit(span, new) for span in sorted(spans.union(quoted)))


def _is_name(prose: str, word: Span) -> bool:
    """Tell a parameter's name from the same word in ordinary use. One such as `num_heads` has no other use."""
    lead = prose[max(0, word.start - 4) : word.start]
    if re.search(r"[A-Za-z] $", lead):
        return False
    if not word.of(prose).isalpha() or _SAID_OF_NAME.match(prose, word.end):
        return True
    return bool(_BEFORE_NAME.search(lead)) and not _KIND_OF_THING.match(prose, word.end)
