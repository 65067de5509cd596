"""The text of a new API page, or of a member's section."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, takewhile, zip_longest
from textwrap import indent

from docpair.author.description import Carrier, Origins, with_bullets
from docpair.author.examples import example_blocks, introduced_block, pseudo_code, worked_examples
from docpair.author.names import depends_on_build, own_docstring
from docpair.author.parameters import brackets, declared_names, known_names, other_signatures, parameter_lists
from docpair.author.results import result_blocks
from docpair.author.short import short_form
from docpair.author.stale import AbsentParameters
from docpair.conventions import forms, paths
from docpair.conventions.model import Passage
from docpair.conventions.paths import short_name
from docpair.docstrings import Docstring, Example, docstring_of
from docpair.pages.marks import UNDESCRIBED
from docpair.pairing.memory import Memory
from docpair.pairing.sentences import sentence_spans
from docpair.rules.base import Context
from docpair.rules.writing.markup import escape
from docpair.rules.writing.translator import Translator
from docpair.source import Api, Source
from docpair.text.messages import Msg
from docpair.text.width import width

_UNDERLINE_LENGTHS = {forms.TITLE_UNDERLINE: 31}
# The whole docstring that pybind writes.
_COMPILED_ENUM = re.compile(r"Members:((?:\n\s*\w+)+)")
_ONLY_LEADS_IN = re.compile(r"(?i)(?:the )?(?:equation|formula)s? (?:is|are)(?: as follows)?:$")
_RUNS_ON = re.compile(r"(?i)\b(?:is|are|as|by|follows|below|where|then|that)$")
_CALL_PARAMETERS = re.compile(r"(?i)^call param(?:eter)?s:")
_OUTPUTS = re.compile(r"(?i)outputs?:")
_EMPTY_BLOCK = Msg(
    "略去了一个示例及其引语：官网构建从中读不到代码",
    "left out an example and the sentence before it: the official build finds no code in it",
)
_LIST = re.compile(r"(?:[-*]|\d+\.) ")
_RUNNING_TEXT = ("summary", "description", "note", "formula")
_MEMBER_SECTIONS: dict[forms.SectionKind, str] = {"methods": "function", "attributes": "property"}


def _title(text: str, underline: str) -> str:
    return f"{text}\n{underline * max(width(text), _UNDERLINE_LENGTHS.get(underline, 12))}"


class PageDrafter:
    """`origins` has each line written so far that has Chinese from other pages. `slips` are for the author."""

    def __init__(self, source: Source, memory: Memory, context: Context, path: str) -> None:
        self.source, self.memory, self.context, self.path = source, memory, context, path
        self.origins: Origins = {}
        self.slips: list[Msg] = []

    def page(self, api: Api, original: str | None, members: list[Api]) -> str:
        """`original` is the API's name that has the text, if this one is a second name."""
        short = short_form(self.context.tree, self.source, api, original)
        # An overload is only worth declaring on a page that lists its parameters.
        declared = api._replace(overloads=()) if short and api.call_params else api
        blocks = [
            f".. _{paths.page_label(self.path)}:",
            _title(forms.escape_title(short_name(api.name)), forms.TITLE_UNDERLINE),
            f".. py:{api.kind}:: {api.name}{brackets(declared)}",
        ]
        if short:
            return "\n\n".join([*blocks, *short]) + "\n"
        if constants := _COMPILED_ENUM.fullmatch(api.docstring.strip()):
            blocks += [forms.ENUM, "\n".join(f"- ``{name}``" for name in constants[1].split())]
            blocks += [_title(forms.HEADINGS["parameters"], forms.SECTION_UNDERLINE), f"    - {forms.ENUM_VALUE}"]
            return "\n\n".join(blocks) + "\n"
        blocks += self._part(api, is_member=False)
        for section, kind in _MEMBER_SECTIONS.items():
            if texts := [self.member(member, forms.MEMBER_UNDERLINE) for member in members if member.kind == kind]:
                blocks += [_title(forms.HEADINGS[section], forms.SECTION_UNDERLINE), *texts]
        if not any(own_docstring(one, self.source).section("examples") for one in (api, *members)):
            self.slips.append(Msg("英文文档中没有代码示例", "the docstring has no example"))
        return "\n\n".join(blocks) + "\n"

    def member(self, api: Api, underline: str) -> str:
        short, params = short_name(api.name), brackets(api)
        title = _title(short + escape(params) if params else escape(short), underline)
        return "\n\n".join([title, *self._part(api, is_member=True)])

    def _part(self, api: Api, *, is_member: bool) -> Iterator[str]:
        doc = own_docstring(api, self.source)
        translator = self._translator(api, doc, is_member=is_member)
        carrier = Carrier(translator, self.origins)
        passages = [_with_own_name(passage, api) for passage in doc.passages if not _is_own_name(passage, api)]
        calls = _paragraphs_under(_CALL_PARAMETERS, passages)
        outputs = _paragraphs_under(_OUTPUTS, _after_examples(doc, passages))
        blocks, leads = _running_text(doc, [one for one in passages if one not in (*calls, *outputs)], carrier)
        # The Overview takes the first paragraph, so that comes before any note.
        first = next((block for block in blocks if not (block.startswith(".. ") or _LIST.match(block))), None)
        first = None if _ONLY_LEADS_IN.match(doc.summary) else first
        yield first or UNDESCRIBED
        yield from (block for block in blocks if block is not first)
        if inherited := self._text_of_base(api):
            yield from (forms.OF_THE_BASE, *(block for passage in inherited for block in carrier.passage(passage)))
        if others := other_signatures(api):
            yield forms.OTHER_SIGNATURES.format("、".join(others))
        if depends_on_build(api):
            yield forms.BY_BUILD

        shapes = (with_bullets(one.text) for one in passages if one.kind == "shape")
        result = next((one.text for one in passages if one.kind == "returns"), "")
        called_with = _CALL_PARAMETERS.sub("", "\n\n".join(one.text for one in calls))
        examples = list(example_blocks(self.source, api, leads, translator.slips))
        lists = parameter_lists(api, passages, carrier, is_member=is_member)
        outcome = (block for one in outputs for block in carrier.passage(one))
        sections = {
            **{forms.HEADINGS[kind]: body for kind, body in lists.items()},
            forms.CALL_PARAMETERS: [indent("\n".join(carrier.text(called_with.strip())), "    ")],
            forms.HEADINGS["shape"]: [block for text in shapes for block in carrier.text(text)],
            forms.HEADINGS["returns"]: result_blocks(self.source, result, carrier),
            forms.HEADINGS["example"]: examples and [*examples, *outcome],
        }
        for word, body in sections.items():
            if any(body):
                yield f"**{word}**" if is_member else _title(word, forms.SECTION_UNDERLINE)
                yield from body
        if untyped := ", ".join(translator.untyped):
            translator.slips.append(
                Msg(f"请补上 {untyped} 的类型", f"add the type of {untyped}: the source gives none")
            )
        named = Msg("{name}：{slip}", "{name}: {slip}")
        self.slips += (
            named.format(name=short_name(api.name), slip=one) if is_member else one for one in translator.slips
        )

    def _text_of_base(self, api: Api) -> list[Passage]:
        """The English page of a class with no docstring shows that of its base. Layer's says nothing of a layer."""
        layer = self.source.lookup(paths.LAYER).api
        if api.kind != "class" or not api.docstring_inherited or (layer and layer.docstring == api.docstring):
            return []
        return [passage for passage in docstring_of(api).passages if passage.kind in ("summary", "description")]

    def _translator(self, api: Api, doc: Docstring, *, is_member: bool) -> Translator:
        """A member's text may well speak of the parameters of its class."""
        declared = declared_names(api, doc)
        if is_member:
            return Translator(self.memory, self.context, api, self.path, declared)
        absent = AbsentParameters(self.source, api, known_names(api))
        return Translator(self.memory, self.context, api, self.path, declared, absent)


