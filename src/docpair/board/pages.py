"""A board and a docs checkout: the pages that have findings, and the tasks whose status they contradict."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote, unquote

from docpair.board.body import read_body
from docpair.board.cells import best_status, read_cell
from docpair.board.model import Status
from docpair.board.settings import BoardSettings
from docpair.board.tasks import Tasks
from docpair.check import Checker, open_checker
from docpair.check.findings import UNREADABLE
from docpair.check.selection import ALL
from docpair.conventions.paths import CHECKED_FOLDERS, api_name, is_api_page, page_paths
from docpair.github.markdown import inert
from docpair.rules import rule_groups
from docpair.workspace import Workspace

_PAGE_LINK = re.compile(rf"/docs/((?:{'|'.join(CHECKED_FOLDERS)})/[^()\s]{{1,1000}}\.rst)\)")
_API_TO_WRITE = re.compile(r"`(\w+(?:\.\w+)+)` 待新建")
# Its findings stand on an Overview, and only their messages name the API.
UNDOCUMENTED = "undocumented-api"
_NAMED_API = re.compile(r"\w+(?:\.\w+)+", re.ASCII)


class Findings(NamedTuple):
    """How many findings each page has, and the pages of which nothing can be said. Some are `unwritten` so far."""

    counts: Counter[str]
    unreadable: set[str]
    unwritten: set[str]


class Comparison(NamedTuple):
    """`unsolved` has the tasks marked done, with their pages that still have findings."""

    unsolved: dict[int, list[str]]
    solved: list[int]
    unknown: list[int]


def needs_source(rules: Iterable[str]) -> bool:
    return any(rule_groups().get(name, name) in ("parity", "meaning", ALL) or name == UNDOCUMENTED for name in rules)


def rule_checker(workspace: Workspace, rules: tuple[str, ...]) -> Checker:
    # With no source these rules stay silent, and every task would look solved.
    if needs_source(rules):
        workspace.require_source()
    return open_checker(workspace, rules, wants_edits=False)


def count_findings(checker: Checker) -> Findings:
    pages = checker.pages_in()
    findings = checker.check(pages).findings
    on_pages = (finding for finding in findings if not finding.in_source)
    counts = Counter(finding.path for finding in on_pages if finding.rule not in (UNREADABLE, UNDOCUMENTED))
    named = (_NAMED_API.search(finding.message.en) for finding in findings if finding.rule == UNDOCUMENTED)
    unwritten = {page_paths(name[0])[0] for name in named if name}
    counts.update(unwritten)
    if any(finding.in_source for finding in findings):
        # A finding in a docstring is work for whoever takes the page that led to it.
        counts.update(page for page in pages for finding in checker.check([page]).findings if finding.in_source)
    return Findings(counts, {finding.path for finding in findings if finding.rule == UNREADABLE}, unwritten)


def page_link(path: str, files_url: str) -> str:
    return f"[{inert(api_name(path) if is_api_page(path) else path)}]({files_url}/docs/{quote(path)})"


def unwritten_page(path: str) -> str:
    return f"`{api_name(path)}` 待新建"


def compare(text: str, settings: BoardSettings, checker: Checker) -> Comparison:
    findings, checked = count_findings(checker), set(checker.pages_in())
    rows = read_body(text, settings).rows
    removed = Tasks(rows, settings).removed
    result = Comparison({}, [], [])
    for number, row in rows.items():
        cells = "|".join(row.parts)
        pages = [unquote(path) for path in _PAGE_LINK.findall(cells)]
        for plain, upper in map(page_paths, _API_TO_WRITE.findall(cells)):
            pages.append(upper if upper in checked else plain)
        if not pages or number in removed:
            continue
        done = best_status(read_cell(row.cell(settings.status_column))) == Status.DONE
        if remaining := [page for page in pages if findings.counts[page]]:
            if done:
                result.unsolved[number] = remaining
        elif any(page not in checked or page in findings.unreadable for page in pages):
            result.unknown.append(number)
        elif not done:
            result.solved.append(number)
    return result
