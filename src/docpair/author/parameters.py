"""A draft's declaration and its lists of parameters, which the docs repository's CI holds to each other."""

import re
from collections.abc import Iterator
from textwrap import indent

from docpair.author.description import Carrier, with_bullets
from docpair.author.names import own_docstring
from docpair.author.stale import usual_renames
from docpair.conventions import forms
from docpair.conventions.model import Entry, Param, Passage, format_params
from docpair.conventions.paths import short_name
from docpair.docstrings import Docstring, aliases_of, docstring_of
from docpair.pages.marks import UNDESCRIBED
from docpair.pairing.wording import read_english
from docpair.rules.writing.code import keys_read
from docpair.rules.writing.type_names import contradicts, type_name, type_of_value
from docpair.source import Api
from docpair.text.messages import Msg

_PRIVATE = re.compile(r"""^[^'"]*\b_[A-Za-z]""")
_UNREAD = Msg("略去了 {name}：代码不读取它", "left out {name}, which the code does not read")
_UNNAMED = re.compile(r"arg\d")
_NESTED_BLOCK = re.compile(r"\n(?= *(?:[-*+]|1[.)]|\.\.) )")


def declared_params(api: Api) -> tuple[Param, ...] | None:
    """A signature that takes anything says less than the overload that has most of the documented parameters."""
    params = api.call_params
    takes_anything = params is None or (params and all(param.variadic for param in params))
    if takes_anything and api.overloads:
        doc = docstring_of(api)
        params = max(api.overloads, key=lambda one: sum(doc.entry(param.name) is not None for param in one))
        params = _named(params, doc) if api.file.endswith(".pyi") and api.kind == "function" else params
    return params and tuple(_public(param, api) for param in params)


def other_signatures(api: Api) -> list[str]:
    """Compiled code may take its arguments in several ways, of which a page declares one."""
    declared = declared_params(api) or ()
    ways = {tuple(param.name for param in params): params for params in api.overloads if api.file.endswith(".pyi")}
    return [
        f"``{short_name(api.name)}({format_params(params)})``"
        for names, params in ways.items()
        if names != tuple(param.name for param in declared)[: len(names)]
        and not any(param.variadic or _UNNAMED.fullmatch(param.name) for param in params)
    ]


def _named(params: tuple[Param, ...], doc: Docstring) -> tuple[Param, ...]:
    """The stub of compiled code has `arg0`, or `*args`, where it does not know better."""
    if doc.text and not doc.parameters and all(param.variadic for param in params):
        return ()
    if len(params) != len(doc.parameters):
        return params
    names = (entry.names[0] for entry in doc.parameters)
    return tuple(
        param._replace(name=name) if _UNNAMED.fullmatch(param.name) else param
        for param, name in zip(params, names, strict=True)
    )


def brackets(api: Api) -> str:
    params = declared_params(api) if api.kind != "property" else None
    return "" if params is None else f"({' '.join(format_params(params).split())})"


def parameter_lists(
    api: Api, passages: list[Passage], carrier: Carrier, *, is_member: bool
) -> dict[forms.SectionKind, list[str]]:
    """Return the body of each of the two sections. Keyword-only parameters start the second."""
    lists: dict[forms.SectionKind, list[str]] = {"parameters": [], "keywords": []}
    section: forms.SectionKind = "parameters"
    for param, item in _items(api, passages, carrier) if api.kind != "property" else ():
        # Only on a function's page does the CI want an item for `*args` of which nothing is known.
        is_unknown = param.variadic and item.endswith(UNDESCRIBED)
        is_described_in_part = any(passage.kind == "param" for passage in passages)
        is_all_it_takes = param.kind == "VAR_POSITIONAL" and not lists["parameters"] and is_described_in_part
        if is_unknown and not is_all_it_takes and (is_member or api.kind == "class"):
            continue
        section = "keywords" if param.kind == "KEYWORD_ONLY" else section
        lists[section].append(item)
    return {section: [indent(_joined(items), "    ")] for section, items in lists.items() if items}


