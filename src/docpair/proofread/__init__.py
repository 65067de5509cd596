"""Have a model compare a page with its docstrings, and report what it can back with quotations."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from docpair.check import Checker, Report
from docpair.check.runner import check_pages
from docpair.check.silence import Silence
from docpair.check.since import Earlier
from docpair.conventions.paths import is_api_page
from docpair.llm.client import BadAnswer, RequestFailed
from docpair.llm.model import MAX_ROUNDS, Job, Model
from docpair.pages.page import Page
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.proofread.opinions import ANSWER, Opinion, read_opinions
from docpair.proofread.sheets import Sheet, page_sheets
from docpair.proofread.wordings import with_guarded_wordings
from docpair.rules.base import Context, Fault, Rule
from docpair.settings import Settings
from docpair.text.messages import Msg, UserError

RULE = "differs-in-meaning"


class Proofreader(Checker):
    """Reports opinions as `check` reports faults: in any state of the tree that still has the words they quote."""

    def __init__(self, checker: Checker, opinions: Mapping[str, Sequence[Opinion]]) -> None:
        super().__init__(checker.tree, checker.source, checker.selection)
        self._opinions = opinions

    def on(self, tree: Tree) -> "Proofreader":
        return Proofreader(super().on(tree), self._opinions)

    def check(self, paths: Sequence[str]) -> Report:
        # The runner reports a page that cannot be read.
        paths = [path for path in paths if path in self._opinions or not _page(self.tree, path)]
        rule = Rule(RULE, "meaning", "warning", "api", False, self._faults)
        results = check_pages(paths, [rule], self._context, fixing=False)
        return Report([finding for path in paths for finding in results[path].findings], len(paths))

    def _context(self) -> Context:
        return Context(TreeView(self.tree), self.source, wants_edits=True)

    def _faults(self, page: Page, context: Context) -> Iterator[Fault]:
        return filter(None, (opinion.fault(page) for opinion in self._opinions[page.path]))


class Proofread(NamedTuple):
    """`dropped` counts the findings whose quotations are not in the texts, and `failures` says why requests failed."""

    reader: Proofreader
    dropped: int
    failures: list[Msg]


def sheets_for(checker: Checker, paths: Sequence[str], earlier: Earlier | None = None) -> list[Sheet]:
    """Return what to send of some pages: all their passages, or those that have changed since `earlier`."""
    sheets: list[Sheet] = []
    for path in filter(is_api_page, paths):
        old_path = earlier.renamed.get(path, path) if earlier else path
        is_as_before = earlier and earlier.tree.digest(old_path) == checker.tree.digest(path)
        if is_as_before or checker.selection.ignores(RULE, path):
            continue
        page = _page(checker.tree, path)
        if page and checker.source and not Silence(page).covers_page(RULE):
            sheets += page_sheets(page, checker.source, _page(earlier.tree, old_path) if earlier else None)
    return sheets


def _page(tree: Tree, path: str) -> Page | None:
    try:
        return tree.page(path)
    except UserError:
        return None


def proofread(model: Model, checker: Checker, settings: Settings, sheets: Sequence[Sheet]) -> Proofread:
    jobs = [Job(f"docs/{sheet.page.path}", len(sheet.entries), sheet.messages(), sheet) for sheet in sheets]
    answers = {job.about: model.recall(job.messages) for job in jobs}

    async def work(job: Job[Sheet]) -> None:
        answers[job.about] = await _findings(model, job)
        model.keep(job.messages, answers[job.about])

    new = [job for job in jobs if answers[job.about] is None]
    failures = model.run(new, work, sum(job.passages for job in jobs if answers[job.about] is not None))

    opinions: dict[str, list[Opinion]] = {}
    dropped = 0
    for sheet, findings in answers.items():
        if findings is not None:
            backed = read_opinions(sheet, findings, model.name)
            distinct = {(opinion.passages, opinion.message): opinion for opinion in backed}
            opinions.setdefault(sheet.page.path, []).extend(distinct.values())
            dropped += len(findings) - len(backed)
    return Proofread(Proofreader(checker, with_guarded_wordings(checker.tree, settings, opinions)), dropped, failures)


async def _findings(model: Model, job: Job[Sheet]) -> list[object]:
    messages = job.messages
    for _ in range(MAX_ROUNDS):
        try:
            findings = (await model.client.ask(messages, ANSWER)).get("findings")
            if isinstance(findings, list):
                return findings
            raise BadAnswer("应答中没有 findings 列表", "the answer has no list of findings")
        except BadAnswer as error:
            reason, messages = error.message, error.retry(job.messages)
    raise RequestFailed(reason)
