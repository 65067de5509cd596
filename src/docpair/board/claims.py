"""Read the claims and withdrawals in a comment."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docpair.board.markdown import literal_lines, split_lines
from docpair.conventions.campaigns import is_wording, plain, read_named_tasks, read_task_list

_VERB = r"(?P<undo>取消|撤销|撤回|放弃|退出)?\s?(?:报名|认领)"
_MARKER = re.compile(rf"(?P<before>(?:取消|撤销|撤回|放弃)\s?)?[\[【「〖]\s{{0,3}}{_VERB}[\s:]{{0,3}}[\]】」〗]")
_BARE_MARKER = re.compile(rf"(?:我[想要来]?)?{_VERB}")
# What may stand before a claim that opens its line: bullets, emphasis, mentions.
_OPENING = re.compile(r"(?:[\s*_#+-]|[0-9]{1,3}[.)]|@[A-Za-z0-9_-]+)*")
_LEAD = re.compile(r"(?:[\s:;*_#\[【(]|no\.?|tasks?|任务|赛题|题目|题号|序号|编号|第){0,80}(?=[0-9])", re.IGNORECASE)
_WORDS_THEN_NUMBER = re.compile(r"[^0-9]{0,30}(?<![A-Za-z_.-])(?=[0-9])")
_QUOTE = re.compile(r"(?:[\s*+-]|[0-9]{1,3}[.)])*>")
_NOT_SAID = re.compile(r"``[^`]*``|`[^`]*`|(?<![0-9])~~[^~]+~~|“[^“”]*”|\"[^\"]*\"")
_HTML = re.compile(r"<(/?)(?:blockquote|pre|code|del|s)\b[^<>]{0,200}>|(<!--)|(-->)", re.IGNORECASE)
# More numbers behind something that is no separator: `2.3`, `2 | 3`, `2-`.
_BROKEN_OFF = re.compile(r"[.。|\\:_]\s?[0-9]{1,4}\s*(?:$|[、,.。|])|\s?[-~]\s*$")
# What shows a marker to be talked about, by the words before it and by those after its list.
_INSTRUCTION = re.compile(
    r"格式|示例|样例|模板|例如|比如|形如|诸如|如下|(?:^|\()如|回复|留言|评论|输入|发送|写[成作上]|[请可以使]用"
    r"|写法|这样|这么|[应该要]写|不要|不用|别再|请勿"
    r"|\b(?:format|example|template|e\.g|like|such as|comment|reply|type|write|post|use)\b",
    re.IGNORECASE,
)
_OWN_ACT = re.compile(r"(?:我[想要来也再先]{0,2}|重新|再次?|继续|追加|申请|改[为成]|[0-9])$")
_UNIT = r"\s?号?\s?(?:任务|赛?题目?)?\s?"
_ABOUT_A_CLAIM = re.compile(
    rf"{_UNIT}(?:的?(?:同学|人|朋友|小伙伴|开发者|各位)|的是谁|截止|结束|开始|[之以][前后]|即可|就[行可能])"
    rf"|{_UNIT}(?:[都均]?(?:已经?)?(?:报?满|有人了)|是什么|什么意思|\(?(?:示例|样例|举例)\)?$)"
    r"|[^,。;!]{0,20}(?:(?:这样|这种|这个|的)格式|的?形式|这[样么][写发]|留言|回复)"
)
# After a marker with no brackets and no colon, the clause has to end with the list, a task's name or a courtesy.
_PLAIN_ENDING = re.compile(rf"{_UNIT}(?:[吧啦哈了]|谢谢.*|(?:可以|行|好)吗\??|\W.*|[A-Za-z].*)?")
_TALK = re.compile(r"[吗么呢?]|是否|有没有|已经?被|请|失败|成功|不了|没有?(?:反应|生效|显示)")
# What is said to a claimant or of one, and never by one: an order, a reminder, a receipt, a welcome.
_TO_A_CLAIMANT = re.compile(
    r"""
      (?: (?:请|麻烦|辛苦) [^,。;!?]{0,12}? (?:提交|完成|尽快|[按及]时|按照|注意|阅读|参考|联系|留言|签|勿|不要)
        | 务必 | 记得 | 别忘 | 需要先 | (?:建议|可以)参考 | 欢迎 | [你您](?:需要|应该|可以|还|已|的\s?PR) )
      (?! [^,。;!?]{0,12} (?:[我帮审]|review|分配|登记|看板|确认|合[入并]|指[正教]) )  # a claimant asks these
    | 已(?:经|为[你您])?(?:登记|记录) | 收到$ | 还在做[吗么] | 已经?有人 | [将会]被?(?:释放|收回|取消)
    | \b (?:please|remember\ to|you\ (?:need\ to|should|must)) \ (?:submit|open|finish|complete|read|sign|follow) \b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_POLITE = re.compile(r"(?:可以|行|好)吗\??$")
