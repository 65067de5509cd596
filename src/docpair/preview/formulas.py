"""TeX to MathML, which browsers draw with no script and no network."""

import re
from html import escape

from math_core import LatexError, LatexToMathML

from docpair.text.messages import Msg

# The converter recurses in native code, where a formula nested too deeply ends the process. A macro can nest
# without bound.
MAX_COMMANDS = 800
_DEFINITION = re.compile(r"\\(?:g?def|let|(?:new|renew|provide)command)(?![A-Za-z])")

# Commands that MathJax has and the converter lacks.
_MACROS = {
    "hbox": r"\text",
    "mbox": r"\text",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    **dict.fromkeys(("tiny", "scriptsize", "small", "normalsize", "large", "Large", "LARGE", "huge", "Huge"), "{}"),
}
_RESPELT = (
    (re.compile(r"\\label *\{[^{}]*\}"), ""),
    (re.compile(r"\\(begin|end) *\{align(?:ed)?at\*?\}(?: *\{\d+\})?"), r"\\\1{aligned}"),
    (re.compile(r"\\tag\*? *\{([^{}]*)\}"), r"\\qquad\\text{(\1)}"),
    (re.compile(r"\\verb([^\w\s])(.{0,200}?)\1"), r"\\texttt{\2}"),
    (re.compile(r"\\mathop *(\{(?:[^{}]|\{[^{}]*\})*\}) *\\limits"), r"\\operatorname*\1"),
)
_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True, macros=_MACROS)
_TEXT = re.compile(r"\\(text(?:bf|it|rm|sf|tt)?|[mh]box) *\{((?:[^{}]|\{[^{}]*\})*)\}")
_TOKEN = re.compile(r"\\(?:[A-Za-z]+\*?|.)|\$", re.S)
_GROUPING = re.compile(r"\\(?:begin|end) *\{[^{}]*\}|\\substack *\{|\\(?:left|right)(?![A-Za-z])|\\.|[{}]", re.S)
_STARRED = ("\\operatorname*", "\\hspace*")
_DISPLAY = re.compile(r"\\(begin|end) *\{(align|eqnarray|split|gather|equation|multline)\*?\}")
_NESTED = {"gather": "gathered", "equation": "gathered", "multline": "gathered"}


def formula_html(tex: str, *, display: bool) -> str:
    """Draw a formula, or show its source with the reason why it cannot be drawn."""
    kind = "undrawn"
    if _DEFINITION.search(tex):
        reason = Msg("预览不绘制定义宏的公式", "The preview draws no formula that defines a macro")
    elif tex.count("\\") + tex.count("{") > MAX_COMMANDS:
        reason = Msg(
            f"预览不绘制命令和括号超过 {MAX_COMMANDS} 个的公式",
            f"The preview draws no formula of more than {MAX_COMMANDS} commands and braces",
        )
    else:
        try:
            return _CONVERTER.convert_with_local_state(_strict(_rows(tex) if display else tex), displaystyle=display)
        except LatexError as error:
            cause = re.sub(r"^\d+: *", "", str(error))
            kind, reason = "bad-formula", Msg(f"公式有误：{cause}", f"Bad formula: {cause}")
    return f'<span class="{kind}"><code>{escape(tex)}</code> {escape(str(reason))}</span>'


def _rows(tex: str) -> str:
    """Sphinx aligns the paragraphs of a formula with each other, and the rows of each paragraph among themselves."""
    # The line break ends a `%` comment.
    parts = [part.strip() + "\n" for part in tex.split("\n\n") if part.strip()]
    parts = [rf"\begin{{aligned}}{part}\end{{aligned}}" if _is_table(part) else part for part in parts]
    return r"\begin{aligned}" + r"\\{}".join(parts) + r"\end{aligned}" if len(parts) > 1 else "".join(parts)


def _is_table(tex: str) -> bool:
    return r"\\" in tex or "&" in tex


def _without_stray_breaks(tex: str) -> str:
    """MathJax passes over a row break that stands in a group or outside any table, where LaTeX stops."""
    in_table = [False]

    def follow(found: re.Match[str]) -> str:
        token = found[0]
        if token.startswith((r"\begin", r"\substack")):
            in_table.append(True)
        elif token in ("{", r"\left"):
            in_table.append(False)
        elif len(in_table) > 1 and (token in ("}", r"\right") or token.startswith(r"\end")):
            in_table.pop()
        return " " if token == r"\\" and not in_table[-1] else token

    return _GROUPING.sub(follow, tex)


def _strict(tex: str) -> str:
    """Spell what MathJax lets pass in the way that LaTeX wants."""
    for pattern, spelling in _RESPELT:
        tex = pattern.sub(spelling, tex)
    tex = _DISPLAY.sub(lambda found: rf"\{found[1]}{{{_NESTED.get(found[2], 'aligned')}}}", tex)
    return _without_stray_breaks(_TOKEN.sub(_token, _TEXT.sub(_text, tex)))


def _text(found: re.Match[str]) -> str:
    pieces = re.split(r"(?<!\\)\$", found[2])
    words = [re.sub(r"(?<!\\)[_#&%]", r"\\\g<0>", piece).replace("^", "ˆ") for piece in pieces]
    return "{" + "".join(pieces[i] if i % 2 else rf"\{found[1]}{{{word}}}" for i, word in enumerate(words)) + "}"


def _token(found: re.Match[str]) -> str:
    token = found[0]
    if len(token) > 2 and token.endswith("*") and token not in _STARRED:
        return token[:-1] + " *"
    return {"$": r"\$", "\\\n": "\\ ", r"\cr": r"\\"}.get(token, token)
