"""The text of a new API page."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from docpair.author.description import carry_over
from docpair.conventions import forms, paths
from docpair.conventions.model import Param, format_params
from docpair.docstrings import Docstring, copied_example, docstring_of
from docpair.pages.marks import UNDESCRIBED
from docpair.pairing.memory import Memory
from docpair.rules.base import Context
from docpair.rules.writing.markup import escape
from docpair.rules.writing.translator import Translator
from docpair.rules.writing.type_names import type_name
from docpair.source import Api, Source
from docpair.text.width import width

_LAYER = "paddle.nn.Layer"
_UNDERLINE_LENGTHS = {forms.TITLE_UNDERLINE: 31, forms.SECTION_UNDERLINE: 12, forms.MEMBER_UNDERLINE: 12}


def _title(text: str, underline: str) -> str:
    return f"{text}\n{underline * max(width(text), _UNDERLINE_LENGTHS[underline])}"


class PageDrafter:
    def __init__(self, source: Source, memory: Memory, context: Context, path: str) -> None:
        self.source, self.memory, self.context, self.path = source, memory, context, path

    def draft(self, api: Api) -> str:
        params = _params(api)
        blocks = [
            f".. _{paths.page_label(self.path)}:",
            _title(forms.escape_title(api.name.rpartition(".")[2]), forms.TITLE_UNDERLINE),
            f".. py:{api.kind}:: {api.name}{_brackets(params)}",
            *self.part(api, is_member=False),
            *self.members(api),
        ]
        return "\n\n".join(blocks) + "\n"

    def members(self, owner: Api) -> Iterator[str]:
        names = [member.name for member in self.source.members(owner.name) if member.own]
        found = [api for name in names if (api := self.source.lookup(f"{owner.name}.{name}").api) and api.docstring]
        if owner.name != _LAYER:
            # Each layer's `forward` inherits a docstring that says nothing of that layer.
            bases = (self.source.lookup(f"{_LAYER}.{name}").api for name in names)
            inherited = {base.docstring for base in bases if base}
            found = [api for api in found if api.docstring not in inherited]
        sections: dict[forms.SectionKind, str] = {"methods": "function", "attributes": "property"}
        for section, kind in sections.items():
            if members := [api for api in found if api.kind == kind]:
                yield _title(forms.HEADINGS[section], forms.SECTION_UNDERLINE)
            for api in members:
                short, brackets = api.name.rpartition(".")[2], _brackets(_params(api) if kind == "function" else None)
                yield _title(short + escape(brackets) if brackets else escape(short), forms.MEMBER_UNDERLINE)
                yield from self.part(api, is_member=True)

    def part(self, api: Api, *, is_member: bool) -> Iterator[str]:
        translator = Translator(self.memory, self.context, api, self.path)
        doc = docstring_of(api)
        shape = doc.section("shape")
        blocks = carry_over(doc.description, translator)
        for note in doc.sections:
            # Those that stand before the parameters are a part of the description.
            if note.kind == "note" and doc.lines.starts[note.first] > len(doc.description):
                name = "warning" if note.title.lower().startswith("warning") else "note"
                blocks += carry_over(f".. {name}::\n\n{indent(doc.body(note), '    ')}", translator)
        # The Overview takes the first paragraph, so that comes before any note.
        first = next((block for block in blocks if not block.startswith((".. ", "- "))), None)
        yield first or UNDESCRIBED
        yield from (block for block in blocks if block is not first)

        items = list(self.items(api, translator))
        sections: dict[forms.SectionKind, list[str]] = {
            "parameters": ["\n".join(item for item, keyword_only in items if not keyword_only)],
            "keywords": ["\n".join(item for item, keyword_only in items if keyword_only)],
            "shape": carry_over(doc.body(shape), translator) if shape else [],
            "returns": [_returns(api, translator)],
            "example": list(self.examples(api)),
        }
        for kind, body in sections.items():
            if any(body):
                word = forms.HEADINGS[kind]
                yield f"**{word}**" if is_member else _title(word, forms.SECTION_UNDERLINE)
                yield from body

    def items(self, api: Api, translator: Translator) -> Iterator[tuple[str, bool]]:
        """Yield each parameter's item, and whether it can only be given by keyword."""
        doc, params = self.parameter_doc(api), _params(api)
        for param in _listed(params, doc) if api.kind != "property" else ():
            item = translator.item(param, doc.entry(param.name), is_declared=param in (params or ()))
            yield f"    - {item}", param.kind == "KEYWORD_ONLY"

    def parameter_doc(self, api: Api) -> Docstring:
        """An in-place API leaves its parameters to the docstring of its original."""
        original = api.name.endswith("_") and not docstring_of(api).parameters and self.source.lookup(api.name[:-1]).api
        return docstring_of(original or api)

    def examples(self, api: Api) -> Iterator[str]:
        blocks = docstring_of(api).examples
        examples = [(number, example) for number, example in enumerate(blocks, 1) if example.in_examples]
        found = copied_example(self.source, api.name)
        name = api.name if found.status != "not-public" else found.public_name or api.defined_as
        names = [example.name for example in blocks]
        for number, example in examples:
            is_unique = example.name and names.count(example.name) == 1
            target = name if len(examples) == 1 else f"{name}:{example.name if is_unique else number}"
            if copied_example(self.source, target).status == "found":
                yield f"{forms.COPY_FROM} {target}"


def _params(api: Api) -> tuple[Param, ...] | None:
    """A signature that takes anything says less than its first overload."""
    params = api.call_params
    takes_anything = params is None or (params and all(param.variadic for param in params))
    return api.overloads[0] if takes_anything and api.overloads else params


def _brackets(params: tuple[Param, ...] | None) -> str:
    return "" if params is None else f"({' '.join(format_params(params).split())})"


def _listed(params: Sequence[Param] | None, doc: Docstring) -> list[Param]:
    """List the signature's parameters and, where it leaves them open, those that the docstring adds."""
    names = {param.name for param in params or ()}
    listed = [param for param in params or () if not param.variadic or doc.entry(param.name)]
    if params is None or any(param.variadic for param in params):
        added = dict.fromkeys(name for entry in doc.parameters for name in entry.names if name not in names)
        listed += [Param(name, "POSITIONAL_OR_KEYWORD", None) for name in added if name not in ("self", "cls")]
    return listed


def _returns(api: Api, translator: Translator) -> str:
    if returns := docstring_of(api).returns:
        return translator.returns(returns)
    if api.kind != "function" or not api.return_annotation:
        return ""
    return "无。" if api.return_annotation == "None" else type_name(api.return_annotation)
