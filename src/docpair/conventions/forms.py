"""The fixed wording and shapes of a Chinese API page."""

from collections.abc import Iterable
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
COPY_FROM = "COPY-FROM:"
# Stands before text that a draft took from the English docstring, until a person has translated it.
UNTRANSLATED = "【待翻译】"
# Stand before, between and behind a passage of Chinese and the English that has changed since it was written.
OUTDATED, NEW_ENGLISH, OUTDATED_END = "【待更新】", "【新英文】", "【/待更新】"
SITE = "https://www.paddlepaddle.org.cn/documentation/docs/zh/"


def item_head(name: str, type_: str) -> str:
    """Write the start of a parameter item, up to the dash. `type_` includes any `，可选`."""
    bold = "**" + name.replace("*", "\\*") + "**"
    return f"{bold} ({type_})" if type_ else bold


def either(names: Iterable[str]) -> str:
    return " 或 ".join(f"``{name}``" for name in names)


def alias_clause(aliases: Iterable[str]) -> str:
    """Write the sentence that ends the item of a parameter with other names."""
    return f"{ALIAS} {either(aliases)}。"


def dtype_clause(names: Iterable[str]) -> str:
    *most, last = names
    return f"数据类型为 {'、'.join(most)} 或 {last}" if most else f"数据类型为 {last}"


def escape_title(name: str) -> str:
    """Keep docutils from reading a name's stars as emphasis, or its last underscore as a link."""
    name = name.replace("*", "\\*")
    return name[:-1] + "\\_" if name.endswith("_") else name
