"""Read a list of parameters as Paddle writes them, which is loosely."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from docpair.conventions.model import Entry
from docpair.docstrings.sections import STEP, Section, indent_of
from docpair.text.patterns import lazy

_NAME = r"[*\\`]{0,4}[^\W\d]\w*[*`]{0,2}"
_NAMES = rf"{_NAME}(?:(?:, ?| ?/ ?| and | or ){_NAME}){{0,9}}"
_HEAD = lazy(rf"(?:[-*] +)?(?P<names>{_NAMES})\s*(?:\((?P<type>[^()（）]*)\)\s*)?")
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
    numbers = [row for row in range(section.first + 1, section.end) if rows[row].strip().strip("-")]
    texts = [rows[row].strip() for row in numbers]
    indents = [rows[row].find(text) for row, text in zip(numbers, texts, strict=True)]
    if section.rest:
        numbers.insert(0, section.first)
        texts.insert(0, section.rest)
        indents.insert(0, indent_of(rows[section.first]) + STEP)
    found: list[Listed] = []
    end = len(texts)
    for index in reversed(range(end)):
        # Entries are sometimes a space or two out of line; continuations are further in.
        if indents[index] > indents[0] + 2:
            continue
        following = texts[index + 1] if index + 1 < len(texts) else ""
        if head := _head(texts[index], following, aligned=indents[index] <= indents[0]):
            names, kind, optional, opening = head
            first, description = numbers[index], " ".join([opening, *texts[index + 1 : end]]).strip()
            entry = Entry(names, kind, optional, description, line_of(first))
            found.append(Listed(entry, first, numbers[end - 1], len(rows[first].rstrip()) - len(opening)))
            end = index
    return found[::-1]


def _head(text: str, following: str, *, aligned: bool) -> tuple[tuple[str, ...], str, bool, str] | None:
    """Read the names, the type, whether it says `optional`, and the rest of the row."""
    head = _HEAD.match(text)
    if head is None:
        return None
    rest, written = text[head.end() :], head["type"]
    if written is None and rest.startswith(("(", "（")):
        written, rest = _nested_type(rest, following)
    names = _names(head["names"])
    colon = rest.startswith(": ") or (rest.startswith((":", "：")) and not _COLON_OF_MARKUP.match(rest))
    if written is None:
        # Without a type, only a lower-case word before a colon is told from a sentence that goes on.
        if not (colon and aligned and names) or (len(names[0]) > 1 and names[0].istitle()):
            return None
    elif not names or not (colon or (aligned and (rest[:1] in "-–" or rest[0].isupper() or "optional" in written))):
        return None
    return names, *_type(written or ""), rest.lstrip(":：-– ")


# A few hundred names and types make up nearly all entries.
@lru_cache(maxsize=2048)
def _names(written: str) -> tuple[str, ...]:
    return tuple(name for name in _WORD.findall(written) if name not in ("and", "or"))


@lru_cache(maxsize=2048)
def _type(written: str) -> tuple[str, bool]:
    kind, optional = _OPTIONAL.subn("", written)
    return kind.strip(" ,|"), bool(optional)


def _nested_type(text: str, following: str) -> tuple[str, str]:
    """Cut a type in brackets from the rest. It may go on in the next row, or its bracket may never close."""
    if (close := _closing_bracket(text)) is not None:
        return text[1:close], text[close + 1 :].lstrip()
    if close := _closing_bracket(f"{text} {following}"):
        return f"{text} {following}"[1:close], ":"
    written, _, rest = text[1:].partition(":")
    return written, ":" + rest


def _closing_bracket(text: str) -> int | None:
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth += 1 if bracket[0] in "(（" else -1
        if not depth:
            return bracket.start()
    return None
