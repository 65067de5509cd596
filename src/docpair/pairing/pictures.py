"""What a text says of its pictures."""

import re

from docpair.pairing.sentences import sentence_spans
from docpair.text.han import has_han
from docpair.text.patterns import lazy

_PICTURE = lazy(r"(?m)^\s*\.\. +(?:image|figure) *::")
_NOUN = r"(?:(?:sub-?)?(?:figure|picture|diagram)|image|illustration|legend|chart|graph|plot)s?"
# An API may also work on images, so the noun alone is not enough.
_MENTION = lazy(
    rf"""\b(?: (?:following|above|below|next) \ {_NOUN} | {_NOUN} \ (?:below|above|\d)
             | {_NOUN} \ (?:\w+ly\ )? (?:shows?|illustrates?|demonstrates?|depicts?|explains?|gives?|presents?)
             | (?:shown|illustrated|seen|depicted) \ (?:as\ )? (?:in|by) \ (?:the|this) \ {_NOUN}
             | (?:in|see) \ (?:the|this) \ (?:figure|picture|diagram|illustration) )\b""",
    re.I | re.X,
)
_POINTER = lazy(r"\b(?:shown|illustrated) (?:as )?(?:below|above)\b", re.I)
# What follows such an opening stands without the picture.
_ASIDE = lazy(rf"As (?:is )?shown (?:below|above|in the (?:\w+ )?{_NOUN}(?: below| above)?), ")
CHINESE_MENTION = r"""
      [下上如由]图(?![像形层]) | 下[面方]展示 | 图片(?:展示|[上下左右][方侧])
    | (?<![态视算征方意子])图[示中解例]       # 静态图, 视图, 计算图 and the like are no pictures
"""
_CHINESE_MENTION = lazy(CHINESE_MENTION, re.X)


def speaks_of_a_picture(text: str) -> bool:
    """Tell it of a paragraph in either language."""
    return bool(_CHINESE_MENTION.search(text) if has_han(text) else _MENTION.search(" ".join(text.split())))


def without_picture_talk(paragraph: str, docstring: str) -> str:
    """Cut a paragraph at the sentence that turns to a picture: the rest describes what is drawn."""
    if not _PICTURE.search(docstring):
        return paragraph
    text = _ASIDE.sub("For example, ", " ".join(paragraph.split()))
    for span in sentence_spans(text):
        sentence = span.of(text)
        if _MENTION.search(sentence) or _POINTER.search(sentence):
            return text[: span.start].rstrip()
    return text
