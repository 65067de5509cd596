"""Carry a docstring's rewrites over to its page. The Chinese stays, and is marked where it is out of date."""

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent, indent
from typing import NamedTuple

from docpair.conventions import forms
from docpair.conventions.model import Param, Passage
from docpair.docstrings import docstring_of
from docpair.pages.marks import has_mark, mark_rewritten, new_mark, rewritten_mark
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.pairing.align import NAMED_KINDS, Pair, align
from docpair.pairing.faithful import pair_sentences
from docpair.pairing.parts import PairedPart
from docpair.pairing.sentences import sentence_spans
from docpair.pairing.wording import chinese_sentences, read_english
from docpair.rst.blocks import ADMONITIONS
from docpair.rules._aliases import CLAUSE, end_with
from docpair.rules._defaults import contradicts, restate_default, stated_defaults
from docpair.rules._signatures import default_spellings
from docpair.rules.base import Context
from docpair.rules.repair.lists import Lists, Unreadable, new_section
from docpair.rules.writing.markup import is_sound_formula, sound_line
from docpair.rules.writing.translator import Translator
from docpair.source import Api
from docpair.text.span import Edit, Span
from docpair.update.dtypes import follow_dtypes
from docpair.update.model import Action
from docpair.update.rewrites import Rewrite, is_verbatim, split
from docpair.update.wording import is_cosmetic, is_same_code, tokens

_CHUNK = re.compile(r"\n\s*\n|\n(?=\s*(?:[-*+]|\d+\.) )")
_BULLET = re.compile(r"\s*[-*+] ")
# More words than this make a rewriting of what would else be a change of values.
_FEW_WORDS = 3


class Outcome(NamedTuple):
    action: Action
    edits: Sequence[Edit] = ()


