from collections.abc import Iterator

from docpair.conventions.dtypes import Dtype, same_dtype
from docpair.pages.page import Page
from docpair.rules._dtypes import is_plain_list
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import unsafe
from docpair.rules.parity._entries import paired_dtypes
from docpair.text.span import Edit, Span


@rule("warning", "api")
def dtype_order(page: Page, context: Context) -> Iterator[Fault]:
    for item, _, our_lists, their_lists in paired_dtypes(page, context):
        ours = max(our_lists, key=len)
        names = [dtype.name for dtype in ours]
        orders = [order for run in their_lists if (order := _in_order_of(run, names))]
        if orders and names not in orders:
            edits = (Edit(dtype.span, name) for dtype, name in zip(ours, orders[0], strict=True))
            yield Fault(
                Span(ours[0].span.start, ours[-1].span.end),
                f"{item.entry.names[0]} 的数据类型请按英文文档的顺序排列：{'、'.join(orders[0])}",
                f"List the data types of {item.entry.names[0]} in the docstring's order: {', '.join(orders[0])}",
                unsafe(*edits) if is_plain_list(page.text, item.description, ours) else None,
            )


def _in_order_of(run: list[Dtype], names: list[str]) -> list[str] | None:
    """Return the page's own names in the order of a run of the docstring's, if that has the same types."""
    theirs = [dtype.name for dtype in run]
    if sorted(theirs) == sorted(names):
        return theirs
    order = [same_dtype(name) for name in theirs]
    if sorted(order) != sorted(map(same_dtype, names)) or len(set(order)) < len(order):
        return None
    return sorted(names, key=lambda name: order.index(same_dtype(name)))
