from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import safe
from docpair.rules.markup._layout import shift_rows
from docpair.rules.structure._ci import blocks_of, checked_section

_INDENT = 4


@rule("error", "api", about=("layout",))
def unindented_params(page: Page, context: Context) -> Iterator[Fault]:
    section = checked_section(page)
    first = page.doc.following(section.block) if section else None
    if section is None or first is None or first.kind != "item" or not page.parts[0].items:
        return
    blocks = blocks_of(page, section)
    end = max(index for index, block in enumerate(blocks) if block.kind == "item")
    # What is indented below the last item has to stay further in than it.
    while end + 1 < len(blocks) and blocks[end + 1].kind == "quote":
        end += 1
    yield Fault(
        page.doc.row_span(first.first),
        "参数列表需要缩进，否则文档仓库的 CI 不能通过",
        "Indent the parameter list, or the docs repository's CI fails",
        safe(*shift_rows(page.doc, first.first, blocks[end].last, _INDENT)),
    )
