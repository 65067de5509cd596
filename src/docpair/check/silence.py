"""Comments that switch rules off: `.. docpair: skip-next-line RULE, …`, `skip-next-block` and `skip-page`."""

import re

from docpair.check.selection import ALL, is_among
from docpair.pages.page import Page
from docpair.text.patterns import lazy

_COMMENT = lazy(r"\.\. +docpair: *skip-(next-line|next-block|page)\b([^\n]*)")


class Silence:
    def __init__(self, page: Page) -> None:
        doc = self._doc = page.doc
        self._everywhere: set[str] = set()
        self._by_row: dict[int, set[str]] = {}
        for comment in doc.all("comment"):
            found = _COMMENT.match(page.text, comment.span.start)
            if found is None:
                continue
            names = set(re.findall(r"[a-z-]+", found[2])) or {ALL}
            if found[1] == "page":
                self._everywhere |= names
                continue
            first = last = next((row for row in range(comment.last + 1, len(doc.rows)) if doc.rows[row].strip()), -1)
            block = doc.following(comment)
            if block and block.kind == "title":
                last = block.last
            # A list is a run of items, and is one block to its author.
            while block and found[1] == "next-block":
                last, following = block.last, doc.following(block)
                block = following if following and following.kind == block.kind == "item" else None
            for row in range(first, last + 1):
                self._by_row.setdefault(row, set()).update(names)

    def covers(self, rule: str, offset: int) -> bool:
        return is_among(rule, self._everywhere) or is_among(rule, self._by_row.get(self._doc.row_of(offset), ()))
