"""The Python of a docstring's examples."""

from collections.abc import Iterator
from textwrap import dedent
from typing import NamedTuple

from docpair.docstrings import Docstring
from docpair.docstrings.editing import row_span
from docpair.pages.page import Page
from docpair.rst.blocks import CODE_DIRECTIVES
from docpair.rules.base import Context, shared
from docpair.rules.docstring._page import DocstringPage
from docpair.text.patterns import lazy
from docpair.text.span import Span

_OPTION = lazy(r" *:[\w-]+:( |$)")
_PROMPTS = (">>> ", "... ")


class Program(NamedTuple):
    """A code block, from the docstring's row `first`. In `code`, prompts are gone and each row of output is empty."""

    first: int
    rows: list[str]
    code: str

    def span(self, doc: Docstring, index: int, word: str = "") -> Span:
        """Return the span in the file of one of the rows, or of a word in it."""
        row = self.first + index
        if not word or word not in doc.rows[row]:
            return row_span(doc, row)
        start = doc.lines.starts[row] + doc.rows[row].index(word)
        return doc.span(Span(start, start + len(word)))


@shared
def programs(page: Page, context: Context) -> Iterator[Program]:
    assert isinstance(page, DocstringPage)
    doc, layout = page.docstring, page.layout
    for block in page.doc.directives(*CODE_DIRECTIVES):
        if page.doc.rows[block.first].rpartition(":")[2].strip() in ("python", "pycon"):
            first, end = layout.rows[block.first].origin + 1, layout.rows[block.last].origin + 1
            if end == len(doc.rows) - layout.left_out:
                end = len(doc.rows)
            while first < end and _OPTION.match(doc.rows[first]):
                first += 1
            rows = list(map(str.rstrip, doc.rows[first:end]))
            yield Program(first, rows, _code(rows))


def _code(rows: list[str]) -> str:
    code: list[str] = []
    has_prompt = in_output = False
    for row in map(str.lstrip, rows):
        start = row[:4]
        if start.startswith(">>>"):
            has_prompt, in_output = True, False
        elif row and start not in ("... ", "..."):
            # What is printed may have an ellipsis of its own.
            in_output = True
        code.append("" if in_output else row[3:].removeprefix(" "))
    return "\n".join(code) if has_prompt else dedent("\n".join(rows))


def with_bare_rows(program: Program) -> str:
    """The framework's test runner lets a statement run on without prompts while a bracket or a string is open."""
    code: list[str] = []
    brackets = quotes = 0
    for row, read in zip(program.rows, program.code.split("\n"), strict=False):
        bare = row.lstrip()
        if brackets > 0 or quotes % 2:
            read = bare[4:] if f"{bare} ".startswith(_PROMPTS) else bare
        code.append(read)
        brackets += sum(map(read.count, "([{")) - sum(map(read.count, ")]}"))
        quotes += read.count('"""') + read.count("'''")
    return "\n".join(code)
