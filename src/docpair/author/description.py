"""Carry the running text of a docstring over to the page, with its formulas, notes and lists."""

import re
from collections.abc import Iterable, Iterator
from textwrap import dedent, indent

from docpair.rst import Block, Document, TooDeepError
from docpair.rst.blocks import ADMONITIONS, CODE_DIRECTIVES
from docpair.rules.writing.markup import is_sound_formula
from docpair.rules.writing.translator import Translator

_NOTE = re.compile(r"\**(note|notice|warning)s?\**:\**", re.I)


def carry_over(text: str, translator: Translator) -> list[str]:
    """Return the blocks for the page. Nesting is kept only for notes, since docstrings indent at random."""
    try:
        doc = Document(dedent(text.expandtabs()))
    except TooDeepError:
        return [translator.paragraph(text)]
    return list(_blocks(doc, doc.top, translator))


def _blocks(doc: Document, blocks: Iterable[Block], translator: Translator) -> Iterator[str]:
    for block in blocks:
        text, previous = block.text.of(doc.text), block.previous
        if block.kind == "term" and _NOTE.fullmatch(text):
            continue
        if block.kind in ("paragraph", "term", "title", "line"):
            yield from filter(None, [translator.paragraph(text)])
        elif block.kind == "definition" and previous and (note := _NOTE.fullmatch(previous.text.of(doc.text))):
            yield from _admonition(note[1].lower().replace("notice", "note"), _blocks(doc, block.children, translator))
        elif block.kind in ("quote", "definition"):
            yield from _blocks(doc, block.children, translator)
        elif block.kind == "item":
            if inner := "\n\n".join(_blocks(doc, block.children, translator)):
                yield "- " + indent(inner, "  ")[2:]
        elif block.kind in ("literal", "table"):
            yield from _verbatim(_lines(doc, block.first, block.last))
        elif block.kind == "directive":
            yield from _directive(doc, block, translator)


def _directive(doc: Document, block: Block, translator: Translator) -> Iterator[str]:
    """A picture is left out: its file is not in the docs tree, or its labels are English."""
    if block.name in ADMONITIONS:
        yield from _admonition(block.name, _blocks(doc, block.children, translator))
    elif block.name == "math":
        rows = doc.text[block.text.start : block.span.end].strip().split("\n")
        formula = "\n".join(row.strip() for row in rows if not re.match(r" *:\w+:", row)).strip()
        if is_sound_formula(formula, translator.context):
            yield ".. math::\n\n" + indent(formula, "    ")
        else:
            yield from _verbatim(formula)
    elif block.name in CODE_DIRECTIVES:
        rows = _lines(doc, block.first + 1, block.last).split("\n")
        yield from _verbatim(dedent("\n".join(row for row in rows if not row.strip().startswith(":name:"))))


def _admonition(name: str, blocks: Iterable[str]) -> Iterator[str]:
    if body := "\n\n".join(blocks):
        yield f".. {name}::\n\n" + indent(body, "    ")


def _verbatim(text: str) -> Iterator[str]:
    if text.strip():
        yield ".. code-block:: text\n\n" + indent(text.strip("\n"), "    ")


def _lines(doc: Document, first: int, last: int) -> str:
    return dedent("\n".join(row.rstrip() for row in doc.rows[first : last + 1]))
