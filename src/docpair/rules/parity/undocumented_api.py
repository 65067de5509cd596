from collections.abc import Iterator

from docpair.conventions import paths
from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule


@rule("note", "overview", default=False)
def undocumented_api(page: Page, context: Context) -> Iterator[Fault]:
    source, tree = context.source, context.tree
    if source is None:
        return
    hidden = tuple(tree.text(paths.HIDDEN_APIS).split()) if tree.exists(paths.HIDDEN_APIS) else ()
    names = [
        name
        for name in source.public_names()
        if not name.startswith(hidden) and tree.overview_of(paths.page_paths(name)[0]) == page.path
    ]
    missing = [name for name in names if not tree.api_page(name)]
    # An alias needs no page of its own.
    documented = {
        api.defined_as for path in tree.api_pages() if missing and (api := source.lookup(paths.api_name(path)).api)
    }
    for name in missing:
        api = context.api(name)
        if (
            api
            and api.kind in ("function", "class")
            and api.docstring
            and api.defined_as not in documented
            and source.canonical_name(name) == name
        ):
            yield Fault(
                page.anchor,
                f"公开的 API {name} 没有中文页面。可用 docpair new page {name} 起草",
                f"The public API {name} has no Chinese page; docpair new page {name} drafts one",
            )
