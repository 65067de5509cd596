"""What the declaration and the source each say of a part's parameters."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from docpair.conventions.forms import ALIAS
from docpair.conventions.model import Param
from docpair.pages.items import Item
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.pairing.parts import api_name
from docpair.rules.base import Context, shared

if TYPE_CHECKING:
    from docpair.source import Api

Params = tuple[Param, ...]


def api_of(page: Page, part: Part, context: Context) -> "Api | None":
    if part not in context.apis:
        context.apis[part] = context.api(api_name(page, part, context.source)) if context.source else None
    return context.apis[part]


def declared_params(part: Part, api: "Api | None") -> Params | None:
    """Return the declared parameters as a caller passes them: without `self`, or the Tensor of a Tensor method."""
    params = part.declaration.params if part.declaration else None
    if not params:
        return params
    if not part.member and params[0].name != "self":
        return params
    bound = {"self", "cls"}
    if part.member and api and api.params and api.call_params is not None and len(api.params) > len(api.call_params):
        bound |= {api.params[0].name} - {param.name for param in api.call_params}
    return params[1:] if params[0].name in bound else params


def other_ways(api: "Api") -> dict[tuple[str, ...], Params]:
    """Most overloads are there for type checkers. Those with a name of their own are other ways to call the API."""
    names = {param.name for param in api.call_params or ()}
    ways = {tuple(param.name for param in params): params for params in api.overloads}
    return {way: params for way, params in ways.items() if not names.issuperset(way)}


def is_one_of_several(page: Page, part: Part) -> bool:
    """Tell whether the page declares the part's API more than once."""
    return not part.member and len(page.parts) > 1 and page.parts[1].overload


def stated_params(part: Part, api: "Api | None") -> Params | None:
    """As `declared_params`. A class with no parameters needs no brackets, while a method's title may leave them out."""
    declaration = part.declaration
    if declaration and declaration.brackets is None and not part.member and not declaration.flaws:
        return ()
    return declared_params(part, api)


def leaves_it_to_another(page: Page, part: Part) -> bool:
    """An in-place API, a second name or a Tensor method may just link the page that has the details."""
    if part.member:
        return not part.items and "请参考 :ref:" in part.span.of(page.text)
    links = any(word in block.text.of(page.text) for block in part.description for word in (":ref:", f"的{ALIAS}"))
    return part.name.endswith("_") or (links and not part.section("returns") and not part.section("parameters"))


def is_only_a_pointer(page: Page, part: Part) -> bool:
    """A second name's one line, or a Tensor method that points to its function, translates nothing."""
    is_one_line = len(part.description) <= 1 and not part.sections and not part.name.endswith("_")
    return (part.member or is_one_line) and leaves_it_to_another(page, part)


def source_params(api: "Api | None") -> Params | None:
    """Return the source's parameters, unless it takes anything and leaves the matter to its body."""
    if api is None or api.call_params is None or api.is_enum or api.kind not in ("function", "class"):
        return None
    params = api.call_params
    return None if params and params[0].kind == "VAR_POSITIONAL" and params[0].name == "args" else params


@shared
def true_params(page: Page, context: Context) -> Iterator[tuple[Item, Param, "Api | None"]]:
    """Pair each item that names one parameter with that parameter: the source's if it is known, else as declared."""
    for part in (part for part in page.parts if part.items):
        api = api_of(page, part, context)
        declared = {param.name: param for param in declared_params(part, api) or ()}
        in_source = {param.name: param for param in source_params(api) or ()}
        # With several signatures, the page has chosen one.
        known = declared if (api and other_ways(api)) or is_one_of_several(page, part) else declared | in_source
        for item in part.items:
            param = known.get(item.entry.names[0]) if len(item.entry.names) == 1 else None
            if param and not param.variadic:
                yield item, param, api if param is in_source.get(param.name) else None


def default_spellings(param: Param, api: "Api | None") -> list[str]:
    """Return a default as it is written and, if the source names a constant, as that constant's value."""
    worked_out = [other.default for other in api.params or () if other.name == param.name] if api else []
    return [default for default in (param.default, *worked_out) if default is not None]
