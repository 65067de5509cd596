"""The first sentence of a page, in a form that can stand on another page."""

import re
from collections.abc import Callable

from docpair.conventions import paths
from docpair.conventions.forms import UNTRANSLATED
from docpair.overview.modules import folder_of
from docpair.pages.marks import has_mark, unmark_rewritten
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
# A sentence that sends the reader elsewhere, warns, or only says that a class can be called.
_NO_DESCRIPTION = re.compile(
    r"""(?: (?:该|此|本|这个)\s?(?:API|OP|接口|函数|算子|方法|类)\s? )?
    (?: (?:推荐|建议|请)(?:直接|优先)?(?:使用|改用|用)
      | (?:更多|具体|详细)?的?(?:详情|信息|细节|用法|内容|说明)?
        (?:请|可以?)?(?:参[见阅照]|详见|参考(?![^，]*实现)|见[ \1])
      | 论文(?:参考|链接|地址)?[：:]
      | (?:已经?|即将|将)(?:在[^，]{1,20})?被?(?:废弃|弃用|移除)
      | (?:目前|当前)?(?:仅|只|暂不)支持 | 的输入只能是 | 注意?[：:]
      | (?:用于)?(?:构建|构造|创建)(?:一个)?[ -~\1]+类?的(?:一个)?可调用对象(?:$|，具体用法)
    )""",
    re.VERBOSE,
)
# The word with which a sentence takes up the one before it.
_PRONOUN = re.compile("(?:其中|它|其)(?=实现|用于|可以)")
_RANK = re.compile(r"[123]d$")
# The type with which the text of a return value starts.
_TYPE = re.compile(r"^[ -~]{1,60}?(?:[，：]| - ) *")
_LOOSE_END = " ：:，,；;\\"
_LONGEST_FORMULA = 100
# Longer text is no sentence, and could take the Overview past the limit on a line.
_LONGEST_SENTENCE = 2000


def row_description(tree: TreeView, path: str) -> str:
    """Describe a page in one sentence. One that says nothing borrows from its namesakes, such as a function's layer."""
    return _sentence_at(tree, path) or _borrowed(tree, path) or _sentence_at(tree, path, _return_value)


def _borrowed(tree: TreeView, path: str) -> str:
    name, folder = _plain_name(path), folder_of(path)
    folders = (folder, folder.removesuffix("/" + paths.FUNCTIONAL))
    others = [other for other in tree.walk(folders[1]) if paths.is_api_page(other) and folder_of(other) in folders]
    namesakes = (_sentence_at(tree, other) for other in others if other != path and _plain_name(other) == name)
    if sentence := next(filter(None, namesakes), ""):
        return sentence
    # Of the layers for one, two and three dimensions, only what they all say is true of the function.
    ranks = [other for other in others if _plain_name(other) != name == _RANK.sub("", _plain_name(other))]
    clauses = [_sentence_at(tree, other).split("，") for other in ranks]
    return "，".join(clause for clause in clauses[0] if all(clause in each for each in clauses)) if ranks[1:] else ""


def first_sentence(page: Page, tree: TreeView) -> str:
    """Return it on one line and without its full stop. With no description, tell what the API returns, if anything."""
    return _description(page, tree) or _return_value(page, tree)


def _description(page: Page, tree: TreeView) -> str:
    if edits := unmark_rewritten(page.doc):
        page = Page(page.path, apply_edits(page.text, edits))
    # A few pages have their description above the declaration.
    first_section = next((title.span.start for title in page.doc.all("title")[1:]), len(page.text))
    above = [block for block in page.doc.top if block.kind == "paragraph" and block.span.start < first_section]
    return _sentence(page, page.parts[0].description or above, tree)


def _return_value(page: Page, tree: TreeView) -> str:
    returns = page.parts[0].section("returns")
    blocks = [block for block in page.doc.between(returns.body) if block.kind == "paragraph"] if returns else []
    value = _TYPE.sub("", _sentence(page, blocks, tree))
    if value in ("", "无") or not has_han(value) or has_mark(value) or value.startswith(("数据类型", "形状", "维度")):
        return ""
    return value if value.startswith("返回") else "返回" + " " * (not is_han(value[0])) + value


def _sentence_at(tree: TreeView, path: str, read: Callable[[Page, TreeView], str] = _description) -> str:
    try:
        text = tree.text(path)
        # Most of a page's text, and of the time to scan it, comes after its description.
        opening = text.partition("\n参数\n")[0]
        return read(Page(path, opening), tree) or read(tree.page(path), tree)
    except UserError:
        return ""


def _plain_name(path: str) -> str:
    return paths.api_name(path).rpartition(".")[2].lower().replace("_", "")


def _sentence(page: Page, blocks: list[Block], tree: TreeView) -> str:
    """Return the first sentence that describes anything."""
    for block in [block for block in blocks if has_han(block.text.of(page.text))] or blocks[:1]:
        if any(copy.span.start == block.span.start for copy in page.copies):
            break
        text, prose = _portable(page, block, tree)
        for start, end in sentence_spans(prose):
            if not _NO_DESCRIPTION.match(sentence := prose[start:end].rstrip("。！？.!?")):
                lead = len(pronoun[0]) if start and (pronoun := _PRONOUN.match(sentence)) else 0
                return _standing_alone(page, block, text[start + lead : start + len(sentence)], sentence[lead:])
    return ""


def _standing_alone(page: Page, block: Block, text: str, prose: str) -> str:
    """Cut what leads on to the rest of the page. `prose` is `text` with its markup hidden."""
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
