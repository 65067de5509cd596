"""The links of a Markdown page.

markdown-it knows what is a link, but not where in a line it stands, and parsing the whole tree takes longer than all
other checks together. So a search finds every place that could be an address, and the parser is asked about the few
that matter: each gets a mark, and those whose mark comes out in a link are links.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import unescape
from html.parser import HTMLParser
from typing import TYPE_CHECKING

from docpair.conventions.site import DOMAIN
from docpair.pages.links import HTML_ATTRIBUTE, Link, LinkKind
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span, apply_edits

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_PLAIN = r"(?:[^\s()\\\]]|\](?![(:])|\\.)"
_DESTINATION = lazy(
    rf"""(?x) \] (?: \( | : ) [ \t]* (?:\n[ \t>]*)?
    (?: < (?P<pointed> [^<>\n]{{1,2000}} ) (?=>)
      | (?P<plain> (?: {_PLAIN} | \( (?: {_PLAIN} | \( {_PLAIN}{{0,200}} \) ){{0,200}} \) ){{1,2000}} ) )"""
)
_ATTRIBUTE = lazy(f"(?x){HTML_ATTRIBUTE}")
_BARE = lazy(rf"""(?P<url>https?://[\w.]{{0,4}}{DOMAIN}[!#-&*-;=?-Z_a-z~]*[\w/])""", re.ASCII)
_ESCAPE = lazy(r"\\([!-/:-@\[-`{-~])")
# Letters and digits, which change nothing for the parser. Before a scheme, they make a longer one.
_MARK = "zq{}qz"
_MARKED = lazy(r"zq([0-9]{1,7})qz")


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table")


def possible_links(text: str) -> list[Link]:
    """Return every link, and much that only looks like one. None has its kind yet."""
    links: dict[int, Link] = {}
    # Where two searches find the same place, the first knows better where the address ends.
    for pattern, hint in ((_DESTINATION, "]"), (_ATTRIBUTE, "<"), (_BARE, DOMAIN)):
        for found in pattern.finditer(text) if hint in text else ():
            group = found.lastgroup or 0
            start, written = found.start(group), found[group].rstrip()
            if written and start not in links:
                address = unescape(_ESCAPE.sub(r"\1", written) if pattern is _DESTINATION else written)
                links[start] = Link(address, Span(start, start + len(written)), is_own=pattern is _DESTINATION)
    return sorted(links.values(), key=lambda link: link.span)


def real_links(text: str, possible: Sequence[Link]) -> list[Link]:
    """Keep those that are links or images to the parser, and give each its kind."""
    if not possible:
        return []
    marks = [Edit.insert(link.span.start, _MARK.format(index)) for index, link in enumerate(possible)]
    kinds: dict[int, LinkKind] = {}
    for kind, address in _addresses(parser().parse(apply_edits(text, marks))):
        if mark := _MARKED.match(address.lstrip()):
            kinds.setdefault(int(mark[1]), kind)
    return [link._replace(kind=kinds[index]) for index, link in enumerate(possible) if index in kinds]


def _addresses(tokens: "Sequence[Token]") -> Iterator[tuple[LinkKind, str]]:
    in_link = False
    for token in tokens:
        if token.type == "inline":
            yield from _addresses(token.children or ())
        elif token.type == "image":
            yield "image", str(token.attrs["src"])
        elif token.type in ("link_open", "link_close"):
            in_link = token.type == "link_open"
            yield "link", str(token.attrs.get("href", ""))
        elif token.type in ("html_block", "html_inline"):
            tags = _Tags()
            tags.feed(token.content)
            yield from tags.addresses
        elif token.type == "text" and not in_link:
            # A reader will follow an address of the site, whether or not it can be clicked.
            marks = _MARKED.finditer(token.content)
            yield from (("link", mark[0]) for mark in marks if _BARE.match(token.content, mark.end()))


class _Tags(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.addresses: list[tuple[LinkKind, str]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        kind: LinkKind = "image" if tag == "img" else "link"
        self.addresses += [(kind, value) for name, value in attrs if name in ("href", "src") and value]

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Before Python 3.13, `<![` with an unknown word after it raises an error. A browser takes it for a comment."""
        return self.parse_bogus_comment(i)
