from collections.abc import Iterator

from docpair.pages.addresses import source_of
from docpair.pages.page import Page
from docpair.pages.toctree import toctree_entries
from docpair.rules.base import Context, Fault, rule


@rule("error")
def dead_toctree_entry(page: Page, context: Context) -> Iterator[Fault]:
    for entry in toctree_entries(page):
        # The English API pages, and the lists of the Chinese ones, are generated in the build.
        if entry.is_pattern or (entry.document.startswith("api/") and entry.document.endswith("_en")):
            continue
        if source_of(entry.document, context.tree) is None:
            yield Fault(entry.span, f"页面 docs/{entry.document} 不存在", f"There is no page docs/{entry.document}")
