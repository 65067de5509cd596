from collections.abc import Iterator, Mapping

from docpair.conventions import paths
from docpair.pages.view import TreeView
from docpair.rst import label_key
from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.rules.fixes import replace
from docpair.source.quirks import LABEL_PREFIX
from docpair.text.messages import did_you_mean


@docstring_rule("error")
def dead_english_ref(page: DocstringPage, context: Context) -> Iterator[Fault]:
    for ref in page.refs if "ref:" in page.text else ():
        key = label_key(ref.label)
        if any(label_key(label.name) == key for label in page.labels):
            continue
        is_of_api = key.removeprefix("cn_").startswith(LABEL_PREFIX) and not key.startswith(paths.GUIDE_LABEL_PREFIX)
        labels = page.english_labels() if is_of_api else {}
        meant = labels.get(key.removeprefix("cn_").strip("_"))
        if (meant or "").lower() == key or _may_be_written(key, is_of_api, context.tree):
            continue
        hint, span = did_you_mean([meant] if meant else _namesakes(key, labels)), page.layout.span(ref.label_span)
        yield Fault(
            span,
            f"英文站点上没有标签 {ref.label}{hint.zh}",
            f"No English page has the label {ref.label}{hint.en}",
            replace(span, meant, is_safe=False) if meant else None,
        )


def _may_be_written(key: str, is_of_api: bool, tree: TreeView) -> bool:
    """Tell whether a page of the docs repository has a label, or may have. The English build leaves out `_cn` files."""
    if not (is_of_api or tree.exists(paths.GUIDES_FOLDER)):
        return True
    return any("_cn" not in path for path in tree.label_paths(key)) or (not is_of_api and tree.has_title(key))


def _namesakes(key: str, labels: Mapping[str, str]) -> list[str]:
    """Find the labels that have the longest ending in common with `key`."""
    words = key.split("_")
    for cut in range(1, len(words)):
        ending = "_" + "_".join(words[cut:])
        if found := {label for other, label in labels.items() if other.endswith(ending)}:
            return sorted(found, key=lambda label: (len(label), label))[:3] if len(found) < 6 else []
    return []
