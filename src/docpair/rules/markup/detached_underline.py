from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.text.span import Span
from docpair.text.width import width


@rule("error", about=("layout",))
def detached_underline(page: Page, context: Context) -> Iterator[Fault]:
    text, doc = page.text, page.doc
    styles = {title.name for title in doc.all("title")}
    for line in doc.all("rule"):
        above = line.previous
        glued_below = line.last + 1 < len(doc.rows) and bool(doc.rows[line.last + 1].strip())
        # Between blank lines, a row of dashes, or of signs that head no section here, is a horizontal rule.
        is_safe = page.is_api or text[line.span.start] in styles
        if not glued_below and not (is_safe and text[line.span.start] in ":'"):
            continue
        fix = None
        if above and above.kind == "title":
            fix = replace(Span(above.span.end, line.span.end), "", is_safe=is_safe)
            yield Fault(line.span, "多余的下划线", "A second underline", fix)
            continue
        if above and above.kind == "paragraph" and above.first == above.last and not line.parent:
            title = above.text.of(text)
            if width(title) <= 16 and not title.endswith("。"):
                fix = replace(Span(above.span.end, line.span.start), "\n", is_safe=is_safe)
        yield Fault(
            line.span, "下划线必须紧跟在标题的下一行", "An underline belongs on the line right below its title", fix
        )
