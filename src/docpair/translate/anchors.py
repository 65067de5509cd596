"""What a translation must not change: literals, formulas, links, references, identifiers and numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Literal, NamedTuple
from unicodedata import normalize

from docutils.utils.urischemes import schemes

from docpair.rst import Inline, label_key
from docpair.rst.inline import scan_inlines
from docpair.text.span import Span

Kind = Literal["literal", "formula", "link", "address", "reference", "markup", "identifier", "term", "number"]

_CODE: tuple[Kind, ...] = ("literal", "formula")
# Roles that only set their text in another type. Any other may link to something, or include it.
_CODE_ROLES = frozenset({"", "code", "attr", "literal"})
_SCHEME = re.compile(r"(?<![A-Za-z0-9])([A-Za-z][A-Za-z0-9.+-]{0,30}):(?=.)")
_TOKEN = re.compile(
    r"""
      (?<![\w'"]) (?P<quote>['"]) (?P<value> [\w.:/+-]+ ) (?P=quote) (?!\w)
    | (?P<template> \$\{\w+\} )  # left unfilled in the docstring
    | (?P<name> [A-Za-z_]\w* (?: \.
        (?! (?:The|This|If|In|Its?|Default|For|When|And|But|Please|Note|See|You|We)\b )  # a missing blank
        [A-Za-z_]\w* )* )
    | (?P<hyphen> (?<=[\w)\]}-]) - )?  # 0-1 may become 0 到 1, and N-1 may become 个数-1
      (?P<number> -? (?: \d{1,3} (?:,\d{3})+ (?!\d) | \d+ ) (?:\.\d+)* (?: [eE][-+]?\d{1,3} )? )
      (?P<unit> (?:[dD]|st|nd|rd|th)\b | (?= [- ] (?!(?:is|or|and|to|if|for|in|as|by|means|when)\b) [A-Za-z] ) )?
    """,
    re.X | re.A,
)
_IDENTIFIER = re.compile(
    r"""
      .*_.*                                 # state_dict
    | [A-Za-z]+\d.*                         # float32, Conv2D
    | .*[a-z][A-Z].* | [A-Z]{2,}[a-z]{2,}.* # DataLoader, CUDAPlace
    | .+\.\w{2,}                            # paddle.flip, but not e.g
    | [NCDHWL]{3,} | [A-Z]PU                # NCHW, GPU. Other acronyms may be spelt out in Chinese.
    | True | False | None
    """,
    re.X,
)
_ANNOUNCES_VALUE = re.compile(r"(?:\b(?:is|be|to|if|when|only|default|supports?)|[=:,(\[]) *$", re.I)
_NUMERALS = ("零", "一单首", "二两双", "三", "四", "五", "六", "七", "八", "九", "十")
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split()
_SMALL_NUMBERS = frozenset(map(str, range(len(_NUMERALS))))


class Anchor(NamedTuple):
    """`key` is what has to stay the same. A number that `counts` something may become a Chinese numeral.

    A `term`, such as FFT or conv3d, may be put into words, but not exchanged for another.
    """

    kind: Kind
    key: str
    written: str
    counts: bool = False


class Reading:
    """The anchors of one line of reST. `plain` is the line with its code, formulas and links blanked out."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.inlines = scan_inlines(text, Span(0, len(text)))
        self.anchors: list[Anchor] = []
        plain, code = list(text), []
        for inline in self.inlines:
            if anchor := _markup_anchor(text, inline):
                self.anchors.append(anchor)
                plain[inline.span.start : inline.span.end] = "\0" * len(anchor.written)
                if anchor.kind != "link":
                    code.append(inline.content.of(text))
        self.plain = "".join(plain)
        prose = normalize("NFKC", self.plain).replace("\\", "").replace("−", "-")
        self.anchors += _addresses(self.plain.replace("\\", ""))
        self.anchors += _token_anchors(prose)
        # A name or a number is as safe within markup as outside it.
        self._visible = " ".join([prose, *code]).replace("\\_", "_")
        self._numbers = Counter(
            _value(written)
            for found in _TOKEN.finditer(self._visible)
            if found["number"]
            for written in {found["number"], _signed(found)}
        )

    def count(self, anchor: Anchor) -> int:
        if anchor.kind == "number":
            return max(self._numbers[anchor.key], self._numbers[_value(anchor.written)])
        # Without TeX in it, a formula reads as well as a literal, and the reverse.
        is_plain = anchor.kind in _CODE and not re.search(r"[\\^{]", anchor.key)
        kinds = _CODE if is_plain else (anchor.kind,)
        same = sum(own.key == anchor.key and own.kind in kinds for own in self.anchors)
        if anchor.kind not in ("identifier", "term"):
            return same
        # Chinese has no plural: DataLoaders becomes DataLoader.
        spellings = {anchor.key, anchor.key.removesuffix("s")} if _IDENTIFIER.fullmatch(anchor.key) else {anchor.key}
        # fp16 may become FP16, but Conv2D is not conv2d.
        flags = re.I if anchor.key[1:].islower() or anchor.key.isupper() else 0
        return max(same, sum(len(token_pattern(one, flags).findall(self._visible)) for one in spellings))

    def has(self, anchor: Anchor) -> bool:
        if self.count(anchor) or anchor.kind != "number" or anchor.key not in _SMALL_NUMBERS:
            return self.count(anchor) > 0
        numeral = f"[{_NUMERALS[int(anchor.key)]}]"
        # 一 is an article too, and would stand in for any lost 1.
        spelt = numeral if anchor.counts or anchor.key != "1" else f"第{numeral}|{numeral}[阶维]"
        return re.search(spelt, self.plain) is not None

    def mentions(self, anchor: Anchor) -> bool:
        """Tell whether the anchor is here in any form, such as a bare literal or a number in words."""
        if anchor.kind == "number" and anchor.key in _SMALL_NUMBERS:
            word = token_pattern(_NUMBER_WORDS[int(anchor.key)], re.I)
            return self.has(anchor._replace(counts=True)) or word.search(self._visible) is not None
        if anchor.kind in _CODE:
            bare = anchor.key.strip("'")
            if bare.isidentifier():
                return token_pattern(bare, re.I).search(self._visible) is not None
            return self.has(anchor) or bare in _squeezed(self._visible)
        return self.has(anchor)


