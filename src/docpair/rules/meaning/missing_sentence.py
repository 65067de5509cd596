from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._statements import omissions, statement
from docpair.text.han import HAN

# What None means for a name is nothing that a caller needs.
_IF_NONE = r"(?:^|[.,]\s*)(?:and )?(?:if|when) (?:(?:it|\w+) is )?(?:set to )?'?none'?\s*,(?![^.]*\bname)"
_EXPLAINS = rf"[如若未则即时]|表示|代表|意味|不[指设传提]|默认[^值为：:是\s]|None\W*{HAN}"

# Sentences that recur through the docstrings, and that change what a caller writes or gets.
SHARED = (
    statement("autocast", r"integer types are autocasted", "整[数型].{0,20}float32|自动转", "part", ("returns",)),
    statement("no bias", r"set to false, no bias", "False|不[添加使]"),
    statement("not have train", r"set to false, this layer will not have trainable", "False"),
    statement("not learnable", r"set to false, the \w+ is not learnable", "False"),
    statement("parameter groups", r"specify different options for different parameter groups", "参数组|字典|dict"),
    statement("regularizer", r"if a parameter has set regularizer", "正则|regulariz"),
    statement("0-d tensor", r"be a float(?: number)? or a 0-d tensor", "Tensor|张量|Variable"),
    statement("is a list", r"if \w+ is a list or tuple, each element", "list|tuple|列表|元组"),
    statement(
        "pairs of",
        r"list or tuple of pairs of int",
        r"\[\s*\[|二元组|整数对|[4-8四五六]\s*个|pad\w*_(?:left|before)",
    ),
    statement("if it is not", r"if it is not (?:given|provide[ds]|specified),", _EXPLAINS),
    statement("not create", r"set to false, will not create", "False"),
    statement("same way", r"(?:< 0|less than 0), it works the same way", r"负|<|小于|-"),
    statement("0 ", r"(?<![\d.-])\b0 (?:for|means) no\b", r"0 ?(?:时|则|表示|代表|意味)|[若如当].{0,20}0|不[进使启]"),
    statement("none", r"none,? (?:which )?(?:means|use) (?!the default|no\b|\[)", _EXPLAINS),
    statement("return", r"""if [^.]*, it (?:will )?returns? (?:none|"")""", "None|空|否则|[如若]", of=("returns",)),
    statement("except", r"same shape as[^.]{0,20} except", "除|[如若当]|不同|交换|转置", of=("returns",)),
    statement("reduction", r"if reduction is\b", "reduction|标量", of=("returns",)),
    statement("none", _IF_NONE, _EXPLAINS),
)


@rule("warning", "api")
def missing_sentence(page: Page, context: Context) -> Iterator[Fault]:
    return omissions(page, context, SHARED)