def declared_names(api: Api, doc: Docstring) -> dict[str, str]:
    """Map each alias, and each old name that the docstring still lists, to the name in the signature."""
    params = declared_params(api) or ()
    others = usual_renames([param.name for param in params], doc.text) if api.kind == "function" else {}
    others |= {alias: name for name, aliases in aliases_of(api).items() for alias in aliases}
    if len(doc.parameters) == len(params):
        entries = _entries(doc, params, known_names(api))
        others |= {entry.names[0]: name for name, entry in entries.items() if len(entry.names) == 1}
    names = {param.name for param in params}
    return {other: name for other, name in others.items() if other not in names and name in names}


def _public(param: Param, api: Api) -> Param:
    """A private name tells a reader nothing, so its value takes its place, or `...` as in a stub."""
    if not _PRIVATE.search(param.default or ""):
        return param
    values = (one.default for one in api.params or () if one.name == param.name)
    return param._replace(default=next((value for value in values if value and not _PRIVATE.search(value)), "..."))


def _items(api: Api, passages: list[Passage], carrier: Carrier) -> Iterator[tuple[Param, str]]:
    """What the docstring lists beyond the signature goes below `**kwargs`, or else below `*args`."""
    doc, params = own_docstring(api, carrier.translator.context.source), declared_params(api)
    known = known_names(api)
    entries = _entries(doc, params or (), known)
    known.update(name for entry in entries.values() for name in entry.names)
    names = dict.fromkeys(name for entry in doc.parameters for name in entry.names if name not in known)
    further = [Param(name, "POSITIONAL_OR_KEYWORD", None) for name in names]
    if params is None:
        yield from (
            (param, _item(param, doc.entry(param.name), passages, carrier, is_declared=False)) for param in further
        )
        return
    source = carrier.translator.context.source
    if further and source and (read := keys_read(source, api)) is not None:
        carrier.translator.slips += [_UNREAD.format(name=key.name) for key in further if key.name not in read]
        further = [key for key in further if key.name in read]
    collector = next((param for param in reversed(params) if param.variadic), None)
    for param in params:
        item = _item(param, entries.get(param.name), passages, carrier)
        if param is collector and further:
            keys = [_item(key, doc.entry(key.name), passages, carrier, is_declared=False) for key in further]
            item = item.replace(UNDESCRIBED, forms.FURTHER_PARAMETERS) + "\n\n" + indent(_joined(keys), "  ")
        elif param.variadic and further and param is not params[0]:
            item = item.replace(UNDESCRIBED, forms.SAME_BY_POSITION.format(collector and collector.starred))
        yield param, item


def known_names(api: Api) -> set[str]:
    known = {"self", "cls", *(param.name for param in declared_params(api) or ())}
    known.update(alias for aliases in aliases_of(api).values() for alias in aliases)
    if api.params and len(api.params) > len(api.call_params or api.params):
        known.add(api.params[0].name)
    return known


def _entries(doc: Docstring, params: tuple[Param, ...], known: set[str]) -> dict[str, Entry]:
    """A parameter that was renamed often keeps its old name in the docstring, at the same place."""
    entries = {
        param.name: entry
        for param, entry in zip(params, doc.parameters, strict=False)
        if not param.variadic and known.isdisjoint(entry.names) and len(doc.parameters) >= len(params)
        if not contradicts(type_name(entry.type), type_of_value(param.default))
    }
    return entries | {param.name: found for param in params if (found := doc.entry(param.name))}


def _item(
    param: Param, entry: Entry | None, passages: list[Passage], carrier: Carrier, *, is_declared: bool = True
) -> str:
    """A list or formula within the description stays one, below the item's line."""
    below: list[str] = []
    if entry:
        text = next((one.text for one in passages if one.names == entry.names), entry.description)
        text = with_bullets(text)
        if (nested := _NESTED_BLOCK.search(text)) and text[: nested.start()].strip():
            text, rest = text[: nested.start()], text[nested.end() :]
            above, _, last = rest.rpartition("\n")
            # The item states the signature's default itself.
            closing = read_english(last)
            is_stated = param.default not in (None, "None") or closing.default == param.default
            if closing.default and is_stated and not closing.sentences:
                rest = above
            below = carrier.text(rest)
        entry = entry._replace(description=carrier.without_pictures(text))
    return "- " + carrier.noted(carrier.translator.item(param, entry, is_declared=is_declared, below=below))


def _joined(items: list[str]) -> str:
    return "".join(item + ("\n\n" if "\n" in item else "\n") for item in items).rstrip("\n")
