"""What a `:ref:` can reach in one file: its labels and, as on the official site, its section titles.

The tree's index, the preview and the editor all go by this. A label quoted in code is none.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docpair.pages.page import Page, scan_page
from docpair.rst import Block, label_key
from docpair.rst.blocks import CODE_DIRECTIVES
from docpair.rst.names import title_key
from docpair.text.patterns import lazy
from docpair.text.span import Span

_CAPTIONED = ("csv-table", "list-table", "table", "rubric")
_MARKERS = lazy(r"\\(.)|``|\*\*(?=\w)|(?<=\w)\*\*")
_MARKDOWN_LINE = lazy(
    r"""\n (?: [ \t>]* (?P<fence> `{3,} (?=[^`\n]*$) | ~{3,} ) (?P<language> [^\n]* )
             | \( (?P<label> [^\s()]+ ) \)= [ \t]*$
             | \#{1,6} [ \t]+ (?P<title> [^\s\#] (?: [^\n]* [^\s\#] )? ) )""",
    re.VERBOSE | re.MULTILINE,
)
_LABEL_OPENING = ".. _"
_LABEL_IN_CELL = lazy(r"(?<![^\s|])\.\. _([\w.-]+):(?= *(?:\||$))", re.MULTILINE)
_NOT_REST = CODE_DIRECTIVES | {"raw", "math", "parsed-literal"}
# Each level is scanned anew.
_DEEPEST = 5
REST_FENCES = ("eval_rst", "{eval-rst}")


class Target(NamedTuple):
    """`name` is as written, at `span`. `title` is what a reference shows: None if no title or caption follows."""

    name: str
    span: Span
    title: str | None


class Targets(NamedTuple):
    """Each by the key with which a reference finds it."""

    labels: dict[str, Target]
    sections: dict[str, Target]


def read_targets(path: str, text: str) -> Targets:
    """Raises `UserError` as `Page` does."""
    return _markdown_targets(text) if path.endswith(".md") else rest_targets(scan_page(path, text))


def rest_targets(page: Page, depth: int = 0) -> Targets:
    targets, labels = Targets({}, {}), set(page.labels)
    waiting: list[Block] = []
    for block in [*page.doc.blocks, None]:
        if block in labels:
            waiting.append(block)
            continue
        title = _caption(page, block) if block and (waiting or block.kind == "title") else None
        for label in waiting:
            name = Span(page.text.index("_", label.span.start) + 1, page.text.rfind(":", *label.span))
            targets.labels.setdefault(label_key(label.name), Target(label.name, name, title))
        if title and block and block.kind == "title":
            targets.sections.setdefault(title_key(block.text.of(page.text)), Target(title, block.text, title))
        waiting = []
    if page.text.count(_LABEL_OPENING) > len(page.doc.all("target")):
        for key, target in _inner_labels(page, depth):
            targets.labels.setdefault(key, target)
    return targets


def _inner_labels(page: Page, depth: int) -> Iterator[tuple[str, Target]]:
    """Yield the labels in drawn tables, and in directives that the scanner does not enter, such as a tab."""
    doc, text = page.doc, page.text
    for table in doc.all("table"):
        for found in _LABEL_IN_CELL.finditer(text, *table.span):
            yield label_key(found[1]), Target(found[1], Span(*found.span(1)), None)
    for block in doc.all("directive") if depth < _DEEPEST else ():
        if not block.children and block.body <= block.last and block.name not in _NOT_REST:
            body = Span(doc.lines.starts[block.body], block.span.end)
            if _LABEL_OPENING in body.of(text):
                yield from _moved(rest_targets(Page("body.rst", body.of(text)), depth + 1).labels, body.start)


def _moved(targets: dict[str, Target], shift: int) -> Iterator[tuple[str, Target]]:
    for key, target in targets.items():
        yield key, target._replace(span=Span(target.span.start + shift, target.span.end + shift))


def shown_title(written: str) -> str:
    return _MARKERS.sub(lambda found: found[1] or "", written).strip()


def _caption(page: Page, block: Block) -> str | None:
    if block.kind == "directive" and block.name == "figure" and block.children:
        written = block.children[0].text
    elif block.kind == "directive" and block.name in _CAPTIONED:
        written = page.doc.argument(block)
    elif block.kind in ("title", "term"):
        written = block.text
    else:
        return None
    return shown_title(written.of(page.text)) or None


def _markdown_targets(text: str) -> Targets:
    targets = Targets({}, {})
    # The key of the last label, and where its line ends.
    waiting, label_end = "", 0
    for kind, span in markdown_parts(text):
        written = span.of(text)
        if kind == "label":
            waiting, label_end = label_key(written), span.end + len(")=")
            targets.labels.setdefault(waiting, Target(written, span, None))
        elif kind == "title":
            targets.sections.setdefault(title_key(written), Target(written, span, written))
            if waiting and not text[label_end : span.start].strip(" \t\n#"):
                targets.labels[waiting] = targets.labels[waiting]._replace(title=written)
            waiting = ""
        elif kind == "rest":
            for ours, theirs in zip(targets, rest_targets(Page("fence.rst", written)), strict=True):
                for key, target in _moved(theirs, span.start):
                    ours.setdefault(key, target)
    return targets


def markdown_parts(text: str) -> Iterator[tuple[str, Span]]:
    """Yield each label and title outside the fences, and the body of each fence that holds reST."""
    opening = None
    # With a line break before the text, an offset in a match is one more than in the text.
    for line in _MARKDOWN_LINE.finditer("\n" + text):
        fence = line["fence"]
        if opening is None and fence:
            opening = line
        elif opening is None:
            kind = "label" if line["label"] else "title"
            yield kind, Span(line.start(kind) - 1, line.end(kind) - 1)
        elif fence and fence.startswith(opening["fence"]) and not line["language"].strip():
            if opening["language"].strip() in REST_FENCES:
                yield "rest", Span(opening.end(), line.start())
            opening = None
