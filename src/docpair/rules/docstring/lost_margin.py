from collections.abc import Iterator

from docpair.docstrings.editing import margin_of, row_span, shifted
from docpair.docstrings.sections import MAIN_KINDS, indent_of
from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.rules.fixes import safe


@docstring_rule("error", about=("layout", "margin"))
def lost_margin(page: DocstringPage, context: Context) -> Iterator[Fault]:
    doc = page.docstring
    # A heading that is in line with the opening quotes, and yet counts as indented.
    indented = (each for each in doc.sections if each.kind in MAIN_KINDS and indent_of(doc.rows[each.first]))
    for section in indented:
        indent, margin = indent_of(doc.rows[section.first]), margin_of(doc, section.first)
        quotes = doc.trace.strings[0].span.start if doc.trace else 0
        if margin is None or margin.end - margin.start != quotes - doc.file_text.rfind("\n", 0, quotes) - 1:
            continue
        left = [row for row, text in enumerate(doc.rows) if text.strip() and indent_of(text) < indent]
        if left := [row for row in left if margin_of(doc, row)]:
            edits = [edit for row in left for edit in shifted(doc, [row], indent - indent_of(doc.rows[row]))]
            # Where a row within a section belongs is not known.
            headings = [each.first for each in doc.sections]
            is_clear = all(row < headings[0] or row in headings for row in left)
            yield Fault(
                row_span(doc, left[0]),
                f"这一行比文档的其余部分靠左，Sphinx 因此看不到 {section.title} 等小节",
                f"This line stands left of the rest of the docstring, so Sphinx will not see {section.title}",
                safe(*edits) if is_clear else None,
            )
        return
