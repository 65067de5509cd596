"""Carry a docstring's passages over to the page, with their formulas, notes and lists."""

import re
from collections.abc import Iterable, Iterator
from textwrap import dedent, indent

from docpair.conventions import forms
from docpair.conventions.model import Passage
from docpair.docstrings import aliases_of
from docpair.pairing.memory import Remembered
from docpair.pairing.pictures import without_picture_talk
from docpair.pairing.sentences import sentences
from docpair.rst import Block, Document, TooDeepError
from docpair.rst.blocks import ADMONITIONS, CODE_DIRECTIVES
from docpair.rules.writing.markup import is_sound_formula
from docpair.rules.writing.translator import Translator
from docpair.rules.writing.type_names import is_type

Origins = dict[str, list[Remembered]]

# Some docstrings have a remark written as a Python comment.
_COMMENT_SIGN = re.compile(r"(?m)^# (?P<opens>NOTE\(\w+\):? ?|(?=\d+\. ))?")
_NUMBER = re.compile(r"(\d{1,2})[.)]\s+")
NAMED_VALUE = re.compile(
    r"\**(?P<name>\w+)\** ?\((?P<type>[^:]{1,200}?)\) ?[:,.-](?:\s+(?!\w+\(\w+\))(?P<text>.+))?", re.S
)
_TYPED_KEY = r"[a-z]\w*[ ]?\([^:\n]{1,80}\):(?:[ ]|$)"
_KEY_ROW = re.compile(
    rf"""(?P<margin>[ ]*) (?: \d\.[ ] (?={_TYPED_KEY}) )?
         (?P<key> (?: {_TYPED_KEY} | (?!alias|default|note|shape:) [a-z]\w*:[ ]
                  | (?!NOTE|WARNING|TODO) [A-Z_]{{3,}}:[ ] ) .* )""",
    re.X,
)
_KEY_IN_ROW = re.compile(rf"(?<=\w\.) (?={_TYPED_KEY})")
_HEADING = re.compile(r"\*\*([\w-]+(?: [\w-]+){0,3})\*\*")
_EMPTY_OPENING = re.compile(r"^Description ?[:：]\s*")
_ONLY_FORMULAS = re.compile(r"(?::math:`[^`]+`\s*){2,}|\$\$[^$]+\$\$")
_CONDITION = re.compile(r",? ((?:when|if) [^\\{}&]+|otherwise\.?)$")
_EXPLANATION = re.compile(r" (where [^\\{}&]+)$")
_CASE_LABEL = re.compile(rf"(?im)^( *)({'|'.join(forms.CASE_LABELS)})( \d+)? ?:?$")
_SENTENCE_ABOVE = re.compile(r"[A-Z][a-z]*(?: [a-z]+){4,}:")
_ONE_NAME = re.compile(r"\w+(?:\.\w+)+\.?")
_ON_ALIASES = re.compile(r"(?i)\balias|^for example\b.* equivalent to ")
_VERSION_NOTES = {"deprecated": "Deprecated since", "versionadded": "New in", "versionchanged": "Changed in"}


