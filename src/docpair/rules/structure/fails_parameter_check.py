from collections.abc import Iterator
from itertools import takewhile

from docpair.conventions import paths
from docpair.pages.page import Page
from docpair.pages.parts import Part, Section
from docpair.rst import Block
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix, replace
from docpair.rules.structure._ci import blocks_of, checked_section
from docpair.text.span import Span

# The script reads a page with docutils alone, whose remark on any other role spoils the first item.
_KNOWN_ROLES = ("ref", "math", "code", "literal", "emphasis", "strong", "sub", "sup", "subscript", "superscript")
_TEXTS = ("paragraph", "directive", "literal")
_STARS = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}


@rule("warning", "api")
def fails_parameter_check(page: Page, context: Context) -> Iterator[Fault]:
    part, section = page.parts[0], checked_section(page)
    declaration = part.declaration
    if declaration is None or declaration.kind == "title" or declaration.flaws or paths.is_in_place_page(page.path):
        return
    if declaration.kind not in ("function", "class", "method"):
        yield _fault(declaration.span, "声明只能是 py:function 或 py:class", "it knows only py:function and py:class")
    elif declaration.brackets and "\n" in declaration.brackets.of(page.text):
        yield _fault(declaration.span, "声明需要写在一行", "the declaration has to be on one line")
    elif section and (fault := _section_fault(page, part, section)):
        yield fault


def _section_fault(page: Page, part: Part, section: Section) -> Fault | None:
    """Leave to other rules a stray underline, and a list that is not indented or differs in the ordinary parameters."""
    assert part.declaration
    params, blocks = part.declaration.params or (), blocks_of(page, section)
    if not params and not part.items:
        if section.body.of(page.text).strip(" \n-。") not in ("", "无"):
            return None
        whole = Span(section.block.span.start, section.body.end)
        fix = replace(whole, "", is_safe=False)
        return _fault(section.heading, "没有参数时不写“参数”一节", "with no parameters, leave this section out", fix)
    if not _is_in_reach(page, section.block):
        return _fault(
            section.heading, "“参数”应当是页面标题的下一级", "this has to be one level below the page's title"
        )
    if not part.items or not blocks or any(item.block.kind != "item" for item in part.items):
        return None
    siblings = blocks[0].children if blocks[0].kind == "quote" else blocks
    if siblings[0].kind == "rule":
        return None
    if siblings[0].kind != "item":
        start = page.doc.row_span(blocks[0].first)
        return _fault(start, "列表之前不能有其他内容", "nothing may stand before the list")

    inner = page.doc.between(siblings[0].span)
    if wrapped := next((block for block in inner if block.kind in _TEXTS and block.first < block.last), None):
        second = page.doc.row_span(wrapped.first + 1)
        return _fault(second, "第一个参数的说明不能折行", "the text of the first parameter may not be wrapped")
    roles = (inline for block in inner for inline in page.doc.prose.get(block, ()) if inline.kind == "role")
    if role := next((inline for inline in roles if inline.role not in _KNOWN_ROLES), None):
        return _fault(role.span, f"第一个参数中不能用 :{role.role}:", f"the first parameter may not have :{role.role}:")

    listed = list(takewhile(lambda block: block.kind == "item" and block.name == siblings[0].name, siblings))
    items = {item.block: item for item in part.items if item.name.start < section.body.end}
    if stray := next((block for block in items if block not in listed), None):
        return _fault(items[stray].name, "列表在这一项之前中断了", "the list breaks off before this item")
    if stray := next((block for block in listed if block not in items), None):
        return _fault(page.doc.row_span(stray.first), "这一项不是参数", "this item is no parameter")
    if grouped := next((item for item in items.values() if len(item.entry.names) > 1), None):
        return _fault(grouped.name, "每个参数需要单独一项", "each parameter needs an item of its own")
    names = [item.entry.names[0] for item in part.items]
    # The script that we know is older than the section 关键字参数, and cannot speak for a page that has one.
    is_open = any(param.variadic for param in params) and not part.section("keywords")
    if is_open and names != [param.name for param in params]:
        wanted = ", ".join(_STARS.get(param.kind, "") + param.name for param in params)
        return _fault(
            section.heading,
            f"列表应当依次是 {wanted}，其余的键请写成下一级列表",
            f"the list has to be {wanted}, with any keys in a nested list",
        )
    return None


def _is_in_reach(page: Page, title: Block) -> bool:
    """docutils lifts a section to the top only from under a page's one outermost title."""
    outermost = [other for other in page.doc.all("title") if other.inner == 0]
    return title.inner == 0 or (title.inner == 1 and len(outermost) == 1)


def _fault(span: Span, zh: str, en: str, fix: Fix | None = None) -> Fault:
    return Fault(span, f"文档仓库的参数检查不能通过：{zh}", f"The docs repository's parameter check fails: {en}", fix)
