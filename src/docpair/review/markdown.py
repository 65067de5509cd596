"""A review as GitHub takes it. Whatever a page or a description says stays text."""

import re
from collections.abc import Iterator
from typing import Any

from docpair.github.markdown import backticks
from docpair.report.text import printable
from docpair.review.model import Comment, Remark, Review
from docpair.text.messages import Msg

SUMMARY_MARK = "<!-- docpair:review -->"
# GitHub refuses a text of more than 65,536 characters.
MAX_SUMMARY = 60_000
_MAX_MESSAGE = 600
_MAX_BLOCK = 4_000
_MAX_KEYS = 1_000

_KEYS_MARK = re.compile(r"<!-- docpair:findings ([0-9a-f ]*)[^<>]*-->\s*\Z")
_WORD = re.compile(r"docpair [a-z]+ --[a-z-]+|[^\s，。；：、（）“”「」？！]+")
# What GitHub would take for markup, a mention or a link, and dotted names, which read better as code.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&$#@]|:.|\w\.[A-Za-z]|GH-[0-9]|--[a-z]", re.IGNORECASE)


def request_body(review: Review, lang: str) -> dict[str, Any]:
    """Return the body of GitHub's "create a review" request."""
    comments = [_comment(comment, lang) for comment in review.comments]
    return {
        "event": "COMMENT",
        "body": f"{_summary(review, lang, MAX_SUMMARY)}\n\n{SUMMARY_MARK}",
        "comments": comments,
    }


def whole_review(review: Review, lang: str, room: int) -> str:
    """Return one page with every finding, those of earlier comments too, in about `room` characters."""
    comments = sorted((*review.comments, *review.posted), key=lambda comment: (comment.path, comment.first))
    listed = review._replace(comments=comments).with_comments_listed(
        Msg("diff 中需要修改的地方", "To change in the diff")
    )
    return _summary(listed, lang, room)


def keys_in(comment: str) -> list[str]:
    """Return the keys that end one of our comments."""
    found = _KEYS_MARK.match(comment, max(comment.rfind("<!--"), 0))
    return found[1].split() if found else []


def _comment(comment: Comment, lang: str) -> dict[str, Any]:
    lines = [_line(remark, lang) for remark in comment.remarks if remark.rule]
    parts = ["\n".join(f"- {line}" for line in lines) if len(lines) > 1 else lines[0]]
    if comment.new is not None:
        parts.append(_fenced(comment.new, "suggestion"))
    parts += [_line(remark, lang) for remark in comment.remarks if not remark.rule]
    parts.append(f"<!-- docpair:findings {' '.join(comment.keys[:_MAX_KEYS])} -->")
    start = {"start_line": comment.first, "start_side": "RIGHT"} if comment.first < comment.last else {}
    return {"path": comment.path, **start, "line": comment.last, "side": "RIGHT", "body": "\n\n".join(parts)}


def _summary(review: Review, lang: str, room: int) -> str:
    parts = [as_text(line.text(lang)) for line in review.opening]
    for section in review.sections:
        items: list[str] = []
        for item in _items(section.remarks, lang):
            if len(item) > room:
                more = len(section.remarks) - len(items)
                rest = Msg(
                    f"还有 {more} 项，请在本地运行 `docpair review` 查看。", f"Run `docpair review` to see {more} more."
                )
                items.append(f"- {rest.text(lang)}")
                break
            items.append(item)
            room -= len(item) + 1
        title, body = section.title.text(lang), "\n".join(items)
        parts.append(
            f"<details><summary>{title}</summary>\n\n{body}\n\n</details>"
            if section.folded
            else f"**{title}**\n\n{body}"
        )
    return "\n\n".join(parts)


def _items(remarks: list[Remark], lang: str) -> Iterator[str]:
    for remark in remarks:
        # The block stands outside the list, where its indentation is its own.
        block = f"\n\n{_fenced(remark.block[:_MAX_BLOCK].split(chr(10)))}\n" if remark.block else ""
        yield f"- {_line(remark, lang)}{block}"


def _line(remark: Remark, lang: str) -> str:
    places = Msg("、", ", ").text(lang).join(map(_code, remark.places))
    message = remark.message.text(lang)
    message = message if len(message) <= _MAX_MESSAGE else message[:_MAX_MESSAGE] + "…"
    rule = f" <sub>{remark.rule}</sub>" if remark.rule else ""
    return (places and places + Msg("：", ": ").text(lang)) + as_text(message) + rule


def as_text(text: str) -> str:
    """Put into code spans what Markdown would act on. Unlike escaped text, they can be copied into a page."""
    text = printable(text).strip()
    spans: list[list[int]] = []
    for word in _WORD.finditer(text):
        end = word.start() + len(word[0].rstrip(".,;") or word[0])
        if _SPECIAL.search(word[0]):
            if spans and not text[spans[-1][1] : word.start()].strip():
                spans[-1][1] = end
            else:
                spans.append([word.start(), end])
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], _code(text[start:end])]
        done = end
    return "".join([*pieces, text[done:]])


def _code(text: str) -> str:
    text, ticks = printable(text), backticks(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def _fenced(lines: list[str], kind: str = "") -> str:
    fence = backticks("\n".join(lines), 3)
    return "\n".join([fence + kind, *lines, fence])
