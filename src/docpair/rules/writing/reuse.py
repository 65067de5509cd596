"""Make another page's Chinese fit for a new one."""

import re

from docpair.text.han import HAN

_CODE = r"``.+?``|:\w+:`[^`]+`"
_TENSOR = re.compile(rf"({_CODE})|张量(?!并行|积|模型)|(?<![\w.`*])tensor(?![\w.`*])", re.A)
_TYPE_AND_DASH = re.compile(rf"[!-~]+ - {HAN}")
_NEEDLESS_BLANK = re.compile(rf"(?<={HAN}) (?={HAN})|(?<=[、，]) ")


def fits_anywhere(chinese: str, english: str) -> bool:
    """Refuse a sentence that goes on from its page's formula, or that has a type in a form of its own."""
    goes_on = chinese.startswith("其中") and not english.lower().startswith("where")
    return not goes_on and not _TYPE_AND_DASH.match(chinese)


def in_house_words(chinese: str) -> str:
    """What is translated around it says Tensor."""
    return _NEEDLESS_BLANK.sub("", _TENSOR.sub(lambda found: found[1] or "Tensor", chinese))
