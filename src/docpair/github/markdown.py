"""Put foreign text into GitHub's Markdown as text and nothing more."""

import re

# GitHub finds mentions, issue numbers, emoji and bare URLs after it has undone backslashes and entities,
# so only a character in between stops them.
_LINKED = re.compile(r"@|#(?=\d)|\bGH-(?=\d)|:(?=[A-Za-z0-9_+/-])|\bwww(?=\.)", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def inert(text: str) -> str:
    """Return one line that shows as `text` and can mention nobody, open no markup and end no table cell."""
    line = _LINKED.sub("\\g<0>\u200b", _BLANKS.sub(" ", text).strip())
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))


def backticks(text: str, least: int) -> str:
    """Return a run of backticks that nothing in `text` can close."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
