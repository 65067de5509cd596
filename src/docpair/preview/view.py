"""What is shown of one page, whichever frame is put around it."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from docpair.preview.render import Piece

if TYPE_CHECKING:
    from docpair.check import Finding


class Note(NamedTuple):
    """A finding, ready to show under the text at `line`, or at the top if that is None."""

    line: int | None
    place: str
    severity: str
    rule: str
    message: str


def note_of(found: "Finding", line: int | None, *, name_file: bool) -> Note:
    place = f"{os.path.basename(found.path)}:{found.line}" if name_file else f"{found.line}:{found.column}"
    return Note(line, place, found.severity, found.rule, str(found.message))


class View(NamedTuple):
    """`path` is empty for a page that is not from the tree, and `place` is the file to edit.

    A live page fetches its `notes` for itself. A page `of_docstrings` has the Chinese for its other language.
    """

    title: str
    pieces: Sequence[Piece]
    path: str = ""
    place: str = ""
    notes: Sequence[Note] | None = None
    of_docstrings: bool = False
