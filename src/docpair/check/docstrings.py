"""Run rules on the docstrings of a Python file, and place what they find in that file."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple

from docpair.check.docstring_proof import carried_over, holds
from docpair.check.findings import UNREADABLE, Finding
from docpair.check.proof import Claim
from docpair.check.results import PageResult, Reads
from docpair.check.runner import MAX_FINDINGS, too_many, unreadable
from docpair.check.selection import ALL, DOCSTRING, Selection, is_among
from docpair.docstrings import Docstring, docstring_of
from docpair.docstrings.literal import file_lines
from docpair.framework.tree import PACKAGE, FrameworkTree
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.pairing.parts import pair_page
from docpair.rules.base import Context, Fault, Rule
from docpair.rules.docstring._page import DocstringPage, Labels
from docpair.rules.fixes import Fix
from docpair.source import Api, Source
from docpair.source.quirks import OPERATOR_DOCS_CALL
from docpair.source.split import syntax_error
from docpair.text.messages import Msg, UserError
from docpair.text.patterns import lazy
from docpair.text.span import Span

# Characters to read again for the fixes of one docstring. Those beyond it wait until the first are made.
_MOST_WORK = 500_000
_COMMENT = lazy(r"(?m)^[ \t]*# *docpair: *(?:skip(?P<file>-file|-page)?(?:-next-\w+)?(?![\w-]))?(?P<rules>.*)")
# What a docstring belongs to: a definition, an assignment to `__doc__`, or the call that documents an operator.
_HEADER = lazy(rf"(?m)^[ \t]*(?:(?:async +)?(?:def|class) |[\w.]+\.__doc__ =|{OPERATOR_DOCS_CALL}\()")


def docstrings_in(tree: FrameworkTree, path: str, *, public_only: bool) -> dict[Docstring, Api]:
    """Return a file's own docstrings, in order, each with the API that it documents."""
    source = tree.source
    apis = [api for name in tree.public.files.get(path, ()) if (api := source.lookup(name).api)]
    found: dict[Docstring, Api] = {}
    for api in apis if public_only else (*apis, *source.apis_in(path)):
        has_own = (api.docstring or api.documentation.built) and not api.docstring_inherited
        if has_own and (doc := docstring_of(api)).file == path:
            found.setdefault(doc, api)
    return dict(sorted(found.items(), key=lambda pair: pair[0].line))


def sound_among(tree: FrameworkTree, paths: list[str]) -> list[str | None]:
    """Return the digest of each file that parses, of those with examples, as most with public docstrings have."""
    digests = []
    for path in paths:
        with suppress(UserError):
            if ">>> " in (text := tree.text(path)) and syntax_error(text) is None:
                digests.append(tree.digest(path))
    return digests


class FileJob(NamedTuple):
    """Checks files of a framework tree. Without `wants_edits`, an unsafe fix comes without its edits.

    `sound` has the digests of files that are known to parse.
    """

    tree: FrameworkTree
    selection: Selection
    named: frozenset[str]
    sound: Collection[str | None]
    wants_edits: bool

    def ordered(self, paths: list[str]) -> list[str]:
        """The processes work from both ends, so the files with least to do go in the middle, where they meet."""
        public = self.tree.public.files
        paths = sorted(paths, key=lambda path: -len(public.get(path, ())))
        return paths[::2] + paths[1::2][::-1]

    def prepare(self, path: str) -> None:
        self.selection.docstring_rules_for(path)
        _ = self.tree.public
        if self.tree.pages:
            self.tree.pages.labels()

    def run(self, paths: list[str]) -> tuple[dict[str, PageResult], Reads]:
        results: dict[str, PageResult] = {}
        for rules, same in groupby(paths, self.selection.docstring_rules_for):
            files = [_File(self, path) for path in same]
            _run_rules(rules, [work for file in files for work in file.works])
            results |= {file.path: file.result() for file in files}
        return results, {}


