"""Make a line of a docstring, or of another page, sound reST for the page being drafted."""

import re

from docpair.conventions import forms
from docpair.pages.page import Page
from docpair.rst import Inline, label_key
from docpair.rst.inline import may_follow, may_precede, scan_inlines
from docpair.rules import load_rule
from docpair.rules.base import Context
from docpair.text.span import Span

_SPECIAL = re.compile(r"\\([^\w\s]|_)|[\\*`|]|_(?!\w)")
# The build was meant to fill these in.
_TEMPLATE_FIELD = re.compile(r"\$\{\w+\} ?")
_DOUBLED_BACKSLASH = re.compile(r"\\(?=\\[A-Za-z]{2})")
_NAMED_LINK = re.compile(r"(?<!`)`(\w[^`<>]*)`_(?!\w)")
_ENGLISH_GUIDE = re.compile(r"(?:\.\./)+(?P<page>[\w/]+)_en\.html(?:#(?P<anchor>.*))?")
# reST has no markup within markup.
_BOLD_AROUND_CODE = re.compile(r"(?<!\S)\*\*(?=\w)((?:[^*`]|`[^`]+`)*`[^`]+`[^*`]*)\*\*")
_FORMULA_IN_FORMULA = re.compile(r":math:`\((?:[^`()]*:math:`[^`]+`)+\)`")
_DOLLARS = re.compile(r"(?<![`$])(?:\$\$ ?|\$)([^$`\s][^$`]{0,200}?)(?: ?\$\$|\$)(?!`)")


def escape(text: str) -> str:
    """Keep docutils from seeing markup in plain text. What is escaped already stays as it is."""
    return _SPECIAL.sub(lambda found: found[0] if found[1] else "\\" + found[0], text)


def unbroken(text: str) -> str:
    """Put a text on one line. In a raw docstring, a backslash that was meant to join two lines is still there."""
    return " ".join(word for word in _TEMPLATE_FIELD.sub("", text).split() if word != "\\")


def literal(text: str) -> str:
    """A backslash escapes nothing in a literal, and would show."""
    text = text.replace("`", "").replace("\\_", "_").strip()
    return f"``{text}``" if text else ""


def with_links(text: str, docstring: str, path: str) -> str:
    """Give each named link the address that the docstring has for it. A guide's leads to the Chinese guide."""

    def link(named: re.Match[str]) -> str:
        target = re.search(rf"\.\. _{re.escape(named[1])}: +(\S+)", docstring)
        address = target[1] if target else ""
        if guide := _ENGLISH_GUIDE.fullmatch(address):
            anchor = forms.GUIDE_ANCHORS.get(guide["anchor"])
            address = "../" * path.count("/") + f"{guide['page']}_cn.html" + (f"#{anchor}" if anchor else "")
        return f"`{named[1]} <{address}>`_" if guide or "://" in address else named[0]

    return _NAMED_LINK.sub(link, text)


def is_sound_formula(formula: str, context: Context) -> bool:
    page = Page("formula.rst", ".. math::\n\n    " + formula.replace("\n", "\n    "))
    return bool(formula.strip()) and not any(load_rule("bad-math").check(page, context))


def sound_line(text: str, context: Context) -> str:
    text = _DOLLARS.sub(r":math:`\1`", _BOLD_AROUND_CODE.sub(r"\1", unbroken(text)))
    text = _FORMULA_IN_FORMULA.sub(lambda found: ":math:`{}`".format(re.sub(":math:|`", "", found[0])), text)
    line, done, after_markup = "", 0, False
    for inline in scan_inlines(text, Span(0, len(text))):
        plain, markup = escape(text[done : inline.span.start]), _rewritten(inline, text, context)
        line += " " * (after_markup and bool(plain) and not may_follow(plain[0])) + plain
        after_markup = markup[:1] in ("`", ":")
        line += " " * (after_markup and bool(line) and not _may_open(line[-1])) + markup
        done = inline.span.end
    plain = escape(text[done:])
    line += " " * (after_markup and bool(plain) and not may_follow(plain[0])) + plain
    # A second colon would announce a literal block.
    return re.sub("::+$", ":", line)


def _may_open(char: str) -> bool:
    return may_precede(char) and char != ":"


def _rewritten(inline: Inline, text: str, context: Context) -> str:
    # An underscore before the closing backquote is meant for behind it.
    content = re.sub(">_+$", ">", inline.content.of(text).strip())
    title, bracket, target = (part.strip() for part in content.removesuffix(">").rpartition("<"))
    if inline.kind == "url":
        return inline.span.of(text)
    if inline.role == "ref":
        return _reference(title, target, context)
    if inline.role == "math" and "`" not in content:
        # Outside an environment, two backslashes before a command are a raw docstring's slip, and no line break.
        formula = content if "\\begin" in content else _DOUBLED_BACKSLASH.sub("", content)
        if is_sound_formula(formula, context):
            return f":math:`{formula}`"
    if inline.kind in ("link", "interpreted") and bracket and ("://" in target or "_cn.html" in target):
        address = target.replace(" ", "")
        return f"`{title or address} <{address}>`__"
    if inline.kind in ("literal", "role", "interpreted"):
        return literal(content)
    if inline.kind in ("link", "strong") or (inline.kind == "unclosed" and text[inline.span.start] == "`"):
        return escape(content)
    return escape(inline.span.of(text))


def _reference(title: str, label: str, context: Context) -> str:
    """Lead to the Chinese page. A label that the tree lacks is left as the name that it stands for."""
    label = label.replace("\\", "").removeprefix("_")
    for found in ("cn_" + label.removeprefix("en_"), label):
        if context.tree.label_paths(label_key(found)):
            return f":ref:`{title} <{found}>`" if title else f":ref:`{found}`"
    name = context.source and context.source.name_of_label(label.removeprefix("cn_"))
    return literal(title or name or label)
