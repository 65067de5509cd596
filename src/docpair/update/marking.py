"""Carry a docstring's rewrites over to its page. The Chinese stays, and is marked where it is out of date."""

import re
from collections.abc import Iterator, Sequence

from docpair.conventions import forms
from docpair.conventions.model import Passage
from docpair.pages.marks import has_mark, mark_rewritten, new_mark, rewritten_mark
from docpair.pairing.align import NAMED_KINDS, Pair, align
from docpair.pairing.faithful import pair_sentences
from docpair.pairing.sentences import sentence_spans
from docpair.pairing.wording import chinese_sentences, read_english
from docpair.text.span import Edit, Span
from docpair.update.chinese import BULLET, ChinesePart, Outcome, chunks, gist
from docpair.update.insertion import insert
from docpair.update.mechanical import follow_facts, follow_formula
from docpair.update.rewrites import Rewrite, is_verbatim, split
from docpair.update.wording import is_cosmetic, is_same_code, tokens

# More words than this make a rewriting of what would else be a change of values.
_FEW_WORDS = 3
# These stand in so many passages that finding one proves nothing.
_COMMON_VALUES = frozenset({"none", "true", "false", "0", "1"})
# A name of several words has no Chinese form, so a page that speaks of the class spells it.
_OTHER_CLASS = re.compile(r"\bor\s+((?:[A-Z]+[a-z]+){2,})\b")


def follow(part: ChinesePart, rewrite: Rewrite) -> Outcome:
    if rewrite.is_cosmetic or _is_waiting(part, rewrite):
        return Outcome("none")
    pair = part.pair_of(rewrite.old)
    if pair is None or pair.zh is None or pair.en is None:
        return insert(part, rewrite) if rewrite.added else Outcome("none")
    zh = pair.zh
    if rewrite.is_mechanical and (edits := follow_facts(part, rewrite, zh)) is not None:
        return Outcome("apply" if edits else "none", edits)
    if is_verbatim(rewrite.passage):
        return _follow_verbatim(part, rewrite, zh)
    if has_mark(zh.text):
        return _refresh(part, rewrite, zh)
    if _has_the_new_values(rewrite, zh) or _never_had_the_class(rewrite, zh):
        return Outcome("none")
    if part.is_edited(zh):
        return Outcome("edited")
    edits = _marks(part, rewrite, zh, pair.en)
    return Outcome("mark" if edits else "manual", edits)


def _is_waiting(part: ChinesePart, rewrite: Rewrite) -> bool:
    """Tell whether a paragraph's new English is in a mark already. A mark can change what pairs with what."""
    start, end = part.part.span
    waiting = gist(" ".join(mark.english for mark in part.page.marks if start <= mark.span.start < end))
    if not (waiting and rewrite.added) or rewrite.passage.kind in NAMED_KINDS or is_verbatim(rewrite.passage):
        return False
    return all(gist(part.line(sentence)) in waiting for sentence in rewrite.added)


def _has_the_new_values(rewrite: Rewrite, zh: Passage) -> bool:
    """The docs run ahead of releases, so a page may have a changed value already."""
    before, after = (tokens(" ".join(side)) for side in (rewrite.removed, rewrite.added))
    came = {token.text for token in after} - {token.text for token in tokens(rewrite.old.text if rewrite.old else "")}
    went = {token.text for token in before} - {token.text for token in after}
    values = {token.text for token in (*before, *after) if token.is_value or re.search(r"\d", token.text)}
    written = set(re.findall(r"\w+(?:\.\d+)?", zh.text.lower(), re.A))
    news = (came & values) - _COMMON_VALUES
    return bool(news) and news <= written and written.isdisjoint(went & values) and len(came - news) <= _FEW_WORDS


def _never_had_the_class(rewrite: Rewrite, zh: Passage) -> bool:
    """Tell whether all that changed is that a choice went, such as `or SelectedRows`, which the page never gave."""
    old, new = " ".join(rewrite.removed), " ".join(rewrite.added)
    chinese = zh.text.replace(" ", "").lower()
    shortened = _OTHER_CLASS.sub(lambda found: found[0] if found[1].lower() in chinese else "", old)
    return shortened != old and is_cosmetic(shortened, new)


def _follow_verbatim(part: ChinesePart, rewrite: Rewrite, zh: Passage) -> Outcome:
    """A formula cannot hold a mark, so one that the page writes in its own way gets a marked paragraph behind it."""
    new = rewrite.new
    notice = f"The formula is now :math:`{' '.join(new.text.split())}`." if new else ""
    if new and (is_same_code(zh.text, new.text) or part.has(notice)):
        return Outcome("none")
    if part.is_edited(zh):
        return Outcome("edited")
    if edit := follow_formula(part, rewrite, zh):
        return Outcome("apply", [edit])
    return (
        Outcome("mark", [part.insert_behind(zh, new_mark(notice))]) if new and part.can_draw(new) else Outcome("manual")
    )


