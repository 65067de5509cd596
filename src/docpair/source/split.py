"""Cut Python text at its definitions without parsing them, since most of them are never asked for."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

# What the parser raises for text that is broken, has a null byte or is nested too deeply.
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)

_FILE_NAME = "<framework>"
# An invalid escape in a docstring is not our user's concern.
warnings.filterwarnings("ignore", module=_FILE_NAME)

_TOKEN = re.compile(r"""#[^\n]*|\"\"\"|'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|["']""", re.DOTALL)
# Twice as quick as `str.find`.
_FIND = {quotes: re.compile(quotes).search for quotes in ('"""', "'''")}
_HEADER = re.compile(r"(?:async +)?(def|class) +(\w+)")
# A header, up to a first statement that is no docstring.
_UNDOCUMENTED = re.compile(
    r"""(?:[ ]*@.*\n)*[ ]*(?:def|class) [^:"]*(?:(?::(?!\n)|"(?!""))[^:"]*)*:\n\s*(?=[a-z_]{3})"""
)
_INDENT = re.compile(r"^[ \t]*(?=[^\s#])", re.MULTILINE)

# Start, end, keyword and name of a `def` or `class` with its decorators, or (with neither) of another statement.
Piece = tuple[int, int, str, str]


def parse(text: str) -> tuple[list[ast.stmt], int]:
    """Parse statements that may be indented. Also return what to add to a node's line to count from 0."""
    indented = bool(_indent(text))
    body = ast.parse("if 1:\n" + text if indented else text, _FILE_NAME).body
    if not indented:
        return body, -1
    if len(body) != 1 or not isinstance(body[0], ast.If):
        raise SyntaxError("unindented statement")
    return body[0].body, -2


def syntax_error(text: str) -> tuple[int, int, str] | None:
    """Return the line, the column and the cause of the first error, if there is one."""
    # A symbol table needs a full parse, but no Python object for each node.
    from symtable import symtable

    try:
        symtable(text, _FILE_NAME, "exec")
    except SyntaxError as error:
        return error.lineno or 1, max(error.offset or 1, 1), error.msg
    except UNPARSABLE as error:
        return 1, 1, str(error) or "nested too deeply"
    return None


def without_docstrings(text: str) -> str:
    """Empty each long string that starts a line. The signatures of compiled operators, which are such strings, stay."""
    pieces, done = [], 0
    for start, end in _long_strings(text):
        if not text[text.rfind("\n", 0, start) + 1 : start].strip(" r") and not _HEADER.match(
            text[start + 3 : end].lstrip()
        ):
            pieces.append(text[done:start].rstrip("r") + '""')
            done = end
    return "".join(pieces) + text[done:]


def split(text: str) -> Iterator[Piece]:
    """Cut a block of statements. A clause such as `else`, or a wrong cut inside brackets, does not parse alone."""
    starts = _statement_starts(text)
    decorated: int | None = None
    for (start, first), (end, _) in pairwise([*starts, (len(text), 0)]):
        if header := _HEADER.match(text, first):
            yield start if decorated is None else decorated, end, header[1], header[2]
            decorated = None
        elif decorated is None and text[first] == "@":
            decorated = start
        elif decorated is None:
            yield start, end, "", ""
    if decorated is not None:
        yield decorated, len(text), "", ""


def _statement_starts(text: str) -> list[tuple[int, int]]:
    """Find where the line of each statement starts, and where its first word does."""
    indent = _indent(text)
    statement = re.compile(rf"\n{indent}[^\s#)\]}}]")
    text = "\n" + text
    found, done = [], 0
    for start, end in (*_long_strings(text), (len(text), 0)):
        found += [match.start() for match in statement.finditer(text, done, start + 1)]
        done = end
    return [(start, start + len(indent)) for start in found]


def parse_head(text: str) -> tuple[list[ast.stmt], int]:
    """Parse a definition or a module, perhaps only as far as its docstring."""
    if '"""' not in text[:1000] and (head := _UNDOCUMENTED.match(text)):
        with suppress(*UNPARSABLE):
            return parse(head[0] + "pass")
    for _, end in islice(_long_strings(text), 1):
        with suppress(*UNPARSABLE):
            return parse(text[: text.find("\n", end) + 1 or len(text)])
    return parse(text)


def docstring_node(body: list[ast.stmt]) -> ast.Constant | None:
    node = body[0].value if body and isinstance(body[0], ast.Expr) else None
    return node if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _indent(text: str) -> str:
    if text[:1].isalpha():
        return ""
    match = _INDENT.search(text)
    return match[0] if match else ""


def _long_strings(text: str) -> Iterator[tuple[int, int]]:
    """Find triple-quoted strings. Only the lines that hold three quotes are tokenized."""
    position, size = 0, len(text)
    double = -1
    while True:
        if double < position:
            double = found.start() if (found := _FIND['"""'](text, position)) else size
        # Apostrophes are common and triples of them rare, so the search goes no further than it must.
        candidate = found.start() if (found := _FIND["'''"](text, position, double)) else double
        if candidate == size:
            return
        position = max(position, text.rfind("\n", position, candidate))
        if not text[position:candidate].strip("\n r"):
            position = _string_end(text, text[candidate] * 3, candidate + 3)
            yield candidate, position
            continue
        for token in _TOKEN.finditer(text, position):
            position = token.end()
            if token[0] in _FIND:
                position = _string_end(text, token[0], position)
                yield token.start(), position
                break
            if position > candidate:
                break


def _string_end(text: str, quotes: str, position: int) -> int:
    while found := _FIND[quotes](text, position):
        end = before = found.start()
        while text[before - 1] == "\\":
            before -= 1
        if (end - before) % 2 == 0:
            return end + 3
        position = end + 1
    return len(text)
