import re
from collections.abc import Iterator

from docpair.conventions import forms
from docpair.pages.marks import Mark
from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.text.patterns import lazy
from docpair.text.span import Span

_WORD = r"[A-Za-z][\w'-]*[,.]?"
_ENGLISH = lazy(
    rf" (?:is|are|be|will|should|can|must|means|returns?|if|when) "
    rf"(?:the|an?|not|be|used|set|{_WORD} (?:the|an?|of|to|in|and|or)) ",
    re.A,
)
_LATIN_RUN = lazy(r"[ -~\1\2\n]*")


@rule("error", "chinese")
def untranslated(page: Page, context: Context) -> Iterator[Fault]:
    for mark in page.marks:
        yield Fault(mark.span, *_request(mark))
    for span in sorted({*_english_sentences(page.prose), *_english_descriptions(page)}) if page.is_api else ():
        yield Fault(span, "这段英文还没有翻译", "This English text is not translated")


def _request(mark: Mark) -> tuple[str, str]:
    if mark.kind == "broken":
        return "这里留有标记的一部分，请删除", "A part of a mark is left here. Remove it"
    if mark.kind == "rewritten" and mark.english:
        return (
            "英文已改写：请据此更新中文，并删除标记和英文",
            "The English has changed. Update the Chinese, and remove the mark",
        )
    if mark.kind == "rewritten":
        return (
            "对应的英文已删除：请删除这段中文，或只删除标记",
            "The English for this is gone. Remove the Chinese, or only the mark",
        )
    if mark.english:
        return f"请翻译这段英文，并删除{forms.UNTRANSLATED}", f"Translate this, and remove {forms.UNTRANSLATED}"
    return f"请写好这段说明，并删除{forms.UNTRANSLATED}", f"Write this passage, and remove {forms.UNTRANSLATED}"


def _english_sentences(prose: str) -> Iterator[Span]:
    done = 0
    for found in _ENGLISH.finditer(prose):
        if found.start() < done:
            continue
        behind = _LATIN_RUN.match(prose, found.start())
        ahead = _LATIN_RUN.match(prose[max(done, found.start() - 400) : found.start()][::-1])
        assert behind and ahead
        start, done = found.start() - ahead.end(), behind.end()
        run = prose[start:done]
        # In quotes it is a message or the title of a paper.
        if _lower_case_words(run) >= 5 and '"' not in run and prose[start - 1 : start] not in ("“", "《"):
            start += len(run) - len(run.lstrip())
            yield Span(start, start + len(run.strip()))


def _english_descriptions(page: Page) -> Iterator[Span]:
    """Yield each summary and parameter description that has English words and no Chinese."""
    for part in page.parts:
        for span in (*(item.description for item in part.items), *(block.text for block in part.description[:1])):
            text = span.of(page.prose)
            if text.isascii() and _lower_case_words(text) >= 3 and not _ENGLISH.search(text):
                yield span


def _lower_case_words(text: str) -> int:
    return len(re.findall(r"(?<= )[a-z]{2,}(?![\w(=])", text))