def _refresh(part: ChinesePart, rewrite: Rewrite, zh: Passage) -> Outcome:
    """A passage that still waits for its translator gets no second mark, but its English is kept current."""
    marks = [mark for mark in part.page.marks if zh.span.start <= mark.span.start < zh.span.end]
    waiting = gist(" ".join(mark.english for mark in marks))
    unsaid = [one for one in rewrite.added if read_english(one).sentences and gist(part.line(one)) not in waiting]
    if not unsaid:
        return Outcome("none")
    old, new = (part.line(" ".join(side)).rstrip(".") for side in (rewrite.removed, rewrite.added))
    if mark := next((mark for mark in marks if old and old in mark.english), None):
        english = mark.english.replace(old, new)
        text = new_mark(english) if mark.kind == "new" else rewritten_mark(mark.chinese, english)
        return Outcome("mark", [Edit(mark.span, text)])
    return Outcome("mark", _add_sentences(part, zh, unsaid))


def _marks(part: ChinesePart, rewrite: Rewrite, zh: Passage, paired: Passage) -> list[Edit]:
    assert rewrite.old
    old, new = rewrite.old.text, rewrite.new.text if rewrite.new else ""
    paragraphs = part.paragraphs(zh)
    if not rewrite.removed or not paragraphs:
        return _add_sentences(part, zh, rewrite.added)
    if len(paragraphs) > 1:
        return list(_mark_chunks(part, rewrite, zh, old, new))
    span = paragraphs[0]
    if zh.kind == "param":
        span, old, new = _without_fixed_ends(part.text, span, old, new)
    elif zh.kind not in NAMED_KINDS and old in paired.text:
        # One paragraph may translate several, and its mark needs the English of all.
        old, new = paired.text, paired.text.replace(old, new)
    span, new = _narrowed(part.text, span, old, new, rewrite.removed)
    edit = mark_rewritten(part.page.doc, span, part.line(new))
    return [edit] if edit else []


def _narrowed(text: str, span: Span, old: str, new: str, removed: Sequence[str]) -> tuple[Span, str]:
    """Return only the sentences that changed where it is sure which they are, and else the whole."""
    before, after = split(old), split(new)
    paired = pair_sentences(Pair(_piece(span.of(text)), _piece(old), sure=True))
    changed = [index for index, sentence in enumerate(before) if sentence in removed]
    if len(paired) != len(before) or not changed:
        return span, new
    first, last = changed[0], changed[-1]
    end = len(after) - (len(before) - last - 1)
    kept = [*zip(before[:first], after, strict=False), *zip(before[last + 1 :], after[end:], strict=False)]
    if end < first or not all(is_cosmetic(*both) for both in kept):
        return span, new
    return Span(span.start + paired[first][0].start, span.start + paired[last][0].end), " ".join(after[first:end])


def _mark_chunks(part: ChinesePart, rewrite: Rewrite, zh: Passage, old: str, new: str) -> Iterator[Edit]:
    """Go through a list, or a note of several paragraphs, one paragraph or item at a time."""
    ours = [_piece(span.of(part.text))._replace(span=span) for span in part.paragraphs(zh)]
    earlier, later = (list(map(_piece, chunks(text))) for text in (old, new))
    successors = {pair.zh.text: pair.en.text if pair.en else "" for pair in align(earlier, later) if pair.zh}
    unsaid = list(rewrite.added)
    for chinese, english, sure in align(ours, earlier):
        if chinese and english and sure and any(sentence in english.text for sentence in rewrite.removed):
            successor = successors.get(english.text, "")
            if edit := mark_rewritten(part.page.doc, chinese.span, part.line(successor)):
                unsaid = [sentence for sentence in unsaid if sentence not in successor]
                yield edit
    if unsaid:
        yield from _add_sentences(part, zh, unsaid)


def _add_sentences(part: ChinesePart, zh: Passage, sentences: Sequence[str]) -> list[Edit]:
    """A new item of a list gets a bullet of its own."""
    mark, paragraphs = part.new_mark(sentences), part.paragraphs(zh)
    if sentences and BULLET.match(sentences[0]) and paragraphs and paragraphs[-1].end == zh.span.end:
        start = paragraphs[-1].start
        if bullet := BULLET.fullmatch(part.text, part.text.rfind("\n", 0, start) + 1, start):
            return [Edit.insert(zh.span.end, f"\n{bullet[0]}{mark}")]
    return part.append(zh, mark) if sentences else []


def _without_fixed_ends(text: str, span: Span, old: str, new: str) -> tuple[Span, str, str]:
    """Leave a closing alias or default outside the mark, since the repair of the signature looks after those."""
    chinese = span.of(text)
    sentences = sentence_spans(chinese)
    has_default = False
    while len(sentences) > 1:
        last = sentences[-1].of(chinese)
        if chinese_sentences(last, is_parameter=True) or "类型" in last:
            break
        has_default |= forms.ALIAS not in last
        sentences.pop()
    if has_default:
        old, new = (" ".join(one for one in split(side) if not _is_default(one)) for side in (old, new))
    return Span(span.start, span.start + sentences[-1].end), old, new


def _is_default(sentence: str) -> bool:
    wording = read_english(sentence)
    return wording.default is not None and not wording.sentences and not wording.dtypes


def _piece(text: str) -> Passage:
    """A passage of the kind that `align` never joins with its neighbour."""
    return Passage("other", text, Span(0, len(text)), 0, 0)
