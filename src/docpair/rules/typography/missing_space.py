from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import safe
from docpair.text.han import is_han
from docpair.text.patterns import lazy
from docpair.text.span import Edit, Span

# Starting at the rarer ASCII character is much quicker than testing each Han one.
_TOUCHING = lazy(r"[A-Za-z0-9](?:(?<=[^\0-\x7f].)|(?=[^\0-\x7f]))")
_WORD_END = r"\s\0-\2，。；：、！？（）“”\"'()"
_WORD_AFTER, _WORD_BEFORE = lazy(rf"[^{_WORD_END}]{{0,200}}"), lazy(rf"[{_WORD_END}]")
_PATH = lazy(r"(?<![\w/])(?:\.{1,2}/|~/|/(?=\w+/))|[A-Z]:\\|/[^/]*\.[a-z]{1,5}$")


@rule("warning", "chinese")
def missing_space(page: Page, context: Context) -> Iterator[Fault]:
    prose = page.prose
    for found in _TOUCHING.finditer(prose):
        at = found.start()
        for gap, other in ((at, at - 1), (at + 1, at + 1)):
            if other >= 0 and is_han(prose[other : other + 1]) and not _is_exempt(page, gap):
                yield Fault(
                    Span(gap - 1, gap + 1),
                    "中文与英文或数字之间需要空格",
                    "Put a space between Chinese and a letter or digit",
                    None if _is_linked_title(page, gap) else safe(Edit.insert(gap, " ")),
                )


def _is_exempt(page: Page, offset: int) -> bool:
    prose, doc = page.prose, page.doc
    if "dochooks: skip" in page.text:
        row = doc.row_of(offset)
        if "dochooks: skip-line" in doc.rows[row] or (row and "dochooks: skip-next-line" in doc.rows[row - 1]):
            return True
    rest = _WORD_AFTER.match(prose, offset)
    word = _WORD_BEFORE.split(prose[max(0, offset - 80) : offset])[-1] + (rest[0] if rest else "")
    # A space would break a path, a formula between dollars, or the name of a link.
    return bool(_PATH.search(word)) or word.count("$") > 1 or (word.endswith("_") and ".. _" + word[:-1] in page.text)


def _is_linked_title(page: Page, offset: int) -> bool:
    title = page.doc.title_at(offset)
    return title is not None and f"`{title.text.of(page.text)}`_" in page.text
