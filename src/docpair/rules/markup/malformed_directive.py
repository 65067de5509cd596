import re
from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rst import Block, Document
from docpair.rst.blocks import ADMONITIONS, CODE_DIRECTIVES, CONTAINERS
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace, unsafe
from docpair.rules.markup._layout import is_mistyped, shift_rows
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

_PRAGMA = lazy(r"\.\. +(?:docpair|dochooks): *skip-next")
_OPTION = lazy(r" +:(?P<name>width|height|scale|align):(?P<value> .*|$)")
_LENGTH = r"[0-9.]+ *(?:em|ex|px|in|cm|mm|pt|pc|rem|ch|vw|vh|vmin|vmax|Q{})?"
_VALUES = {
    "width": _LENGTH.format("|%"),
    "height": _LENGTH.format(""),
    "scale": r"[0-9]+[ %]*",
    "align": "(?i)left|center|right",
}
_EXAMPLES = {"width": "500", "height": "300", "scale": "50%", "align": "center"}
_KNOWN = {
    *ADMONITIONS,
    *CODE_DIRECTIVES,
    *CONTAINERS,
    "math",
    "image",
    "csv-table",
    "toctree",
    "parsed-literal",
    "rubric",
}
_KNOWN |= {f"py:{kind}" for kind in ("function", "class", "method", "attribute", "decorator", "property", "data")}


@rule("error")
def malformed_directive(page: Page, context: Context) -> Iterator[Fault]:
    for comment in page.doc.all("comment"):
        if comment.last > comment.first and _PRAGMA.match(page.text, comment.span.start):
            yield from _swallowed(page.doc, comment)
    for block in page.doc.all("directive"):
        marker = Span(block.span.start, block.text.start)
        if is_mistyped(page.doc, block):
            wanted = f".. {block.name}::"
            gap = " " if page.text[marker.end : marker.end + 1].strip() else ""
            # Unsafe, since docutils took the block for a comment, and so may its author.
            fix = replace(marker, wanted + gap, is_safe=False)
            yield Fault(marker, f"指令应写作 {wanted}", f"Write the directive as {wanted}", fix)
        elif block.name not in _KNOWN and (near := _near(block.name)):
            yield Fault(
                marker,
                f"没有 {block.name} 这个指令。是否想写 {near}？",
                f"There is no directive {block.name}. Did you mean {near}?",
            )
        elif block.last > block.first and (block.name == "image" or block.name in CODE_DIRECTIVES):
            yield from _misplaced_rows(page.doc, block)
        if block.name in ("image", "figure") and not is_mistyped(page.doc, block):
            yield from _bad_options(page.doc, block)


def _bad_options(doc: Document, block: Block) -> Iterator[Fault]:
    """docutils drops the picture for one value that it cannot read."""
    for row in range(block.first + 1, min(block.body, block.last + 1)):
        option = _OPTION.match(doc.rows[row])
        if option and not re.fullmatch(_VALUES[option["name"]], option["value"].strip()):
            name, example = option["name"], _EXAMPLES[option["name"]]
            yield Fault(
                doc.row_span(row),
                f":{name}: 的值无效，图片会消失。请写成 {example} 这样",
                f"The value of :{name}: is not valid, so the picture is lost; write one such as {example}",
            )


def _swallowed(doc: Document, comment: Block) -> Iterator[Fault]:
    """What is indented below a comment that switches rules off was meant for the reader."""
    first, *rest = doc.rows[comment.first : comment.last + 1]
    below = next(row for row in rest if row.strip())
    columns = len(below) - len(below.lstrip()) - comment.indent
    # A reason may follow at once, in line with the comment's own text.
    if columns != len(".. ") or not all(map(str.strip, rest)):
        yield Fault(
            doc.row_span(comment.first),
            "下面缩进更多的文字成了这条注释的一部分，不会显示。请让注释与它们对齐",
            "The text that is indented below this comment is part of it, and is lost; indent the comment as far",
            unsafe(Edit.insert(comment.span.start, " " * columns)) if first.lstrip().startswith("..") else None,
        )


def _misplaced_rows(doc: Document, block: Block) -> Iterator[Fault]:
    """docutils refuses the whole directive for either of these."""
    if block.name == "image" and block.body <= block.last:
        yield Fault(
            doc.row_span(block.body),
            "image 不能有内容，图片会消失。选项要紧跟指令，其他文字不能缩进",
            "An image takes no content, and is lost; options follow it at once, and other text is not indented",
        )
    elif (option := doc.rows[block.first + 1]).lstrip().startswith(":") and block.body <= block.last:
        rows = (row for row in doc.rows[block.body : block.last + 1] if row.strip())
        columns = min(len(row) - len(row.lstrip()) for row in rows) - option.index(":")
        if columns < 0 and "\t" not in option:
            yield Fault(
                doc.row_span(block.first + 1),
                "选项比代码缩进得多，整个代码块会消失",
                "The options are indented further than the code, so the whole block is lost",
                unsafe(*shift_rows(doc, block.first + 1, block.body - 1, columns)),
            )


def _near(name: str) -> str | None:
    """Extensions add directives of their own, so only a near miss of a usual one is a fault."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(name, _KNOWN, 1, 0.85)), None)
