"""The other keywords that an API's parameters answer to."""

import re
from collections.abc import Iterator, Mapping

from docpair.docstrings.docstring import Docstring, docstring_of
from docpair.source import Api
from docpair.text.patterns import lazy

_ALIAS = lazy(r"\balias(?:es)?(?: is|:) ?((?:`*\w+`*(?:, | or | and )?){1,5})", re.IGNORECASE)
_ALIAS_FOR = lazy(r"\b(\w{1,40})`*(?::| is| can be used as) (?:[Aa]n )?[Aa]lias (?:for|of) `*(\w+)")


def aliases_of(api: Api) -> Mapping[str, tuple[str, ...]]:
    """Map a parameter to its aliases, as the decorators give them or else as the docstring does."""
    names = {param.name for param in api.params or ()}
    found: dict[str, tuple[str, ...]] = {}
    if "alias" in api.docstring or "Alias" in api.docstring:
        for name, alias in dict.fromkeys(_documented(docstring_of(api))):
            if alias not in names:
                found[name] = (*found.get(name, ()), alias)
    return {name: aliases for name, aliases in {**found, **api.decorator_aliases}.items() if name in names}


def _documented(doc: Docstring) -> Iterator[tuple[str, str]]:
    """Find (parameter, alias) in the descriptions of parameters, and in notes on alias support."""
    yield from ((name, alias) for alias, name in _ALIAS_FOR.findall(doc.text))
    for entry in doc.parameters:
        for match in _ALIAS.finditer(entry.description):
            quoted = re.findall(r"`(\w+)`", match[1])
            for alias in quoted or re.findall(r"\w+", match[1])[:1]:
                yield entry.names[0], alias
