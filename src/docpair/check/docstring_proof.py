"""Prove fixes to a docstring: read its literal again with their edits, and give its layout to the proof of pages."""

import re
from collections.abc import Sequence

from docpair.check.proof import Claim, Proof
from docpair.check.reading import words
from docpair.docstrings import Docstring
from docpair.docstrings.editing import from_layout, reread
from docpair.docstrings.layout import RUBRIC, Layout
from docpair.rst import Document
from docpair.rules.docstring._page import DocstringPage
from docpair.rules.fixes import Fix
from docpair.text.diff import changed_lines
from docpair.text.span import Edit, Span, apply_edits, shared_ends

_CONTROL = re.compile("[\a\b\v\f\r]")


def carried_over(page: DocstringPage, fix: Fix, about: tuple[str, ...]) -> Fix | None:
    """Turn a fix to the layout into one to the file, if there is one that has just that effect, and that holds."""
    edits = tuple(from_layout(page.layout, fix.edits))
    after = _after(page, edits)
    wanted = apply_edits(page.text, fix.edits)
    if after is None or (after.text != wanted and _tidy(after.text) != _tidy(wanted)):
        return None
    return Fix(fix.safe, edits) if _keeps(page, after, about, safe=fix.safe) else None


def holds(page: DocstringPage, claims: Sequence[Claim], *, safe: bool) -> bool:
    """No fix may change the code around a docstring, or an example. A safe one has to pass the proof of pages too."""
    after = _after(page, [edit for claim in claims for edit in claim.edits])
    about = tuple({subject for claim in claims for subject in claim.about})
    return after is not None and _keeps(page, after, about, safe=safe)


def _after(page: DocstringPage, edits: Sequence[Edit]) -> Layout | None:
    doc = reread(page.docstring, edits)
    return None if doc is None else Layout(doc, left_out=page.layout.left_out)


def _keeps(page: DocstringPage, layout: Layout, about: tuple[str, ...], *, safe: bool) -> bool:
    doc, after = page.docstring, layout.doc
    if after.text == doc.text or _code(after) != _code(doc):
        return False
    # An escape that was read as a control character has no reading that is worth keeping.
    if "escapes" in about:
        return True
    was, now = _differing(doc.text, after.text)
    if _CONTROL.findall(was) != _CONTROL.findall(now):
        return False
    if not safe:
        return True
    if "words" not in about and words(was) != words(now):
        return False
    before, mended = page.doc, layout.text
    if mended.count(RUBRIC) != page.text.count(RUBRIC):
        # A section has come to light. Its heading is ours, and the proof would take it for new code.
        before, mended = Document(page.text.replace(RUBRIC, "")), mended.replace(RUBRIC, "")
    # The words were compared above, since the layout has some of its own.
    claim = Claim(tuple(_difference(before, mended)), (*about, "words"))
    return not claim.edits or Proof(before).each([claim])[0]


def _differing(old: str, new: str) -> tuple[str, str]:
    """Leave out the rows with which both start and end."""
    was, now = old.split("\n"), new.split("\n")
    lead, tail = shared_ends(was, now)
    return "\n".join(was[lead : len(was) - tail]), "\n".join(now[lead : len(now) - tail])


def _code(doc: Docstring) -> list[str]:
    prompts = [row.strip() for row in doc.rows if ">>> " in row]
    return [*(example.code for example in doc.examples), *prompts]


def _tidy(text: str) -> str:
    return re.sub(r" *\n(?: *\n)+", "\n\n", text.strip())


def _difference(doc: Document, text: str) -> list[Edit]:
    """Return small edits that make `text` of a document's."""
    old, new = doc.rows, text.split("\n")
    edits = []
    for removed, added in changed_lines(old, new):
        before, after = "".join(old[row] + "\n" for row in removed), "".join(new[row] + "\n" for row in added)
        lead, tail = shared_ends(before, after)
        start = doc.lines.starts[removed.start]
        edits.append(Edit(Span(start + lead, start + len(before) - tail), after[lead : len(after) - tail]))
    return edits
