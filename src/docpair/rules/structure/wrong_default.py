from collections.abc import Iterator

from docpair.pages.marks import has_mark
from docpair.pages.page import Page
from docpair.rules._defaults import contradicts, restate_default, stated_defaults
from docpair.rules._signatures import default_spellings, true_params
from docpair.rules._values import tidy
from docpair.rules.base import Context, Fault, rule
from docpair.rules.repair import item_fix
from docpair.text.messages import Msg
from docpair.text.span import Span


@rule("error", "api")
def wrong_default(page: Page, context: Context) -> Iterator[Fault]:
    for item, param, api in true_params(page, context):
        # A page may well describe what None stands for, and a marked item is reported already.
        if param.default is None or param.default == "None" or has_mark(item.entry.description):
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