class Carrier:
    """`origins` gains each line that it writes with Chinese from other pages."""

    def __init__(self, translator: Translator, origins: Origins) -> None:
        self.translator, self._origins = translator, origins

    def noted(self, line: str) -> str:
        """Call this with each line that the translator has just written."""
        if self.translator.reused:
            self._origins[line.partition("\n")[0]], self.translator.reused = self.translator.reused, []
        return line

    def passage(self, passage: Passage) -> Iterator[str]:
        """Yield the blocks for a passage of the running text."""
        if passage.kind == "note" and (self._only_tells_aliases(passage.text) or _ONE_NAME.fullmatch(passage.text)):
            return
        if passage.kind == "formula":
            yield from self._formula(passage.text)
        elif passage.label == "literal":
            yield from self.text(passage.text) if passage.text.startswith(".. ") else self._plain(passage.text)
        elif passage.label in _VERSION_NOTES:
            version, _, rest = passage.text.partition("\n")
            text = f"{_VERSION_NOTES[passage.label]} version {version}.\n\n{dedent(rest)}"
            yield from _admonition("warning" if passage.label == "deprecated" else "note", self.text(text))
        elif passage.kind == "note":
            yield from _admonition(passage.label if passage.label in ADMONITIONS else "note", self.text(passage.text))
        else:
            yield from self.text(with_bullets(passage.text))

    def text(self, text: str) -> list[str]:
        """Nesting is kept only for notes and lists, since docstrings indent at random."""
        text = _COMMENT_SIGN.sub(lambda found: "\n" if found["opens"] is not None else "", text)
        try:
            doc = Document(dedent(text.expandtabs()))
        except TooDeepError:
            return list(self._paragraph(text))
        return list(self._blocks(doc, doc.top))

    def without_pictures(self, text: str) -> str:
        return without_picture_talk(text, self.translator.api.docstring)

    def _only_tells_aliases(self, text: str) -> bool:
        """The items have those, in the house form."""
        return bool(aliases_of(self.translator.api)) and all(map(_ON_ALIASES.search, sentences(text)))

    def _paragraph(self, text: str, *, is_item: bool = False) -> Iterator[str]:
        text = _EMPTY_OPENING.sub("", text)
        if _ONLY_FORMULAS.fullmatch(text):
            yield from self._formula("\n\n".join(re.findall(r"`([^`]+)`", text)) or text.strip("$"))
            return
        if (named := NAMED_VALUE.fullmatch(text)) and is_type(named["type"]):
            head = forms.item_head(named["name"], self.translator.type(named["type"]))
            line = self.translator.paragraph(self.without_pictures(named["text"] or ""))
            yield ("" if is_item else "- ") + (f"{head} - {self.noted(line)}" if line else head)
            return
        if heading := _HEADING.fullmatch(text):
            text = heading[1] + ":"
        # reST sees no list where an item's later rows are not indented.
        number = _NUMBER.match(text)
        if line := self.translator.paragraph(self.without_pictures(text[number.end() :] if number else text)):
            yield (f"{number[1]}. " if number else "") + self.noted(line)

    def _plain(self, text: str) -> Iterator[str]:
        """No translator gets to a block of text, so its opening sentence moves out, and its labels become Chinese."""
        first, _, rest = text.strip("\n").partition("\n")
        if rest and _SENTENCE_ABOVE.fullmatch(first):
            yield from self._paragraph(first)
            text = dedent(rest)
        yield from verbatim(_CASE_LABEL.sub(_in_chinese, text))

    def _blocks(self, doc: Document, blocks: Iterable[Block]) -> Iterator[str]:
        for block in blocks:
            is_item = block.parent is not None and block.parent.kind == "item" and block.previous is None
            if block.kind in ("paragraph", "title", "line"):
                if not _goes_on(doc, block):
                    yield from self._paragraph(block.text.of(doc.text), is_item=is_item)
            elif label := _case_label(doc, block):
                yield f"- {label}"
            elif block.kind == "definition" and block.previous and _case_label(doc, block.previous):
                yield indent("\n\n".join(self._blocks(doc, block.children)), "  ")
            elif block.kind == "term":
                yield from self._paragraph(" ".join(_with_continuations(doc, block)), is_item=is_item)
            elif block.kind in ("quote", "definition"):
                yield from self._blocks(doc, block.children)
            elif block.kind == "item":
                if inner := "\n\n".join(self._blocks(doc, block.children)):
                    # Text refers to an item by its number.
                    number = _NUMBER.match(doc.text, block.span.start)
                    bullet = f"{number[1]}. " if number else "- "
                    yield bullet + indent(inner, " " * len(bullet))[len(bullet) :]
            elif block.kind in ("literal", "table"):
                yield from verbatim(_lines(doc, block.first, block.last))
            elif block.kind == "directive":
                yield from self._directive(doc, block)

    def _directive(self, doc: Document, block: Block) -> Iterator[str]:
        """A picture is left out: its file is not in the docs tree, or its labels are English."""
        if block.name in ADMONITIONS:
            yield from _admonition(block.name, self._blocks(doc, block.children))
        elif block.name == "math":
            yield from self._formula(doc.text[block.text.start : block.span.end])
        elif block.name in CODE_DIRECTIVES or block.name.endswith("table"):
            rows = _lines(doc, block.first + 1, block.last).split("\n")
            yield from self._plain(dedent("\n".join(row for row in rows if not row.strip().startswith(":name:"))))

    def _formula(self, text: str) -> Iterator[str]:
        formula = "\n".join(row.strip() for row in text.split("\n") if not re.match(r" *:\w+:", row)).strip()
        equations = _equations(formula)
        if not any(_CONDITION.search(one) or _EXPLANATION.search(one) for one in equations):
            yield from self._math("\n\n".join(equations) or formula)
            return
        # No translator gets to the words in a formula.
        for equation in equations:
            if condition := _CONDITION.search(equation):
                yield from self._paragraph(condition[1][0].upper() + condition[1][1:].rstrip(".,") + ":")
            equation, *explanation = _EXPLANATION.split(_CONDITION.sub("", equation))
            yield from self._math(equation)
            yield from self._paragraph("".join(explanation))

    def _math(self, formula: str) -> Iterator[str]:
        if is_sound_formula(formula, self.translator.context):
            yield ".. math::\n\n" + indent(formula, "    ")
        else:
            yield from verbatim(formula)


