"""Where pages live, and the API name and label that a path implies.

A page's path is relative to the tree's `docs` folder, with forward slashes: `api/paddle/flip_cn.rst`.
"""

PACKAGE = "paddle"
# Where the classes live that a page may name without their module.
COMMON_MODULES = ("paddle", "paddle.nn", "paddle.static", "paddle.io", "paddle.optimizer", "paddle.optimizer.lr")
DOCS_PREFIX = "docs/"
API_FOLDER = f"api/{PACKAGE}"
GUIDES_FOLDER = "api_guides"
CHECKED_FOLDERS = ("api", GUIDES_FOLDER)
OVERVIEW = "Overview_cn.rst"
PAGE_SUFFIX = "_cn.rst"
PAGE_FORMATS = (".rst", ".md")
# Marks the capitalised one of two names that differ only in case, for file systems and labels that ignore it.
UPPER = "__upper"
# Prefixes of the public names that get no page.
HIDDEN_APIS = "api/not_display_doc_list"
# Classes that are used through the functions of a module. Their pages document its other functions as members too.
FACADES = {"paddle.distributed.fleet.Fleet": "paddle.distributed.fleet"}
TENSOR, LAYER = "paddle.Tensor", "paddle.nn.Layer"
# Other modules export the functions of whichever of these the framework was built for.
BACKENDS = ("paddle.device.cpu", "paddle.device.cuda", "paddle.device.xpu", "paddle.device.custom_device")
# The one device on which all of a module works.
MODULE_DEVICES = {"paddle.device.cuda": "gpu", "paddle.device.xpu": "xpu"}
LABEL_PREFIX = "cn_api_"
_ENGLISH_SUFFIX = "_en.rst"
ENGLISH_LABEL_PREFIX = "api_"
# The labels of the English API pages, which the build generates.
GENERATED_LABEL_PREFIX = f"{ENGLISH_LABEL_PREFIX}{PACKAGE}_"
GUIDE_LABEL_PREFIX = "api_guide"
# The folder with the functions that do the work of the layers in the folder above it.
FUNCTIONAL = "functional"


def is_overview(path: str) -> bool:
    return path.startswith(API_FOLDER + "/") and path.endswith("/" + OVERVIEW)


def is_api_page(path: str) -> bool:
    return (
        path.startswith(API_FOLDER + "/")
        and path.endswith(PAGE_SUFFIX)
        and not path.endswith(("/" + OVERVIEW, "/index_cn.rst"))
    )


def is_in_place_page(path: str) -> bool:
    return path.endswith("_" + PAGE_SUFFIX)


def is_guide(path: str) -> bool:
    return path.startswith(GUIDES_FOLDER + "/")


def is_english(path: str) -> bool:
    return path.endswith(("_en.rst", ".en.rst", "_en.md"))


def is_on_chinese_site(path: str) -> bool:
    """The official build of the Chinese site leaves out English reST pages, but not English Markdown ones."""
    return not is_english(path) or path.endswith(".md")


def api_name(path: str) -> str:
    """`api/paddle/nn/Foo_cn.rst` documents `paddle.nn.Foo`."""
    return path.removeprefix("api/").removesuffix(PAGE_SUFFIX).removesuffix(UPPER).replace("/", ".")


def page_paths(name: str) -> tuple[str, str]:
    """Return the two paths at which an API's page may be: the plain one, and the one with `__upper`."""
    stem = "api/" + name.replace(".", "/")
    return stem + PAGE_SUFFIX, stem + UPPER + PAGE_SUFFIX


def page_label(path: str) -> str:
    return "cn_" + path.removesuffix(PAGE_SUFFIX).replace("/", "_")


def english_label(name: str) -> str:
    return ENGLISH_LABEL_PREFIX + name.replace(".", "_")


def short_name(name: str) -> str:
    return name.rpartition(".")[2]


def english_page(name: str) -> str:
    """Return the path of the page that the official build makes of an API's docstring."""
    return "api/" + name.replace(".", "/") + _ENGLISH_SUFFIX


def english_api_name(path: str) -> str | None:
    """Undo `english_page`."""
    if path.startswith(API_FOLDER + "/") and path.endswith(_ENGLISH_SUFFIX):
        return path.removeprefix("api/").removesuffix(_ENGLISH_SUFFIX).replace("/", ".")
    return None
