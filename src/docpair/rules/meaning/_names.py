"""The names that belong to a page's API, and the text in which to look for others."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docpair.pages.page import Page
from docpair.rules._pairs import paired_parts
from docpair.rules.base import Context, shared
from docpair.rules.meaning._compared import mentions
from docpair.text.patterns import lazy
from docpair.text.span import Span

_NAME = lazy(r"(?<![\w./<\\-]) [A-Za-z]\w+ (?![\w(./\[>-])", re.X | re.A)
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
    texts = [*(api.docstring for api in apis), *(part.name for part in page.parts), *parameters, *listed]
    yield Own(" ".join(texts).replace("\\", "").lower(), parameters)


@shared
def strange_names(page: Page, context: Context) -> Iterator[Named]:
    """Yield each use of a name that neither the API's signatures nor its docstrings have."""
    for own in own_names(page, context):
        quoted = [
            Named(name, inline.content, is_quoted=True)
            for inline in page.doc.inlines
            if (inline.kind in ("literal", "interpreted") or inline.role in ("attr", "code"))
            and (name := inline.content.of(page.text)).isidentifier()
            and name.isascii()
        ]
        strange = {
            name
            for name in {*_NAME.findall(page.prose), *(one.text for one in quoted)}
            if not mentions(own.english, name.lower())
        }
        yield from (one for one in quoted if one.text in strange)
        if strange:
            yield from (
                Named(found[0], Span(*found.span()), False)
                for found in _NAME.finditer(page.prose)
                if found[0] in strange
            )


def sentence_around(page: Page, span: Span) -> Span:
    start = max(page.text.rfind(sign, max(0, span.start - 200), span.start) for sign in ("。", "；", "\n", ") - "))
    end = _SENTENCE_END.search(page.text, span.end, span.end + 200)
    return Span(max(start + 1, span.start - 200), end.start() if end else span.end)
