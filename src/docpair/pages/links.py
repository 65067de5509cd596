"""The addresses that a page links or shows, in reST and in HTML tags."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from docpair.rst import Block, Document, Inline, label_key
from docpair.text.patterns import lazy
from docpair.text.span import Span

LinkKind = Literal["link", "image"]

HTML_ATTRIBUTE = (
    r"""\b(?i:href|src) \s*=\s* (?: "\s*(?P<double>[^"<>]*) | '\s*(?P<single>[^'<>]*) | (?P<bare>[^\s"'<>=]+) )"""
)

_HTML_ADDRESS = lazy(rf"(?x) <!--(?s:.*?)(?:-->|\Z) | {HTML_ATTRIBUTE}")
_IMAGE_SUBSTITUTION = lazy(r"\.\. +\|[^|\n]+\| +image:: +(\S+)")
_NAME = lazy(r"\w[\w -]*(?<!_)")
_TARGET_OPTION = lazy(r"\n\s*:target: +(\S+)")


class Link(NamedTuple):
    """`address` is as a browser gets it, and `span` is where it is written. Sphinx resolves one that `is_own`."""

    address: str
    span: Span
    kind: LinkKind = "link"
    is_own: bool = False


def rest_links(doc: Document) -> Iterator[Link]:
    text = doc.text
    for inline in doc.inlines:
        if inline.kind == "url":
            yield _written(text, inline.span)
        elif inline.kind == "link" and doc.renders(inline):
            yield from _unless_a_name(text, _in_brackets(text, inline))
        elif inline.role in ("doc", "download"):
            yield _written(text, _in_brackets(text, inline) or inline.content)._replace(is_own=True)
    for target in doc.all("target"):
        yield from _unless_a_name(text, target.text)
    for image in doc.directives("image", "figure"):
        yield _written(text, doc.argument(image))._replace(kind="image", is_own=True)
        yield from _image_target(text, image)
    for substitution in doc.all("substitution"):
        if found := _IMAGE_SUBSTITUTION.match(text, *substitution.span):
            yield Link(found[1], Span(*found.span(1)), "image", is_own=True)
            yield from _image_target(text, substitution)
    for raw in doc.directives("raw"):
        if doc.argument(raw).of(text).split()[:1] == ["html"]:
            yield from _html_links(text, raw.span)


def is_target_name(doc: Document, address: str) -> bool:
    """Tell whether an address is the name of another target of the page, which `` `intro <intro>`_ `` has not."""
    if not _NAME.fullmatch(address) or label_key(address) not in doc.names.links:
        return False
    name = re.escape(address)
    return not re.search(rf"`{name}\s+<{name}>|_{name}: +{name}$", doc.text, re.I | re.M)


def _written(text: str, span: Span) -> Link:
    """reST drops the white space from an address, unless a backslash stands before it."""
    written = span.of(text)
    start = span.start + len(written) - len(written.lstrip())
    address = " ".join("".join(piece.split()) for piece in written.split("\\ ")).replace("\\", "")
    return Link(address, Span(start, start + len(written.strip())))


def _in_brackets(text: str, inline: Inline) -> Span | None:
    start, end = inline.content
    opening = text.rfind("<", start, end)
    return Span(opening + 1, end - 1) if opening >= 0 and text[end - 1] == ">" else None


def _unless_a_name(text: str, span: Span | None) -> Iterator[Link]:
    """`name_` stands for another target."""
    written = span.of(text).strip() if span else ""
    if span and written and (not written.endswith("_") or written.endswith("\\_") or "://" in written):
        yield _written(text, span)


def _image_target(text: str, image: Block) -> Iterator[Link]:
    found = _TARGET_OPTION.search(text, *image.span)
    return _unless_a_name(text, Span(*found.span(1)) if found and not found[1].startswith("`") else None)


def _html_links(text: str, span: Span) -> Iterator[Link]:
    from html import unescape

    for found in _HTML_ADDRESS.finditer(text, *span):
        if found.lastgroup and (written := found[found.lastgroup].rstrip()):
            start = found.start(found.lastgroup)
            yield Link(unescape(written), Span(start, start + len(written)), "link" if found[0][0] in "hH" else "image")
