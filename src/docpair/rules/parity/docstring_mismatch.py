from collections.abc import Iterator

from docpair.docstrings import aliases_of, docstring_of
from docpair.pages.page import Page
from docpair.rules._signatures import api_of, source_params
from docpair.rules.base import Context, Fault, rule
from docpair.text.messages import Msg


@rule("warning", "api", default=False)
def docstring_mismatch(page: Page, context: Context) -> Iterator[Fault]:
    for part in page.parts:
        api = api_of(page, part, context)
        if (
            api is None
            or source_params(api) is None
            or api.overloads
            or not docstring_of(api).parameters
            or not api.docstring_place
        ):
            continue
        # An inherited docstring describes the base's signature.
        if api.docstring_inherited:
            continue
        file, params = api.docstring_place.file, api.params or ()
        names = {param.name for param in params} | {alias for aliases in aliases_of(api).values() for alias in aliases}
        name = api.defined_as
        for entry in docstring_of(api).parameters if not any(param.variadic for param in params) else ():
            for extra in (listed for listed in entry.names if listed not in names):
                message = Msg(
                    f"{name} 的英文文档列出了 {extra}，而签名中没有",
                    f"The docstring of {name} lists {extra}, which its signature lacks",
                )
                yield Fault(page.anchor, *message, in_source=(file, entry.line))
        for param in api.call_params or ():
            if not param.variadic and not param.name.startswith("_") and docstring_of(api).entry(param.name) is None:
                message = Msg(
                    f"{name} 的英文文档缺少参数 {param.name}",
                    f"The docstring of {name} lacks the parameter {param.name}",
                )
                yield Fault(page.anchor, *message, in_source=(file, docstring_of(api).parameters[0].line))
