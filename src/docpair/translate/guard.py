"""Judge a translation as text, whoever made it. `landing` then judges it in its place on a page."""

import builtins
import re
from collections.abc import Iterator, Sequence
from unicodedata import category

from docpair.conventions.forms import COPY_FROM
from docpair.pages.marks import UNDESCRIBED, has_mark
from docpair.pages.view import TreeView
from docpair.rst import label_key
from docpair.text.han import HAN, has_han, is_han
from docpair.text.messages import Msg, UserError
from docpair.text.span import Edit, Span, apply_edits
from docpair.translate.anchors import Anchor, Reading, reference_key, token_pattern

# Chinese takes about half the characters of its English.
_SPARE_LENGTH, _GROWTH = 300, 2
_KINDS = {
    "literal": Msg("代码", "the literal"),
    "formula": Msg("公式", "the formula"),
    "link": Msg("链接", "the link"),
    "address": Msg("链接", "the link"),
    "reference": Msg("引用", "the reference"),
    "markup": Msg("标记", "the markup"),
    "identifier": Msg("名称", "the name"),
    "term": Msg("名称", "the name"),
    "number": Msg("数字", "the number"),
}
# The English may have an address by accident, as in `data:x`.
_MAY_GO = ("address", "term")
_LEADS_AWAY = ("link", "address", "reference", "markup")
_NEW_BLOCK = re.compile(
    r"""
    \n [ \t]* (?:
        \n | \.\.(?!\.) | [-*+•|][ ] | (?:\d+|\#)[.)][ ] | >>> | :[^:\n`]+:(?!`)
      | ([!-/:-@\[-`{-~]) \1{2,} [ \t]* $   # an underline
    )
    """,
    re.X | re.M,
)
_DIRECTIVE = re.compile(rf"(?<!\.)\.\. +(?:[\w:-]+ ?::|_[^:]+:)|{COPY_FROM}")
_OTHER_SCRIPT = re.compile(r"[\u0400-\u06ff\u3041-\u30fa\uac00-\ud7af]")
_QUOTED = re.compile(r"“[^“”]*”|《[^《》]*》|（[^（）]*）|\([^()]*\)|\"[^\"]*\"")
_PROSE_WORD = re.compile(r"(?<![\w'\"\\.=\[-])[A-Za-z][a-z]+(?![\w'\"\\(=-]|\.\w|/\w+/|/\w+[_.]\w)", re.A)
# A plain word with another beside it, and not in a list of names.
_PHRASE = re.compile(rf"{_PROSE_WORD.pattern} +\S|\S +{_PROSE_WORD.pattern}(?![,)\]])", re.A)
_LATIN_RUN = re.compile(r"[A-Za-z][A-Za-z ',-]+")
_GRAMMAR = frozenset("the of is are be to that which with will if when for this it and or in from by".split())
_STOPS = {".": "。", "。": "。", ":": "：", "：": "：", ";": "；", "；": "；", "!": "。", "?": "？"}


class Refusal(UserError):
    """Why a translation cannot go on the page."""


def guard(
    english: str, answer: str, tree: TreeView, *, previous: str = "", beside: str = "", slips: Sequence[str] = ()
) -> str:
    """Return the answer as one line for the page, or raise `Refusal`.

    `previous` is the Chinese that it replaces, whose links it may keep. `beside` is Chinese that stays and answers
    to the same English, so that what it holds need not be said again. `slips` are the names in the English that the
    translator has reported as wrong, and may replace.
    """
    if len(answer) > _SPARE_LENGTH + _GROWTH * (len(english) + len(previous)):
        raise Refusal("译文比原文长得多", "it is far longer than its English")
    source, old, rest = Reading(english), Reading(previous), Reading(beside)
    chinese = Reading(_with_markup_restored(source, Reading(_one_line(answer))))
    _require_sound(chinese, source, old)
    _require_chinese(chinese, source, old, rest)
    source.anchors = [anchor for anchor in source.anchors if not _is_among(anchor, slips)]
    for anchor in source.anchors:
        if anchor.kind not in _MAY_GO and not chinese.has(anchor) and not rest.has(anchor):
            raise _about(anchor, "译文缺少{kind} {anchor}", "{kind} {anchor} is missing")
    thinned = {anchor.kind: anchor for anchor in _thinned(source, chinese) if not rest.has(anchor)}
    for anchor in _added(chinese, source, old, rest):
        if anchor.kind in _LEADS_AWAY:
            raise _about(anchor, "译文添加了{kind} {anchor}", "it adds {kind} {anchor}")
        if lost := thinned.get(anchor.kind):
            zh, en = "译文把 {lost} 写成了 {anchor}", "it has {anchor} in place of {lost}"
            raise Refusal(*Msg(zh, en).format(anchor=anchor.written, lost=lost.written))
    edits = [*_chinese_references(chinese, source, tree), *_anonymous_links(chinese, source)]
    return _closed(apply_edits(chinese.text, edits), previous or english)


