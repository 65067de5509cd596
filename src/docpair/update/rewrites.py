"""What was rewritten between two docstrings of one API, passage by passage."""

import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from docpair.conventions.dtypes import dtype_lists
from docpair.conventions.model import Passage
from docpair.docstrings import aliases_of, docstring_of
from docpair.pairing.align import NAMED_KINDS, align
from docpair.pairing.sentences import sentence_spans
from docpair.pairing.wording import read_english
from docpair.rules._values import same_value
from docpair.source import Api
from docpair.text.span import Span
from docpair.update.wording import is_cosmetic, is_same_code, tokens, without_device, without_idle_labels

# Aliases are told as changes of their own, and the page has its own form for them.
_ALIAS_CLAUSE = re.compile(r"[ \n]*\b[Aa]lias(?:es)?: ?`+\w+`+(?:(?:,| or| and)+ `+\w+`+)*\.?")
_ALIAS_HEADING = re.compile(r"(?:\d\. )?\**Alias(?: and \w+)? Support:?\**:?\s*(?:\d\. |- )?", re.I)
_ALIAS_SENTENCE = re.compile(r"\b(?:as|is) an alias (?:for|of)\s+`*\w+`*(?![\w.]\w)|^\W*The parameter name\b", re.I)
_ALIAS_EXAMPLE = re.compile(r"\W*For example\b", re.I)
# How many passages away a partner is sought before aligning.
_REACH = 60


class Rewrite(NamedTuple):
    """One passage that came, went or changed. Its texts are without what they say of aliases.

    `removed` and `added` are the sentences that differ in more than form. Where they differ only in a default or in
    data types, `is_mechanical` is set, and `dtypes` has each list before and after. A new passage follows `after`.
    """

    old: Passage | None
    new: Passage | None
    removed: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    is_mechanical: bool = False
    dtypes: tuple[tuple[list[str], list[str]], ...] = ()
    after: Passage | None = None

    @property
    def is_cosmetic(self) -> bool:
        return not (self.removed or self.added)

    @property
    def passage(self) -> Passage:
        passage = self.new or self.old
        assert passage
        return passage


def find_rewrites(old: Api, new: Api, renames: Mapping[str, str], device: str | None) -> list[Rewrite]:
    """Parameters that came or went are left to the repair of the signature, unless they are keys of `**kwargs`.

    `device` is the one that the API's module is named for.
    """
    # A docstring that is missing, or now put together at run time, may be there all the same.
    is_readable = old.docstring and new.docstring and old.documentation.partial == new.documentation.partial
    if not is_readable or without_examples(old.docstring) == without_examples(new.docstring):
        return []
    before, now = _without_aliases(docstring_of(old).passages), _without_aliases(docstring_of(new).passages)
    signed = {param.name for api in (old, new) for params in (api.params or (), *api.overloads) for param in params}
    signed.update(alias for api in (old, new) for aliases in aliases_of(api).values() for alias in aliases)
    has_keys = any(param.kind == "VAR_KEYWORD" for param in new.params or ())
    spellings = {**_misspelt_parameters(old, signed), **renames}
    rewrites = []
    for ours, theirs, after in _pairs(before, now, renames):
        passage = theirs or ours
        assert passage
        if ours and theirs and ours.text == theirs.text:
            continue
        if passage.names and not (ours and theirs) and (not has_keys or signed.intersection(passage.names)):
            continue
        # A sentence that only moved is no news, unless it went from one parameter to another.
        earlier, later = (
            [one for one in side if not {one.kind, passage.kind} <= {*NAMED_KINDS}] for side in (before, now)
        )
        rewrite = _compared(ours, theirs, earlier, later, spellings, device)
        if not (rewrite.is_cosmetic and _lost_only_aliases(ours, theirs, old, new)):
            rewrites.append(rewrite._replace(after=after))
    return rewrites


def without_examples(docstring: str) -> str:
    """Cut off the examples, which a page copies and does not translate, unless a section follows them."""
    text, _, examples = docstring.partition("\nExamples:\n")
    return docstring if re.search(r"(?m)^\S|^ {1,4}(?:Args|Returns?|Notes?):", examples) else text


