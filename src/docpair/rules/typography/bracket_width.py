from collections.abc import Iterator

from docpair.pages.page import CODE, MARKER, Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix
from docpair.rules.typography._prose import before, item_headed_at
from docpair.text.han import has_han
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

_INSIDE = r"[^][（）()\0]*(?:\[[^][（）()\0]*\][^][（）()\0]*)*"
_MIXED = lazy(rf"（{_INSIDE}\)|\({_INSIDE}）|\[[^][（）()\0,]*,[^][（）()\0,]*）")
# After a Latin word a bracket may be a call, and with a comma or an operator it may hold a shape or a formula.
_AROUND_CHINESE = lazy(r"\((?<![!-~].)([^][（）(),*/+=<>$\0\n]+)\)")


@rule("warning", "chinese")
def bracket_width(page: Page, context: Context) -> Iterator[Fault]:
    prose = page.prose
    for found in _MIXED.finditer(prose) if "（" in prose or "）" in prose else ():
        if not item_headed_at(page, found.start()):
            span = Span(*found.span())
            fix = _pair(
                prose,
                span,
                "（）" if found[0][0] != "[" and has_han(found[0]) else found[0][0].replace("（", "(") + ")",
            )
            yield Fault(span, "括号一半是全角，一半是半角", "One bracket is full-width and the other is not", fix)
    for found in _AROUND_CHINESE.finditer(prose):
        start = found.start()
        if has_han(found[1]) and _is_aside(found[1], before(prose, start, 8)) and not item_headed_at(page, start):
            span = Span(*found.span())
            fix = _pair(prose, span, "（）")
            yield Fault(span, "括住中文请使用全角括号", "Use full-width brackets around Chinese text", fix)


def _is_aside(content: str, lead: str) -> bool:
    """Tell a remark from a shape, a tuple, or the type behind a bold name."""
    if lead.rstrip().endswith(MARKER) or content.rstrip().endswith("可选"):
        return False
    is_shape = any(word in lead for word in ("形状", "维度", "shape", "范围")) or (
        "，" in content and len(content) < 16
    )
    return not is_shape


def _pair(prose: str, span: Span, brackets: str) -> Fix:
    start, end = span
    # Markup may follow a full-width bracket, but not a half-width one.
    gap = " " if brackets[1] == ")" and prose[end : end + 1] in (CODE, MARKER) else ""
    edits = (Edit(Span(start, start + 1), brackets[0]), Edit(Span(end - 1, end), brackets[1] + gap))
    return Fix(prose[end : end + 1] not in ("*", "|") and prose[start - 1 : start] != "\\", edits)
