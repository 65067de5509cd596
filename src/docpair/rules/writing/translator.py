"""Put a docstring's text on a Chinese page: from memory where that has it, and else marked for a person."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from textwrap import indent

from docpair.conventions import forms
from docpair.conventions.forms import UNTRANSLATED
from docpair.conventions.model import Entry, Param
from docpair.docstrings import aliases_of
from docpair.pages.marks import UNDESCRIBED, new_mark
from docpair.pairing.memory import Kind, Memory, Remembered
from docpair.pairing.sentences import joined, sentences
from docpair.pairing.wording import read_english
from docpair.rules._defaults import as_text
from docpair.rules._values import tidy
from docpair.rules.base import Context
from docpair.rules.writing.markup import literal, sound_line, unbroken
from docpair.rules.writing.recurring import usual_wording
from docpair.rules.writing.slips import with_declared_names, without_default, without_echo
from docpair.rules.writing.type_names import type_name, type_of_value
from docpair.source import Api

_RETURN_TYPE = re.compile(
    r"""
    (?P<type> `* (?: Tensor|bool|int|float|str(?:ing)?|[Ll]ist|[Tt]uple|[Dd]ict | [\w.]+ (?= [(|\[] | `*\ ?: ) )
                 (?: \[ [^:]{1,200} \] | \( [\w\ ,.|]{1,80} \) | \ ?\|\ ?[\w.]+ ){0,4} `* )
    (?: \ ?[,:.]\ (?P<text>.+) | [.:] )?
    """,
    re.X,
)
_MARKUP = re.compile(r"``.+?``|:\w+:`[^`]+`|\S+://\S+")
_BARE_NAME = re.compile(r"(?P<name>(?:\w+\.)*\w*_\w+(?:\(\))?)(?P<optional> \(optional\))?")


class Translator:
    """With no `memory`, only the parameters that recur get Chinese. `reused` has all that came from other pages.

    `declared` maps the docstring's other names for parameters to the signature's.
    """

    def __init__(
        self, memory: Memory | None, context: Context, api: Api, path: str, declared: Mapping[str, str] | None = None
    ) -> None:
        self.memory, self.context, self.api, self.path = memory, context, api, path
        self.declared = declared or {}
        self.reused: list[Remembered] = []

    def paragraph(self, text: str, kind: Kind = "text") -> str:
        text = " ".join(text.split())
        if bare := _BARE_NAME.fullmatch(text):
            return literal(bare["name"]) + (" （可选）" if bare["optional"] else "")
        return self._sentences(sentences(text), kind).rstrip()

    def returns(self, text: str) -> str:
        if text.strip(".`") == "None":
            return "无。"
        typed, known = _RETURN_TYPE.fullmatch(text), len(self.reused)
        type_ = self.type(typed["type"]) if typed and _is_type(typed["type"]) else ""
        if typed and type_ and not typed["text"]:
            return type_
        whole = self.paragraph(text, "returns")
        if not (typed and type_):
            return whole
        if UNTRANSLATED not in whole:
            return whole if type_ in whole else f"{type_}，{whole}"
        del self.reused[known:]
        return f"{type_}，{self.paragraph(typed['text'], 'returns')}"

    def type(self, written: str) -> str:
        return type_name(written, self.context)

    def item(self, param: Param, entry: Entry | None, *, is_declared: bool = True, below: Sequence[str] = ()) -> str:
        """Write a parameter's item, without its bullet. Blocks `below` its text come before its default and aliases."""
        text, default = unbroken(entry.description) if entry else "", param.default and tidy(param.default)
        type_ = self.type(entry.type if entry else "") or self.type(self.api.annotations.get(param.name, ""))
        if usual := usual_wording(self.api, param.name, default, text, self.context):
            type_, line, facts = type_ or usual.type, usual.chinese + self._sentences(usual.rest, "param"), ""
        else:
            is_required = is_declared and default is None
            type_, (line, facts) = type_ or type_of_value(default), self._parameter(text, default, is_required)
        if default is not None or (not is_declared and entry and entry.optional):
            type_ = (type_ + forms.OPTIONAL).removeprefix("，")
        aliases = aliases_of(self.api).get(param.name)
        head, line = forms.item_head(param.starred, type_), line.rstrip()
        closing = facts + (forms.alias_clause(aliases) if aliases else "")
        if below and line:
            return "\n\n".join([f"{head} - {line}", *(indent(block, "  ") for block in (*below, closing) if block)])
        if facts and _is_one_plain_sentence(line):
            line = line[:-1] + "，"
        gap = " " if line and closing and line[-1].isascii() else ""
        return "\n\n".join([f"{head} - {line}{gap}{closing}", *(indent(block, "  ") for block in below)])

    def _parameter(self, text: str, default: str | None, is_required: bool) -> tuple[str, str]:
        """Return the text, and the facts in their fixed forms. The signature's `default` beats the docstring's."""
        wording = read_english(text)
        stands_for = wording.default if default == "None" and type_of_value(wording.default) else None
        if not (is_required or stands_for) and default in (None, "None") and wording.default not in (None, default):
            # The docstring tells what None stands for, or the default of a key that no signature has.
            wording = read_english(text, keep_default=True)
        english = list(without_default(wording.sentences) if is_required else wording.sentences)
        english = without_echo(english, default) if default is not None else english
        line = self._sentences(english, "param") or ("" if wording.dtypes else UNDESCRIBED)
        facts = [forms.dtype_clause(wording.dtypes)] if wording.dtypes else []
        if default is not None and not default.startswith(("_", "...")) and not _tells_default(line, default):
            facts.append(f"默认值为 {as_text(default)}" + (f"，此时取 {as_text(stands_for)}" if stands_for else ""))
        return line, "，".join(facts) + "。" if facts else ""

    def _sentences(self, english: Sequence[str], kind: Kind) -> str:
        if not english:
            return ""
        english = [with_declared_names(sentence, self.declared) for sentence in english]
        if self.memory is None:
            return self._marked(english)
        recall = partial(self.memory.recall, name=self.api.name, path=self.path, kind=kind)
        if whole := recall(english):
            return self._chinese(whole)
        found = [recall([one]) if len(english) > 1 else None for one in english]
        line = ""
        for known, run in groupby(zip(english, found, strict=True), key=lambda pair: bool(pair[1])):
            if known:
                line += " " * bool(line) + "".join(self._chinese(one) for _, one in run if one)
            else:
                line += self._marked([sentence for sentence, _ in run])
        return line

    def _marked(self, english: Sequence[str]) -> str:
        """A formula, a literal or an address that stands alone has nothing to translate."""
        line = sound_line(joined(english), self.context)
        return new_mark(line) if re.search("[A-Za-z]", _MARKUP.sub("", line)) else line + " "

    def _chinese(self, found: Remembered) -> str:
        self.reused.append(found)
        return sound_line(found.zh, self.context) + ("" if found.zh[-1] in "：:！？" else "。")


def _is_one_plain_sentence(line: str) -> bool:
    """Behind a condition, a comma would make the default a part of it."""
    return line.endswith("。") and line.count("。") == 1 and not re.search(f"{UNTRANSLATED}|如果|若|则|时", line)


def _is_type(text: str) -> bool:
    """`out` and `result (Tensor)` name the value, not its type."""
    return bool(re.match(r"`*(?:(?!Return|Note)[\w.]*[A-Z]|(?:bool|int|float|str|string|list|tuple|dict|set)\b)", text))


def _tells_default(line: str, default: str) -> bool:
    value = re.escape(default.strip("'\""))
    told = rf"default(?:s to| value is| is|:)? [`'\"]*{value}(?!\w)"
    return "默认" in line or bool(re.search(told, line, re.I))
