import re
from collections.abc import Iterator
from functools import lru_cache

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._compared import blanked, mentions
from docpair.rules.meaning._names import Named, Own, own_names, sentence_around, strange_names
from docpair.text.messages import did_you_mean
from docpair.text.patterns import lazy
from docpair.text.span import Span

_SET_TO = lazy(r"\s*(?:参数)?\s*(?:被?设置?[为成]|不?[为是]|=+)\s*(?i:true|false|none)\b", re.A)
_SET = lazy(r"(?:设置了?|指定了|参数)\s*$")
_IF, _IS = lazy(r"(?:如果|若|当)\s*$"), lazy(r"\s*不?[为是]")
# The sentence is about some other API or object.
_ELSEWHERE = lazy(r"[A-Za-z]\.[A-Za-z]|_api_|接口|方法|属性|API|(?<!\w)(?!Tensor|True|False|None)[A-Z][a-z]+", re.A)
_COMPOUND = lazy(r"\b[a-z]+(?:_[a-z\d]+)+")
_SAME_AS = lazy(r"[与和](?:输入)? ?``(?P<name>[a-z]+)`` ?(?:的(?:形状|数据类型|维度))?(?:一致|相同)")
_THE_INPUT = lazy(r"(?:输入(?:矩阵| ?Tensor)?|[与和]) ?(?::attr:)?`{0,2}(?P<name>input|x)(?![\w.\[(：:])", re.A)
_OTHER_NAME = {"input": "x", "x": "input"}
_ALIKE = 0.55


@rule("warning", "api")
def foreign_parameter(page: Page, context: Context) -> Iterator[Fault]:
    found = (*_strange(page, context), *_same_as_nothing(page, context), *_renamed_input(page))
    for name, near in {name.span: (name, near) for name, near in found}.values():
        hint = did_you_mean(near)
        yield Fault(
            name.span, f"这个 API 中没有名称 {name.text}{hint.zh}", f"This API has nothing named {name.text}{hint.en}"
        )


def _renamed_input(page: Page) -> Iterator[tuple[Named, list[str]]]:
    """Find `输入 input` on a function that takes `x`, and the reverse. The docstring often has the old name too."""
    main = page.parts[0]
    if len(page.parts) == 1 and main.declaration and main.declaration.kind == "function":
        declared = {param.name for param in main.declaration.params or ()}
        for found in _THE_INPUT.finditer(page.text):
            name = found["name"]
            is_renamed = name not in declared and _OTHER_NAME[name] in declared and f"**{name}**" not in page.text
            # A formula may give the input a name of its own.
            formulas = (block.span.of(page.text) for block in page.doc.directives("math"))
            if is_renamed and not any(mentions(formula.lower().replace("_", " "), name) for formula in formulas):
                yield Named(name, Span(*found.span("name")), is_quoted=True), [_OTHER_NAME[name]]
                return


def _same_as_nothing(page: Page, context: Context) -> Iterator[tuple[Named, list[str]]]:
    """Find `与 ``input`` 一致` on a function that calls it `x`. The English may have the word, but not as a name."""
    for found in _SAME_AS.finditer(page.text):
        for own in own_names(page, context):
            name, main = found["name"], page.parts[0].declaration
            as_name = re.search(rf"[`*]{name}[`*]|\b{name} ?\(", own.english) or f"**{name}**" in page.text
            if main and main.kind == "function" and name not in own.parameters and not as_name:
                yield Named(name, Span(*found.span("name")), is_quoted=True), []


def _strange(page: Page, context: Context) -> Iterator[tuple[Named, list[str]]]:
    seen = set()
    for name in strange_names(page, context):
        if name.text in seen or not name.text.islower() or not ("_" in name.text or name.is_quoted):
            continue
        near = _near(name, own_names(page, context)[0])
        if near or ("_" in name.text and _is_used_as_parameter(page, name)):
            seen.add(name.text)
            yield name, near


def _is_used_as_parameter(page: Page, name: Named) -> bool:
    start, end = sentence_around(page, name.span)
    before, after = blanked(page.text[start : name.span.start] + "`")[:-1], blanked(page.text[name.span.end : end])
    is_set = _SET_TO.match(after) or _SET.search(before) or (_IF.search(before) and _IS.match(after))
    return bool(is_set) and not _ELSEWHERE.search(page.text, start, end)


@lru_cache(maxsize=1)
def _compounds(english: str) -> set[str]:
    return set(_COMPOUND.findall(" ".join([word for word in set(english.split()) if "_" in word])))


def _near(name: Named, own: Own) -> list[str]:
    """Find a name with one word spelt otherwise. `padding_depth` is no slip for `padding_mode`."""
    from difflib import SequenceMatcher

    words = name.text.split("_")
    shares_a_word = words[1:] and (f"{words[0]}_" in own.english or f"_{words[-1]}" in own.english)
    known = own.parameters | _compounds(own.english) if shares_a_word else own.parameters
    # In prose, the singular may well stand for one of them.
    if len(name.text) < 3 or (not name.is_quoted and name.text + "s" in known):
        return []
    found = []
    for other in sorted(other for other in known if other.count("_") == len(words) - 1):
        differing = [pair for pair in zip(words, other.split("_"), strict=True) if pair[0] != pair[1]]
        if len(differing) != 1:
            continue
        short, long = sorted(differing[0], key=len)
        # A text may spell out or inflect the names that the docstring makes up, but not a parameter's.
        is_variant = long.startswith(short) and (len(long) > len(short) + 1 or long == short + "s")
        if short[:1] == long[:1] and (other in own.parameters or not is_variant):
            likeness = SequenceMatcher(None, short, long).ratio()
            if likeness >= (_ALIKE if words[1:] else 0.85):
                found.append((-likeness, other))
    return [other for _, other in sorted(found)[:1]]
