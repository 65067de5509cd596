"""Cut a Markdown page into passages, as `PassageReader` cuts a guide."""

from docpair.conventions.model import Passage, PassageKind
from docpair.pages.markdown import parser
from docpair.text.span import Lines, Span

# The kind and label of each block that is a passage.
_BLOCKS: dict[str, tuple[PassageKind, str]] = {
    "heading_open": ("other", "title"),
    "paragraph_open": ("description", ""),
    "list_item_open": ("description", ""),
    "table_open": ("other", "literal"),
    "fence": ("other", "literal"),
    "code_block": ("other", "literal"),
}


def markdown_passages(text: str) -> list[Passage]:
    lines = Lines(text)
    passages: list[Passage] = []
    for token in parser().parse(text):
        if token.type in _BLOCKS and token.map and not (passages and token.map[0] < passages[-1].end_line):
            first, last = token.map[0] + 1, token.map[1]
            span = Span(lines.span(first).start, lines.span(last).end)
            kind, label = _BLOCKS[token.type]
            passages.append(Passage(kind, span.of(text).strip("# \n"), span, first, last, label=label))
    return passages
