"""Read a Google-style docstring as Paddle writes them, which is loosely."""

import re
from collections.abc import Iterator, Sequence

from docpair.conventions.model import Doc, Entry
from docpair.text.patterns import lazy

_HEADING = re.compile(
    r"\n(?P<indent> *)(?=[*A-Zaekpr])(?:\*\*)?(?P<title>(?i:"
    r"(?P<parameters>(?:key ?word |other )?(?:args?|arguments?|param(?:eter)?s?)|kwargs)|(?P<returns>returns?|yields?)"
    r"|(?:code )?examples?(?: ?\d+)?|raises?|shapes?|(?P<note>notes?|notice|warnings?)|attributes?|references?|see also"
    r"|return type))(?:\*\*)?(?: ?[:：]{1,2}(?:\*\*)?(?P<rest>.*)| *(?=\n|$))"
)
_AFTER_EXAMPLES = re.compile(r"\n {0,4}[*A-Za-z]")
_NAME = r"[*\\`]{0,4}[^\W\d]\w*[*`]{0,2}"
_NAMES = lazy(rf"(?:[-*] +)?({_NAME}(?:(?:, ?| ?/ ?| and | or ){_NAME}){{0,9}}) *")
_USUAL_ENTRY = re.compile(r"(?!and\b|or\b)([a-z_]\w*) ?\(([\w|\[\].]+)(?<!optional)(, optional)?\): (?=[A-Za-z])", re.A)
_FIELD = lazy(r":\w+:( |$)")
_WORD = lazy(r"\w+")
_BRACKET = lazy(r"[()（）]")
_OPTIONAL = lazy(r"(?:^|[,，|;] ?| )optional\b(?!\[)", re.IGNORECASE)
_ALIAS = lazy(r"\balias(?:es)?(?: is|:) ?((?:`*\w+`*(?:, | or | and )?){1,5})", re.IGNORECASE)
_ALIAS_FOR = lazy(r"\b(\w{1,40})`*(?::| is| can be used as) (?:[Aa]n )?[Aa]lias (?:for|of) `*(\w+)")


def parse_docstring(text: str, file_lines: Sequence[int]) -> Doc:
    # The examples are half of a docstring, and nothing that is wanted here follows them unless a heading does.
    start = text.rfind("\nExamples:\n")
    if start > 0 and not _AFTER_EXAMPLES.search(text, start + len("\nExamples:")):
        text = text[: start + len("\nExamples:")]
    lines = text.split("\n")
    headings = list(_headings(text))
    entries: list[Entry] = []
    returns = ""
    for (start, heading), end in zip(headings, [*(index for index, _ in headings[1:]), len(lines)], strict=False):
        if heading["parameters"]:
            entries += _entries(_section(lines, start, end, heading["rest"]), file_lines)
        elif heading["returns"] and not returns:
            returns = " ".join(row for _, _, row in _section(lines, start, end, heading["rest"]))
    body = next((index for index, heading in headings if not heading["note"]), len(lines))
    notes = {index for index, _ in headings}
    return Doc(_summary(lines[:body], notes), tuple(entries), returns)


def documented_aliases(doc: Doc, text: str) -> Iterator[tuple[str, str]]:
    """Find (parameter, alias) in the descriptions of parameters, and in notes on alias support."""
    yield from ((name, alias) for alias, name in _ALIAS_FOR.findall(text))
    for entry in doc.parameters:
        for match in _ALIAS.finditer(entry.description):
            quoted = re.findall(r"`(\w+)`", match[1])
            for alias in quoted or re.findall(r"\w+", match[1])[:1]:
                yield entry.names[0], alias


def _headings(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Find section headings. An indented `shape:` or `Note:` belongs to the section that it is in."""
    margin: int | None = None
    index = counted = 0
    for heading in _HEADING.finditer("\n" + text):
        index += text.count("\n", counted, heading.start())
        counted = heading.start()
        title, rest, indent = heading["title"], heading["rest"], len(heading["indent"])
        main = bool(heading["parameters"] or heading["returns"]) or title.lower().startswith("example")
        bare = not (rest or "").strip()
        if (rest is None and not main) or (title[0].islower() and not (main and rest == "" and not indent)):
            continue
        if margin is None or indent <= margin or (main and bare):
            margin = indent
            yield index, heading


def _summary(lines: list[str], notes: set[int]) -> str:
    """Return the first paragraph of prose that is no part of a note or a directive."""
    rows: list[str] = []
    aside: int | None = None
    for index, line in enumerate(lines):
        text = line.strip()
        indent = len(line) - len(line.lstrip())
        opens_aside = index in notes or text.startswith(".. ")
        if rows and (opens_aside or not text):
            break
        if not text or (aside is not None and indent > aside):
            continue
        aside = indent if opens_aside else None
        if not opens_aside and not _FIELD.match(text):
            rows.append(text)
    return " ".join(rows)


def _section(lines: list[str], start: int, end: int, rest: str | None) -> list[tuple[int, int, str]]:
    """List a section's rows as (index, indent, text), up to where prose or a directive follows it."""
    margin = len(lines[start]) - len(lines[start].lstrip())
    rows = [(start, margin + 4, rest.strip())] if rest and rest.strip() else []
    for index in range(start + 1, end):
        text = lines[index].strip()
        if not text.strip("-"):
            continue
        indent = len(lines[index]) - len(lines[index].lstrip())
        outdented = indent <= margin and rows and rows[0][1] > margin
        if outdented and (not lines[index - 1].strip() or text.startswith(".. ")):
            break
        rows.append((index, indent, text))
    return rows


def _entries(rows: list[tuple[int, int, str]], file_lines: Sequence[int]) -> list[Entry]:
    found: list[tuple[Entry, list[str]]] = []
    margin = rows[0][1] if rows else 0
    for index, (line, indent, text) in enumerate(rows):
        # Entries are sometimes a space or two out of line; continuations are further in.
        entry = None
        if indent <= margin + 2:
            following = rows[index + 1][2] if index + 1 < len(rows) else ""
            entry = _entry(text, following, file_lines[line], aligned=indent <= margin)
        if entry:
            found.append((entry, [entry.description]))
        elif found:
            found[-1][1].append(text)
    return [entry._replace(description=" ".join(parts).strip()) if parts[1:] else entry for entry, parts in found]


def _entry(text: str, following: str, line: int, *, aligned: bool) -> Entry | None:
    if usual := _USUAL_ENTRY.match(text):
        return Entry((usual[1],), usual[2], bool(usual[3]), text[usual.end() :], line)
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
    colon = rest.startswith(": ") or (rest.startswith((":", "：")) and not re.match(r":\w+:`|://", rest))
    if written is None:
        # Without a type, only a lower-case word before a colon is told from a sentence that goes on.
        if not (colon and aligned and names) or (len(names[0]) > 1 and names[0].istitle()):
            return None
    elif not names or not (colon or (aligned and (rest[:1] in "-–" or rest[0].isupper() or "optional" in written))):
        return None
    kind, optional = _OPTIONAL.subn("", written or "")
    return Entry(names, kind.strip(" ,"), bool(optional), rest.lstrip(":：-– "), line)


def _closing_bracket(text: str) -> int | None:
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth += 1 if bracket[0] in "(（" else -1
        if not depth:
            return bracket.start()
    return None