# The earlier bot's replies, which organisers also posted from their own accounts.
_OLD_REPLY = re.compile(r"请检查报名格式|报名赛题编号【[0-9]+】不存在")


class Claim(NamedTuple):
    """One marker and its list. A malformed one may still have good numbers."""

    withdraw: bool
    ranges: tuple[tuple[int, int], ...]
    malformed: bool = False


def read_claims(comment: str) -> list[Claim]:
    """Return what a comment asks for, in its order."""
    if not re.search("报名|认领", comment):
        return []
    lines = _own_words(comment)
    return [
        claim
        for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False)
        if not (above.endswith(":") and _instructs(above))
        for claim in _claims_in(line, below)
    ]


def _own_words(comment: str) -> list[str]:
    """Return the lines without what is quoted, struck out, hidden or code."""
    literal = literal_lines(comment)
    # A line right below a quotation is the writer's own, although Markdown draws it inside.
    lines = (
        _NOT_SAID.sub(" ", line.rstrip()).replace("**", "")
        for index, line in enumerate(map(plain, split_lines(comment)))
        if index not in literal and not _QUOTE.match(line) and not _OLD_REPLY.search(line)
    )
    text, kept, depth, start = "\n".join(lines), [], 0, 0
    for tag in _HTML.finditer(text):
        if depth == 0:
            kept.append(text[start : tag.start()])
        depth, start = max(0, depth + (-1 if tag[1] or tag[3] else 1)), tag.end()
    kept.append("" if depth else text[start:])
    return [line.strip() for line in re.split(r"\n|<br\s?/?>", " ".join(kept)) if line.strip()]


def _claims_in(line: str, below: str) -> Iterator[Claim]:
    opening = _OPENING.match(line)
    start = opening.end() if opening else 0
    markers = [*filter(None, [_BARE_MARKER.match(line, start)]), *_MARKER.finditer(line)]
    for marker, end in zip(markers, [*(marker.start() for marker in markers[1:]), len(line)], strict=False):
        rest, bracketed = line[marker.end() : end], marker.re is _MARKER
        before = line[start : marker.start()]
        if _instructs(before) or (before[-1:].isalpha() and not _OWN_ACT.search(before)):
            return
        # Without brackets or a colon, or in mid-sentence, it may be talk about claiming: take only a clear list.
        meant = marker.start() == start and (bracketed or rest.lstrip().startswith(":"))
        if meant and end == len(line) and not rest.strip(": ") and _LEAD.match(below):
            rest = below
        withdraw = bool(marker["undo"] or (bracketed and marker["before"]))
        lead = _LEAD.match(rest) or (_WORDS_THEN_NUMBER.match(rest) if meant else None)
        tasks = read_task_list(rest, lead.end()) if lead else None
        doubtful = not (bracketed and lead and lead.re is _LEAD)
        if lead and tasks and not (doubtful and is_wording(rest, tasks.end)):
            if not _is_talk(rest[tasks.end :], meant=meant, bracketed=bracketed):
                named = read_named_tasks(rest, lead.end())
                yield Claim(withdraw, named.ranges, named.skipped_an_item or bool(_BROKEN_OFF.match(rest, named.end)))
        elif meant:
            yield Claim(withdraw, (), malformed=True)


def _instructs(words: str) -> bool:
    """Tell whether the last clause announces an example of a claim, and is not about the writer's own."""
    clause = re.split(r"[,。;!?]", words.rstrip(" ,:")[-200:])[-1]
    return bool(_INSTRUCTION.search(clause)) and not re.search("我|重新", clause)


def _is_talk(after: str, *, meant: bool, bracketed: bool) -> bool:
    """Judge by the words `after` the list. The less a marker looks like a claim, the less may follow it."""
    if _ABOUT_A_CLAIM.match(after) or (not bracketed and _is_to_a_claimant(after)):
        return True
    clause = re.split(r"[,。;!~]|\.(?![A-Za-z])", after, maxsplit=1)[0].rstrip()
    if not meant and _TALK.search(_POLITE.sub("", clause)):
        return True
    return not (meant or bracketed) and (clause.lstrip().startswith("的") or not _PLAIN_ENDING.fullmatch(clause))


def _is_to_a_claimant(after: str) -> bool:
    found = _TO_A_CLAIMANT.search(after[:200])
    return bool(found and not re.search("我|请问", after[: found.end()]))
