"""Each parameter item of a page, beside the docstring's entry for it."""

from collections.abc import Iterator

from docpair.conventions.dtypes import Dtype, dtype_lists
from docpair.conventions.model import Entry
from docpair.pages.items import Item
from docpair.pages.page import Page
from docpair.rules._pairs import paired_parts
from docpair.rules._signatures import is_one_of_several
from docpair.rules.base import Context, shared

Runs = list[list[Dtype]]


@shared
def paired_entries(page: Page, context: Context) -> Iterator[tuple[Item, Entry]]:
    for paired in paired_parts(page, context):
        # One of several declarations takes less than the docstring allows for all of them.
        if paired.part and not is_one_of_several(page, paired.part):
            yield from paired.entries


@shared
def paired_dtypes(page: Page, context: Context) -> Iterator[tuple[Item, Entry, Runs, Runs]]:
    """Yield the items for which both languages name data types, each with its runs of them in the two."""
    for item, entry in paired_entries(page, context):
        if (ours := dtype_lists(page.text, item.description)) and (theirs := dtype_lists(entry.description)):
            yield item, entry, ours, theirs
