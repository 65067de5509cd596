from collections.abc import Iterator

from docpair.docstrings import aliases_of
from docpair.pages.items import Item
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.rules._aliases import listed_by_alias
from docpair.rules._overloads import true_signature
from docpair.rules._signatures import Params, api_of, declared_params
from docpair.rules.base import Context, Fault, rule
from docpair.rules.repair import whole_fix
from docpair.text.span import Span

# A fault, with the parameters that a repair has to settle. None stands for one that no repair ends.
Found = tuple[Fault, list[str] | None]
_MOST_TO_MATCH = 200
_ALIKE = 0.75


@rule("error", "api")
def params_mismatch(page: Page, context: Context) -> Iterator[Fault]:
    for part in page.parts:
        if part.declaration and part.declaration.params is not None and (part.items or part.section("parameters")):
            api = api_of(page, part, context)
            in_source = true_signature(page, part, api)
            listed = [name for item in part.items for name in item.entry.names]
            if all(listed == [param.name for param in params] for params in (part.declaration.params, in_source or ())):
                continue
            aliases = {alias for names in aliases_of(api).values() for alias in names} if api else set()
            if api and aliases:
                aliases -= listed_by_alias(part, part.declaration.params, api).keys()
            if api and api.params and api.call_params is not None and len(api.params) > len(api.call_params):
                # The text of a Tensor method may describe the Tensor itself.
                aliases.add(api.params[0].name)
            true_names = None if in_source is None else [param.name for param in in_source]
            params = declared_params(part, api) or ()
            faults = list(_compare(page, part, params, true_names, aliases))
            if api and in_source and not api.overloads and not any(param.variadic for param in in_source):
                faults += _gone(part, [param.name for param in params if param.name not in aliases], true_names or [])
            for fault, names in faults:
                # With no source, either side may be the wrong one.
                fixable = in_source is not None and names is not None
                yield fault._replace(fix=whole_fix(page, part, context, *names or ())) if fixable else fault


def _gone(part: Part, declared: list[str], true: list[str]) -> Iterator[Found]:
    """Find the items that are out of date together with the declaration. A mere misspelling in both is one error."""
    from difflib import get_close_matches

    assert part.declaration
    lacking = [name for name in true if name not in declared]
    for item in part.items:
        if (name := item.entry.names[0]) in declared and name not in true:
            fault = Fault(item.name, f"源码中没有参数 {name}", f"The source has no parameter {name}")
            if get_close_matches(name, lacking, 1, _ALIKE):
                fault = fault.unless_reported("signature-mismatch", at=part.declaration.span)
            yield fault, [name]


