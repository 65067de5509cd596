from collections.abc import Iterator

from docpair.conventions import forms
from docpair.pages.items import Item
from docpair.pages.page import Page
from docpair.rules._defaults import add_default
from docpair.rules._signatures import true_params
from docpair.rules._values import tidy
from docpair.rules.base import Context, Fault, rule
from docpair.rules.repair import item_fix
from docpair.text.patterns import lazy
from docpair.text.span import Span

_SAYS_DEFAULT = lazy(rf"默认|缺省|[Dd]efault|{forms.UNTRANSLATED}")
_SAYS_EFFECT_OF_NONE = lazy(
    r"None|为空|[不未没无][^，。]{0,4}(?:指定|提供|设置|设定|给定|给出|传|输入)|(?:如果|若)(?:指定|提供|设置|给定)"
)


@rule("warning", "api")
def missing_default(page: Page, context: Context) -> Iterator[Fault]:
    for item, param, api in true_params(page, context):
        if param.default is None or _SAYS_DEFAULT.search(page.text, *item.extent):
            continue
        if param.default != "None" or not _SAYS_EFFECT_OF_NONE.search(
            page.text, item.description.start, item.extent.end
        ):
            edit = add_default(page, item, param.default)
            fault = Fault(
                item.description,
                f"请说明 {param.name} 的默认值 {tidy(param.default)}",
                f"State the default of {param.name}, {tidy(param.default)}",
                item_fix(page, item, param, context, edit),
            )
            # The source may no longer have the parameter.
            yield fault if api else fault.unless_reported("signature-mismatch", at=_declared_at(page, item))


def _declared_at(page: Page, item: Item) -> Span | None:
    declaration = page.part_at(item.name.start).declaration
    places = zip(declaration.params or (), declaration.param_spans, strict=True) if declaration else ()
    return next((span for param, span in places if param.name == item.entry.names[0]), None)
