"""Find inline markup as the author meant it, and note where docutils will read it otherwise."""

import re
from typing import Literal, NamedTuple
from unicodedata import category

from docpair.text.han import has_han
from docpair.text.patterns import lazy
from docpair.text.records import record
from docpair.text.span import Span

InlineKind = Literal[
    "literal", "role", "interpreted", "link", "strong", "emphasis", "substitution", "reference", "url", "unclosed"
]


class Inline(NamedTuple):
    """`span` has the markers, and `content` is what stands between them.

    An `unclosed` one spans its opening marker alone, or up to a closing marker of the wrong length.
    `glued` tells for each end whether the character next to it keeps docutils from seeing the marker.
    """

    kind: InlineKind
    span: Span
    content: Span
    role: str = ""
    glued: tuple[bool, bool] = (False, False)


KNOWN_ROLES = "ref|math|code|attr|class|func|meth|doc"

_CANDIDATE = lazy(r"`|\*|\\|\||://|_(?!_{0,3}[^\W_]|`)")
_ROLE = lazy(r":((?:[a-z]+:)?[A-Za-z][A-Za-z-]*):$")
_MISTYPED_ROLE = lazy(rf"(?:[:：] ?|(?<![A-Za-z_]))({KNOWN_ROLES})(?: ?[:：]{{1,2}} *)?$")
_SCHEME = lazy(r"(?:https?|ftp|file|hdfs|afs)$")
_ADDRESS = lazy(r"[^\s<>`\"，。；：、！？（）“”【】]*")
_NAME_BEFORE = lazy(r"[^\W_]+(?:[-._+:][^\W_]+)*")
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
                at = self.paired(at, "|", "substitution") if text[at + 1] != "|" else at + 2
            else:
                at = self.url(at) if char == ":" else self.reference(at)
        return self.found

    def add(self, kind: InlineKind, start: int, first: int, last: int, end: int, role: str = "") -> int:
        text, base = self.text, self.base
        glued = _CLEAR
        if (text[start - 1] != " " or text[end] != " ") and kind not in ("unclosed", "url"):
            glued = (not may_precede(text[start - 1]), not may_follow(text[end]))
        span, content = record(Span, (base + start, base + end)), record(Span, (base + first, base + last))
        self.found.append(record(Inline, (kind, span, content, role, glued)))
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
        if text[close - 1] == ":" and _ROLE.search(text, max(first, close - 20), close):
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
        end = close + 1
        if not role and text[end] == "_":
            after = end + 1 + (text[end + 1] == "_")
            if not (text[after].isascii() and text[after].isalnum()):
                return self.add("link", at, first, close, after)
        return self.add("role" if role else "interpreted", start, first, close, end, role)

    def role_before(self, at: int) -> tuple[int, str]:
        """Return where the role before a backquote starts, and its name."""
        text, reach = self.text, max(self.done, at - 24)
        role = _ROLE.search(text, reach, at) if text[at - 1] == ":" else None
        if role is None and text[at - 2 : at].strip(" ")[-1:] in ":：fhersc":
            role = _MISTYPED_ROLE.search(text, max(reach, at - 12), at)
            # A bare word such as `class` before a backquote is prose.
            if role and role[0][0] not in ":：" and role[0][-1] not in ":：":
                role = None
        return (role.start(), role[1]) if role else (at, "")

    def paired(self, at: int, marker: str, kind: InlineKind) -> int:
        """Read `*`, `**` or `|`. These are operators too, so only bold may touch Chinese text."""
        text, first = self.text, at + len(marker)
        if at == 1 and (name := _BOLD_NAME.match(text)):
            return self.add(kind, at, first, name.end() - 3, name.end() - 1)
        before = text[at - 1]
        opens = may_precede(before)
        if not (opens or (kind == "strong" and before >= "\x80")) or self.quoted(at, len(marker)):
            return first
        if text[first].isspace():
            return self.spaced_bold(at) if kind == "strong" else first
        close = text.find(marker, first + 1, first + 60) if kind == "strong" else -1
        padded = close > 0 and text[close - 1] == " " and not text[close + 2].isalpha()
        if not (padded and _is_word(text[first : close - 1])):
            close = self.closer(marker, first + 1)
            if close - first > _LONGEST_PAIR or close == len(text) or _crosses_markup(text[first:close], marker):
                return self.unclosed(at, len(marker))
        return self.add(kind, at, first, close, close + len(marker))

    def closer(self, marker: str, start: int) -> int:
        """Return the next place where `marker` can close a span, or the end of the text."""
        text, close = self.text, self.closers.get(marker, 0)
        if close < start:
            close = text.find(marker, start)
            while close > 0:
                after = text[close + len(marker)]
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

    def reference(self, at: int) -> int:
        """Read `name_`, which docutils takes for a link."""
        text = self.text
        end = at + 1 + (text[at + 1] == "_")
        if may_follow(text[end]) and (name := _NAME_BEFORE.match(text[max(self.done, at - 200) : at][::-1])):
            for start in range(at - name.end(), at):
                if text[start].isalnum() and may_precede(text[start - 1]):
                    return self.add("reference", start, start, at, end)
        return end


def _crosses_markup(content: str, marker: str) -> bool:
    """Tell whether a closer belongs to some later span, which makes the opener a stray sign."""
    if "`" in content and (len(re.findall("`+", content)) % 2 or content[0] in ",，])）"):
        return True
    # Stars at the start are those of `***args**`.
    return marker != "|" and "*" in content and re.search(r"(?:^|[^\\*])\*\*[^\s*,，]", content.lstrip("*")) is not None


def _is_word(text: str) -> bool:
    return text.isidentifier() and len(text) < 60
