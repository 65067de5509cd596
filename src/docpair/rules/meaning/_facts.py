"""The kinds of fact that can be read from either language, each into values that can be compared.

Patterns see text without its markup. English comes in lower case, and Chinese as it is written.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from docpair.pairing.topics import CODERS, DISTRIBUTIONS, POOLINGS
from docpair.text.messages import Msg
from docpair.text.patterns import lazy
from docpair.text.span import Span

Stated = dict[Hashable, Span]

NUMBERS = {"an": 1, "两": 2} | {
    word: value
    for words in ("zero one two three four five six seven eight".split(), "零一二三四五六七八", "012345678")
    for value, word in enumerate(words)
}
_FLAGS = re.VERBOSE | re.ASCII


def _overlap_nowhere(ours: Stated, theirs: Stated) -> bool:
    return ours.keys().isdisjoint(theirs)


class Fact(NamedTuple):
    """English is read only if it has one of the `clues`. `value` gives None for a match that states nothing.

    A finding quotes a pattern's group `quote`, or else its whole match.
    """

    name: Msg
    clues: tuple[str, ...]
    zh: re.Pattern[str]
    en: re.Pattern[str]
    value: Callable[[re.Match[str]], Hashable]
    conflict: Callable[[Stated, Stated], bool] = _overlap_nowhere

    def read(self, pattern: re.Pattern[str], text: str) -> Stated:
        """Return each value with the place where it first stands."""
        stated: Stated = {}
        for match in pattern.finditer(text):
            if (value := self.value(match)) is not None and value not in stated:
                stated[value] = Span(*match.span(pattern.groupindex.get("quote", 0)))
        return stated


def with_clues(facts: Iterable[Fact], english: str) -> Iterator[Fact]:
    """Yield the kinds of fact that a text may state."""
    for fact in facts:
        for clue in fact.clues:
            if clue in english:
                yield fact
                break


def _said(match: re.Match[str]) -> str:
    assert match.lastindex
    return match[match.lastindex].lower()


def _number(match: re.Match[str]) -> int:
    return NUMBERS[_said(match)]


COUNT = Fact(
    Msg("元素个数", "number of elements"),
    ("integer", "element", " ints", "length"),
    lazy(
        r"""(?:包含|包括|[有由]) \s* ([1-8一两二三四五六]) \s* 个 \s* (?:整型数?|整数|元素|int)
        | 长度(?:必须)?(?:为|是|等于) \s* ([1-8]) (?![\d*]|\s*[*x×])""",
        _FLAGS,
    ),
    lazy(
        r"""(?:contains?|have|sequence\ of|tuple\ of|list\ of) \s+ (?:exactly\s+)?
            (an|one|two|three|four|five|six|[1-8]) \s+ (?:integers?|elements?|ints?)\b
        | length \s+ (?:is|of|must\ be|should\ be) \s+ ([1-8])\b (?!\s*\*)""",
        _FLAGS,
    ),
    _number,
)

_ZH_RANK = r"[0-6一二三四五两] \s* -? \s* (?:[Dd]|维)"
_EN_RANK = r"(?:[0-6]|one|two|three|four|five) [-\s]* (?:d|dimensional)\b"
RANK = Fact(
    Msg("维数", "rank"),
    ("-d", "d tensor", "d-tensor", "dimensional", "rank"),
    lazy(
        rf"""(?<![\w第]) (?<!第[ ]) (?= ([0-6一二三四五两]) ) {_ZH_RANK}
            (?= (?: \s* (?:或者?|[、，,/]) \s* {_ZH_RANK} )* [\s的]* (?:[Tt]ensor|张量|矩阵|数组) )
        | 秩 \s* (?:必须|应)? (?:为|是|等于) \s* ([0-6]) \b (?!\s*或)""",
        _FLAGS,
    ),
    lazy(
        rf"""\b (?= ([0-6]|one|two|three|four|five) ) {_EN_RANK}
            (?= (?: \s* (?:or|[,/]) \s* {_EN_RANK} )* [-\s]+ (?:tensor|matrix|array) )
        | (?:must|should) \s+ be \s+ ([1-6]) -d (?=\s*[.,](?!\s*\d))
        | (?:of|with) \s+ rank \s+ ([0-6]) \b (?!\s+or)""",
        _FLAGS,
    ),
    _number,
)


def _layout(match: re.Match[str]) -> str:
    """A filter's length is K or L."""
    return _said(match).replace("k", "l")


_LAYOUT = lazy(r"(?<!\w) (N (?:CD?HW | D?HWC | DCHW | C[LW] | [LW]C) | (?:MC|CM) (?:D?HW|[LK])) (?!\w)", _FLAGS | re.I)
LAYOUT = Fact(Msg("数据格式", "layout"), ("hw", "ncl", "nlc", "mck"), _LAYOUT, _LAYOUT, _layout)

