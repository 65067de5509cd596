"""Comments that switch rules off: `.. docpair: skip-next-line RULE, …`, `skip-next-block` and `skip-page`.

In Markdown they stand between `<!--` and `-->`.
"""

import re

from docpair.check.selection import ALL, is_among
from docpair.pages.page import Page
from docpair.rst import Block
from docpair.text.patterns import lazy

_COMMAND = r"docpair: *skip-(next-line|next-block|page)\b"
_COMMENT = lazy(rf"\.\. +{_COMMAND}([^\n]*)")
_MARKDOWN_COMMENT = lazy(rf"^[ >]*<!-- *{_COMMAND}([^\n<>]*)-->[ \t]*$", re.M)


class Silence:
    def __init__(self, page: Page) -> None:
        doc = self._doc = page.doc
        self._everywhere: set[str] = set()
        self._by_row: dict[int, set[str]] = {}
        for comment in doc.all("comment"):
            if found := _COMMENT.match(page.text, comment.span.start):
                self._add(found, self._rows_after(comment, found[1]))
        for found in _MARKDOWN_COMMENT.finditer(page.text) if page.is_markdown else ():
            first = last = self._next_row(doc.row_of(found.start()))
            # A block ends at a blank line, or at the next such comment.
            while found[1] == "next-block" and last + 1 < len(doc.rows) and doc.rows[last + 1].strip():
                if "docpair:" in doc.rows[last := last + 1]:
                    break
            self._add(found, range(first, last + 1))

    def _add(self, found: re.Match[str], rows: range) -> None:
        names = set(re.findall(r"[a-z-]+", found[2])) or {ALL}
        if found[1] == "page":
            self._everywhere |= names
        for row in rows:
            self._by_row.setdefault(row, set()).update(names)

    def _next_row(self, above: int) -> int:
        rows = self._doc.rows
        return next((row for row in range(above + 1, len(rows)) if rows[row].strip()), len(rows))

    def _rows_after(self, comment: Block, reach: str) -> range:
        first = last = self._next_row(comment.last)
        block = self._doc.following(comment)
        if block and block.kind == "title":
            last = block.last
        # A list is a run of items, and is one block to its author.
        while block and reach == "next-block":
            last, following = block.last, self._doc.following(block)
            block = following if following and following.kind == block.kind == "item" else None
        return range(first, last + 1)

    def covers_page(self, rule: str) -> bool:
        return is_among(rule, self._everywhere)

    def covers(self, rule: str, offset: int) -> bool:
        return self.covers_page(rule) or is_among(rule, self._by_row.get(self._doc.row_of(offset), ()))
