import re
from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rst.inline import may_precede
from docpair.rst.roles import COMMON_ROLES, ROLES
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix, replace
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

_BARE = lazy(rf":({COMMON_ROLES}):(?=[ \w\\{{(\[])( ?)([A-Za-z_][\w.]*\w|[A-Za-z](?![\w^(\[{{]))?", re.A)


@rule("error")
def malformed_role(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    for inline in page.doc.inlines:
        if not inline.role:
            continue
        start, first, last = inline.span.start, *inline.content
        wanted = f":{inline.role}:`"
        if text[start:first] not in (wanted, "`"):
            lead = "" if may_precede(text[start - 1 : start] or " ") else " "
            edits = [Edit(Span(start, first), lead + wanted)]
            if inline.span.end - last == 2:
                edits.append(Edit(Span(last, last + 1), ""))
            yield Fault(
                Span(start, first),
                f"角色应写作 {wanted}…`",
                f"Write the role as {wanted}…`",
                Fix(len(edits) == 1, tuple(edits)),
            )
        elif inline.role.lower() not in ROLES and ":" not in inline.role and not page.doc.directives("role"):
            yield Fault(Span(start, first - 1), f"没有 :{inline.role}: 这个角色", f"There is no role :{inline.role}:")
    for bare in _BARE.finditer(page.prose) if _BARE.search(text) else ():
        role = bare[1]
        yield Fault(
            Span(*bare.span()),
            f":{role}: 之后的内容需要用反引号括起来",
            f"What follows :{role}: needs backquotes",
            replace(Span(*bare.span()), f":{role}:`{bare[3]}`", is_safe=False) if bare[3] else None,
        )