class Marker:
    """Works on one part of a page. `committed` is that part at the last commit, if the page has changed since."""

    def __init__(self, page: Page, part: Part, old: Api, new: Api, context: Context, committed: Part | None) -> None:
        self.page, self.part, self.old, self.new, self.context = page, part, old, new, context
        self.pairs = PairedPart(part, old).pairs
        self.committed = (
            None if committed is None else {_letters(CLAUSE.sub("", one.text)) for one in committed.passages}
        )

    def pair_of(self, english: Passage | None) -> Pair | None:
        """Return the pair that has a passage of the old docstring, if Chinese answers to it."""
        if english is None:
            return None
        named, letters = english.kind in NAMED_KINDS, _letters(english.text)
        for pair in self.pairs:
            if pair.zh and pair.en and (pair.en.kind, pair.en.names) == (english.kind, english.names) and named:
                return pair
            if (
                pair.zh
                and pair.en
                and pair.en.kind not in NAMED_KINDS
                and not named
                and letters in _letters(pair.en.text)
            ):
                return pair
        return None

    def follow(self, rewrite: Rewrite) -> Outcome:
        pair = self.pair_of(rewrite.old)
        if rewrite.is_cosmetic or self._is_waiting(rewrite):
            return Outcome("none")
        if pair is None or pair.zh is None:
            return self._insert(rewrite) if rewrite.new and rewrite.added else Outcome("none")
        zh = pair.zh
        if rewrite.is_mechanical and (edits := self._mechanical(rewrite, zh)) is not None:
            return Outcome("apply" if edits else "none", edits)
        if is_verbatim(rewrite.passage):
            return self._replace_verbatim(rewrite, zh)
        if has_mark(zh.text):
            return self._refresh(rewrite, zh)
        if self._has_the_new_values(rewrite, zh):
            return Outcome("none")
        if self._is_edited(zh):
            return Outcome("edited")
        edits = list(self._marks(rewrite, pair, zh))
        return Outcome("mark" if edits else "manual", edits)

    def _is_waiting(self, rewrite: Rewrite) -> bool:
        """Tell whether a paragraph's new English is in a mark already. A mark can change what pairs with what."""
        start, end = self.part.span
        waiting = _gist(" ".join(mark.english for mark in self.page.marks if start <= mark.span.start < end))
        if not (waiting and rewrite.added) or rewrite.passage.kind in NAMED_KINDS or is_verbatim(rewrite.passage):
            return False
        return all(_gist(self._line(sentence)) in waiting for sentence in rewrite.added)

    def _is_edited(self, zh: Passage) -> bool:
        return self.committed is not None and _letters(CLAUSE.sub("", zh.text)) not in self.committed

    def _mechanical(self, rewrite: Rewrite, zh: Passage) -> list[Edit] | None:
        edits: list[Edit] = []
        for before, after in rewrite.dtypes:
            followed = follow_dtypes(self.page.text, zh.span, before, after)
            if followed is None and not before and "类型" not in zh.text:
                followed = self._appended(zh, forms.dtype_clause(after) + "。")
            if followed is None or any(edit.span.touches(other.span) for edit in followed for other in edits):
                return None
            edits += followed
        default = self._corrected_default(rewrite, zh)
        return None if default is None else edits + default

    def _corrected_default(self, rewrite: Rewrite, zh: Passage) -> list[Edit] | None:
        """Follow a docstring that now states another default, while the signature has not moved."""
        item, name = self.page.item_at(zh.span.start), rewrite.passage.names[:1]
        before, after = (read_english(" ".join(side)).default for side in (rewrite.removed, rewrite.added))
        params = [[one for one in api.call_params or () if (one.name,) == name] for api in (self.old, self.new)]
        if item is None or after is None or before == after or params[0] != params[1]:
            return []
        stated = stated_defaults(self.page, item)
        if not stated or not all(contradicts(found["value"], [after]) for found in stated):
            return []
        # A docstring that contradicts its signature is for a person to judge.
        true = [spelling for one in params[1] for spelling in default_spellings(one, self.new)]
        edit = restate_default(self.page, item, true[-1]) if true and not contradicts(after, true) else None
        return [edit] if edit else None

    def _has_the_new_values(self, rewrite: Rewrite, zh: Passage) -> bool:
        """The docs run ahead of releases, so a page may have a changed value already."""
        ours, theirs = (set(tokens(" ".join(side))) for side in (rewrite.removed, rewrite.added))
        old_words, written = (
            {token.text for token in tokens(rewrite.old.text if rewrite.old else "")},
            set(re.findall(r"\w+(?:\.\d+)?", zh.text.lower(), re.A)),
        )
        came = {token for token in theirs if token.text not in old_words}
        values = {token.text for token in came if token.is_value or re.search(r"\d", token.text)} - {
            "none",
            "true",
            "false",
            "0",
            "1",
        }
        went = {token.text for token in ours if token.is_value or re.search(r"\d", token.text)} - {
            token.text for token in theirs
        }
        return bool(values) and values <= written and went.isdisjoint(written) and len(came) - len(values) <= _FEW_WORDS

    def _marks(self, rewrite: Rewrite, pair: Pair, zh: Passage) -> Iterator[Edit]:
        assert rewrite.old and pair.en
        old, new = rewrite.old.text, rewrite.new.text if rewrite.new else ""
        blocks = self._blocks(zh)
        if not rewrite.removed or not blocks:
            yield from self._appended(zh, self._new_mark(rewrite.added), is_bullet=_is_bullet(rewrite.added))
        elif len(blocks) == 1:
            # One paragraph may translate several, and its mark needs the English of all.
            is_joined = rewrite.old.kind not in NAMED_KINDS and old in pair.en.text
            whole = (pair.en.text, pair.en.text.replace(old, new)) if is_joined else (old, new)
            yield from self._mark_block(blocks[0], *whole, rewrite)
        else:
            yield from self._mark_blocks(blocks, zh, old, new, rewrite)

    def _mark_block(self, span: Span, old: str, new: str, rewrite: Rewrite) -> Iterator[Edit]:
        """Mark only the sentences that changed where it is sure which they are, and else the whole."""
        text = self.page.text
        span, old, new = (
            _without_fixed_ends(text, span, old, new) if rewrite.passage.kind == "param" else (span, old, new)
        )
        ours, theirs = split(old), split(new)
        paired = pair_sentences(Pair(_passage(span.of(text)), _passage(old), sure=True))
        changed = [index for index, sentence in enumerate(ours) if sentence in rewrite.removed]
        if len(paired) == len(ours) and changed:
            lead, tail = changed[0], len(ours) - changed[-1] - 1
            kept = (*zip(ours[:lead], theirs, strict=False), *zip(ours[::-1][:tail], theirs[::-1], strict=False))
            if lead + tail <= len(theirs) and all(is_cosmetic(*both) for both in kept):
                span = Span(span.start + paired[lead][0].start, span.start + paired[changed[-1]][0].end)
                new = " ".join(theirs[lead : len(theirs) - tail])
        yield from filter(None, [mark_rewritten(self.page.doc, span, self._line(new))])

    def _mark_blocks(self, blocks: list[Span], zh: Passage, old: str, new: str, rewrite: Rewrite) -> Iterator[Edit]:
        """Go through a list, or a note of several paragraphs, one paragraph or item at a time."""
        ours = [_passage(span.of(self.page.text), span) for span in blocks]
        earlier, later = ([_passage(chunk) for chunk in _CHUNK.split(text) if chunk.strip()] for text in (old, new))
        successors = {pair.zh.text: pair.en.text if pair.en else "" for pair in align(earlier, later) if pair.zh}
        unsaid, marked = list(rewrite.added), []
        for pair in align(ours, earlier):
            if (
                pair.zh
                and pair.en
                and pair.en.text in successors
                and any(one in pair.en.text for one in rewrite.removed)
            ):
                english = successors[pair.en.text]
                if pair.sure and (edit := mark_rewritten(self.page.doc, pair.zh.span, self._line(english))):
                    unsaid = [sentence for sentence in unsaid if sentence not in english]
                    marked.append(edit)
        yield from marked
        if unsaid:
            yield from self._appended(zh, self._new_mark(unsaid), is_bullet=_is_bullet(unsaid), behind=marked)

    def _refresh(self, rewrite: Rewrite, zh: Passage) -> Outcome:
        """A passage that still waits for its translator gets no second mark, but its English is kept current."""
        marks = [mark for mark in self.page.marks if zh.span.start <= mark.span.start < zh.span.end]
        english = _gist(" ".join(mark.english for mark in marks))
        unsaid = [one for one in rewrite.added if read_english(one).sentences and _gist(self._line(one)) not in english]
        if not unsaid:
            return Outcome("none")
        old = self._line(" ".join(rewrite.removed)).rstrip(".")
        for mark in (mark for mark in marks if old and old in mark.english):
            line = mark.english.replace(old, self._line(" ".join(rewrite.added)).rstrip("."))
            return Outcome(
                "mark", [Edit(mark.span, new_mark(line) if mark.kind == "new" else rewritten_mark(mark.chinese, line))]
            )
        return Outcome("mark", self._appended(zh, self._new_mark(unsaid)))

    def _replace_verbatim(self, rewrite: Rewrite, zh: Passage) -> Outcome:
        """A formula needs no translator, so it is replaced if the page has it as the old docstring did."""
        old, new = rewrite.old, rewrite.new
        if new and (is_same_code(zh.text, new.text) or self._is_on_page(self._notice(new))):
            return Outcome("none")
        if self._is_edited(zh):
            return Outcome("edited")
        if old and new and zh.kind == new.kind == "formula" and is_same_code(zh.text, old.text) and self._is_sound(new):
            row = self.page.doc.row_of(zh.span.start)
            if self.page.doc.row_span(row).start == zh.span.start:
                margin = " " * (zh.span.start - self.page.doc.lines.starts[row])
                return Outcome("apply", [Edit(zh.span, indent(new.text, margin).lstrip())])
        if new is None or new.kind != "formula" or not self._is_sound(new):
            return Outcome("manual")
        return Outcome("mark", [self._behind(zh, new_mark(self._notice(new)))])

    def _notice(self, formula: Passage) -> str:
        return f"The formula is now :math:`{' '.join(formula.text.split())}`."

    def _is_sound(self, formula: Passage) -> bool:
        return not re.search(r"[\0-\x09\x0b-\x1f`]", formula.text) and is_sound_formula(formula.text, self.context)

    def _insert(self, rewrite: Rewrite) -> Outcome:
        """Add what the page has no passage for, behind the one that it follows in English."""
        new, part = rewrite.passage, self.part
        if new.kind == "param":
            return self._insert_key(new) if rewrite.old is None else Outcome("none")
        if new.label == "examples" or (rewrite.old and new.label == "literal"):
            return Outcome("none")
        block = self._block(
            new,
            new.text if rewrite.old is None and len(rewrite.added) == len(split(new.text)) else " ".join(rewrite.added),
        )
        lone = {pair.zh.span for pair in self.pairs if pair.zh and not pair.en}
        answers = [
            pair
            for pair in PairedPart(part, self.new).pairs
            if pair.zh and pair.zh.span in lone and pair.en and _letters(new.text) in _letters(pair.en.text)
        ]
        if self._is_on_page(re.sub(r"^\.\. [^\n]*\n", "", block)) or any(
            pair.sure and not self._is_edited(pair.zh) for pair in answers if pair.zh
        ):
            return Outcome("none")
        if any(
            self._is_edited(one) and not has_mark(one.text)
            for one in part.passages
            if one.span in lone and one.kind != "param"
        ):
            return Outcome("edited")
        action: Action = "mark" if has_mark(block) else "apply"
        if new.kind == "returns" or new.kind == "shape":
            if part.section(new.kind):
                return Outcome("manual")
            later = (one for one in part.sections if one.kind not in ("parameters", "keywords", "shape"))
            return Outcome(action, [new_section(self.page, part, new.kind, block, next(later, None))])
        anchor = self.pair_of(rewrite.after)
        return Outcome(action, [self._behind(anchor.zh if anchor else None, block)])

    def _insert_key(self, new: Passage) -> Outcome:
        """A new key of `**kwargs` gets an item behind the others."""
        name, items = new.names[0], self.part.items
        if not items or any(re.search(rf"\b{name}\b", item.extent.of(self.page.text), re.A) for item in items):
            return Outcome("none")
        try:
            lists = Lists(self.page, self.part)
        except Unreadable:
            return Outcome("manual")
        translator = Translator(None, self.context, self.new, self.page.path)
        item = translator.item(Param(name, "KEYWORD_ONLY", None), docstring_of(self.new).entry(name), is_declared=False)
        return Outcome("mark", [Edit.insert(lists.slots[-1].span.end, lists.gap + lists.bullet + item)])

    def _block(self, new: Passage, text: str) -> str:
        if new.kind == "formula" and self._is_sound(new):
            return ".. math::\n\n" + indent(new.text, "    ")
        if is_verbatim(new):
            return ".. code-block:: text\n\n" + indent(dedent(re.sub(r"[\0-\x09\x0b-\x1f]", " ", new.text)), "    ")
        chunks = [chunk for chunk in _CHUNK.split(text) if tokens(chunk)]
        body = "\n\n".join("- " * bool(_BULLET.match(chunk)) + self._new_mark([chunk]) for chunk in chunks)
        if new.kind != "note":
            return body
        return f".. {new.label if new.label in ADMONITIONS else 'note'}::\n\n" + indent(body, "    ")

    def _behind(self, anchor: Passage | None, block: str) -> Edit:
        """Put a block behind a passage of the description, or else at the description's end."""
        part, text = self.part, self.page.text
        limit = part.sections[0].heading.start if part.sections else part.span.end
        end = len(
            text[
                : min([limit, *(copy.span.start for copy in self.page.copies if copy.span.start > part.span.start)])
            ].rstrip()
        )
        if anchor and anchor.span.end <= end:
            around = (one for one in self.page.doc.top if one.span.start < anchor.span.end <= one.span.end)
            top = next(around, None)
            # A paragraph that ends in a colon leads into what follows it.
            if top and top.span.end <= end and not top.span.of(text).endswith(("：", ":")):
                following = self.page.doc.following(top)
                end = end if following and following.kind in ("quote", "definition", "literal") else top.span.end
        room = "\n" if re.match(r"[ \t]*\n[ \t]*\S", text[end : end + 200]) else ""
        return Edit.insert(end, f"\n\n{block}{room}")

    def _appended(
        self, zh: Passage, sentence: str, *, is_bullet: bool = False, behind: Sequence[Edit] = ()
    ) -> list[Edit]:
        """End a passage with a sentence, before the aliases. A new item of a list gets a bullet of its own."""
        text, blocks = self.page.text, self._blocks(zh)
        if not blocks:
            return [Edit.insert(zh.span.end, " " + sentence)] if zh.kind == "param" and not zh.text else []
        bullet = _BULLET.fullmatch(text, text.rfind("\n", 0, blocks[-1].start) + 1, blocks[-1].start)
        if is_bullet and bullet and blocks[-1].end == zh.span.end:
            return [Edit.insert(zh.span.end, f"\n{bullet[0]}{sentence}")]
        closed = [span for span in blocks if not span.of(text).endswith(("：", ":"))]
        span = closed[0] if zh.kind == "param" and closed and closed[0] == blocks[0] else (closed or blocks)[-1]
        if (clause := CLAUSE.search(text, *span)) and clause.end() == span.end and clause.start() > span.start:
            edit = end_with(text, Span(span.start, clause.start()), sentence)
            return [edit._replace(text=edit.text + " " * edit.text[-1].isascii())]
        edit = end_with(text, span, sentence)
        return [edit._replace(text=sentence) if any(other.span.end == edit.span.start for other in behind) else edit]

    def _blocks(self, zh: Passage) -> list[Span]:
        """Return the paragraphs of a passage."""
        start, end = zh.span
        blocks = (block.text for block in self.page.doc.prose if block.kind != "title")
        spans = (
            Span(max(span.start, start), min(span.end, end)) for span in blocks if span.start < end and start < span.end
        )
        return [span for span in spans if span.of(self.page.text).strip()]

    def _is_on_page(self, written: str) -> bool:
        return _gist(written) in _gist(self.part.span.of(self.page.text))

    def _new_mark(self, sentences: Sequence[str]) -> str:
        return new_mark(self._line(" ".join(sentences)))

    def _line(self, english: str) -> str:
        english = re.sub(r"(?m)^ *\.\. _.*|^ *\.\. [\w-]+::", "", english)
        return sound_line(english[bullet.end() :] if (bullet := _BULLET.match(english)) else english, self.context)


