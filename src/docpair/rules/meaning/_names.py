"""The names that belong to a page's API, and the text in which to look for others."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docpair.pages.page import Page
from docpair.pairing.topics import TELLING
from docpair.rules._pairs import paired_parts
from docpair.rules.base import Context, Fault, shared
from docpair.rules.meaning._compared import mentions
from docpair.text.patterns import lazy
from docpair.text.span import Span

_NAME = lazy(r"[A-Za-z] (?<![\w./<\\-].) \w+ (?![\w(./\[>-])", re.X | re.A)
# With these words a clause names another API on purpose.
_COMPARES = lazy(
    r"[与和同比]|类似|相似|参[考见照]|等[价效同]|区别|不同|特例|基于|通过|调用|使用|例如|如|组成|包含|之[前后]|或|、|的逆|反向|请|先|再"
    r"|[父基子]类|继承|传递?给"
)
_TOPIC = lazy("|".join(TELLING))
_SENTENCE_END = lazy(r"[。；\n]")


class Named(NamedTuple):
    """A name that a page has in its prose, or alone in backquotes."""

    text: str
    span: Span
    is_quoted: bool


class Own(NamedTuple):
    """`english` has the docstrings and every name that the signatures and lists have, in lower case."""

    english: str
    parameters: set[str]


@shared
def own_names(page: Page, context: Context) -> Iterator[Own]:
    """Yield nothing unless the source tells all about the API."""
    parts = paired_parts(page, context)
    main = parts[0].api
    if main is None or not main.docstring or main.documentation.partial:
        return
    apis = [paired.api for paired in parts if paired.api]
    parameters = {param.name for api in apis for params in (api.params or (), *api.overloads) for param in params}
    # Other rules compare the page's lists and declarations with the source.
    listed = {name for part in page.parts for item in part.items for name in item.entry.names}
    listed |= {param.name for part in page.parts if part.declaration for param in part.declaration.params or ()}
    listed |= {alias for api in apis for aliases in api.decorator_aliases.values() for alias in aliases}
    texts = [*(api.docstring for api in apis), *(part.name for part in page.parts), *parameters, *listed]
    yield Own(" ".join(texts).replace("\\", "").lower(), parameters)


@shared
def strange_names(page: Page, context: Context) -> Iterator[Named]:
    """Yield each use of a name that neither the API's signatures nor its docstrings have."""
    for own in own_names(page, context):
        quoted = [
            (name, inline.content)
            for inline in page.doc.inlines
            if (inline.kind in ("literal", "interpreted") or inline.role in ("attr", "code"))
            and (name := inline.content.of(page.text)).isidentifier()
            and name.isascii()
        ]
        bare = list(_NAME.finditer(page.prose))
        names = {name for name, _ in quoted} | {found[0] for found in bare}
        strange = {name for name in names if not mentions(own.english, name.lower())}
        yield from (Named(name, span, is_quoted=True) for name, span in quoted if name in strange)
        yield from (Named(found[0], Span(*found.span()), is_quoted=False) for found in bare if found[0] in strange)


@shared
def other_topics(page: Page, context: Context) -> Iterator[Fault]:
    """Find a sibling under its Chinese name."""
    reported = set()
    for found in _TOPIC.finditer(page.prose):
        span = Span(*found.span())
        english = next(en for zh, en in TELLING.items() if re.fullmatch(zh, found[0]))
        key = page.part_at(span.start), english
        is_foreign = any(not re.search(english, own.english) for own in own_names(page, context))
        if is_foreign and key not in reported and not is_named_on_purpose(page, span):
            reported.add(key)
            yield Fault(
                span,
                f"英文文档完全没有提到{found[0]}。是否抄自另一页？",
                f"The docstring has nothing on “{found[0]}”. Was this pasted from another page?",
            )


def is_named_on_purpose(page: Page, span: Span) -> bool:
    start, end = sentence_around(page, span)
    comma = page.text.find("，", span.end, end)
    clause = max(start, page.text.rfind("，", start, span.start)), comma if comma >= 0 else end
    return _COMPARES.search(page.text, *clause) is not None


def sentence_around(page: Page, span: Span) -> Span:
    start = max(page.text.rfind(sign, max(0, span.start - 200), span.start) for sign in ("。", "；", "\n", ") - "))
    end = _SENTENCE_END.search(page.text, span.end, span.end + 200)
    return Span(max(start + 1, span.start - 200), end.start() if end else span.end)
