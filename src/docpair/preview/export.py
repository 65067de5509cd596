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
from docpair.preview.layout import Switches, list_view, page_html
from docpair.preview.site import Site
from docpair.preview.view import View
from docpair.processes import share_out
from docpair.text.files import write_atomic
from docpair.text.messages import Msg, UserError
from docpair.workspace import Workspace

INDEX = "index.html"
_IMAGES = "_images"
_PAGES_PER_PROCESS = 25
_PAGES_PER_TASK = 8


def export(
    workspace: Workspace, pages: Sequence[str], folder: Path, switches: Switches, kind: type[Site] = Site
) -> list[Path]:
    """Return the file of each page. A link to a page that is not among them leads to the official site."""
    writer = _Writer(kind, workspace, _file_names(pages), folder, switches)
    if len(pages) > 1:
        writer.write_index()
    with share_out(writer.write_pages, list(pages), per_process=_PAGES_PER_PROCESS, per_task=_PAGES_PER_TASK) as files:
        return [file for some in reversed([*files]) for file in some]


class _Writer:
    def __init__(
        self, kind: type[Site], workspace: Workspace, names: dict[str, str], folder: Path, switches: Switches
    ) -> None:
        self.names = names
        self._folder = folder
        self._switches = switches
        self._site = kind(workspace, Addresses(self._page_address, self._image_address))
        self._images: dict[str, bytes] = {}

    def write_pages(self, pages: list[str]) -> list[Path]:
        return [self._write_page(page) for page in pages]

    def _write_page(self, page: str) -> Path:
        english, findings = self._switches
        self._write(self.names[page], self._site.view(page, "all" if english else "brief", with_notes=findings))
        while self._images:
            name, data = self._images.popitem()
            write_atomic(self._folder / name, data)
        return self._folder / self.names[page]

    def write_index(self) -> None:
        links = [(self._page_address(page), self._site.title_of(page), page) for page in self.names]
        remark = Msg(f"共 {len(links)} 个页面。", f"{len(links)} pages.")
        self._write(INDEX, list_view(Msg("预览", "Preview"), remark, links))

    def _write(self, name: str, view: View) -> None:
        write_atomic(self._folder / name, page_html(view, self._switches, live=False).encode(errors="replace"))

    def _page_address(self, page: str) -> str:
        return "./" + quote(self.names[page], errors="replace") if page in self.names else official_address(page)

    def _image_address(self, path: str) -> str:
        data = b""
        with suppress(UserError):
            data = self._site.files.image(path)
        stem, suffix = posixpath.splitext(posixpath.basename(path))
        if suffix.lower() == ".svg":
            # As a file of its own it could be opened as a document, with no policy to stop its scripts.
            return "data:image/svg+xml;base64," + b64encode(data).decode()
        name = f"{_IMAGES}/{stem}-{digest(data)[:8]}{suffix}"
        self._images[name] = data
        return quote(name, errors="replace")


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
