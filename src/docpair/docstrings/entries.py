"""Read a list of parameters as Paddle writes them, which is loosely."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from docpair.conventions.model import Entry
from docpair.docstrings.sections import STEP, Section, indent_of
from docpair.text.patterns import lazy

_NAME = r"[*\\`]{0,4}[^\W\d]\w*[*`]{0,2}"
_NAMES = lazy(rf"(?:[-*] +)?({_NAME}(?:(?:, ?| ?/ ?| and | or ){_NAME}){{0,9}}) *")
_WORD = lazy(r"\w+")
_BRACKET = lazy(r"[()（）]")
_OPTIONAL = lazy(r"(?:^|[,，|;] ?| )optional\b(?!\[)", re.IGNORECASE)
_COLON_OF_MARKUP = lazy(r":\w+:`|://")


class Listed(NamedTuple):
    """An entry, on the rows `first` to `last`. Its description starts at `column` of the first."""

    entry: Entry
    first: int
    last: int
    column: int


def read_entries(rows: Sequence[str], section: Section, line_of: Callable[[int], int]) -> list[Listed]:
    body = [(row, indent_of(rows[row]), rows[row].strip()) for row in range(section.first + 1, section.end)]
    body = [row for row in body if row[2].strip("-")]
    if section.rest:
        body.insert(0, (section.first, indent_of(rows[section.first]) + STEP, section.rest))
    starts: list[tuple[int, Entry]] = []
    for index, (row, indent, text) in enumerate(body):
        # Entries are sometimes a space or two out of line; continuations are further in.
        if indent <= body[0][1] + 2:
            following = body[index + 1][2] if index + 1 < len(body) else ""
            if entry := _entry(text, following, line_of(row), aligned=indent <= body[0][1]):
                starts.append((index, entry))
    found = []
    for (start, entry), end in zip(starts, [*(index for index, _ in starts[1:]), len(body)], strict=False):
        first = body[start][0]
        column = len(rows[first].rstrip()) - len(entry.description)
        if end > start + 1:
            parts = [entry.description, *(text for _, _, text in body[start + 1 : end])]
            entry = entry._replace(description=" ".join(parts).strip())
        found.append(Listed(entry, first, body[end - 1][0], column))
    return found


def _entry(text: str, following: str, line: int, *, aligned: bool) -> Entry | None:
    head = _NAMES.match(text)
    if head is None:
        return None
    rest, written = text[head.end() :], None
    if rest.startswith(("(", "（")):
        close = _closing_bracket(rest)
        if close is None:  # The type goes on in the next line, or its bracket was never closed.
            close = _closing_bracket(f"{rest} {following}")
            written, _, rest = (f"{rest} {following}"[1:close], "", "") if close else rest[1:].partition(":")
            rest = ":" + rest
        else:
            written, rest = rest[1:close], rest[close + 1 :].lstrip()
    names = tuple([name for name in _WORD.findall(head[1]) if name not in ("and", "or")])
    colon = rest.startswith(": ") or (rest.startswith((":", "：")) and not _COLON_OF_MARKUP.match(rest))
    if written is None:
        # Without a type, only a lower-case word before a colon is told from a sentence that goes on.
        if not (colon and aligned and names) or (len(names[0]) > 1 and names[0].istitle()):
            return None
    elif not names or not (colon or (aligned and (rest[:1] in "-–" or rest[0].isupper() or "optional" in written))):
        return None
    kind, optional = _OPTIONAL.subn("", written or "")
    return Entry(names, kind.strip(" ,|"), bool(optional), rest.lstrip(":：-– "), line)


def _closing_bracket(text: str) -> int | None:
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth += 1 if bracket[0] in "(（" else -1
        if not depth:
            return bracket.start()
    return None