def _without_fixed_ends(text: str, span: Span, old: str, new: str) -> tuple[Span, str, str]:
    """Leave a closing alias or default outside the mark, since the repair of the signature looks after those."""
    spans = sentence_spans(span.of(text))
    has_default = False
    while (
        len(spans) > 1
        and not chinese_sentences(last := spans[-1].of(span.of(text)), is_parameter=True)
        and "类型" not in last
    ):
        has_default |= forms.ALIAS not in last
        spans.pop()
    if has_default:
        old, new = (" ".join(one for one in split(side) if not _is_default(one)) for side in (old, new))
    return Span(span.start, span.start + spans[-1].end), old, new


def _is_default(sentence: str) -> bool:
    wording = read_english(sentence)
    return wording.default is not None and not wording.sentences and not wording.dtypes


def _is_bullet(sentences: Sequence[str]) -> bool:
    return bool(sentences and _BULLET.match(sentences[0]))


def _passage(text: str, span: Span | None = None) -> Passage:
    """A piece that `align` never joins with its neighbour."""
    return Passage("other", text, span or Span(0, len(text)), 0, 0)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r":\w+:(?=`)", "", text)).lower()


def _gist(text: str) -> str:
    """How a reference is written depends on the labels of the tree, so it does not count."""
    return _letters(re.sub(r":ref:`[^`]*`|``(?:cn_)?(?:api_|paddle\.)[\w.]*``", "", text))
