from collections.abc import Iterator
from typing import TYPE_CHECKING

from docpair.pages.page import Page
from docpair.rules._differences import Differences, as_declared, compare, defaults_differ
from docpair.rules._overloads import true_signature
from docpair.rules._signatures import Params, api_of, default_spellings, stated_params
from docpair.rules.base import Context, Fault, rule
from docpair.rules.repair import whole_fix
from docpair.text.messages import Msg

if TYPE_CHECKING:
    from docpair.source import Api


@rule("error", "api")
def signature_mismatch(page: Page, context: Context) -> Iterator[Fault]:
    for part in page.parts if context.source else ():
        api = api_of(page, part, context)
        declaration, declared, true = part.declaration, stated_params(part, api), true_signature(page, part, api)
        if api is None or declaration is None or declared is None or true is None or declared == true:
            continue
        true = as_declared(true, declared, api)
        spans = dict(zip((param.name for param in declaration.params or ()), declaration.param_spans, strict=True))
        found, whole = compare(declared, true, api), declaration.brackets or declaration.name_span
        for name, message in _messages(found, declared, true, api):
            yield Fault(spans.get(name, whole), *message, whole_fix(page, part, context, name))
        if lacking := [param for param in true if param.name in {*found.missing} - {*found.renamed.values()}]:
            shown = [param.starred for param in lacking]
            yield Fault(
                whole,
                f"声明缺少源码中的参数 {'、'.join(shown)}",
                f"The declaration lacks {', '.join(shown)}, which the source has",
                next(filter(None, (whole_fix(page, part, context, param.name) for param in lacking)), None),
            )


def _messages(found: Differences, declared: Params, true: Params, api: "Api") -> Iterator[tuple[str, Msg]]:
    """Yield each difference but a missing parameter, with the parameter that it is about if there is one."""
    params = {param.name: param for param in (*declared, *true)}
    for name in found.extra:
        new = found.renamed.get(name)
        if new and not defaults_differ(params[name].default, default_spellings(params[new], api)):
            yield name, Msg(f"源码中 {name} 叫作 {new}", f"In the source, {name} is named {new}")
        elif new:
            # With another default, it may as well be another parameter.
            yield (
                name,
                Msg(f"源码中没有 {name}，这个位置上是 {new}", f"The source has no {name}, but {new} in its place"),
            )
        else:
            shown = params[name].starred
            yield name, Msg(f"源码中没有参数 {shown}", f"The source has no parameter {shown}")
    if order := ", ".join(found.order):
        yield "", Msg(f"源码中的参数顺序是 {order}", f"The source has the order {order}")
    if names := ", ".join(found.keyword_only):
        message = Msg(
            f"源码中 {names} 只能按关键字传入，应写在 * 之后", f"The source takes {names} by keyword only, after a *"
        )
        yield found.keyword_only[0], message
    for name in found.defaults:
        if spellings := default_spellings(params[name], api):
            actual = spellings[-1]
            yield name, Msg(f"源码中 {name} 的默认值是 {actual}", f"In the source, {name} has the default {actual}")
        else:
            yield name, Msg(f"源码中 {name} 没有默认值", f"In the source, {name} has no default")
