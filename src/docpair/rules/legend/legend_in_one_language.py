from collections.abc import Iterator

from docpair.conventions import legends
from docpair.pages.page import Page
from docpair.rules._signatures import is_only_a_pointer
from docpair.rules.base import Context, Fault, rule
from docpair.rules.legend._figures import docstring_figures, page_figures


@rule("note", "api")
def legend_in_one_language(page: Page, context: Context) -> Iterator[Fault]:
    chinese, english = page_figures(page), docstring_figures(page, context)
    if chinese and english == []:
        address = legends.DOCS_URL + chinese[0].path
        yield Fault(
            chinese[0].span,
            f"英文文档还没有引用图例。本页合入后，请在 docstring 中引用 {address}",
            f"The docstring has no legend yet. Once this page has merged, refer to {address} there",
        )
    elif english and not chinese and not is_only_a_pointer(page, page.parts[0]):
        address, place = english[0]
        zh, en = f"英文文档（{place}）有图例，本页没有", f"The docstring ({place}) has a legend, and this page has none"
        if not address.startswith(legends.DOCS_URL):
            zh += f"。它的地址 {address} 也不对，应以 {legends.DOCS_URL} 开头"
            en += f". Its address, {address}, is wrong too: it should start with {legends.DOCS_URL}"
        yield Fault(page.anchor, zh, en)
