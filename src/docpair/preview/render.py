"""The one way from markup to the reader: render it, make it safe, and remember what it rests on."""

from collections.abc import Callable
from typing import NamedTuple

from docpair.cache import digest
from docpair.preview.addresses import Addresses, image_address, link_address
from docpair.preview.files import Files
from docpair.preview.labels import Labels, Link
from docpair.preview.rest import Rendered, Text, render_rest
from docpair.preview.safety import clean
from docpair.preview.scope import Scope
from docpair.preview.writer import error_html
from docpair.text.messages import Msg


class Piece(NamedTuple):
    """Safe HTML. `key` changes with it, and its `data-line` attributes count from `line_offset`.

    It has `moved` by so many lines since its errors were given their numbers, which the page's script corrects.
    """

    html: str
    key: str
    line_offset: int = 0
    moved: int = 0


def piece_of(html: str, line_offset: int = 0) -> Piece:
    return Piece(html, digest(html.encode(errors="replace")), line_offset)


class Kept(NamedTuple):
    """`alone` is as in `Rendered`, and `links` has each label that was looked up, in the language of `english`."""

    piece: Piece
    alone: bool
    english: bool
    links: dict[str, Link | None]


class Renderer:
    """Renders text as if it stood on the page at `path`, in one state of the tree's files."""

    def __init__(self, files: Files, labels: Labels, addresses: Addresses) -> None:
        self.files = files
        self.labels = labels
        self._addresses = addresses

    def rest(self, text: Text, path: str, *, english: bool) -> Kept:
        return self._render(lambda scope: render_rest(text, scope), path, english, text.line_offset)

    def markdown(self, text: str, path: str, *, english: bool) -> Kept:
        from docpair.preview.markdown import render_markdown

        return self._render(lambda scope: Rendered(render_markdown(text, scope), alone=False), path, english, 0)

    def links_hold(self, kept: Kept) -> bool:
        return all(self.labels.find(label, kept.english) == link for label, link in kept.links.items())

    def _render(self, render: Callable[[Scope], Rendered], path: str, english: bool, line_offset: int) -> Kept:
        scope = Scope(path, self.files, self.labels, english)
        try:
            html, alone = render(scope)
        except Exception as error:  # docutils has assertions that odd markup can trip.
            cause = f"{type(error).__name__}: {error}"[:300]
            message = Msg(f"{path}：无法渲染（{cause}）", f"{path}: cannot be rendered ({cause})")
            html, alone = error_html(str(message)), False
        html = clean(
            html,
            lambda written: link_address(written, path, self.files, self._addresses),
            lambda written: image_address(written, path, self.files, self._addresses),
        )
        return Kept(piece_of(html, line_offset), alone, english, scope.links)
