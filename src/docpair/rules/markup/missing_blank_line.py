import re
from collections.abc import Iterator

from docpair.conventions.forms import HEADINGS, SKIP_NEXT_LINE
from docpair.pages.page import Page
from docpair.rst import Block, Document
from docpair.rst.blocks import CODE_DIRECTIVES
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix
from docpair.rules.markup._layout import (
    continued_item,
    first_leaf,
    is_mistyped,
    runs_into_previous,
)
from docpair.text.han import has_han
from docpair.text.patterns import lazy
from docpair.text.span import Edit

_IN_A_SENTENCE = lazy(r"[a-z,] *\n *[a-z]")
_BODY_NEEDS_BLANK = CODE_DIRECTIVES | {"csv-table", "toctree"}


@rule("error", about=("layout",))
def missing_blank_line(page: Page, context: Context) -> Iterator[Fault]:
    doc = page.doc
    if not (rows := {*_blocks(page), *_directive_bodies(doc), *_headings(page)}):
        return
    # A blank line would turn a mistyped directive or target that shows as text into a comment, and hide it.
    doubtful = {block.first for block in doc.all("comment") if block.previous and block.previous.kind == "paragraph"}
    doubtful |= {block.first for block in doc.all("directive") if is_mistyped(doc, block)}
    doubtful |= {row for block in doc.all("literal") + doc.all("directive") for row in _ragged_body(doc, block, rows)}
    doubtful |= {row for row in _blocks(page) if _IN_A_SENTENCE.search(f"{doc.rows[row - 1]}\n{doc.rows[row]}")}
    # The spacing hook's pragma holds only for the very next line, and the page renders well.
    rows = {row for row in rows if SKIP_NEXT_LINE not in doc.rows[row - 1]}
    # dollar-math reports these, which only look like the lines of a title.
    for row in sorted(row for row in rows if "$$" not in (doc.rows[row - 1].strip(), doc.rows[row].strip())):
        fix = Fix(row not in doubtful, (Edit.insert(doc.lines.starts[row], "\n"),))
        yield Fault(doc.row_span(row), "这一行之前需要空行", "A blank line is needed before this line", fix)


def _ragged_body(doc: Document, block: Block, rows: set[int]) -> Iterator[int]:
    """Parted from its head, a body would take in the text below that is indented less, as code or as cells."""
    if block.kind == "literal" or block.name in CODE_DIRECTIVES or block.name == "csv-table":
        body = range(block.first + (block.kind == "directive"), block.last + 1)
        margins = {row: len(line) - len(line.lstrip()) for row in body if (line := doc.rows[row]).strip()}
        least = min(margins.values(), default=0)
        yield from (row for row in margins.keys() & rows if margins[row] > least)


def _blocks(page: Page) -> Iterator[int]:
    doc = page.doc
    for above, block in doc.unparted:
        if block.kind == "definition":
            # A directive right below a line of text makes that line a term, in bold.
            if first_leaf(block).kind == "directive" and block.inside("item"):
                yield block.first
        elif runs_into_previous(doc, block) and not continued_item(page, block):
            overhang = block.kind == "quote" and above.kind == "paragraph" and first_leaf(block).kind == "paragraph"
            if not (overhang and block.inside("item")):
                yield block.first


def _directive_bodies(doc: Document) -> Iterator[int]:
    """Without a blank line, the first rows of a directive's body count as its argument or options."""
    for block in doc.all("directive"):
        is_declaration = block.name.startswith("py:")
        if block.last == block.first or not (is_declaration or block.name in _BODY_NEEDS_BLANK):
            continue
        option_margin = None
        for row in range(block.first + 1, doc.row_of(block.text.end) + 1):
            line, above = doc.rows[row].strip(), doc.rows[row - 1].rstrip()
            margin = doc.rows[row].index(line)
            if re.match(r":[\w-]+:( |$)", line):
                option_margin = margin
            elif above.endswith((",", "(", "\\")) or (option_margin is not None and margin > option_margin):
                continue
            elif block.name == "toctree" and option_margin is None:
                break  # It takes no argument, so its entries may follow at once.
            elif not is_declaration or has_han(line.partition("(")[0]):
                yield row
                break


def _headings(page: Page) -> Iterator[int]:
    """A bold heading runs on in one line with the text above or below it."""
    if not page.is_api:
        return
    doc = page.doc
    # Reading a page's parts takes as long as scanning it, and few pages have such a line.
    words = tuple(HEADINGS.values())
    joined = (block for block in doc.all("paragraph") if block.first < block.last)
    rows = (doc.rows[row].lstrip(" *") for block in joined for row in range(block.first, block.last + 1))
    for part in page.parts if any(row.startswith(words) for row in rows) else ():
        for section in part.sections:
            block = section.block
            if block.kind != "paragraph" or block.first == block.last:
                continue
            row = doc.row_of(section.heading.start)
            if row > block.first:
                yield row
            alone = section.heading == doc.row_span(row) and section.style == "bold"
            if alone and row < block.last and not doc.rows[row + 1].lstrip().startswith("COPY"):
                yield row + 1
