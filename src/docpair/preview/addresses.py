"""Turn the addresses in a page into those of the preview."""

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin

from docpair.conventions.forms import SITE
from docpair.conventions.legends import DOCS_URL
from docpair.preview.files import Files, beside, html_path, image_type
from docpair.text.messages import Msg

_REMOTE = re.compile(r"(?:https?|ftp|mailto):|//", re.I)
_SCHEME = re.compile(r"[a-z][a-z\d+.-]*:", re.I)


class Addresses(NamedTuple):
    """Gives the address of a page and of an image of the tree. The server and a static copy differ in these."""

    page: Callable[[str], str]
    image: Callable[[str], str]


def served_address(page: str) -> str:
    return "/" + quote(html_path(page), errors="replace")


def official_address(page: str) -> str:
    site = SITE.replace("/zh/", "/en/") if page.endswith(("_en.rst", "_en.md")) else SITE
    return site + quote(html_path(page), errors="replace")


def link_address(written: str, page: str, files: Files, addresses: Addresses) -> str | None:
    """Return None for a link that must not be followed."""
    written = written.strip()
    if written.startswith("#") or _REMOTE.match(written):
        return "https:" + written if written.startswith("//") else written
    if _SCHEME.match(written):
        return None
    address, mark, fragment = written.partition("#")
    target = files.page_for(beside(page, unquote(address.partition("?")[0])))
    if target is None:
        return urljoin(official_address(page), quote(written, safe="/#?&=%"))
    return ("" if target == page and fragment else addresses.page(target)) + mark + fragment


def image_problem(written: str, page: str, files: Files) -> Msg | None:
    path = _image_path(written, page, files)
    if written.startswith("data:image/") or (image_type(path) and files.has(path)):
        return None
    if is_remote(written):
        return Msg("预览不加载网络图片", "The preview loads no image from the network")
    return Msg("docs 目录中没有这张图片", "No such image inside the docs folder")


def is_remote(written: str) -> bool:
    return bool(_REMOTE.match(written))


def image_address(written: str, page: str, files: Files, addresses: Addresses) -> str:
    """An image that cannot be shown gives one that says why."""
    if problem := image_problem(written, page, files):
        return "data:image/svg+xml," + quote(
            '<svg xmlns="http://www.w3.org/2000/svg" width="640" height="64" viewBox="0 0 640 64" fill="#667085" '
            'font-family="sans-serif" text-anchor="middle"><rect width="640" height="64" rx="6" fill="#f2f4f7"/>'
            f'<text x="320" y="27" font-size="15">{escape(str(problem))}</text>'
            f'<text x="320" y="48" font-size="12">{escape(written[:96])}</text></svg>'
        )
    return written if written.startswith("data:") else addresses.image(_image_path(written, page, files))


def _image_path(written: str, page: str, files: Files) -> str:
    if is_remote(written):
        # A docstring shows a legend by the address at which the docs repository is served.
        return beside("", written.removeprefix(DOCS_URL)) if written.startswith(DOCS_URL) else ""
    path = beside(page, written)
    return path if files.has(path) else beside(page, unquote(written.partition("?")[0]))
