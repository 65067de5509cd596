"""Replace each `COPY-FROM` line by its example, for the preview and for Sphinx alike."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from docpair.conventions.forms import COPY_FROM
from docpair.pages.page import Page
from docpair.text.messages import Msg

if TYPE_CHECKING:
    from docpair.docstrings import ExampleResult

Resolve = Callable[[str], "ExampleResult"]

_CAUSES = {
    "unknown": Msg("无法从源码确定这个示例", "the source does not tell what the example is"),
    "absent": Msg("源码中没有这个 API", "the source has no such API"),
    "not-public": Msg("这不是公开名称", "that is not a public name"),
    "no-example": Msg("英文文档中没有示例", "the docstring has no example"),
    "no-such-block": Msg("英文文档中没有这个代码块", "the docstring has no such block"),
}
_NO_SOURCE = Msg("找不到 Paddle 源码", "no Paddle source was found")
_MALFORMED = Msg(f"应写作 {COPY_FROM} paddle.foo", f"write it as {COPY_FROM} paddle.foo")


class Row(NamedTuple):
    """A line of the expanded page, and the line of the file that it comes from, counted from 1."""

    text: str
    line: int


class Expansion(NamedTuple):
    """`unresolved` says, by line, why a `COPY-FROM` was left as it is."""

    rows: list[Row]
    unresolved: dict[int, Msg]


def expand_copies(page: Page, resolve: Resolve | None, lines: range | None = None) -> Expansion:
    """`resolve` is `copied_example` on a source, or None if there is no source. `lines` gives a part alone."""
    rows = [Row(text, line) for line, text in enumerate(page.doc.rows, 1)]
    unresolved = {}
    for copy in reversed(page.copies):
        index = page.doc.row_of(copy.span.start)
        if lines and index + 1 not in lines:
            continue
        written = copy.span.of(page.text)
        example = _example(written, copy.target, resolve)
        if isinstance(example, Msg):
            message = Msg("无法展开 {written}：{cause}", "Cannot expand {written}: {cause}")
            unresolved[index + 1] = message.format(written=written, cause=example)
            continue
        margin = rows[index].text.partition(written)[0]
        code = [f"{margin}    {line}".rstrip() for line in example.code.expandtabs().split("\n")]
        block = ["", f"{margin}.. code-block:: {example.language}", "", *code, ""]
        rows[index : index + 1] = [Row(text, index + 1) for text in block]
    return Expansion([row for row in rows if row.line in lines] if lines else rows, dict(reversed(unresolved.items())))


def _example(written: str, target: str, resolve: Resolve | None) -> "ExampleResult | Msg":
    if not target or not written.upper().replace(" ", "").startswith(COPY_FROM):
        return _MALFORMED
    if resolve is None:
        return _NO_SOURCE
    result = resolve(target)
    if result.status == "found":
        return result
    choices = result.block_names if result.status == "no-such-block" else filter(None, [result.public_name])
    if names := ", ".join(choices):
        return Msg("{cause}，可用：{names}", "{cause}; use: {names}").format(cause=_CAUSES[result.status], names=names)
    return _CAUSES[result.status]
