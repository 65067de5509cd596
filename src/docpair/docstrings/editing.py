"""Turn a change to a docstring's text, or to its layout, into edits of its file."""

import ast
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from docpair.docstrings.docstring import Docstring
from docpair.docstrings.layout import Layout
from docpair.source import StringLiteral
from docpair.source.documentation import cleaned
from docpair.source.split import UNPARSABLE, parse
from docpair.text.span import Edit, Span, apply_edits


def row_span(doc: Docstring, first: int, last: int | None = None) -> Span:
    """Return the span in the file of some rows, without the space around them."""
    return doc.span(doc.trimmed(Span(doc.lines.starts[first], doc.lines.starts[(last or first) + 1] - 1)))


def written(doc: Docstring, span: Span, text: str) -> Edit:
    """Replace a span of the file by text that Python is to read as it is given."""
    strings = [string for string in doc.trace.strings if string.span.start <= span.start] if doc.trace else []
    return Edit(span, text if not strings or strings[-1].raw else text.replace("\\", "\\\\"))


def margin_of(doc: Docstring, row: int) -> Span | None:
    """Return the indentation of a row in the file; None if something else comes first on its line."""
    start = row_span(doc, row).start
    margin = Span(doc.file_text.rfind("\n", 0, start) + 1, start)
    return None if margin.of(doc.file_text).strip(" \t") else margin


def shifted(doc: Docstring, rows: Iterable[int], columns: int) -> list[Edit]:
    """Indent rows by `columns` more, or by less if it is negative."""
    margins = (margin_of(doc, row) for row in rows if columns and doc.rows[row].strip())
    return [Edit(span, " " * (len(span.of(doc.file_text).expandtabs()) + columns)) for span in margins if span]


def blank_line_before(doc: Docstring, row: int) -> list[Edit]:
    margin = margin_of(doc, row)
    return [Edit.insert(margin.start, "\n")] if margin else []


def from_layout(layout: Layout, edits: Iterable[Edit]) -> list[Edit]:
    """Carry edits over to the file. Whether they do the same there is for `reread` to show."""
    doc, found = layout.doc, []
    for span, text in edits:
        row, column = layout.position(span.start)
        if span.end - span.start + column <= row.indent and text == "\n":
            found += blank_line_before(doc, row.origin)
        elif span.end - span.start + column <= row.indent and not text.strip(" "):
            found += shifted(doc, [row.origin], len(text) - (span.end - span.start))
        else:
            margin = margin_of(doc, row.origin) or Span(0, 0)
            indent = " " * (margin.end - margin.start - row.indent)
            found.append(written(doc, layout.span(span), re.sub(r"\n(?!\n)", "\n" + indent, text)))
    return found


def reread(doc: Docstring, edits: Sequence[Edit]) -> Docstring | None:
    """Return the docstring as the edits leave it; None unless all that they change is its text and its `r` prefix."""
    if doc.trace is None or not doc.exact or not edits:
        return None
    strings, literal = doc.trace.strings, doc.trace.literal
    ordered = sorted(edit.span for edit in edits)
    prefixes = [Edit.insert(string.span.start, "r") for string in strings]
    for edit in edits:
        if edit not in prefixes and not any(
            s.content.start <= edit.span.start <= edit.span.end <= s.content.end for s in strings
        ):
            return None
    if any(first.end > second.start for first, second in pairwise(ordered)):
        return None
    start, end = strings[0].span.start, strings[-1].span.end
    moved = [Edit(Span(span.start - start, span.end - start), text) for span, text in edits]
    text = f"({apply_edits(doc.file_text[start:end], moved)})"
    try:
        (statement,), _ = parse(text)
    except UNPARSABLE:
        return None
    value = getattr(statement, "value", None)
    if not (isinstance(value, ast.Constant) and isinstance(value.value, str)):
        return None
    place = literal.place._replace(line=1, end_line=text.count("\n") + 1)
    new = StringLiteral(value.value, place, 1, text, verbatim=False, row_for_line=False)
    result = Docstring(cleaned(value.value), new, doc.file, 1)
    # A quote that an edit brings in could end the string and start another.
    return result if result.trace and len(result.trace.strings) == len(strings) else None