def is_verbatim(passage: Passage) -> bool:
    """Tell whether a passage is a formula or a literal block, which no translator touches."""
    return passage.kind == "formula" or passage.label == "literal"


def split(text: str) -> list[str]:
    return [span.of(text) for span in sentence_spans(text)]


def _misspelt_parameters(old: Api, names: set[str]) -> dict[str, str]:
    """Map each word in backquotes that is a parameter's name with two neighbouring letters swapped to that name."""
    swapped = {
        name[:at] + name[at + 1] + name[at] + name[at + 2 :]: name
        for name in names
        for at in range(1, len(name) - 1)
        if len(name) > 3 and name[at : at + 2].isalpha() and name.islower()
    }
    quoted = set(re.findall(r"`(\w+)`", old.docstring)) - names
    return {word: swapped[word] for word in quoted & swapped.keys()}


def _without_aliases(passages: Sequence[Passage]) -> list[Passage]:
    kept = []
    for passage in passages:
        text = passage.text
        if re.search("[Aa]lias", text):
            text = _ALIAS_HEADING.sub("", _ALIAS_CLAUSE.sub("", text))
            gone: list[Span] = []
            is_about_alias = False
            for span in sentence_spans(text):
                is_example = is_about_alias and _ALIAS_EXAMPLE.match(span.of(text))
                is_about_alias = bool(is_example or _ALIAS_SENTENCE.search(span.of(text)))
                gone += [span] if is_about_alias else []
            for start, end in reversed(gone):
                text = text[:start] + text[end:]
            # What is left of a numbered list on aliases stands alone.
            text = re.sub(r"^\s*\d\. ", "", text) if gone and gone[0].start == 0 else text
        if tokens(text) or passage.kind == "param":
            kept.append(passage._replace(text=text.strip()))
    return kept


def _lost_only_aliases(ours: Passage | None, theirs: Passage | None, old: Api, new: Api) -> bool:
    """A full stop that came with an alias is no change of its own."""
    has_aliases = "lias" in old.docstring or "lias" in new.docstring
    return (
        has_aliases and bool(ours and theirs) and len({one.text.rstrip(". \\") for one in (ours, theirs) if one}) == 1
    )


def _not_in(passages: Sequence[Passage], sentences: list[str]) -> list[str]:
    keys = ((sentence, _key(sentence)) for sentence in sentences)
    return [sentence for sentence, key in keys if key and not any(key in _keys_of(one.text) for one in passages)]


