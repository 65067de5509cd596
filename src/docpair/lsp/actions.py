"""Quick fixes and fix-all. Nothing is written here: the editor gets the edits, and can undo them."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from lsprotocol import types

from docpair.check import Finding
from docpair.check.fixer import fix_pages
from docpair.lsp.checkout import Checkout
from docpair.lsp.diagnostics import diagnostic, span_of
from docpair.lsp.documents import Document
from docpair.text.diff import changed_lines
from docpair.text.messages import Msg
from docpair.text.span import Edit, Span, shared_ends

QUICK_FIX = "quickfix"
FIX_ALL = "source.fixAll.docpair"

_TITLES = {True: Msg("修复：{what}", "Fix: {what}"), False: Msg("修复（需确认）：{what}", "Fix (unsafe): {what}")}
_ELSEWHERE = Msg("{title}（将改动 {files}）", "{title} (edits {files})")
_FIX_ALL_TITLE = Msg("docpair：应用所有安全的修复", "docpair: apply all safe fixes")
# A menu longer than this is of no use, and fix-all is there for the rest.
_MOST_QUICK_FIXES = 50

Abilities = types.WorkspaceEditClientCapabilities


def is_wanted(kind: str, context: types.CodeActionContext) -> bool:
    return not context.only or any(f"{kind}.".startswith(wanted + ".") for wanted in context.only)


def quick_fixes(checkout: Checkout, path: str, range_: types.Range, abilities: Abilities) -> list[types.CodeAction]:
    """Offer the fixes at the cursor, or else those on its line. The editor's diagnostics may be old, so ours count."""
    buffer = checkout.buffers[path]
    if not _fixable_at(range_, checkout.findings(path), buffer):
        return []
    chosen = _fixable_at(range_, checkout.findings(path, wants_edits=True), buffer)
    if checkout.catch_up({file for finding in chosen if finding.fix for file, _ in finding.fix.elsewhere}):
        chosen = _fixable_at(range_, checkout.findings(path, wants_edits=True), buffer)
    actions = (_quick_fix(checkout, path, finding, abilities) for finding in chosen[:_MOST_QUICK_FIXES])
    return [action for action in actions if action.edit]


def fix_all_offer(checkout: Checkout, path: str) -> types.CodeAction | None:
    """Return the action without its edit, which takes several checks to work out."""
    # Broken settings may be the ones that switch a rule off.
    if "settings" in checkout.setup.troubles:
        return None
    if not any(finding.fix and finding.fix.safe for finding in checkout.findings(path)):
        return None
    buffer = checkout.buffers[path]
    return types.CodeAction(str(_FIX_ALL_TITLE), FIX_ALL, data=[buffer.uri, buffer.version])


def fix_all_edit(checkout: Checkout, path: str, abilities: Abilities) -> types.WorkspaceEdit | None:
    before = checkout.tree
    after = fix_pages(checkout.checker(wants_edits=True), [path], wanted=checkout.reported).tree
    edits = {
        changed: list(_differences(checkout.document(changed).text, after.text(changed)))
        for changed, data in after.overlay.items()
        if data != before.overlay.get(changed)
    }
    return None if checkout.catch_up(edits) else _workspace_edit(checkout, edits, abilities)


def _fixable_at(range_: types.Range, findings: list[Finding], buffer: Document) -> list[Finding]:
    cursor = buffer.span(range_)
    fixable = [finding for finding in findings if finding.fix]
    under_cursor = [finding for finding in fixable if span_of(finding, buffer).touches(cursor)]
    return under_cursor or [finding for finding in fixable if finding.line <= range_.start.line + 1 <= finding.end_line]


def _quick_fix(checkout: Checkout, path: str, finding: Finding, abilities: Abilities) -> types.CodeAction:
    assert finding.fix
    edits: dict[str, list[Edit]] = {}
    for file, edit in finding.fix.all_edits(path):
        edits.setdefault(file, []).append(edit)
    title = _TITLES[finding.fix.safe].format(what=finding.message)
    if others := [file for file in edits if file != path]:
        title = _ELSEWHERE.format(title=title, files=", ".join(others[:2]) + ", …" * (len(others) > 2))
    return types.CodeAction(
        str(title),
        QUICK_FIX,
        diagnostics=[diagnostic(finding, checkout.buffers[path])],
        is_preferred=finding.fix.safe,
        edit=_workspace_edit(checkout, edits, abilities),
    )


def _workspace_edit(
    checkout: Checkout, edits: Mapping[str, list[Edit]], abilities: Abilities
) -> types.WorkspaceEdit | None:
    """Return None unless the editor can make all of the edits: half a fix would do harm."""
    created: list[types.CreateFile] = []
    changes = []
    for path in edits:
        document = checkout.document(path)
        found = [document.edit(edit) for edit in sorted(edits[path], key=lambda edit: edit.span)]
        if not checkout.tree.exists(path):
            # Without the option, Neovim empties a file that has appeared in the meantime.
            created.append(types.CreateFile(document.uri, options=types.CreateFileOptions(ignore_if_exists=True)))
            # Its new buffers hold one empty line, which would stay at the end.
            found[-1].range.end = types.Position(1, 0)
        changes.append((document, found))
    can_create = "create" in (abilities.resource_operations or ())
    if not changes or (created and not can_create):
        return None
    # Neovim declares only that it can create files, which takes the same form of edit.
    if not (abilities.document_changes or can_create):
        return types.WorkspaceEdit(changes={document.uri: found for document, found in changes})
    # With a version, the editor refuses edits to a buffer that has moved on.
    versioned = [
        types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version), found)
        for document, found in changes
    ]
    return types.WorkspaceEdit(document_changes=[*created, *versioned])


def _differences(old: str, new: str) -> Iterator[Edit]:
    """Yield small edits, which leave the cursor and the folds where they are."""
    old_rows, new_rows = old.splitlines(keepends=True), new.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, old_rows))]
    for gone, come in changed_lines(old_rows, new_rows):
        removed, added = "".join(old_rows[gone.start : gone.stop]), "".join(new_rows[come.start : come.stop])
        head, tail = shared_ends(removed, added)
        yield Edit(Span(starts[gone.start] + head, starts[gone.stop] - tail), added[head : len(added) - tail])
