"""Telling Chinese text from the rest."""

from docpair.text.patterns import lazy

# The unified ideographs with their extensions, the compatibility ones, and 〇.
HAN = r"[\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af]"
# Any letter beyond ASCII. In Chinese prose it is as good as `HAN`, and a pattern with it compiles far sooner.
LETTER = r"[^\W\0-\x7f]"

_HAN = lazy(HAN)


def has_han(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


def is_han(char: str) -> bool:
    return _HAN.fullmatch(char) is not None
