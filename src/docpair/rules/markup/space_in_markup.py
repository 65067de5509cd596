from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.rules.markup._spans import has_stray_backquote
from docpair.text.han import has_han


@rule("error")
def space_in_markup(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    for inline in page.doc.inlines:
        start, end = inline.content
        if start == end or not (text[start].isspace() or text[end - 1].isspace()) or inline.kind == "unclosed":
            continue
        content = text[start:end]
        # Chinese between two backquotes that face away from it is more likely prose between two broken spans.
        doubtful = "\n" in content or has_stray_backquote(page, inline) or (has_han(content) and content[0].isspace())
        # In ``, `` or ``>>> `` the space may be part of the value.
        is_signs = not any(map(str.isalnum, content))
        yield Fault(
            inline.span,
            "标记内侧有空格，不会按标记显示",
            "A space inside the markers keeps the markup from rendering",
            None if doubtful else replace(inline.content, content.strip(), is_safe=not is_signs),
        )
