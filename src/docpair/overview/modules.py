"""Which Overview a page belongs to, whether that Overview exists yet or not."""

from docpair.conventions import paths
from docpair.pages.view import TreeView

ROOT = f"{paths.API_FOLDER}/{paths.OVERVIEW}"


def folder_of(overview: str) -> str:
    return overview.rpartition("/")[0]


def module_name(path: str) -> str:
    return folder_of(path).removeprefix("api/").replace("/", ".")


def home_of(tree: TreeView, path: str) -> str:
    """Return the nearest Overview above a page, or the one that its module lacks."""
    nearest = tree.overview_of(path) or ROOT
    module, nested, _ = path.removeprefix(paths.API_FOLDER + "/").partition("/")
    if nearest != ROOT or not nested:
        return nearest
    own = f"{paths.API_FOLDER}/{module}/{paths.OVERVIEW}"
    return ROOT if _listed_at_the_top(tree, own) else own


def pages_of(tree: TreeView, overview: str) -> list[str]:
    pages = _pages_under(tree, overview)
    if overview != ROOT:
        return pages
    one_of_each = {folder_of(path): path for path in pages}
    folders = {folder for folder, path in one_of_each.items() if home_of(tree, path) == ROOT}
    return [path for path in pages if folder_of(path) in folders]


def all_overviews(tree: TreeView) -> list[str]:
    one_of_each = {folder_of(path): path for path in tree.api_pages()}
    present = filter(paths.is_overview, tree.walk(paths.API_FOLDER))
    return sorted({*present, *(home_of(tree, path) for path in one_of_each.values())}, key=module_name)


def _pages_under(tree: TreeView, overview: str) -> list[str]:
    files = tree.walk(folder_of(overview))
    nested = tuple(folder_of(path) + "/" for path in files if path.endswith("/" + paths.OVERVIEW) and path != overview)
    return [path for path in files if not path.startswith(nested) and paths.is_api_page(path)]


def _listed_at_the_top(tree: TreeView, overview: str) -> bool:
    """Tell whether maintainers have chosen to list a module in the top Overview instead of one of its own."""
    pages = _pages_under(tree, overview)
    return 2 * sum(map(tree.is_listed, pages)) >= len(pages) > 0
