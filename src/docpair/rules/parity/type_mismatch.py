import re
from collections.abc import Iterator
from functools import lru_cache

from docpair.conventions.model import Entry
from docpair.conventions.paths import COMMON_MODULES
from docpair.pages.items import Item
from docpair.pages.page import Page
from docpair.rules._signatures import api_of
from docpair.rules._types import basic_types
from docpair.rules._values import value_of
from docpair.rules.base import Context, Fault, rule
from docpair.rules.parity._entries import paired_entries
from docpair.text.patterns import lazy

_CLASS = lazy(r"\b[A-Z]\w+\b(?!\.)", re.A)
_TYPING = frozenset(
    {"None", "True", "False", "Any", "Optional", "Union", "Sequence", "Iterable", "Mapping", "Callable", "Default"}
)


@rule("warning", "api")
def type_mismatch(page: Page, context: Context) -> Iterator[Fault]:
    for item, entry in paired_entries(page, context):
        if item.type is None or item.entry.type == entry.type:
            continue
        ours, theirs = _telling_types(item.entry.type), _telling_types(entry.type)
        differ = ours is not None and theirs is not None and ours != theirs
        if differ and ours and theirs and ours.isdisjoint(theirs) and ours == _types_in_code(page, item, context):
            continue
        if differ or _names_another_class(page, item, entry, context):
            yield Fault(
                item.type,
                f"{item.entry.names[0]} 的类型与英文文档不同：英文为 {entry.type}",
                f"The type of {item.entry.names[0]} differs from the docstring's, {entry.type}",
            )


def _types_in_code(page: Page, item: Item, context: Context) -> frozenset[str] | None:
    """Read the annotation, or else the default. Where they bear the page out, the slip is the docstring's."""
    api, name = api_of(page, page.part_at(item.head.start), context), item.entry.names[0]
    if api is None:
        return None
    default = next((param.default for param in api.call_params or () if param.name == name), None)
    return _telling_types(api.annotations.get(name) or type(value_of(default or "None")).__name__)


def _names_another_class(page: Page, item: Item, entry: Entry, context: Context) -> bool:
    """Tell whether the page has a class of the framework in place of the docstring's, and of no kindred name."""
    if not (ours := _classes(item.entry.type)) or not (theirs := _classes(entry.type)) or not theirs - ours:
        return False
    module, _, own = page.parts[0].name.rpartition(".")
    # A method may inherit a docstring that names the base class.
    for name in ours - theirs - {own}:
        is_kindred = any(name in other or other in name for other in theirs) or name in entry.description
        if context.source and not is_kindred:
            found = (context.source.lookup(f"{home}.{name}").api for home in (module, *COMMON_MODULES))
            if any(api and api.kind == "class" for api in found):
                return True
    return False


@lru_cache(maxsize=1024)
def _classes(written: str) -> frozenset[str]:
    return frozenset(name for name in _CLASS.findall(written) if not basic_types(name)) - _TYPING


@lru_cache(maxsize=1024)
def _telling_types(written: str) -> frozenset[str] | None:
    """Nearly every API that takes a list takes a tuple, and an int is good wherever a float is."""
    types = basic_types(written)
    if types is None:
        return None
    return frozenset("list" if name == "tuple" else name for name in types if name != "int" or "float" not in types)
