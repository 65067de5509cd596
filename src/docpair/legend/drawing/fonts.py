"""Measure text with the very files that draw it."""

import re
from functools import cache
from pathlib import Path

from PIL import ImageFont

_SIGNS = ("×", "+", "−", "/", "=")
# At the font's own units per em, an advance is a whole number, and hinting cannot round it.
_EM = 2048
_NOT_A_CHARACTER = "\uffff"


def font_file(bold: bool) -> str:
    return str(Path(__file__).with_name("roboto") / f"Roboto-{'Bold' if bold else 'Regular'}.ttf")


@cache
def _font(bold: bool, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _advance(char: str, bold: bool) -> float:
    return _font(bold, _EM).getlength(char) / _EM


@cache
def _in_font(char: str) -> bool:
    """Pillow has no table of characters, but draws the same box for each one that is missing."""
    font = _font(False, 32)
    return char >= " " and bytes(font.getmask(char)) != bytes(font.getmask(_NOT_A_CHARACTER))


def printable(text: str) -> str:
    """Replace what the font lacks, which would otherwise vanish without a sign."""
    return "".join(char if _in_font(char) else "?" for char in text)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_advance(char, bold) for char in printable(text))


def wrap(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Break text into the fewest lines that fit, and make those about equally long."""
    lines = _greedy(text, width, size, bold)
    # Two lines read best when they part where the sentence does.
    clauses = (
        [text[: pause.start() + 1], text[pause.end() :]]
        for pause in re.finditer(r"[;:] |, (?=[a-z]{2})(?![^[]*])", text)
    )
    halves = [(max(text_width(half, size, bold) for half in pair), pair) for pair in clauses] if len(lines) == 2 else []
    if halves and min(halves)[0] <= width:
        return min(halves)[1]
    longest_word = max(text_width(word, size, bold) for word in text.split(" "))
    while len(lines) > 1 and (width := width - 12) > longest_word:
        narrower = _greedy(text, width, size, bold)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines


def _greedy(text: str, width: float, size: float, bold: bool) -> list[str]:
    lines = [""]
    for word in _words(text, width, size, bold):
        if lines[-1] and text_width(f"{lines[-1]} {word}", size, bold) > width:
            lines.append("")
        lines[-1] += " " * bool(lines[-1])
        for char in word:
            if text_width(lines[-1] + char, size, bold) > width:
                lines.append("")
            lines[-1] += char
    return lines


def _words(text: str, width: float, size: float, bold: bool) -> list[str]:
    """Split at spaces, but keep together what is read as one: `[2, 3]`, `2 × 3`, `axis 1`."""
    words: list[str] = []
    for word in text.split():
        inside = words and (
            words[-1].count("[") > words[-1].count("]") or word in _SIGNS or words[-1].split()[-1] in (*_SIGNS, "axis")
        )
        if inside and text_width(f"{words[-1]} {word}", size, bold) < width / 2:
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words
