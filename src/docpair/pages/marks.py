"""Read and write the marks that tell which passages of a page wait for a translator.

New English:        【待翻译】The new text.
Rewritten English:  【待更新】现在的中文。【新英文】The new text.【/待更新】

A mark lies within one paragraph or table cell. The first form has no closing sign: it ends with its last English
sentence, so Chinese may follow it in the same paragraph.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from docpair.conventions.forms import NEW_ENGLISH, OUTDATED, OUTDATED_END, UNTRANSLATED
from docpair.pages.prose import block_around, prose_at, replace_prose
from docpair.rst import Block, Document, Inline
from docpair.text.han import HAN
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

# Stands where the docstring has no text to translate.
UNDESCRIBED = UNTRANSLATED + "英文文档中没有说明，请补写。"

# Behind a backquote a sign is being talked about. The writers below put a blank there.
_SIGN = lazy(rf"(?<!`)(?:{UNTRANSLATED}|{OUTDATED}|{NEW_ENGLISH}|{OUTDATED_END})")
# An Overview row leaves out the full stop.
_UNDESCRIBED = lazy(UNDESCRIBED + "?")
_PUNCTUATION = "。，；：！？"
_SENTENCE_ENDS = ".:!?;"
_LAST_SENTENCE_END = lazy(rf".*[{_SENTENCE_ENDS}](?=\s|$)", re.S)
# docutils sees no markup that opens behind 】, or that closes before 【.
_OPENS_MARKUP = lazy(r"[`*|\[]|:[\w:-]+:`|\w+://")
_CLOSES_MARKUP = lazy(r"(?:[`*|_]|://\S*)$")


class Mark(NamedTuple):
    """`span` is all that a translation replaces, and `block` the paragraph or cell around it.

    `english` and `chinese` are on one line, with their markup and without a cell's doubled quotes. A rewritten mark
    has no `english` if that was removed. A `broken` one is a sign that someone has left behind.
    """

    kind: Literal["new", "undescribed", "rewritten", "broken"]
    span: Span
    block: Block
    english: str = ""
    chinese: str = ""


def has_mark(text: str) -> bool:
    return "【" in text and _SIGN.search(text) is not None


def new_mark(english: str) -> str:
    """Write the mark for English that has no Chinese yet. Put a blank between it and any text that follows."""
    english = " ".join(english.split())
    if not english:
        return UNDESCRIBED
    return _joined(UNTRANSLATED, english if english[-1] in _SENTENCE_ENDS else english + ".")


def rewritten_mark(chinese: str, english: str) -> str:
    """Write the mark for Chinese whose English has changed. `english` is empty if it was removed."""
    return _joined(OUTDATED, chinese, NEW_ENGLISH, " ".join(english.split()), OUTDATED_END)


def mark_rewritten(doc: Document, span: Span, english: str) -> Edit | None:
    """Return the edit that marks the Chinese at `span`, or None unless that is unmarked text of one block."""
    block = block_around(doc, span)
    if block is None or block.kind == "title":
        return None
    if any(mark.span.start < span.end and span.start < mark.span.end for mark in _marks_in(doc, block)):
        return None
    # A closing `::` announces a literal block, and has to stay last.
    chinese = span.of(doc.text).rstrip().removesuffix("::").rstrip()
    span = Span(span.start, span.start + len(chinese))
    mark = rewritten_mark(prose_at(doc, block, span), english)
    before, after = doc.text[block.text.start : span.start], doc.text[span.end : block.text.end]
    return replace_prose(doc, block, span, _gap(before, mark) + mark + _gap(mark, after))


def fill(doc: Document, mark: Mark, chinese: str) -> Edit | None:
    """Return the edit that puts one line of Chinese in a mark's place, or None if its cell cannot hold it."""
    start, end = mark.span
    before, after = doc.text[mark.block.text.start : start], doc.text[end : mark.block.text.end]
    if after.startswith((*_PUNCTUATION, "::")):
        chinese = chinese.rstrip(_PUNCTUATION)
    # The blanks that set the English apart are not wanted beside full-width punctuation.
    if before.rstrip(" ").endswith(tuple(_PUNCTUATION)):
        start -= len(before) - len(before.rstrip(" "))
    if chinese.endswith(tuple(_PUNCTUATION)) and not has_mark(after.lstrip(" ")[: len(OUTDATED_END)]):
        end += len(after) - len(after.lstrip(" "))
    return replace_prose(doc, mark.block, Span(start, end), chinese)


def unmark_rewritten(doc: Document) -> list[Edit]:
    """Return the edits that leave only the present Chinese of each rewritten passage."""
    marks = (mark for mark in read_marks(doc) if mark.kind == "rewritten")
    return list(filter(None, (replace_prose(doc, mark.block, mark.span, mark.chinese) for mark in marks)))


def read_marks(doc: Document) -> list[Mark]:
    """Return a page's marks in order."""
    return [mark for block in doc.prose for mark in _marks_in(doc, block)] if has_mark(doc.text) else []


def _marks_in(doc: Document, block: Block) -> Iterator[Mark]:
    def line(start: int, end: int) -> str:
        return " ".join(prose_at(doc, block, Span(start, end)).split())

    signs = list(_SIGN.finditer(doc.text, *block.text))
    index = 0
    while index < len(signs):
        sign, *rest = signs[index : index + 3]
        if [one[0] for one in (sign, *rest)] == [OUTDATED, NEW_ENGLISH, OUTDATED_END]:
            middle, last = rest
            english, chinese = line(middle.end(), last.start()), line(sign.end(), middle.start())
            yield Mark("rewritten", Span(sign.start(), last.end()), block, english, chinese)
            index += 2
        elif undescribed := _UNDESCRIBED.match(doc.text, sign.start()):
            yield Mark("undescribed", Span(*undescribed.span()), block)
        elif sign[0] == UNTRANSLATED:
            reach = Span(sign.end(), rest[0].start() if rest else block.text.end)
            end = _english_end(doc.text, reach, doc.prose[block])
            english = line(sign.end(), end)
            yield Mark("new" if english else "broken", Span(sign.start(), end), block, english)
        else:
            yield Mark("broken", Span(*sign.span()), block)
        index += 1


def _english_end(text: str, reach: Span, inlines: Sequence[Inline]) -> int:
    plain = list(reach.of(text))
    for inline in inlines:
        if reach.start <= inline.span.start and inline.span.end <= reach.end:
            start, end = (offset - reach.start for offset in inline.span)
            plain[start:end] = "x" * (end - start)
    english = "".join(plain)
    if han := re.search(HAN, english):
        # The Chinese may open with a name or a literal, which belongs to it.
        sentences = _LAST_SENTENCE_END.match(english, 0, han.start())
        english = sentences[0] if sentences else ""
    return reach.start + len(english.rstrip().removesuffix("::"))


def _joined(*pieces: str) -> str:
    present = list(filter(None, pieces))
    return present[0] + "".join(_gap(before, after) + after for before, after in pairwise(present))


def _gap(before: str, after: str) -> str:
    opens = before.endswith("】") and _OPENS_MARKUP.match(after)
    closes = after.startswith("【") and _CLOSES_MARKUP.search(before)
    return " " if opens or closes else ""
