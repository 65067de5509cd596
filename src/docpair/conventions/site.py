"""The official site: its addresses, and what its build adds to the tree."""

from docpair.conventions.paths import english_api_name
from docpair.text.patterns import lazy

# The suffixes of the files that become pages.
SOURCES = (".rst", ".md", ".ipynb")
# A checkout that has this is the whole site, and not only its API pages.
FRONT_PAGE = "index_cn.rst"
DOMAIN = "paddlepaddle.org"

_DOCS = lazy(
    r"""(?x)
    (?: (?:https?:)? // (?:www\.)? paddlepaddle\.org (?:\.cn)? )?
    (?: /install/quick\?docurl= )?  # The install wizard shows a page of the docs.
    /documentation/docs/ (?:(?:zh|en)/)? (?:develop/)?
    """
)
# A release's number in an address pins it on purpose, and that release's pages are not in the tree.
_PINNED = lazy(r"v?[0-9]+\.[0-9]")
_BUILT_FOLDERS = ("_images/", "_static/", "_sources/", "_downloads/", "gen_doc_output/", "inference_api/")
_BUILT_PAGES = ("genindex", "search", "py-modindex")
# Directives of the official build's extensions: autodoc, autosummary, graphviz, breathe and sphinx-design.
EXTENSION_DIRECTIVES = """
    autoattribute autoclass autodata autoexception autofunction automethod automodule autoproperty autosummary
    digraph graph graphviz doxygenclass doxygenenum doxygenfile doxygenfunction doxygenstruct
    button-link button-ref card card-carousel div dropdown grid tab-set tab-set-code"""


def path_on_site(address: str) -> str | None:
    """Return what follows the site's root in an address of the current docs, and None for any other address."""
    root = _DOCS.match(address)
    if root is None or _PINNED.match(address, root.end()) or address[root.end() :] in ("zh", "en", "develop"):
        return None
    return address[root.end() :]


def is_built(document: str) -> bool:
    """Tell whether the build makes this page or file, given without its suffix. The English API pages are most."""
    is_english_api = english_api_name(document + ".rst") is not None
    return is_english_api or document in _BUILT_PAGES or document.startswith(_BUILT_FOLDERS)
