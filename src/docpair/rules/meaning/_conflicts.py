"""Find the first thing on which two paired texts disagree."""

import re
from collections.abc import Sequence

from docpair.rules.base import Fault
from docpair.rules.meaning._choices import chinese_choices, english_choices
from docpair.rules.meaning._compared import Compared, english_prose, mentions, quoted
from docpair.rules.meaning._facts import NAMED_FACTS, RESIZED, RETURNED, Fact, with_clues
from docpair.rules.meaning._opposites import opposites_in
from docpair.text.messages import Msg
from docpair.text.patterns import lazy
from docpair.text.span import Span

_ZH_RESULT = lazy(r"(?:^|\s)- +\**(?:Tensor +)?\**([A-Za-z]\w*)", re.A)
_EN_RESULT = lazy(r"(?:^|\s\s|- )\**([a-z]\w*)\** *\(", re.A)


def named_conflict(text: Compared) -> Fault | None:
    facts = (*NAMED_FACTS, *opposites_in(text.zh))
    if text.place.name == "returns" and not text.place.item:
        return first_conflict(text, (*facts, RETURNED, RESIZED)) or _reordered_results(text)
    return first_conflict(text, facts) or _foreign_choice(text)


def first_conflict(text: Compared, facts: Sequence[Fact]) -> Fault | None:
    for fact in with_clues(facts, text.en):
        if ours := fact.read(fact.zh, text.zh):
            theirs = fact.read(fact.en, text.en)
            if theirs and fact.conflict(ours, theirs):
                return _fault(text, fact.name, min(ours.values()), min(theirs.values()))
    return None


def _reordered_results(text: Compared) -> Fault | None:
    """Find the same results listed in another order, which is the order in which a caller unpacks them."""
    ours = list(_ZH_RESULT.finditer(text.zh))
    theirs = list(_EN_RESULT.finditer(text.en)) if len(ours) > 1 else []
    if sorted(one[1].lower() for one in ours) == sorted(one[1] for one in theirs):
        for one, other in zip(ours, theirs, strict=True):
            if one[1].lower() != other[1]:
                return _fault(text, Msg("顺序", "order"), Span(*one.span(1)), Span(*other.span(1)))
    return None


def _foreign_choice(text: Compared) -> Fault | None:
    """Find a value that the page offers, where the docstring lists the values and has it nowhere."""
    theirs = english_choices(text)
    if len(theirs) < 2:
        return None
    docstring = english_prose(text.paired)
    for value, span in chinese_choices(text).items():
        if not mentions(docstring, value):
            listed = Span(min(theirs.values()).start, max(theirs.values()).end)
            return _fault(text, Msg("可选值", "allowed values"), span, listed)
    return None


def _fault(text: Compared, kind: Msg, ours: Span, theirs: Span) -> Fault:
    chinese, english = quoted(ours.of(text.zh)), text.quote_english(theirs)
    return Fault(
        text.in_page(ours),
        f"{text.subject.zh}：中英文的{kind.zh}不一致。页面是{chinese}，英文（{text.where}）是{english}",
        f"{text.subject.en}: the two languages differ on the {kind.en}. "
        f"The page has {chinese}, and the docstring ({text.where}) has {english}",
    )
