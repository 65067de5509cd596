"""The first sentence of a page, in a form that can stand on another page."""

import re

from docpair.conventions import paths
from docpair.conventions.forms import UNTRANSLATED
from docpair.overview.modules import folder_of
from docpair.pages.marks import unmark_rewritten
from docpair.pages.page import CODE, Page
from docpair.pages.view import TreeView
from docpair.pairing.sentences import sentence_spans
from docpair.rst import Block, Inline, label_key
from docpair.text.han import has_han, is_han
from docpair.text.messages import UserError
from docpair.text.span import apply_edits

_BELOW = "如下|以下|下列|下面|下述"
# A clause that only announces the formula or the list below it.
_ANNOUNCEMENT = rf"[^，,；;]{{0,20}}(?:公式|下式|其中|{_BELOW})[^，,；;]{{0,12}}$"
_LAST_CLAUSE = re.compile("[，,；;]" + _ANNOUNCEMENT)
_POINTER = re.compile(rf"(?:根据|按照?|通过)(?:{_BELOW})的?(?:公式|步骤|方式|规则)(?=[^\s：:。，]{{2}})")
# The type with which the text of a return value starts.
_TYPE = re.compile(r"^[ -~]{1,60}?(?:[，：]| - ) *")
_LOOSE_END = " ：:，,；;\\"
_LONGEST_FORMULA = 100
# Longer text is no sentence, and could take the Overview past the limit on a line.
_LONGEST_SENTENCE = 2000


def row_description(tree: TreeView, path: str) -> str:
    """Describe a page in one sentence. One that says nothing borrows that of a namesake in its folder."""
    if sentence := _sentence_at(tree, path):
        return sentence
    name = _plain_name(path)
    namesakes = (other for other in tree.walk(folder_of(path)) if other != path and _plain_name(other) == name)
    return next(filter(None, (_sentence_at(tree, other) for other in namesakes if paths.is_api_page(other))), "")


def first_sentence(page: Page, tree: TreeView) -> str:
    """Return it on one line and without its full stop. With no description, tell what the API returns, if anything."""
    if edits := unmark_rewritten(page.doc):
        page = Page(page.path, apply_edits(page.text, edits))
    # A few pages have their description above the declaration.
    first_section = next((title.span.start for title in page.doc.all("title")[1:]), len(page.text))
    above = [block for block in page.doc.top if block.kind == "paragraph" and block.span.start < first_section]
    if sentence := _sentence(page, page.parts[0].description or above, tree):
        return sentence
    returns = page.parts[0].section("returns")
    blocks = [block for block in page.doc.between(returns.body) if block.kind == "paragraph"] if returns else []
    value = _TYPE.sub("", _sentence(page, blocks, tree))
    if value in ("", "无") or not has_han(value) or UNTRANSLATED in value:
        return ""
    return value if value.startswith("返回") else "返回" + " " * (not is_han(value[0])) + value


def _sentence_at(tree: TreeView, path: str) -> str:
    try:
        text = tree.text(path)
        # Most of a page's text, and of the time to scan it, comes after its description.
        opening = text.partition("\n参数\n")[0]
        return first_sentence(Page(path, opening), tree) or first_sentence(tree.page(path), tree)
    except UserError:
        return ""


def _plain_name(path: str) -> str:
    return paths.api_name(path).lower().replace("_", "")


def _sentence(page: Page, blocks: list[Block], tree: TreeView) -> str:
    block = next((block for block in blocks if has_han(block.text.of(page.text))), blocks[0] if blocks else None)
    if block is None or any(copy.span.start == block.span.start for copy in page.copies):
        return ""
    text, prose = _portable(page, block, tree)
    for first in sentence_spans(prose)[:1]:
        prose = prose[: first.end].rstrip("。！？.!?")
        text = text[: len(prose)]
    if len(text) > _LONGEST_SENTENCE:
        return ""
    if text.startswith(UNTRANSLATED):
        return text.rstrip(_LOOSE_END)
    if clause := _LAST_CLAUSE.search(prose):
        return text[: clause.start()].rstrip(_LOOSE_END)
    if pointer := _POINTER.search(prose):
        return (text[: pointer.start()] + text[pointer.end() :]).rstrip(_LOOSE_END)
    announces = prose.rstrip().endswith(("：", ":")) and re.search(_ANNOUNCEMENT, prose)
    return text.rstrip(_LOOSE_END) + (_formula_below(page, block) if announces else "")


def _formula_below(page: Page, block: Block) -> str:
    """Return the rest of a sentence that says nothing without its formula, if that fits in a line."""
    below = page.doc.following(block)
    if below is None or below.kind != "directive" or below.name != "math":
        return ""
    formula = below.span.of(page.text).partition("::")[2].strip()
    fits = 0 < len(formula) <= _LONGEST_FORMULA and not any(mark in formula for mark in ("\n", "`", "&", "\\\\"))
    return f"：:math:`{formula}`" if fits else ""


def _portable(page: Page, block: Block, tree: TreeView) -> tuple[str, str]:
    """Return a paragraph on one line, and the same with its markup hidden."""
    pieces, done = [], block.text.start
    for inline in page.doc.prose[block]:
        pieces += [page.text[done : inline.span.start], _portable_inline(page, inline, tree)]
        done = inline.span.end
    pieces.append(page.text[done : block.text.end])
    pieces = [_one_line(piece) for piece in pieces]
    hidden = (CODE * len(piece) if index % 2 else piece for index, piece in enumerate(pieces))
    return "".join(pieces), "".join(hidden)


def _portable_inline(page: Page, inline: Inline, tree: TreeView) -> str:
    """Keep only the text of what refers to a target on its own page, is broken, or is bold as a heading is."""
    content = inline.content.of(page.text)
    if inline.kind == "link" and content.endswith(">"):
        # Anonymous, since the same text may lead elsewhere in another row.
        return f"`{content}`__" if "://" in content else content.rpartition("<")[0].strip()
    if inline.role == "ref" and not tree.label_paths(label_key((ref := page.ref(inline)).label)):
        return ref.title.of(page.text) if ref.title else f"``{ref.label}``"
    if inline.kind == "reference":
        return f"``{inline.span.of(page.text)}``" if content.isascii() else content
    if inline.kind == "substitution":
        return f"\\|{content}\\|"
    return content if inline.kind in ("link", "unclosed", "strong") else inline.span.of(page.text)


def _one_line(text: str) -> str:
    first, *rest = text.split("\n")
    for line in rest:
        first, line = first.rstrip(), line.lstrip()
        joins = (is_han(first[-1:]) and is_han(line[:1])) or first.endswith(tuple("，。；：、"))
        first += line if joins else " " + line
    return re.sub(r" ?\[(?:\d+|#\w*)\]_", "", first)
