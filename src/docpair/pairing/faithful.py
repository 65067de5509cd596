"""Tell whether a Chinese sentence is certainly the translation of an English one, and pair sentences where it is."""

import re
from collections.abc import Sequence

from docpair.conventions.dtypes import dtype_lists
from docpair.pairing.align import Pair
from docpair.pairing.sentences import sentence_spans
from docpair.pairing.topics import DISTRIBUTIONS, TELLING
from docpair.text.han import has_han, is_han
from docpair.text.patterns import lazy
from docpair.text.span import Span

_TERM = lazy(r"[A-Za-z_][A-Za-z_\d]*|\d+(?:\.\d+)?")
_CODE = lazy(r"`+([^`]+)`+|\b(\w*[_\d]\w*|True|False)\b")
_ROLE = lazy(r":\w+:(?=`)|\bcn_(?=api_)")
# Two English terms that were given one Chinese word: 卷积核（卷积核）.
_OWN_GLOSS = lazy(r"([\u4e00-\u9fff]{2,8}) ?[（(]\1[）)]")
_NEUTRAL = frozenset({"tensor", "api", "op", "paddle", "d"})
_NUMBERS = {"0": "零", "1": "一", "2": "二两", "3": "三", "4": "四", "5": "五"}
# Chinese words that state a fact, each with the English of which one has to be there for it to be a translation.
_CLAIMS = {"默认": "default", "数据类型": "type", "形状": "shape|size", "不支持": "support"}
_CLAIMS |= {"三": "three|third|tri|3", "四": "four|4"} | DISTRIBUTIONS | TELLING
# And the other way round: English that makes a demand, which a loose translation drops.
_DEMANDS = {r"\bintegers?\b": "整|int", r"\bonly\b": "[只仅唯才]", r"\b(?:positive|non-?negative)\b": "[正负]|大于"}


def pair_sentences(pair: Pair) -> list[tuple[Span, Span]]:
    """Return the spans of each sentence in `pair.zh.text` and `pair.en.text`, or none unless all pair up."""
    if not (pair.zh and pair.en and pair.sure):
        return []
    ours, theirs = sentence_spans(pair.zh.text), sentence_spans(pair.en.text)
    chinese, english = [span.of(pair.zh.text) for span in ours], [span.of(pair.en.text) for span in theirs]
    is_sure = len(ours) == len(theirs) == 1 or match_one_to_one(chinese, english)
    return list(zip(ours, theirs, strict=True)) if is_sure else []


def match_one_to_one(chinese: Sequence[str], english: Sequence[str]) -> bool:
    return len(english) == len(chinese) > 1 and all(map(is_faithful, chinese, english))


def is_faithful(chinese: str, english: str) -> bool:
    """Tell whether the two have the same names and numbers, and lengths that fit each other."""
    chinese, english = _ROLE.sub("", chinese), _ROLE.sub("", english)
    ours, theirs = _terms(chinese), _terms(english)
    code = _terms(" ".join(quoted or bare for quoted, bare in _CODE.findall(english)))
    lacking = (term for term in code - ours if not any(digit in chinese for digit in _NUMBERS.get(term, "")))
    if not has_han(chinese) or ours - theirs or any(lacking) or _dtypes(chinese) != _dtypes(english):
        return False
    if _OWN_GLOSS.search(chinese):
        return False
    if any(re.search(word, chinese) and not re.search(claim, english, re.I) for word, claim in _CLAIMS.items()):
        return False
    if any(re.search(demand, english, re.I) and not re.search(word, chinese) for demand, word in _DEMANDS.items()):
        return False
    # A word of English takes one and a half Han characters or so.
    length, words = sum(map(is_han, chinese)) + 1.5 * len(_TERM.findall(chinese)), len(english.split())
    return 0.7 * words <= length <= 2.2 * words + 2


def _terms(text: str) -> set[str]:
    return {term.removesuffix("s") for term in _TERM.findall(text.lower())} - _NEUTRAL


def _dtypes(text: str) -> list[str]:
    return [dtype.name for run in dtype_lists(text) for dtype in run]
