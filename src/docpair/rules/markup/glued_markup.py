from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rst import Inline
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix
from docpair.rules.markup._names import is_defined
from docpair.rules.markup._spans import has_stray_backquote
from docpair.text.patterns import lazy
from docpair.text.span import Edit

_WITHIN_A_WORD = frozenset({"sub", "subscript", "sup", "superscript"})
_ENDING = lazy(r"(?:e?s|e?d|ing|th)(?![A-Za-z0-9])")


@rule("error")
def glued_markup(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    for inline in page.doc.inlines:
        before, after = inline.glued
        if not (before or after):
            continue
        # Bars and square brackets are ordinary signs, unless the page has such a name.
        needs_name = inline.kind in ("substitution", "footnote")
        if needs_name and not is_defined(page, context, inline.kind, inline.content.of(text)):
            continue
        # malformed-role parts a role from its neighbour as it mends it.
        if inline.role and not after and not text.startswith((f":{inline.role}:`", "`"), inline.span.start):
            continue
        neighbour = text[inline.span.start - 1] if before else text[inline.span.end]
        yield Fault(
            inline.span,
            f"行内标记紧挨着“{neighbour}”，不会按标记显示。请加空格",
            f"Inline markup that touches “{neighbour}” does not render; add a space",
            _part(page, context, inline),
        )


def _part(page: Page, context: Context, inline: Inline) -> Fix | None:
    text, (start, end) = page.text, inline.span
    content = inline.content.of(text)
    # With backquotes inside or beside it, the span may be meant to end elsewhere.
    if has_stray_backquote(page, inline):
        return None
    # An escaped space parts markup from its neighbour, and does not show.
    gap = "\\ " if inline.role in _WITHIN_A_WORD else " "
    gaps = {start: gap, end: "\\ " if _ENDING.match(text, end) else gap}
    # A bar between two literals needs a space on its other side too, or it would open a substitution.
    gaps |= {start - 1: " "} if text.endswith("`|", 0, start) else {}
    gaps |= {end + 1: " "} if text.startswith("|`", end) else {}
    before, after = inline.glued
    edits = tuple(
        Edit.insert(offset, gaps[offset]) for offset in sorted(gaps) if (before if offset <= start else after)
    )
    leads_nowhere = inline.kind == "link" and content[-1] != ">" and is_defined(page, context, "link", content) is False
    # In `以**开头，以**结尾` the stars are signs.
    may_be_signs = all(inline.glued) and text[start - 1] == content[-1] and "，" in content
    return Fix(not (leads_nowhere or may_be_signs), edits)
