import re
from collections.abc import Iterator

from docpair.docstrings import aliases_of
from docpair.docstrings.editing import row_span
from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.rules.docstring._parameters import is_comparable, listed, name_span

# The framework passes it to the methods of a custom operator, as Python passes `self`.
_CONTEXT = "ctx"


@docstring_rule("warning")
def docstring_mismatch(page: DocstringPage, context: Context) -> Iterator[Fault]:
    api, doc = page.api, page.docstring
    if not is_comparable(page):
        return
    params, name = api.params or (), api.defined_as
    names = {param.name for param in params} | {alias for aliases in aliases_of(api).values() for alias in aliases}
    for item in listed(doc) if not any(param.variadic for param in params) else ():
        for extra in (each for each in item.entry.names if each not in names and each + "_" not in names):
            yield Fault(
                name_span(doc, item, extra),
                f"{name} 的英文文档列出了 {extra}，而签名中没有",
                f"The docstring of {name} lists {extra}, which its signature lacks",
            )
    for param in api.call_params or ():
        if param.variadic or param.name.startswith("_") or doc.entry(param.name) or doc.entry(param.name.rstrip("_")):
            continue
        if param.name == _CONTEXT and param is params[0]:
            continue
        # lost-parameter reports an entry that is there, but not in the list's form.
        if not any(re.search(rf"(?m)^ *{param.name} ?[(:]", doc.body(section)) for section in doc.listed):
            yield Fault(
                row_span(doc, next(iter(doc.listed)).first),
                f"{name} 的英文文档缺少参数 {param.name}",
                f"The docstring of {name} lacks the parameter {param.name}",
            )
