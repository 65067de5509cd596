"""Code and values that have neither quotes nor markup, and are known only by their form or what stands before them."""

import re
from collections.abc import Iterator

from docpair.text.han import LETTER
from docpair.text.patterns import lazy

_SQL = r"SELECT|UPDATE|WHERE|VALUES|(?:ORDER|GROUP)\ BY|INTO|FROM|TABLE|select(?=\ \S+\ from\ )"
_PYTHON = r"""
      for(?=\ \S+\ in\ ) | if(?=\ \S+\ else\ ) | from(?=\ \S+\ import\ ) | (?<![^:：])(?:import|return)
    | (?:def|class)(?=\ \w+[(:]) | (?:if|elif|while|lambda)(?=\ [^ :]{1,12}:)
"""
_SHELL = r"cd|ls|cp|mv|rm|mkdir|touch|cat|vim?|echo|grep|tar|unzip|export|(?:git|pip3?|conda)\ [a-z]+|--?[a-z][a-z_-]*"
_BACK_TO_PROSE = "[时的来后会则并且和或等中为是]|即可|可以|表示|进行|命令|语句|子句|选项|参数|函数|方法|关键字"
# Chinese prose runs on without spaces, so a short word between two spaces is an operand.
_OPERAND = rf"(?!{_BACK_TO_PROSE})[^ ，；、（）]{{1,12}}?(?=\.?(?:\ |$|[，；、）]))"
_CODE = lazy(
    rf"""(?<![A-Za-z0-9_.-]) (?:
      (?: {_SQL} | {_PYTHON} | {_SHELL} ) (?: \ {_OPERAND} )+
    | (?<![^ ]) (?:\$|\#|//) \ [^，；、（）]+                              # a prompt or a comment
    | (?: {LETTER}{{1,4}}\d+ | [A-Za-z_]+ ) \ [-+*:]?=\ {_OPERAND} (?: \ [-+*/]\ {_OPERAND} )*   # an assignment
    | [\w.]{{1,12}}=\w{{1,6}} (?: [,;&][\w.]{{1,12}}=\w{{1,6}} )+           # settings
    | [A-Za-z_][a-z0-9_.]* \( (?:\w{{1,6}},\ ?)* \w{{1,6}} \)               # a call
    | \( (?:\w{{1,4}},\ ?)+ \w{{1,4}} \)                                  # a tuple
    | <([a-z]+)> [^<]+ </\1>
    )""",
    re.VERBOSE,
)

# After one of these and a colon, the rest of the sentence is quoted.
_MESSAGE = lazy(
    r"""(?:
      (?:报错|错误|提示|警告|异常|日志)(?:信息|消息) | 报错 | 错误(?:示例|写法) | 例句 | 数据[示样]例 | 示例值 | 的一行
    | (?:执行|运行|输入)命令
    | (?:会|界面|屏幕上?|控制台|终端|程序)(?:输出|打印|显示|提示)
    | (?:文本|字符串|句子|(?:文件|输入|输出)内容)(?=[为是])
    ) [为是]? [:：] \ ? (?P<value>.+)""",
    re.VERBOSE,
)
# After one of these, a space or a digit opens a text that is given as it has to be written.
_SPELLING = lazy(
    r"""(?: 写[作成] | 形如 | 每行[为是] | 字符串 | [格形]式[为是] | 显示为 | 替换[为成] ) (?:\ |(?=\d))
    (?P<value>[^ ；\1]{1,16}?) (?=\.?(?:$|[ ；]))""",
    re.VERBOSE,
)

_ENDS_NAME = r"(?:$|[ ，；、！？）,;]|\.(?!\w)|[的时或和与并后下吧]|中(?![文间心])|即可|表示)"
_WORD_FOR_NAME = (
    "名[称字]?|密码|口令|[前后]缀|标题|标签|关键[词字]|[编型账]号|版本号|主题|分支|标识符?|键|name[ ]?|ID[ ]?"
)
# After a word for a name, anything short is that name.
_NAME = lazy(
    rf"""(?: (?:{_WORD_FOR_NAME}) (?:默认|设置|填写|[设改置])? (?:[为是成]|叫[作做]?)
    | [取起改]名 | 叫[作做] | 填[写入]为? | 键入 | [框栏]中?输入
    ) [:：]? \ ? (?![一某任这该]|[A-Za-z0-9]+(?:类型|格式|形式)) (?P<value>[\w.()-]{{1,12}}?) (?={_ENDS_NAME})""",
    re.VERBOSE,
)
# After any other "is", only a noun with a number or a letter may be one: `为实验1`, and not `为大于0`.
_IS = "(?:(?<![因行作])为|(?<![这就于但还可总])是|默认值?(?=[:：]))[:：]?"
_NOUN = rf"(?:(?![为是]){LETTER}){{1,4}}(?<![于到至过第共约加减乘除以有和或与及的了成取用在从把将对图])"
_NUMBERED = rf"{_NOUN}(?:v?\d+|[A-Za-z])"
_NUMBERED_NAME = lazy(rf"{_IS}(?P<value>{_NUMBERED}(?:(?:或者?|和|、){_NUMBERED})*)(?={_ENDS_NAME})")


def unmarked_in(sentence: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each stretch that may be code, a message or a name. `sentence` has no full stop."""
    yield from (found.span() for found in _CODE.finditer(sentence))
    for pattern in (_MESSAGE, _SPELLING, _NAME, _NUMBERED_NAME):
        yield from (found.span("value") for found in pattern.finditer(sentence))
