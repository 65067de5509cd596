"""Where an API's legend is kept, how large it may be, and how pages and docstrings refer to it.

Paths are relative to the tree's `docs` folder, with forward slashes.
"""

import os
import re
from functools import cache

FOLDER = "images/api_legend"
MAX_BYTES = 200_000
# Docstrings point at the docs repository's main branch, so a figure has to merge there first.
DOCS_URL = "https://githubraw.cdn.bcebos.com/PaddlePaddle/docs/develop/docs/"
CATALOGUE = os.path.join(os.path.dirname(__file__), "legends.toml")
# Looser than reST, because docstrings often leave out the blank line before a directive.
IMAGE_LINE = r"(?m)^( *)\.\. +(?:image|figure):: *(\S+) *$"
# The parts of the framework that fetch data or models, and those that start compilers, servers or workers.
DOWNLOADING = (
    "paddle.hub",
    "paddle.hapi.hub",
    "paddle.dataset",
    "paddle.audio.datasets",
    "paddle.text.datasets",
    "paddle.vision.datasets",
    "paddle.utils.download",
    *(f"paddle.text.{name}" for name in "Conll05st Imdb Imikolov Movielens UCIHousing WMT14 WMT16".split()),
)
LAUNCHING = (
    "paddle.distributed",
    "paddle.incubate.distributed",
    "paddle.utils.cpp_extension",
    "paddle.utils.run_check",
)


@cache
def catalogue_names() -> tuple[str, ...]:
    """Return the APIs that should have a legend. Reading the headings alone spares `check` a TOML parser."""
    with open(CATALOGUE, encoding="utf-8") as file:
        return tuple(f"paddle.{name}" for name in re.findall(r"(?m)^\[(\w+)\]$", file.read()))


def stem(api: str) -> str:
    """Name a legend's file: `reshape`, but `nn.functional.unfold`, since `unfold` is `paddle.unfold`'s."""
    last = api.rpartition(".")[2]
    return api.removeprefix("paddle.") if f"paddle.{last}" in catalogue_names() else last


def figure_path(api: str) -> str:
    return f"{FOLDER}/{stem(api)}.png"


def named_stem(address: str) -> str:
    """Return the API that a file is named for: `split` for `split.png`, `split-2.png` and `split-2_en.png`."""
    return re.sub(r"(-\d+)?(_en|_cn)?\.\w+$", "", address.rpartition("/")[2])


def is_named_for(address: str, api: str) -> bool:
    return f".{api}".endswith(f".{named_stem(address)}")


def is_legend(address: str, api: str) -> bool:
    """Tell an API's legend, wherever it is kept, from the other pictures that pages have."""
    if FOLDER.rpartition("/")[2] in address:
        return True
    return api in catalogue_names() or ("images/" in address and is_named_for(address, api))


def page_address(api: str, page_path: str) -> str:
    return "../" * page_path.count("/") + figure_path(api)


def docstring_address(api: str) -> str:
    return DOCS_URL + figure_path(api)


def reference(sentence: str, address: str, alt: str, indent: str = "") -> str:
    """Write the description and the directive, with no line break at the end."""
    rows = [sentence, "", f".. image:: {address}", "    :width: 500", f"    :alt: {alt}", "    :align: center"]
    return "\n".join(indent + row if row else "" for row in rows)