_FILTER = lazy(r"(?<!\w) ((?:MC|CM) (?:D?HW|[LK])) (?!\w)", _FLAGS | re.I)
FILTER_LAYOUT = Fact(Msg("卷积核的格式", "filter's layout"), ("mc", "cm"), _FILTER, _FILTER, _layout)

_AXIS_LIST = lazy(r"(?<![\w,，] ) (?<!\w) (?:[DHW] (?:\s*(?:[,，、和]|and)\s*)+ ){1,2} [HW] (?!\w)", _FLAGS | re.I)
AXES = Fact(
    Msg("各维", "axes"),
    ("h, w", "h and w", "h  and  w"),
    _AXIS_LIST,
    _AXIS_LIST,
    lambda match: "".join(re.findall("[dhw]", match[0].lower().replace("and", ""))),
)

_RELATIONS = {
    ">=": r"大于或?等于|不小于|不少于|不能小于|至少|>=|≥|at\ least"
    r"|not?\ less\ than|(?:greater|larger)(?:\ than)?\ or\ equal\ to",
    "<=": r"小于或?等于|不大于|不能?超过|最多|<=|≤|at\ most"
    r"|not?\ (?:more|greater|larger)\ than|less(?:\ than)?\ or\ equal\ to",
    ">": r"大于|>|(?:greater|larger|more)\ than",
    "<": r"小于|<|(?:less|smaller)\ than",
}
_RELATION = "|".join(f"({words})" for words in _RELATIONS.values())
_BOUND = lazy(
    rf"""(?:{_RELATION}) \s* [为是]? \s* (?P<limit> -?\d{{1,3}}(?:\.\d+)?(?!\d) | zero | one | two | 零 )
    | (?P<non_negative> non-?\s?negative | 非负 ) | positive (?=\s+(?:int|float|num)|\s*[.,]) | 正整?数""",
    _FLAGS,
)


def _bound(match: re.Match[str]) -> tuple[str, float]:
    if not match["limit"]:
        return ">=" if match["non_negative"] else ">", 0
    relation = next(name for name, said in zip(_RELATIONS, match.groups(), strict=False) if said)
    return relation, float(NUMBERS.get(match["limit"], match["limit"]))


def _bounds_conflict(ours: Stated, theirs: Stated) -> bool:
    """`> 0` and `<= 0` may be the two branches of one condition, and `> 0` is `>= 1` for an integer."""
    if len(ours) > 1 or len(theirs) > 1:
        return False
    (one,), (other,) = ours, theirs
    assert isinstance(one, tuple)
    assert isinstance(other, tuple)
    return bool(one != other and one[0][0] == other[0][0] and (one[0] == other[0] or one[1] == other[1]))


BOUND = Fact(
    Msg("界限", "bound"),
    (" than", "negative", "positive", "at least", "at most", ">", "<"),
    _BOUND,
    _BOUND,
    _bound,
    _bounds_conflict,
)

_END = r"\s* ([-+]?\s*(?:\d+(?:\.\d*)?|[A-Za-z]\w{0,11}(?:\(\w\))?)) \s*"
_RANGE = lazy(
    rf"""(?: (?:range|interval|范围|区间) [^][()（。]{{0,14}} | (?:be\s+in|必须在) \s* )
    ([\[(（]) {_END} [,，] {_END} ([])）]) (?!\s*[])])""",
    _FLAGS,
)


def _range(match: re.Match[str]) -> Hashable:
    """A name is spelt differently in each language, so only its sign counts. Nothing reaches infinity."""
    opening, low, high, closing = match.groups()
    ends = []
    for end, is_closed in ((low, opening == "["), (high, closing == "]")):
        end = end.replace(" ", "").lstrip("+")
        if end.lstrip("-")[0].isdigit():
            ends.append((str(float(end)), is_closed))
        else:
            ends.append(("-" if end[0] == "-" else "", is_closed and "inf" not in end.lower()))
    return tuple(ends)


RANGE = Fact(Msg("范围", "range"), ("range", "interval", "be in "), _RANGE, _RANGE, _range)

_SHAPE = lazy(
    r"""^ [^[]*? (?:[Ss]hape|形状|维度) [^][()（。.]{0,16} (?P<quote> [\[(（] (?P<sizes> [ -'*-Z^-~，…]{0,70} ) [])）] )
    (?! \s* (?:or|或) | .*\[ )  # with several shapes, nothing says which answers to which
    """,
    _FLAGS,
)
_ANY_LENGTH = frozenset({"*", "...", "…", "..", "*batch"})


def _shape(match: re.Match[str]) -> tuple[str, ...] | None:
    sizes = tuple(filter(None, re.sub(r"[\s{}_']|text", "", match["sizes"].lower()).replace("，", ",").split(",")))
    if len(sizes) == 1 and sizes != ("1",):
        return None
    return tuple("*" if size in _ANY_LENGTH else size for size in sizes)


def _shapes_conflict(ours: Stated, theirs: Stated) -> bool:
    return not any(_may_be_one_shape(one, other) for one in ours for other in theirs)


