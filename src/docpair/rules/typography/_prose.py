"""What the typography rules share."""

import re
from collections.abc import Iterator
from functools import wraps

from docpair.pages.items import Item
from docpair.pages.page import CODE, STRUCTURE, Page
from docpair.rst.names import title_key
from docpair.rules.base import Check, Context, Fault
from docpair.text.han import is_han
from docpair.text.patterns import lazy
from docpair.text.span import Span

_MARKS = tuple("，。；：、！？")
_VALUE_FOLLOWS = lazy(r"(?:(?<!行)为|[是用以按由或和与及成即如含加到]|符号?|[逗分冒句问叹点括]号|通过|默认值?)$")
_SIGN_BEFORE = lazy(r" [,;:?!.] $")
_SIGN_IS_USED = lazy(
    r" ?(?:[来作做]为?|进行)?(?:分[隔割](?![符的])|隔开|开头|结尾|[符]?号(?!码)|(?:运算|操作|通配|字)符(?!串))"
)
_SIGN_IS_NAMED = lazy(r" ?(?:[来作做]为?|进行)?(?:连接|拼接|切分|拆分|表示|代表|匹配|取反|结束|开始|分[隔割])")
# Words whose object is still to come, and words with which no clause starts.
_WANTS_OBJECT = lazy(
    r"""(?:
      [把将] | [遇碰]到 | [加带补写]上 | [含带]有 | [换改写]成 | [添追面前后尾]加 | [去删][掉除] | 省略 | 插入 | 出现
    | (?:[头尾中里面间]的) | (?:^|[，。；])(?:行[首尾]|[输传键]入) | [以要请][输传键]入
    )$""",
    re.VERBOSE,
)
_NO_OPENING = lazy(r" ?(?:的(?!确|话)|时(?![间刻长序域钟常延空效代期])|(?:和|或者?|与) ?[,;:?!.])")
_LONE_MARK = lazy(r"[^，。；\n]{0,6} [,;:?!.](?: |$)")


def keeps_links(check: Check) -> Check:
    """Withhold a rule's fixes in a title that a link reaches by its text."""

    @wraps(check)
    def careful(page: Page, context: Context) -> Iterator[Fault]:
        for fault in check(page, context):
            title = page.doc.title_at(fault.span.start)
            is_linked = title and (
                page.doc.is_linked(title) or context.tree.is_linked_title(title_key(title.text.of(page.text)))
            )
            yield fault._replace(fix=None) if is_linked else fault

    return careful


def names_a_sign(prose: str, mark: Span) -> bool:
    """Tell whether a mark is what the sentence speaks of, as in `用 , 分隔` and `默认为 ,`."""
    lead, rest = before(prose, mark.start, 8), prose[mark.end : mark.end + 12].partition(STRUCTURE)[0]
    if lead.rstrip(" ").endswith((*_MARKS, "（")) or rest.lstrip(" ").startswith((*_MARKS, "）")):
        # Beside another mark, a half-width one cannot be punctuation as well.
        return mark.of(prose).isascii() or bool(_VALUE_FOLLOWS.search(lead.rstrip(" ")))
    if _SIGN_BEFORE.search(lead) or (mark.of(prose) in "?!" and lead.endswith("符") and rest[:1].isalpha()):
        return True
    if mark.of(prose).isascii() and _is_part_of_clause(lead, mark.of(prose), rest):
        return True
    if not _VALUE_FOLLOWS.search(lead.rstrip(" ")):
        return lead.endswith(" ") and bool(_SIGN_IS_USED.match(rest))
    if mark.of(prose) in ":：" and not rest.strip():
        return lead.endswith(" ")
    ends_there = not rest.strip() and lead.endswith(("为", "默认是", "值是", "符是"))
    return lead.endswith(" ") or ends_there or bool(_SIGN_IS_USED.match(rest) or _SIGN_IS_NAMED.match(rest))


def _is_part_of_clause(lead: str, mark: str, rest: str) -> bool:
    """Tell whether the words on either side make no sense if the mark parts them, as in `遇到;时停止`."""
    if not rest.strip() or not is_han(lead.rstrip(" ")[-1:]):
        return False
    is_set_off = lead.endswith(" ") and rest.startswith(" ")
    if _NO_OPENING.match(rest) or (is_set_off and (_SIGN_IS_NAMED.match(rest) or _LONE_MARK.match(rest))):
        return True
    if (mark in "?!" and _SIGN_IS_NAMED.match(rest)) or lead.endswith(("把", "按")):
        return True
    # `可以省略,默认为…` and `需要加上:…` are common, so these two marks need their spaces as well.
    return bool(_WANTS_OBJECT.search(lead.rstrip(" "))) and (is_set_off or mark not in ",:")


def item_headed_at(page: Page, offset: int) -> Item | None:
    """Return the parameter in whose name, type or dash `offset` lies. Their form is param-format's to judge."""
    item = page.item_at(offset)
    return item if item and offset < item.description.start else None


def before(prose: str, offset: int, reach: int = 200) -> str:
    """Return the prose of the same block that leads up to `offset`."""
    return prose[max(0, offset - reach) : offset].rpartition(STRUCTURE)[2]


def is_word_or_literal(page: Page, span: Span) -> bool:
    """Tell whether a name stands by itself: as a word of the prose, or as the whole of a literal."""
    left, right = page.text[span.start - 1 : span.start], page.text[span.end : span.end + 1]
    if page.prose[span.start] == CODE:
        return left == right == "`"
    is_tail = left.isascii() and (left.isalnum() or left in ("_", ".", "/", "-", "="))
    return page.prose[span.start] != STRUCTURE and not is_tail
