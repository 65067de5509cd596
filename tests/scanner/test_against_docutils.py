"""The scanner reads a page as docutils does, except where it is meant not to."""

import re
from collections import Counter

import pytest
from docutils import nodes
from oracle.pages import noise, page
from oracle.reader import read

from docpair.cache import Cache
from docpair.check import Checker, Selection
from docpair.pages.tree import Tree
from docpair.rst import Document, label_key
from docpair.settings import Settings

INLINE_NODES = (nodes.literal, nodes.strong, nodes.emphasis, nodes.title_reference, nodes.math)
INLINE_KINDS = ("literal", "role", "interpreted", "link", "strong", "emphasis")
DIRECTIVE_NODES = {nodes.note: "note", nodes.warning: "warning", nodes.image: "image", nodes.math_block: "math"}
DIRECTIVES = {"note", "warning", "image", "math", "code", "code-block", "toctree", "py:function", "py:class"}

# Each kind of disagreement: the rules that must have reported the page, and the reason.
MISREAD = {
    "titles": ({"missing-blank-line"}, "a title right below text is part of that paragraph to docutils"),
    "directives": (
        {"missing-blank-line", "unindented-body", "malformed-directive"},
        "docutils drops a directive that is empty or has code for an argument, and takes one below text for text",
    ),
    "labels": ({"missing-blank-line"}, "a label right below text is part of that paragraph to docutils"),
    "inlines": (
        {"glued-markup", "unclosed-markup", "space-in-markup", "malformed-role", "detached-underline"},
        "the scanner finds the markup that the author meant, and docutils misses it or drops its whole block",
    ),
}


def plain(text):
    return " ".join(text.replace("\0", "\\").replace('""', '"').split())


def as_docutils_reads(text):
    document, _ = read(text)
    for message in list(document.findall(nodes.system_message)):
        if message.parent is not None:
            message.parent.remove(message)
    elements = list(document.findall(nodes.Element))
    names = [node.get("directive") or DIRECTIVE_NODES.get(type(node)) for node in elements]
    targets = [node for node in elements if isinstance(node, nodes.target) and node.rawsource.endswith(":")]
    return {
        "titles": [plain(node[0].rawsource) for node in document.findall(nodes.section)],
        # docutils makes a node of each equation in a math directive.
        "directives": Counter({name: 1 if name == "math" else names.count(name) for name in DIRECTIVES & set(names)}),
        "labels": [label_key(re.sub(r"^\.\. +_|:$", "", node.rawsource).strip("`")) for node in targets],
        "inlines": sorted(
            plain(node.rawsource)
            for node in elements
            if isinstance(node, INLINE_NODES) or (isinstance(node, nodes.reference) and node.rawsource[:1] == "`")
        ),
    }


def as_scanned(text):
    doc = Document(text)
    names = ["image" if block.name == "figure" else block.name for block in doc.all("directive")]
    return {
        "titles": [plain(title.text.of(text)) for title in doc.all("title")],
        "directives": Counter({name: 1 if name == "math" else names.count(name) for name in DIRECTIVES & set(names)}),
        "labels": [label_key(target.name) for target in doc.all("target") if not target.text.of(text).strip()],
        "inlines": sorted(plain(inline.span.of(text)) for inline in doc.inlines if inline.kind in INLINE_KINDS),
    }


def has_opaque_prose(text):
    """The scanner does not look into parsed literals, nor into markup that runs over the lines of a cell."""
    doc = Document(text)
    return bool(doc.directives("parsed-literal") or any(inline.kind == "wrapped" for inline in doc.inlines))


def test_the_real_tree(real_tree):
    tree = Tree(real_tree().root, Cache(None))
    paths = [path for path in tree.walk() if path.endswith(".rst")]
    reported = {}
    for finding in Checker(tree, None, Selection(Settings(), ["markup"])).check(paths).findings:
        reported.setdefault(finding.path, set()).add(finding.rule)
    assert len(paths) > 1600
    assert not any("unreadable-page" in rules for rules in reported.values())

    unexplained, agreeing = [], 0
    for path in paths:
        text = tree.file(path).text
        ours, theirs = as_scanned(text), as_docutils_reads(text)
        agreeing += ours == theirs
        for aspect, (rules, _) in MISREAD.items():
            excused = rules & reported.get(path, set()) or (aspect == "inlines" and has_opaque_prose(text))
            if ours[aspect] != theirs[aspect] and not excused:
                unexplained.append((path, aspect))
        if ours["inlines"] == theirs["inlines"] and "glued-markup" in reported.get(path, ()):
            unexplained.append((path, "false alarm"))

    assert unexplained == []
    assert agreeing / len(paths) > 0.9


@pytest.mark.parametrize("batch", range(4))
def test_valid_random_pages(batch):
    for seed in range(batch * 50, batch * 50 + 50):
        text = page(seed, slips=False)
        assert as_scanned(text) == as_docutils_reads(text), text


def test_any_text_gives_spans_in_order_and_inside_it():
    for seed in range(3000):
        text = noise(seed)
        doc = Document(text)
        done = 0
        for block, inlines in doc.prose.items():
            assert done <= block.text.start <= block.text.end <= len(text), repr(text)
            done = block.text.start
            for inline in inlines:
                assert done <= inline.span.start <= inline.content.start <= inline.content.end, repr(text)
                assert inline.content.end <= inline.span.end <= block.text.end, repr(text)
                done = inline.span.end
            done = block.text.end
