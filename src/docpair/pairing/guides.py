"""Align a Chinese guide with its English twin."""

from collections.abc import Sequence
from itertools import pairwise

from docpair.conventions.model import Passage
from docpair.pages.markdown_passages import markdown_passages
from docpair.pages.page import Page
from docpair.pages.passages import PassageReader
from docpair.pairing.align import Pair, align
from docpair.text.span import Span


def guide_passages(page: Page) -> list[Passage]:
    """Read a whole page. Its titles and each item of a list are passages of their own."""
    if page.is_markdown:
        return markdown_passages(page.text)
    reader = PassageReader(page.doc)
    reader.flow(Span(0, len(page.text)), "description", in_guide=True)
    return reader.passages


def pair_guides(zh: Sequence[Passage], en: Sequence[Passage]) -> list[Pair]:
    """Pair the titles first, each judged with the text below it, and then what stands between paired titles."""
    ours, theirs = _chapters(zh), _chapters(en)
    anchors = [(-1, -1)]
    for pair in align(list(ours), list(theirs)):
        if pair.zh and pair.en and theirs[pair.en] > anchors[-1][1]:
            anchors.append((ours[pair.zh], theirs[pair.en]))
    pairs = []
    for (start, first), (end, last) in pairwise([*anchors, (len(zh), len(en))]):
        if start >= 0:
            pairs.append(Pair(zh[start], en[first], sure=True))
        pairs += align(zh[start + 1 : end], en[first + 1 : last])
    return pairs


def _chapters(passages: Sequence[Passage]) -> dict[Passage, int]:
    """Give each title, with the first passages below it for its text, and its index."""
    titles = [index for index, passage in enumerate(passages) if passage.label == "title"]
    return {
        passages[start]._replace(text="\n".join(below.text for below in passages[start : min(end, start + 4)])): start
        for start, end in pairwise([*titles, len(passages)])
    }