@lru_cache(maxsize=4096)
def _keys_of(text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(map(_key, split(text)))


@lru_cache(maxsize=4096)
def _key(text: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokens(text))


def _pairs(
    before: list[Passage], now: list[Passage], renames: Mapping[str, str]
) -> Iterator[tuple[Passage | None, Passage | None, Passage | None]]:
    """Yield each old passage with its new one, and for one that is new the old passage that it follows."""
    partners = _partners(before, now, renames)
    previous = None
    named = {name for at in partners.values() for name in before[at].names}
    for index, theirs in enumerate(now):
        if index in partners:
            yield before[partners[index]], theirs, None
            previous = before[partners[index]] if theirs.kind != "param" else previous
        elif named.isdisjoint(theirs.names):
            yield None, theirs, previous
    yield from ((one, None, None) for at, one in enumerate(before) if at not in partners.values())


def _partners(before: list[Passage], now: list[Passage], renames: Mapping[str, str]) -> dict[int, int]:
    """Map the index of a new passage to that of its old one. Those that hardly changed need no aligning."""
    partners: dict[int, int] = {}
    spare = dict(enumerate(before))
    for is_partner in (operator.eq, _is_equal, is_cosmetic, _is_extended):
        for index, theirs in enumerate(now):
            fitting = (
                at
                for at, ours in spare.items()
                if abs(at - index) <= _REACH and _may_pair(ours, theirs, renames) and is_partner(ours.text, theirs.text)
            )
            if index not in partners and (found := next(fitting, None)) is not None:
                partners[index] = found
                del spare[found]

    # An API with two ways to be called lists a parameter twice, and the way that it always had comes last.
    rest = {one.names or index: _numbered(one, index, {}) for index, one in enumerate(now) if index not in partners}
    for pair in align([_numbered(one, at, renames) for at, one in spare.items()], list(rest.values())):
        if pair.zh and pair.en:
            partners[pair.en.span.start] = pair.zh.span.start
    return partners


def _numbered(passage: Passage, index: int, renames: Mapping[str, str]) -> Passage:
    """Give a passage its index for a span, and lines so far from the others that `align` joins none."""
    names = tuple(renames.get(name, name) for name in passage.names)
    return passage._replace(span=Span(index, index), line=index * 10, end_line=index * 10, names=names)


def _is_equal(old: str, new: str) -> bool:
    return _key(old) == _key(new)


def _is_extended(old: str, new: str) -> bool:
    return bool(_key(old)) and _key(new)[: len(_key(old))] == _key(old)


def _may_pair(ours: Passage, theirs: Passage, renames: Mapping[str, str]) -> bool:
    if ours.kind in NAMED_KINDS or theirs.kind in NAMED_KINDS:
        return ours.kind == theirs.kind and tuple(renames.get(name, name) for name in ours.names) == theirs.names
    return True


def _compared(
    ours: Passage | None,
    theirs: Passage | None,
    earlier: list[Passage],
    later: list[Passage],
    renames: Mapping[str, str],
    device: str | None,
) -> Rewrite:
    old_text, new_text = ours.text if ours else "", theirs.text if theirs else ""

    def renamed(text: str) -> str:
        return re.sub(r"\w+", lambda word: renames.get(word[0], word[0]), text) if renames else text

    def is_same(one: str, other: str) -> bool:
        if ours and ours.kind == "returns":
            one, other = without_idle_labels(one, other)
        if device:
            one, other = without_device(one, other, device)
        return is_cosmetic(one, other) or (bool(renames) and is_cosmetic(renamed(one), other))

    if any(one and is_verbatim(one) for one in (ours, theirs)):
        if is_same_code(old_text, new_text):
            return Rewrite(ours, theirs)
        return Rewrite(ours, theirs, (old_text,) if ours else (), (new_text,) if theirs else ())
    if is_same(old_text, new_text):
        return Rewrite(ours, theirs)
    removed, added = split(old_text), split(new_text)
    for sentence in list(removed):
        if (partner := next((other for other in added if is_same(sentence, other)), None)) is not None:
            removed.remove(sentence)
            added.remove(partner)
    removed, added = _not_in(later, removed), _not_in(earlier, added)
    rewrite = Rewrite(ours, theirs, tuple(removed), tuple(added))
    return _mechanical(rewrite) if ours and theirs and not rewrite.is_cosmetic else rewrite


def _mechanical(rewrite: Rewrite) -> Rewrite:
    """See whether the sentences differ only in what has a fixed form on the page."""
    texts = [" ".join(" ".join(side).split()) for side in (rewrite.removed, rewrite.added)]
    runs = [[[dtype.name for dtype in run] for run in dtype_lists(text)] for text in texts]
    is_param = rewrite.passage.kind == "param"
    wordings = [read_english(text, keep_default=not is_param) for text in texts]
    rests = [_masked(". ".join(wording.sentences)) for wording in wordings]
    if not is_cosmetic(*rests) and not is_cosmetic(*map(_masked, texts)):
        return rewrite
    defaults = [wording.default for wording in wordings]
    # A data type that is the default is no list.
    runs = [
        [run for run in side if run != [str(default).strip("'\"")]]
        for side, default in zip(runs, defaults, strict=True)
    ]
    if not runs[0] and len(runs[1]) == 1:
        runs[0] = [[]]
    if len(runs[0]) != len(runs[1]):
        return rewrite
    dtypes = tuple((ours, theirs) for ours, theirs in zip(*runs, strict=True) if ours != theirs)
    # One name alone is a statement about that type, such as the type of the result, which a person has to read.
    if any(len(ours) == len(theirs) == 1 for ours, theirs in dtypes):
        return rewrite
    if not dtypes and None not in defaults and (same_value(*defaults) or is_cosmetic(*map(str, defaults))):
        return Rewrite(rewrite.old, rewrite.new)
    return rewrite._replace(is_mechanical=True, dtypes=dtypes)


def _masked(text: str) -> str:
    for run in reversed(dtype_lists(text)):
        text = text[: run[0].span.start] + "DTYPES" + text[run[-1].span.end :]
    return text
