"""Find inline markup as the author meant it, and note where docutils will read it otherwise."""

import re
from typing import Literal, NamedTuple
from unicodedata import category

from docpair.rst.roles import LONGEST_ROLE, SUFFIX, Role, meant_role, written_role
from docpair.text.han import has_han
from docpair.text.patterns import lazy
from docpair.text.span import Span

InlineKind = Literal[
    "literal", "role", "interpreted", "strong", "emphasis", "substitution", "unclosed",
    "link", "reference", "url", "footnote", "target", "wrapped",
]  # fmt: skip


class Inline(NamedTuple):
    """`span` has the markers, and `content` is what stands between them.

    A `link` is `` `text`_ ``, a `reference` is `name_`, a `target` is `` _`name` ``, and a `footnote` is `[1]_` or a
    citation. An `unclosed` one spans its opening marker alone, or up to a closing marker of the wrong length.
    A `wrapped` one is what a line of a table's cell holds of markup that runs over several.
    `glued` tells for each end whether the character next to it keeps docutils from seeing the marker.
    """

    kind: InlineKind
    span: Span
    content: Span
    role: str = ""
    glued: tuple[bool, bool] = (False, False)


_CANDIDATE = lazy(r"`|\*|\\|\||://|_(?:(?<=\]_)|(?!_{0,3}[^\W_]|`))")
_SCHEME = lazy(r"(?:https?|ftp|file|hdfs|afs)$")
_ADDRESS = lazy(r"[^\s<>`\"，。；：、！？（）“”【】]*")
_SIMPLE_NAME = r"[^\W_]+(?:[-._+:][^\W_]+)*"
_NAME_BEFORE = lazy(_SIMPLE_NAME)
_FOOTNOTE = lazy(rf"\[(#|\*|#?{_SIMPLE_NAME})\]$")
_WORD_IN_BARS = lazy(r"\|(\w[\w.-]{0,40})\|_{0,2}(?![A-Za-z0-9|])")
_WORD_IN_STARS = lazy(r"\*[^\W\d_]\w{0,40}\*(?=[^\x00-\x7f])")
# How every parameter starts.
_BOLD_NAME = lazy(r" \*\*\w+\*\* ")
_PAIRS = {"()", "[]", "{}", "<>", "''", '""', "（）", "“”", "‘’", "【】", "《》"}
_LONGEST_PAIR = 2000
_CLEAR = (False, False)


def may_precede(char: str) -> bool:
    """Tell whether docutils sees an opening marker after `char`."""
    if char < "\x80":
        return char in " \n\t\"'(<[{-/:"
    return char.isspace() or category(char) in ("Ps", "Pi", "Pf", "Pd", "Po")


def may_follow(char: str) -> bool:
    """Tell whether docutils sees a closing marker before `char`."""
    if char < "\x80":
        return char in " \n\t\"')>]}-/:.,;!?\\"
    return char.isspace() or category(char) in ("Pe", "Pi", "Pf", "Pd", "Po")


def scan_inlines(page: str, span: Span) -> list[Inline]:
    """Return the markup in one stretch of prose, in order."""
    first = _CANDIDATE.search(page, *span)
    return _InlineScanner(page, span).scan(first.start() - span.start + 1) if first else []


