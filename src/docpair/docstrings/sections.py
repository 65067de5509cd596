"""Find a docstring's sections: those that Sphinx's napoleon sees, and those that the author only meant."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

SectionKind = Literal["parameters", "keywords", "returns", "examples", "shape", "note", "raises", "attributes", "other"]

# The titles that napoleon knows, in lower case.
NAPOLEON_TITLES: dict[str, SectionKind] = {
    **dict.fromkeys(("args", "arguments", "parameters", "other parameters"), "parameters"),
    **dict.fromkeys(("keyword args", "keyword arguments"), "keywords"),
    **dict.fromkeys(("return", "returns", "yield", "yields"), "returns"),
    **dict.fromkeys(("example", "examples"), "examples"),
    **dict.fromkeys(("note", "notes", "warning", "warnings", "attention", "caution", "danger", "error"), "note"),
    **dict.fromkeys(("hint", "important", "tip", "todo"), "note"),
    **dict.fromkeys(("raise", "raises"), "raises"),
    "attributes": "attributes",
    **dict.fromkeys(("methods", "receive", "receives", "references", "see also", "warn", "warns"), "other"),
}
# How far a section's text, and an entry's later rows, are usually indented.
STEP = 4
# These are headings at any indentation, and even without their colon.
MAIN_KINDS = frozenset({"parameters", "keywords", "returns", "examples"})

_HEADING = re.compile(
    r"""\n(?P<indent>[ ]*)(?=[*A-Za-z][*A-Za-z0-9 ]{2,22}(?![*A-Za-z0-9 ]))(?:\*\*)?
    (?P<title>(?i:
        (?P<keywords>key[ ]?word[ ](?:args?|arguments?|param(?:eter)?s?)|kwargs)
      | (?P<parameters>(?:other[ ])?(?:args?|arguments?|param(?:eter)?s?))
      | (?P<returns>returns?|yields?)
      | (?P<examples>(?:code[ ])?examples?(?:[ ]?\d+)?)
      | (?P<shape>shapes?)
      | (?P<note>notes?|notice|warnings?)
      | (?P<raises>raises?)
      | (?P<attributes>attributes?)
      | (?P<other>references?|see[ ]also|return[ ]type)
      | (?P<rare>attention|caution|danger|error|hint|important|tip|todo|methods|receives?|warns?)
    ))(?:\*\*)?
    (?:[ ]?[:：]{1,2}(?:\*\*)?(?P<rest>.*)|[ ]*(?=\n|$))""",
    re.VERBOSE,
)
_KINDS: tuple[SectionKind, ...] = (
    "parameters", "returns", "examples", "keywords", "note", "shape", "raises", "attributes", "other"
)  # fmt: skip
_EXAMPLES = "\nExamples:\n"
_OUTSIDE_EXAMPLES = re.compile(r"\n {0,4}[*A-Za-z]")


class Section(NamedTuple):
    """The rows from `first`, which has the heading, to before `end`.

    `rest` is the text that follows the heading on its row. `seen` tells whether napoleon takes it for a heading.
    """

    kind: SectionKind
    title: str
    first: int
    end: int
    rest: str
    seen: bool


def indent_of(row: str) -> int:
    return len(row) - len(row.lstrip())


def napoleon_title(row: str, following: Iterable[str]) -> str | None:
    """Return the title, in lower case, if napoleon starts a section at this row."""
    row = row.rstrip()
    title = row[:-1].lower()
    if not row.endswith(":") or title not in NAPOLEON_TITLES:
        return None
    return title if next(filter(str.strip, following), "")[:1].isspace() else None


def find_sections(text: str, rows: Sequence[str]) -> tuple[Section, ...]:
    found = list(_headings(text, rows))
    limits = [*((first, start) for (_, _, first, _, _), start in found[1:]), (len(rows), len(text) + 1)]
    sections = []
    for ((kind, title, first, rest, seen), start), (end, stop) in zip(found, limits, strict=False):
        margin = 0 if seen else indent_of(rows[first])
        if kind == "note" and rest.endswith("**"):  # One bold line.
            end = first + 1
        elif _at_most(margin).search(text, start, stop - 1):
            end = _left_at(rows, range(first + 1, end), margin, is_note=kind == "note", has_rest=bool(rest))
        while end > first + 1 and not rows[end - 1].strip().strip("- "):
            end -= 1
        sections.append(Section(kind, title, first, end, rest, seen))
    return tuple(sections)


def _headings(text: str, rows: Sequence[str]) -> Iterator[tuple[tuple[SectionKind, str, int, str, bool], int]]:
    """Yield each with its offset. An indented `shape:` or `Note:` belongs to the section that it is in."""
    # What an example prints is no heading, and the examples are half of a docstring.
    examples = text.rfind(_EXAMPLES)
    if examples > 0 and not _OUTSIDE_EXAMPLES.search(text, examples + len(_EXAMPLES) - 1):
        text = text[: examples + len(_EXAMPLES)]
    margin: int | None = None
    index = counted = 0
    for heading in _HEADING.finditer("\n" + text):
        index += text.count("\n", counted, heading.start())
        counted = heading.start()
        title = heading["title"]
        if seen := napoleon_title(rows[index], map(rows.__getitem__, range(index + 1, len(rows)))):
            margin = 0
            yield (NAPOLEON_TITLES[seen], title, index, "", True), counted
            continue
        rest, indent = heading["rest"], len(heading["indent"])
        kind = next((kind for kind in _KINDS if heading[kind]), None)
        main, bare = kind in MAIN_KINDS, not (rest or "").strip()
        like_a_heading = (main or rest is not None) and (title[0].isupper() or (main and rest == "" and not indent))
        if kind and like_a_heading and (margin is None or indent <= margin or (main and bare)):
            margin = indent
            yield (kind, title, index, (rest or "").strip(), False), counted


@lru_cache(maxsize=32)
def _at_most(margin: int) -> re.Pattern[str]:
    """Match the start of a row that is indented by no more than `margin`."""
    return re.compile(rf"\n {{0,{margin}}}\S")


def _left_at(rows: Sequence[str], body: range, margin: int, *, is_note: bool, has_rest: bool) -> int:
    """Find where prose or a directive follows a section."""
    filled = [index for index in body if rows[index].strip().strip("- ")]
    indented = None if has_rest or not filled else indent_of(rows[filled.pop(0)]) > margin
    for index in filled:
        apart = not rows[index - 1].strip() or rows[index].lstrip().startswith(".. ")
        # A row of a list may have slipped to the left, and a list that is not indented runs on to the next heading.
        ends = (apart or indented) if is_note else (apart and indented is not False)
        if ends and indent_of(rows[index]) <= margin:
            return index
    return body.stop
