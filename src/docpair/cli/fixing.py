"""`check --fix` and `check --diff`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from docpair.check import Checker, Finding
from docpair.check.fixer import Wanted, fix_pages
from docpair.cli.common import tell
from docpair.pages.changes import changed_files, diff_changes, write_changes
from docpair.report.summary import count
from docpair.text.files import WriteError


def print_fixes(checker: Checker, pages: list[str], reported: Wanted, *, unsafe: bool) -> bool:
    """Print the fixes as a patch, and tell whether there are any."""
    fixed = fix_pages(checker, pages, unsafe=unsafe, wanted=reported)
    sys.stdout.write(diff_changes(fixed.tree))
    fixes, files = fixed.applied.total(), len(changed_files(fixed.tree))
    tell(
        f"将在 {files:,} 个文件中修复 {fixes:,} 个问题。",
        f"Would fix {count(fixes, 'finding')} in {count(files, 'file')}.",
    )
    return files > 0


def fix_and_write(checker: Checker, pages: list[str], reported: Wanted, *, unsafe: bool) -> tuple[Checker, bool]:
    """Return a checker for the files as they now are, and whether any could not be written.

    Fixes build on each other across files, so if a file cannot be written, all are worked out again without it.
    """
    docs = checker.tree.docs
    unwritable: set[Path] = set()
    # An unsafe fix may edit any file.
    checker.tree.read_now(checker.tree.walk() if unsafe else ())

    def possible(checker: Checker, pages: Sequence[str]) -> Iterator[Finding]:
        for finding in reported(checker, pages):
            edits = finding.fix.all_edits(finding.path) if finding.fix and unwritable else ()
            if unwritable.isdisjoint(docs / path for path, _ in edits):
                yield finding

    while True:
        fixed = fix_pages(checker, pages, unsafe=unsafe, wanted=possible)
        try:
            write_changes(fixed.tree)
            break
        except WriteError as error:
            unwritable.update(error.causes)
            for cause in error.causes.values():
                print(f"docpair: {cause}", file=sys.stderr)

    fixes, files = fixed.applied.total(), len(changed_files(fixed.tree))
    tell(
        f"已在 {files:,} 个文件中修复 {fixes:,} 个问题。",
        f"Fixed {count(fixes, 'finding')} in {count(files, 'file')}.",
    )
    if unwritable:
        tell("凡是需要改动上述文件的修复都没有做。", "Every fix that needs a file named above was left out.")
    return checker.on(fixed.tree), bool(unwritable)
