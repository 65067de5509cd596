"""What a parameter's item says of its default, and how to make it say another without making it false."""

import operator
import re

from docpair.conventions import forms
from docpair.pages.items import Item
from docpair.pages.page import Page
from docpair.rules._values import UNKNOWN, differ, tidy, value_of
from docpair.text.han import is_han
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

_STATED = lazy(
    r"""
    (?:默认|缺省)(?:取?值|情况下，?)?(?:设置?)?(?:为|是|等于)?[：:=\ ]{0,4}
    (?:(?:math|code|attr):)?(?P<ticks>`{0,2})\ ?
    (?P<value>
        "[^"\n]*" | '[^'\n]*' | “[^”\n]*” | ‘[^’\n]*’      # a string
      | \[[^][\n]*\] | \([^()\n]*\)                        # a list or a tuple
      | -?[\w.][-+*/^\w.]*(?<!\.)(?:(?<=\d)\.)?            # a number or a name
    )
    (?=`{0,2}\ ?(?:[，。；,;.（()）\n]|$))
    """,
    re.A | re.X,
)
# `默认的偏置属性` tells of something else.
_SPEAKS_OF_DEFAULT = lazy(r"(?:默认|缺省)(?!的)|[Dd]efault\b")
# Whatever follows the value in its sentence, or opens the next with a pointer back, explains that very value.
_UNEXPLAINED = lazy(r"`{0,2} *(?:[)）]|\s*\Z|[。.](?!\s*(?:即|表示|代表|也就是|[此这该]|意[味为])))")
# Advice to depart from the default, which is wrong once the default is another.
_ADVICE = lazy(r"(?:如果?|若)(?:需|想|希望)|改[为成]|(?:无需|不需要?|不必|手动)(?:开启|打开|启用|关闭|禁用)")
# A default that holds in one case only. To leave the argument out is no such case.
_IN_ONE_CASE = lazy(
    r"""(?:
      (?:如果|若|当(?!前)) (?![^。；]{0,12}(?:未|不|没有?)被?(?:指定|设置|提供|传|给)) [^。；]* (?:则|时)[，,]?
    | [上下中时] | 版本? | 以前 | 原来 | 曾经?
    )\ ?$""",
    re.X,
)
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}
_QUOTED = lazy(r"""["'“‘`]([\w -]+)["'”’`]""", re.A)
_CHOICES = lazy(r"(?:可以|可选|可取|可为|支持|只能|必须|取值|有效|包括|有[两三四几])[^。；]*")
_ONLY = lazy(r"(?:[只仅](?:支持|能)|必须[是为])[^。；]*")
_NUMBER = r"-?\d+(?:\.\d+)?(?:e-?\d+)?"
# An end that is no number, such as the rank in `[0, R)`, is left empty.
_END = rf" *(?:({_NUMBER})|[^,，。；\[\]]{{1,20}}?) *"
_INTERVAL = lazy(rf"(?:范围|区间|介于|在)[^。；]{{0,12}}?([(\[（]){_END}[,，]{_END}([)\]）])")
_BOUND = lazy(rf"(?:必须|需要?|应该?|值)(不?[大小]于)(或?等于)?[ `]*({_NUMBER})")
_NUMBER_CHOICES = lazy(
    rf"(?:可以|可选|可取|只能|必须|支持)[^。；]{{0,6}}?{_NUMBER}[^。；]{{0,12}}?(?:或者?|、|和) ?{_NUMBER}"
)
_COMPARISONS = {"大于": operator.gt, "小于": operator.lt, "不大于": operator.le, "不小于": operator.ge}


def stated_defaults(page: Page, item: Item) -> list[re.Match[str]]:
    """Find each `默认值为 …` of an item. The group `value` is the value as written."""
    return list(_STATED.finditer(page.text, *item.extent))


def speaks_of_default(page: Page, item: Item) -> bool:
    return bool(_SPEAKS_OF_DEFAULT.search(page.text, *item.extent))


def contradicts(stated: str, true: list[str]) -> bool:
    """Tell whether a stated default is certainly none of the real one's spellings."""
    stated = stated.replace("`", "")
    if stated[0] in "“‘":
        stated = repr(stated[1:-1])
    if stated.strip("'\"") in (spelling.strip("'\"") for spelling in true):
        return False
    value, true_value = value_of(stated), value_of(true[-1])
    if value is UNKNOWN and isinstance(true_value, str) and stated.isidentifier():
        return stated.lower() != true_value.lower()
    if isinstance(value, str) and isinstance(true_value, str):
        return value.lower() != true_value.lower()
    # One number may stand for the same along every axis.
    if value is not None and isinstance(value, list | tuple) != isinstance(true_value, list | tuple):
        return False
    return (
        all(differ(stated, spelling) for spelling in true if value_of(spelling) is not UNKNOWN)
        and true_value is not UNKNOWN
    )


