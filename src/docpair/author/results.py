"""What a draft says under 返回: the type, which an annotation knows best, and then the docstring's words."""

import re

from docpair.author.description import NAMED_VALUE, Carrier, with_bullets
from docpair.conventions.paths import short_name
from docpair.pages.marks import UNDESCRIBED
from docpair.rules.writing.code import has_result
from docpair.rules.writing.type_names import allows_none, is_type
from docpair.source import Source

# A type variable, and what a context manager is on the inside.
_NO_TYPE_FOR_READERS = re.compile(r"^(?:\w+\.)?(?:Any$|Self$|Generator\[None)|\b_?(?:[A-Z]\w*[a-z])?T\b")
_NOTHING = "无。"
_SAYS_NOTHING = re.compile(r"(?i)`*none`*\.?|(?:this \w+|it) (?:does not return (?:any|a) ?\w*|returns nothing)\.?")
_TYPED = re.compile(
    r"""
    (?P<type> `* (?: Tensor|bool|int\d*|float\d*|str(?:ing)?|[Ll]ist|[Tt]uple|[Dd]ict
                   | [\w.]+ (?= [(\[] | \ ?\| | `*\ ?: ) )
                 (?: \[ [^:]{1,200} \] | \( [\w\ ,.|]{1,80} \) | \ ?\|\ ?[\w.]+ ){0,4} `* )
    (?: \ ?[,:.]\ ?(?P<text>(?<=[: ]).+) | [.:] )?
    """,
    re.X,
)
# `Tensor|(output, cache)` means a tuple of those.
_TENSORS = re.compile(r"^Tensor\|(?=\()")
_NAME_AHEAD = re.compile(r"^[a-z]\w*: ")
_SECOND_BLOCK = re.compile(r"\n\s*(?:\n|[-*+] |1\. |\.\. )|^[-*+] ")
_BARE_NAMES = re.compile(r"(?:\s*\w+:$)+", re.M)
_NAMED_ROW = re.compile(r"\n\s*(?=(?:[-*] )?\**\w+\** ?\([^:\n]{1,200}\) ?[:,.-]\s)")


def result_blocks(source: Source, text: str, carrier: Carrier) -> list[str]:
    translator, text = carrier.translator, text.strip().removeprefix("Returns:").strip()
    api = translator.api
    if api.kind != "function" or api.return_annotation == "NoReturn":
        return _described(text, "", carrier) if text else []
    annotated = "" if _NO_TYPE_FOR_READERS.search(api.return_annotation) else translator.type(api.return_annotation)
    if text and not (annotated and _SAYS_NOTHING.fullmatch(text)):
        return _described(text, annotated, carrier)
    if text and not has_result(source, api):
        return [_NOTHING]
    gives = api.return_annotation != "None" if api.return_annotation else has_result(source, api)
    if gives is None:
        return []
    return [_typed(annotated, UNDESCRIBED) if gives else _NOTHING]


def _described(text: str, annotated: str, carrier: Carrier) -> list[str]:
    """Several values, each with its name and type, make a list like that of the parameters."""
    if _SAYS_NOTHING.fullmatch(text):
        return [_NOTHING]
    if "\n" in text and _BARE_NAMES.fullmatch(text):
        return ["\n".join(f"- **{name}** - {UNDESCRIBED}" for name in re.findall(r"\w+", text))]
    lead, *values = _NAMED_ROW.split("\n" + text)
    if len(values) > 1 and not any(_SECOND_BLOCK.search(value.lstrip("-* ").strip()) for value in values):
        items = (block for value in values for block in carrier.text("- " + " ".join(value.split()).lstrip("-* ")))
        return [*_lead(lead.strip().removeprefix("- "), annotated, carrier), "\n".join(items)]
    text = with_bullets(text)
    first, _, others = text.partition("\n")
    if first.endswith(":") and _SECOND_BLOCK.search(text) and not first.startswith(("- ", "* ")):
        return [*_lead(first, annotated, carrier), *carrier.text(others)]
    if _SECOND_BLOCK.search(text):
        return carrier.text(text)
    return [_line(text, annotated, carrier)]


def _lead(text: str, annotated: str, carrier: Carrier) -> list[str]:
    if _SECOND_BLOCK.search(text):
        return _described(text, annotated, carrier)
    return [_line(text, annotated, carrier, undescribed="包含：")] if text else []


def _line(text: str, annotated: str, carrier: Carrier, undescribed: str = UNDESCRIBED) -> str:
    translator, text = carrier.translator, carrier.without_pictures(" ".join(text.split()))
    written, rest = _type_and_text(text)
    if not written and (_TENSORS.match(text) or not _names_a_type(text, annotated)):
        written, rest = annotated, _NAME_AHEAD.sub("", _TENSORS.sub("A tuple ", text))
    type_, stated = translator.true_type("return", written) if written else "", translator.type(written)
    # Words on the wrong type are as wrong.
    if type_ and (not rest or (type_ != stated and stated.lower() in rest.lower().strip(".").split())):
        return _typed(type_, undescribed)
    if type_ and "None" not in rest and any(map(allows_none, (written, translator.api.return_annotation))):
        type_ += "|None"
    # Another page's sentence on the result usually has the type in it.
    if type_ == stated and (whole := translator.recalled(text, "returns")):
        return carrier.noted(whole if type_ in whole else _typed(type_, whole))
    return carrier.noted(_typed(type_, translator.paragraph(rest if type_ else text, "returns") or undescribed))


def _names_a_type(text: str, annotated: str) -> bool:
    return text.startswith(":ref:") or short_name(annotated.partition("[")[0]).lower() in text.lower()


def _type_and_text(text: str) -> tuple[str, str]:
    """`out` and `result (Tensor)` name the value, not its type."""
    if (typed := _TYPED.fullmatch(text)) and is_type(typed["type"]):
        return typed["type"], typed["text"] or ""
    if (named := NAMED_VALUE.fullmatch(text)) and is_type(named["type"]):
        return named["type"], named["text"] or ""
    return "", text


def _typed(type_: str, text: str) -> str:
    return f"{type_}，{text}" if type_ else text
