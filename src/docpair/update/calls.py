"""Tell of the changes to how an API is called: its signature and its aliases. `rules.repair` makes the edits."""

from collections.abc import Iterator

from docpair.conventions.forms import either
from docpair.conventions.model import format_params
from docpair.docstrings import aliases_of
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.rules._aliases import lacking_aliases, tells_of_alias
from docpair.rules._differences import as_declared, compare
from docpair.rules._overloads import true_signature
from docpair.rules._signatures import Params, other_ways, stated_params
from docpair.rules.repair.plan import Repair
from docpair.rules.repair.target import is_same
from docpair.source import Api
from docpair.update.model import Action, Change


def signature_change(page: Page, part: Part, old: Api | None, new: Api, repair: Repair) -> Change | None:
    declared = stated_params(part, new)
    if old:
        differs = _has_other_signature(old, new) and (not part.overload or repair.follows_signature)
        before = shown_signature(old)
    else:
        differs = repair.follows_signature or _page_differs(page, part, new, repair)
        before = None if declared is None else f"({format_params(declared)})"
    if not differs:
        return None
    written = " ".join(part.declaration.span.of(page.text).split()) if part.declaration else None
    change = Change(part.name, "signature", _action(page, repair), path=page.path, line=line_of(page, part))
    return change._replace(old=before, new=shown_signature(new), zh=written, problem=repair.problem)


def alias_changes(page: Page, part: Part, old: Api | None, new: Api, repair: Repair) -> Iterator[Change]:
    lacking, now = lacking_aliases(page, part, new), aliases_of(new)
    on_page = {name: [alias for alias in now[name] if alias not in lacking.get(name, ())] for name in now}
    earlier = aliases_of(old) if old else on_page
    items = {name: item for item in part.items for name in item.entry.names}
    for name in dict.fromkeys((*now, *earlier)):
        before, after = earlier.get(name, ()), now.get(name, ())
        if set(before) == set(after) or (part.overload and name not in lacking):
            continue
        change = Change(part.name, "alias", "none", f"param:{name}", page.path, line_of(page, part))
        change = change._replace(old=either(before) or None, new=either(after) or None)
        if item := items.get(name):
            change = change._replace(line=item.entry.line, zh=item.entry.description)
        if name in repair.aliased:
            change = change._replace(action="apply")
        elif repair.problem and name in lacking:
            change = change._replace(action="manual", problem=repair.problem)
        elif any(tells_of_alias(page, part, name, alias) for alias in before if alias not in after):
            change = change._replace(action="manual")
        yield change


def line_of(page: Page, part: Part) -> int:
    return page.doc.lines.number(part.declaration.span.start if part.declaration else part.span.start)


def shown_signature(api: Api | None) -> str | None:
    """Write the signature, and below it each overload that has other names."""
    if api is None or api.call_params is None:
        return None
    return "\n".join(f"({format_params(params)})" for params in (api.call_params, *other_ways(api).values()))


def _action(page: Page, repair: Repair) -> Action:
    if not repair.follows_signature:
        return "manual" if repair.problem or repair.left else "none"
    signs = sum(edit.text.count("【") - edit.span.of(page.text).count("【") for edit in repair.edits)
    return "mark" if signs > 0 else "apply"


def _page_differs(page: Page, part: Part, api: Api, repair: Repair) -> bool:
    declared, true = stated_params(part, api), true_signature(page, part, api)
    if true is None or repair.problem:
        return true is not None
    return declared is not None and any(compare(declared, as_declared(true, declared, api), api))


def _has_other_signature(old: Api, new: Api) -> bool:
    if old.call_params is None or new.call_params is None:
        return False
    # `params` has the values of the constants that defaults name.
    values = [{param.name: param for param in api.params or ()} for api in (old, new)]
    has_same_values = all(is_same(values[0][name], values[1][name]) for name in values[0].keys() & values[1].keys())
    has_same_ways = other_ways(old).keys() == other_ways(new).keys()
    return not (_are_same(old.call_params, new.call_params) and has_same_values and has_same_ways)


def _are_same(before: Params, after: Params) -> bool:
    return [param.name for param in before] == [param.name for param in after] and all(map(is_same, before, after))