def restate_default(page: Page, item: Item, default: str) -> Edit | None:
    """Put the value in place of the stated one, in the author's quotes. None if other words depend on the old value."""
    stated, text = stated_defaults(page, item), page.text
    if len(stated) != 1 or len(_SPEAKS_OF_DEFAULT.findall(text, *item.extent)) != 1:
        return None
    found, span = stated[0], Span(*stated[0].span("value"))
    rest = text[item.description.start : found.start()] + "。" + text[span.end : item.extent.end]
    if not _UNEXPLAINED.match(text, span.end, item.extent.end) or _is_told_elsewhere(page, item):
        return None
    if _ADVICE.search(rest) or _IN_ONE_CASE.search(text, item.description.start, found.start()):
        return None
    old, new = found["value"], value_of(default)
    is_listed = isinstance(new, str) and _has_word(rest, old.strip("'\"“”‘’"))
    if not _allows(rest, new) or (is_listed and not _has_word(rest, str(new))):
        return None
    if isinstance(new, str) and old[0] in _QUOTES and new.isidentifier():
        written = old[0] + new + _QUOTES[old[0]]
    else:
        written = tidy(default) if found["ticks"] else as_text(default)
    return Edit(span, " " * (is_han(text[span.start - 1]) and written[0] != "“") + written)


def add_default(page: Page, item: Item, default: str) -> Edit | None:
    """End a plain item with its default. None if that is a private name, or a value that the item rules out."""
    description = item.entry.description
    is_plain = len(item.block.children) == 1 and description.endswith("。")
    if not is_plain or default.startswith("_") or not _allows(description, value_of(default)):
        return None
    return Edit.insert(item.description.end, f"默认值为 {as_text(default)}。")


def drop_default(page: Page, item: Item) -> Edit | None:
    """Take out the clause that states a default. None if other words depend on it."""
    stated, text = stated_defaults(page, item), page.text
    if len(stated) != 1 or len(_SPEAKS_OF_DEFAULT.findall(text, *item.extent)) != 1:
        return None
    start, rest = stated[0].start(), _UNEXPLAINED.match(text, stated[0].end(), item.extent.end)
    if rest is None or start <= item.description.start or re.search("[)）]", rest[0]):
        return None
    end = stated[0].end() + len(rest[0].rstrip())
    if text[start - 1] == "，":
        return Edit(Span(start - 1, end), "。")
    return Edit(Span(start, end), "") if text[start - 1] == "。" else None


def marker_edit(page: Page, item: Item, *, optional: bool) -> Edit | None:
    """Add or take out `，可选`. None if the item has no place for it, or says otherwise in words."""
    text = page.text
    if item.type is None:
        return None
    if not optional:
        return Edit(item.marker, "") if item.marker and item.marker.start > item.type.start else None
    if item.marker and item.marker.start > item.type.start and "optional" in item.marker.of(text).lower():
        return Edit(item.marker, forms.OPTIONAL)
    if item.marker or "默认" in item.entry.type or re.search("必[选填]|不[可能]省略", item.extent.of(text)):
        return None
    return Edit(Span(item.type.start + len(item.type.of(text).rstrip()), item.type.end), forms.OPTIONAL)


def as_text(default: str) -> str:
    """Write a value for running text, as a literal if it would else be read as markup."""
    written = tidy(default)
    return f"``{written}``" if any(char in written for char in "*_\\`|") else written


def _is_told_elsewhere(page: Page, item: Item) -> bool:
    """Tell whether a sentence outside the list gives this parameter's default too."""
    part = page.part_at(item.name.start)
    before = page.text[part.declaration.span.end if part.declaration else part.span.start : part.items[0].name.start]
    sentences = re.split(r"[。\n]", before + page.text[part.items[-1].extent.end : part.span.end])
    return any("默认" in sentence and _has_word(sentence, item.entry.names[0]) for sentence in sentences)


def _has_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<![\w.]){re.escape(word)}(?!\w)", text, re.A | re.I))


def _allows(text: str, value: object) -> bool:
    """Tell whether the choices and bounds that a description gives leave room for a value."""
    if isinstance(value, str) and value:
        limits = [clause for clause in _ONLY.findall(text) if _QUOTED.search(clause)]
        has_choices = any(_QUOTED.search(clause) for clause in _CHOICES.findall(text))
        return all(_has_word(clause, value) for clause in limits) and (not has_choices or _has_word(text, value))
    if isinstance(value, bool) or not isinstance(value, int | float):
        return True
    if _has_word(text, str(value)) and not _INTERVAL.search(text) and not _BOUND.search(text):
        return True
    if _NUMBER_CHOICES.search(text) or (value <= 0 and re.search("正整?数", text)) or (value < 0 and "非负" in text):
        return False
    for opening, first, last, closing in _INTERVAL.findall(text):
        low, high = float(first or "-inf"), float(last or "inf")
        at_open_end = (value == low and opening != "[") or (value == high and closing != "]")
        if at_open_end or not low <= value <= high:
            return False
    return all(
        _COMPARISONS[word](value, float(bound)) or (or_equal and value == float(bound))
        for word, or_equal, bound in _BOUND.findall(text)
    )