def additions(chinese: str, *sources: str) -> list[str]:
    """Return the literals, formulas and numbers of a text that none of the sources has in any form."""
    added = _added(Reading(chinese), *map(Reading, sources))
    return list(dict.fromkeys(anchor.written for anchor in added if anchor.kind in ("literal", "formula", "number")))


def _is_among(anchor: Anchor, names: Sequence[str]) -> bool:
    """A name may be a quoted value too, such as ``"NHWC"``."""
    own = anchor.key.strip("'")
    is_name = anchor.kind in ("literal", "identifier") and own.isidentifier()
    return is_name and any(own == name.strip("`'\" ") for name in names)


def _about(anchor: Anchor, zh: str, en: str) -> Refusal:
    return Refusal(*Msg(zh, en).format(kind=_KINDS[anchor.kind], anchor=anchor.written[:100]))


def _added(chinese: Reading, *sources: Reading) -> Iterator[Anchor]:
    return (anchor for anchor in chinese.anchors if not any(source.mentions(anchor) for source in sources))


def _thinned(source: Reading, chinese: Reading) -> Iterator[Anchor]:
    """Yield what the English has more often. That is good style, unless something else has taken its place."""
    return (anchor for anchor in source.anchors if chinese.count(anchor) < source.count(anchor))


def _one_line(answer: str) -> str:
    answer = answer.replace("\r\n", "\n").replace("\t", " ").strip()
    if odd := next((char for char in answer if category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char != "\n"), ""):
        code = f"U+{ord(odd):04X}"
        raise Refusal(f"译文含有不可见字符 {code}", f"it has the invisible character {code}")
    if _NEW_BLOCK.search(answer):
        raise Refusal(
            "译文必须是一个段落，不能添加段落、列表或章节", "it has to be one paragraph, with no list or section"
        )
    line, *rows = (" ".join(row.split()) for row in answer.split("\n"))
    for row in rows:
        joins = line.endswith(tuple("，。；：、")) or (is_han(line[-1]) and is_han(row[:1]))
        line += row if joins else " " + row
    # Without a blank, docutils takes the Chinese beside an address for a part of it, or sees no address.
    return re.sub(rf"(?<={HAN})(?=https?://)|(https?://[!-~]+)(?={HAN})", r"\1 ", line)


def _with_markup_restored(source: Reading, chinese: Reading) -> str:
    """Give a literal or a formula its backquotes back, if the translator wrote it as plain text."""
    for inline in source.inlines:
        written = inline.span.of(source.text)
        anchor = next((anchor for anchor in source.anchors if anchor.written == written), None)
        if anchor and anchor.kind in ("literal", "formula") and not chinese.has(anchor):
            content = inline.content.of(source.text).strip()
            if found := token_pattern(content).search(chinese.plain):
                before, after = chinese.text[: found.start()], chinese.text[found.end() :]
                opening = "" if before[-1:] in " ，。；：、（" else " "
                closing = "" if after[:1] in " ，。；：、）" else " "
                chinese = Reading(before + opening + written + closing + after)
    return chinese.text


