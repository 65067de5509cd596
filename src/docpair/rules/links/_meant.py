"""Where a dead link was meant to lead, if one place clearly is it."""

import posixpath
import re
from urllib.parse import quote, unquote

from docpair.conventions import paths
from docpair.pages.addresses import Target, document_of, is_served, locate
from docpair.pages.links import Link
from docpair.pages.view import TreeView
from docpair.rules._labels import successor
from docpair.rules.base import Context

_MAIL = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|cn|edu)")
_HOST = re.compile(r"www\.[\w-]+\.|[\w.-]{1,100}\.(?:com|org|net|cn|io)/")
_LANGUAGE = re.compile(r"_(?:cn|en)$")
# Many folders have a page of such a name, which says nothing of the page.
_COMMON_NAMES = ("index", "readme", "overview")
# What would end an address in reST, Markdown or HTML, or mean something else in it.
_TO_QUOTE = re.compile(r"[\s()<>\"'`%#?&\\]")


def meant_address(link: Link, target: Target, page: str, context: Context) -> str | None:
    """Keep the form of the address: relative or not, its suffix and its fragment."""
    address, tree = link.address, context.tree
    if _MAIL.fullmatch(address):
        return "mailto:" + address
    if _HOST.match(address):
        return "https://" + address
    bare = address.strip("()（）").replace("\\", "/")
    if bare != address and (inner := locate(page, bare)):
        is_good = not inner.is_outside and is_served(inner.path, tree)
        return bare if is_good else meant_address(link._replace(address=bare), inner, page, context)

    written = unquote(address[target.start : target.end])
    path = _at_another_depth(written, page, tree) if target.base == "page" else None
    if path is None and link.kind == "link":
        document = document_of(target.path)
        found, suffix = _same_page(document, page, context), target.path.removeprefix(document)
        path = found + suffix if found and is_served(found + suffix, tree) else None
    if path is None:
        return None
    if target.base == "page":
        path = posixpath.relpath("/" + path, "/" + posixpath.dirname(page))
    return address[: target.start] + _TO_QUOTE.sub(lambda char: quote(char[0]), path) + address[target.end :]


def _at_another_depth(written: str, page: str, tree: TreeView) -> str | None:
    """Try the path, less its `../`, from the page's folder and each one above it."""
    tail = posixpath.normpath("/" + written).lstrip("/")
    if not tail or _is_common(document_of(tail)):
        return None
    folders = page.split("/")[:-1]
    tried = ("/".join([*folders[:depth], tail]) for depth in range(len(folders) + 1))
    return _only([path for path in tried if is_served(path, tree)])


def _same_page(document: str, page: str, context: Context) -> str | None:
    """Find a page that has moved, or whose name lacks its language or has other capitals."""
    if document.startswith(paths.API_FOLDER + "/") and not _is_common(posixpath.basename(document)):
        return _same_api(document.removesuffix("_cn") + paths.PAGE_SUFFIX, context)
    name = posixpath.basename(document)
    language = _LANGUAGE.search(name)
    english = language[0] == "_en" if language else paths.is_english(page)
    kinship = {
        other: _kinship(document, other)
        for other in context.tree.remember(_documents_by_name).get(_bare_name(name), [])
        if other.endswith("_en") == english and not paths.is_api_page(other + ".rst")
    }
    # The less a name says, the more the place has to agree.
    needed = (1, False) if _is_common(name) else (0, _bare_name(name).count("_") < 2)
    closest = max([needed, *kinship.values()])
    return _only([other for other in kinship if kinship[other] == closest])


def _same_api(path: str, context: Context) -> str | None:
    """An API of the same name in another module, or with other capitals, is another API."""
    if found := context.tree.api_page(paths.api_name(path)):
        return document_of(found)
    label = successor(paths.page_label(path), context, chinese=True)
    return _only([document_of(other) for other in context.tree.label_paths(label.lower())]) if label else None


def _documents_by_name(tree: TreeView) -> dict[str, list[str]]:
    documents: dict[str, list[str]] = {}
    for document in map(document_of, tree.walk()):
        documents.setdefault(_bare_name(posixpath.basename(document)), []).append(document)
    return documents


def _kinship(one: str, other: str) -> tuple[int, bool]:
    """Count the folders that two pages have in common from the page upwards, and tell whether they share a section."""
    mine, theirs = one.lower().split("/")[:-1], other.lower().split("/")[:-1]
    return len(posixpath.commonprefix([mine[::-1], theirs[::-1]])), mine[:1] == theirs[:1]


def _bare_name(name: str) -> str:
    return _LANGUAGE.sub("", name.lower())


def _is_common(name: str) -> bool:
    return _bare_name(name) in _COMMON_NAMES


def _only(found: list[str]) -> str | None:
    return found[0] if len(set(found)) == 1 else None
