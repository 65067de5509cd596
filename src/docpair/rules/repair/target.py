"""What a declaration is to become. The docs run ahead of every release, so a parameter goes only with proof."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple, get_args

from docpair.conventions.model import Param, ParamKind
from docpair.docstrings import aliases_of, docstring_of
from docpair.pages.parts import Part
from docpair.pairing.wording import read_english
from docpair.rules._aliases import listed_by_alias
from docpair.rules._differences import as_declared, compare, defaults_differ, same_places
from docpair.rules._signatures import Params, default_spellings
from docpair.rules._values import same_value, tidy
from docpair.source import Api

_KIND_ORDER = get_args(ParamKind)
# How alike two descriptions have to be for one parameter to have taken the other's place, or any place.
_ALIKE, _SAME = 0.5, 0.85


class Target(NamedTuple):
    """`changed` has the parameters, by their new names, whose items follow the source. `left` stay different."""

    params: Params
    renamed: dict[str, str]
    removed: set[str]
    changed: set[str]
    reorders: bool
    left: set[str]


def toward_source(part: Part, declared: Params, true: Params, api: Api, *, may_remove: bool) -> Target:
    """Take the source's side on everything. A release cannot show that a parameter went or was renamed."""
    true = as_declared(true, declared, api)
    found, listed = compare(declared, true, api), [name for item in part.items for name in item.entry.names]
    ours, theirs = _by_name(declared), _by_name(true)
    renamed = {
        old: new
        for old, new in found.renamed.items()
        if (new in listed and old not in listed) or (may_remove and _may_be_one(ours[old], theirs[new]))
    }
    doubtful = {} if may_remove else {old: new for old, new in found.renamed.items() if old not in renamed}
    extra = set(found.extra) - renamed.keys()

    is_closed = not any(param.variadic for param in (*declared, *true))
    strays = [name for name in _listed_parameters(part, api) if is_closed and name not in ours and name not in theirs]
    unlisted = [name for name in theirs if name not in listed and name not in renamed.values()]
    for old, new in same_places(listed, list(theirs), strays, unlisted).items():
        if new in ours or are_alike(old, new):
            renamed[old] = new
        elif not may_remove:
            doubtful[old] = new
    renamed |= {alias: name for alias, name in listed_by_alias(part, declared, api).items() if name in unlisted}
    strays = [name for name in strays if name not in renamed]
    extra.update(strays)
    # An item under an unknown name may be the very one that seems to be missing.
    if strays and not may_remove:
        doubtful |= {name: name for name in unlisted if name in ours and name not in renamed.values()}

    changed = {name for name in theirs if name in ours or name in found.missing} - set(doubtful.values())
    changed.update(renamed.values())
    changed |= {name for name in theirs if name.startswith("_") and docstring_of(api).entry(name)}
    removed, left = (extra, set()) if may_remove else (set(), extra | set(doubtful.values()))
    return _merged(declared, true, api, Target((), renamed, removed, changed, True, left))


def toward_change(part: Part, declared: Params, before: Params, true: Params, old: Api, api: Api) -> Target:
    """Make on the page the change from `before` to `true`, and leave alone whatever else differs."""
    ours, earlier, theirs = _by_name(declared), _by_name(before), _by_name(true)
    renames = find_renames(before, true, old, api)
    on_page = ours.keys() | {name for item in part.items for name in item.entry.names}
    renamed = {name: new for name, new in renames.items() if name in on_page and not {name, new} <= ours.keys()}
    doc = docstring_of(api)
    # A parameter may have moved into `**kwargs`.
    has_keys = any(param.variadic for param in true)
    went = {name for name in earlier if name not in theirs and not (has_keys and doc.entry(name))}
    earlier = {renames.get(name, name): param for name, param in earlier.items()}
    changed = {name for name, param in theirs.items() if name not in earlier or not is_same(earlier[name], param)}
    changed = {name for name in changed if not (name.startswith("_") or theirs[name].variadic) or doc.entry(name)}
    reorders = [name for name in earlier if name in theirs] != [name for name in theirs if name in earlier]
    target = Target((), renamed, (went & on_page) - renamed.keys(), changed | set(renamed.values()), reorders, set())
    stale = {name for name in changed & earlier.keys() & ours.keys() if ours[name].default == earlier[name].default}
    declared = tuple(
        param._replace(default=theirs[param.name].default) if param.name in stale else param for param in declared
    )
    kept = tuple(param._replace(name=renamed.get(param.name, param.name)) for param in declared)
    return _merged(declared, as_declared(true, kept, api), api, target)


def is_same(before: Param, after: Param) -> bool:
    """Tell whether a parameter is passed as it was, and has the default that it had."""
    return before.kind == after.kind and same_value(before.default, after.default)


