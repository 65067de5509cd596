"""A page may come from a stranger. All HTML made from one passes an allow-list, and is shown under a strict policy."""

from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256

import nh3

_HTML = """a abbr aside b blockquote br caption center cite code col colgroup dd del details div dl dt em figcaption
    figure font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark nav ol p pre q s samp section small span strong sub summary
    sup table tbody td tfoot th thead tr tt u ul var"""
_MATHML = """math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow mspace
    msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
_MATH_ATTRIBUTES = """accent accentunder columnspan depth display displaystyle fence form height largeop linethickness
    lspace mathvariant maxsize minsize movablelimits notation rspace scriptlevel separator stretchy symmetric voffset
    width"""
_ATTRIBUTES = {
    "*": {"align", "class", "data-line", "id", "lang", "style", "title"},
    "a": {"href", "name"},
    "details": {"open"},
    "font": {"color"},
    "img": {"alt", "height", "src", "width"},
    "ol": {"start"},
    "span": {"data-row"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
} | {tag: set(_MATH_ATTRIBUTES.split()) for tag in _MATHML.split()}
# None of these takes an address, or can move content over the rest of the page.
_STYLES = """border-bottom border-left border-right border-top color font-size font-style font-weight height
    justify-items math-depth math-shift math-style padding-bottom padding-left padding-right padding-top text-align
    text-decoration width zoom"""

# An image opened by itself is a document, and an SVG one could hold a script.
IMAGE_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox"


def clean(html: str, link: Callable[[str], str | None], image: Callable[[str], str]) -> str:
    """Keep what is on the allow-list. Each address is replaced by what `link` or `image` makes of it."""

    def attribute(tag: str, name: str, value: str) -> str | None:
        return link(value) if name == "href" else image(value) if name == "src" else value

    return nh3.clean(
        html,
        tags={*_HTML.split(), *_MATHML.split()},
        attributes=_ATTRIBUTES,
        attribute_filter=attribute,
        url_schemes={"data", "ftp", "http", "https", "mailto"},
        filter_style_properties=set(_STYLES.split()),
    )


def page_policy(script: str, style: str, *, live: bool) -> str:
    """Allow that script, that style sheet and local images, and nothing else."""
    sources = "connect-src 'self'; img-src 'self' data:" if live else "img-src 'self' file: data:"
    return (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; style-src-attr 'unsafe-inline'; "
        f"{sources}; base-uri 'none'; form-action 'none'"
    )


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
