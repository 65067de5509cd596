"""Find where a page is at odds with itself on a number of dimensions. It needs no source."""

import re
from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, shared
from docpair.rules.meaning._facts import NUMBERS
from docpair.rules.meaning._names import own_names, sentence_around
from docpair.text.patterns import lazy
from docpair.text.span import Span

_RANKED_NAME = lazy(r"(?i)(?:conv|pool|pad|norm|dropout)([123])d")
_CLAIM = lazy(
    r"""(?<![第\d]) (?P<operation> [123一二三两] ) [ ]? (?:维|-?[dD]) [ ]? 的?
        (?:自适应|分数阶|转置|稀疏|子流形|平均|最大值?|反|幂){0,4} (?:卷积|池化)
    | (?<![A-Za-z]) N (?: C(?P<last> L|HW|DHW ) | (?P<middle> L|HW|DHW )C ) (?![A-Za-z])
    | (?: 沿着 | 核的 ) (?P<axes> (?:深度[，、])? 高度?和宽 )""",
    re.VERBOSE,
)
_COMPARES = lazy(r"相似|类似|相比|区别|不同|参[考见照]")
_TENSOR = lazy(r"的 ?(?P<rank>[1-6]) ?-?(?:D|维) ?(?:Tensor|张量)")
# What stands right before that: `NCHW 格式` or `形状为 [N, C, L]`.
_FORM = lazy(
    r"""(?: (?<![A-Za-z]) (?P<layout> N[CDHWL]{2,4} ) [ ]? 格式
    | (?:形状|维度|[Ss]hape) [ ]? [为是] [ :a-z`]*
        \[ (?P<sizes> [A-Za-z\d_\\{}]+ (?:,[ ]?[A-Za-z\d_\\{}]+)+ ) \] [` ]* )$""",
    re.VERBOSE,
)
_RANK_THEN_SHAPE = lazy(
    r"""(?<!输入为[ ]) (?P<rank>[1-6]) [ ]?-?(?:D|维)[ ]? (?:Tensor|张量)
    ，其? (?:形状|维度|[Ss]hape) [ ]? [为是] [ :a-z`]*
    (?P<shape> \[ [A-Za-z\d_\\{}]+ (?:,[ ]?[A-Za-z\d_\\{}]+)+ \] ) (?! [` ]* [或的] )""",
    re.VERBOSE,
)


@shared
def wrong_ranks(page: Page, context: Context) -> Iterator[Fault]:
    lines = set()
    for fault in (*_against_the_name(page, context), *_against_the_form(page)):
        if (line := page.doc.lines.number(fault.span.start)) not in lines:
            lines.add(line)
            yield fault


def _against_the_name(page: Page, context: Context) -> Iterator[Fault]:
    own = page.parts[0].name.rpartition(".")[2]
    if ranked := _RANKED_NAME.search(own):
        for claim in _CLAIM.finditer(page.text):
            rank = _rank_of(claim)
            span = Span(*claim.span())
            if rank == int(ranked[1]) or _COMPARES.search(page.text, *sentence_around(page, span)):
                continue
            # A layout that the docstring has too was translated, not pasted.
            if not any(claim[0].lower() in own.english for own in own_names(page, context)):
                yield Fault(
                    span,
                    f"{own} 是 {ranked[1]} 维的，而“{claim[0]}”是 {rank} 维的。是否抄自另一页？",
                    f"{own} is {ranked[1]}-D, and “{claim[0]}” is {rank}-D. Was this pasted from another page?",
                )


def _rank_of(claim: re.Match[str]) -> int:
    if claim["axes"]:
        return sum(axis in claim["axes"] for axis in "深高宽")
    return NUMBERS[claim["operation"]] if claim["operation"] else len(claim["last"] or claim["middle"])


def _against_the_form(page: Page) -> Iterator[Fault]:
    for tensor, written in _ranks_with_forms(page.text):
        # One dimension may be a choice, as in {1, 2}, or a call.
        outer = re.sub(r"(?<=.)[{(][^{}()]*[})]", "", written)
        count = outer.count(",") + 1 if "," in written else len(written)
        if count != int(tensor["rank"]):
            yield Fault(
                Span(tensor.start("rank"), tensor.end()),
                f"{written} 有 {count} 维，不是 {tensor['rank']} 维",
                f"{written} has {count} dimensions, not {tensor['rank']}",
            )


def _ranks_with_forms(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Yield each rank with the layout or the shape that stands beside it."""
    for tensor in _TENSOR.finditer(text):
        if form := _FORM.search(text[max(0, tensor.start() - 100) : tensor.start()]):
            yield tensor, form["layout"] or f"[{form['sizes']}]"
    if "Tensor，" in text or "张量，" in text:
        yield from ((tensor, tensor["shape"]) for tensor in _RANK_THEN_SHAPE.finditer(text))
