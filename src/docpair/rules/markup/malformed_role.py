import re
from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rst.inline import may_precede
from docpair.rst.roles import COMMON_ROLES, ROLES
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix, replace
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

_ENGLISH_WORDS = frozenset({"class", "command", "data", "file", "index", "keyword", "option", "title", "token", "type"})
_BARE = lazy(rf":({COMMON_ROLES}):(?=[ \w\\{{(\[])( ?)([A-Za-z_][\w.]*\w|[A-Za-z](?![\w^(\[{{]))?", re.A)


@rule("error")
def malformed_role(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    for inline in page.doc.inlines_of("role"):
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
                Fix(len(edits) == 1 and _is_surely_role(text[start:first], inline.role), tuple(edits)),
            )
        elif _is_unknown(page, inline.role):
            name = Span(start, first - 1) if first - start > 1 else Span(last + 1, inline.span.end)
            yield Fault(name, f"没有 :{inline.role}: 这个角色", f"There is no role :{inline.role}:")
    for bare in _BARE.finditer(page.prose) if _BARE.search(text) else ():
        role = bare[1]
        yield Fault(
            Span(*bare.span()),
            f":{role}: 之后的内容需要用反引号括起来",
            f"What follows :{role}: needs backquotes",
            replace(Span(*bare.span()), f":{role}:`{bare[3]}`", is_safe=False) if bare[3] else None,
        )


def _is_surely_role(written: str, role: str) -> bool:
    """In `类型：class：`Foo`` the word may belong to the sentence, and a role would swallow it."""
    has_both_colons = written[0] in ":：" and written.rstrip(" `")[-1] in ":："
    return role in ("ref", "math", "attr") or (has_both_colons and (":" in written or role not in _ENGLISH_WORDS))


def _is_unknown(page: Page, role: str) -> bool:
    """Extensions add roles of their own, but Paddle's API pages use none."""
    if role.lower() in ROLES or ":" in role or page.doc.directives("role", "include"):
        return False
    from difflib import get_close_matches

    return page.is_api or bool(get_close_matches(role, ROLES, 1, 0.75))
