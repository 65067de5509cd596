"""Which of an API's signatures a declaration is to be compared with."""

from typing import TYPE_CHECKING

from docpair.conventions.model import Param
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.rules._signatures import Params, declared_params, is_one_of_several, source_params

if TYPE_CHECKING:
    from docpair.source import Api


def true_signature(page: Page, part: Part, api: "Api | None") -> Params | None:
    """Return what the part's declaration should have, or None if the source does not say."""
    main, declared = source_params(api), declared_params(part, api)
    if api is None or declared is None:
        return main
    siblings = [other for other in page.own_parts if other is not part] if is_one_of_several(page, part) else []
    if not api.overloads and not siblings:
        return main
    # The stubs of compiled classes are too loose to go by.
    if main is None and (api.call_params is None or any(param.variadic for param in declared)):
        return None
    # An overload that only leaves parameters out is there for type checkers, and would hide those parameters.
    overloads = [one for one in api.overloads if siblings or main is None or not _is_abridged(one, main)]
    candidates = overloads if main is None else [main, *overloads]
    if not candidates:
        return None
    names = _names(declared)
    nearest = min(candidates, key=lambda one: (len(names ^ _names(one)), _order(one) != _order(declared)))
    known = {param.name: param for param in (*declared, *(main or ()))}
    # An overload may write `...` for any default.
    nearest = tuple(
        _with_default_of(param, known.get(param.name)) if param.default == "..." else param for param in nearest
    )
    if not siblings:
        return nearest
    elsewhere = {param.name for other in siblings for param in declared_params(other, api) or ()}
    return _one_of_several(declared, nearest, elsewhere, {param.name for one in candidates for param in one})


def _one_of_several(declared: Params, nearest: Params, elsewhere: set[str], accepted: set[str]) -> Params:
    """Each declaration shows one way to call the API: it may leave out what another has, or insist on it."""
    own = {param.name: param for param in declared}
    is_open = any(param.variadic for param in nearest)
    params = [
        param._replace(default=None) if param.name in own and own[param.name].default is None else param
        for param in nearest
        if param.name in own or param.name not in elsewhere
    ]
    added = [param for param in declared if param.name in accepted - _names(nearest) and not is_open]
    return declared if added else tuple(params)


def _with_default_of(param: Param, other: Param | None) -> Param:
    return param._replace(default=other.default) if other and other.default is not None else param


def _is_abridged(overload: Params, main: Params) -> bool:
    is_closed = not any(param.variadic for param in main)
    return is_closed and _order(overload) == [name for name in _order(main) if name in _names(overload)]


def _names(params: Params) -> set[str]:
    return {param.name for param in params}


def _order(params: Params) -> list[str]:
    return [param.name for param in params]
