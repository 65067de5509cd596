from collections.abc import Iterator

from docpair.conventions import paths
from docpair.pages.page import Page
from docpair.rst import label_key
from docpair.rules.base import Context, Fault, rule


@rule("error")
def duplicate_label(page: Page, context: Context) -> Iterator[Fault]:
    seen = set()
    for label in page.labels:
        key = label_key(label.name)
        other = page.path if key in seen else _other_definer(key, page, context)
        seen.add(key)
        if other and key != "_":
            yield Fault(
                label.span, f"{other} 中也定义了标签 {label.name}", f"{other} defines the label {label.name} too"
            )


def _other_definer(key: str, page: Page, context: Context) -> str | None:
    # The page whose path implies the label has a right to it, and the two languages are built apart.
    if key == paths.page_label(page.path).lower() and len(context.tree.label_paths(key)) < 2:
        return None
    for path in context.tree.label_paths(key):
        if path == page.path or paths.is_english(path) != paths.is_english(page.path):
            continue
        if key == paths.page_label(page.path).lower() != paths.page_label(path).lower():
            continue
        return path
    return None
