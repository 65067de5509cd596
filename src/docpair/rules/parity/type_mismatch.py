from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules._types import basic_types
from docpair.rules.base import Context, Fault, rule
from docpair.rules.parity._entries import paired_entries


@rule("warning", "api")
def type_mismatch(page: Page, context: Context) -> Iterator[Fault]:
    for item, entry in paired_entries(page, context):
        if item.type is None or item.entry.type == entry.type:
            continue
        ours, theirs = basic_types(item.entry.type), basic_types(entry.type)
        if ours is not None and theirs is not None and ours != theirs:
            yield Fault(
                item.type,
                f"{item.entry.names[0]} 的类型与英文文档不同：英文为 {entry.type}",
                f"The type of {item.entry.names[0]} differs from the docstring's, {entry.type}",
            )
