from collections.abc import Iterator

from docpair.conventions.model import Param
from docpair.pages.items import Item
from docpair.pages.marks import has_mark
from docpair.pages.page import Page
from docpair.rules._defaults import contradicts, drop_default, restate_default, stated_defaults
from docpair.rules._signatures import default_spellings, true_params
from docpair.rules._values import tidy, value_of
from docpair.rules.base import Context, Fault, rule
from docpair.rules.repair import item_fix
from docpair.text.messages import Msg
from docpair.text.span import Span


@rule("error", "api")
def wrong_default(page: Page, context: Context) -> Iterator[Fault]:
    for item, param, api in true_params(page, context):
        # A marked item is reported already.
        if has_mark(item.entry.description):
            continue
        if param.default is None:
            yield from _required(page, item, param, context)
            continue
        # A page may well describe what None stands for.
        if param.default == "None":
            continue
        stated, true = stated_defaults(page, item), default_spellings(param, api)
        if stated and all(contradicts(found["value"], true) for found in stated):
            where = Msg("源码", "the source") if api else Msg("声明", "the declaration")
            written, real, edit = stated[-1]["value"], tidy(true[-1]), restate_default(page, item, true[-1])
            yield Fault(
                Span(*stated[-1].span("value")),
                f"{param.name} 的默认值写作 {written}，而{where.zh}中是 {real}",
                f"The default of {param.name} is given as {written}, but {where.en} has {real}",
                item_fix(page, item, param, context, edit),
            )


def _required(page: Page, item: Item, param: Param, context: Context) -> Iterator[Fault]:
    """Find a default that is stated for a parameter which has none."""
    stated = stated_defaults(page, item)
    if not stated:
        return
    written = stated[-1]["value"]
    # The text on an input may give the default of something else, such as its layout.
    if item.entry.type == "Tensor" and isinstance(value_of(written), str):
        return
    # That of a dict may give the defaults of its keys.
    if item.entry.type.lower().startswith("dict") and written not in ("None", "{}"):
        return
    fault = Fault(
        Span(*stated[-1].span("value")),
        f"{param.name} 是必需参数，没有默认值，这里却写作 {written}",
        f"{param.name} is required and has no default, but one is given as {written}",
        item_fix(page, item, param, context, None if item.marker else drop_default(page, item)),
    )
    yield fault.unless_reported("optional-marker", at=item.marker) if item.marker else fault
