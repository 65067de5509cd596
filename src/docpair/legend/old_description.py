"""Tell the sentences that describe a figure from those beside them that describe the API.

A sentence in doubt stays: a stale remark is easy to see, and a lost one is not.
"""

import re
from itertools import dropwhile, groupby, pairwise

from docpair.pairing.pictures import CHINESE_MENTION
from docpair.pairing.sentences import sentence_spans
from docpair.text.han import has_han
from docpair.text.span import Span

_PICTURE = r"(?:figure|image|picture|diagram|illustration|legend)s?"
_MENTION = re.compile(
    rf"""
      {CHINESE_MENTION}
    | \b(?:following|next|above|below)\ {_PICTURE}\b
    | \b{_PICTURE}\s+(?:below|above|shows?|illustrates?|demonstrates?|depicts?)\b
    | \b(?:the|this)\s+(?:figure|diagram|illustration)\b | \bshown\s+below\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
# These only point at the figure. What follows may be about the API.
_POINTER = re.compile(
    rf"""
    (?: (?:如|参?见|参考|由)[上下]?图(?:所示|可知)?[，,：:]
      | As\s+(?:shown|illustrated)\s+(?:below|(?:in|by)\s+the\s+(?:following\s+)?{_PICTURE}(?:\s+below)?),
    ) \s*
    """,
    re.VERBOSE,
)
# `**示例一图解说明**：`
_HEADING = re.compile(r" *\*\*[^*]*(?:图解|图示|图例|示例图)[^*]*\*\*[：:]? *")
_LOOKS_AT_IT = re.compile(
    r"(?:可以|能)\w{0,4}看[到出]|[这该本]个?(?:示例|例子)|\b(?:can\s+(?:clearly\s+)?see|be\s+seen|clearly|this\s+example)\b"
)
# `[2, 3]`, `（3，）`, `3x3`, `axis = 0`, `Tensor2`
_EXAMPLE_DATA = re.compile(r"[\[(（][-\d.,，\s]*\d[,，\s]*[\])）]|\b\d+ ?[x×] ?\d+\b|\w ?= ?-?\d|\bTensor\d")
_STATES_A_RULE = re.compile(
    r"^(?:如果|若|当|If\b|When\b)|注意|必须|只能|不能|支持|默认|范围[是为]"
    r"|\b(?:[Nn]ote|must|cannot|[Dd]efaults? (?:to|is)|range)\b"
)
_OF_THE_FIGURE = (_MENTION, _LOOKS_AT_IT, _EXAMPLE_DATA, re.compile(r"图|例如|比如|[2-9]|\b(?:for example|e\.g)\b"))
_CLAUSE = re.compile(r"(?:[\[(（][^\[\]()（）]*[\])）]|``[^`]*``|[^，,；;])+[，,；;]?")
_CONDITION = re.compile(r"如果|若|当|对于每|在\w{1,8}时|(?:if|when|for each)\b", re.IGNORECASE)
_LIST = re.compile(r" *(?:[-*]|\d+\.) ")
_CAUTION = re.compile(r"(?<=[，,；;])\s*(?=请?注意)")
_PARAGRAPH = re.compile(r"(?m)(?:^ *\S.*\n)+")
_STRUCTURE = re.compile(r"(?m)^ *(?:\.\. |[-*] \*\*|COPY-FROM|[-=:~^]{3,} *$|[A-Z][\w ]{0,20}: *$|\w+ ?\(.*\):)")
_QUOTES = re.compile(r"\"{3}|'{3}")


def speaks_of_figure(text: str) -> bool:
    return bool(_MENTION.search(text))


def description_start(text: str, within: Span, directive: int) -> int:
    """Look back over two paragraphs for where talk of the figure begins. Return `directive` if it does not."""
    start = directive
    for paragraph in reversed([*_PARAGRAPH.finditer(text, within.start, directive)][-2:]):
        if _HEADING.match(paragraph[0]):
            return paragraph.start()
        mention = _MENTION.search(text, *paragraph.span()) if start == directive else None
        if mention:
            quotes = _QUOTES.finditer(text, paragraph.start(), mention.end())
            first = max([paragraph.start(), *(found.end() for found in quotes)])
            opening = first + max((span.end for span in sentence_spans(text[first : mention.end()])[:-1]), default=0)
            opening += text.startswith("\n", opening)
            # A list item or a section may mention the figure without being about it.
            start = directive if _STRUCTURE.search(text, opening, directive) else opening
    return start


def without_figure(passage: str) -> str:
    """Return what a passage that introduces a figure says about the API."""
    heading = _HEADING.match(passage)
    paragraphs, announced = [], False
    for paragraph in _PARAGRAPH.findall(passage[heading.end() if heading else 0 :]):
        # The list after "The figure shows these cases:" is the rest of that sentence.
        paragraphs.append("" if announced and _LIST.match(paragraph) else _kept_of(paragraph))
        announced = not paragraphs[-1] and paragraph.rstrip().endswith((":", "："))
    kept = "\n\n".join(filter(None, paragraphs))
    if heading and kept:
        gap = passage[heading.end() :]
        return heading[0] + gap[: len(gap) - len(gap.lstrip("\n"))] + kept
    return kept


def _kept_of(paragraph: str) -> str:
    body = paragraph.lstrip(" ")
    cuts = [0, *(span.end for span in sentence_spans(body)), len(body)]
    sentences: list[str] = []
    for sentence in (body[start:end] for start, end in pairwise(cuts)):
        orphaned = sentences[-1:] == [""] and sentence.lstrip().startswith(("Otherwise", "否则"))
        sentences.append("" if orphaned else _about_api(sentence))
    kept = "".join(sentences).strip()
    return kept and paragraph[: len(paragraph) - len(body)] + kept


def _about_api(sentence: str) -> str:
    words = sentence.lstrip()
    lead = sentence[: len(sentence) - len(words)]
    if pointer := _POINTER.match(words):
        words = words[pointer.end() :]
        if words.partition(" ")[0] in ("the", "a", "an", "if", "when", "each", "it"):  # A name keeps its case.
            words = words[0].upper() + words[1:]
    quotes_example = _EXAMPLE_DATA.search(words) and not _STATES_A_RULE.search(words)
    if _MENTION.search(words) or _LOOKS_AT_IT.search(words) or quotes_example:
        _, *caution = _CAUTION.split(words, maxsplit=1)
        words = "".join(caution) or _rule_within(words)
    return words and lead + words


def _rule_within(sentence: str) -> str:
    """Return the general clauses of a sentence on the figure, if they are a condition and what follows from it."""
    clauses = _CLAUSE.findall(sentence)
    for is_general, run in groupby(clauses, lambda clause: not any(sign.search(clause) for sign in _OF_THE_FIGURE)):
        rule = list(dropwhile(lambda clause: not _CONDITION.match(clause.lstrip()), run))
        if is_general and len(rule) > 1:
            words = "".join(rule).strip().rstrip("，,；;。.")
            return words + "。" if has_han(words) else words[0].upper() + words[1:] + "."
    return ""
