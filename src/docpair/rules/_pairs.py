"""Each part of a page beside its docstring."""

from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.pairing.parts import PairedPart
from docpair.rules._signatures import api_of
from docpair.rules.base import Context, shared


@shared
def paired_parts(page: Page, context: Context) -> Iterator[PairedPart]:
    for part in page.parts:
        yield PairedPart(part, api_of(page, part, context))
