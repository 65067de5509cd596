"""Whether a label exists, and which one was meant if not."""

import re

from docpair.conventions import paths
from docpair.conventions.successors import OLD_PACKAGE, successor_of
from docpair.pages.includes import hosts
from docpair.pages.view import TreeView
from docpair.rst import label_key
from docpair.rules.base import Context
from docpair.text.messages import UserError

_PREFIXES = frozenset({"cn", "en", "api", "paddle"})
# Modules of older releases, which labels still name.
_OLD_MODULES = frozenset(
    "fluid layers layer dygraph tensor imperative declarative framework math linalg manipulation "
    "creation search logic stat random loss common activation norm pooling conv clip executor backward "
    "metrics reduce".split()
)
# A short name in one of these is a namesake of the usual API, unless the label names the module.
_SPECIAL_MODULES = frozenset({"sparse", "incubate", "distributed", "geometric", "audio", "text", "transforms"})


def is_defined(label: str, tree: TreeView) -> bool:
    key = label_key(label)
    if tree.label_paths(key) or tree.has_title(key):
        return True
    if key.startswith(paths.GENERATED_LABEL_PREFIX):
        return True
    # A checkout of the API pages alone has no guides.
    if key.startswith(paths.GUIDE_LABEL_PREFIX + "_") and not tree.exists(paths.GUIDES_FOLDER):
        return True
    return key in tree.remember(_included_labels)


def _included_labels(tree: TreeView) -> frozenset[str]:
    """The index has pages only, and an included file may have any suffix."""
    pages = (tree.page(path) for path in tree.remember(hosts))
    return frozenset(label_key(label.name) for page in pages for label in page.labels)


def successor(label: str, context: Context, *, chinese: bool) -> str | None:
    """Return the label that is certainly meant by an undefined one. A like name is no proof."""
    tree, bare = context.tree, label.strip("_ ")
    if bare != label and tree.label_paths(label_key(bare)):
        return bare
    if OLD_PACKAGE in bare.split("_"):
        name = successor_of(bare)
        proven = [path] if name and (path := tree.api_page(name)) else []
    else:
        modules, namesakes = _namesakes(bare, tree)
        proven = [path for path in namesakes if bare.endswith(_short_name(path)) and _lives_in(path, modules, context)]
    if len(proven) != 1 or context.is_absent(paths.api_name(proven[0])):
        return None
    found = _label_of(proven[0], chinese)
    return found if is_defined(found, tree) else None


def similar_labels(label: str, context: Context, *, chinese: bool, by_spelling: bool) -> list[str]:
    """Return up to three labels that may be meant, for a person to choose from."""
    tree = context.tree
    _, namesakes = _namesakes(label.strip("_ "), tree)
    found = [_label_of(path, chinese) for path in namesakes if not context.is_absent(paths.api_name(path))]
    if namesakes or not by_spelling or OLD_PACKAGE in label.split("_"):
        return found[:3]
    from difflib import get_close_matches

    key = label_key(label)[:200]
    similar = [
        other
        for other in tree.labels()
        if abs(len(other) - len(key)) < 4
        and (other[-3:] == key[-3:] or other[:-3] == key[:-3] or other[:-4] == key[: len(other) - 4])
    ]
    near = get_close_matches(key, similar, 3, 0.9)
    return [_as_written(key, tree) for key in near]


def _namesakes(label: str, tree: TreeView) -> tuple[set[str], list[str]]:
    """Split a label into the words of its modules and a short name. Return those, and the name's pages, best first."""
    pages, modules = tree.remember(_api_index)
    words = label.split("_")
    for cut in range(1, len(words)):
        if words[cut - 1] not in modules:
            break
        name, named = "_".join(words[cut:]), set(words[:cut]) - _PREFIXES
        if name.lower() in pages:
            return named, sorted(pages[name.lower()], key=lambda path: _rank(path, name, named))
    return set(), []


def _rank(path: str, name: str, named: set[str]) -> tuple[bool, bool, int]:
    *folders, short = paths.api_name(path).split(".")
    return short != name, not _SPECIAL_MODULES.isdisjoint(set(folders) - named), -len(named.intersection(folders))


def _lives_in(path: str, modules: set[str], context: Context) -> bool:
    """Tell whether the label names all of the API's public modules, and no other but those that define it."""
    public = set(re.split("[._]", paths.api_name(path).rpartition(".")[0])) - _PREFIXES
    api = context.api(paths.api_name(path)) if modules > public else None
    return modules == public or (api is not None and modules <= public | set(re.split("[._]", api.defined_as)))


def _short_name(path: str) -> str:
    return paths.api_name(path).rpartition(".")[2]


def _label_of(path: str, chinese: bool) -> str:
    return paths.page_label(path) if chinese else paths.english_label(paths.api_name(path))


def _api_index(tree: TreeView) -> tuple[dict[str, list[str]], frozenset[str]]:
    """Return the pages for each short name in lower case, and every word that may be part of a module's name."""
    pages: dict[str, list[str]] = {}
    folders = set()
    for path in tree.api_pages():
        pages.setdefault(_short_name(path).lower(), []).append(path)
        folders.update(path.split("/")[:-1])
    return pages, _PREFIXES | _OLD_MODULES | folders


def _as_written(key: str, tree: TreeView) -> str:
    path = tree.label_paths(key)[0]
    try:
        return next((label.name for label in tree.page(path).labels if label_key(label.name) == key), key)
    except UserError:
        return key
