"""Prose that stands for itself, letter for letter: quoted values, file names, paths and other tokens.

Authors often leave these out of backquotes. A space or a full-width mark in one would make it another value.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from docpair.pages.page import Page
from docpair.rules.base import Context, shared
from docpair.rules.typography._unmarked import unmarked_in
from docpair.text.han import LETTER, is_han
from docpair.text.patterns import lazy
from docpair.text.span import Span

_QUOTED = lazy(
    r"""
      "{2,3}[^"\n\0]{1,120}"{2,3}                         # in a csv cell, or in triple quotes
    | (?<![A-Za-z0-9])[bfru]{1,2} (?: "[^"\n\0]{0,120}" | '[^'\n\0]{0,120}' )
    | ＂[^＂\n\0]{0,120}＂
    | "(?<!\d")[^"\n\0]{0,120}"
    | '(?<![A-Za-z0-9]')[^'\n\0]{0,120}'(?![A-Za-z])
    | (["'])(?<![A-Za-z0-9].) [^"'\s\0，。][^"'\n\0]{0,60} \n [^"'\n\0]{1,60}(?<!\s) \1   # a string that wraps
    | [“‘「『] (?: [^“”‘’「」『』\0]{0,20} | [^“”‘’「」『』，。\0]{0,60} ) [”’」』]   # not a quoted sentence
    | 《[^《》\n\0]{1,30}》 | 【[^【】，。\n\0]{1,16}】             # a title or a button
    | `{1,2}[^`\n\0]{1,120}`{1,2}                         # code within bold text
    | <(?!\d)[^<>\s\0，。]{1,30}> | \{[^{}\s\0，。]{1,30}\}      # placeholders
    | \{[^{}\n\0，。:]{1,12}:[^{}\n\0，。]{1,60}\}                 # a dictionary
    | \[[^][\s\0，。]{1,16}\]                              # an index, an option, or a regular expression's class
    """,
    re.VERBOSE,
)

_NOT_IN_WORD = r"\s\0-\2，。；：、！？（）“”‘’「」《》【】\"'()"
_WORD_PART = lazy(rf"[^{_NOT_IN_WORD}]{{0,120}}")
_SENTENCE_PART = lazy(r"[^\n\0。]{0,80}")

_EXTENSION = lazy(r"\.([A-Za-z][A-Za-z0-9]{0,9})(?:\.[a-z0-9]+)*(?![A-Za-z0-9_])")
# Files that people name in Chinese. Before any other extension, `修改config.py` is a verb and a name.
_DOCUMENTS = frozenset(
    "7z avi bin bmp csv dat db doc docx gif gz html ipynb jpeg jpg json jsonl log md mp3 mp4 npy npz pdf pkl png ppt "
    "pptx rar rst svg tar tif tiff tsv txt wav xls xlsx xml zip".split()
)
_NUMBERED_STEM = lazy(r"(?<![A-Za-z0-9_.-])(?:[-_]?[A-Za-z]?\d[\w.-]*|[-_][\w.-]*|[A-Z])?$", re.A)
_BEFORE_NAME = lazy(
    r".*(?:[的为到在从和与或及将把是于见即如至了个叫过,;:]|文件|打开|修改|编辑|使用|读取|加载|生成|写入|参考)"
)

_PATH_START = lazy(
    rf"""
      (?<![A-Za-z0-9]) (?: \.{{1,2}}[/\\] | ~/ | [A-Z]:[/\\] | [a-z][a-z0-9]*:// | www\. | /(?=[a-z.][\w.-]*/) )
    | ^/(?=\w)
    | (?: \$\{{?[A-Za-z_]+\}}? | %[A-Za-z_]+% ) [/\\]     # below a variable's folder
    | (?<![A-Za-z0-9/]) (?:[a-z_][a-z0-9_.-]+/)+ (?={LETTER}|\w{{1,12}}[/.])
    | ^(?=[\w.-]+/[\w.-]+/.*(?:/$|目录|文件夹))
    """,
    re.VERBOSE,
)
_AFTER_PATH = lazy(r"(?<=[A-Za-z0-9])(?:目录|文件|路径|即可|[下中里的和或是为来,;]|[^\x00-\x7f]{4})(?!\w{0,4}[/.])")
_TOKEN = lazy(
    rf"""
      &\#?[A-Za-z0-9]+;                                   # an entity
    | (?:%[A-Za-z]{LETTER}?){{2,}} | (?:(?:yyyy|YYYY|MM|dd|DD|HH|hh|mm|ss){LETTER}?){{2,}}   # date formats
    # a name_1:
    | {LETTER}{{0,3}}[A-Za-z0-9]+ (?: _+{LETTER}{{1,3}} | {LETTER}{{1,2}}_(?!_|[a-z]+_){LETTER}{{0,3}} ) [A-Za-z0-9]*
    | (?<![A-Za-z0-9_])[A-Za-z_][A-Za-z0-9_]*={LETTER}\w*    # name=value
    | [A-Za-z]+[-+]{LETTER}{{1,3}}\d+$                       # a branch or a key stroke
    | [a-z_]\.{LETTER}{{1,4}}[A-Za-z0-9_]+                    # an attribute
    | ^:\w+:                                              # a role with a Chinese name
    | [$@\#]{LETTER}\w*
    | \$[^$]+\$
    """,
    re.VERBOSE,
)
_LONGEST_SET_OFF = 16
_LONGEST_STEM = 32


class Verbatim(NamedTuple):
    """`is_delimited` says that the span is the whole value and no more, for certain."""

    span: Span
    is_delimited: bool


def verbatim_at(page: Page, context: Context, span: Span) -> Verbatim | None:
    """Return the value or name that holds all of `span`."""
    quotations = _quotations(page, context)
    index = bisect_right(quotations, span.start, key=lambda quotation: quotation.start)
    if index and span.end <= (quotation := quotations[index - 1]).end:
        return Verbatim(quotation, page.prose[quotation.end - 1] in "\"'")
    word = word_at(page.prose, span.start)
    set_off = is_set_off(page.prose, word)
    for first, end in _names(word.of(page.prose), set_off):
        name = Span(word.start + first, word.start + end)
        if name.start <= span.start and span.end <= name.end:
            return Verbatim(name, name == word and page.prose[word.start - 1] == " ")
    sentence = _around(page.prose, span.start, _SENTENCE_PART)
    stretches = (Span(sentence.start + at, sentence.start + end) for at, end in unmarked_in(sentence.of(page.prose)))
    return next((Verbatim(one, False) for one in stretches if one.start <= span.start and span.end <= one.end), None)


def word_at(prose: str, offset: int) -> Span:
    """Return the run of characters around `offset` that no space, quote, bracket or Chinese mark parts."""
    return _around(prose, offset, _WORD_PART)


def _around(prose: str, offset: int, run: re.Pattern[str]) -> Span:
    behind, ahead = run.match(prose[max(0, offset - 120) : offset][::-1]), run.match(prose, offset)
    assert behind and ahead
    return Span(offset - behind.end(), ahead.end())


def is_set_off(prose: str, word: Span) -> bool:
    """Chinese has no spaces, so an author who puts one between two Han characters marks where a term begins."""
    if word.start < 2 or prose[word.start - 1] != " " or word.end - word.start > _LONGEST_SET_OFF:
        return False
    opens = is_han(prose[word.start - 2]) and is_han(prose[word.start : word.start + 1])
    closes = (
        prose.startswith(" ", word.end) and is_han(prose[word.end - 1]) and is_han(prose[word.end + 1 : word.end + 2])
    )
    return opens or closes


@shared
def _quotations(page: Page, context: Context) -> Iterator[Span]:
    return (Span(*found.span()) for found in _QUOTED.finditer(page.prose))


def _names(word: str, set_off: bool) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each name in a word. Where an end is in doubt, the name is taken to be long."""
    if path := _PATH_START.search(word):
        after = _AFTER_PATH.search(word, path.end())
        yield path.start(), after.start() if after else len(word.rstrip(".,;:!?"))
    for extension in _EXTENSION.finditer(word):
        yield (0 if set_off else _stem_start(word[: extension.start()], extension[1].lower())), extension.end()
    yield from (token.span() for token in _TOKEN.finditer(word))
    if set_off:
        yield 0, len(word.rstrip(".,;:"))


def _stem_start(text: str, extension: str) -> int:
    """Return where a file's name starts in the text that leads up to its extension."""
    numbered = _NUMBERED_STEM.search(text)
    if not numbered and extension not in _DOCUMENTS:
        return len(text)
    # In `我的1.txt`, the word before the number belongs to the name, whatever it is.
    lead = _BEFORE_NAME.match(text, 0, max(numbered.start() - 1, 0) if numbered and numbered[0] else len(text))
    return max(lead.end() if lead else 0, len(text) - _LONGEST_STEM)
