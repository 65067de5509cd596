"""The changes that bear on one page, and the edits that follow from them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from docpair.conventions.paths import MODULE_DEVICES
from docpair.docstrings import docstring_of
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.rules._aliases import is_in_place
from docpair.rules._signatures import Params, is_one_of_several, is_only_a_pointer, source_params, stated_params
from docpair.rules._types import basic_types
from docpair.rules.base import Context
from docpair.rules.repair.plan import plan_repair
from docpair.rules.repair.target import find_renames
from docpair.source import Api
from docpair.text.messages import UserError
from docpair.text.span import Edit, apply_edits
from docpair.update.calls import alias_changes, line_of, signature_change
from docpair.update.chinese import ChinesePart, Outcome
from docpair.update.marking import follow
from docpair.update.mechanical import follow_type
from docpair.update.model import Action, Change, Kind
from docpair.update.rewrites import Rewrite, find_rewrites, split, without_examples

# Each changed sentence is sought among the others.
_MOST_SENTENCES = 1000


class Versions(NamedTuple):
    """A part's API in the two sources. With no `old`, the page is compared with `new` alone."""

    old: Api | None
    new: Api


class PageUpdate:
    """`apis` has the parts to look at, by their index. `committed` is the page of `earlier_texts`, if that differs."""

    def __init__(self, page: Page, apis: Mapping[int, Versions], context: Context, committed: Page | None) -> None:
        self.page, self._apis, self._context, self._committed = page, apis, context, committed
        self._text_edits: list[Edit] = []
        changes = [change for index, versions in apis.items() for change in self._changes(page.parts[index], *versions)]
        # A title that is no signature holds up only its own method.
        untitled = {part.name for part in page.parts if part.member and stated_params(part, None) is None}
        self._is_left_whole = any(change.problem and change.api not in untitled for change in changes)
        if self._is_left_whole:
            changes = [change._replace(action="manual") if change.is_pending else change for change in changes]
        self.changes = changes

    def updated_text(self) -> str:
        """The texts go first, while the items still have the names by which the old docstring knows them."""
        if self._is_left_whole:
            return self.page.text
        page = Page(self.page.path, apply_edits(self.page.text, self._text_edits)) if self._text_edits else self.page
        edits: list[Edit] = []
        for index, (old, new) in self._apis.items():
            edits += plan_repair(page, page.parts[index], new, self._context, old).edits
        return apply_edits(page.text, edits)

    def _changes(self, part: Part, old: Api | None, new: Api) -> Iterator[Change]:
        repair = plan_repair(self.page, part, new, self._context, old)
        yield from filter(None, [signature_change(self.page, part, old, new, repair)])
        yield from alias_changes(self.page, part, old, new, repair)
        if old and old.docstring != new.docstring and not is_only_a_pointer(self.page, part):
            yield from self._texts(part, old, new) if not part.overload else ()
            yield from self._types(part, old, new)

    def _texts(self, part: Part, old: Api, new: Api) -> Iterator[Change]:
        if any(len(split(without_examples(api.docstring))) > _MOST_SENTENCES for api in (old, new)):
            raise UserError(
                f"{self.page.path}：{part.name} 的英文文档超过 {_MOST_SENTENCES} 句的上限，页面未作改动",
                f"{self.page.path}: the docstring of {part.name} is past the limit of {_MOST_SENTENCES} sentences",
            )
        before, after = source_params(old), source_params(new)
        renames = find_renames(before, after, old, new) if before and after else {}
        found = find_rewrites(old, new, renames, MODULE_DEVICES.get(part.name.rpartition(".")[0]))
        rewrites = [one for one in found if not _is_told_by_signature(one, before, after)]
        parts = self.page.own_parts if is_one_of_several(self.page, part) else [part]
        sides = [ChinesePart(self.page, one, old, new, self._context, self._at_last_commit(one)) for one in parts]
        for rewrite in rewrites:
            # Each declaration has its own list, and the other passages stand under one of them.
            having = [side for side in sides if side.pair_of(rewrite.old)]
            for side in (having if rewrite.passage.kind == "param" else having[:1]) or sides[:1]:
                yield self._text(side, rewrite)

    def _text(self, side: ChinesePart, rewrite: Rewrite) -> Change:
        pair = side.pair_of(rewrite.old)
        zh = pair.zh if pair else None
        # An in-place page leaves the details to the page of the plain API.
        outcome = Outcome("none") if is_in_place(side.part) and zh is None else follow(side, rewrite)
        lines = [self.page.doc.lines.number(edit.span.start) for edit in outcome.edits]
        line = zh.line if zh else min(lines, default=line_of(self.page, side.part))
        kind: Kind = "cosmetic" if rewrite.is_cosmetic else "text"
        change = Change(side.part.name, kind, self._take(outcome), rewrite.passage.part, self.page.path, line)
        old, new, chinese = (passage.text if passage else None for passage in (rewrite.old, rewrite.new, zh))
        return change._replace(old=old, new=new, zh=chinese)

    def _types(self, part: Part, old: Api, new: Api) -> Iterator[Change]:
        """Only the basic types count, since docstrings name the rest in ever new ways."""
        earlier, now = ({entry.names: entry.type for entry in docstring_of(api).parameters} for api in (old, new))
        for item in part.items:
            before, after = earlier.get(item.entry.names, ""), now.get(item.entry.names, "")
            old_types, new_types = basic_types(before), basic_types(after)
            if old_types and new_types and new_types not in (old_types, basic_types(item.entry.type)):
                action = self._take(follow_type(item, before, after))
                change = Change(
                    part.name, "text", action, f"param:{item.entry.names[0]}", self.page.path, item.entry.line
                )
                yield change._replace(old=f"({before})", new=f"({after})", zh=item.head.of(self.page.text))

    def _take(self, outcome: Outcome) -> Action:
        """Two paragraphs of English may have one of Chinese, which can be marked only once."""
        taken = [edit.span for edit in self._text_edits]
        if any(other.start < span.end and span.start < other.end for span, _ in outcome.edits for other in taken):
            return "manual"
        self._text_edits += outcome.edits
        return outcome.action

    def _at_last_commit(self, part: Part) -> Part | None:
        index = [other for other in self.page.parts if other.name == part.name].index(part)
        namesakes = [other for other in self._committed.parts if other.name == part.name] if self._committed else []
        return namesakes[index] if index < len(namesakes) else None


def _is_told_by_signature(rewrite: Rewrite, before: Params | None, after: Params | None) -> bool:
    """A default that changed in the signature is changed in the docstring too."""
    if not rewrite.is_mechanical or rewrite.dtypes:
        return False
    names = {*rewrite.passage.names, *(rewrite.old.names if rewrite.old else ())}
    return len({param.default for param in (*(before or ()), *(after or ())) if param.name in names}) > 1