class _File:
    """One file on its way through the rules."""

    def __init__(self, job: FileJob, path: str) -> None:
        self.path = path
        self._context = Context(TreeView(job.tree), job.tree.source, wants_edits=job.wants_edits)
        self._context.tree.digest(PACKAGE)
        # Stubs are generated, and not always valid in every part.
        is_stub = path.endswith(".pyi")
        self._with_fixes = job.tree.editable and not is_stub
        self._fault = self._read(parse=not is_stub and job.tree.digest(path) not in job.sound)
        found = {} if self._fault else docstrings_in(job.tree, path, public_only=path not in job.named)
        self.works: list[_Work] = []
        self._built: list[str] = []
        for doc, api in found.items():
            if api.documentation.built or not doc.exact:
                self._built.append(api.name)
            else:
                self.works.append(_Work(api, self._context, lambda: job.tree.public.labels))

    def _read(self, *, parse: bool) -> Finding | None:
        try:
            text = self._context.tree.text(self.path)
        except UserError as error:
            return unreadable(self.path, error)
        broken = syntax_error(text) if parse else None
        return broken and _syntax_finding(self.path, text, *broken)

    def result(self) -> PageResult:
        found = (finding for work in self.works for finding in work.findings(with_fixes=self._with_fixes))
        findings = [self._fault] if self._fault else list(islice(found, MAX_FINDINGS + 1))
        if len(findings) > MAX_FINDINGS:
            findings[MAX_FINDINGS] = too_many(self.path, MAX_FINDINGS)
        return PageResult(self._context.tree.asked, sorted(findings, key=lambda finding: finding[:6]), self._built)


def check_documented(tree: Tree, source: Source, path: str, rules: Sequence[Rule], result: PageResult) -> PageResult:
    """Add to a page's result what is wrong with the docstrings of its APIs. That has no fix in the docs tree."""
    view, findings, works = TreeView(tree), list(result.findings), []
    context = Context(view, source, wants_edits=False)
    with suppress(UserError):  # The result says so already.
        for paired in pair_page(view.page(path), source):
            api = paired.api
            if api and not (api.docstring_inherited or api.documentation.built) and docstring_of(api).exact:
                works.append(_Work(api, context, lambda: source.public.labels))
    _run_rules(rules, works)
    for work in works:
        file = os.path.abspath(source.path_of(work.doc.file) or os.path.join(source.location, work.doc.file))
        findings += [finding._replace(path=file) for finding in work.findings(with_fixes=False)]
    return PageResult(result.asked | view.asked, findings, result.unresolved)


class _Work:
    """One docstring on its way through the rules."""

    def __init__(self, api: Api, context: Context, labels: Labels) -> None:
        self.doc = doc = docstring_of(api)
        self.context = context
        self._silenced = _silenced(doc)
        self._faults: list[tuple[Rule, Fault]] = []
        self.page: DocstringPage | Finding
        try:
            self.page = DocstringPage(api, doc, labels)
        except UserError as error:
            self.page = unreadable(doc.file, error)._replace(line=doc.line, end_line=doc.line)

    def note(self, rule: Rule, fault: Fault) -> bool:
        """Record a fault, and tell whether more of the rule's are wanted."""
        if is_among(rule.name, self._silenced):
            return False
        self._faults.append((rule, fault))
        return len(self._faults) <= MAX_FINDINGS

    def findings(self, *, with_fixes: bool) -> Iterator[Finding]:
        page = self.page
        if isinstance(page, Finding):
            yield page
            return
        proofs = _MOST_WORK // (len(page.text) + 1) + 1 if with_fixes else 0
        for rule, fault in islice(_causes(page, self._faults), MAX_FINDINGS + 1):
            fix = fault.fix
            if fix and with_fixes and not (fix.safe or self.context.wants_edits):
                fix = Fix(False, ())
            elif fix:
                fix = _proved(page, rule, fix) if proofs > 0 else None
                proofs -= 1
            yield _placed(self.doc, rule, fault, fix)


