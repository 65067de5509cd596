"""The text of a new API page, or of a member's section."""

import re
from collections.abc import Iterable, Iterator
from textwrap import dedent

from docpair.author.description import Carrier, Origins, verbatim
from docpair.author.names import depends_on_build, own_docstring
from docpair.author.parameters import brackets, declared_names, parameter_lists
from docpair.author.short import short_form
from docpair.conventions import forms, paths
from docpair.conventions.model import Passage
from docpair.conventions.paths import short_name
from docpair.docstrings import Example, copied_example
from docpair.pages.marks import UNDESCRIBED
from docpair.pairing.memory import Memory
from docpair.rules.base import Context
from docpair.rules.writing.markup import escape
from docpair.rules.writing.translator import Translator
from docpair.source import Api, Source
from docpair.text.width import width

_UNDERLINE_LENGTHS = {forms.TITLE_UNDERLINE: 31}
# The whole docstring that pybind writes.
_COMPILED_ENUM = re.compile(r"Members:((?:\n\s*\w+)+)")
# Prompts right below the heading, with no directive, and all rows that are indented as far.
_BARE_EXAMPLE = re.compile(r"(?m)^ *Examples?: *\n+(?P<code>(?P<margin> +)>>> .*(?:\n+(?P=margin).*)*)")
_LIST = re.compile(r"(?:[-*]|\d+\.) ")
_RUNNING_TEXT = ("summary", "description", "note", "formula")
_MEMBER_SECTIONS: dict[forms.SectionKind, str] = {"methods": "function", "attributes": "property"}


def _title(text: str, underline: str) -> str:
    return f"{text}\n{underline * max(width(text), _UNDERLINE_LENGTHS.get(underline, 12))}"


class PageDrafter:
    """`origins` has each line written so far that has Chinese from other pages."""

    def __init__(self, source: Source, memory: Memory, context: Context, path: str) -> None:
        self.source, self.memory, self.context, self.path = source, memory, context, path
        self.origins: Origins = {}

    def page(self, api: Api, original: str | None, members: list[Api]) -> str:
        """`original` is the API's name that has the text, if this one is a second name."""
        blocks = [
            f".. _{paths.page_label(self.path)}:",
            _title(forms.escape_title(short_name(api.name)), forms.TITLE_UNDERLINE),
            f".. py:{api.kind}:: {api.name}{brackets(api)}",
        ]
        if short := short_form(self.context.tree, self.source, api, original):
            return "\n\n".join([*blocks, *short]) + "\n"
        if constants := _COMPILED_ENUM.fullmatch(api.docstring.strip()):
            blocks += [forms.ENUM, "\n".join(f"- ``{name}``" for name in constants[1].split())]
            blocks += [_title(forms.HEADINGS["parameters"], forms.SECTION_UNDERLINE), f"    - {forms.ENUM_VALUE}"]
            return "\n\n".join(blocks) + "\n"
        blocks += self._part(api, is_member=False)
        for section, kind in _MEMBER_SECTIONS.items():
            if texts := [self.member(member, forms.MEMBER_UNDERLINE) for member in members if member.kind == kind]:
                blocks += [_title(forms.HEADINGS[section], forms.SECTION_UNDERLINE), *texts]
        return "\n\n".join(blocks) + "\n"

    def member(self, api: Api, underline: str) -> str:
        short, params = short_name(api.name), brackets(api)
        title = _title(short + escape(params) if params else escape(short), underline)
        return "\n\n".join([title, *self._part(api, is_member=True)])

    def _part(self, api: Api, *, is_member: bool) -> Iterator[str]:
        carrier = Carrier(Translator(self.memory, self.context, api, self.path, declared_names(api)), self.origins)
        passages = [passage for passage in own_docstring(api).passages if not _is_own_name(passage, api)]
        running = (one for one in passages if one.kind in _RUNNING_TEXT or one.label == "literal")
        blocks = [block for passage in _rejoined(running) for block in carrier.passage(passage)]
        # The Overview takes the first paragraph, so that comes before any note.
        first = next((block for block in blocks if not (block.startswith(".. ") or _LIST.match(block))), None)
        yield first or UNDESCRIBED
        yield from (block for block in blocks if block is not first)

        sections: dict[forms.SectionKind, list[str]] = {
            **parameter_lists(api, carrier, is_member=is_member),
            "shape": [block for one in passages if one.kind == "shape" for block in carrier.text(one.text)],
            "returns": _returns(api, next((one.text for one in passages if one.kind == "returns"), ""), carrier),
            "example": list(self._examples(api)),
        }
        for kind, body in sections.items():
            if any(body):
                word = forms.HEADINGS[kind]
                yield f"**{word}**" if is_member else _title(word, forms.SECTION_UNDERLINE)
                yield from body

    def _examples(self, api: Api) -> Iterator[str]:
        """Where the official build knows none of the API's names, it cannot copy: the code stands on the page."""
        blocks = own_docstring(api).examples
        examples = [(number, example) for number, example in enumerate(blocks, 1) if example.in_examples]
        if not blocks and not api.docstring_inherited and (bare := _BARE_EXAMPLE.search(api.docstring)):
            yield from verbatim(dedent(bare["code"]), "python")
        own = api.defined_as if depends_on_build(api) else api.name
        found = copied_example(self.source, own)
        name = found.public_name if found.status == "not-public" else own
        for number, example in examples:
            target = name if len(examples) == 1 else f"{name}:{_block_name(example, number, blocks)}"
            if name is None:
                yield from verbatim(example.code, example.language)
            elif target and copied_example(self.source, target).status == "found":
                yield f"{forms.COPY_FROM} {target}"


def documented_members(source: Source, owner: Api) -> list[Api]:
    names = [member.name for member in source.members(owner.name) if member.own] if owner.kind == "class" else []
    found = [api for name in names if (api := source.lookup(f"{owner.name}.{name}").api) and api.docstring]
    if owner.name == paths.LAYER:
        return found
    # Each layer's `forward` inherits a docstring that says nothing of that layer.
    inherited = {base.docstring for name in names if (base := source.lookup(f"{paths.LAYER}.{name}").api)}
    return [api for api in found if api.docstring not in inherited]


def _block_name(example: Example, number: int, blocks: tuple[Example, ...]) -> str:
    is_unique = example.name and sum(other.name == example.name for other in blocks) == 1
    return str(example.name if is_unique else number)


def _rejoined(passages: Iterable[Passage]) -> list[Passage]:
    """A list's last item goes on in the row right below it, even if that is not indented."""
    found: list[Passage] = []
    for passage in passages:
        above = found[-1] if found else None
        is_next_row = above and passage.kind == "description" and passage.line == above.end_line + 1
        if above and is_next_row and _LIST.match(above.text) and passage.text[0].islower():
            found[-1] = above._replace(text=f"{above.text} {' '.join(passage.text.split())}", end_line=passage.end_line)
        else:
            found.append(passage)
    return found


def _is_own_name(passage: Passage, api: Api) -> bool:
    """The docstring of a compiled member opens with its name or its signature."""
    return passage.kind == "summary" and passage.text.partition("(")[0] == short_name(api.name)


def _returns(api: Api, text: str, carrier: Carrier) -> list[str]:
    if text.strip():
        return carrier.returns(text)
    if api.kind != "function" or not api.return_annotation:
        return []
    return ["无。" if api.return_annotation == "None" else carrier.translator.type(api.return_annotation)]
