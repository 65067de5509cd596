"""docutils' HTML5 writer, with line numbers, formulas, highlighted code and errors that a writer can read."""

import re
from html import escape
from typing import Any

from docutils import nodes
from docutils.writers import html5_polyglot

from docpair.preview.code import code_html
from docpair.text.messages import Msg

_PLACED = (
    nodes.figure, nodes.image, nodes.literal_block, nodes.math_block, nodes.paragraph, nodes.rubric, nodes.term,
    nodes.title,
)  # fmt: skip
_LENGTH = re.compile(r"(\d+(?:\.\d*)?) *([a-z%]*)")


def error_html(message: str, line: int | None = None, quoted: str = "") -> str:
    number = f'<span data-row="{line}">{line}</span>'
    place = f"<b>{Msg(f'第 {number} 行', f'Line {number}')}</b> " if line else ""
    source = f"<pre>{escape(quoted)}</pre>" if quoted else ""
    return f'<div class="markup-error">{place}{escape(message)}{source}</div>\n'


class Translator(html5_polyglot.HTMLTranslator):
    """`data-line` counts from the start of the text; errors name the line in the file."""

    def starttag(self, node: Any, tagname: str, suffix: str = "\n", empty: bool = False, **attributes: Any) -> str:
        if isinstance(node, _PLACED) and node.line and node.source == self.document["source"]:
            # docutils gives a title the line of its underline.
            attributes["data-line"] = node.line - isinstance(node.parent, nodes.section) * (tagname[0] == "h")
        if "hint" in node.attributes:
            attributes["title"] = node["hint"]
        return super().starttag(node, tagname, suffix, empty, **attributes)

    def visit_system_message(self, node: nodes.system_message) -> None:
        line = node.get("line") if node.get("source") == self.document["source"] else None
        quoted = "\n".join(child.astext() for child in node.children[1:])
        self.body.append(error_html(node[0].astext(), line and line + self.settings.line_offset, quoted))
        raise nodes.SkipNode

    def visit_problematic(self, node: nodes.problematic) -> None:
        self.body.append(f'<span class="problematic">{escape(node.astext())}</span>')
        raise nodes.SkipNode

    def visit_literal(self, node: nodes.literal) -> None:
        self.body += (self.starttag(node, "code", ""), escape(node.astext()), "</code>")
        raise nodes.SkipNode

    def visit_literal_block(self, node: nodes.literal_block) -> None:
        if node.rawsource != node.astext():  # A parsed literal.
            return super().visit_literal_block(node)
        code = code_html(node.astext(), node.get("language", self.settings.scope.code_language))
        self.body += (self.starttag(node, "pre", "", CLASS="code"), code, "</pre>\n")
        raise nodes.SkipNode

    def visit_doctest_block(self, node: nodes.doctest_block) -> None:
        self.body += ('<pre class="code">', code_html(node.astext(), "pycon"), "</pre>\n")
        raise nodes.SkipNode

    def visit_math(self, node: nodes.math | nodes.math_block) -> None:
        from docpair.preview.formulas import formula_html

        display = isinstance(node, nodes.math_block)
        tag = "div" if display else "span"
        formula = formula_html(node.astext(), display=display)
        self.body += (self.starttag(node, tag, "", CLASS="formula"), formula, f"</{tag}>")
        raise nodes.SkipNode

    visit_math_block = visit_math

    def visit_image(self, node: nodes.image) -> None:
        """Never open the file, as docutils does to scale or embed an image."""
        sizes = []
        for side in ("width", "height"):
            if found := _LENGTH.fullmatch(node.get(side, "")):
                sizes.append(f"{side}: {float(found[1]) * node.get('scale', 100) / 100:g}{found[2] or 'px'}")
        attributes: dict[str, Any] = {"src": node["uri"], "alt": node.get("alt", node["uri"]), "style": ";".join(sizes)}
        if not sizes and "scale" in node:
            attributes["style"] = f"zoom: {node['scale']}%"
        self.body.append(self.emptytag(node, "img", "", CLASS=f"align-{node.get('align', 'default')}", **attributes))
        raise nodes.SkipNode

    def visit_table(self, node: nodes.table) -> None:
        self.body.append('<div class="table">')
        super().visit_table(node)

    def depart_table(self, node: nodes.table) -> None:
        super().depart_table(node)
        self.body.append("</div>")
