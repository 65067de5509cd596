import re
from collections.abc import Iterator

from docpair.docstrings.literal import ESCAPE, Quoted
from docpair.rules.base import Context, Fault
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.rules.fixes import safe
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

# Nobody means a bell or a form feed. A line break or a tab may be meant, unless a TeX command starts with it.
_EATEN = lazy(
    r"""\\(?:[abfv][A-Za-z]*|r[A-Za-z]+
    |n(?:abla|eq?|eg|u|ot|otin|ewline|onumber)(?![A-Za-z])
    |t(?:imes|heta|ext[a-z]*|au|anh?|ilde|op?|frac|ag|riangle)(?![A-Za-z]))""",
    re.VERBOSE,
)
# Among indented rows, text right behind a line break starts at the margin, and Sphinx loses every section.
_AT_THE_MARGIN = lazy(r"\\n(?=[^\s\\])(?!\"{3}|'{3})[A-Za-z]*")
# TeX wants two backslashes at the end of a row, and Python leaves one.
_ROW_BREAK = lazy(r"(?<!\\)\\\\(?= *\n)")


@docstring_rule("error", about=("escapes",))
def eaten_backslash(page: DocstringPage, context: Context) -> Iterator[Fault]:
    doc = page.docstring
    for string in doc.trace.strings if doc.trace and not doc.trace.literal.verbatim else ():
        escapes = [] if string.raw else [found.start() for found in ESCAPE.finditer(doc.file_text, *string.content)]
        eaten = [found for start in escapes if (found := _EATEN.match(doc.file_text, start))]
        if doc.file_text.find("\n", *string.content) >= 0:
            eaten += [found for start in escapes if (found := _AT_THE_MARGIN.match(doc.file_text, start))]
        if escapes and (formulas := [passage.span for passage in doc.passages if passage.kind == "formula"]):
            starts = (start for start in escapes if any(span.start <= start < span.end for span in formulas))
            eaten += [found for start in starts if (found := _ROW_BREAK.match(doc.file_text, start))]
        if eaten:
            eaten = sorted({found.start(): found for found in eaten}.values(), key=lambda found: found.start())
            yield _fault(string, eaten, alone=len(eaten) == len(escapes))


def _fault(string: Quoted, eaten: list[re.Match[str]], *, alone: bool) -> Fault:
    """With the prefix, any other escape would show as it is written. Then these are doubled instead."""
    names = ", ".join(list(dict.fromkeys(found[0] for found in eaten))[:4])
    if alone and not string.prefix:
        zh, en, edits = '请用 r""" 开头', 'open the docstring with r"""', [Edit.insert(string.span.start, "r")]
    else:
        zh, en, edits = (
            "请写两个反斜杠",
            "double the backslash",
            [Edit.insert(found.start(), "\\" * found[0].count("\\")) for found in eaten],
        )
    return Fault(
        Span(*eaten[0].span()),
        f"Python 会把 {names} 中的反斜杠当作转义。{zh}",
        f"Python takes the backslash of {names} for an escape; {en}",
        safe(*edits),
    )
