import re
from collections.abc import Iterator
from functools import cache, lru_cache

from docpair.conventions.paths import PACKAGE
from docpair.conventions.words import word_list
from docpair.pages.page import CODE, Page
from docpair.rules._pairs import paired_parts
from docpair.rules.base import Context, Fault, rule, shared
from docpair.rules.fixes import replace
from docpair.rules.meaning._confusions import occurrences
from docpair.rules.meaning._spelling import nearest
from docpair.rules.typography._prose import keeps_links
from docpair.text.messages import did_you_mean
from docpair.text.patterns import lazy
from docpair.text.span import Span

_WORD = lazy(r"[A-Za-z]{4,}")
_HUMP = lazy(r"[A-Z][a-z]{4,}")
_LONGEST_WORD = 40
# A page with more unknown words than this is a list of names, and each costs a search.
_MOST_UNKNOWN = 300
# These report the same slip as a wrong name.
_ON_NAMES = (
    "foreign-parameter", "foreign-api", "misspelt-dtype", "python-constant", "type-mismatch", "wrong-default",
    "wrong-title",
)  # fmt: skip
_ON_PARAMETERS = ("signature-mismatch", "params-mismatch")


@rule("warning", "chinese")
@keeps_links
def misspelt_word(page: Page, context: Context) -> Iterator[Fault]:
    text = _prose_and_names(page)
    for wrong, right in dict(_slips(page, text, context)).items():
        hint = did_you_mean([right])
        for span in occurrences(wrong, text):
            if _stands_alone(text, span):
                fix = replace(span, right, is_safe=False)
                fault = Fault(span, f"{wrong} 疑似拼写错误{hint.zh}", f"{wrong} looks misspelt{hint.en}", fix)
                item = page.item_at(span.start)
                if item and span.start < item.name.end:
                    # The name has to change together with the declaration.
                    yield fault._replace(fix=None).unless_reported(*_ON_PARAMETERS, at=_head(page, span))
                else:
                    yield fault.unless_reported(*_ON_NAMES)


def _head(page: Page, name: Span) -> Span:
    return Span(page.part_at(name.start).span.start, name.end)


def _prose_and_names(page: Page) -> str:
    """Return the prose with the names that stand alone in backquotes. Any other code may spell as it likes."""
    pieces: list[str] = []
    prose, done = page.prose, 0
    for inline in page.doc.inlines:
        if inline.kind in ("literal", "interpreted") or inline.role in ("attr", "code"):
            start, end = inline.content
            if start >= done and prose[start : start + 1] == CODE and (name := page.text[start:end]).isidentifier():
                pieces += (prose[done:start], name)
                done = end
    return "".join(pieces) + prose[done:]


def _slips(page: Page, text: str, context: Context) -> Iterator[tuple[str, str]]:
    accepted = {word.lower() for word in context.words.accept}
    known = word_list("english")
    unknown = sorted(word for word in set(_WORD.findall(text)) if word.lower() not in known)
    own: dict[str, str] | None = None
    for word in unknown[:_MOST_UNKNOWN]:
        if word.lower() in accepted or word.lower() in _terms() or word.isupper() or len(word) > _LONGEST_WORD:
            continue
        own = _own_words(page, context) if own is None else own
        humps = [hump for hump in _HUMP.findall(word) if hump != word and hump.lower() not in known]
        for piece in (word, *humps):
            # The docstring may have the same slip, but only a usual term proves that.
            right = _near_term(piece.lower()) if word.lower() in own else _near(piece.lower(), own)
            if right and piece.lower() not in accepted and not _is_another_name(word, right, page, context):
                yield word, word.replace(piece, _in_case_of(piece, right))
                break
    for wrong, right in context.words.replace.items():
        if wrong.isascii() and wrong.strip() and wrong.lower() not in accepted:
            yield wrong, right


def _own_words(page: Page, context: Context) -> dict[str, str]:
    """Map the words of the page's docstrings and names, in lower case, to their spelling there."""
    docstrings = " ".join(paired.api.docstring for paired in paired_parts(page, context) if paired.api)
    return {word.lower(): word for word in (*_WORD.findall(docstrings), *_words_in_names(page, context))}


@shared
def _words_in_names(page: Page, context: Context) -> list[str]:
    """A page has to spell an API and its parameters as the framework does, however that is."""
    apis = [paired.api for paired in paired_parts(page, context) if paired.api]
    params = (param.name for api in apis for param in api.params or ())
    return _WORD.findall(" ".join([*params, *(api.name for api in apis)]))


@cache
def _terms() -> dict[str, str]:
    return {term.lower(): term for term in word_list("terms")}


@lru_cache(maxsize=4096)
def _near_term(word: str) -> str | None:
    return _terms().get(nearest(word, _terms()) or "")


def _near(word: str, own: dict[str, str]) -> str | None:
    return _near_term(word) or own.get(nearest(word, own) or "")


def _is_another_name(word: str, right: str, page: Page, context: Context) -> bool:
    """Tell a sibling from a slip: `TensorA` and `NPUPlace` differ by a capital, and `hfftn` is an API."""
    if word in _words_in_names(page, context):
        return True
    if word[-1].isupper() and word[:-1].lower() == right.lower():
        return True
    if len(word) == len(right) and any(a.isupper() and a != b.upper() for a, b in zip(word, right, strict=True)):
        return sorted(word.lower()) != sorted(right.lower())
    module = page.parts[0].name.rpartition(".")[0] if page.is_api else PACKAGE
    return bool(context.source and context.source.lookup(f"{module}.{word}").api)


def _in_case_of(word: str, right: str) -> str:
    if re.search("[A-Z]", right[1:]) and not right.isupper():
        return right
    return right.capitalize() if word[0].isupper() else right.lower()


def _stands_alone(text: str, span: Span) -> bool:
    """Tell a whole word from part of a longer one, or of a path or an address."""
    left, right = text[max(0, span.start - 1) : span.start], text[span.end : span.end + 2]
    return not (re.match(r"[A-Za-z\d/@\\]", left) or re.match(r"[A-Za-z@]|\.[a-z]", right))
