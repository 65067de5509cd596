"""The edits that bring one part of a page in step with its API."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from docpair.conventions import forms
from docpair.conventions.model import Param, format_params
from docpair.docstrings import aliases_of, docstring_of
from docpair.pages.items import Item
from docpair.pages.marks import has_mark, mark_rewritten, new_mark
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.pairing.terms import Terms
from docpair.pairing.wording import chinese_sentences, read_english
from docpair.rules._aliases import (
    add_to_item,
    alias_note,
    append_sentence,
    drop_from_item,
    is_in_place,
    lacking_aliases,
    listed_by_alias,
)
from docpair.rules._defaults import as_text, contradicts, marker_edit, stated_defaults
from docpair.rules._overloads import true_signature
from docpair.rules._signatures import Params, default_spellings, leaves_it_to_another, stated_params
from docpair.rules._values import same_value
from docpair.rules.base import Context
from docpair.rules.repair.items import default_edits, rename_edits
from docpair.rules.repair.lists import KINDS, Lists, Unreadable, has_unread_bullets
from docpair.rules.repair.target import Target, are_alike, toward_change, toward_source
from docpair.rules.writing.markup import sound_line
from docpair.rules.writing.translator import Translator
from docpair.source import Api, Source
from docpair.text.messages import Msg
from docpair.text.span import Edit, Span
from docpair.text.width import width

# A section this short, with a link in it, sends the reader to another page.
_POINTER_LENGTH = 200


class Repair(NamedTuple):
    """`left` has the parameters on which the page still differs, and `aliased` those whose aliases it changes.

    `follows_signature` is set if it changes anything else. With a `problem` there are no edits.
    """

    edits: tuple[Edit, ...] = ()
    left: frozenset[str] = frozenset()
    aliased: frozenset[str] = frozenset()
    follows_signature: bool = False
    problem: Msg | None = None


def plan_repair(page: Page, part: Part, api: Api, context: Context, old: Api | None = None) -> Repair:
    """With `old`, touch only what changed since. Without, take the source's side wherever the two differ."""
    declared, true = stated_params(part, api), true_signature(page, part, api)
    before = true_signature(page, part, old)
    if part.declaration is None or (declared is None and not part.declaration.flaws):
        return Repair()
    if declared is None:
        return Repair(problem=Msg("无法读懂它的声明", "its declaration cannot be read"))
    if true is None or (old and before in (None, true)):
        target = Target(declared, {}, set(), set(), False, set())
    elif old and before is not None and (part.declaration.brackets or not before):
        target = toward_change(part, declared, before, true, old, api)
    else:
        # Where the page has no brackets, part of the signature would be worse than none.
        target = toward_source(part, declared, true, api, may_remove=old is None and is_current(context.source))
    if old:
        known = {alias for aliases in aliases_of(old).values() for alias in aliases}
        heads = {alias: name for alias, name in listed_by_alias(part, declared, api).items() if alias not in known}
        target = target._replace(renamed=heads | target.renamed)
    try:
        return _Planner(page, part, api, old, context, declared, target).plan()
    except Unreadable as error:
        return Repair(problem=error.message)


def is_current(source: Source | None) -> bool:
    """Tell whether the source is a checkout or a pull request, and no release that the docs may have overtaken."""
    if source is None or source.layout != "checkout":
        return False
    return source.version in ("develop", "0.0.0") or source.location.endswith("python")


