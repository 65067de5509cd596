"""The Python of a docstring's examples."""

import re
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
_TEXT = lazy(r"""#.*|"[^"\n]*"|'[^'\n]*'""")
_IMPORT = lazy(r"(?m)\n *(?:import (paddle[\w.]*)(?: as (\w+))?|from (paddle[\w.]*) import ([\w, ]+)$)")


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
            yield Program(first, rows, code_of(rows))


def code_of(rows: list[str]) -> str:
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


def bare_code(code: str) -> str:
    """Leave out comments and strings."""
    return _TEXT.sub("", code)


def used_names(code: str) -> dict[str, tuple[int, str]]:
    """Map each name that the code imports from the framework or calls to where it first does, and how it is written."""
    found: dict[str, tuple[int, str]] = {}
    bound = {"paddle": "paddle"}
    for statement in _IMPORT.finditer("\n" + code):
        module, alias, package, names = statement.groups()
        if module:
            found.setdefault(module, (statement.start(), module))
            bound[alias or "paddle"] = module if alias else "paddle"
        for words in filter(None, map(str.split, (names or "").split(","))):
            found.setdefault(f"{package}.{words[0]}", (statement.start(), words[0]))
            bound[words[-1]] = f"{package}.{words[0]}"
    for name, full in bound.items():
        # A name that the example binds again may stand for anything.
        if f"{name}." in code and (name == "paddle" or not re.search(rf"\b{name} ?[=,)]", code)):
            for call in re.finditer(rf"{name}(?<![\w.]{name})((?:\.\w+)+)\(", code):
                found.setdefault(full + call[1], (call.start(), name + call[1]))
    return found
