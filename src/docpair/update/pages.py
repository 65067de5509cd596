"""The changes that bear on one page, and the edits that follow from them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from docpair.conventions.forms import either
from docpair.conventions.model import format_params
from docpair.docstrings import aliases_of
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.rules._aliases import is_in_place, lacking_aliases, tells_of_alias
from docpair.rules._differences import as_declared, compare
from docpair.rules._overloads import true_signature
from docpair.rules._signatures import Params, is_one_of_several, leaves_it_to_another, source_params, stated_params
from docpair.rules.base import Context
from docpair.rules.repair.plan import Repair, plan_repair
from docpair.rules.repair.target import find_renames, is_same
from docpair.source import Api
from docpair.text.span import Edit, apply_edits
from docpair.update.marking import Marker, Outcome
from docpair.update.model import Action, Change
from docpair.update.rewrites import Rewrite, find_rewrites


class Versions(NamedTuple):
    """A part's API in the two sources. With no `old`, the page is compared with `new` alone."""

    old: Api | None
    new: Api


class PageUpdate:
    """`apis` has the parts to look at, by their index. `committed` is the page of the last commit, if that differs."""

    def __init__(self, page: Page, apis: Mapping[int, Versions], context: Context, committed: Page | None) -> None:
        self.page, self.apis, self.context, self.committed = page, apis, context, committed
        self.text_edits: list[Edit] = []
        changes = [change for index, versions in apis.items() for change in self._changes(page.parts[index], *versions)]
        # A title that is no signature holds up only its own method.
        untitled = {part.name for part in page.parts if part.member and stated_params(part, None) is None}
        self.is_blocked = any(change.problem and change.api not in untitled for change in changes)
        self.changes = [
            change._replace(action="manual") if self.is_blocked and change.is_pending else change for change in changes
        ]

    def updated_text(self) -> str:
        """The texts go first, while the items still have the names by which the old docstring knows them."""
        if self.is_blocked:
            return self.page.text
        page = Page(self.page.path, apply_edits(self.page.text, self.text_edits)) if self.text_edits else self.page
        if [part.name for part in page.parts] != [part.name for part in self.page.parts]:
            page = self.page
        repairs = (
            plan_repair(page, page.parts[index], new, self.context, old) for index, (old, new) in self.apis.items()
        )
        return apply_edits(page.text, [edit for repair in repairs for edit in repair.edits])

    def _changes(self, part: Part, old: Api | None, new: Api) -> Iterator[Change]:
        repair = plan_repair(self.page, part, new, self.context, old)
        yield from self._signature(part, old, new, repair)
        yield from self._aliases(part, old, new, repair)
        if old and not part.overload and (is_in_place(part) or not leaves_it_to_another(self.page, part)):
            yield from self._texts(part, old, new)

    def _signature(self, part: Part, old: Api | None, new: Api, repair: Repair) -> Iterator[Change]:
        declared, true = stated_params(part, new), true_signature(self.page, part, new)
        if old:
            differs = has_other_signature(old, new) and (not part.overload or repair.follows_signature)
        elif declared is None or true is None:
            differs = repair.problem is not None and true is not None
        else:
            differs = (
                repair.follows_signature
                or bool(repair.problem)
                or any(compare(declared, as_declared(true, declared, new), new))
            )
        if not differs:
            return
        action: Action = "manual" if repair.problem or (repair.left and not repair.follows_signature) else "none"
        if repair.follows_signature:
            action = (
                "mark"
                if sum(edit.text.count("【") - edit.span.of(self.page.text).count("【") for edit in repair.edits)
                else "apply"
            )
        written = part.declaration.span if part.declaration else part.span
        before = _shown(old) if old else None if declared is None else f"({format_params(declared)})"
        zh = " ".join(written.of(self.page.text).split()) if part.declaration else None
        yield Change(
            part.name,
            "signature",
            action,
            None,
            self.page.path,
            self._line(written.start),
            before,
            _shown(new),
            zh,
            repair.problem,
        )

    def _aliases(self, part: Part, old: Api | None, new: Api, repair: Repair) -> Iterator[Change]:
        lacking, now = lacking_aliases(self.page, part, new), aliases_of(new)
        earlier = (
            aliases_of(old)
            if old
            else {name: [one for one in now[name] if one not in lacking.get(name, ())] for name in now}
        )
        items = {name: item for item in part.items for name in item.entry.names}
        for name in dict.fromkeys((*now, *earlier)):
            before, after = earlier.get(name, ()), now.get(name, ())
            if set(before) == set(after) or (part.overload and name not in lacking):
                continue
            item = items.get(name)
            is_stale = any(tells_of_alias(self.page, part, name, alias) for alias in before if alias not in after)
            action: Action = (
                "apply"
                if name in repair.aliased
                else "manual"
                if is_stale or (repair.problem and name in lacking)
                else "none"
            )
            line = self._line(
                item.name.start if item else part.declaration.span.start if part.declaration else part.span.start
            )
            zh = item.description.of(self.page.text) if item else None
            problem = repair.problem if action == "manual" else None
            yield Change(
                part.name,
                "alias",
                action,
                f"param:{name}",
                self.page.path,
                line,
                either(before) or None,
                either(after) or None,
                zh,
                problem,
            )

    def _texts(self, part: Part, old: Api, new: Api) -> Iterator[Change]:
        before, after = source_params(old), source_params(new)
        renames = find_renames(before, after, old, new) if before and after else {}
        rewrites = [
            rewrite for rewrite in find_rewrites(old, new, renames) if not _is_told_by_signature(rewrite, before, after)
        ]
        if not rewrites:
            return
        parts = self.page.own_parts if is_one_of_several(self.page, part) else [part]
        markers = [Marker(self.page, one, old, new, self.context, self._committed(one)) for one in parts]
        for rewrite in rewrites:
            # Each declaration has its own list, and the other passages stand under one of them.
            having = [marker for marker in markers if marker.pair_of(rewrite.old)]
            for marker in (having if rewrite.passage.kind == "param" else having[:1]) or markers[:1]:
                pair = marker.pair_of(rewrite.old)
                outcome = Outcome("none") if is_in_place(part) and not pair else marker.follow(rewrite)
                zh = pair.zh if pair else None
                start = zh.span.start if zh else outcome.edits[0].span.start if outcome.edits else part.span.start
                yield Change(
                    part.name,
                    "cosmetic" if rewrite.is_cosmetic else "text",
                    self._take(outcome),
                    rewrite.passage.part,
                    self.page.path,
                    self._line(start),
                    rewrite.old and rewrite.old.text,
                    rewrite.new and rewrite.new.text,
                    zh and zh.text,
                )

    def _take(self, outcome: Outcome) -> Action:
        """Two paragraphs of English may have one of Chinese, which can be marked only once."""
        spans = [edit.span for edit in self.text_edits]
        if any(one.start < span.end and span.start < one.end for span, _ in outcome.edits for one in spans):
            return "manual"
        self.text_edits += outcome.edits
        return outcome.action

    def _committed(self, part: Part) -> Part | None:
        if self.committed is None:
            return None
        index = [other for other in self.page.parts if other.name == part.name].index(part)
        return next(iter([other for other in self.committed.parts if other.name == part.name][index:]), None)

    def _line(self, offset: int) -> int:
        return self.page.doc.lines.number(offset)