def _compare(page: Page, part: Part, params: Params, true: list[str] | None, aliases: set[str]) -> Iterator[Found]:
    assert part.declaration
    declaration = part.declaration.span
    written = {param.name for param in part.declaration.params or ()}
    declared = [param.name for param in params if not param.variadic]
    # The keys of `**kwargs` may be listed as parameters, each more than once.
    is_closed = len(declared) == len(params)
    listed: dict[str, Item] = {}
    for item in part.items:
        # An unbolded word may be one of a parameter's values, listed beside it.
        is_parameter = (item.style == "bold" or item.type is not None) and not _is_alias_note(item)
        for name in item.entry.names:
            if name in written or (is_parameter and name not in ("self", "cls", *aliases)):
                first = listed.setdefault(name, item)
                if is_closed and is_parameter and first is not item and _in_one_list(part, first, item):
                    yield Fault(item.name, f"参数 {name} 列出了两次", f"The parameter {name} is listed twice"), None

    undeclared = [name for name in listed if name not in written and is_closed]
    unlisted = [name for name in declared if name not in listed and not _is_mentioned_in_bold(page, part, name)]
    section = part.section("parameters")
    # A list that is replaced by a pointer to another page, or is written as prose, leaves nothing out.
    if not part.items and section and section.body.of(page.text).strip(" \n-。") not in ("", "无"):
        unlisted = []
    # The names on which the source sides with the list.
    disputed = [name for name in (*undeclared, *unlisted) if true is not None and (name in true) == (name in listed)]
    if disputed:
        yield (
            Fault(
                declaration,
                f"声明与参数列表在 {'、'.join(disputed)} 上不一致，源码与列表相同",
                f"The declaration and the list disagree on {', '.join(disputed)}; the source agrees with the list",
            ).unless_reported("signature-mismatch"),
            disputed,
        )
    undeclared, unlisted = ([name for name in names if name not in disputed] for names in (undeclared, unlisted))
    misnamed = _misnamed(undeclared, unlisted, list(listed), declared)
    for name in undeclared:
        if meant := misnamed.get(name):
            unlisted.remove(meant)
            fault = Fault(
                listed[name].name, f"声明中 {name} 叫作 {meant}", f"In the declaration, {name} is named {meant}"
            )
            yield fault, [name, meant]
        else:
            yield Fault(listed[name].name, f"声明中没有参数 {name}", f"The declaration has no parameter {name}"), [name]

    # A missing item is reported where it would go.
    gaps: dict[Span, list[str]] = {}
    place = section.heading if section else declaration
    for name in declared:
        if name in listed:
            place = page.doc.row_span(listed[name].block.last)
        elif name in unlisted:
            gaps.setdefault(place, []).append(name)
    for place, names in gaps.items():
        yield (
            Fault(place, f"参数列表在此之后缺少 {'、'.join(names)}", f"The list lacks {', '.join(names)} after this"),
            names,
        )

    # No caller depends on the order of keyword-only parameters.
    positional = [param.name for param in params if param.kind.startswith("POSITIONAL") and param.name in listed]
    yield from _order(positional, listed, true, declaration)


def _misnamed(undeclared: list[str], unlisted: list[str], listed: list[str], declared: list[str]) -> dict[str, str]:
    """Map each item that stands for a missing one to that one: it is spelt nearly so, or alone takes its place."""
    if not (undeclared and unlisted) or len(listed) + len(declared) > _MOST_TO_MATCH:
        return {}
    from difflib import SequenceMatcher, get_close_matches

    found = {}
    for tag, start, end, other_start, other_end in SequenceMatcher(None, listed, declared, False).get_opcodes():
        is_one_for_one = tag == "replace" and end - start == other_end - other_start == 1
        if is_one_for_one and listed[start] in undeclared and declared[other_start] in unlisted:
            found[listed[start]] = declared[other_start]
    for name in (name for name in undeclared if name not in found):
        free = [other for other in unlisted if other not in found.values()]
        # `stride` may stand for `stride1` and `stride2` together.
        if len(near := get_close_matches(name, free, 2, _ALIKE)) == 1:
            found[name] = near[0]
    return found


def _in_one_list(part: Part, first: Item, second: Item) -> bool:
    return part.section_at(first.name.start) is part.section_at(second.name.start)


def _order(declared: list[str], listed: dict[str, Item], true: list[str] | None, declaration: Span) -> Iterator[Found]:
    in_list = [name for name in listed if name in declared]
    if in_list == declared or any(len(item.entry.names) > 1 for item in listed.values()):
        return
    written, wanted = next(pair for pair in zip(in_list, declared, strict=True) if pair[0] != pair[1])
    if true is not None and [name for name in true if name in in_list] == in_list:
        yield (
            Fault(
                declaration,
                f"声明的参数顺序与列表和源码不同：{written} 应在 {wanted} 之前",
                f"The list and the source have {written} before {wanted}, and the declaration does not",
            ).unless_reported("signature-mismatch"),
            [],
        )
    else:
        yield (
            Fault(
                listed[written].name,
                f"参数顺序与声明不同：{wanted} 应在 {written} 之前",
                f"The declaration has {wanted} before {written}, and the list does not",
            ),
            [],
        )


def _is_alias_note(item: Item) -> bool:
    return item.type is None and "别名" in item.entry.description[:40]


def _is_mentioned_in_bold(page: Page, part: Part, name: str) -> bool:
    """An item that is indented too far is there all the same."""
    return any(f"**{name}**" in item.extent.of(page.text) for item in part.items)
