"""The one way from edits to changed files: apply them in memory, then show or write the difference.

A writer of pages works on a tree. One that also writes a picture or a docstring adds a `Change` for each.
"""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from docpair.pages.tree import Tree
from docpair.text.files import Change, TextFile, read_bytes, write_together
from docpair.text.messages import UserError
from docpair.text.span import Edit, apply_edits


def edited(file: TextFile, edits: Iterable[Edit]) -> Change:
    """Make the edits, and keep the file's BOM and line ends."""
    return Change(file.path, file.data, file.encode(apply_edits(file.text, edits)))


def replaced(path: Path, data: bytes) -> Change:
    """Give new content to a file that is no text, whether it exists or not."""
    return Change(path, read_bytes(path, os.path.getsize(path)) if path.exists() else None, data)


def file_or_new(tree: Tree, path: str) -> TextFile:
    return tree.file(path) if tree.exists(path) else TextFile.new(tree.docs / path)


def changed_tree(tree: Tree, edits: Mapping[str, Iterable[Edit]]) -> Tree:
    """Return the tree with the edits made. An edit to a file that does not exist makes it."""
    return tree.with_files({path: edited(file_or_new(tree, path), edits[path]).new for path in edits})


def changed_files(after: Tree) -> dict[str, Change]:
    """Return each file in which the tree differs from the disk as it was read."""
    changes = {}
    for path, data in sorted(after.overlay.items()):
        old = after.as_read(path)
        if data is not None and data != old:
            changes[path] = Change(after.docs / path, old, data)
    return changes


def diff_changes(after: Tree) -> str:
    """Return a patch to apply at the root of the checkout."""
    return "".join(diff_change(change, after.prefix + path) for path, change in changed_files(after).items())


def diff_change(change: Change, name: str) -> str:
    """Return the change to a text file as a patch that `git apply` takes."""
    from docpair.text.diff import unified_diff

    old_name = "/dev/null" if change.old is None else f"a/{name}"
    return unified_diff((change.old or b"").decode(), change.new.decode(), old_name, f"b/{name}")


def write_changes(after: Tree, *others: Change) -> None:
    """Write all that has changed or, raising `WriteError`, nothing."""
    write_together([*changed_files(after).values(), *others])


def write_each(after: Tree) -> dict[str, UserError]:
    """Write files that do not depend on each other. Return why some could not be written; those are left whole."""
    failures = {}
    for path, change in changed_files(after).items():
        try:
            write_together([change])
        except UserError as error:
            failures[path] = error
    return failures
