"""A docstring's entries beside its signature."""

from collections.abc import Iterator

from docpair.conventions.model import Param
from docpair.docstrings import Docstring
from docpair.docstrings.entries import Listed
from docpair.rules._signatures import source_params
from docpair.rules.docstring._page import DocstringPage
from docpair.text.patterns import lazy
from docpair.text.span import Span

# A row that starts an entry with a type, wherever it stands.
ENTRY = lazy(r" *\*{0,2}(\w+) ?\(.*\) ?:")


def is_comparable(page: DocstringPage) -> bool:
    """With overloads, no one signature is the true one."""
    return source_params(page.api) is not None and not page.api.overloads and bool(page.docstring.parameters)


def listed(doc: Docstring) -> Iterator[Listed]:
    return (item for items in doc.listed.values() for item in items)


def described(page: DocstringPage) -> Iterator[tuple[Listed, Param]]:
    """Yield each entry that is about one parameter of the signature, with that parameter."""
    params = {param.name: param for param in page.api.params or () if not param.variadic}
    for item in listed(page.docstring) if is_comparable(page) else ():
        if len(item.entry.names) == 1 and item.entry.names[0] in params:
            yield item, params[item.entry.names[0]]


def head_of(doc: Docstring, item: Listed) -> Span:
    """Return the span of the docstring's text that has an entry's names and type."""
    start = doc.lines.starts[item.first]
    return doc.trimmed(Span(start, start + item.column))


def name_span(doc: Docstring, item: Listed, name: str) -> Span:
    """Return where the file has one of an entry's names."""
    start = doc.text.index(name, doc.lines.starts[item.first])
    return doc.span(Span(start, start + len(name)))
