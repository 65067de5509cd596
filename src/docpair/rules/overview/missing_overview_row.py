from collections.abc import Iterator

from docpair.conventions.paths import api_name
from docpair.overview.modules import home_of
from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix


@rule("warning", "api")
def missing_overview_row(page: Page, context: Context) -> Iterator[Fault]:
    tree = context.tree
    if tree.overview_of(page.path) is None or tree.is_listed(page.path):
        return
    name, overview = api_name(page.path), home_of(tree, page.path)
    # absent-api reports such a page, and a row would not help it.
    if context.is_absent(name):
        return
    fix = _fix(page.path, overview, context)
    if tree.exists(overview):
        yield Fault(page.anchor, f"{overview} 中没有 {name} 的条目", f"{overview} has no row for {name}", fix)
    else:
        yield Fault(
            page.anchor, f"{name} 没有条目：缺少 {overview}", f"{name} has no row, for there is no {overview}", fix
        )


def _fix(path: str, overview: str, context: Context) -> Fix | None:
    if not context.wants_edits:
        return Fix(False, ())
    from docpair.overview.plan import plan_overview

    # One plan serves all unlisted pages of a module.
    edit = context.tree.remember(plan_overview, context.source, overview).edit_for(path)
    return edit and Fix(False, (), ((overview, edit),))
