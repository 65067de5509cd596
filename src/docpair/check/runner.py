"""Run rules on pages, and place what they find."""

import os
from collections.abc import Callable, Iterable, Sequence

from docpair.check.findings import UNREADABLE, Finding
from docpair.check.results import PageResult
from docpair.check.silence import Silence
from docpair.pages.page import Page, scan_page
from docpair.rules.base import Context, Fault, Rule, Scope, scopes_of
from docpair.rules.fixes import Fix
from docpair.text.messages import Msg, UserError
from docpair.text.span import Edit, Span, apply_edits
from docpair.text.width import width

MAX_FINDINGS = 2000
_TOO_MANY = Msg(
    f"问题超过 {MAX_FINDINGS:,} 个的上限，其余未列出", f"More than {MAX_FINDINGS:,} findings; the rest are left out"
)
# Beyond this, short-underline mends the underline once, rather than each fix in the title.
_LONGEST_TITLE = 500


class _Work:
    """One page on its way through the rules."""

    def __init__(self, path: str, context: Context) -> None:
        self.context = context
        self.findings: list[Finding] = []
        self.page: Page | None = None
        try:
            self.page = scan_page(path, context.tree.text(path))
        except UserError as error:
            # The finding has the path already.
            message = Msg(error.message.zh.rpartition(f"{path}：")[2], error.message.en.rpartition(f"{path}: ")[2])
            self.findings.append(Finding(path, 1, 1, 1, 1, UNREADABLE, "error", message))
        self.silence = Silence(self.page) if self.page and "docpair:" in self.page.text else None

    def note(self, fault: Fault, rule: Rule, page: Page) -> bool:
        """Record a fault, and tell whether there is room for more."""
        if len(self.findings) < MAX_FINDINGS:
            if not (self.silence and self.silence.covers(rule.name, fault.span.start)):
                self.findings.append(_place(fault, rule, page, self.context))
            return True
        self.findings[MAX_FINDINGS:] = [Finding(page.path, 1, 1, 1, 1, UNREADABLE, "error", _TOO_MANY)]
        return False

    def result(self) -> PageResult:
        return PageResult(
            self.context.tree.asked,
            sorted(self.findings, key=lambda finding: finding[:6]),
            sorted(self.context.unresolved),
        )


def check_pages(
    paths: Sequence[str], rules: Iterable[Rule], new_context: Callable[[], Context]
) -> dict[str, PageResult]:
    """Take a few pages through one rule after another, which is a fifth quicker than a page at a time."""
    work = {path: _Work(path, new_context()) for path in paths}
    in_scope: dict[Scope, list[tuple[Page, _Work]]] = {}
    for each in work.values():
        if each.page:
            for scope in scopes_of(each.page):
                in_scope.setdefault(scope, []).append((each.page, each))
    for rule in rules:
        check = rule.check
        for page, each in in_scope.get(rule.scope, ()):
            for fault in check(page, each.context):
                if not each.note(fault, rule, page):
                    break
    return {path: each.result() for path, each in work.items()}


def _place(fault: Fault, rule: Rule, page: Page, context: Context) -> Finding:
    message = Msg(fault.zh, fault.en)
    if fault.in_source and context.source:
        file, line = fault.in_source
        path = os.path.abspath(context.source.path_of(file) or os.path.join(context.source.location, file))
        return Finding(path, line, 1, line, 1, rule.name, rule.severity, message)
    start, end = fault.span
    line, column = page.doc.lines.position(start)
    end_line, last_column = page.doc.lines.position(end - 1) if end > start else (line, column - 1)
    fix = fault.fix
    if fix is not None:
        fix = _with_underline(fix, page) if context.wants_edits else Fix(fix.safe, ())
    quoted = page.doc.rows[line - 1]
    return Finding(page.path, line, column, end_line, last_column + 1, rule.name, rule.severity, message, fix, quoted)


def _with_underline(fix: Fix, page: Page) -> Fix:
    """Lengthen a title's underline where the fix would make the title outgrow it."""
    title = page.doc.title_at(fix.edits[0].span.start) if fix.edits else None
    if title is None or title.text.end - title.text.start > _LONGEST_TITLE:
        return fix
    row = page.doc.lines.span(title.body)
    if any(edit.span.start < row.start or edit.span.end > row.end or "\n" in edit.text for edit in fix.edits):
        return fix
    moved = [Edit(Span(span.start - row.start, span.end - row.start), text) for span, text in fix.edits]
    needed = width(apply_edits(row.of(page.text), moved).rstrip()) - title.indent
    return fix._replace(edits=(*fix.edits, *page.doc.lengthen_underline(title, needed)))
