"""Point every reference to a label at its new name: in prose, in tables of any kind and in Markdown."""

import re
from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rst.blocks import CODE_DIRECTIVES
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

# Where a label's name starts in a role of reST or MyST, with a title or without.
_ROLE = r"(?::(?:ref|any|numref):|\{(?:ref|any|numref)\})`(?:[^`]{0,300}<)?\s*"
_ROLE_BEHIND = r"`(?=[^`]{1,300}`:(?:ref|any|numref):)(?:[^`]{0,300}<)?"
_MARKDOWN_LINK = r"\]\(<?#?|\]: *#?|<project:#"
# A fence holds code unless it names a directive or holds reST.
_MARKDOWN_CODE = lazy(r"^ *(?P<fence>```+|~~~+)(?P<info>[^`\n]*)\n.*?^ *(?P=fence)[ \t]*$", re.M | re.S)
# A role is matched first, so that its backquotes open no code span.
_MARKDOWN_INLINE = lazy(r"[}:]`[^`]+`|(?P<code>(?P<ticks>`+)(?!`)[^\n]+?(?<!`)(?P=ticks)(?!`))")


def relabel_markdown(text: str, old: str, new: str) -> list[Edit]:
    fences = _MARKDOWN_CODE.finditer(text)
    code = [Span(*fence.span()) for fence in fences if not re.match(r"\s*(?:eval_rst|\{(?!code))", fence["info"])]
    code += [Span(*found.span()) for found in _MARKDOWN_INLINE.finditer(text) if found["code"]]
    names = _names(text, f"{_ROLE}|{_MARKDOWN_LINK}", old)
    return [Edit(span, new) for span in names if not _is_within(span, code)]


def relabel_page(page: Page, old: str, new: str) -> list[Edit] | None:
    """Return None if a reference stands in a table whose columns cannot be kept in line."""
    doc = page.doc
    quoted = [block.span for block in (*doc.all("literal"), *doc.all("comment"), *doc.directives(*CODE_DIRECTIVES))]
    quoted += [inline.span for inline in doc.inlines if inline.kind == "literal"]
    names = (span for span in _names(page.text, f"{_ROLE}|{_ROLE_BEHIND}", old) if span.of(page.text) != new)
    return doc.keep_columns([Edit(span, new) for span in names if not _is_within(span, quoted)])


def _names(text: str, opening: str, label: str) -> Iterator[Span]:
    name = re.escape(label).replace("_", r"\\?_")
    for found in re.finditer(rf"(?:{opening})({name})(?= *(?:[>`)]|$)| +\"[^\"\n]*\" *(?:\)|$))", text, re.I | re.M):
        yield Span(*found.span(1))


def _is_within(span: Span, others: list[Span]) -> bool:
    return any(other.start <= span.start < other.end for other in others)
