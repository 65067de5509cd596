"""Write pages as static HTML."""

import posixpath
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from docpair.cache import digest
from docpair.preview.addresses import Addresses, official_address
from docpair.preview.files import html_path
from docpair.preview.layout import Switches, View, list_view, page_html
from docpair.preview.site import Site
from docpair.text.files import write_atomic
from docpair.text.messages import Msg, UserError
from docpair.workspace import Workspace

INDEX = "index.html"
_IMAGES = "_images"


def export(workspace: Workspace, pages: Sequence[str], folder: Path, switches: Switches) -> list[Path]:
    """Return the file of each page. A link to a page that is not among them leads to the official site."""
    names = _file_names(pages)
    images: dict[str, bytes] = {}

    def page_address(page: str) -> str:
        return "./" + quote(names[page], errors="replace") if page in names else official_address(page)

    def image_address(path: str) -> str:
        data = b""
        with suppress(UserError):
            data = site.files.image(path)
        stem, suffix = posixpath.splitext(posixpath.basename(path))
        if suffix.lower() == ".svg":
            # As a file of its own it could be opened as a document, with no policy to stop its scripts.
            return "data:image/svg+xml;base64," + b64encode(data).decode()
        name = f"{_IMAGES}/{stem}-{digest(data)[:8]}{suffix}"
        images[name] = data
        return quote(name, errors="replace")

    def write(name: str, view: View) -> None:
        write_atomic(folder / name, page_html(view, switches, live=False).encode(errors="replace"))

    site = Site(workspace, Addresses(page_address, image_address))
    for page in pages:
        pieces = site.pieces(page, "all" if switches.english else "brief")
        notes = site.notes(page) if switches.findings else None
        write(names[page], View(site.labels.title_of(page) or page, pieces, page, notes))
        while images:
            name, data = images.popitem()
            write_atomic(folder / name, data)
    if len(pages) > 1:
        links = [(page_address(page), site.labels.title_of(page), page) for page in pages]
        write(INDEX, list_view(Msg("预览", "Preview"), Msg(f"共 {len(pages)} 个页面。", f"{len(pages)} pages."), links))
    return [folder / names[page] for page in pages]


def _file_names(pages: Sequence[str]) -> dict[str, str]:
    """Name each file after its page. Pages of the same name get their folders too: `api.paddle.Overview_cn.html`."""
    short = {page: html_path(posixpath.basename(page)) for page in pages}
    taken = Counter(name.lower() for name in [*short.values(), *[INDEX] * (len(pages) > 1)])
    names = {}
    for page, name in short.items():
        if taken[name.lower()] > 1:
            name = html_path(page).replace("/", ".")
            while taken[name.lower()]:
                name = name.removesuffix(".html") + "_.html"
            taken[name.lower()] += 1
        names[page] = name
    return names