def with_bullets(text: str) -> str:
    """Rows such as `key (int): …` are a list to their author, and one paragraph to reST."""
    rows = text.split("\n")
    keys = [row for row in rows if _KEY_ROW.fullmatch(row)]
    is_lone_key = len(keys) == 1 and keys[0] != rows[0] and re.match(_TYPED_KEY, keys[0].lstrip())
    if len(keys) < 2 and not is_lone_key:
        return text
    listed: list[str] = []
    margin = None
    for row in rows:
        if key := _KEY_ROW.fullmatch(row):
            margin = key["margin"]
        elif margin is None or not re.match(rf"{margin}(?: +(?![-*] )\S|[a-z])", row):
            margin = None
            listed.append(row)
            continue
        first, *others = _KEY_IN_ROW.split(key["key"] if key else row.strip())
        if key:
            listed.append(f"\n{margin}- {first}")
        else:
            listed[-1] += f" {first}"
        listed += (f"\n{margin}- {other}" for other in others)
    return "\n".join(listed).lstrip("\n")


def _equations(formula: str) -> list[str]:
    """Only a blank line or `\\\\` breaks a formula. Return its rows, if each is an equation of its own."""
    rows = formula.split("\n")
    are_equations = all(re.match(r"[\w\\{}\[\]]+ ?= ", row) and row.count("{") == row.count("}") for row in rows)
    return rows if are_equations and "\\\\" not in formula else []


def verbatim(text: str, language: str = "text") -> Iterator[str]:
    if text.strip():
        yield f".. code-block:: {language}\n\n" + indent(text.strip("\n"), "    ")


def _case_label(doc: Document, block: Block) -> str:
    found = _CASE_LABEL.fullmatch(block.text.of(doc.text)) if block.kind == "term" else None
    return _in_chinese(found) if found else ""


def _in_chinese(label: re.Match[str]) -> str:
    return f"{label[1]}{forms.CASE_LABELS[label[2].lower()]}{label[3] or ''}："


def _continuation(doc: Document, term: Block) -> Block | None:
    """reST takes a sentence whose later rows are indented for a term and its definition."""
    below = doc.following(term)
    first = below.children[0] if below and below.kind == "definition" else None
    is_heading = term.text.of(doc.text).rstrip("*").endswith(":")
    return first if first and first.kind == "paragraph" and not is_heading else None


def _with_continuations(doc: Document, term: Block) -> Iterator[str]:
    return (block.text.of(doc.text) for block in (term, _continuation(doc, term)) if block)


def _goes_on(doc: Document, block: Block) -> bool:
    term = block.parent.previous if block.parent else None
    return term is not None and term.kind == "term" and _continuation(doc, term) is block


def _admonition(name: str, blocks: Iterable[str]) -> Iterator[str]:
    if body := "\n\n".join(blocks):
        yield f".. {name}::\n\n" + indent(body, "    ")


def _lines(doc: Document, first: int, last: int) -> str:
    return dedent("\n".join(row.rstrip() for row in doc.rows[first : last + 1]))
