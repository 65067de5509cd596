import re
from collections.abc import Iterator

from docpair.docstrings import docstring_of
from docpair.pages.page import Page
from docpair.rules._signatures import api_of
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.rules.typography._prose import is_word_or_literal
from docpair.text.patterns import lazy
from docpair.text.span import Span

_OLD = lazy(r"(?:Variable|Lo[Dd] ?Tensor|VarBase)(?!\w| [a-z])", re.A)
_SEQUENCES = lazy(r"\blod(?:\b(?! ?tensor)|_)|序列", re.A | re.I)


@rule("warning", "api")
def old_term(page: Page, context: Context) -> Iterator[Fault]:
    if "Var" not in page.text and "Lo" not in page.text:
        return
    # `paddle.static.Variable` is a real class, and a page may be about it.
    about_variable = "Variable" in page.path or "static.Variable" in page.text or "_Variable" in page.text
    for found in _OLD.finditer(page.text):
        span = Span(*found.span())
        if about_variable and found[0] == "Variable":
            continue
        if is_word_or_literal(page, span) and not _is_in_english(page, span, context):
            beside_tensor = re.search(r"\bTensor\b", page.doc.rows[page.doc.row_of(span.start)], re.A)
            # On a page about sequences, the old word tells a Tensor with lengths from one without.
            has_lengths = found[0].startswith("Lo") and _SEQUENCES.search(page.text)
            yield Fault(
                span,
                f"文档中统一使用 Tensor，不再使用 {found[0]}",
                f"The docs say Tensor, not {found[0]}",
                None if beside_tensor or has_lengths else replace(span, "Tensor", is_safe=False),
            )


def _is_in_english(page: Page, span: Span, context: Context) -> bool:
    """Tell whether the docstring has the word too: for the same parameter, or else anywhere."""
    api = api_of(page, page.part_at(span.start), context)
    if api is None:
        return False
    item = page.item_at(span.start)
    entry = docstring_of(api).entry(item.entry.names[0]) if item else None
    english = f"{entry.type} {entry.description}" if entry else api.docstring
    word = span.of(page.text)
    return word in english if word.startswith("Var") else bool(re.search("(?i)lod ?tensor", english))