def _paragraphs_under(heading: re.Pattern[str], passages: list[Passage]) -> list[Passage]:
    """What stands under a heading that napoleon does not know is read as description."""
    rest = dropwhile(lambda one: not heading.match(one.text), passages)
    return list(takewhile(lambda one: one.kind == "description", rest))


def _after_examples(doc: Docstring, passages: list[Passage]) -> list[Passage]:
    examples = doc.section("examples")
    return [one for one in passages if examples and one.line > doc.line_of(examples.first)]


def _running_text(
    doc: Docstring, passages: list[Passage], carrier: Carrier
) -> tuple[list[str], dict[Example, list[str]]]:
    """Return the blocks of the description, and those that introduce an example."""
    running = _rejoined(one for one in passages if one.kind in _RUNNING_TEXT or one.label == "literal")
    blocks: list[str] = []
    leads = {}
    examples: dict[int | None, Example] = {example.number: example for example in doc.examples}
    for passage, following in zip_longest(running, running[1:]):
        number = introduced_block(doc, passage) if passage.kind != "note" else None
        example = examples.get(number)
        if example and example.in_examples and passage.kind != "summary":
            leads[example] = list(carrier.passage(passage))
        elif example and not example.in_examples:
            blocks += [*carrier.passage(passage), *pseudo_code(example)]
        elif number and not example and passage.kind == "description":
            carrier.translator.slips.append(_EMPTY_BLOCK)
        else:
            blocks += carrier.passage(_rightly_ended(passage, following))
    for passage in (one for one in passages if one.label == "examples"):
        if (example := examples.get(introduced_block(doc, passage))) and example.in_examples:
            leads[example] = list(carrier.passage(passage))
    return [*blocks, *worked_examples(doc, carrier), *_other_sections(passages, carrier)], leads


