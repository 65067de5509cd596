from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import safe
from docpair.text.width import width


@rule("warning")
def short_underline(page: Page, context: Context) -> Iterator[Fault]:
    doc = page.doc
    for title in doc.all("title"):
        text, length = doc.rows[title.body - 1].rstrip(), len(doc.rows[title.body].strip())
        if 2 * len(text) > length and (needed := width(text) - title.indent) > length:
            yield Fault(
                doc.row_span(title.body),
                f"下划线比标题短，至少需要 {needed} 个字符",
                f"The underline is shorter than its title, which needs {needed} characters",
                safe(*doc.lengthen_underline(title, needed)),
            )
