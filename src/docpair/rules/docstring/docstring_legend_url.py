import re
from collections.abc import Iterator

from docpair.conventions import legends
from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.rules.fixes import replace
from docpair.text.span import Span


@docstring_rule("warning")
def docstring_legend_url(page: DocstringPage, context: Context) -> Iterator[Fault]:
    doc = page.docstring
    for found in re.finditer(legends.IMAGE_LINE, doc.text) if "image::" in doc.text or "figure::" in doc.text else ():
        address, span = found[2], doc.span(Span(*found.span(2)))
        if not legends.is_legend(address, page.api.name):
            continue
        _, folder, name = address.partition(legends.FOLDER + "/")
        if not address.startswith(legends.DOCS_URL):
            expected = legends.DOCS_URL + folder + name if folder else legends.docstring_address(page.api.name)
            yield Fault(
                span,
                f"图例的地址应为 {expected}",
                f"The legend's address should be {expected}",
                replace(span, expected, is_safe=False) if folder else None,
            )
        elif folder and context.tree.exists(legends.FOLDER) and not context.tree.exists(folder + name):
            yield Fault(
                span,
                f"文档仓库中没有 docs/{folder}{name}",
                f"The docs checkout has no docs/{folder}{name}",
            )
