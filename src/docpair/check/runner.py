"""Run rules on pages, and place what they find."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from docpair.check.findings import UNREADABLE, Finding
from docpair.check.proof import Claim, Proof
from docpair.check.results import PageResult
from docpair.check.silence import Silence
from docpair.pages.page import Page, scan_page
from docpair.rules.base import Cause, Context, Fault, Rule, Scope, scopes_of
from docpair.rules.fixes import Fix
from docpair.text.messages import Msg, UserError
from docpair.text.span import Edit, Span, apply_edits
from docpair.text.width import width

MAX_FINDINGS = 2000
# A page is scanned again after each pass of fixes, so a pass has to take them all.
MAX_FINDINGS_TO_FIX = 200_000
_TOO_MANY = Msg("问题超过 {limit:,} 个的上限，其余未列出", "More than {limit:,} findings; the rest are left out")
# Beyond this, short-underline mends the underline once, rather than each fix in the title.
_LONGEST_TITLE = 500


class _Covered:
    """The stretches of a page on which a rule has findings."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._spans = sorted(spans)
        self._furthest = list(accumulate((span.end for span in self._spans), max))

    def overlaps(self, span: Span) -> bool:
        earlier = bisect_left(self._spans, span.end, key=lambda other: other.start)
        return earlier > 0 and self._furthest[earlier - 1] > span.start


class _Work:
    """One page on its way through the rules."""

    def __init__(self, path: str, context: Context, fixing: bool) -> None:
        self.context = context
        self.fixing = fixing
        self.limit = MAX_FINDINGS_TO_FIX if fixing else MAX_FINDINGS
        # The safe fixes to prove, by the index of their finding.
        self.claims: dict[int, Claim] = {}
        self.findings: list[Finding] = []
        # What each rule found, silenced or not, and the findings that may only repeat one of those.
        self.spans: dict[str, list[Span]] = {}
        self.causes: dict[int, Cause] = {}
        self.page: Page | None = None
        try:
            self.page = scan_page(path, context.tree.text(path))
        except UserError as error:
            self.findings.append(unreadable(path, error))
        self.silence = Silence(self.page) if self.page and "docpair:" in self.page.text else None

    def note(self, fault: Fault, rule: Rule, page: Page) -> bool:
        """Record a fault, and tell whether there is room for more."""
        if len(self.findings) >= self.limit:
            self.findings[self.limit :] = [too_many(page.path, self.limit)]
            return False
        self.spans.setdefault(rule.name, []).append(fault.span)
        if not (self.silence and self.silence.covers(rule.name, fault.span.start)):
            finding = _place(fault, rule, page)
            if finding.fix and finding.fix.safe:
                # The proof reads one page, so no fix that reaches another can pass it.
                self.claims[len(self.findings)] = Claim(() if finding.fix.elsewhere else finding.fix.edits, rule.about)
            if fault.cause:
                self.causes[len(self.findings)] = fault.cause
            self.findings.append(finding)
        return True

    def _echoes(self) -> set[int]:
        """Return the index of each finding whose cause another rule reports."""
        names = {name for cause in self.causes.values() for name in cause.rules}
        covered = {name: _Covered(self.spans.get(name, ())) for name in names}
        return {
            index for index, (rules, span) in self.causes.items() if any(covered[name].overlaps(span) for name in rules)
        }

    def result(self) -> PageResult:
        """Take away each safe fix that fails its proof, and the edits that nobody will read."""
        proof = self.page and Proof(self.page.doc, self.context.tree.is_linked_title)
        holds = proof.each(list(self.claims.values())) if proof else []
        failed = {index for index, is_proved in zip(self.claims, holds, strict=True) if not is_proved}
        findings = self.findings
        for index, finding in enumerate(findings):
            if index in failed:
                findings[index] = finding._replace(fix=None)
            elif (fix := finding.fix) and not (self.context.wants_edits or (self.fixing and fix.safe)):
                findings[index] = finding._replace(fix=Fix(fix.safe, ()))
        if self.causes:
            echoes = self._echoes()
            findings = [finding for index, finding in enumerate(findings) if index not in echoes]
        findings.sort(key=lambda finding: finding[:6])
        return PageResult(self.context.tree.asked, findings, sorted(self.context.unresolved))


def check_pages(
    paths: Sequence[str], rules: Iterable[Rule], new_context: Callable[[], Context], *, fixing: bool
) -> dict[str, PageResult]:
    """Take a few pages through one rule after another, which is a fifth quicker than a page at a time."""
    work = {path: _Work(path, new_context(), fixing) for path in paths}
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


def unreadable(path: str, error: UserError) -> Finding:
    # The finding has the path already.
    message = Msg(error.message.zh.rpartition(f"{path}：")[2], error.message.en.rpartition(f"{path}: ")[2])
    return Finding(path, 1, 1, 1, 1, UNREADABLE, "error", message)


def too_many(path: str, limit: int) -> Finding:
    return Finding(path, 1, 1, 1, 1, UNREADABLE, "error", _TOO_MANY.format(limit=limit))


def _place(fault: Fault, rule: Rule, page: Page) -> Finding:
    message = Msg(fault.zh, fault.en)
    start, end = fault.span
    line, column = page.doc.lines.position(start)
    end_line, last_column = page.doc.lines.position(end - 1) if end > start else (line, column - 1)
    fix = fault.fix and _with_columns(_with_underline(fault.fix, page), page)
    quoted = page.doc.rows[line - 1]
    return Finding(page.path, line, column, end_line, last_column + 1, rule.name, rule.severity, message, fix, quoted)


def _with_columns(fix: Fix, page: Page) -> Fix | None:
    edits = page.doc.keep_columns(fix.edits)
    return None if edits is None else fix._replace(edits=tuple(edits))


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
