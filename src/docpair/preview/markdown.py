"""Render a guide written in Markdown."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from docpair.pages.copy_from import Row
from docpair.pages.labels import REST_FENCES
from docpair.preview.code import code_html
from docpair.preview.formulas import formula_html
from docpair.preview.labels import anchor
from docpair.preview.rest import Text, render_rest
from docpair.preview.scope import Scope

_FORMULA = re.compile(r"\$\$([^$]+)\$\$|\$([^$\n]+)\$(?!\d)")
_PLACED = ("code_block", "fence", "heading_open", "list_item_open", "paragraph_open", "tr_open")
_LABEL = re.compile(r"\(([^\s()]+)\)=")


def render_markdown(text: str, scope: Scope) -> str:
    """Return HTML that is not yet safe."""

    def fence(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
        token = tokens[index]
        language, code = token.info.strip().partition(" ")[0], token.content.rstrip("\n")
        line = int(token.attrs["data-line"])
        if language in REST_FENCES:
            rows = enumerate(code.split("\n"), line + 1)
            return render_rest(Text([Row(row, number) for number, row in rows], {}), scope).html
        if language == "math":
            return f'<div class="formula" data-line="{line}">{formula_html(code, display=True)}</div>'
        return f'<pre class="code" data-line="{line}">{code_html(code, language)}</pre>'

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.add_render_rule("fence", fence)
    parser.add_render_rule("table_open", lambda *_: '<div class="table"><table>')
    parser.add_render_rule("table_close", lambda *_: "</table></div>")
    tokens = parser.parse(text)
    for index, token in enumerate(tokens):
        if token.type in _PLACED and token.map:
            token.attrs["data-line"] = token.map[0] + 1
        if token.type == "heading_open":
            token.attrs["id"] = anchor(tokens[index + 1].content)
        elif token.type == "inline" and (label := _LABEL.fullmatch(token.content)):
            token.children = [Token("html_inline", "", 0, content=f'<span id="{escape(anchor(label[1]))}"></span>')]
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html


def _formula(state: StateInline, silent: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if found and not silent:
        formula = formula_html(found[1] or found[2], display=bool(found[1]))
        state.push("html_inline", "", 0).content = f'<span class="formula">{formula}</span>'
    state.pos = found.end() if found else state.pos
    return bool(found)
