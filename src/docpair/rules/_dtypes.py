"""Whether a run of data types on a page is a mere list, which may be put in order or brought up to date."""

import re
from itertools import pairwise

from docpair.conventions.dtypes import Dtype
from docpair.text.patterns import lazy
from docpair.text.span import Span

_BY_POSITION = lazy(
    r"分别|依次|对应|优先|顺序|[从由][高低大小快慢]到|[前后](?:者|[一两二三四几][种个])|第[一二三][种个]"
)
_STARTS_AS_VALUE = lazy(r"""(?:默认|缺省)[^，。；]{0,8}$""")
_ENDS_AS_LIST = lazy(r"""[`'"’”]* *(?:[，。；,;.)）\]\n]|$|的?(?:数据)?类型|的|之一|中的|等)""")


def is_plain_list(text: str, description: Span, run: list[Dtype]) -> bool:
    """Tell whether no word around the run is about one of its members in particular, such as `float16（仅 GPU）`."""
    before, end = text[description.start : run[0].span.start], run[-1].span.end
    if _STARTS_AS_VALUE.search(before) or _BY_POSITION.search(text, *description):
        return False
    gaps = [text[left.span.end : right.span.start] for left, right in pairwise(run)]
    # In `int32、int64，bool 类型会被转换`, the comma ends the list and the last name opens a clause.
    has_two_clauses = any("，" in gap for gap in gaps) and any("、" in gap for gap in gaps)
    if has_two_clauses and not re.match(r"""[`'"’”]* *(?:[。；，]|$)""", text[end : description.end]):
        return False
    return bool(_ENDS_AS_LIST.match(text, end, description.end))
