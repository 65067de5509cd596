from collections.abc import Iterator

from docpair.docstrings import docstring_of
from docpair.pages.page import Page
from docpair.pairing.parts import PairedPart
from docpair.pairing.pictures import without_picture_talk
from docpair.pairing.terms import length_in_words
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._compared import blanked, comparable_parts, heading_of, quoted, refers_elsewhere
from docpair.text.patterns import lazy

_PLAIN_WORD = lazy(r"[a-z]{2,}\s")
_LONG_WORD = lazy(r"[a-z]{4,}")
# A shorter paragraph may well have become a clause.
_SUBSTANTIAL = 18
# Such a paragraph spells out the summary, and one Chinese sentence mostly stands for both.
_RESTATES = lazy(r"This (?:function|API|operator) (?:computes|calculates|returns)")
_PROSE = ("summary", "description", "note")


@rule("warning", "api")
def missing_paragraph(page: Page, context: Context) -> Iterator[Fault]:
    for paired in comparable_parts(page, context):
        assert paired.part
        if not _is_far_shorter(page, paired) or refers_elsewhere(page, paired.part):
            continue
        if any(zh and not en and zh.kind in _PROSE for zh, en, _ in paired.pairs):
            continue
        lone = (en for zh, en, _ in paired.pairs if en and not zh and en.kind == "description" and "://" not in en.text)
        if english := next((en for en in lone if _adds_something(en.text, paired)), None):
            where, text = f"{paired.file}:{english.line}", quoted(blanked(english.text))
            yield Fault(
                heading_of(page, paired.part),
                f"页面的描述不到英文的一半，没有与这一段（{where}）对应的内容：{text}",
                f"The description is under half the docstring's, and has nothing for this paragraph ({where}): {text}",
            )


def _adds_something(paragraph: str, paired: PairedPart) -> bool:
    assert paired.api
    text = without_picture_talk(paragraph, paired.api.docstring)
    if len(_PLAIN_WORD.findall(text)) < _SUBSTANTIAL or _RESTATES.match(text):
        return False
    translated = " ".join(en.text for zh, en, _ in paired.pairs if zh and en and en.kind in _PROSE)
    words = set(_LONG_WORD.findall(text.lower()))
    return len(words - set(_LONG_WORD.findall(translated.lower()))) >= len(words) / 2


def _is_far_shorter(page: Page, paired: PairedPart) -> bool:
    """Tell whether the page's description is too short to have the English worked into it."""
    assert paired.part
    assert paired.api
    part, english = paired.part, docstring_of(paired.api).description
    if not part.description or paired.api.docstring_inherited or english.count(" ") < 2 * _SUBSTANTIAL:
        return False
    length = sum(length_in_words(block.text.of(page.text)) for block in part.description)
    if length >= len(english.split()) / 2 or length >= (most := len(_PLAIN_WORD.findall(english)) / 2):
        return False
    ours = (one.text for one in part.passages if one.kind in (*_PROSE, "other") and one.label != "literal")
    return sum(map(length_in_words, ours)) < most