def _require_sound(chinese: Reading, source: Reading, old: Reading) -> None:
    if not chinese.text:
        raise Refusal("译文是空的", "it is empty")
    if has_mark(chinese.text.replace("`", "")) or chinese.text in UNDESCRIBED:
        raise Refusal("译文中还留有标记", "it still has a mark")
    if (found := _DIRECTIVE.search(chinese.plain)) and found[0] not in source.text + old.text:
        raise Refusal(f"译文添加了指令 {found[0]}", f"it adds the directive {found[0]}")
    loose = [inline.span.start for inline in chinese.inlines if inline.kind == "unclosed"]
    if "`" in chinese.plain and "`" not in source.plain + old.plain:
        loose.append(chinese.plain.index("`"))
    if loose:
        around = chinese.text[loose[0] :][:20]
        raise Refusal(f"行内标记没有闭合：{around}", f"markup is not closed: {around}")


def _require_chinese(chinese: Reading, source: Reading, old: Reading, rest: Reading) -> None:
    """A passage of nothing but names needs no Han character. A term, a gloss or a title may stay English."""
    han = re.findall(HAN, chinese.plain)
    is_one_word = not source.anchors and source.text.islower() and source.text.rstrip(".") not in dir(builtins)
    has_new_words = any(word not in source.text for word in _PROSE_WORD.findall(chinese.plain))
    has_new_names = any(anchor.kind != "number" for anchor in _added(chinese, source, old, rest))
    needs_han = not source.text or is_one_word or has_new_words or has_new_names or _PHRASE.search(source.plain)
    if (needs_han and not has_han(chinese.text + rest.text)) or _OTHER_SCRIPT.search(chinese.plain):
        raise Refusal("译文不是中文", "it is not Chinese")
    if len(han) > 4 and len("".join(han).encode("gb2312", "ignore")) / 2 < 0.85 * len(han):
        raise Refusal("译文不是简体中文", "it is not Simplified Chinese")
    for run in _LATIN_RUN.findall(_QUOTED.sub("\0", chinese.plain) if len(han) > 4 else chinese.plain):
        lower = [word for word in run.replace(",", " ").split() if word.islower()]
        is_sentence = len(lower) > max(2, len(run.split()) / 2) and not _GRAMMAR.isdisjoint(lower)
        if is_sentence and run.strip() not in old.text:
            raise Refusal(f"还有英文没有翻译：{run.strip()[:60]}", f"English is left in it: {run.strip()[:60]}")


def _chinese_references(chinese: Reading, source: Reading, tree: TreeView) -> list[Edit]:
    def labels(reading: Reading) -> Iterator[Span]:
        for inline in reading.inlines:
            if inline.role == "ref" and (found := re.search(r"([^<>\s]+)\s*>?\s*$", inline.content.of(reading.text))):
                yield Span(*(inline.content.start + offset for offset in found.span(1)))

    edits = []
    english_labels = {reference_key(span.of(source.text)): span.of(source.text) for span in labels(source)}
    for span in labels(chinese):
        key = reference_key(span.of(chinese.text))
        label = english_labels.get(key, span.of(chinese.text))
        stem = label.removeprefix("en_").removesuffix("_en")
        twins = (twin for twin in (f"cn_{stem}", f"{stem}_cn", stem) if tree.label_paths(label_key(twin)))
        edits.append(Edit(span, next(twins, label)))
    return edits


def _anonymous_links(chinese: Reading, source: Reading) -> Iterator[Edit]:
    """With one underscore a link's text becomes a name, which another link of the page may have already."""
    anonymous = {anchor.key for anchor in source.anchors if anchor.kind == "link" and anchor.written.endswith("`__")}
    for inline in chinese.inlines:
        written = inline.span.of(chinese.text)
        if inline.kind == "link" and any(written.endswith(f"<{target}>`_") for target in anonymous):
            yield Edit.insert(inline.span.end, "_")


def _closed(chinese: str, model: str) -> str:
    """End the translation as the text that it stands for ends."""
    stop = _STOPS.get(model[-1:] or ".")
    if stop is None or chinese.rstrip("）”").endswith(("。", "：", "；", "！", "？", "...", "…")):
        return chinese
    return chinese.rstrip(" .:;,，\\") + stop
