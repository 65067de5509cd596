"""Whether a label exists, and which one was meant if not."""

from docpair.conventions import paths
from docpair.pages.view import TreeView
from docpair.rst import label_key
from docpair.text.messages import UserError

# Modules of older releases, which labels still name.
_OLD_MODULES = frozenset(
    "cn en api paddle fluid layers layer dygraph tensor imperative declarative framework math linalg manipulation "
    "creation search logic stat random loss common activation norm pooling conv clip executor backward "
    "metrics reduce".split()
)
# A short name in one of these is a namesake of the usual API, unless the label names the module.
_SPECIAL_MODULES = frozenset({"sparse", "incubate", "distributed", "geometric", "audio", "text", "transforms"})


def is_defined(label: str, tree: TreeView) -> bool:
    key = label_key(label)
    if tree.label_paths(key) or tree.has_title(key):
        return True
    # The English pages are generated in the build, and a checkout of the API pages alone has no guides.
    return key.startswith("api_paddle_") or (key.startswith("api_guide_") and not tree.exists(paths.GUIDES_FOLDER))


def successors(label: str, tree: TreeView, *, by_spelling: bool = True) -> tuple[list[str], bool]:
    """Return the labels that may be meant by an undefined one, and whether the first is so beyond doubt."""
    bare = label.strip("_ ")
    if bare != label and tree.label_paths(label_key(bare)):
        return [bare], True
    found, is_clear = _by_api_name(label.lstrip("_"), tree)
    if found or not by_spelling or "_fluid_" in label:
        return found, is_clear
    from difflib import get_close_matches

    key = label_key(label)[:200]
    similar = [
        other
        for other in tree.labels()
        if abs(len(other) - len(key)) < 4
        and (other[-3:] == key[-3:] or other[:-3] == key[:-3] or other[:-4] == key[: len(other) - 4])
    ]
    near = get_close_matches(key, similar, 3, 0.9)
    return [_as_written(key, tree) for key in near], False


def _by_api_name(label: str, tree: TreeView) -> tuple[list[str], bool]:
    pages, modules = tree.remember(_api_index)
    words = label.split("_")
    for cut in range(len(words)):
        name = "_".join(words[cut:])
        names = (name, name.removesuffix("Optimizer")) if name != "Optimizer" else (name,)
        candidates = [path for name in dict.fromkeys(names) for path in pages.get(name.lower(), ())]
        if candidates and cut:
            named = set(words[:cut])
            ranks = {path: _rank(path, names, named) for path in candidates}
            best = sorted(candidates, key=ranks.__getitem__)
            is_clear = ranks[best[0]][:2] == (False, False) and (len(best) == 1 or ranks[best[0]] < ranks[best[1]])
            english = not label.startswith("cn_")
            found = [paths.page_label(path).removeprefix("cn_" * english) for path in best[: 1 if is_clear else 3]]
            return found, is_clear and (english or bool(tree.label_paths(found[0].lower())))
        if words[cut] not in modules:
            break
    return [], False


def _rank(path: str, names: tuple[str, ...], named: set[str]) -> tuple[bool, bool, int]:
    *folders, short = paths.api_name(path).split(".")
    return short not in names, not _SPECIAL_MODULES.isdisjoint(set(folders) - named), -len(named.intersection(folders))


def _api_index(tree: TreeView) -> tuple[dict[str, list[str]], frozenset[str]]:
    """Return the pages for each short name in lower case, and every word that may be part of a module's name."""
    pages: dict[str, list[str]] = {}
    folders = set()
    for path in tree.api_pages():
        pages.setdefault(paths.api_name(path).rpartition(".")[2].lower(), []).append(path)
        folders.update(path.split("/")[:-1])
    return pages, _OLD_MODULES | folders


def _as_written(key: str, tree: TreeView) -> str:
    path = tree.label_paths(key)[0]
    try:
        return next((label.name for label in tree.page(path).labels if label_key(label.name) == key), key)
    except UserError:
        return key
