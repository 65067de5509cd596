"""The strings that a parameter accepts, as each language lists them."""

import re
from collections.abc import Iterable

from docpair.rules.meaning._compared import Compared
from docpair.rules.meaning._facts import LAYOUT
from docpair.text.patterns import lazy
from docpair.text.span import Span

_VALUE = r"(?! (?:none|true|false|bool|b?float\d*|u?int\d*|complex\d*)\b ) ([a-z][\w:+-]{1,24})"
_QUOTED = lazy(rf"""['"“‘] {_VALUE} ['"”’]""", re.X | re.A | re.I)
# Values in backquotes cannot be told from names, except in a list that is announced as one.
_ANNOUNCED = lazy(r"\b(?:can|could|must|should)\s+be\s+(?:one\s+of\s+)?((?:``[\w:]+``(?:\s*(?:,|or|and))*\s*){2,})")
_LITERAL = lazy(rf"`` {_VALUE} ``", re.X | re.A | re.I)
_EXAMPLE = lazy(r"example|e\.g\.|such as|\{")


def english_choices(text: Compared) -> dict[str, Span]:
    """Return each value in lower case with its place. A parameter that takes no string has none."""
    item = text.place.item
    if item is None or "dict" in item.entry.type:
        return {}
    found = [*_QUOTED.finditer(text.en)] if "'" in text.en or '"' in text.en else []
    if "``" in text.place.en and (listed := _ANNOUNCED.search(text.place.en)) and "str" in text.place.type:
        found += _LITERAL.finditer(text.place.en, *listed.span(1))
    if not found or not ("str" in text.place.type or "Literal" in text.place.type or "str" in item.entry.type):
        return {}
    example = _EXAMPLE.search(text.en)
    return _values(text, (match for match in found if not example or match.start() < example.start()))


def chinese_choices(text: Compared) -> dict[str, Span]:
    return _values(text, _QUOTED.finditer(text.zh.partition("例如")[0]))


def _values(text: Compared, matches: Iterable[re.Match[str]]) -> dict[str, Span]:
    values: dict[str, Span] = {}
    for match in matches:
        # Other parameters name a layout only to say what they mean under it.
        if "format" in text.place.name or "layout" in text.place.name or not LAYOUT.en.fullmatch(match[1]):
            values.setdefault(match[1].lower(), Span(*match.span()))
    return values