def token_pattern(token: str, flags: int = 0) -> re.Pattern[str]:
    """Match a name or a value where it is no part of a longer one."""
    return re.compile(rf"(?<!\w){re.escape(token)}(?!\w|\.\d)", re.A | flags)


def reference_key(label: str) -> str:
    """Spell a label alike for an English page and its Chinese twin."""
    return re.sub("^_?(?:cn_|en_)?|_(?:cn|en)$", "", label_key(label.replace("\\", "")))


def _markup_anchor(text: str, inline: Inline) -> Anchor | None:
    written, content = inline.span.of(text), inline.content.of(text).strip()
    target = content.removesuffix(">").rpartition("<")[2] if content.endswith(">") else content
    if inline.kind in ("strong", "emphasis", "unclosed"):
        return None
    if inline.kind in ("url", "link"):
        return Anchor("link", _squeezed(target), written)
    if inline.role == "ref":
        return Anchor("reference", reference_key(target), written)
    if inline.role == "math":
        return Anchor("formula", _code_key(content), written)
    if inline.kind in ("literal", "interpreted", "role") and inline.role in _CODE_ROLES:
        return Anchor("literal", _code_key(content), written)
    return Anchor("markup", f"{inline.kind} {inline.role} {target}", written)


def _addresses(plain: str) -> Iterator[Anchor]:
    """docutils makes a link of a mail address, and of whatever follows a scheme that it knows."""
    for word in re.findall("[!-~]+", plain):
        if "@" in word[1:-1] or any(scheme.lower() in schemes for scheme in _SCHEME.findall(word)):
            address = word.strip(".,;:()[]'\"")
            yield Anchor("address", address, address)


def _token_anchors(prose: str) -> Iterator[Anchor]:
    for found in _TOKEN.finditer(prose):
        name = found["name"]
        if found["template"]:
            continue
        if value := found["value"]:
            yield Anchor("identifier" if _is_value(found) else "term", value, value)
        elif found["number"]:
            yield Anchor("number", _value(found["number"]), _signed(found), found["unit"] is not None)
        elif re.fullmatch(r"[a-z]+\dd", name):
            yield Anchor("term", name, name)
        elif _IDENTIFIER.fullmatch(name) and name.strip("_") and not prose.startswith("None of", found.start()):
            yield Anchor("identifier", name, name)
        elif name.isupper() and len(name) > 2:
            yield Anchor("term", name, name)


def _is_value(quoted: re.Match[str]) -> bool:
    """Tell a string that a parameter takes from a word that double quotes only stress."""
    before, after = quoted.string[: quoted.start()], quoted.string[quoted.end() :]
    is_lone_word = quoted["quote"] == '"' and quoted["value"].isalpha() and '"' not in before + after
    return not is_lone_word or _ANNOUNCES_VALUE.search(before[-20:]) is not None


def _signed(number: re.Match[str]) -> str:
    return "-" + number["number"].removeprefix("-") if number["hyphen"] else number["number"]


def _value(number: str) -> str:
    """Spell 1e-3, 0.001 and 0.0010 alike. A version stays as it is."""
    return number if number.count(".") > 1 else f"{Decimal(number.replace(',', '')).normalize():f}"


def _code_key(content: str) -> str:
    """Leave out what the house style or a formula's syntax may change."""
    key = _squeezed(content).replace("\\_", "_").replace('"', "'")
    return key.capitalize() if key in ("true", "false") else key


def _squeezed(text: str) -> str:
    return "".join(text.split())
