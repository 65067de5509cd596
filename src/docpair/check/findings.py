"""What a check reports."""

import os
from typing import NamedTuple

from docpair.rules.fixes import Fix, Severity
from docpair.text.messages import Msg

# Reported whatever rules are chosen, for a file that cannot be checked at all or not to its end.
UNREADABLE = "unreadable-page"


class Finding(NamedTuple):
    """`path` is that of the tree that was checked, or absolute for a file outside it.

    Lines and columns count code points from 1. `end_line` is the last line touched; `end_column` is just past the end.
    `quoted` is the whole of its first line as that was checked, or None if it stands on no line of a page.
    """

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    rule: str
    severity: Severity
    message: Msg
    fix: Fix | None = None
    quoted: str | None = None

    @property
    def in_source(self) -> bool:
        """Tell whether it is outside the tree that was checked, in the framework that its pages document."""
        return os.path.isabs(self.path)


class Skipped(NamedTuple):
    """A file or folder that the user named and that was not checked. `path` is as our output spells it."""

    path: str
    reason: Msg


class Report(NamedTuple):
    """`unresolved` holds the names of which the source could not tell, or whose docstrings are built at run time."""

    findings: list[Finding]
    files: int
    unresolved: frozenset[str] = frozenset()
    skipped: tuple[Skipped, ...] = ()

    @property
    def exit_code(self) -> int:
        return int(any(finding.severity != "note" for finding in self.findings))
