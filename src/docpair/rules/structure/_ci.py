"""What the docs repository's `check_api_parameters.py` looks at."""

from docpair.conventions import paths
from docpair.pages.page import Page
from docpair.pages.parts import Section
from docpair.rst import Block


def checked_section(page: Page) -> Section | None:
    """Return the 参数 section of a function's page. The script passes over classes and in-place APIs."""
    part = page.parts[0]
    if part.declaration is None or part.declaration.kind != "function" or paths.is_in_place_page(page.path):
        return None
    section = part.section("parameters")
    return section if section and section.style == "title" else None


def blocks_of(page: Page, section: Section) -> list[Block]:
    """Return the outermost blocks between a section's title and the next section."""
    blocks, block = [], page.doc.following(section.block)
    while block and block.kind != "title" and block.span.start < section.body.end:
        blocks.append(block)
        block = page.doc.following(block)
    return blocks
