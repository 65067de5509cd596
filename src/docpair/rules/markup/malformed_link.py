import re
from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix, replace, unsafe
from docpair.rules.markup._names import is_defined
from docpair.text.span import Edit, Span


@rule("error", about=("link", "interpreted"))
def malformed_link(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    for inline in page.doc.inlines:
        if inline.kind not in ("link", "interpreted") or text[inline.content.end - 1] != ">":
            continue
        opening = text.rfind("<", *inline.content)
        if opening < 0 or (inline.kind == "interpreted" and not text.startswith("http", opening + 1)):
            continue
        # `vector<int>`_ may be the name of a target or a title.
        if inline.kind == "link" and is_defined(page, context, inline):
            continue
        if opening > inline.content.start and not text[opening - 1].isspace() and text[opening - 1] != "\\":
            is_address = re.search(r"[/.#@]|_>", text[opening : inline.content.end]) is not None
            fix = Fix(is_address, (Edit.insert(opening, " "),))
            yield Fault(inline.span, "链接的 < 之前需要空格", "A link needs a space before its <", fix)
        if inline.kind == "interpreted":
            fix = unsafe(Edit.insert(inline.span.end, "_"))
            yield Fault(inline.span, "链接缺少结尾的下划线", "The link lacks its final underscore", fix)
    for comment in page.doc.all("comment"):
        if re.match(r"\.\. +_\S", comment.span.of(text)):
            yield _malformed_target(page, page.doc.row_span(comment.first))


def _malformed_target(page: Page, row: Span) -> Fault:
    fix = None
    if found := re.fullmatch(r"\.\. +_[^:：]+([:：] ?)(https?://\S+|\.\./\S+)?", row.of(page.text)):
        colon = Span(row.start + found.start(1), row.start + found.end(1))
        fix = replace(colon, ": " if found[2] else ":", is_safe=False)
    return Fault(row, "链接目标应写作 .. _名称: 地址", "Write a link target as .. _name: address", fix)
