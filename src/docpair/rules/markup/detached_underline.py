from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.text.span import Span
from docpair.text.width import width


@rule("error", about=("layout",))
def detached_underline(page: Page, context: Context) -> Iterator[Fault]:
    text, doc = page.text, page.doc
    for line in doc.all("rule"):
        above = line.previous
        glued_below = line.last + 1 < len(doc.rows) and bool(doc.rows[line.last + 1].strip())
        # Between blank lines, a row of dashes is a horizontal rule.
        if not glued_below and text[line.span.start] not in ":'":
            continue
        fix = None
        if above and above.kind == "title":
            yield Fault(
                line.span, "多余的下划线", "A second underline", replace(Span(above.span.end, line.span.end), "")
            )
            continue
        if above and above.kind == "paragraph" and above.first == above.last and not line.parent:
            title = above.text.of(text)
            if width(title) <= 16 and not title.endswith("。"):
                fix = replace(Span(above.span.end, line.span.start), "\n")
        yield Fault(
            line.span, "下划线必须紧跟在标题的下一行", "An underline belongs on the line right below its title", fix
        )
