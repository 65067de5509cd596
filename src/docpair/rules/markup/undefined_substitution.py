from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import unsafe
from docpair.rules.markup._names import is_defined
from docpair.text.span import Edit


@rule("error")
def undefined_substitution(page: Page, context: Context) -> Iterator[Fault]:
    for inline in page.doc.inlines_of("substitution"):
        # After a Han character, a bar is plain text to docutils.
        if inline.glued[0]:
            continue
        name = inline.content.of(page.text)
        if is_defined(page, context, inline.kind, name) is False:
            yield Fault(
                inline.span,
                f"页面中没有定义替换 |{name}|。若指竖线本身，请写作 \\|{name}\\|",
                f"The page defines no substitution |{name}|; write \\|{name}\\| for the bars themselves",
                # Unsafe, since conf.py may define it for every page.
                unsafe(Edit.insert(inline.span.start, "\\"), Edit.insert(inline.content.end, "\\")),
            )