def _run_rules(rules: Sequence[Rule], works: Sequence[_Work]) -> None:
    """As with pages, one rule after another is quicker than one docstring after another."""
    readable = [(work.page, work) for work in works if isinstance(work.page, DocstringPage)]
    for rule in rules:
        check = rule.check
        for page, work in readable:
            for fault in check(page, work.context):
                if not work.note(rule, fault):
                    break


def proved_together(tree: FrameworkTree, path: str, claims: Sequence[Claim]) -> list[bool]:
    """Choose among safe fixes that each hold. If those of a docstring do not hold at once, the first goes alone."""
    chosen = [False] * len(claims)
    for doc, api in docstrings_in(tree, path, public_only=False).items():
        strings = doc.trace.strings if doc.trace else ()
        whole = Span(strings[0].span.start, strings[-1].span.end) if strings else Span(0, 0)
        own = [index for index, claim in enumerate(claims) if whole.touches(claim.edits[0].span)]
        # A mended escape changes how all else is read.
        if len(own) > 1 and (
            any("escapes" in claims[index].about for index in own)
            or not holds(DocstringPage(api, doc, dict), [claims[index] for index in own], safe=True)
        ):
            own = own[:1]
        for index in own:
            chosen[index] = True
    return chosen


def _causes(page: DocstringPage, faults: list[tuple[Rule, Fault]]) -> Iterator[tuple[Rule, Fault]]:
    """One cause gives one finding. A mistake in an escape, the margin or a section is the cause of many."""
    own = [(rule, fault) for rule, fault in faults if rule.scope == DOCSTRING]
    about = {subject for rule, _ in own for subject in rule.about}
    is_garbled = "escapes" in about or "margin" in about
    yield from (pair for pair in own if not (is_garbled and "layout" in pair[0].about) or "margin" in pair[0].about)
    causes = [fault.span for rule, fault in own if "layout" in rule.about]
    for rule, fault in faults if "escapes" not in about else ():
        if rule.scope != DOCSTRING:
            span = page.layout.span(fault.span)
            if not ("layout" in rule.about and (is_garbled or any(map(span.touches, causes)))):
                yield rule, fault._replace(span=span)


def _proved(page: DocstringPage, rule: Rule, fix: Fix) -> Fix | None:
    if rule.scope != DOCSTRING:
        return carried_over(page, fix, rule.about)
    return fix if holds(page, [Claim(fix.edits, rule.about)], safe=fix.safe) else None


def _placed(doc: Docstring, rule: Rule, fault: Fault, fix: Fix | None) -> Finding:
    lines, (start, end) = file_lines(doc.file_text), fault.span
    line, column = lines.position(start)
    end_line, last_column = lines.position(end - 1) if end > start else (line, column - 1)
    place = (doc.file, line, column, end_line, last_column + 1)
    return Finding(*place, rule.name, rule.severity, Msg(fault.zh, fault.en), fix, lines.texts[line - 1])


def _syntax_finding(path: str, text: str, line: int, column: int, cause: str) -> Finding:
    rows = text.split("\n")
    line = min(line, len(rows))
    message = Msg(
        f"不是有效的 Python，未检查其中的文档：{cause}",
        f"Not valid Python, so its docstrings were not checked: {cause}",
    )
    return Finding(path, line, column, line, column, UNREADABLE, "error", message, None, rows[line - 1])


def _silenced(doc: Docstring) -> set[str]:
    """Read `# docpair: skip RULE, …`, which stands above a definition, and `# docpair: skip-file`."""
    names: set[str] = set()
    for comment in _comments(doc.file_text):
        start = doc.span(Span(0, 0)).start
        headers = islice(_HEADER.finditer(doc.file_text, comment.end(), start), 2)
        if comment["file"] or (comment.end() < start and len(list(headers)) < 2):
            names.update(re.findall(r"[a-z-]+", comment["rules"]) or [ALL])
    return names


@lru_cache(maxsize=8)
def _comments(text: str) -> list[re.Match[str]]:
    return list(_COMMENT.finditer(text)) if "docpair:" in text else []
