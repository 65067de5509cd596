import re
from bisect import bisect
from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.text.han import has_han
from docpair.text.patterns import lazy
from docpair.text.span import Span

_FORMULA = lazy(r"\$(\$?)(?![\s{(])([^$\n\0]{1,300}?)(?<!\s)\1\$(?![\w{])|\$\$ ([^$\n\0]{1,300}) \$\$", re.A)


@rule("error")
def dollar_math(page: Page, context: Context) -> Iterator[Fault]:
    if "$" not in page.text:
        return
    doc = page.doc
    prose = (block for block in doc.blocks if block.kind in ("paragraph", "title")) if "$$\n" in page.text else ()
    fences = [row for block in prose for row in range(block.first, block.last + 1) if doc.rows[row].strip() == "$$"]
    for row in fences[::2]:
        yield Fault(
            doc.row_span(row), "reST 不支持 $$ 公式，请使用 .. math::", "reST has no $$ formulas; use .. math::"
        )
    edges = [edge for inline in page.doc.inlines for edge in inline.span]
    for found in _FORMULA.finditer(page.prose):
        span = Span(*found.span())
        formula = span.of(page.text).strip("$ ")
        if has_han(formula) or "`" in formula:
            continue
        nested = bisect(edges, span.start) % 2
        yield Fault(
            span,
            "reST 不支持 $…$ 公式，请使用 :math:`…`",
            "reST has no $…$ formulas; use :math:`…`",
            None if nested else replace(span, f":math:`{formula}`", is_safe=False),
        )
