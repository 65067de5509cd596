import re
from collections.abc import Iterator

from docpair.docstrings import Docstring, Section
from docpair.docstrings.editing import row_span, shifted
from docpair.docstrings.entries import Listed
from docpair.docstrings.layout import Field
from docpair.docstrings.sections import STEP, indent_of
from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.rules.docstring._parameters import ENTRY
from docpair.rules.fixes import Fix, replace, safe
from docpair.text.patterns import lazy
from docpair.text.span import Span

_NAME = r"[*\\`]{0,4}\w+[*`]{0,2}"
_HEAD = lazy(rf"{_NAME}(?:(?:, ?| ?/ ?| and | or ){_NAME})*(?:\s*\(.*\),?)?")
_TYPE = r"\((?:[^()]|\([^()]*\))*\)"
_LIKE_AN_ENTRY = lazy(rf"[^\s(`:]+(?: \w+)? ?{_TYPE}:|\w+_\w+ ?{_TYPE} ")
# An entry that is written as a Chinese page has it, or that lacks its colon.
_NO_COLON = lazy(rf"(?:- )?(?P<head>\w+ ?{_TYPE})(?: *[-–:：] +|： *| +(?=\w))")


@docstring_rule("error", about=("layout", "strong"))
def lost_parameter(page: DocstringPage, context: Context) -> Iterator[Fault]:
    doc = page.docstring
    names = {param.name for param in page.api.params or ()}
    for section, items in doc.listed.items():
        if (fields := page.layout.fields.get(section.first)) and items:
            # An indented heading ends the section for the reader, and `unseen-section` reports it.
            fields = [field for field in fields if field.row.origin < section.end] or fields
            starts = {item.first: item for item in items}
            yield from _misread(doc, fields, starts, names)
            yield from _swallowed(doc, fields, names)
            yield from _cut_off(doc, section, fields, starts)


def _misread(doc: Docstring, fields: list[Field], starts: dict[int, Listed], names: set[str]) -> Iterator[Fault]:
    """Each row that is in line with the entries is one, to napoleon."""
    stray: list[Field] = []
    for field in fields:
        row = field.row.origin
        is_named = field.head.partition("(")[0].strip() in names
        if not (row in starts or is_named or _LIKE_AN_ENTRY.match(field.row.text)):
            stray.append(field)
            continue
        yield from _stray(doc, stray, follows_entry=bool(stray) and stray[0] is not fields[0])
        stray = []
        if not _HEAD.fullmatch(field.head):
            yield Fault(
                row_span(doc, row),
                "Sphinx 读不出这个参数。请写作 名称 (类型): 说明，类型不能换行",
                "Sphinx cannot read this entry; write it as name (type): text, with the whole type on this line",
                _with_colon(doc, field),
            )
    yield from _stray(doc, stray, follows_entry=bool(stray) and stray[0] is not fields[0])


def _with_colon(doc: Docstring, field: Field) -> Fix | None:
    found, start = _NO_COLON.match(field.row.text), field.row.start
    return found and replace(doc.span(Span(start, start + found.end())), found["head"] + ": ")


def _stray(doc: Docstring, fields: list[Field], *, follows_entry: bool) -> Iterator[Fault]:
    if fields:
        first, last = fields[0].row.origin, fields[-1].last
        # After a blank line, the text may be about the whole list.
        goes_on = follows_entry and all(doc.rows[field.row.origin - 1].strip() for field in fields)
        yield Fault(
            row_span(doc, first, last),
            "Sphinx 会把这一行当作一个参数。续行需要比参数名多缩进",
            "Sphinx takes this line for a parameter of its own; indent a continuation further than the name",
            safe(*shifted(doc, [field.row.origin for field in fields], STEP)) if goes_on else None,
        )


def _swallowed(doc: Docstring, fields: list[Field], names: set[str]) -> Iterator[Fault]:
    missing = names - set(re.findall(r"\w+", " ".join([field.head.partition("(")[0] for field in fields])))
    for field in fields if missing else ():
        above, rows = field.row.origin, range(field.row.origin + 1, field.last + 1)
        entries = ((row, found[1]) for row in rows if (found := ENTRY.match(doc.rows[row])))
        for row, name in ((row, name) for row, name in entries if name in missing):
            columns = indent_of(doc.rows[row]) - indent_of(doc.rows[above])
            # If this one has the usual step, it is the entry above that is out of line.
            is_usual = indent_of(doc.rows[row]) == STEP and len(fields) == 1
            yield Fault(
                row_span(doc, row, field.last),
                f"{name} 比上一个参数缩进得多，成了它的说明",
                f"{name} is indented further than the entry above, and becomes a part of it",
                safe(*(shifted(doc, [above], columns) if is_usual else shifted(doc, [row], -columns))),
            )
            if is_usual:
                break


def _cut_off(doc: Docstring, section: Section, fields: list[Field], starts: dict[int, Listed]) -> Iterator[Fault]:
    """The list ends at the first row that is further left than its first entry."""
    rows = [row for row in range(fields[-1].last + 1, section.end) if doc.rows[row].strip()]
    if not rows or not (indent_of(doc.rows[rows[0]]) or any(row in starts for row in rows)):
        return
    margin = indent_of(doc.rows[fields[0].row.origin])
    edits, columns = [], 0
    for row in rows:
        indent = indent_of(doc.rows[row])
        if row in starts:
            columns = margin - indent
        edits += shifted(doc, [row], columns if row in starts or indent + columns > margin else margin + STEP - indent)
    if len(fields) == 1 and rows[0] in starts and indent_of(doc.rows[rows[0]]) == STEP:
        edits = shifted(doc, [fields[0].row.origin], STEP - margin)
    # Prose that follows a blank line may be meant to stand after the list.
    is_clear = all(row in starts or doc.rows[row - 1].strip() or indent_of(doc.rows[row]) > margin for row in rows)
    yield Fault(
        row_span(doc, rows[0], rows[-1]),
        "这一行比第一个参数靠左，参数列表到此中断",
        "This line stands left of the first entry, so the list of parameters ends here",
        safe(*edits) if is_clear else None,
    )