def find_renames(before: Params, after: Params, old: Api, new: Api) -> dict[str, str]:
    """Tell a renamed parameter from one that went while another came, by its place and its English."""
    ours, theirs = _by_name(before), _by_name(after)
    went, came = [name for name in ours if name not in theirs], [name for name in theirs if name not in ours]
    places = same_places(list(ours), list(theirs), went, came)
    renames: dict[str, str] = {}
    for name, other in ((name, other) for name in went for other in came):
        if name in renames or other in renames.values() or ours[name].variadic != theirs[other].variadic:
            continue
        texts = _english(old, name), [name if word == other else word for word in _english(new, other)]
        in_place = places.get(name) == other
        if name in new.decorator_aliases.get(other, ()):
            renames[name] = other
        elif all(texts):
            likeness = SequenceMatcher(None, *texts).ratio()
            if likeness >= _SAME or (in_place and (likeness >= _ALIKE or are_alike(name, other))):
                renames[name] = other
        elif in_place and _may_be_one(ours[name], theirs[other]):
            renames[name] = other
    return renames


def are_alike(name: str, other: str) -> bool:
    """Tell whether one name is a spelling or a shortening of the other."""
    shorter, longer = sorted((name.lower(), other.lower()), key=len)
    return (len(shorter) > 1 and shorter in longer) or SequenceMatcher(None, shorter, longer).ratio() >= _SAME


def _listed_parameters(part: Part, api: Api) -> list[str]:
    """Return the names of the items that are certainly meant as parameters of the call."""
    others = {"self", "cls", *(param.name for param in (api.params or ())[:1])}
    others.update(alias for aliases in aliases_of(api).values() for alias in aliases)
    return [name for item in part.items if item.type for name in item.entry.names if name not in others]


def _english(api: Api, name: str) -> list[str]:
    entry = docstring_of(api).entry(name)
    words = re.findall(r"\w+", " ".join(read_english(entry.description).sentences).lower()) if entry else []
    return [word for word in words[:200] if word not in ("the", "a", "an", "of", "to", "is")]


def _may_be_one(ours: Param, theirs: Param) -> bool:
    return same_value(ours.default, theirs.default)


def _merged(declared: Params, true: Params, api: Api, target: Target) -> Target:
    theirs, changed = _by_name(true), set(target.changed)
    params = _by_name(
        tuple(
            param._replace(name=target.renamed.get(param.name, param.name))
            for param in declared
            if param.name not in target.removed
        )
    )
    present = list(params)
    # A new positional parameter can be declared only behind all that come before it, in their true order.
    positional = [param.name for param in true if param.kind.startswith("POSITIONAL")]
    last = max((index for index, name in enumerate(positional) if name in changed and name not in params), default=0)
    changed.update(name for name in positional[:last] if name not in params and name not in target.left)
    reorders = target.reorders or last > 0
    is_spelt_out = any(param.kind == "VAR_POSITIONAL" and param.name not in {*params, *changed} for param in true)

    for param in (param for param in true if param.name in changed):
        ours = params.get(param.name)
        keeps_default = ours and not defaults_differ(ours.default, default_spellings(param, api))
        default = ours.default if ours and keeps_default else param.default and tidy(param.default)
        params[param.name] = Param(param.name, ours.kind if ours and is_spelt_out else param.kind, default)
    order = arranged(present, [name for name in theirs if name in params], reorders=reorders)
    # Callers count places, so a new parameter does not stand behind an optional one that only the page has.
    for index, name in enumerate(positional):
        if name in params and name not in present and order[:index] == positional[:index]:
            passed = order[index : order.index(name)]
            if all(one not in theirs and params[one].default is not None for one in passed):
                order.insert(index, order.pop(order.index(name)))
    merged = sorted((params[name] for name in order), key=lambda param: _KIND_ORDER.index(param.kind))
    return target._replace(params=tuple(merged), changed=changed, reorders=reorders)


def arranged(present: list[str], wanted: list[str], *, reorders: bool) -> list[str]:
    """Add each name of `wanted` behind the one that it follows there. Other names keep their neighbours."""
    places = {name: index for index, name in enumerate(wanted)}
    groups: dict[str, list[str]] = {"": []}
    leader = ""
    for name in present:
        leader = name if name in places else leader
        groups.setdefault(leader, []).append(name)
    if reorders:
        return [name for leader in ("", *wanted) for name in groups.get(leader, [leader])]
    leader = ""
    for name in wanted:
        if name in groups:
            leader = name
        else:
            groups[leader].append(name)
    return [name for group in groups.values() for name in group]


def _by_name(params: Params) -> dict[str, Param]:
    return {param.name: param for param in params}