class _Planner:
    def __init__(
        self, page: Page, part: Part, api: Api, old: Api | None, context: Context, declared: Params, target: Target
    ) -> None:
        self.page, self.part, self.api, self.old, self.context = page, part, api, old, context
        self.declared, self.target = declared, target
        self.left = set(target.left)
        self.aliased: set[str] = set()
        # All three go by the names that the parameters are to have.
        self.before = {target.renamed.get(param.name, param.name): param for param in declared}
        self.params = {param.name: param for param in target.params}
        self.items = {target.renamed.get(name, name): item for item in part.items for name in item.entry.names}

    def plan(self) -> Repair:
        aliases = list(self.follow_aliases())
        renames = (rename_edits(self.page, self.part, *names) for names in self.target.renamed.items())
        edits: list[Edit] = []
        # Nothing more changes inside a passage that is being marked.
        for edit in chain(self.follow_defaults(), self.doubt_renames(), aliases, *renames):
            if not any(_overlap(edit.span, other.span) for other in edits):
                edits.append(edit)
        edits = [*self.declaration(), *self.follow_list(edits)]
        ordered = tuple(sorted(edits, key=lambda edit: edit.span))
        return Repair(ordered, frozenset(self.left), frozenset(self.aliased), edits != aliases)

    def declaration(self) -> Iterator[Edit]:
        declaration, params = self.part.declaration, tuple(self.params.values())
        assert declaration
        if params == self.declared:
            return
        # `self`, or the Tensor of a Tensor method, stays if the page has it.
        written = declaration.params or ()
        signature = f"({format_params(written[: len(written) - len(self.declared)] + params)})"
        brackets = declaration.brackets or Span(declaration.name_span.end, declaration.name_span.end)
        if declaration.kind != "title":
            yield Edit(brackets, signature)
            return
        signature = forms.escape_title(signature)
        yield Edit(brackets, signature)
        columns = width(declaration.span.of(self.page.text)) + width(signature) - width(brackets.of(self.page.text))
        yield from self.page.doc.lengthen_underline(declaration.block, columns)

    def follow_defaults(self) -> Iterator[Edit]:
        for name, param in self.params.items():
            before, item = self.before.get(name), self.items.get(name)
            if item is None or len(item.entry.names) > 1 or param.variadic:
                continue
            if before and before.default == param.default and not self.states_the_old_default(item, param):
                continue
            edits = default_edits(self.page, item, before, default_spellings(param, self.api))
            if edits is not None:
                yield from edits
            elif self.old or before is None or before.default is None:
                yield from self.mark_default(item, param)
            else:
                # The item explains the old value, so the declaration keeps it too until a person rewrites both.
                self.params[name] = param._replace(default=before.default)
                self.left.add(name)

    def states_the_old_default(self, item: Item, param: Param) -> bool:
        """Someone may have brought the declaration up to date, and not the item."""
        earlier = [one.default for one in self.old.call_params or () if one.name == param.name] if self.old else []
        if not earlier or earlier[0] is None or param.default is None or same_value(earlier[0], param.default):
            return False
        stated = [found["value"] for found in stated_defaults(self.page, item)]
        return any(contradicts(value, [param.default]) and not contradicts(value, [earlier[0]]) for value in stated)

    def mark_default(self, item: Item, param: Param) -> Iterator[Edit]:
        yield from filter(None, [marker_edit(self.page, item, optional=param.default is not None)])
        if has_mark(item.description.of(self.page.text)):
            return
        entry = docstring_of(self.api).entry(param.name)
        fact = "It has no default." if param.default is None else f"Default: {as_text(param.default)}."
        english = sound_line(entry.description, self.context) if entry else ""
        if english and not re.search(r"\bdefault", english, re.I):
            english = f"{english} {fact}"
        mark = mark_rewritten(self.page.doc, item.description, english) if english else None
        yield mark or append_sentence(self.page, item, new_mark(fact))

    def doubt_renames(self) -> Iterator[Edit]:
        """With no older source, a name's place is all that speaks for a rename. The English has to agree."""
        for old, new in self.target.renamed.items() if self.old is None else ():
            item, entry = self.items.get(new), docstring_of(self.api).entry(new)
            if (
                not (item and entry and old in item.entry.names)
                or are_alike(old, new)
                or old in aliases_of(self.api).get(new, ())
            ):
                continue
            before = self.before.get(new)
            chinese = chinese_sentences(item.entry.description, is_parameter=True)
            english = read_english(entry.description).sentences
            is_unrelated = english and Terms("。".join(chinese)).words.isdisjoint(Terms(". ".join(english)).words)
            if before and before.name == old and is_unrelated and before.default == self.params[new].default:
                line = sound_line(entry.description, self.context)
                yield from filter(None, [mark_rewritten(self.page.doc, item.description, line)])

    def follow_aliases(self) -> Iterator[Edit]:
        now, earlier = aliases_of(self.api), aliases_of(self.old) if self.old else {}
        lacking = lacking_aliases(self.page, self.part, self.api, self.target.renamed)
        added = {
            name: [one for one in aliases if one not in earlier.get(name, ())] for name, aliases in lacking.items()
        }
        added = {name: aliases for name, aliases in added.items() if aliases}
        self.aliased.update(added)
        if added and is_in_place(self.part):
            yield alias_note(self.page, self.part, added)
        for name, item in self.items.items():
            gone = [one for one in earlier.get(name, ()) if one not in now.get(name, ()) and name in self.params]
            if dropped := gone and drop_from_item(self.page, item, gone, added.get(name, ())):
                self.aliased.add(name)
                yield dropped
            elif name in added:
                yield add_to_item(self.page, item, added[name])

    def follow_list(self, inner: list[Edit]) -> list[Edit]:
        target, new = self.target, self.unlisted()
        homes = {name: self.home(param) for name, param in self.params.items() if name in self.items or name in new}
        moved = [
            name for name, item in self.items.items() if homes.get(name, self.section_of(item)) != self.section_of(item)
        ]
        listed = [name for name in self.items if name in homes]
        is_grouped = any(len(item.entry.names) > 1 for item in self.part.items)
        reorders = target.reorders and not is_grouped and listed != [name for name in homes if name in listed]
        removed = {name for name in target.removed if name in self.items}
        if not (new or moved or reorders or removed):
            return inner
        if grouped := [name for name in (*moved, *removed) if len(self.items[name].entry.names) > 1]:
            raise Unreadable(
                f"{grouped[0]} 与其他参数写在同一项中", f"{grouped[0]} shares its item with another parameter"
            )
        lists = Lists(self.page, self.part)
        texts = {name: self.new_item(name) if self.context.wants_edits else name for name in new}
        wanted = {kind: [name for name in homes if homes[name] == kind] for kind in KINDS}
        return lists.rewrite(inner, wanted, texts, target.renamed, removed, reorders=reorders)

    def new_item(self, name: str) -> str:
        translator = Translator(None, self.context, self.api, self.page.path)
        return translator.item(self.params[name], docstring_of(self.api).entry(name))

    def unlisted(self) -> list[str]:
        """Return the parameters that get a new item."""
        text = self.page.text
        names = [
            name
            for name, param in self.params.items()
            if name in self.target.changed
            and name not in self.items
            and (not param.variadic or name not in self.before)
            # An item that is indented too far is there all the same.
            and not any(f"**{name}**" in item.extent.of(text) for item in self.part.items)
        ]
        sections = [section for section in self.part.sections if section.kind in KINDS]
        if not names or not sections:
            return names if not self.declared and not leaves_it_to_another(self.page, self.part) else []
        for section in sections:
            body = section.body.of(text)
            has_items = any(self.section_of(item) == section.kind for item in self.part.items)
            if not has_items and body.strip(" \n-。") not in ("", "无"):
                if ":ref:" in body and len(body) < _POINTER_LENGTH:
                    return []
                raise Unreadable("参数不是以列表的形式写的", "its parameters are not written as a list")
        # A bullet that cannot be read may be about a parameter that was declared all along.
        if (declared := [name for name in names if name in self.before]) and has_unread_bullets(self.page, self.part):
            raise Unreadable(
                f"有的列表项无法读懂，可能是 {declared[0]} 的", f"an item cannot be read, perhaps that of {declared[0]}"
            )
        return names

    def home(self, param: Param) -> forms.SectionKind:
        """An item moves only if its parameter's kind does. A new one follows the page's way with such parameters."""
        by_keyword, before, item = param.kind == "KEYWORD_ONLY", self.before.get(param.name), self.items.get(param.name)
        if item and (before is None or (before.kind == "KEYWORD_ONLY") == by_keyword):
            return self.section_of(item)
        if param.kind == "VAR_KEYWORD":
            return "keywords" if self.part.section("keywords") else "parameters"
        mixed = any(one.kind == "KEYWORD_ONLY" and name in self.items for name, one in self.before.items())
        return "keywords" if by_keyword and (self.part.section("keywords") or not mixed) else "parameters"

    def section_of(self, item: Item) -> forms.SectionKind:
        section = self.part.section_at(item.name.start)
        return section.kind if section else "parameters"


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