def has_other_signature(old: Api, new: Api) -> bool:
    """An overload counts only for the names in it, since most are there for type checkers."""
    if old.call_params is None or new.call_params is None:
        return False
    ways = [
        {tuple(param.name for param in params) for params in (api.call_params or (), *api.overloads)}
        for api in (old, new)
    ]
    has_new_way = any(not set(way) <= {param.name for param in old.call_params} for way in ways[1] - ways[0])
    return (
        has_new_way
        or not _are_same(old.call_params, new.call_params)
        or not _are_same(old.params or (), new.params or (), skip=1)
    )


def _are_same(before: Params, after: Params, skip: int = 0) -> bool:
    names = [[param.name for param in side[skip:]] for side in (before, after)]
    return names[0] == names[1] and all(map(is_same, before[skip:], after[skip:]))


def _is_told_by_signature(rewrite: Rewrite, before: Params | None, after: Params | None) -> bool:
    """A default that changed in the signature is changed in the docstring too."""
    if not rewrite.is_mechanical or rewrite.dtypes:
        return False
    names = {*rewrite.passage.names, *(rewrite.old.names if rewrite.old else ())}
    return len({param.default for param in (*(before or ()), *(after or ())) if param.name in names}) > 1


def _shown(api: Api) -> str | None:
    """Write the signature, and the other ways to call the API if that says too little."""
    if api.call_params is None:
        return None
    names = {param.name for param in api.call_params}
    others = [params for params in api.overloads if not {param.name for param in params} <= names]
    return "\n".join(dict.fromkeys(f"({format_params(params)})" for params in (api.call_params, *others)))
