import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from docpair.conventions.paths import PACKAGE
from docpair.pages.page import STRUCTURE, Page
from docpair.rules._pairs import paired_parts
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._names import sentence_around, strange_names
from docpair.text.messages import did_you_mean
from docpair.text.patterns import lazy
from docpair.text.span import Span

if TYPE_CHECKING:
    from docpair.source import Source

# With these words a sentence names another API on purpose.
_COMPARES = lazy(
    r"[与和同比]|类似|相似|参[考见照]|等[价效同]|区别|不同|特例|基于|通过|调用|使用|例如|如|组成|包含|之[前后]|或|、|的逆|反向|请|先|再"
)
_DOTTED = lazy(rf"{PACKAGE}(?<![\w./-]{PACKAGE})(?:\.[A-Za-z_]\w*)+(?![\w/*\\-]|\.\w)", re.A)


@rule("warning", "api")
def foreign_api(page: Page, context: Context) -> Iterator[Fault]:
    main = paired_parts(page, context)[0]
    if context.source is None or main.api is None:
        return
    yield from _absent(page, context.source)
    module, _, own = main.api.name.rpartition(".")
    for name in strange_names(page, context):
        # A plain word in lower case, such as `log`, is seldom meant as an API.
        if name.text[0].isupper() != own[0].isupper() or (name.text.isalpha() and name.text.islower()):
            continue
        # A layer may name the model that it belongs to, and a model its layers. A colon ends a list's key.
        if name.text in own or own in name.text or page.text.startswith((":", "："), name.span.end):
            continue
        sibling = context.source.lookup(f"{module}.{name.text}").api
        is_akin = sibling and sibling.file == main.api.file and sibling.kind == main.api.kind
        if is_akin and not _COMPARES.search(page.text, *_clause(page, name.span)):
            yield Fault(
                name.span,
                f"本页是 {own}，这里却写着 {name.text}，英文文档没有提到它。是否抄自另一页？",
                f"This page is on {own}, and its docstring never names {name.text}. Was this pasted from that page?",
            )


def _clause(page: Page, span: Span) -> Span:
    start, end = sentence_around(page, span)
    comma = page.text.find("，", span.end, end)
    return Span(max(start, page.text.rfind("，", start, span.start)), comma if comma >= 0 else end)


def _absent(page: Page, source: "Source") -> Iterator[Fault]:
    """Find the full names in the prose that the framework lacks."""
    for block in page.doc.prose:
        if block.kind == "title" or page.prose[block.text.start] == STRUCTURE:
            continue
        for found in _DOTTED.finditer(page.text, *block.text):
            if source.lookup(found[0]).status == "absent":
                hint = did_you_mean(source.near_names(found[0])[:1])
                yield Fault(
                    Span(*found.span()),
                    f"paddle {source.version} 中没有 {found[0]}{hint.zh}",
                    f"paddle {source.version} has no {found[0]}{hint.en}",
                )
