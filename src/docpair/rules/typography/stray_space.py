from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.rules.typography._prose import item_headed_at, keeps_links, names_a_sign
from docpair.rules.typography._verbatim import verbatim_at
from docpair.text.han import is_han
from docpair.text.patterns import lazy
from docpair.text.span import Span

_SPACE = lazy(r" (?<=[^\0-\x7f].) *(?=[^\0-\x7f])")
_MARKS = "，。；：、！？（）"


@rule("warning", "chinese")
@keeps_links
def stray_space(page: Page, context: Context) -> Iterator[Fault]:
    prose = page.prose
    for found in _SPACE.finditer(prose):
        start, end = found.span()
        left, right = prose[start - 1], prose[end]
        # Between two Han characters, a space may set off a term.
        is_stray = (left in _MARKS and (is_han(right) or right in _MARKS)) or (right in _MARKS and is_han(left))
        span = Span(start, end)
        if is_stray and not (
            item_headed_at(page, start) or _sets_off_sign(prose, span) or verbatim_at(page, context, span)
        ):
            yield Fault(
                span,
                "全角标点与汉字之间不需要空格",
                "No space is needed between a full-width mark and Chinese text",
                replace(span, ""),
            )


def _sets_off_sign(prose: str, space: Span) -> bool:
    """In `用 ， 分隔` the spaces show that the mark is a value."""
    marks = (at for at in (space.start - 1, space.end) if prose[at] in _MARKS and prose[at - 1] == " ")
    return any(prose[at + 1 : at + 2] in " \0" + _MARKS and names_a_sign(prose, Span(at, at + 1)) for at in marks)