def _other_sections(passages: list[Passage], carrier: Carrier) -> Iterator[str]:
    """Pages have no heading for these, so they end the description."""
    for passage in passages:
        lead = forms.OTHER_SECTIONS.get(passage.label.removesuffix("s")) if passage.kind == "other" else None
        if lead and passage.text.strip(" .") != "None" and (blocks := carrier.text(with_bullets(passage.text))):
            yield from (lead, *blocks)


def _rightly_ended(passage: Passage, following: Passage | None) -> Passage:
    """A colon leads to a formula. It must not lead to the list of parameters, or to a picture that is left out."""
    if passage.kind not in ("summary", "description"):
        return passage
    if passage.kind == "summary" and (bold := re.fullmatch(r"\*\*([^*]+)\*\*", passage.text)):
        return passage._replace(text=bold[1])
    if following and following.kind == "formula" and _RUNS_ON.search(passage.text):
        return passage._replace(text=passage.text + ":")
    if not passage.text.endswith(":"):
        return passage
    if following is None:
        said = passage.text[: sentence_spans(passage.text)[-1].start]
        return passage._replace(text=said or (passage.text[:-1] + "." if passage.kind == "summary" else ""))
    if passage.kind == "summary" and following.kind == "description" and following.text.endswith(":"):
        return passage._replace(text=passage.text[:-1] + ".")
    return passage


def _with_own_name(passage: Passage, api: Api) -> Passage:
    """A class that is exported under another name speaks of itself by the one that users never see."""
    inner = short_name(api.defined_as)
    if api.kind != "class" or inner == short_name(api.name):
        return passage
    return passage._replace(text=re.sub(rf"(?<![\w.]){inner}\b", short_name(api.name), passage.text))


def documented_members(source: Source, owner: Api) -> list[Api]:
    names = [member.name for member in source.members(owner.name) if member.own] if owner.kind == "class" else []
    found = [api for name in names if (api := source.lookup(f"{owner.name}.{name}").api) and api.docstring]
    if owner.name == paths.LAYER:
        return found
    # Each layer's `forward` inherits a docstring that says nothing of that layer.
    inherited = {base.docstring for name in names if (base := source.lookup(f"{paths.LAYER}.{name}").api)}
    return [api for api in found if api.docstring not in inherited]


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
    return passage.kind == "summary" and passage.text.strip("*").partition("(")[0] == short_name(api.name)
