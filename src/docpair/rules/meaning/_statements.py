"""Things that docstrings say, each with the words of which a Chinese text that says it too must have one.

English patterns see lower case without markup. The cues are generous: a doubt is no finding.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from docpair.pages.page import Page
from docpair.pairing.sentences import sentence_spans
from docpair.rules.base import Context, Fault
from docpair.rules.meaning._compared import Compared, named_texts, refers_elsewhere
from docpair.rules.meaning._conflicts import named_conflict
from docpair.text.patterns import lazy
from docpair.text.span import Span

# The whole text only points elsewhere on the page.
_DEFERS = lazy(r"^.{0,30}(?:同上|[见考][上下前][文面方述])")


class Statement(NamedTuple):
    """`clue` is a part of every match of `en`. `cue` is sought `within` the paired text, or all that is on the API."""

    clue: str
    en: re.Pattern[str]
    cue: re.Pattern[str]
    within: Literal["text", "part"]
    of: tuple[str, ...]


def statement(
    clue: str, en: str, cue: str, within: Literal["text", "part"] = "text", of: tuple[str, ...] = ("param",)
) -> Statement:
    """A blank in `en` stands for any space. `of` names the kinds of text in which it counts."""
    return Statement(clue, lazy(en.replace(" ", r"\s+")), lazy(cue, re.I), within, of)


def omissions(page: Page, context: Context, statements: Sequence[Statement]) -> Iterator[Fault]:
    """Give one finding for each text that lacks any of the statements, and does not contradict the English."""
    for text in named_texts(page, context):
        english, kind = text.en, "param" if text.place.item else text.place.name
        for one in statements:
            if one.clue in english and kind in one.of and (fault := _lacking(page, text, one)):
                if not refers_elsewhere(page, text.part) and not named_conflict(text):
                    yield fault
                break


def _lacking(page: Page, text: Compared, statement: Statement) -> Fault | None:
    item = text.place.item
    chinese = text.part.span.of(page.text) if statement.within == "part" else text.zh
    # The cue comes first, since it is nearly always there and is the quicker to find.
    if statement.cue.search(chinese) or not (said := statement.en.search(text.en)):
        return None
    if (item and statement.cue.search(item.entry.type)) or _DEFERS.search(text.zh):
        return None
    sentence = next(span for span in sentence_spans(text.place.en) if span.end >= len(text.en[: said.end()].rstrip()))
    # In a long sentence, the quotation starts with the statement.
    english = text.quote_english(sentence if said.end() - sentence.start < 100 else Span(said.start(), sentence.end))
    return Fault(
        text.anchor,
        f"{text.subject.zh}：英文（{text.where}）说{english}，页面没有提到",
        f"{text.subject.en}: the docstring ({text.where}) says {english}, and the page does not",
    )
