"""Choose the table for each unlisted page, and say where the choice was close."""

from collections.abc import Sequence
from heapq import nlargest
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from docpair.overview.evidence import Candidate, Evidence, Judge
from docpair.pages.view import TreeView

if TYPE_CHECKING:
    from docpair.source import Source

# Rounded from a logistic regression on where maintainers have put rows. `benchmarks/placement.py` measures them.
WEIGHTS = Evidence(
    name=2.2,
    summary=4.3,
    text=11,
    title=3,
    folder=0.9,
    kind=0.4,
    in_place=2.5,
    counterpart=-5,
    namesakes=0.6,
    same_file=0.2,
    next_in_file=0.8,
)
# An empty table has only its title to speak for it, against all the evidence of the others.
_TITLE_BONUS = 3
_ROUNDS_OF_GROWTH = 4
# A score is a logarithm of odds, so this is a runner-up more than a fifth as likely as the choice.
CLOSE_MARGIN = 1.6


class Choice(NamedTuple):
    """Indexes into the candidates. `runner_up` is set if the choice was close."""

    table: int
    runner_up: int | None


def choose_tables(
    tree: TreeView, source: "Source | None", candidates: Sequence[Candidate], pages: Sequence[str]
) -> dict[str, Choice]:
    if len(candidates) == 1:
        return dict.fromkeys(pages, Choice(0, None))
    scores = _scores(tree, source, candidates, pages)
    settled = _seeds(scores, candidates)
    choices = {path: _choice(row) for path, row in scores.items()} | settled
    # A table that was empty draws the pages that are like those it has just got, and so on.
    growing = {choice.table for choice in settled.values()}
    for _ in range(_ROUNDS_OF_GROWTH if settled else 0):
        grown = [
            candidate._replace(rows={path: "" for path in settled if settled[path].table == index})
            if index in growing
            else candidate
            for index, candidate in enumerate(candidates)
        ]
        rest = _scores(tree, source, grown, [path for path in pages if path not in settled])
        choices |= {path: _choice(row) for path, row in rest.items()}
        drawn = {path: choices[path] for path in rest if choices[path].table in growing}
        if not drawn:
            break
        settled |= drawn
    return choices


def _scores(
    tree: TreeView, source: "Source | None", candidates: Sequence[Candidate], pages: Sequence[str]
) -> dict[str, list[float]]:
    if not pages:
        return {}
    judge = Judge(tree, source, candidates, pages)
    return {path: [sum(map(mul, found, WEIGHTS)) for found in judge.weigh(path)] for path in pages}


def _seeds(scores: dict[str, list[float]], candidates: Sequence[Candidate]) -> dict[str, Choice]:
    """Give each empty table one page: one that suits its title, and loses little by going there."""
    seeds: dict[str, Choice] = {}
    for index in (index for index, candidate in enumerate(candidates) if not candidate.rows):
        others = [other for other in range(len(candidates)) if other != index]
        rivals = {path: max(others, key=row.__getitem__) for path, row in scores.items() if path not in seeds}
        leads = {path: scores[path][index] - scores[path][rival] for path, rival in rivals.items()}
        merits = {path: lead + _TITLE_BONUS * scores[path][index] for path, lead in leads.items()}
        if best := max(merits, key=merits.__getitem__, default=None):
            seeds[best] = Choice(index, rivals[best] if leads[best] < CLOSE_MARGIN else None)
    return seeds


def _choice(scores: list[float]) -> Choice:
    first, second = nlargest(2, range(len(scores)), key=scores.__getitem__)
    return Choice(first, second if scores[first] - scores[second] < CLOSE_MARGIN else None)
