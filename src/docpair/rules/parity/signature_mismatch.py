from collections.abc import Iterator
from typing import TYPE_CHECKING

from docpair.conventions.forms import escape_title
from docpair.conventions.model import format_params
from docpair.docstrings import aliases_of, docstring_of
from docpair.pages.page import Page
from docpair.rules._signatures import Params, api_of, declared_params, default_spellings, source_params
from docpair.rules._values import UNKNOWN, differ, value_of
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.text.messages import Msg
from docpair.text.span import Span

if TYPE_CHECKING:
    from docpair.source import Api


@rule("error", "api")
def signature_mismatch(page: Page, context: Context) -> Iterator[Fault]:
    for part in page.parts if context.source else ():
        api = api_of(page, part, context)
        declaration, true = part.declaration, source_params(api)
        if api is None or declaration is None or true is None:
            continue
        declared, brackets = declared_params(part, api), declaration.brackets
        # A class with no parameters needs no brackets, and a method's title may be its name alone.
        if brackets is None and not part.member and not declaration.flaws:
            declared, brackets = (), Span(declaration.name_span.end, declaration.name_span.end)
        if brackets is None or declared is None or declared == true:
            continue
        differences = list(_differences(declared, true, api))
        if not differences or any(not list(_differences(declared, overload, api)) for overload in api.overloads):
            continue
        spans = dict(zip((param.name for param in declaration.params or ()), declaration.param_spans, strict=True))
        signature = f"({format_params(_keep_spellings(declared, true, api))})"
        fix = replace(brackets, escape_title(signature) if declaration.kind == "title" else signature, is_safe=False)
        for name, message in differences:
            yield Fault(spans.get(name, declaration.brackets or declaration.name_span), *message, fix)


def _differences(declared: Params, true: Params, api: "Api") -> Iterator[tuple[str, Msg]]:
    """Yield each difference, with the declared name that it is about if there is one."""
    real_name = {alias: name for name, aliases in aliases_of(api).items() for alias in aliases}
    ours = {real_name.get(param.name, param.name): param for param in declared if not param.variadic}
    theirs = {param.name: param for param in true if not param.variadic}
    open_kinds = {param.kind for param in true if param.variadic}
    # Whatever `*args` or `**kwargs` takes, a page may spell out.
    extra = [] if open_kinds else [name for name in ours if name not in theirs]
    extra += [param.starred for param in declared if param.variadic and param.kind not in open_kinds]
    missing = [name for name in theirs if name not in ours and not name.startswith("_")]
    # Some only swallow what the base class might be given, and then the docstring leaves them out too.
    undeclared = (param for param in true if param.variadic and all(param.kind != other.kind for other in declared))
    if ours.keys() <= theirs.keys():
        missing += [param.starred for param in undeclared if not theirs or docstring_of(api).entry(param.name)]
    # Once the lists differ in length, the same position says nothing.
    pairs = zip(ours, theirs, strict=True) if len(ours) == len(theirs) else ()
    renamed = {new: old for new, old in pairs if new in extra and old in missing}
    for name in extra:
        if name in renamed:
            yield name, Msg(f"源码中 {name} 叫作 {renamed[name]}", f"In the source, {name} is named {renamed[name]}")
        else:
            yield name.lstrip("*"), Msg(f"源码中没有参数 {name}", f"The source has no parameter {name}")
    for name in (name for name in missing if name not in renamed.values()):
        yield "", Msg(f"声明缺少源码中的参数 {name}", f"The declaration lacks {name}, which the source has")
    shared = [name for name in theirs if name in ours]
    # No caller depends on the order of keyword-only parameters.
    order = [name for name in shared if theirs[name].kind != "KEYWORD_ONLY"]
    if [name for name in ours if name in order] != order:
        yield "", Msg(f"源码中的参数顺序是 {', '.join(order)}", f"The source has the order {', '.join(order)}")
    for name in shared:
        written, spellings = ours[name].default, default_spellings(theirs[name], api)
        if _defaults_differ(written, spellings):
            actual = spellings[-1] if spellings else None
            yield (
                ours[name].name,
                (
                    Msg(f"源码中 {name} 的默认值是 {actual}", f"In the source, {name} has the default {actual}")
                    if actual
                    else Msg(f"源码中 {name} 没有默认值", f"In the source, {name} has no default")
                ),
            )


def _defaults_differ(written: str | None, spellings: list[str]) -> bool:
    if written is None or not spellings:
        return (written is None) != (not spellings)
    return differ(written, spellings[-1]) and (differ(written, spellings[0]) or value_of(spellings[0]) is UNKNOWN)


def _keep_spellings(declared: Params, true: Params, api: "Api") -> Params:
    written = {param.name: param.default for param in declared}
    params = []
    for param in true:
        spellings = default_spellings(param, api)
        keep = param.name in written and not _defaults_differ(written[param.name], spellings)
        params.append(param._replace(default=written[param.name]) if keep else param)
    return tuple(params)
