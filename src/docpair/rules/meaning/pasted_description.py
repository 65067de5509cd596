from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._compared import Compared, named_texts
from docpair.text.patterns import lazy
from docpair.text.span import Span

_FIRST_CLAUSE = lazy(r"[^.,]*")
_WORD = lazy(r"[a-z]{2,}")
# The names of the parameters already say which comes first.
_IDLE = frozenset("the an of is first second third st nd left right other another input tensor".split())
_ALIKE = 0.6


@rule("warning", "api")
def pasted_description(page: Page, context: Context) -> Iterator[Fault]:
    earlier: dict[tuple[Span, str], Compared] = {}
    for text in named_texts(page, context):
        if text.place.item and (chinese := text.zh.strip()):
            twin = earlier.setdefault((text.part.span, chinese), text)
            if twin.place.item != text.place.item and _differ(twin, text):
                one, other = twin.place.name, text.place.name
                first, second = (each.quote_english(_opening(each)) for each in (twin, text))
                yield Fault(
                    text.anchor,
                    f"{one} 与 {other} 的描述完全相同，而英文（{text.where}）分别是{first}和{second}",
                    f"{one} and {other} have the very same description, "
                    f"where the docstring ({text.where}) has {first} and {second}",
                )


def _opening(text: Compared) -> Span:
    clause = _FIRST_CLAUSE.match(text.en)
    assert clause
    return Span(*clause.span())


def _differ(one: Compared, other: Compared) -> bool:
    first, second = (set(_WORD.findall(_opening(text).of(text.en))) - _IDLE for text in (one, other))
    return len(first & second) < _ALIKE * len(first | second)
