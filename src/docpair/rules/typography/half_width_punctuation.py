import re
from collections.abc import Iterator

from docpair.pages.page import CODE, MARKER, STRUCTURE, Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.rules.typography._prose import before, item_headed_at, keeps_links, names_a_sign
from docpair.rules.typography._verbatim import verbatim_at
from docpair.text.han import LETTER, has_han, is_han
from docpair.text.patterns import lazy
from docpair.text.span import Span

_FULL_WIDTH = {",": "，", ";": "；", ":": "：", "?": "？", "!": "！", ".": "。"}
# A mark with Chinese next to it, or a full stop that may end a sentence.
_MARK = lazy(r"[,;:?!.](?:(?<![\0-~].)|(?<=[^\0-~][ \2].)|(?<=[^\0-~]\x02\x02.)|(?= ?[^\0-~])|(?<=\.)(?![!-~]))")
_BRACKETS = (("(", ")）]"), ("[", "])）"), ("{", "}"))
_ROLE_NAME = lazy(r"(?:ref|math|code|attr)[:：]")
_OPEN_FIELD = lazy(r"(?:^|\s):[\w-]+$")

_NO_SENTENCE_END = lazy(
    r"""(?:
      (?<![\w.])\d+                                                      # 1. is a float
    | \b(?:etc|al|e\.g|i\.e|vs|cf|Inc|Ltd|Co|Corp|Dr|Mrs?|Prof|No|Fig|Eq|Sec|Vol|Ph\.D|[A-Za-z])
    | (?:[A-Za-z]+\ ){3}[A-Za-z]+                                        # an English sentence
    | [-/\\*=~^|<]                                                      # a path or a pattern
    )$""",
    re.A | re.VERBOSE,
)
_ITEM_NUMBER = lazy(
    r"(?:^|[\n。；：:;])[\s\2]*(?:第?[一二三四五六七八九十百]+[章节步条]?|[甲乙丙丁]|[IVXivx]+|[A-Z]?\d*(?:\.?\d+)+)$"
)
_DOTTED_NUMBER = lazy(r"(?:[图表式见第节章]|步骤) ?\d+(?:\.\d+)+$")
_GOES_ON = lazy(r" ?(?:[的等中下里节章]|之|所示)(?![面一间文于待])")
_NEW_SENTENCE = lazy(r"默认|如果|例如|比如|其中|注意|然后|因此|所以|否则|另外|此外|我们|数据类型|[若该此这但当你它请]")

# Words that announce what follows a colon, and words that show a colon to be part of a pattern.
_LEADS_IN = lazy(r"(?:[为是有如即注]|如下|以下|包[括含]|注意|说明|提示|警告|示例|参[见考数]|返回|默认值?|其中|公式)$")
_PATTERN_AHEAD = lazy(
    r"(?:格式|形式|形如|写作|写成|表头|比例)(?:(?<=形如|写作|写成)|[为是如]|(?=[:： ]))[:：]? ?[\w/:,;.-]{1,24}$"
)
_PATTERN_BEHIND = lazy(r"[^\s，。；][^，。；]{0,15}(?:[组构]成|的(?:形式|格式))(?![^，。；\n])")
_SECOND_OF_PAIR = lazy(r"端口|密码|行号|标签|版本号?(?!\w)|[值分秒高宽列](?![^\W的])")
_PAIR = lazy(r"(?:host|主机名?|地址|[Ii][Pp]|端口号?):\w{0,3}端口|用户名?:密码|键名?:值|目录:\w{1,3}目录")
_CONDITIONAL = lazy(r" ?\w{1,8} ?:.")
_AFTER_CONDITION = lazy(r"\?\w{1,8}$")
_SET_OFF_KEY = lazy(rf"{LETTER} {LETTER}{{1,4}}$")
# One of several values that are written without spaces, as in `猫,狗,鸟`.
_FIELD_BEFORE = lazy(r"(?:^|[^\w\1\2]|[为是如入含括])(?P<field>[\w.]{1,4})$")
_FIELD_AFTER = lazy(r"(?P<field>[\w.]{1,4})(?P<end>$|[^\w\1\2]|等|即可|之一)")
_CLAUSE_OPENS = lazy(
    r"[则即且并但而再就也还不可请如若故其这该它都只又将当仅]|最后|表示|默认|然后|否则|因此|所以|例如|返回"
)
_CLAUSE_ENDS = lazy(
    r"(?:[时后前话了吗呢]|否则|其中|例如|比如|首先|然后|因此|所以|但是|另外|此外|注意|目前|可[选以].{0,2}|是的)$"
)
_CLAUSE = lazy(rf"(?!{LETTER}{{1,5}} {LETTER}){LETTER}[^，。；,;:\0]{{5}}")


@rule("warning", "chinese")
@keeps_links
def half_width_punctuation(page: Page, context: Context) -> Iterator[Fault]:
    prose = page.prose
    for found in _MARK.finditer(prose):
        at, mark = found.start(), found[0]
        lead, rest = before(prose, at), prose[at + 1 : at + 25].partition(STRUCTURE)[0]
        span = Span(at, at + 1)
        if not _is_in_chinese(lead, mark, rest) or _belongs_to_code(lead, mark, rest) or names_a_sign(prose, span):
            continue
        if item_headed_at(page, at) or verbatim_at(page, context, span):
            continue
        start = at - (lead.endswith(" ") and not lead.endswith(("\\ ", "  ")))
        end = at + 1 + rest.startswith(" ")
        # A star, bar or underscore beside a full-width mark may turn into markup.
        wakes_markup = {prose[start - 1], prose[end : end + 1]} & set("*|_")
        wanted = _FULL_WIDTH[mark]
        yield Fault(
            span,
            f"中文里请使用全角的“{wanted}”",
            f"Use the full-width “{wanted}” in Chinese text",
            replace(Span(start, end), wanted, is_safe=not wakes_markup and _is_certain(lead, mark, rest)),
        )


