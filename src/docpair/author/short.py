"""The short pages of in-place APIs and second names, which leave the details to another page."""

import re

from docpair.conventions import forms
from docpair.conventions.paths import short_name
from docpair.docstrings import aliases_of
from docpair.overview.audit import label_of
from docpair.pages.view import TreeView
from docpair.source import Api, Source

_NAMED_PLAIN = re.compile(r"(?i)in-?place version of (?:api )?``(\w+)``")
_CHANGED_INPUT = re.compile(r"inplaced with input ``(\w+)``")


def plain_api(source: Source, api: Api) -> Api | None:
    """Return the function of which this is the in-place form."""
    if api.kind != "function" or not api.name.endswith("_"):
        return None
    module, named = api.name.rpartition(".")[0], _NAMED_PLAIN.search(api.docstring)
    # These docstrings are copied from one another, so the name counts for more.
    names = [api.name[:-1], f"{module}.{named[1].rstrip('_')}"] if named else [api.name[:-1]]
    return next((found for name in names if (found := source.lookup(name).api) and found.kind == "function"), None)


def short_form(tree: TreeView, source: Source, api: Api, original: str | None) -> list[str]:
    """Return the blocks below the declaration, or none if the API needs a text of its own."""
    plain = plain_api(source, api)
    if original and not (plain and plain.name == api.name[:-1] and short_name(original) != short_name(api.name)):
        blocks = [forms.second_name_sentence(original, _label(tree, original))]
    elif plain:
        label = _label(tree, plain.name)
        link = f":ref:`{label}`" if label else f"``{plain.name}``"
        blocks = [forms.in_place_sentence(link, _changed_input(api, plain)), forms.IN_PLACE_GUIDE]
    else:
        return []
    aliases = aliases_of(api) if api.name.endswith("_") else None
    return [*blocks, forms.alias_note(aliases)] if aliases else blocks


def _changed_input(api: Api, plain: Api) -> str:
    """It is not always the first parameter: `where_(condition, x, y)` changes `x`."""
    names = [param.name for param in api.call_params or plain.call_params or () if not param.variadic]
    named = _CHANGED_INPUT.search(" ".join(api.docstring.split()))
    return named[1] if named and named[1] in names else next(iter(names), "")


def _label(tree: TreeView, name: str) -> str:
    path = tree.api_page(name)
    return label_of(tree, path) if path else ""
