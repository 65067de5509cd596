import re
from collections.abc import Iterator

from docpair.conventions.model import Passage
from docpair.docstrings import docstring_of
from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._compared import comparable_parts, heading_of, quoted, refers_elsewhere
from docpair.text.patterns import lazy
from docpair.text.span import Span

_ONE_CALL = lazy(r"\w+ ?= ?\\?\w+\(\w+\)")
_POINTS_UP = lazy(r"(?P<own>公式(?:如上(?:所示)?|见上文?))|(?:上述|上面的?)公式")
_POINTS_TO_CASE = lazy(r"""[上下]述[^。\n]{0,30}?["'](?P<case>\w+)["'][^。\n]{0,40}?时的(?P<words>(?:计算)?公式)""")


@rule("warning", "api")
def missing_formula(page: Page, context: Context) -> Iterator[Fault]:
    yield from _pointers_to_nothing(page)
    yield from _pointers_to_no_case(page)
    for paired in comparable_parts(page, context):
        assert paired.part
        assert paired.api
        part, chinese = paired.part, paired.part.span.of(page.text)
        if (
            "math::" not in paired.api.docstring
            or paired.api.docstring_inherited
            or not part.description
            or refers_elsewhere(page, part)
        ):
            continue
        # A formula may be given in a line of text, as code or as a picture.
        opening = chinese[: part.sections[0].heading.start - part.span.start] if part.sections else chinese
        if "math::" in chinese or re.search(
            r"\n\n.*(?:math:`(?:[^`]*=|[^`]{40})|code-block::|image::|\w ?= ?\w.* [-+*/] )", opening
        ):
            continue
        formulas = (passage for passage in docstring_of(paired.api).passages if _is_telling(passage))
        if formula := next(formulas, None):
            where, english = f"{paired.file}:{formula.line}", quoted(formula.text)
            yield Fault(
                heading_of(page, part),
                f"英文（{where}）给出了公式{english}，页面没有公式",
                f"The docstring ({where}) gives the formula {english}, and the page has none",
            )


def _is_telling(passage: Passage) -> bool:
    """`out = sinh(x)` says no more than the name."""
    return passage.kind == "formula" and not _ONE_CALL.fullmatch(passage.text)


def _pointers_to_nothing(page: Page) -> Iterator[Fault]:
    """Find where a parameter sends the reader to a formula above, and no formula has the names that it quotes."""
    for pointer in _POINTS_UP.finditer(page.prose) if "公式" in page.text else ():
        if item := page.item_at(pointer.start()):
            above = (block for block in page.doc.directives("math") if block.span.start < pointer.start())
            formulas = "".join(block.span.of(page.text) for block in above).replace("\\", "")
            names = re.findall(r"``([a-z]+_\w+)``", item.description.of(page.text)) if pointer["own"] else []
            if (not formulas and ":math:" not in page.text[: pointer.start()]) or (
                names and not any(name in formulas for name in names)
            ):
                yield Fault(Span(*pointer.span()), "上文没有这个公式", "No such formula stands above")


def _pointers_to_no_case(page: Page) -> Iterator[Fault]:
    """Find a pointer to the formula for one value of a parameter, where no other text has that value."""
    for pointer in _POINTS_TO_CASE.finditer(page.text) if "时的" in page.text else ():
        item, case = page.item_at(pointer.start()), pointer["case"]
        if item and case not in page.text[: item.extent.start] + page.text[item.extent.end :]:
            yield Fault(
                Span(*pointer.span("words")), f"本页没有 {case} 时的公式", f"The page has no formula for {case}"
            )
