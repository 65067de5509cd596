import posixpath
import re
from collections.abc import Iterator

from docpair.pages.links import is_target_name
from docpair.pages.page import Page
from docpair.rst import Block, Inline, label_key
from docpair.rst.inline import may_follow, may_precede
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix, replace, unsafe
from docpair.rules.markup._names import is_defined
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

_BARE_SCHEME = lazy(r"(?:https?|ftp|file)://")
_STOP = lazy(r"(?:\s*[。，；、！？]|\s+[.,;]|(?<=html)[.,;])+\s*$")
_MISTYPED_TARGET = lazy(
    r"(?P<marker>\.\. *_?)(?P<name>[^\s:：_.][^:：]*)(?P<colon>[:：] ?|$)(?P<address>(?:https?:/|\.\.)/\S+)?"
)
_REMARKS = frozenset({"todo", "fixme", "note", "xxx", "comment", "注", "注意", "注释", "说明", "备注", "待办"})


@rule("error", about=("link", "interpreted"))
def malformed_link(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    for inline in page.doc.inlines_of("url", "link", "interpreted"):
        if inline.kind == "url":
            yield from _bare_scheme(page, inline.span)
        elif text[inline.content.end - 1] == ">":
            yield from _embedded(page, context, inline)
    for target in page.doc.all("target"):
        if written := target.text.of(text).strip():
            yield from _address(page, context, Span(target.text.end - len(written), target.text.end))
    yield from _mistyped_targets(page)


def _bare_scheme(page: Page, url: Span) -> Iterator[Fault]:
    text, (start, end) = page.text, url
    if (
        _BARE_SCHEME.fullmatch(text, start, end)
        and may_precede(text[start - 1])
        and may_follow(text[end : end + 1] or " ")
    ):
        scheme = url.of(text)
        yield Fault(
            url,
            f"单独的 {scheme} 会变成无效的链接。请写作 ``{scheme}``",
            f"By itself, {scheme} becomes a link to nowhere; write ``{scheme}``",
            replace(url, f"``{scheme}``", is_safe=False),
        )


def _embedded(page: Page, context: Context, inline: Inline) -> Iterator[Fault]:
    text = page.text
    opening = text.rfind("<", *inline.content)
    if opening < 0 or (inline.kind == "interpreted" and not text.startswith("http", opening + 1)):
        return
    if opening > inline.content.start and not text[opening - 1].isspace():
        # `vector<int>`_ may be the name of a target or a title.
        if text[opening - 1] == "\\" or is_defined(page, context, "link", inline.content.of(text)):
            return
        is_address = re.search(r"[/.#@]|_>", text[opening : inline.content.end]) is not None
        fix = Fix(is_address, (Edit.insert(opening, " "),))
        yield Fault(inline.span, "链接的 < 之前需要空格", "A link needs a space before its <", fix)
    if inline.kind == "interpreted":
        fix = unsafe(Edit.insert(inline.span.end, "_"))
        yield Fault(inline.span, "链接缺少结尾的下划线", "The link lacks its final underscore", fix)
    yield from _address(page, context, Span(opening + 1, inline.content.end - 1))


def _address(page: Page, context: Context, span: Span) -> Iterator[Fault]:
    address, folder = span.of(page.text), posixpath.dirname(page.path)
    if stop := _STOP.search(page.text, max(span.start + 1, span.end - 20), span.end):
        mark = stop[0].strip()
        yield Fault(
            Span(stop.end() - len(stop[0].lstrip()), stop.end()),
            f"结尾的“{mark}”成了地址的一部分",
            f"The final “{mark}” becomes part of the address",
            replace(Span(*stop.span()), "", is_safe=False),
        )
    elif is_target_name(page.doc, address) and not context.tree.exists(posixpath.join(folder, address)):
        is_embedded = page.text.startswith(">", span.end)
        wanted = f"{address}_" if is_embedded or " " not in address else f"`{address}`_"
        yield Fault(
            span,
            f"{address} 被当成了相对地址。若指同名的链接目标，请写作 {wanted}",
            f"{address} is taken for a relative address; write {wanted} for the target of that name",
            replace(span, wanted, is_safe=False),
        )


def _mistyped_targets(page: Page) -> Iterator[Fault]:
    """docutils takes a target with a slip for a comment or, with no space after its dots, for text."""
    doc = page.doc
    paragraphs = doc.all("paragraph") if ".._" in page.text else []
    as_text = [block for block in paragraphs if page.text.startswith(".._", block.span.start)]
    for block in doc.all("comment") + as_text:
        row = doc.row_span(block.first)
        found = _MISTYPED_TARGET.fullmatch(page.text, *row)
        if re.match(r"\.\. *_\S", row.of(page.text)) or (found and _lacks_underscore(page, block, found)):
            fix = None
            if found and found["colon"]:
                fix = replace(row, f".. _{found['name']}: {found['address'] or ''}".rstrip(), is_safe=False)
            yield Fault(row, "链接目标应写作 .. _名称: 地址", "Write a link target as .. _name: address", fix)


def _lacks_underscore(page: Page, comment: Block, found: re.Match[str]) -> bool:
    """Tell `.. name:` from a remark: the page links that name, or it has a label's form and stands above a title."""
    name, below = found["name"], page.doc.following(comment)
    if not found["colon"] or comment.last > comment.first or name.lower() in _REMARKS:
        return False
    if label_key(name) in page.doc.linked_names:
        return label_key(name) not in page.doc.names.links
    is_label = not found["address"] and re.fullmatch(r"[\w.-]+", name) is not None
    return is_label and below is not None and (below.kind == "title" or below.name in ("figure", "table", "csv-table"))
