"""Turn what a model reports into opinions. One that does not quote both texts word for word is dropped."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from docpair.docstrings import docstring_of
from docpair.llm.client import Schema, object_schema
from docpair.pages.page import Page
from docpair.proofread.sheets import Entry, Sheet, extent
from docpair.report.text import printable
from docpair.rules.base import Fault
from docpair.rules.fixes import replace
from docpair.text.messages import Msg
from docpair.text.span import Span

_KINDS = {
    "contradiction": Msg("与英文矛盾", "contradiction"),
    "pasted": Msg("粘贴自别处", "pasted text"),
    "omission": Msg("有遗漏", "omission"),
    "typo": Msg("有笔误", "typo"),
}
_TEXT: Schema = {"type": "string"}
_FINDING: dict[str, Schema] = {
    "id": _TEXT,
    "kind": {"type": "string", "enum": list(_KINDS)},
    **dict.fromkeys(("chinese", "english", "why_zh", "why_en"), _TEXT),
    "wording": {"type": ["string", "null"]},
}
ANSWER = object_schema({"findings": {"type": "array", "items": object_schema(_FINDING)}})

_MOST_FINDINGS = 200
_LONGEST_QUOTATION, _LONGEST_SHOWN = 2000, 200
_MESSAGE = Msg(
    "模型 {model} 的意见（{kind}）：{why} 页面：“{chinese}” 英文：“{english}”",
    "Opinion of the model {model} ({kind}): {why} Page: “{chinese}” Docstring: “{english}”",
)


@dataclass(frozen=True, eq=False)
class Opinion:
    """`chinese` is the page's own text, `wording` what to put in its place, and `english` the words that back it.

    `passages` are those that hold the quotation, counted through the page. No fix adds or removes one.
    """

    entry: Entry
    passages: range
    chinese: str
    english: str
    wording: str
    message: Msg

    def span(self, page: Page) -> Span | None:
        """Find the quotation, unless the wording has taken its place."""
        extents = _extents(page)[self.passages.start : self.passages.stop]
        within = (extents[0].start, extents[-1].end) if extents else (0, 0)
        start = page.text.find(self.chinese, *within)
        is_mended = self.chinese in self.wording and page.text.find(self.wording, *within) >= 0
        return None if start < 0 or is_mended else Span(start, start + len(self.chinese))

    def fault(self, page: Page) -> Fault | None:
        span = self.span(page)
        return span and Fault(span, *self.message, replace(span, self.wording, is_safe=False) if self.wording else None)


def read_opinions(sheet: Sheet, findings: Sequence[object], model: str) -> list[Opinion]:
    texts = (
        {key: str(value) for key, value in one.items() if value}
        for one in findings[:_MOST_FINDINGS]
        if isinstance(one, dict)
    )
    return [opinion for finding in texts if (opinion := _opinion(sheet, finding, model))]


def _opinion(sheet: Sheet, finding: dict[str, str], model: str) -> Opinion | None:
    chinese, english = _quotation(finding.get("chinese", "")), _quotation(finding.get("english", ""))
    named = {str(number): entry for number, entry in enumerate(sheet.entries, 1)}.get(finding.get("id", ""))
    if not (chinese and english and named):
        return None
    docstring = docstring_of(named.api)
    if not english.search(docstring.text) and not any(english.search(one.text) for one in docstring.passages):
        return None
    for entry in (named, *(entry for entry in sheet.entries if entry.api.name == named.api.name)):
        if entry.span and (found := list(chinese.finditer(sheet.page.text, *entry.span))):
            # With two places that fit, there is no telling which the wording is for.
            wording = finding.get("wording", "").strip() if len(found) == 1 else ""
            return _located(sheet.page, entry, Span(*found[0].span()), finding | {"wording": wording}, model)
    return None


def _located(page: Page, entry: Entry, span: Span, finding: dict[str, str], model: str) -> Opinion:
    whole = _with_whole_markup(page, span)
    wording = finding["wording"] if finding["wording"].split() != span.of(page.text).split() else ""
    if wording:
        wording = page.text[whole.start : span.start] + wording + page.text[span.end : whole.end]
    reasons = finding.get("why_zh", ""), finding.get("why_en", "")
    message = _MESSAGE.format(
        model=model,
        kind=_KINDS.get(finding.get("kind", ""), Msg("意思不同", "other meaning")),
        why=Msg(_shown(reasons[0] or reasons[1]), _shown(reasons[1] or reasons[0])),
        chinese=_shown(span.of(page.text)),
        english=_shown(finding["english"]),
    )
    extents = _extents(page)
    first = bisect_right(extents, whole.start, key=lambda span: span.end)
    passages = range(first, bisect_left(extents, whole.end, key=lambda span: span.start))
    return Opinion(entry, passages, whole.of(page.text), " ".join(finding["english"].split()), wording, message)


def _quotation(text: str) -> re.Pattern[str] | None:
    """Match a text however its lines are broken. Signs alone, or a part of a word, quote nothing."""
    if len(text) > _LONGEST_QUOTATION or not re.search(r"\w", text):
        return None
    signs = "".join(text.split())
    start, end = (r"\b" if sign.isascii() and sign.isalpha() else "" for sign in (signs[0], signs[-1]))
    return re.compile(start + r"(?u:\s*)".join(map(re.escape, signs)) + end, re.A)


def _with_whole_markup(page: Page, span: Span) -> Span:
    """Widen a quotation that starts or ends within a literal, a formula or a link."""
    cut = [one.span for one in page.doc.inlines if one.span.start < span.end and span.start < one.span.end]
    return Span(min(start for start, _ in [span, *cut]), max(end for _, end in [span, *cut]))


def _extents(page: Page) -> list[Span]:
    return [extent(page, passage) for part in page.parts for passage in part.passages]


def _shown(text: str) -> str:
    line = printable(" ".join(text.encode(errors="replace").decode().split()))
    return line if len(line) <= _LONGEST_SHOWN else line[:_LONGEST_SHOWN] + "…"