def _is_in_chinese(lead: str, mark: str, rest: str) -> bool:
    after_han = is_han(lead.rstrip(" " + MARKER)[-1:])
    if mark != ".":
        return after_han or is_han(rest.lstrip(" ")[:1])
    if _ITEM_NUMBER.search(lead[-20:] if len(lead) <= 20 else "…" + lead[-20:]) and rest.strip():
        return False
    if after_han:
        return rest[:1] in ("", " ", "\n") or is_han(rest[0])
    # After a Latin word it may be part of a number or an abbreviation, or end an English sentence.
    ends_sentence = not rest or (rest[0] in " \n" and has_han(rest) and not _GOES_ON.match(rest))
    is_chinese = has_han(re.split(r"[。：:]|\. ", lead)[-1] + lead[-16:])
    return ends_sentence and is_chinese and not _NO_SENTENCE_END.search(lead[-60:])


def _belongs_to_code(lead: str, mark: str, rest: str) -> bool:
    """Tell a mark in a shape, a string, a formula, an operator, a pattern or a role from one that parts a sentence."""
    left, right = lead[-1:], rest[:1]
    if not lead.strip() or left in ("\\", "\n", mark) or right in (mark, "=", ")", "/"):
        return True
    if lead.count('"') % 2 or lead.count("$") % 2:
        return True
    if any(lead.rfind(opening) > max(map(lead.rfind, closing)) for opening, closing in _BRACKETS):
        return True
    starts_token = right.isascii() and (right.isalnum() or right in ("-", "_"))
    if starts_token and (mark in "!?" or (left == " " and mark == ":")):
        return True
    if mark in "!?" and rest.lstrip(" ").startswith(("表示", "代表")):
        return True
    if mark in "!?":
        return bool(re.search(r"(?:(?<![A-Za-z])[A-Za-z]|[\d).*+])$", lead)) and (mark == "!" or left in ".*+")
    if right not in ("", " ", "\n", MARKER) and _PATTERN_AHEAD.search(lead[-32:]) and not _LEADS_IN.search(lead[-4:]):
        return True
    return mark == ":" and _is_code_colon(lead, rest)


def _is_code_colon(lead: str, rest: str) -> bool:
    if _PATTERN_BEHIND.match(rest) and not _LEADS_IN.search(lead[-6:]):
        return True
    if _PAIR.search(f"{lead[-12:]}:{rest[:8]}"):
        return True
    if _AFTER_CONDITION.search(lead[-10:]) and rest[:1].isalnum():
        return True
    if lead[-1].isascii() and not rest.startswith(" ") and lead.rfind("（") > lead.rfind("）"):
        return True
    return bool(_ROLE_NAME.match(rest) or _ROLE_NAME.search(lead[-4:] + ":") or _OPEN_FIELD.search(lead[-24:]))


def _is_certain(lead: str, mark: str, rest: str) -> bool:
    """Tell whether the mark can only be punctuation. `对象.属性` and `主机:端口` look just like two sentences."""
    left, right = lead[-1], rest[:1]
    if left == " " and is_han(lead[-2:-1]):
        return False
    if mark in ",;" and _may_part_fields(lead[-16:], mark, rest):
        return False
    if mark == ":" and _SET_OFF_KEY.search(lead[-8:]) and rest.strip():
        return False
    if mark == "?" and _CONDITIONAL.match(rest):
        return False
    if mark in "!?":
        return not left.isascii() or left in (CODE, MARKER) or (mark == "?" and right in ("", " ", "\n"))
    if mark == "." and right not in ("", "\n"):
        return not _DOTTED_NUMBER.search(lead[-16:]) if right == " " else bool(_NEW_SENTENCE.match(rest))
    if mark == ":" and (right.isalnum() or right in ("*", "<", "{")):
        is_label = left in (MARKER, ")", "）") or _LEADS_IN.search(lead[-6:])
        return bool(is_label or (_CLAUSE.match(rest) and not _SECOND_OF_PAIR.match(rest)))
    return True


def _may_part_fields(lead: str, mark: str, rest: str) -> bool:
    """Tell whether the words beside a mark are too short for clauses. One between two like marks is enough."""
    # One character alone is no clause, even if it could open or end one.
    if (lead[-2:-1] == mark and is_han(lead[-1])) or (rest[1:2] == mark and is_han(rest[0])):
        return True
    if _CLAUSE_OPENS.match(rest) or _CLAUSE_ENDS.search(lead) or not rest[:1].isalnum():
        return False
    before, after = _FIELD_BEFORE.search(lead), _FIELD_AFTER.match(rest)
    if before and before[0].startswith(mark) and not _CLAUSE_OPENS.match(before["field"]):
        return True
    return bool(after and (before or (after["end"] == mark and not _CLAUSE_OPENS.match(rest, after.end()))))
