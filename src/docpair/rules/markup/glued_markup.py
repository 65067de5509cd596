from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rst import label_key
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import safe
from docpair.rules.markup._spans import has_stray_backquote
from docpair.text.span import Edit


@rule("error")
def glued_markup(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    for inline in page.doc.inlines:
        before, after = inline.glued
        if not (before or after):
            continue
        if inline.kind == "substitution" and label_key(inline.content.of(text)) not in page.doc.names.substitutions:
            continue
        start, end = inline.span
        edits = [Edit.insert(offset, " ") for offset, glued in ((start, before), (end, after)) if glued]
        neighbour = text[start - 1] if before else text[end]
        # With backquotes inside or beside it, the span may be meant to end elsewhere.
        plain = not has_stray_backquote(page, inline)
        yield Fault(
            inline.span,
            f"行内标记紧挨着“{neighbour}”，不会按标记显示。请加空格",
            f"Inline markup that touches “{neighbour}” does not render; add a space",
            safe(*edits) if plain else None,
        )
