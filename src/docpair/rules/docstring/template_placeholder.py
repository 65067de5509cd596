import re
from collections.abc import Iterator

from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.text.span import Span


@docstring_rule("error")
def template_placeholder(page: DocstringPage, context: Context) -> Iterator[Fault]:
    # A name in capitals is a variable of the shell.
    for found in (
        re.finditer(r"\$\{[a-z_]\w*\}|\$\{[A-Z]\w*_(?:comment|type)\}", page.prose) if "${" in page.text else ()
    ):
        yield Fault(
            page.layout.span(Span(*found.span())),
            f"占位符 {found[0]} 不会被替换，会原样显示。请写出说明",
            f"Nothing fills in {found[0]}, so it shows as it is; write the text",
        )
