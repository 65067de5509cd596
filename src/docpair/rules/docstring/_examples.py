"""The Python of a docstring's examples."""

from collections.abc import Iterator
from textwrap import dedent
from typing import NamedTuple

from docpair.pages.page import Page
from docpair.rst.blocks import CODE_DIRECTIVES
from docpair.rules.base import Context, shared
from docpair.text.patterns import lazy
from docpair.text.span import Span

_OPTION = lazy(r" *:[\w-]+:( |$)")
_PROMPTS = (">>> ", "... ")


class Program(NamedTuple):
    """A code block, from the page's row `first`. In `code`, prompts are gone and each row of output is empty."""

    first: int
    rows: list[str]
    code: str

    def span(self, page: Page, index: int, word: str = "") -> Span:
        """Return the span in the page of one of the rows, or of a word in it."""
        row = page.doc.row_span(self.first + index)
        start = page.text.find(word, *row) if word else -1
        return row if start < 0 else Span(start, start + len(word))


@shared
def programs(page: Page, context: Context) -> Iterator[Program]:
    doc = page.doc
    for block in doc.directives(*CODE_DIRECTIVES):
        if doc.rows[block.first].rpartition(":")[2].strip() in ("python", "pycon"):
            first = block.first + 1
            while first <= block.last and _OPTION.match(doc.rows[first]):
                first += 1
            rows = doc.rows[first : block.last + 1]
            yield Program(first, rows, _code(rows))


def _code(rows: list[str]) -> str:
    bare = [row.lstrip() for row in rows]
    if not any(row.startswith(">>>") for row in bare):
        return dedent("\n".join(rows))
    code: list[str] = []
    in_output = False
    for row in bare:
        # What is printed may have an ellipsis of its own.
        in_output = not row.startswith(">>>") and (in_output or (bool(row) and not f"{row} ".startswith("... ")))
        code.append("" if in_output else row[3:].removeprefix(" "))
    return "\n".join(code)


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
