"""The fixed wording and shapes of a Chinese API page."""

from collections.abc import Iterable, Mapping
from typing import Literal

SectionKind = Literal["parameters", "keywords", "shape", "returns", "example", "methods", "attributes", "other"]

HEADINGS: dict[SectionKind, str] = {
    "parameters": "参数",
    "keywords": "关键字参数",
    "shape": "形状",
    "returns": "返回",
    "example": "代码示例",
    "methods": "方法",
    "attributes": "属性",
}
# What people write in place of a heading above.
HEADING_VARIANTS: dict[str, SectionKind] = {
    "返回值": "returns",
    "示例代码": "example",
    "代码实例": "example",
    "代码样例": "example",
}

TITLE_UNDERLINE, SECTION_UNDERLINE, MEMBER_UNDERLINE = "-", ":", "'"
OPTIONAL = "，可选"
ALIAS = "别名"
# For `**kwargs` and `*args`, where a docstring describes only what they may hold.
FURTHER_PARAMETERS, SAME_BY_POSITION = "可传入以下参数：", "按位置传入的其余参数，见 ``{}``。"
ENUM, ENUM_VALUE = "枚举类型，成员如下：", "**value** (int) - 成员对应的整数值。"
# They keep the docs repository's spacing hook off a line.
SKIP_LINE, SKIP_NEXT_LINE = "dochooks: skip-line", "dochooks: skip-next-line"
# The heading over what a layer takes when it is called.
CALL_PARAMETERS = "调用参数"
FOR_EXAMPLE = "例如："
# What introduces the text of a docstring's section that pages have no heading for, by its title in the singular.
# The guideline keeps `Raises` off the pages.
OTHER_SECTIONS = {
    "attribute": "包含以下属性：",
    "reference": "参考文献：",
    "see also": "另请参见：",
}
OTHER_SIGNATURES = ".. note::\n\n    也可以这样调用：{}。"
OF_THE_BASE = "其基类的说明如下："
BY_BUILD = ".. note::\n\n    该 API 的实现随 Paddle 的编译版本而不同，本页以 GPU 版本为准。"
# The labels of a case that a docstring works out in a block of text.
CASE_LABELS = {"case": "示例", "example": "示例", "given": "给定", "we get": "得到", "then": "则", "input": "输入"}
CASE_LABELS |= {"inputs": "输入", "output": "输出", "outputs": "输出", "attr": "参数", "attrs": "参数"}
# The Chinese guides number their sections.
GUIDE_ANCHORS = {"chapter5-broadcasting-of-tensor": "id7"}
COPY_FROM = "COPY-FROM:"
# Stands before text that a draft took from the English docstring, until a person has translated it.
UNTRANSLATED = "【待翻译】"
# Stand before, between and behind a passage of Chinese and the English that has changed since it was written.
OUTDATED, NEW_ENGLISH, OUTDATED_END = "【待更新】", "【新英文】", "【/待更新】"
SITE = "https://www.paddlepaddle.org.cn/documentation/docs/zh/"
_IN_PLACE_GUIDE = "3.1.3 原位（Inplace）操作和非原位操作的区别"
IN_PLACE_GUIDE = (
    f"更多关于 inplace 操作的介绍请参考 `{_IN_PLACE_GUIDE}`_ 了解详情。\n\n"
    f".. _{_IN_PLACE_GUIDE}: {SITE}develop/guides/beginner/tensor_cn.html#id3"
)


def item_head(name: str, type_: str) -> str:
    """Write the start of a parameter item, up to the dash. `type_` includes any `，可选`."""
    bold = "**" + name.replace("*", "\\*") + "**"
    return f"{bold} ({type_})" if type_ else bold


def either(names: Iterable[str]) -> str:
    return " 或 ".join(f"``{name}``" for name in names)


def alias_clause(aliases: Iterable[str]) -> str:
    """Write the sentence that ends the item of a parameter with other names."""
    return f"{ALIAS} {either(aliases)}。"


def alias_note(aliases: Mapping[str, Iterable[str]]) -> str:
    """Write the note for a page that has no list of parameters."""
    clauses = (f"参数名 {either(names)} 可替代 ``{name}``" for name, names in aliases.items())
    return f".. note::\n\n    {ALIAS}支持：{'，'.join(clauses)}。"


def in_place_sentence(plain: str, changed: str) -> str:
    """`plain` is a link to the API that leaves its input alone."""
    return f"Inplace 版本的 {plain} API，对输入{f' ``{changed}`` ' if changed else ''}采用 Inplace 策略。"


def second_name_sentence(original: str, label: str) -> str:
    return f"``{original}`` 的{ALIAS}，请参考 :ref:`{label}`。"


def dtype_clause(names: Iterable[str]) -> str:
    *most, last = names
    return f"数据类型为 {'、'.join(most)} 或 {last}" if most else f"数据类型为 {last}"


def escape_title(name: str) -> str:
    """Keep docutils from reading a name's stars as emphasis, or its last underscore as a link."""
    name = name.replace("*", "\\*")
    return name[:-1] + "\\_" if name.endswith("_") else name
