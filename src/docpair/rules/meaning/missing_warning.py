import re
from collections.abc import Iterator

from docpair.conventions.model import Passage
from docpair.docstrings import docstring_of
from docpair.pages.page import Page
from docpair.pairing.parts import PairedPart
from docpair.pairing.sentences import sentences
from docpair.pairing.terms import Terms
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._compared import (
    blanked,
    comparable_parts,
    english_prose,
    heading_of,
    quoted,
    refers_elsewhere,
)
from docpair.rules.meaning._statements import statement
from docpair.text.patterns import lazy

# A pattern that starts with a word is found much sooner than one that starts with a boundary.
_THIS = r"this(?<!\wthis) (?:api|method|function|class|interface|property|op|operator|layer)"
_DEPRECATED = "弃|淘汰|deprec|移除|删除|不再|不推荐|不建议|过时"
# What the reader has to be told, wherever the docstring says it.
_CAUTIONS = (
    statement("deprecated", rf"(?:{_THIS}|the api) (?:is|will be|has been) deprecated", _DEPRECATED),
    statement(
        "only",
        rf"{_THIS}[^.]{{0,12}} only[^.]{{0,30}}(?:dygraph|dynamic|static|imperative)",
        "动态|静态|dygraph|命令式",
    ),
    statement("only", rf"{_THIS}[^.]{{0,12}} only[^.]{{0,30}}\b[gxi]pu", "[gxi]pu|cuda"),
    statement("directly", r"should not (?:use this class|be (?:invoked|used|called)) directly", "直接"),
    statement("only", r"\bonly implements? ", "[仅只]"),
    statement("use it in", r"(?:don't|do not) use it in (?:dygraph|dynamic)", "动态|dygraph"),
    statement("supports broadcasting", r"supports broadcasting", "广播|broadcast"),
    statement(
        "place", r"(?:is|are|be) (?:modified|changed|updated) in[-\s]?place", r"in[-\s]?place|原[地位]|就地|直接修改"
    ),
)
_GRAVE = ("warning", "caution", "danger", "attention", "important", "deprecated")
_NOTE_WORDS = ("note", "warning", "notice")
_NOTE = lazy(rf"(?:{'|'.join(_NOTE_WORDS)})s?\W{{0,3}}:")
_RESTRICTS = lazy(r"\b(?:only|must|should|cannot|can't|don't|not support|ignored)\b", re.I)


@rule("warning", "api")
def missing_warning(page: Page, context: Context) -> Iterator[Fault]:
    for paired in comparable_parts(page, context):
        assert paired.part
        assert paired.api
        if paired.api.docstring_inherited or refers_elsewhere(page, paired.part):
            continue
        texts = paired.part.span.of(page.text), english_prose(paired)
        for text, line in [*_cautions(paired, *texts)] or _lone_notes(paired, *texts):
            where, english = f"{paired.file}:{line}", quoted(blanked(text))
            yield Fault(
                heading_of(page, paired.part),
                f"英文（{where}）提醒{english}，页面没有提到",
                f"The docstring ({where}) warns {english}, and the page does not",
            )


def _cautions(paired: PairedPart, chinese: str, english: str) -> Iterator[tuple[str, int]]:
    assert paired.api
    for caution in _CAUTIONS:
        if caution.clue in english and caution.en.search(english) and not caution.cue.search(chinese):
            # A draft has the very words, which wait for a translator.
            if caution.en.search(chinese.lower()):
                continue
            for passage in docstring_of(paired.api).passages:
                said = (one for one in sentences(passage.text) if caution.en.search(one.lower()))
                if passage.kind != "param" and (sentence := next(said, None)):
                    yield sentence, passage.line
                    break


def _lone_notes(paired: PairedPart, chinese: str, english: str) -> Iterator[tuple[str, int]]:
    """Find the warnings, and the notes that restrict something, of which the page has neither a partner nor a trace."""
    if not any(word in english for word in _NOTE_WORDS):
        return
    notes = [english[note.start() : note.end() + 400] for note in _NOTE.finditer(english)]
    if len(notes) <= chinese.count(".. note::") + chinese.count(".. warning::"):
        return
    if not any(note.startswith("warning") or _RESTRICTS.search(note) for note in notes):
        return
    if any(pair.zh and not pair.en and pair.zh.kind != "param" and pair.zh.label != "literal" for pair in paired.pairs):
        return
    for zh, en, _ in paired.pairs:
        if en and not zh and _is_warning(en) and not _may_be_said(en.text, paired):
            yield en.text, en.line


def _is_warning(passage: Passage) -> bool:
    # `_cautions` has looked for those, by surer signs.
    if any(caution.en.search(passage.text.lower()) for caution in _CAUTIONS):
        return False
    return passage.kind == "note" and (passage.label in _GRAVE or bool(_RESTRICTS.search(passage.text)))


def _may_be_said(english: str, paired: PairedPart) -> bool:
    """A translator may have worked the note into another passage."""
    wanted = Terms(english).kept
    return any(len(wanted & Terms(pair.zh.text).words) > 0.6 * len(wanted) for pair in paired.pairs if pair.zh)
