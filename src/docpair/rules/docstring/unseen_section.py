from collections.abc import Iterator

from docpair.docstrings import Docstring, Section
from docpair.docstrings.editing import blank_line_before, margin_of, row_span, shifted
from docpair.docstrings.sections import MAIN_KINDS, NAPOLEON_TITLES, STEP, indent_of
from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.rules.docstring._parameters import ENTRY
from docpair.rules.fixes import replace, safe
from docpair.text.messages import Msg
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

_USUAL_TITLES = {"parameters": "Args", "keywords": "Keyword Args", "returns": "Returns", "examples": "Examples"}
_OFTEN_MISSPELT = (*_USUAL_TITLES.values(), "Arguments", "Parameters")
_LIKE_A_HEADING = lazy(r"(?m)^([A-Z][A-Za-z ]{2,14}):[ ]*\n+[ ]")


@docstring_rule("error", about=("layout", "words", "strong"))
def unseen_section(page: DocstringPage, context: Context) -> Iterator[Fault]:
    doc = page.docstring
    for row in page.layout.crowded:
        yield Fault(
            row_span(doc, row),
            f"{doc.rows[row].strip()} 之前需要空行，否则这一节会并入上面的文字",
            f"{doc.rows[row].strip()} needs a blank line before it, or the section runs into the text above",
            safe(*blank_line_before(doc, row)),
        )
    for section in (each for each in doc.sections if not each.seen and _is_meant(doc, each)):
        cause, edits = _mend(doc, section)
        yield Fault(
            row_span(doc, section.first, section.end - 1),
            f"Sphinx 不会把 {section.title} 当作小节：{cause.zh}",
            f"Sphinx will not see {section.title} as a section: {cause.en}",
            safe(*edits) if edits else None,
        )
    yield from _misspelt(doc)


def _misspelt(doc: Docstring) -> Iterator[Fault]:
    """`Retruns:` is no heading even to the tolerant reader."""
    headings = {doc.lines.starts[section.first] for section in doc.sections}
    kinds = {section.kind for section in doc.sections}
    for found in _LIKE_A_HEADING.finditer(doc.text):
        if (
            found.start() not in headings
            and (title := _meant_title(found[1]))
            and NAPOLEON_TITLES[title.lower()] not in kinds
        ):
            span = doc.span(Span(*found.span(1)))
            yield Fault(
                span,
                f"Sphinx 不会把 {found[1]} 当作小节：请写作 {title}:",
                f"Sphinx will not see {found[1]} as a section: write it as {title}:",
                replace(span, title, is_safe=False),
            )


def _meant_title(written: str) -> str | None:
    from difflib import get_close_matches

    if written.lower() in ("return value", "return values"):
        return "Returns"
    near = get_close_matches(written, _OFTEN_MISSPELT, 1, 0.75)
    return near[0] if near and written[0] == near[0][0] and abs(len(written) - len(near[0])) < 2 else None


def _is_meant(doc: Docstring, section: Section) -> bool:
    """`Note: …`, a bold note and `Example 1:` read well as they are, and so does a heading within another's text."""
    written = doc.rows[section.first].rstrip()
    if section.kind not in MAIN_KINDS:
        return written[:-1].lower() in NAPOLEON_TITLES and section.end > section.first + 1
    if (
        section.title[-1].isdigit()
        or section.title.islower()
        or (section.end == section.first + 1 and not section.rest)
    ):
        return False
    same = [other for other in doc.sections if other.kind == section.kind]
    # Beside the real examples, `Example:` introduces an illustration.
    is_aside = indent_of(written) or (section.kind == "examples" and any(other.seen for other in same))
    return not (is_aside and len(same) > 1)


def _mend(doc: Docstring, section: Section) -> tuple[Msg, list[Edit]]:
    written, start = doc.rows[section.first].rstrip(), doc.lines.starts[section.first]
    indent, margin = indent_of(written), margin_of(doc, section.first)
    title = section.title if section.title.lower() in NAPOLEON_TITLES else _USUAL_TITLES[section.kind]
    body = [row for row in range(section.first + 1, section.end) if doc.rows[row].strip()]
    least = min((indent_of(doc.rows[row]) for row in body), default=STEP)
    if section.rest:
        cause = Msg("内容需要另起一行并缩进", "its text has to start on the next line, indented")
    elif written.lstrip() != title + ":":
        cause = Msg(f"请写作 {title}:", f"write it as {title}:")
    elif indent:
        cause = Msg("标题不能缩进", "the heading must not be indented")
    else:
        cause = Msg("内容需要缩进", "its text has to be indented")
    if margin is None or (body and not doc.rows[body[0]].strip("- ")):
        return cause, []
    heading = doc.span(Span(start + indent, start + len(written) - len(section.rest)))
    below = "\n" + " " * (margin.end - margin.start - indent + STEP) if section.rest else ""
    text = " " * (margin.end - margin.start - indent) + title + ":" + below
    edits = [Edit(Span(margin.start, heading.end), text)]
    inner = [doc.rows[row] for row in body if indent_of(doc.rows[row]) > least]
    # Where the rest stands as it should, only the rows at the margin have slipped.
    if not (least or section.rest) and inner:
        in_step = [row for row in inner if indent_of(row) <= STEP]
        if not in_step or (len(inner) == len(body) - 1 and any(map(ENTRY.match, in_step))):
            body = [row for row in body if not indent_of(doc.rows[row])]
    return cause, edits + shifted(doc, body, STEP - least)
