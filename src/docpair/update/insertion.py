"""Give a page what is new in the docstring and has no passage there yet."""

import re
from textwrap import dedent, indent

from docpair.conventions.model import Param, Passage
from docpair.docstrings import docstring_of
from docpair.pages.marks import has_mark, mark_rewritten
from docpair.pairing.parts import PairedPart
from docpair.rst.blocks import ADMONITIONS
from docpair.rules.repair.lists import Lists, Unreadable, new_section
from docpair.rules.writing.translator import Translator
from docpair.text.span import Edit
from docpair.update.chinese import BULLET, CONTROL, ChinesePart, Outcome, chunks, holds
from docpair.update.rewrites import Rewrite, is_verbatim, split
from docpair.update.wording import tokens


def insert(part: ChinesePart, rewrite: Rewrite) -> Outcome:
    """A passage goes behind the one that it follows in English."""
    new = rewrite.passage
    if new.kind == "param":
        return _insert_item(part, rewrite)
    # A correction to a block that the page never had needs no following.
    if new.label == "examples" or (rewrite.old and new.label == "literal"):
        return Outcome("none")
    is_all_new = rewrite.old is None and len(rewrite.added) == len(split(new.text))
    block = _block(part, new, new.text if is_all_new else " ".join(rewrite.added))
    if part.has(re.sub(r"^\.\. .*\n", "", block)):
        return Outcome("none")
    if outcome := _said_already(part, new):
        return outcome
    if new.kind != "returns" and new.kind != "shape":
        anchor = part.pair_of(rewrite.after)
        edit = part.insert_behind(anchor.zh if anchor else None, block)
    elif part.part.section(new.kind):
        return Outcome("manual")
    else:
        later = (one for one in part.part.sections if one.kind not in ("parameters", "keywords", "shape"))
        edit = new_section(part.page, part.part, new.kind, block, next(later, None))
    return Outcome("mark" if has_mark(block) else "apply", [edit])


def _said_already(part: ChinesePart, new: Passage) -> Outcome | None:
    """Look at what answers to nothing of the old docstring: the page may be ahead, or just translated."""
    lone = {zh.span: zh for zh, en, _ in part.pairs if zh and not en and zh.kind != "param"}
    if any(part.is_edited(zh) and not has_mark(zh.text) for zh in lone.values()):
        return Outcome("edited")
    for zh, en, sure in PairedPart(part.part, part.new).pairs:
        if not (zh and en and sure and zh.span in lone and holds(en, new)):
            continue
        if zh.text.strip("。") == "无" and new.text.strip(".") != "None":
            edit = mark_rewritten(part.page.doc, zh.span, part.line(new.text))
            return Outcome("mark", [edit]) if edit else Outcome("manual")
        if not has_mark(zh.text):
            return Outcome("none")
    return None


def _insert_item(part: ChinesePart, rewrite: Rewrite) -> Outcome:
    """A new key of `**kwargs` gets an item behind the others. Other items are for the repair of the list."""
    name, items = rewrite.passage.names[0], part.part.items
    is_mentioned = any(re.search(rf"\b{name}\b", item.extent.of(part.text), re.A) for item in items)
    if rewrite.old or is_mentioned or not items:
        # What the page says of it stands where no pairing finds it.
        return Outcome("manual" if rewrite.old and is_mentioned else "none")
    try:
        lists = Lists(part.page, part.part)
    except Unreadable:
        return Outcome("manual")
    translator = Translator(None, part.context, part.new, part.page.path)
    item = translator.item(Param(name, "KEYWORD_ONLY", None), docstring_of(part.new).entry(name), is_declared=False)
    return Outcome("mark", [Edit.insert(lists.slots[-1].span.end, lists.gap + lists.bullet + item)])


def _block(part: ChinesePart, new: Passage, text: str) -> str:
    if part.can_draw(new):
        return ".. math::\n\n" + indent(new.text, "    ")
    if is_verbatim(new):
        return ".. code-block:: text\n\n" + indent(dedent(CONTROL.sub(" ", new.text)), "    ")
    paragraphs = (
        ("- " if BULLET.match(chunk) else "") + part.new_mark([chunk]) for chunk in chunks(text) if tokens(chunk)
    )
    body = "\n\n".join(paragraphs)
    if new.kind != "note":
        return body
    return f".. {new.label if new.label in ADMONITIONS else 'note'}::\n\n" + indent(body, "    ")
