import re
from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.rules.markup._tex import is_tex_command
from docpair.text.patterns import lazy
from docpair.text.span import Span

_COMMAND = lazy(r"\\([A-Za-z]+|.)", re.S)
# A row may begin with any word, but none ends with an operator or an opening bracket, and none is empty.
_DOUBLED = lazy(r"(?: \A\s* | [-+*/=_^({[][ ]* ) (?P<doubled> \\\\ (?P<name> [A-Za-z]{2,} ) )", re.X)
_TEXT = lazy(r"\\(?:text[a-z]{0,2}|mbox|hbox) *\{(?:[^{}]|\{[^{}]*\})*\}")


@rule("error")
def bad_math(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    if "math" not in text:
        return
    formulas = [Span(block.text.start, block.span.end) for block in page.doc.directives("math")]
    formulas += [inline.content for inline in page.doc.inlines_of("role") if inline.role == "math"]
    for span in formulas:
        formula = span.of(text)
        if "text" in formula or "box" in formula:
            formula = _TEXT.sub(lambda found: " " * len(found[0]), formula)
        if "\\" in formula:
            defines = "command" in text or "\\def" in text or "\\Declare" in text
            for command in _COMMAND.finditer(formula):
                if command[1].isascii() and command[1].isalpha() and not is_tex_command(command[1]) and not defines:
                    place = Span(span.start + command.start(), span.start + command.end())
                    yield Fault(place, f"公式中没有 {command[0]} 这个命令", f"Formulas have no command {command[0]}")
        if "\\\\" in formula:
            yield from _doubled_backslashes(formula, span)
        yield from _delimiters(formula, span)


def _doubled_backslashes(formula: str, span: Span) -> Iterator[Fault]:
    for found in _DOUBLED.finditer(formula):
        if is_tex_command(name := found["name"]):
            place = Span(span.start + found.start("doubled"), span.start + found.end())
            yield Fault(
                place,
                f"\\\\ 在公式中表示换行，{name} 会显示成字母；请写作 \\{name}",
                f"In a formula \\\\ breaks the line, and {name} shows as letters; write \\{name}",
                replace(place, "\\" + name, is_safe=False),
            )


def _delimiters(formula: str, span: Span) -> Iterator[Fault]:
    plain = re.sub(r"\\[\\{}$]", "  ", formula) if "\\" in formula else formula
    if "$" in plain:
        for dollars in re.finditer(r"\$+", plain):
            place = Span(span.start + dollars.start(), span.start + dollars.end())
            yield Fault(place, "公式内不需要 $", "A formula needs no $ inside it", replace(place, "", is_safe=False))
    if plain.count("{") != plain.count("}"):
        yield Fault(span, "公式中的花括号不配对", "The formula's braces do not pair up")
    elif "\\left" in plain and len(re.findall(r"\\left(?![a-z])", plain)) != len(
        re.findall(r"\\right(?![a-z])", plain)
    ):
        yield Fault(span, "公式中的 \\left 与 \\right 不配对", "The formula's \\left and \\right do not pair up")
