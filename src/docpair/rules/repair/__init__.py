"""The whole repair: a declaration and its list change together. Rules, and so the editor and the review, offer it as
a fix, and `update` applies it.

`target` decides what the declaration becomes, `items` and `lists` make the list follow, and `plan` joins them.
"""

from docpair.conventions.model import Param
from docpair.pages.items import Item
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.rules._differences import defaults_differ
from docpair.rules._signatures import api_of, default_spellings
from docpair.rules.base import Context
from docpair.rules.fixes import Fix, unsafe
from docpair.text.span import Edit


def whole_fix(page: Page, part: Part, context: Context, *names: str) -> Fix | None:
    """Return the part's repair as a fix, if it settles the parameters that a finding is about."""
    # Most checks of one page need no repair, and should not pay for its imports.
    from docpair.rules.repair.plan import plan_repair

    api = api_of(page, part, context)
    if api is None:
        return None
    if (key := (whole_fix, part)) not in context.memo:
        context.memo[key] = [plan_repair(page, part, api, context)]
    [repair] = context.memo[key]
    return unsafe(*repair.edits) if repair.edits and repair.left.isdisjoint(names) else None


def item_fix(page: Page, item: Item, param: Param, context: Context, edit: Edit | None) -> Fix | None:
    """Offer an edit to what an item says of its default. If the declaration is as wrong, the two change together."""
    part = page.part_at(item.name.start)
    declared = part.declaration.param(param.name) if part.declaration else None
    if declared and defaults_differ(declared.default, default_spellings(param, api_of(page, part, context))):
        return whole_fix(page, part, context, param.name)
    return unsafe(edit) if edit else None
