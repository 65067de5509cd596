"""How a declaration differs from the source's signature."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from docpair.docstrings import aliases_of, docstring_of
from docpair.rules._signatures import Params, default_spellings
from docpair.rules._values import UNKNOWN, differ, value_of

if TYPE_CHECKING:
    from docpair.source import Api


class Differences(NamedTuple):
    """Names have no stars. `renamed` maps some of `extra` to some of `missing`, by their places alone.

    `order` is the source's, if the declaration has another.
    """

    extra: list[str]
    missing: list[str]
    renamed: dict[str, str]
    order: list[str]
    defaults: list[str]
    keyword_only: list[str]


def as_declared(true: Params, declared: Params, api: "Api") -> Params:
    """Call each parameter what the page calls it, where that is as good: by an alias, or `**kw` for `**kwargs`."""
    names, starred = (
        {param.name for param in declared},
        {param.kind: param.name for param in declared if param.variadic},
    )
    aliases = aliases_of(api) if any(param.name not in names for param in true) else {}
    spare = names - {param.name for param in true}
    params = []
    for param in true:
        alias = next((alias for alias in aliases.get(param.name, ()) if alias in spare), param.name)
        params.append(param if param.name in names else param._replace(name=starred.get(param.kind, alias)))
    return tuple(params)


def compare(declared: Params, true: Params, api: "Api") -> Differences:
    """`true` has been through `as_declared`."""
    ours = {param.name: param for param in declared if not param.variadic}
    theirs = {param.name: param for param in true if not param.variadic}
    open_kinds = {param.kind for param in true if param.variadic}
    # Whatever `*args` or `**kwargs` takes, a page may spell out.
    extra = [] if open_kinds else [name for name in ours if name not in theirs]
    missing = [name for name in theirs if name not in ours and not name.startswith("_")]
    renamed = same_places(list(ours), list(theirs), extra, missing)
    extra += [param.name for param in declared if param.variadic and param.kind not in open_kinds]
    # Some only swallow what the base class might be given, and then the docstring leaves them out too.
    undeclared = (param for param in true if param.variadic and all(param.kind != other.kind for other in declared))
    if ours.keys() <= theirs.keys():
        missing += [param.name for param in undeclared if not theirs or docstring_of(api).entry(param.name)]

    shared = [name for name in theirs if name in ours]
    # No caller depends on the order of keyword-only parameters.
    order = [name for name in shared if theirs[name].kind != "KEYWORD_ONLY"]
    defaults = [name for name in shared if defaults_differ(ours[name].default, default_spellings(theirs[name], api))]
    by_keyword = [name for name in shared if theirs[name].kind == "KEYWORD_ONLY" and ours[name].kind != "KEYWORD_ONLY"]
    is_in_order = [name for name in ours if name in order] == order
    if "VAR_POSITIONAL" in open_kinds:
        # A page that spells out `*args` has no star to put before the rest.
        by_keyword = []
    return Differences(extra, missing, renamed, [] if is_in_order else order, defaults, by_keyword)


def same_places(
    ours: Sequence[str], theirs: Sequence[str], extra: Sequence[str], missing: Sequence[str]
) -> dict[str, str]:
    """Pair the names that one list has in excess with those that it lacks behind the same neighbour."""
    our_runs, their_runs = _runs(ours, set(extra), set(theirs)), _runs(theirs, set(missing), set(ours))
    pairs: dict[str, str] = {}
    for neighbour, run in our_runs.items():
        other = their_runs.get(neighbour, [])
        # New parameters are as a rule added at the end.
        if len(run) == len(other) or (len(run) < len(other) and run[-1] == ours[-1]):
            pairs.update(zip(run, other, strict=False))
    return pairs


def _runs(names: Sequence[str], odd: set[str], common: set[str]) -> dict[str, list[str]]:
    runs: dict[str, list[str]] = {}
    neighbour = ""
    for name in names:
        if name in odd:
            runs.setdefault(neighbour, []).append(name)
        elif name in common:
            neighbour = name
    return runs


def defaults_differ(written: str | None, spellings: list[str]) -> bool:
    if written is None or not spellings:
        return (written is None) != (not spellings)
    return differ(written, spellings[-1]) and (differ(written, spellings[0]) or value_of(spellings[0]) is UNKNOWN)
