from collections.abc import Iterator

from docpair.conventions.forms import SKIP_LINE, SKIP_NEXT_LINE
from docpair.pages.page import CODE, MARKER, Page
from docpair.rst.inline import may_follow, may_precede
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix, replace, safe
from docpair.rules.typography._prose import keeps_links
from docpair.rules.typography._verbatim import Verbatim, verbatim_at
from docpair.text.han import is_han
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

# Starting at the rarer ASCII character is much quicker than testing each Han one.
_MAY_BE_HAN = r"[^\0-\x7f，。、：；（）]"
_TOUCHING = lazy(rf"[A-Za-z0-9](?:(?<={_MAY_BE_HAN}.)|(?={_MAY_BE_HAN}))")


@rule("warning", "chinese")
@keeps_links
def missing_space(page: Page, context: Context) -> Iterator[Fault]:
    reported = 0
    for gap in _gaps(page):
        span = Span(gap - 1, gap + 1)
        verbatim = verbatim_at(page, context, span)
        if verbatim is None:
            yield Fault(
                span,
                "中文与英文或数字之间需要空格",
                "Put a space between Chinese and a letter or digit",
                safe(Edit.insert(gap, " ")),
            )
        # dollar-math reports a formula, and nested-markup reports code.
        elif gap > reported and page.text[verbatim.span.start] not in "$`":
            reported = verbatim.span.end
            name = verbatim.span.of(page.text)
            yield Fault(
                verbatim.span,
                f"若 {name} 是取值或名称，空格会改变它：请写成 ``…``，并用 dochooks: skip-next-line 避开空格钩子。"
                "否则请加空格",
                f"If {name} is a value or a name, a space would change it: make it a ``literal``, and keep the "
                "spacing hook off it with dochooks: skip-next-line. Otherwise add the space",
                _make_literal(page, verbatim),
            )


def _gaps(page: Page) -> Iterator[int]:
    prose = page.prose
    has_pragmas = SKIP_LINE in page.text or SKIP_NEXT_LINE in page.text
    for found in _TOUCHING.finditer(prose):
        at = found.start()
        if has_pragmas and _is_skipped(page, at):
            continue
        if is_han(prose[at - 1 : at]):
            yield at
        if is_han(prose[at + 1 : at + 2]):
            yield at + 1


def _is_skipped(page: Page, offset: int) -> bool:
    rows, row = page.doc.rows, page.doc.row_of(offset)
    return SKIP_LINE in rows[row] or (row > 0 and SKIP_NEXT_LINE in rows[row - 1])


def _make_literal(page: Page, verbatim: Verbatim) -> Fix | None:
    start, end = verbatim.span
    name = verbatim.span.of(page.prose)
    # Markup does not nest, and a literal would show a backslash.
    if not verbatim.is_delimited or page.doc.inline_at(start) or {CODE, MARKER, "\\", "`"} & set(name):
        return None
    # The literal would have to hold the whole of `name="…"`.
    if page.text[start - 1 : start] == "=":
        return None
    lead = "" if may_precede(page.text[start - 1 : start] or " ") else " "
    tail = "" if may_follow(page.text[end : end + 1] or " ") else " "
    return replace(verbatim.span, f"{lead}``{name}``{tail}", is_safe=False)
