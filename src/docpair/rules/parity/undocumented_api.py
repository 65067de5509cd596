from collections.abc import Iterator

from docpair.conventions import paths
from docpair.overview.undocumented import deserves_page, documented_apis, identity, unwritten_names
from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule


@rule("note", "overview", default=False)
def undocumented_api(page: Page, context: Context) -> Iterator[Fault]:
    source, tree = context.source, context.tree
    if source is None:
        return
    missing = [
        name for name in unwritten_names(tree, source) if tree.overview_of(paths.page_paths(name)[0]) == page.path
    ]
    # A second name needs no author: `new page --missing` writes its page.
    documented = set(map(identity, documented_apis(tree, source))) if missing else set()
    for name in missing:
        api = context.api(name)
        if api and deserves_page(api) and identity(api) not in documented and source.canonical_name(name) == name:
            yield Fault(
                page.anchor,
                f"公开的 API {name} 没有中文页面。可用 docpair new page {name} 起草",
                f"The public API {name} has no Chinese page; docpair new page {name} drafts one",
            )
