from collections.abc import Iterator

from docpair.docstrings import docstring_of
from docpair.pages.page import Page
from docpair.pairing.parts import PairedPart
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._compared import blanked, comparable_parts, named_texts, paragraphs
from docpair.rules.meaning._conflicts import first_conflict, named_conflict
from docpair.rules.meaning._facts import LAYOUT, PROSE_FACTS, Fact, with_clues
from docpair.rules.meaning._names import other_topics
from docpair.rules.meaning._opposites import opposites_in
from docpair.rules.meaning._ranks import wrong_ranks


@rule("warning", "api")
def conflicting_fact(page: Page, context: Context) -> Iterator[Fault]:
    faults = [named_conflict(text) for text in named_texts(page, context)]
    for paired in comparable_parts(page, context):
        if facts := _facts_in_doubt(page, paired):
            faults += (first_conflict(text, facts) for text in paragraphs(page, paired))
    for fault in filter(None, faults):
        # Where the text is plainly pasted, that finding also tells which side is wrong.
        if not any(
            fault.span.touches(other.span) for other in (*wrong_ranks(page, context), *other_topics(page, context))
        ):
            yield fault.unless_reported("wrong-default")


def _facts_in_doubt(page: Page, paired: PairedPart) -> list[Fact]:
    """Return the kinds of which the two descriptions do not have the same values."""
    assert paired.part
    assert paired.api
    part = paired.part
    if not part.description:
        return []
    english = blanked(docstring_of(paired.api).description).lower()
    facts = list(with_clues(PROSE_FACTS, english))
    end = part.sections[0].heading.start if part.sections else part.span.end
    chinese = blanked(page.text[part.description[0].span.start : end])
    return [fact for fact in (*facts, *opposites_in(chinese)) if _may_conflict(fact, chinese, english)]


def _may_conflict(fact: Fact, chinese: str, english: str) -> bool:
    ours = fact.read(fact.zh, chinese).keys()
    theirs = fact.read(fact.en, english).keys() if ours else ours
    # A description has several layouts, and one of them may stand in the place of another.
    return bool(theirs and (ours ^ theirs if fact is LAYOUT else ours - theirs))
