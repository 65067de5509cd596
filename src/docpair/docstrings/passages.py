"""Cut a docstring into passages, as `pages` cuts a Chinese page."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from docpair.conventions.model import PassageKind
from docpair.docstrings.entries import Listed
from docpair.docstrings.sections import Section
from docpair.rst import Block, Document, TooDeepError
from docpair.rst.blocks import ADMONITIONS, CODE_DIRECTIVES
from docpair.text.span import Lines, Span

_VERSION_NOTES = frozenset({"deprecated", "versionadded", "versionchanged"})
_PYTHON = frozenset({"python", "pycon", "py", "python3"})
_NOTE_LABELS = {"notes": "note", "notice": "note", "warnings": "warning"}


class Cut(NamedTuple):
    """A passage, by its span in the docstring's text."""

    kind: PassageKind
    span: Span
    label: str = ""
    names: tuple[str, ...] = ()


def cut_passages(lines: Lines, text: str, sections: Iterable[tuple[Section, Span, list[Listed]]]) -> list[Cut]:
    """`sections` has each section with the span of its body and the parameters that it lists."""
    cuts: list[Cut] = []
    done = 0
    opening = None
    for section, body, listed in sections:
        cuts += _running_text(text, Span(done, lines.starts[section.first]))
        if opening is None and section.kind != "note":
            opening = len(cuts)
        cuts += _section(lines, text, section, body, listed)
        done = lines.starts[section.end]
    cuts += _running_text(text, Span(done, len(text)))
    for index, cut in enumerate(cuts[:opening]):
        if cut.kind == "description":
            cuts[index] = cut._replace(kind="summary")
            break
    return cuts


def _section(lines: Lines, text: str, section: Section, body: Span, listed: list[Listed]) -> Iterator[Cut]:
    title = section.title.lower()
    match section.kind:
        case "parameters" | "keywords":
            for entry, first, last, column in listed:
                yield Cut("param", Span(lines.starts[first] + column, lines.starts[last + 1] - 1), names=entry.names)
        case "returns" | "shape":
            yield Cut(section.kind, body)
        case "note":
            yield Cut("note", body, _NOTE_LABELS.get(title, title))
        case "examples":
            rows = Span(lines.starts[section.first + 1], body.end)
            yield from (
                Cut("other", cut.span, "examples") for cut in _running_text(text, rows) if cut.label != "literal"
            )
        case _:
            yield Cut("other", body, title)


def _running_text(text: str, span: Span) -> list[Cut]:
    part = span.of(text)
    if not part.strip():
        return []
    try:
        doc = Document(part)
    except TooDeepError:
        return [Cut("description", span)]
    cuts = _blocks(doc, doc.top)
    return [cut._replace(span=Span(span.start + cut.span.start, span.start + cut.span.end)) for cut in cuts]


def _blocks(doc: Document, blocks: Sequence[Block]) -> list[Cut]:
    cuts: list[Cut] = []
    for block in blocks:
        previous = block.previous.kind if block.previous else None
        if block.kind == "item" and previous == "item" and cuts:
            cuts[-1] = Cut("description", Span(cuts[-1].span.start, block.span.end))
        elif block.kind in ("paragraph", "term", "item", "line"):
            cuts.append(Cut("description", block.span))
        elif block.kind in ("quote", "definition"):
            inner = _blocks(doc, block.children)
            # Most of these are a paragraph whose later rows are indented.
            if block.kind == "definition" and cuts and block.children[0].kind in ("paragraph", "term"):
                cuts[-1] = Cut("description", Span(cuts[-1].span.start, inner.pop(0).span.end))
            cuts += inner
        elif block.kind in ("table", "literal") and not block.span.of(doc.text).startswith(">>>"):
            cuts.append(Cut("other", block.span, "literal"))
        elif block.kind == "directive":
            cuts += _directive(doc, block)
    return cuts


def _directive(doc: Document, block: Block) -> Iterator[Cut]:
    content = Span(block.text.start, block.span.end)
    body = Span(min(doc.lines.starts[block.body], block.span.end), block.span.end)
    if block.name in ADMONITIONS or block.name in _VERSION_NOTES:
        yield Cut("note", content, block.name)
    elif block.name == "admonition":
        yield Cut("note", body, "note")
    elif block.name == "math":
        has_options_only = content.of(doc.text).lstrip().startswith(":") and body.start < body.end
        yield Cut("formula", body if has_options_only else content)
    elif block.name in CODE_DIRECTIVES and doc.argument(block).of(doc.text) not in _PYTHON:
        yield Cut("other", body, "literal")
    elif block.name.endswith("table"):
        yield Cut("other", block.span, "literal")
