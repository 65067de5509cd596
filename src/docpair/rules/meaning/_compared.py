"""The texts that the rules of meaning compare, without their markup, and how a finding quotes them."""

from collections.abc import Iterator
from typing import NamedTuple

from docpair.docstrings import docstring_of
from docpair.pages.marks import has_mark
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.pairing.counterparts import Counterpart, by_label
from docpair.pairing.parts import PairedPart
from docpair.rules._pairs import paired_parts
from docpair.rules.base import Context, shared
from docpair.text.messages import Msg
from docpair.text.patterns import lazy
from docpair.text.span import Span

_ROLE = lazy(r":[a-z]+:(?=`)")
_SUBJECTS = {"returns": Msg("返回值", "The return value"), "shape": Msg("形状", "The shape")}
_DESCRIPTION = Msg("描述", "The description")
_IN_A_WORD = frozenset("abcdefghijklmnopqrstuvwxyz0123456789_")
_LONGEST_QUOTE = 120


class Compared(NamedTuple):
    """`zh` is the page's text at `place.zh`, and `en` is `place.en` in lower case, each with blanks for its markup."""

    paired: PairedPart
    place: Counterpart
    zh: str
    en: str

    @property
    def part(self) -> Part:
        assert self.paired.part
        return self.paired.part

    @property
    def subject(self) -> Msg:
        name = self.place.name
        return Msg(name, name) if self.place.item else _SUBJECTS.get(name, _DESCRIPTION)

    @property
    def where(self) -> str:
        return f"{self.paired.file}:{self.place.line}"

    def in_page(self, span: Span) -> Span:
        return Span(self.place.zh.start + span.start, self.place.zh.start + span.end)

    @property
    def anchor(self) -> Span:
        """Where a finding about something that the Chinese lacks stands."""
        if self.place.item:
            return self.place.item.name
        start = len(self.zh) - len(self.zh.lstrip())
        return self.in_page(Span(start, start + len(self.zh[start:].partition("。")[0].partition("    ")[0].rstrip())))

    def quote_english(self, span: Span) -> str:
        return quoted(blanked(self.place.en)[span.start : span.end])


def blanked(text: str) -> str:
    """Put blanks in place of roles, backquotes and line breaks, so that offsets stay as they are."""
    if ":`" in text:
        text = _ROLE.sub(lambda role: " " * len(role[0]), text)
    return text.replace("`", " ").replace("\n", " ").replace("\\", " ")


def mentions(text: str, word: str) -> bool:
    """Tell whether a text in lower case has a whole word. A pattern for each word would cost ten times as much."""
    start = text.find(word)
    while start >= 0:
        end = start + len(word)
        if text[start - 1 : start] not in _IN_A_WORD and text[end : end + 1] not in _IN_A_WORD:
            return True
        start = text.find(word, end)
    return False


def quoted(text: str) -> str:
    line = " ".join(text.split()).lstrip("-,. ")
    return f"“{line[: _LONGEST_QUOTE - 1]}…”" if len(line) > _LONGEST_QUOTE else f"“{line}”"


def compare(page: Page, paired: PairedPart, place: Counterpart) -> Compared:
    return Compared(paired, place, blanked(place.zh.of(page.text)), blanked(place.en).lower())


@shared
def comparable_parts(page: Page, context: Context) -> Iterator[PairedPart]:
    """Yield the parts that have a docstring. With several declarations, nothing says which text is on which."""
    overloaded = {part.name for part in page.parts if part.overload}
    for paired in paired_parts(page, context):
        if paired.part and paired.api and paired.api.docstring and paired.name not in overloaded:
            yield paired


@shared
def named_texts(page: Page, context: Context) -> Iterator[Compared]:
    """Yield each parameter, return value and shape that both languages describe."""
    for paired in comparable_parts(page, context):
        for whole in paired.counterparts:
            # Nobody translates what the docstrings say of `name`, which has a house wording.
            if whole.name != "name" and not (page.marks and has_mark(whole.zh.of(page.text))):
                is_list = whole.name == "shape" and not whole.item
                for one in by_label(page.text, whole) if is_list else [whole]:
                    yield compare(page, paired, one)


def paragraphs(page: Page, paired: PairedPart) -> Iterator[Compared]:
    """Yield the paragraphs and notes that have a sure partner. Aligning them is costly: ask only with a reason."""
    for zh, en, sure in paired.pairs:
        if zh and en and sure and zh.kind in ("summary", "description", "note") and not has_mark(zh.text):
            whole = Counterpart(zh.kind, zh.span, en.text, en.line)
            yield from (compare(page, paired, one) for one in by_label(page.text, whole))


def refers_elsewhere(page: Page, part: Part) -> bool:
    """Tell a part that leaves the details to a page that it links, as in-place APIs and Tensor methods do."""
    is_brief = not part.items and (part.member or not part.section("returns"))
    return is_brief and ":ref:" in part.span.of(page.text)


def english_prose(paired: PairedPart) -> str:
    """Return the docstring up to its examples, in lower case."""
    assert paired.api
    doc = docstring_of(paired.api)
    examples = next((one for one in reversed(doc.sections) if one.kind == "examples"), None)
    return ("\n".join([*doc.rows[: examples.first], ""]) if examples else doc.text).lower()


def heading_of(page: Page, part: Part) -> Span:
    """Return where a finding about a part as a whole stands."""
    return part.declaration.name_span if part.declaration else page.anchor
