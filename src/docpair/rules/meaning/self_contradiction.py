import re
from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._names import sentence_around
from docpair.text.patterns import lazy
from docpair.text.span import Span

_AXES = {"C": "通道数", "D": "深度", "H": "高度", "W": "宽度"}
_AXIS = lazy("|".join(_AXES.values()))
# What stands right before an axis: `H 是输入特征的`, unless the letter ends a list such as `H 和 W`.
_LETTER = lazy(
    r"(?:^|[^\w`,、 ]|其中)[ `]*(?::math:`)?(?P<letter>[CDHW])[ `]*(?:是|为|表示|代表)[输入出特征图像卷积核的]{0,8}$"
)
_LISTS_MORE = lazy(r"[和与、]|[，,] ?[深高宽]度")
_OBLONG = lazy(r"[\[(（](?:[*.]+, ?)?(?P<rows>[MNmn]), ?(?!(?P=rows))[MNmn][])）]")
_SQUARE = lazy(r"[\[(（](?:[*.]+, ?)?(\w), ?\1[])）]")
_COMPARISON = lazy(r"`x ?(?P<sign>[<>]=?) ?y`[^。\n]{0,40}?(?P<words>[大小]于(?:或?等于)?)")
_HALF_CHANGED = lazy(r"(?P<size>[DH]_\{in\}), ?[HW]_\{out\}")
_TITLED_LINK = lazy(r":ref:`(?P<title>[A-Z][a-z]+[A-Z]\w+) ?<(?P<label>cn_api_\w+)>`", re.A)
_SIGNS = {"大于": ">", "小于": "<", "大于等于": ">=", "小于等于": "<="}


@rule("warning", "api")
def self_contradiction(page: Page, context: Context) -> Iterator[Fault]:
    yield from _misnamed_axes(page)
    yield from _oblong_squares(page)
    yield from _misread_signs(page)
    yield from _half_changed_shapes(page)
    yield from _mistitled_links(page)


def _misnamed_axes(page: Page) -> Iterator[Fault]:
    for axis in _AXIS.finditer(page.text):
        named = _LETTER.search(page.text, max(0, axis.start() - 30), axis.start())
        if named and _AXES[letter := named["letter"]] != axis[0] and not _LISTS_MORE.match(page.text, axis.end()):
            yield Fault(
                Span(named.start("letter"), axis.end()),
                f"{letter} 表示{_AXES[letter]}，这里却说是{axis[0]}",
                f"{letter} stands for {_AXES[letter]}, and is said here to be {axis[0]}",
            )


def _oblong_squares(page: Page) -> Iterator[Fault]:
    for word in re.finditer("方阵", page.text):
        item = page.item_at(word.start())
        text = (item.description if item else sentence_around(page, Span(*word.span()))).of(page.text)
        # A text that gives both shapes, or says that the sizes are equal, tells two cases apart.
        if (shape := _OBLONG.search(text)) and not _SQUARE.search(text) and not re.search("[非不若当=]|如果", text):
            yield Fault(
                Span(*word.span()),
                f"方阵的行数与列数相同，而这里的形状是 {shape[0]}",
                f"“方阵” is a square matrix, and the shape given here is {shape[0]}",
            )


def _misread_signs(page: Page) -> Iterator[Fault]:
    for found in _COMPARISON.finditer(page.text):
        if (said := _SIGNS[found["words"].replace("或", "")]) != found["sign"]:
            yield Fault(
                Span(*found.span("words")),
                f"公式是 x {found['sign']} y，而“{found['words']}”是 {said}",
                f"The formula has x {found['sign']} y, and “{found['words']}” is {said}",
            )


def _half_changed_shapes(page: Page) -> Iterator[Fault]:
    for found in _HALF_CHANGED.finditer(page.text) if "_{out}" in page.text else ():
        yield Fault(
            Span(*found.span("size")),
            f"这个形状的其他维是输出的大小，而 {found['size']} 是输入的",
            f"The other sizes in this shape are the output's, and {found['size']} is the input's",
        )


def _mistitled_links(page: Page) -> Iterator[Fault]:
    for link in _TITLED_LINK.finditer(page.text):
        title, label = link["title"], link["label"]
        if title.replace("_", "").lower() not in label.replace("_", "").lower():
            yield Fault(
                Span(*link.span("title")),
                f"链接的文字是 {title}，却指向 {label}",
                f"The link reads {title}, and leads to {label}",
            )
