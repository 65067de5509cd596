from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._statements import omissions, statement

_MUST = r"(?:must|should|has to|needs? to)"
_SAME = "相同|一致|一样|同|等"
_LIMIT = r"[正负<>≥≤\[]|大于|小于|至少|最[多少大小]|超过|范围|区间|之间|少于|以[上下]|\b[gl]eq?\b"
_COUNT = (
    rf"{_MUST} (?:contain|have|be an? \w+ of) (?:two|three|four|[2-4]) (?:integers?|elements?|ints)"
    rf"|length {_MUST} be [2-4]\b"
)
_ANY_RANK = r"\d ?-?d|[\d一二两三四五] ?维|[\[(（].{0,80}[])）]|秩"
_LIST = r"[\[(（][^])）]{0,80}[,，]"
_AT_LEAST = f"至少|大于|小于|少于|[>≥]|最少|以上|{_LIST}"
_ANY_COUNT = rf"(?<!最后)(?<!最后 )[2-6两二三四]\s*[个元]|长度.{{0,6}}[2-6两二三四]|{_LIST}|[高宽]度?[和与、]"
_ONLY_FOR_NOW = r"""currently,? (?:\w+ )?only support|only support(?:s? ["']|[^.]{0,30}now)|only \S+ is supported"""
_HAS_SHAPE = r"shape(?: is| of| should be| must be|:) [\[(][^)]{0,30},(?![^])]{0,80}n_k)"
_DTYPE = r"(?:b?float|u?int|complex)\d+"

CONSTRAINTS = (
    # How many elements.
    statement(" integers", _COUNT, _ANY_COUNT),
    statement(" element", _COUNT, _ANY_COUNT),
    statement("length", _COUNT, _ANY_COUNT),
    # Bounds and ranges.
    statement("positive", rf"{_MUST} be (?:an? )?(?:strictly )?positive|^an? positive (?:int|float|num)", _LIMIT),
    statement("negative", rf"(?:{_MUST} be (?:an? )?|(?:^|\.\s*)an? )non-?\s?negative", _LIMIT),
    statement(" than", rf"{_MUST} be (?:not? )?(?:greater|less|larger|smaller) than (?:or equal to )?-?\d", _LIMIT),
    statement("at least", r"at least (?:\d|two|three)[-\s]*(?:d\b|dim)", _AT_LEAST),
    statement("range", r"\bin (?:the )?range (?:of )?(?:left\s*)?[\[(]", f"{_LIST}|~|范围|区间|之间|大于|小于|到"),
    statement("between", rf"{_MUST} be between \d", _LIMIT + "|到|~"),
    statement(
        "between", r"values should be numbers between 0 and 1", r"0 ?(?:[或和到至~]|或者) ?1|\[0[,，] ?1", "part"
    ),
    statement(">=", r"(?:tensor \(n|\brank|\bndim)\s*>=\s*[2-9]", _AT_LEAST),
    statement(" or 1", rf"{_MUST} be (?:numbers )?-?[01] or 1\b", "1"),
    statement("factor", rf"{_MUST} be a (?:factor|multiple) of", "整除|倍|因[数子]"),
    statement("-d", rf"{_MUST} be (?:an? )?[1-5]-d\b(?! tensor which)", _ANY_RANK),
    statement("same time", r"not be none at the same time", "同时|至少|之一"),
    # Shapes and data types.
    statement(
        "shape",
        _HAS_SHAPE,
        rf"[\[(（]|形状|shape|维度|{_SAME}",
        of=("param", "returns"),
    ),
    statement("same", rf"{_MUST} (?:have|be)[^.]{{0,12}} same (?:shape|length|size)", rf"{_SAME}|[\[(]"),
    statement("same", rf"(?:data\s?type|dtype)[^.]{{0,25}}{_MUST} be (?:the )?same", _SAME),
    statement(
        "type",
        rf"\b(?:data\s?types?|dtype)\b[^.]{{0,30}}?{_DTYPE}['\s]*(?:,|or)['\s]*{_DTYPE}",
        rf"{_DTYPE}|{_SAME}|bool|整|\bint\b|float",
    ),
    statement("same shape", rf"{_MUST} be of the same shape", "形状|shape|维|大小|尺寸"),
    statement("equal", rf"(?:length|number of \w+) {_MUST} (?:be )?equal", f"{_SAME}|=|对应"),
    statement("broadcast", rf"{_MUST} be broadcast", "广播|broadcast", "part"),
    statement("divisible", rf"{_MUST} be divisible", "整除|倍", "part"),
    statement("only", _ONLY_FOR_NOW, "[仅只]|暂|目前|当前|必须"),
    # Where it has an effect.
    statement("only", r"only (?:\w+ ){1,3}(?:for|on|in) (?:the )?[gcx]pu|[gcx]pu only", "[gcx]pu|cuda"),
    statement("only", r"only (?:\w+ ){1,4}(?:dygraph|dynamic|static) (?:graph|mode)", "动态|静态|dygraph"),
    statement(
        "only", r"only (?:valid|works?|used|effective|takes? effect) (?:when|if)", "[无生有]效|[仅只时若当]|如果"
    ),
    statement("only", r"used only when|only if \w+\s*=|only has an effect when", "[无生有]效|[仅只]"),
    statement(" be ", rf"\b(?!it\b)\w+ {_MUST} be (?:set (?:to )?)?(?:true|false)\b", "True|False|必须"),
    statement("is omitted", r"if \w+ is (?:true|false), \w+ is omitted", "False|True|忽略|[无生有失]效"),
    statement(
        "ignored",
        r"(?:this (?:parameter|option|argument)|it) (?:will be|is) ignored",
        "忽[略视]|[无生有失]效|[仅只]|不[会起]",
    ),
)


@rule("warning", "api")
def missing_constraint(page: Page, context: Context) -> Iterator[Fault]:
    return omissions(page, context, CONSTRAINTS)
