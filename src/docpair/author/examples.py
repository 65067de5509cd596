"""A draft's examples. One that the page has to hold itself is mended where that is certain, and else left out."""

import re
import sys
from collections.abc import Iterator
from textwrap import dedent

from docpair.author.description import Carrier, verbatim
from docpair.author.names import depends_on_build, own_docstring
from docpair.conventions import forms
from docpair.conventions.model import Passage
from docpair.conventions.paths import PACKAGE, short_name
from docpair.docstrings import Docstring, Example, copied_example
from docpair.rules.docstring._examples import bare_code, code_of, used_names
from docpair.rules.writing.code import code_of_api
from docpair.rules.writing.usable_examples import why_it_fails, why_unusable
from docpair.source import Api, Source
from docpair.text.messages import Msg

# Prompts right below the heading, with no directive, and all rows that are indented as far.
_BARE_EXAMPLE = re.compile(r"(?m)^ *Examples?: *\n+(?P<code>(?P<margin> +)>>> .*(?:\n+(?P=margin).*)*)")
_PYTHON_BLOCK = r"code-block::\s*(?:python|pycon)"
_MISSPELT_PACKAGE = re.compile(rf"(?<![\w.'\"/]){PACKAGE.capitalize()}(?=(?:\.\w+)+\()")

_LEFT_OUT = Msg("略去了一个示例：{cause}", "left out an example: {cause}")
_COPIED = Msg("请在英文文档中修正示例：{cause}", "mend the docstring's example: {cause}")
_MENDED = Msg("修正了示例中的笔误，英文文档中也请修正", "mended a slip in an example; mend the docstring too")


def introduced_block(doc: Docstring, passage: Passage) -> int | None:
    """Return the number of the block of Python that a passage leads up to. One without code is no `Example`."""
    last_row = re.escape(passage.text.rpartition("\n")[2].strip())
    lead = re.search(rf"{last_row}\s+\.\. +(?={_PYTHON_BLOCK})", doc.text) if passage.text.endswith(":") else None
    return len(re.findall(_PYTHON_BLOCK, doc.text[: lead.end()])) + 1 if lead else None


def pseudo_code(example: Example) -> Iterator[str]:
    """Python within the description only explains, and the page has it as text."""
    return verbatim(code_of(example.code.split("\n")))


def worked_examples(doc: Docstring, carrier: Carrier) -> Iterator[str]:
    """Under `Example:` a docstring may also work out a case on paper, ahead of its parameters."""
    parameters = doc.section("parameters")
    for section in (one for one in doc.sections if one.kind == "examples"):
        body = doc.body(section) if parameters and section.end <= parameters.first else ""
        if not re.search(f">>>|{_PYTHON_BLOCK}", body) and (blocks := carrier.text(body)):
            yield from (forms.FOR_EXAMPLE, *blocks)


def example_blocks(source: Source, api: Api, leads: dict[Example, list[str]], slips: list[Msg]) -> Iterator[str]:
    """Where the official build knows none of the API's names, it cannot copy: the code stands on the page."""
    blocks = own_docstring(api, source).examples
    examples = [example for example in blocks if example.in_examples]
    if not blocks and not api.docstring_inherited and (bare := _BARE_EXAMPLE.search(api.docstring)):
        yield from _on_the_page(source, api, dedent(bare["code"]), "python", slips)
    own = api.defined_as if depends_on_build(api) else api.name
    found = copied_example(source, own)
    name = found.public_name if found.status == "not-public" else own
    for example in examples:
        target = name if len(examples) == 1 else f"{name}:{_block_name(example, blocks)}"
        written = []
        if name is None:
            written = _on_the_page(source, api, example.code, example.language, slips)
        elif target and copied_example(source, target).status == "found":
            written = [f"{forms.COPY_FROM} {target}"]
            if cause := why_it_fails(source, example.code):
                slips.append(_COPIED.format(cause=cause))
        yield from (*leads.get(example, ()), *written) if written else ()


def _block_name(example: Example, blocks: tuple[Example, ...]) -> str:
    is_unique = example.name and sum(other.name == example.name for other in blocks) == 1
    return str(example.name if is_unique else example.number)


def _on_the_page(source: Source, api: Api, code: str, language: str, slips: list[Msg]) -> list[str]:
    owner = source.lookup(api.name.rpartition(".")[0]).api
    # A member's example starts from its class.
    own = owner if owner and owner.kind == "class" else api
    mended = _with_own_api(source, own, _with_real_names(source, own, code))
    mended = _with_imports(_with_keywords(api, mended))
    if cause := why_unusable(source, api, mended):
        slips.append(_LEFT_OUT.format(cause=cause))
        return []
    if mended != code:
        slips.append(_MENDED)
    return list(verbatim(mended, language))


def _statements(code: str) -> str:
    return bare_code(code_of(code.split("\n")))


def _with_real_names(source: Source, own: Api, code: str) -> str:
    """An absent name that ends as one of the API's own module does is that one, under a path that has changed."""
    code = _MISSPELT_PACKAGE.sub(PACKAGE, code)
    module = own.name.rpartition(".")[0]
    for name, (_, written) in used_names(_statements(code)).items():
        meant = f"{module}.{short_name(name)}"
        if name == written and source.lacks(name) and source.lookup(meant).api:
            code = re.sub(rf"\b{re.escape(name)}(?=\()", meant, code)
    return code


def _with_own_api(source: Source, own: Api, code: str) -> str:
    """An example that calls only a namesake from another module was copied from there."""
    used = used_names(_statements(code))
    namesakes = {name: source.lookup(name).api for name in used if short_name(name) == short_name(own.name)}
    if any(one is None or _leads_to(source, one, own) for one in namesakes.values()):
        return code
    for name in (name for name in namesakes if used[name][1] == name):
        code = re.sub(rf"\b{re.escape(name)}(?=\()", own.name, code)
    return code


def _leads_to(source: Source, namesake: Api, own: Api) -> bool:
    """It may be the same function on another build, or a wrapper that users are meant to call."""
    calls_on = re.search(rf"(?<!def )(?<!class )\b_?{short_name(own.name)}\(", code_of_api(source, namesake))
    return namesake.defined_as == own.defined_as or depends_on_build(namesake) or bool(calls_on)


def _with_imports(code: str) -> str:
    """Import each standard module that the example calls, and names nowhere else."""
    python = _statements(code)
    called = sys.stdlib_module_names.intersection(re.findall(r"(?<![\w.])(\w+)\.\w+\(", python))
    lacking = (name for name in sorted(called) if not re.search(rf"(?<![\w.]){name}\b(?!\.)|import {name}\b", python))
    prompt = ">>> " if code.startswith(">>>") else ""
    return "".join(f"{prompt}import {name}\n" for name in lacking) + code


def _with_keywords(api: Api, code: str) -> str:
    """`shard(model, mesh)` was written before `mesh` became keyword-only."""
    for param in api.call_params or ():
        if param.kind == "KEYWORD_ONLY":
            last_argument = rf"(\b{short_name(api.name)}\((?:[\w.]+, )+){param.name}\)"
            positional = sum(one.kind.startswith("POSITIONAL") for one in api.call_params or ())
            for call in re.findall(last_argument, code):
                if call.count(",") == positional:
                    code = code.replace(f"{call}{param.name})", f"{call}{param.name}={param.name})")
    return code
