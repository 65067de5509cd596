import re
from collections.abc import Iterator
from itertools import chain, pairwise

from docpair.conventions.words import word_list
from docpair.pages.page import STRUCTURE, Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix, replace
from docpair.rules.meaning._confusions import han_runs, is_accepted, is_word, occurrences
from docpair.rules.typography._prose import keeps_links
from docpair.text.han import has_han, is_han
from docpair.text.patterns import lazy
from docpair.text.span import Span

# The whole repeat, the words that it repeats, and the fix.
Repeat = tuple[Span, str, Fix | None]

_TWICE = lazy(r"([^ ]{1,8})\1")
_LATIN_TWICE = lazy(r" ([A-Za-z]{2,20}) \1(?![\w.(\[/-]| \1)", re.A)
_POINTS_TWICE = lazy(r"请参[考见阅照][^，。；：、（\0]{1,40}?(请参[考见阅照])")
# After these the second word is another one, as in 返回返回值 and 计算计算图.
_SUFFIXES = frozenset("图化器值集点层者率数量符项码表框核库性式域组流名类计机院")
_HEAD_NOUNS = frozenset("距离 规则 策略 条件 结果 方式 模式 范围 信息".split())
_PARTICLES = frozenset("的得了在和与到将被把由于以为是要会能可都也并且或及则即再还就才只需该此其你我它这对用")
_SHORTEST_CLAUSE = 5


@rule("warning", "chinese")
@keeps_links
def repeated_words(page: Page, context: Context) -> Iterator[Fault]:
    for span, words, fix in chain(_chinese(page, context), _latin(page), _clauses(page), _pointers(page)):
        if not is_accepted(page, span, context):
            fault = Fault(span, f"“{words}”重复了", f"“{words}” is written twice", fix)
            yield fault.unless_reported("doubled-text", "wrong-word")


def _chinese(page: Page, context: Context) -> Iterator[Repeat]:
    for words in dict.fromkeys(_TWICE.findall(" ".join(han_runs(page, context)))):
        if words * 2 not in word_list("repeats"):
            for span in occurrences(words * 2, page.prose):
                before, after = page.prose[max(0, span.start - 2) : span.start], page.prose[span.end : span.end + 2]
                if _is_slip(before, words, after):
                    yield span, words, replace(span, words, is_safe=False)


def _is_slip(before: str, words: str, after: str) -> bool:
    """No list has every word, so two characters are taken to meet as in 充电电流 unless one has nothing to join."""
    if len(words) > 1:
        is_idiom = words[0] in "一的大" or words[-1] in "的着不么"
        return not is_idiom and after[:1] not in _SUFFIXES and after not in _HEAD_NOUNS
    # 一遍遍 and 实实在在 are idioms.
    if before.endswith("一") or any(pair == pair[:1] * 2 and has_han(pair) for pair in (before, after)):
        return False
    ends_one, starts_one = is_word(before[-1:] + words) and bool(before), is_word(words + after[:1]) and bool(after)
    if words in _PARTICLES:
        return not (ends_one or starts_one)
    if is_word(words) or words in _SUFFIXES:
        return ends_one and not is_han(after[:1])
    if ends_one == starts_one:
        return False
    return _is_whole(after, after[:1]) if ends_one else _is_whole(before, before[-1:])


def _is_whole(neighbours: str, nearest: str) -> bool:
    """Tell whether what stands beside a repeat needs neither of its characters to make a word."""
    return not is_han(nearest) or nearest in _PARTICLES or is_word(neighbours)


def _latin(page: Page) -> Iterator[Repeat]:
    for found in _LATIN_TWICE.finditer(page.prose):
        span = Span(found.start(1), found.end())
        yield span, found[1], replace(span, found[1], is_safe=False)


def _clauses(page: Page) -> Iterator[Repeat]:
    """Find a sentence or a clause that directly follows itself."""
    for mark in "。，":
        end = 0
        for first, second in pairwise(page.text.split(mark)[:-1]):
            end += len(first) + 1
            if len(second) >= _SHORTEST_CLAUSE and first.endswith(second) and "\n" not in second and has_han(second):
                span, lead = Span(end, end + len(second) + 1), first[: -len(second)][-2:]
                starts_there = not lead or lead.endswith(("- ", "  ", "\n", "。", "，", "；", "："))
                if starts_there and page.prose[span.start] != STRUCTURE:
                    yield span, second.strip(), replace(span, "", is_safe=False)


def _pointers(page: Page) -> Iterator[Repeat]:
    for found in _POINTS_TWICE.finditer(page.prose):
        yield Span(*found.span(1)), found[1], None