def _may_be_one_shape(one: Hashable, other: Hashable) -> bool:
    """The languages may name a size differently, but not reorder the same names, or tell other sizes apart."""
    assert isinstance(one, tuple)
    assert isinstance(other, tuple)
    if len(one) != len(other):
        return "*" in one or "*" in other
    if sorted(one) == sorted(other):
        # Rows and columns have no fixed letters.
        return one == other or {*one} <= {"*", "m", "n"}
    numbers_differ = any(a != b and a.isdigit() and b.isdigit() for a, b in zip(one, other, strict=True))
    return not numbers_differ and [*map(one.index, one)] == [*map(other.index, other)]


SHAPE = Fact(Msg("形状", "shape"), ("shape",), _SHAPE, _SHAPE, _shape, _shapes_conflict)

_SEVERAL = r"(?:list|tuple|列表|元组|数组|序列|多个|两个|三个|tensors|sequence|two|three)"
RETURNED = Fact(
    Msg("返回的是一个还是多个 Tensor", "number of Tensors returned"),
    ("tuple", "list", "tensor"),
    lazy(
        rf"""^ [\s-]* (?:返回)? (?:一个)? \s*
        (?: (?P<several> (?i:list|tuple) | 元组 | 列表 ) | [A-Z]\w+ \s* [，：,。] (?! .* (?i:{_SEVERAL}|\ -\ ) ) )""",
        _FLAGS,
    ),
    lazy(
        rf"""^ [\s-]* (?:an?\ )?
        (?: (?P<several> list|tuple )\b | tensor (?:\s*[,:.]|\s+with) (?! .* (?:{_SEVERAL}|\ -\ ) ) )""",
        _FLAGS,
    ),
    lambda match: bool(match["several"]),
)

_CUDA = lazy(r"(?i)cuda[\s>=]{0,4}(\d+\.\d+)")
VERSION = Fact(Msg("CUDA 版本", "CUDA version"), ("cuda",), _CUDA, _CUDA, _said)

_DEVICE = r"(?:[cgxni]pu|mlu)"
_DEVICE_LIST = lazy(rf"(?i)(?<![a-z]){_DEVICE}(?:(?:[\s,，、/和或者'\"]|:x|and|or){{1,12}}{_DEVICE}){{2,}}")


def _devices(match: re.Match[str]) -> Hashable:
    return frozenset(re.findall(_DEVICE, match[0].lower()))


DEVICES = Fact(Msg("设备", "devices"), ("xpu", "npu", "ipu", "mlu"), _DEVICE_LIST, _DEVICE_LIST, _devices)


def one_of(name: Msg, clue: str, terms: dict[str, str]) -> Fact:
    """Make a fact of terms that exclude each other, each given in Chinese and in English."""
    zh, en = (lazy("|".join(f"({term})" for term in side)) for side in (terms, terms.values()))
    return Fact(name, (clue,), zh, en, lambda match: match.lastindex)


_NAMED_DISTRIBUTIONS = {zh: f"{en} distribution" for zh, en in DISTRIBUTIONS.items()}
TERMS = (
    one_of(Msg("池化方式", "kind of pooling"), "pool", POOLINGS),
    one_of(Msg("分布", "distribution"), "distribution", _NAMED_DISTRIBUTIONS),
    one_of(Msg("编码器或解码器", "part of the model"), "coder", CODERS),
)
PROPORTION = one_of(
    Msg("取值", "values"),
    "between",
    {r"[是为] ?0 ?或者? ?1(?![\d.])": r"\b0 or 1\b", "0 ?[到至和] ?1 ?之间": r"between\s+0\s+and\s+1\b"},
)
COMPUTED = one_of(
    Msg("计算的对象", "thing computed"),
    "the output",
    {
        "计算(?:得到)?输出(?:特征层?)?的?(?:大小|形状)": r"(?:calculate|compute)s? the output(?:'s)? (?:shape|size)",
        "计算(?:得到)?输出[，。]": r"(?:calculate|compute)s the output (?:based|from|of)",
    },
)
RESIZED = one_of(
    Msg("结果的形状", "shape of the result"),
    " input",
    {
        "形状[和与]输入 ?(?:Tensor|x)? ?(?:相同|一致)": "same|shape",
        "形状[和与]输入 ?(?:Tensor|x)? ?不同": r"\bthe (?:truncated|(?:zero-)?padded|flattened)[\w -]{0,20} input",
    },
)

# In the order of their precision: a passage gets one finding.
NAMED_FACTS = (COUNT, RANK, FILTER_LAYOUT, LAYOUT, AXES, SHAPE, BOUND, RANGE, PROPORTION, DEVICES, VERSION, *TERMS)
PROSE_FACTS = (RANK, FILTER_LAYOUT, LAYOUT, AXES, COMPUTED, PROPORTION, DEVICES, VERSION, *TERMS)
