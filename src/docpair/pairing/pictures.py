"""What a docstring says of its pictures has no place on a page that leaves them out."""

import re

from docpair.pairing.sentences import sentence_spans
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
