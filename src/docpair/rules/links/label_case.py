from collections.abc import Iterator

from docpair.conventions import paths
from docpair.pages.page import Page
from docpair.pages.view import TreeView
from docpair.rst import label_key
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.text.messages import UserError

_API_LABEL = paths.page_label(paths.API_FOLDER)


@rule("error", about=("words", "role"))
def label_case(page: Page, context: Context) -> Iterator[Fault]:
    for ref in page.refs:
        if not ref.label.startswith(_API_LABEL):
            continue
        definers = context.tree.label_paths(label_key(ref.label))
        # Nearly every reference is to the label that a page's path implies, and then that page need not be read.
        if not definers or ref.label in map(paths.page_label, definers):
            continue
        spellings = _spellings(ref.label, definers, context.tree)
        if not spellings or ref.label in spellings:
            continue
        # `Accuracy` leads to the function `accuracy`, though it names the class, whose label has a suffix.
        upper = context.tree.label_paths(label_key(ref.label + paths.UPPER))
        is_namesake = ref.label + paths.UPPER in map(paths.page_label, upper)
        meant = ref.label + paths.UPPER if is_namesake else spellings[0]
        yield Fault(
            ref.label_span,
            f"标签应写作 {meant}：文档仓库的 CI 区分大小写",
            f"Write the label as {meant}: the docs repository's CI minds capitals",
            replace(ref.label_span, meant, is_safe=not is_namesake and len(spellings) == 1),
        )


def _spellings(label: str, definers: list[str], tree: TreeView) -> list[str]:
    try:
        names = (target.name for path in definers for target in tree.page(path).labels)
        return sorted({name for name in names if label_key(name) == label_key(label)})
    except UserError:
        return []
