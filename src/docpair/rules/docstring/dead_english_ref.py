import re
from collections.abc import Iterator, Mapping

from docpair.conventions import paths
from docpair.pages.view import TreeView
from docpair.rst import label_key
from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.rules.fixes import replace
from docpair.text.messages import did_you_mean


@docstring_rule("error")
def dead_english_ref(page: DocstringPage, context: Context) -> Iterator[Fault]:
    for ref in page.refs if "ref:" in page.text else ():
        key = label_key(ref.label)
        if any(label_key(label.name) == key for label in page.labels):
            continue
        bare = key.removeprefix("cn_").strip("_")
        is_of_api = bare.startswith(paths.ENGLISH_LABEL_PREFIX) and not bare.startswith(paths.GUIDE_LABEL_PREFIX)
        names = page.english_labels() if is_of_api else {}
        if key in names or _may_be_written(key, is_of_api, context.tree):
            continue
        meant = list(map(paths.english_label, [names[bare]] if bare in names else _namesakes(ref.label, names)))
        hint, span = did_you_mean(meant[:3]), page.layout.span(ref.label_span)
        yield Fault(
            span,
            f"英文站点上没有标签 {ref.label}{hint.zh}",
            f"No English page has the label {ref.label}{hint.en}",
            replace(span, meant[0], is_safe=False) if len(meant) == 1 else None,
        )


def _may_be_written(key: str, is_of_api: bool, tree: TreeView) -> bool:
    """Tell whether a page of the docs repository has a label, or may have. The English build leaves out `_cn` files."""
    if not (is_of_api or tree.exists(paths.GUIDES_FOLDER)):
        return True
    return any("_cn" not in path for path in tree.label_paths(key)) or (not is_of_api and tree.has_title(key))


def _namesakes(label: str, names: Mapping[str, str]) -> list[str]:
    """Find the public names whose last part is the longest ending of a label, the shortest first."""
    endings = tuple("." + label[found.end() :] for found in re.finditer("_", label))
    found = [name for name in names.values() if name.endswith(endings)]
    longest = max((name.rpartition(".")[2] for name in found), key=len, default="")
    return sorted((name for name in found if name.endswith("." + longest)), key=len)
