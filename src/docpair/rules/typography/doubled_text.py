import re
from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.rules.typography._prose import keeps_links, names_a_sign
from docpair.rules.typography._verbatim import verbatim_at
from docpair.text.han import is_han
from docpair.text.patterns import lazy
from docpair.text.span import Span

# The first may end a word, as in 目的的, and the second may start one, as in 是是否.
_DOUBLED = lazy(
    r"""
      的的(?<![目标]的的)(?!确) | 为为(?<![行作因认]为为) | 了了(?<![为除]了了)(?!解) | 是是(?<![但于可还或]是是)(?!否)
    | 和和(?<![求之总饱方加的]和和) | 个个(?<!一个个)(?![数体别性人]) | 在在(?<![存现所正实潜内]在在)(?!线)
    | ，[，。] | 。[，。] | 、[，、。] | ：： | ；；
    """,
    re.VERBOSE,
)


@rule("warning", "chinese")
@keeps_links
def doubled_text(page: Page, context: Context) -> Iterator[Fault]:
    prose = page.prose
    for found in _DOUBLED.finditer(prose):
        start, end = found.span()
        # Three full stops are an ellipsis.
        if found[0] == "。。" and "。" in prose[start - 1 : start] + prose[end : end + 1]:
            continue
        same, span = found[0][0] == found[0][1], Span(start, end)
        if not is_han(found[0][0]) and (
            names_a_sign(prose, Span(start, start + 1)) or verbatim_at(page, context, span)
        ):
            continue
        # Two colons may be meant to open a literal block.
        fix = replace(span, found[0][0], is_safe=found[0][0] in "，。、；") if same else None
        yield Fault(span, f"“{found[0]}”多了一个字符", f"“{found[0]}” has one character too many", fix)
