"""The legends that a page and its API's docstring refer to."""

import re
from typing import NamedTuple

from docpair.conventions import legends, paths
from docpair.docstrings import docstring_of
from docpair.pages.page import Page
from docpair.pages.toctree import resolve
from docpair.rules._signatures import api_of
from docpair.rules.base import Context
from docpair.text.span import Span


class PageFigure(NamedTuple):
    """`path` is in the tree, also where the page gives the tree's URL."""

    span: Span
    path: str


class DocstringFigure(NamedTuple):
    address: str
    place: str


def page_figures(page: Page) -> list[PageFigure]:
    found = []
    for image in page.doc.directives("image", "figure"):
        span = page.doc.argument(image)
        address = "".join(span.of(page.text).split())
        if legends.is_legend(address, paths.api_name(page.path)):
            path = address.removeprefix(legends.DOCS_URL) if "://" in address else resolve(page.path, address)
            found.append(PageFigure(span, path))
    return found


def docstring_figures(page: Page, context: Context) -> list[DocstringFigure] | None:
    """Return None if the docstring is not known."""
    api = api_of(page, page.parts[0], context)
    if api is None or not api.docstring or api.documentation.partial:
        return None
    text, doc = api.docstring, docstring_of(api)
    matches = re.finditer(legends.IMAGE_LINE, text) if "image::" in text or "figure::" in text else ()
    return [
        DocstringFigure(match[2], f"{doc.file}:{doc.line_of(doc.lines.number(match.start()) - 1)}")
        for match in matches
        if legends.is_legend(match[2], paths.api_name(page.path))
    ]
