"""Part what a description says of data types, default and aliases, which have fixed forms, from the rest."""

import re
from typing import NamedTuple

from docpair.conventions.dtypes import dtype_lists
from docpair.pairing.sentences import sentences
from docpair.text.patterns import lazy

_QUOTE = r"(?::\w+:)?[`'\"]*"
_VALUE = r"""(?::\w+:)?`*(\[[^][]*\]|\([^()]*\)|"[^"]*"|'[^']*'|[-+]?[\w.]{0,80}(?:e-\d?)?\w)`*"""
_DEFAULT = lazy(
    r"(?:^|[,.;] *(?:and )?| (?=\(|(?-i:Default)|default(?: value)?(?: is\b| ?[:=]| (?:None|True|False|-?\d))))"
    r"\(?(?:optional, )?(?:(?:the |its |it's )?defaults?(?: value)?"
    rf"(?: is set to| is| to)? ?[:=]? ?(?:\w+ ?= ?)?{_VALUE}|(?:it is )?{_VALUE} by default) ?\)?(?= ?\.(?: |$)| ?,?$)",
    re.I,
)
_ALIAS = lazy(r"(?:^|\.? |, )alias(?:es)?: ?`*\w+`*(?:(?:,| or| and) `*\w+`*){0,4} ?(?=\.|$)", re.I)
_FILLER = (
    r"(?:(?<=type )of (?:the )?(?:input tensor x|input tensor|input x|input|tensor|x|y)|"
    r"the|its|it's|it|whose|which|with|and|of|is|are|be|should|must|can|could|only|one|following|"
    r"support(?:s|ed|ing)?|available|valid|data|(?:data|d)?types?|data_type)"
)
_DTYPE_LEAD = lazy(rf"(?:^|[,.;] ?| (?=with |whose |which ))(?:{_FILLER}[ :]+){{1,10}}[\[(]?{_QUOTE}$", re.I)
_DTYPE_TAIL = lazy(r"[`'\"]*[\])]? ?(?=\.(?: |$)|$)")

_CHINESE_DEFAULT = lazy(
    r"(?:^|[，。；,.;] ?)(?:其|该参数)?(?:默认|缺省)(?:取?值)?(?:为|是)?[：: ]*[ -~“”‘’]{1,60}(?=。|$)"
)
_CHINESE_DTYPE_LEAD = lazy(
    r"(?:^|[，。；,] ?)(?:其|它的|目前|仅|只|可选的?|支持的?){0,3}(?:数据)?类型"
    rf"(?:可以|必须|应该?|需要?|只能|仅|支持|为|是|有|包括|[：: ]){{0,6}}{_QUOTE}$"
)
_CHINESE_DTYPE_TAIL = lazy(r"[`'\"]* ?(?:之一|中的一种)?(?=[。，；]|\.?$)")
_CHINESE_ALIAS = lazy(r"[，；]?别名[：: ]*`*\w+`*(?: ?[、或] ?`*\w+`*){0,4} ?(?=。|$)", re.A)


class Wording(NamedTuple):
    """`default` is the value as the text gives it."""

    sentences: tuple[str, ...]
    dtypes: tuple[str, ...] = ()
    default: str | None = None


def read_english(text: str, *, keep_default: bool = False) -> Wording:
    text = _ALIAS.sub("", " ".join(text.split()))
    default = None if keep_default else _DEFAULT.search(text)
    if default:
        text = text[: default.start()] + text[default.end() :]
    text, dtypes = _without_dtypes(text, _DTYPE_LEAD, _DTYPE_TAIL, "type")
    return Wording(sentences(text), dtypes, default and (default[1] or default[2]))


def stated_default(text: str) -> str | None:
    """Return the value that an English description gives as the default, as it writes it."""
    found = _DEFAULT.search(" ".join(text.split()))
    return found and (found[1] or found[2])


def chinese_sentences(text: str, *, is_parameter: bool) -> tuple[str, ...]:
    """Each comes without its full stop. A parameter's lack what `read_english` takes out."""
    text = " ".join(text.split())
    if is_parameter:
        text = _CHINESE_DEFAULT.sub("", _CHINESE_ALIAS.sub("", text))
        text = _without_dtypes(text, _CHINESE_DTYPE_LEAD, _CHINESE_DTYPE_TAIL, "类型")[0]
    return sentences(text)


def _without_dtypes(text: str, lead: re.Pattern[str], tail: re.Pattern[str], word: str) -> tuple[str, tuple[str, ...]]:
    """Take out a clause that only lists data types, if it is the text's one mention of any."""
    lists = dtype_lists(text)
    if len(lists) != 1:
        return text, ()
    start, end = lists[0][0].span.start, lists[0][-1].span.end
    before, after = lead.search(text, max(0, start - 120), start), tail.match(text, end)
    if before is None or after is None or word not in before[0].lower():
        return text, ()
    return text[: before.start()] + text[after.end() :], tuple(dtype.name for dtype in lists[0])
