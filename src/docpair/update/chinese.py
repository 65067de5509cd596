"""One part of a page, as `marking` and `insertion` see it: beside the old docstring, and beside an earlier commit."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from docpair.conventions.model import Passage
from docpair.pages.marks import new_mark
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.pairing.align import NAMED_KINDS, Pair
from docpair.pairing.parts import PairedPart
from docpair.rules._aliases import CLAUSE, end_with
from docpair.rules.base import Context
from docpair.rules.repair.lists import room_after
from docpair.rules.writing.markup import is_sound_formula, sound_line
from docpair.source import Api
from docpair.text.span import Edit, Span
from docpair.update.model import Action

BULLET = re.compile(r"\s*[-*+] ")
# What Python leaves of a backslash and its letter in a docstring that is not raw.
CONTROL = re.compile(r"[\0-\x09\x0b-\x1f]")
_CHUNK = re.compile(r"\n\s*\n|\n(?=\s*(?:[-*+]|\d+\.) )")
_DIRECTIVE = re.compile(r"^ *\.\. _.*|^ *\.\. [\w-]+::", re.M)
_REFERENCE = re.compile(r":ref:`[^`]*`|``(?:cn_)?(?:api_|paddle\.)[\w.]*``")


class Outcome(NamedTuple):
    action: Action
    edits: Sequence[Edit] = ()


class ChinesePart:
    """`committed` is the part at an earlier commit, if the page has changed since."""

    def __init__(self, page: Page, part: Part, old: Api, new: Api, context: Context, committed: Part | None) -> None:
        self.page, self.part, self.old, self.new, self.context = page, part, old, new, context
        self.text = page.text
        self._paired = PairedPart(part, old)
        self._committed = None if committed is None else set(map(_substance, committed.passages))

    @property
    def pairs(self) -> list[Pair]:
        return self._paired.pairs

    def pair_of(self, english: Passage | None) -> Pair | None:
        """Return the pair that has a passage of the old docstring, if Chinese answers to it."""
        if english is None:
            return None
        return next((pair for pair in self.pairs if pair.zh and pair.en and holds(pair.en, english)), None)

    def is_edited(self, zh: Passage) -> bool:
        return self._committed is not None and _substance(zh) not in self._committed

    def has(self, written: str) -> bool:
        return gist(written) in gist(self.part.span.of(self.text))

    def paragraphs(self, zh: Passage) -> list[Span]:
        start, end = zh.span
        blocks = (block.text for block in self.page.doc.prose if block.kind != "title")
        spans = (Span(max(first, start), min(last, end)) for first, last in blocks if first < end and start < last)
        return [span for span in spans if span.of(self.text).strip()]

    def line(self, english: str) -> str:
        """Make English fit to stand in a mark."""
        english = _DIRECTIVE.sub("", english)
        return sound_line(english[bullet.end() :] if (bullet := BULLET.match(english)) else english, self.context)

    def new_mark(self, sentences: Sequence[str]) -> str:
        return new_mark(self.line(" ".join(sentences)))

    def can_draw(self, formula: Passage) -> bool:
        is_whole = not CONTROL.search(formula.text) and "`" not in formula.text
        return formula.kind == "formula" and is_whole and is_sound_formula(formula.text, self.context)

    def append(self, zh: Passage, sentence: str) -> list[Edit]:
        """End a passage with a sentence, before the aliases. An item takes it in its first paragraph if it can."""
        paragraphs = self.paragraphs(zh)
        if not paragraphs:
            return [Edit.insert(zh.span.end, " " + sentence)] if zh.kind == "param" and not zh.text else []
        closed = [span for span in paragraphs if not span.of(self.text).endswith(("：", ":"))]
        span = paragraphs[0] if zh.kind == "param" and paragraphs[0] in closed else (closed or paragraphs)[-1]
        clause = CLAUSE.search(self.text, *span)
        if clause and clause.end() == span.end and clause.start() > span.start:
            span, sentence = Span(span.start, clause.start()), sentence + (" " if sentence[-1].isascii() else "")
        return [end_with(self.text, span, sentence)]

    def insert_behind(self, anchor: Passage | None, block: str) -> Edit:
        """Put a block behind a passage of the description, or else at the description's end."""
        part, doc = self.part, self.page.doc
        limits = [part.sections[0].heading.start if part.sections else part.span.end]
        limits += [copy.span.start for copy in self.page.copies if copy.span.start > part.span.start]
        end = len(self.text[: min(limits)].rstrip())
        around = (top for top in doc.top if anchor and top.span.start < anchor.span.end <= top.span.end <= end)
        if top := next(around, None):
            following = doc.following(top)
            is_continued = following is not None and following.kind in ("quote", "definition", "literal")
            # A paragraph that ends in a colon leads into what follows it.
            if not is_continued and not top.span.of(self.text).endswith(("：", ":")):
                end = top.span.end
        return Edit.insert(end, f"\n\n{block}{room_after(self.text, end)}")


def holds(paired: Passage, english: Passage) -> bool:
    """Tell whether the English of a pair, which may be several paragraphs joined, is or has a passage."""
    if paired.kind in NAMED_KINDS or english.kind in NAMED_KINDS:
        return (paired.kind, paired.names) == (english.kind, english.names)
    return _letters(english.text) in _letters(paired.text)


def chunks(text: str) -> list[str]:
    """Cut a passage into its paragraphs and the items of its lists."""
    return [chunk for chunk in _CHUNK.split(text) if chunk.strip()]


def gist(text: str) -> str:
    """How a reference is written depends on the labels of the tree, so it does not count."""
    return _letters(_REFERENCE.sub("", text))


def _substance(zh: Passage) -> str:
    """Punctuation that `--fix` put right, or an alias that was added, is nobody's work on the meaning."""
    return _letters(CLAUSE.sub("", zh.text))


@lru_cache(maxsize=4096)
def _letters(text: str) -> str:
    return re.sub(r":\w+:(?=`)|[\W_]", "", text).lower()
