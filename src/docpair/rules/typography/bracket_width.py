from collections.abc import Iterator

from docpair.pages.page import MARKER, STRUCTURE, Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix
from docpair.rules.typography._prose import before, item_headed_at, keeps_links, names_a_sign
from docpair.rules.typography._verbatim import is_set_off, verbatim_at, word_at
from docpair.text.han import has_han
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

_INSIDE = r"[^][（）()\0]*(?:\[[^][（）()\0]*\][^][（）()\0]*)*"
_MIXED = lazy(rf"（{_INSIDE}\)|\({_INSIDE}）|\[[^][（）()\0,]*,[^][（）()\0,]*）")
# After a Latin word a bracket may be a call, and with a comma or an operator it may hold a shape or a formula.
_AROUND_CHINESE = lazy(r"\((?<![!-~].)([^][（）(),*/+=<>$\0\n]+)\)")
_CALLED = lazy(r"(?:[.=]\w+\([^)]+|(?:函数|方法)\(\w{1,3})\)$")
_NAME_GOES_ON = lazy(r"\w*\.[A-Za-z]|[?+{]")


@rule("warning", "chinese")
@keeps_links
def bracket_width(page: Page, context: Context) -> Iterator[Fault]:
    prose = page.prose
    for found in _MIXED.finditer(prose) if "（" in prose or "）" in prose else ():
        span = Span(*found.span())
        if not _is_exempt(page, context, span) and not _closes_later(prose, span):
            # At the start of a line, `(1)` would open a list.
            is_chinese = has_han(found[0]) or before(prose, span.start, 1) in ("", "\n")
            brackets = "[)" if found[0][0] == "[" else "（）" if is_chinese else "()"
            fix = _pair(page, span, brackets, is_safe=True)
            yield Fault(span, "括号一半是全角，一半是半角", "One bracket is full-width and the other is not", fix)
    for found in _AROUND_CHINESE.finditer(prose):
        span = Span(*found.span())
        lead = before(prose, span.start, 8)
        if has_han(found[1]) and _is_aside(found[1], lead) and not _is_exempt(page, context, span):
            may_be_code = _CALLED.search(lead + found[0]) or "|" in found[1] or _is_set_off_call(prose, span)
            fix = _pair(page, span, "（）", is_safe=not may_be_code)
            yield Fault(span, "括住中文请使用全角括号", "Use full-width brackets around Chinese text", fix)


def _is_exempt(page: Page, context: Context, span: Span) -> bool:
    ends = (Span(span.start, span.start + 1), Span(span.end - 1, span.end))
    if item_headed_at(page, span.start) or _NAME_GOES_ON.match(page.prose, span.end):
        return True
    # A group of a regular expression, or a negation.
    if page.prose[span.start + 1] in "?!^":
        return True
    is_sign = page.prose[span.start + 1] == " " and names_a_sign(page.prose, ends[0])
    return is_sign or any(verbatim_at(page, context, end) for end in ends)


def _closes_later(prose: str, span: Span) -> bool:
    """In `（如 a) 和 b) 两项）`, the half-width brackets number the items."""
    rest = prose[span.end : span.end + 200].partition(STRUCTURE)[0].partition("（")[0]
    return prose[span.start] == "（" and "）" in rest and "(" not in rest.partition("）")[0]


def _is_set_off_call(prose: str, span: Span) -> bool:
    name = word_at(prose, span.start)
    return name.start < span.start and is_set_off(prose, name)


def _is_aside(content: str, lead: str) -> bool:
    """Tell a remark from a shape, a tuple, or the type behind a bold name."""
    if lead.rstrip().endswith(MARKER) or content.rstrip().endswith("可选"):
        return False
    is_shape = any(word in lead for word in ("形状", "维度", "shape", "范围")) or (
        "，" in content and len(content) < 16
    )
    return not is_shape


def _pair(page: Page, span: Span, brackets: str, *, is_safe: bool) -> Fix:
    start, end = span
    # Markup may open after a full-width bracket, but not after a half-width one.
    inline = page.doc.inline_at(end)
    gap = " " if brackets[1] == ")" and inline and inline.span.start == end else ""
    edits = (Edit(Span(start, start + 1), brackets[0]), Edit(Span(end - 1, end), brackets[1] + gap))
    wakes_markup = page.prose[end : end + 1] in ("*", "|") or page.prose[start - 1 : start] == "\\"
    return Fix(is_safe and not wakes_markup, edits)