class _InlineScanner:
    def __init__(self, page: str, span: Span) -> None:
        # A blank at each end spares every look at a neighbour a test for the edge.
        self.text = f" {page[span.start : span.end]} "
        self.base = span.start - 1
        self.found: list[Inline] = []
        self.done = 1
        # Where each marker's next closer was found: looking again for each opener would take quadratic time.
        self.closers: dict[str, int] = {}

    def scan(self, at: int) -> list[Inline]:
        text, search = self.text, _CANDIDATE.search
        while candidate := search(text, at):
            at = candidate.start()
            char = text[at]
            if char == "`":
                at = self.literal(at) if text[at + 1] == "`" else self.backquote(at)
            elif char == "*":
                at = self.paired(at, "**", "strong") if text[at + 1] == "*" else self.paired(at, "*", "emphasis")
            elif char == "\\":
                at += 2
            elif char == "|":
                at = self.substitution(at) if text[at + 1] != "|" else at + 2
            elif char == ":":
                at = self.url(at)
            else:
                at = self.footnote(at) if text[at - 1] == "]" else self.reference(at)
        return self.found

    def add(self, kind: InlineKind, start: int, first: int, last: int, end: int, role: str = "") -> int:
        text, base = self.text, self.base
        glued = _CLEAR
        if (text[start - 1] != " " or text[end] != " ") and kind not in ("unclosed", "url"):
            glued = (not may_precede(text[start - 1]), not may_follow(text[end]))
        self.found.append(Inline(kind, Span(base + start, base + end), Span(base + first, base + last), role, glued))
        self.done = end
        return end

    def unclosed(self, at: int, length: int) -> int:
        """Note an opening marker that has no partner, unless docutils takes it for plain text too."""
        text, end = self.text, at + length
        if not text[end].isspace() and (may_precede(text[at - 1]) or text[at] == "`"):
            self.add("unclosed", at, end, end, end)
        return end

    def quoted(self, at: int, length: int) -> bool:
        return self.text[at - 1] + self.text[at + length] in _PAIRS

    def opens_next(self, first: int, close: int, length: int) -> bool:
        """Tell whether the backquotes at `close` open the next span instead of closing this one."""
        text = self.text
        after = text[close + length]
        if text[close - 1] == ":" and written_role(text, max(first, close - 20), close):
            return not after.isspace()
        starts_word = after.isascii() and (after.isalnum() or after in "'\"[(<_\\-*")
        if text[close - 1].isspace():
            return starts_word and not text[first].isspace()
        return starts_word and after.isalnum() and has_han(text[first:close])

    def literal(self, at: int) -> int:
        text, first = self.text, at + 2
        if self.quoted(at, 2) and not text.startswith("``", first + 1):
            return first
        close = text.find("``", first + 1)
        if close > 0:
            while text[close + 2] == "`":
                close += 1
            if not self.opens_next(first, close, 2) and not text[first:close].isspace():
                start, role = self.role_before(at) if text[at - 1] in ": " else (at, "")
                return self.add("role" if role else "literal", start, first, close, close + 2, role)
        single = text.find("`", first + 1, close if close >= 0 else None)
        if single > 0 and not text[first].isspace() and not self.opens_next(first, single, 1):
            return self.add("unclosed", at, first, single, single + 1)
        return self.unclosed(at, 2)

    def backquote(self, at: int) -> int:
        text, first = self.text, at + 1
        start, role = self.role_before(at)
        if not role and self.quoted(at, 1):
            return first
        close = text.find("`", first)
        while close > 0 and text[close - 1] == "\\" and text[close - 2] != "\\":
            close = text.find("`", close + 1)
        if close < 0 or text[first:close].isspace():
            return self.unclosed(at, 1)
        if text[close + 1] == "`":
            if text[first].isspace() or self.opens_next(first, close, 2):
                return self.unclosed(at, 1)
            return self.add("unclosed", at, first, close, close + 2)
        if self.opens_next(first, close, 1):
            return self.unclosed(at, 1)
        if role:
            return self.add("role", start, first, close, close + 1, role)
        return self.without_role(at, close)

    def without_role(self, at: int, close: int) -> int:
        """Tell by what stands around a pair of backquotes what they are."""
        text, first, end = self.text, at + 1, close + 1
        if text[end] == "_":
            after = end + 1 + (text[end + 1] == "_")
            if not (text[after].isascii() and text[after].isalnum()):
                return self.add("link", at, first, close, after)
        if text[at - 1] == "_" and at > self.done and _may_open(text[at - 2]):
            return self.add("target", at - 1, first, close, end)
        if text[end] == ":" and (suffix := SUFFIX.match(text, end)) and may_follow(text[suffix.end()]):
            return self.add("role", at, first, close, suffix.end(), suffix[1])
        return self.add("interpreted", at, first, close, end)

    def role_before(self, at: int) -> Role:
        return meant_role(self.text, max(self.done, at - LONGEST_ROLE), at) or Role(at, "")

    def paired(self, at: int, marker: str, kind: InlineKind) -> int:
        """Read `*`, `**` or `|`. These are operators too, so only bold may touch Chinese text."""
        text, first = self.text, at + len(marker)
        if at == 1 and (name := _BOLD_NAME.match(text)):
            return self.add(kind, at, first, name.end() - 3, name.end() - 1)
        opens = _may_open if kind == "strong" else may_precede
        if not opens(text[at - 1]) or self.quoted(at, len(marker)):
            return first
        if kind == "emphasis" and (word := _WORD_IN_STARS.match(text, at)):
            return self.add(kind, at, first, word.end() - 1, word.end())
        if text[first].isspace():
            return self.spaced_bold(at) if kind == "strong" else first
        close = text.find(marker, first + 1, first + 60) if kind == "strong" else -1
        padded = close > 0 and text[close - 1] == " " and not text[close + 2].isalpha()
        if not (padded and _is_word(text[first : close - 1])):
            close = self.closer(marker, first + 1)
            if close - first > _LONGEST_PAIR or close == len(text) or _crosses_markup(text[first:close], marker):
                return self.unclosed(at, len(marker))
        return self.add(kind, at, first, close, self.closer_end(marker, close))

    def substitution(self, at: int) -> int:
        """Read `|name|`. One word between bars counts beside Chinese text too, where only the page's names can tell."""
        if _may_open(self.text[at - 1]) and (word := _WORD_IN_BARS.match(self.text, at)):
            after = self.text[word.end()]
            if may_follow(after) or not after.isascii():
                return self.add("substitution", at, at + 1, word.end(1), word.end())
        return self.paired(at, "|", "substitution")

    def closer_end(self, marker: str, close: int) -> int:
        """A substitution may be a link as well, and then ends in underscores."""
        end = close + len(marker)
        if marker == "|" and self.text[end] == "_":
            end += 2 if self.text[end + 1] == "_" else 1
        return end

    def closer(self, marker: str, start: int) -> int:
        """Return the next place where `marker` can close a span, or the end of the text."""
        text, close = self.text, self.closers.get(marker, 0)
        if close < start:
            close = text.find(marker, start)
            while close > 0:
                after = text[self.closer_end(marker, close)]
                touches = marker == "**" and (after >= "\x80" or after == "(")
                if text[close - 1] not in " \n\\" and (may_follow(after) or touches):
                    break
                close = text.find(marker, close + 1)
            close = self.closers[marker] = close if close > 0 else len(text)
        return close

    def spaced_bold(self, at: int) -> int:
        """Read `** name**`, which is a power anywhere but at the start of a block."""
        close = self.text.find("**", at + 2) if at == 1 else -1
        if close > 0 and _is_word(self.text[at + 2 : close].strip()):
            return self.add("strong", at, at + 2, close, close + 2)
        return at + 2

    def url(self, at: int) -> int:
        text = self.text
        scheme = _SCHEME.search(text, max(self.done, at - 5), at)
        address = _ADDRESS.match(text, at)
        if not scheme or not address:
            return at + 3
        end = at + len(address[0].rstrip(".,;:!?')]"))
        return self.add("url", scheme.start(), scheme.start(), end, end) if end > at else at + 3

    def footnote(self, at: int) -> int:
        text = self.text
        label = _FOOTNOTE.search(text, max(self.done, at - 80), at)
        if label and _may_open(text[label.start() - 1]) and (may_follow(text[at + 1]) or not text[at + 1].isascii()):
            return self.add("footnote", label.start(), *label.span(1), at + 1)
        return at + 1

    def reference(self, at: int) -> int:
        """Read `name_`, which docutils takes for a link."""
        text = self.text
        end = at + 1 + (text[at + 1] == "_")
        if may_follow(text[end]) and (name := _NAME_BEFORE.match(text[max(self.done, at - 200) : at][::-1])):
            for start in range(at - name.end(), at):
                if text[start].isalnum() and may_precede(text[start - 1]):
                    return self.add("reference", start, start, at, end)
        return end


def _may_open(char: str) -> bool:
    """Tell whether markup may be meant to open after `char`: Chinese is written without spaces."""
    return not char.isascii() or may_precede(char)


def _crosses_markup(content: str, marker: str) -> bool:
    """Tell whether a closer belongs to some later span, which makes the opener a stray sign."""
    if "`" in content and (len(re.findall("`+", content)) % 2 or content[0] in ",，])）"):
        return True
    # Stars at the start are those of `***args**`.
    return marker != "|" and "*" in content and re.search(r"(?:^|[^\\*])\*\*[^\s*,，]", content.lstrip("*")) is not None


def _is_word(text: str) -> bool:
    return text.isidentifier() and len(text) < 60
