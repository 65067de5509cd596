"""What a fix may not do to a page, as docutils judges it. Nothing here uses docpair's own scanner."""

import re
from collections import Counter
from dataclasses import dataclass

from docutils import nodes
from oracle.reader import read

# The rules whose findings are about how blocks hang together. No other may change that.
LAYOUT_RULES = ("missing-blank-line", "misindented-line", "unindented-body", "detached-underline")

CODE = (nodes.literal, nodes.literal_block, nodes.doctest_block, nodes.math, nodes.math_block, nodes.title_reference)
BY_WORDS = (
    nodes.strong, nodes.emphasis, nodes.subscript, nodes.superscript, nodes.classifier, nodes.title, nodes.entry,
    nodes.field_name, nodes.option_group, nodes.line, nodes.attribution, nodes.caption,
)  # fmt: skip
BY_NAME = (nodes.target, nodes.footnote, nodes.citation, nodes.substitution_definition)
POINTERS = (nodes.reference, nodes.footnote_reference, nodes.citation_reference, nodes.image)

VALUES = re.compile(
    r"""
      "[^"\s，。]{1,20}" | (?<![A-Za-z])'[^'\s，。]{1,20}'      # in quotes
    | &\#?\w+;                                                # an entity
    | ^\d+(?:\.\d+)+\.(?=\ ) | (?<![\w.])\d+(?:\.\d+)+        # an item's number, a decimal
    | (?<=\ )-(?:\d+|inf)                                     # a minus sign
    | [^\x00-\x7f](?<=\w)[a-z]?\d+\.(?:txt|csv|png|json)       # a file's name
    | \((?:(?:u?int|float)\d+,\ ?)+(?:u?int|float)\d+\)        # a tuple of types
    | [+=/%&#@^~$]
    """,
    re.VERBOSE | re.MULTILINE,
)


@dataclass
class Reading:
    warnings: Counter
    things: Counter
    values: Counter
    words: list
    blocks: list
    margins: list


def words(text):
    return "".join(re.findall(r"[^\W_]", text))


def reading(text):
    document, warnings = read(text)
    for message in list(document.findall(nodes.system_message)):
        if message.parent is not None:
            message.parent.remove(message)
    elements = list(document.findall(nodes.Element))
    texts = [node.astext() for node in elements if isinstance(node, nodes.paragraph | nodes.term | nodes.title)]
    return Reading(
        warnings=Counter(re.sub(r'".*"', "", message) for _, message in warnings),
        things=Counter(thing for node in elements if (thing := describe(node))),
        values=Counter(VALUES.findall(re.sub(r"https?://[!-~]*", "", "\n".join(texts)))),
        words=words(text),
        blocks=[(node.tagname, depth(node)) for node in elements if is_block(node)],
        margins=[len(line) - len(line.lstrip()) if line.strip() else None for line in text.split("\n")],
    )


def describe(node):
    """Return the kind of a node that a fix has to keep, and what has to stay the same in it."""
    if isinstance(node, CODE):
        return node.tagname, node.get("role", ""), " ".join(node.astext().split())
    if isinstance(node, POINTERS):
        return node.tagname, node.get("refuri") or node.get("uri", ""), node.astext()
    if isinstance(node, BY_NAME):
        return (
            node.tagname,
            node.get("refuri", ""),
            " ".join(node.rawsource.split()[:2] if node.get("refid") else node["names"]),
        )
    if isinstance(node, BY_WORDS):
        return node.tagname, "", node.astext() if isinstance(node, nodes.emphasis) else words(node.astext())
    return None


def is_block(node):
    return not isinstance(node, nodes.Inline) and not (
        node.parent is not None and isinstance(node.parent, nodes.TextElement)
    )


def depth(node):
    return 0 if node.parent is None else depth(node.parent) + 1


def harms(before, after):
    """Return each way in which `after` is worse than `before`."""
    found = []
    if after.warnings.total() > before.warnings.total() or after.warnings.keys() - before.warnings.keys():
        found.append(("warnings", after.warnings - before.warnings))
    gained = after.things - before.things
    moved = before.margins != after.margins
    if lost := [thing for thing in before.things - after.things if not was_broken(thing, gained, moved)]:
        found.append(("lost", lost))
    gains_code = moved and any(kind == "literal_block" for kind, _, _ in gained)
    if before.values - after.values and not gains_code:
        found.append(("values", before.values - after.values))
    if before.words != after.words:
        found.append(("words", None))
    if not moved and before.blocks != after.blocks:
        found.append(("blocks", Counter(before.blocks) - Counter(after.blocks)))
    return found


def was_broken(thing, gained, moved):
    """Tell whether something that is gone was the very fault that a fix mended."""
    kind, detail, text = thing
    successors = [other[2] for other in gained if other[0] == kind]
    if moved and any(other[0] == "literal_block" and " ".join(text.split()) in other[2] for other in gained):
        # Code that lacked its blank line was read as text.
        return kind != "literal_block"
    if kind == "emphasis":
        # Italics between two stars of a shape, such as [N, *] and [*, C].
        return words(text) in map(words, successors) or text[0] in ",，])）" or text[-1] in "[(（"
    if kind == "title_reference":
        # A role with a slip, or a span that ran on to the next one's end.
        return "`" in text or any(words(text) == words(other[2]) for other in gained)
    if kind == "literal_block":
        # A directive right below text was read as `::` and its block.
        return moved and any(text == other[2] for other in gained)
    if kind in ("literal", "math"):
        return "`" in text or text == "|"
    if kind == "reference":
        # A broken link showed its address.
        return text == detail and any(other[:2] == (kind, detail) for other in gained)
    if kind == "strong":
        # Bold that took in a parameter's type, or ran on to the next span's end.
        return any(text.startswith(shorter) for shorter in successors)
    if kind in ("entry", "title"):
        # The name of a mended role no longer shows.
        return any(
            re.sub("ref|math|attr|code|class", "", text) == re.sub("ref|math|attr|code|class", "", other)
            for other in successors
        )
    # A line that ran on was read as a term.
    return kind == "classifier" and moved and not detail
