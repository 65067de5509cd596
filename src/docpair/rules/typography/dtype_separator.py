import re
from collections.abc import Iterator
from itertools import pairwise

from docpair.conventions.dtypes import Dtype, dtype_lists
from docpair.pages.page import STRUCTURE, Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import safe
from docpair.rules.typography._prose import before, item_headed_at, keeps_links
from docpair.rules.typography._verbatim import verbatim_at
from docpair.text.han import has_han
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

_BEFORE_TYPE = lazy(r"[,，][ `'\"‘“]*(?::\w+:`|paddle\.|np\.)?(?:b?float|u?int|complex|bool)")
_COMMA = lazy(r" *[,，] *(?=[^ ,，或和以及oa])")

_QUOTES = " \1'\"‘’“”"
_OPENS_TUPLE = lazy(rf"[(（](?:[ -'*-~{_QUOTES}]|，)*$")
_SAYS_TUPLE = lazy(rf"(?:元组|二元组|类型对)[为是]?[:：]?[{_QUOTES}]*$|返回值?[为是]? ?[(（][^()（）]*$")
# A verb after the names shows that the last ones are its subject, as in `…，float32 的 Tensor 会被提升`.
_PREDICATE = lazy(r"[^，。；,;(（\0]{0,16}?(?:会|则|将被|需要|[仅只不]支持|是输[入出])")
_ONE_VALUE = lazy(rf"(?:默认值?[为是]?|[转换成][为成]|[退升][为到至])[:：]?[{_QUOTES}]*(?:[a-z]+\.)?$")
# What follows a list. After anything else, its last names may be the subject of a new clause.
_LIST_END = lazy(
    rf"""[{_QUOTES}]* (?:数据)?(?:类型)? \s* (?:
        $ | [\0\2。，；、,;.)）] | 等 | 之一 | 中的 | [或和及]
      | [(（][^()（）]*[)）]\ ?(?:$|[\0。，；、])                   # a remark on the last one
      | 的\ ?(?:[A-Z\d\1]|tensor|多维|张量|[一二三四五]维)
    )""",
    re.VERBOSE,
)


@rule("warning", "chinese")
@keeps_links
def dtype_separator(page: Page, context: Context) -> Iterator[Fault]:
    text, prose = page.text, page.prose
    for dtypes in dtype_lists(text) if _BEFORE_TYPE.search(text) else ():
        commas = list(_commas(prose, dtypes))
        if not commas or item_headed_at(page, commas[0].start) or verbatim_at(page, context, commas[0]):
            continue
        span = Span(dtypes[0].span.start, dtypes[-1].span.end)
        lead = before(prose, span.start)
        # In brackets it is a Python list or a tuple.
        if not has_han(lead) or max(map(lead.rfind, "[{")) > max(map(lead.rfind, "]})")) or _OPENS_TUPLE.search(lead):
            continue
        if _SAYS_TUPLE.search(lead):
            continue
        is_list = _LIST_END.match(prose, span.end) and not (
            _ONE_VALUE.search(lead) or _PREDICATE.match(prose, span.end)
        )
        if is_list or len(commas) > 1:
            fix = safe(*(Edit(comma, "、") for comma in commas)) if is_list else None
            yield Fault(span, "数据类型之间请用“、”分隔", "Separate data types with “、”", fix)


def _commas(prose: str, dtypes: list[Dtype]) -> Iterator[Span]:
    for left, right in pairwise(dtypes):
        comma = _COMMA.search(prose, left.span.end, right.span.start + 1)
        if comma and STRUCTURE not in prose[left.span.end : right.span.end]:
            yield Span(*comma.span())
