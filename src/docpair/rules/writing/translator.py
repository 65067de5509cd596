"""Put a docstring's text on a Chinese page: from memory where that has it, and else marked for a person."""

import re
from collections.abc import Callable, Mapping, Sequence
from textwrap import indent

from docpair.conventions import forms
from docpair.conventions.forms import UNTRANSLATED
from docpair.conventions.model import Entry, Param
from docpair.conventions.paths import api_name, short_name
from docpair.docstrings import aliases_of, docstring_of
from docpair.pages.marks import UNDESCRIBED, new_mark
from docpair.pairing.memory import Kind, Memory, Remembered
from docpair.pairing.sentences import joined, sentence_key, sentences
from docpair.pairing.wording import read_english
from docpair.rules._defaults import as_text
from docpair.rules._types import basic_types
from docpair.rules._values import tidy
from docpair.rules.base import Context
from docpair.rules.writing.code import aliased_type, namesake_types
from docpair.rules.writing.markup import literal, sound_line, unbroken, with_links
from docpair.rules.writing.recurring import usual_wording
from docpair.rules.writing.reuse import fits_anywhere, in_house_words
from docpair.rules.writing.slips import (
    with_declared_names,
    with_none_explained,
    without_asides,
    without_default,
    without_echo,
)
from docpair.rules.writing.type_names import allows_none, contradicts, type_name, type_of_value
from docpair.source import Api
from docpair.text.messages import Msg

_ALIAS = re.compile(r"(?<![\w.])(?:_[A-Z]\w+|[A-Z]\w+Like)\b")
# The test of a translation does not see word order, and a long one is too often a machine's.
_MOST_REUSED_SENTENCES = 2
_MARKUP = re.compile(r"``.+?``|:\w+:`[^`]+`|\S+://\S+")
_NAME_AND_VALUE = re.compile(r"(\w+_\w+): (\w+)")
_BARE_NAME = re.compile(r"(?P<name>(?:\w+\.)*\w*_\w+(?:\(\))?)(?P<optional> \(optional\))?")


class Translator:
    """With no `memory`, only the parameters that recur get Chinese. `reused` has all that came from other pages.

    `declared` maps the docstring's other names for parameters to the signature's, and `absent` finds a parameter that
    a sentence speaks of and the API lacks. `slips` tells where the text departs from the docstring, and
    `untyped` has the parameters whose type nothing gives.
    """

    def __init__(
        self,
        memory: Memory | None,
        context: Context,
        api: Api,
        path: str,
        declared: Mapping[str, str] | None = None,
        absent: Callable[[str], str | None] = lambda sentence: None,
    ) -> None:
        self.memory, self.context, self.api, self.path = memory, context, api, path
        self.declared, self._absent = declared or {}, absent
        self.reused: list[Remembered] = []
        self.slips: list[Msg] = []
        self.untyped: list[str] = []

    def paragraph(self, text: str, kind: Kind = "text") -> str:
        text = " ".join(text.split())
        if bare := _BARE_NAME.fullmatch(text):
            return literal(bare["name"]) + (" （可选）" if bare["optional"] else "")
        if bound := _NAME_AND_VALUE.fullmatch(text):
            return f"{literal(bound[1])}：{literal(bound[2])}"
        return self._sentences(sentences(text), kind).rstrip()

    def recalled(self, text: str, kind: Kind) -> str:
        """Return another page's Chinese for the whole text, or nothing."""
        english = [with_declared_names(sentence, self.declared) for sentence in sentences(text)]
        return "" if not english or any(map(self._absent, english)) else self._recalled(english, kind)

    def type(self, written: str) -> str:
        """A reader cannot look up a name that only the API's own file has, so what it stands for takes its place."""
        source = self.context.source
        if source:
            written = _ALIAS.sub(lambda name: aliased_type(source, self.api.file, name[0]) or name[0], written)
        return type_name(written, self.context)

    def true_type(self, name: str, written: str, default: str | None = None) -> str:
        """The docstring's type is the fullest, unless the annotation or the default shows it to be wrong."""
        stated, annotated = self.type(written), self.type(self.api.annotations.get(name, ""))
        certain = annotated or type_of_value(default)
        is_other_class = re.fullmatch(r"[\w.]+\.[A-Z]\w+", annotated) and basic_types(annotated) is None
        is_no_tensor = stated == "Tensor" and is_other_class and "Tensor" not in annotated
        # A default may only mean "not given", as False does for a number.
        is_sentinel = not annotated and (default in ("''", "False") or stated not in ("str", "bool", "int"))
        if (contradicts(stated, certain) and not is_sentinel) or is_no_tensor:
            zh, en = f"{name} 的类型按源码写作 {certain}", f"{name} has the type {certain}, as in the code"
            self.slips.append(Msg(f"{zh}，英文文档为 {stated}", f"{en}; the docstring says {stated}"))
            return certain
        return stated or annotated

    def item(self, param: Param, entry: Entry | None, *, is_declared: bool = True, below: Sequence[str] = ()) -> str:
        """Write a parameter's item, without its bullet. Blocks `below` its text come before its default and aliases."""
        text, default = unbroken(entry.description) if entry else "", param.default and tidy(param.default)
        written = entry.type if entry else ""
        # The annotation of `*args` is that of each of them.
        type_ = (param.variadic and self.type(written)) or self.true_type(param.name, written, default)
        if usual := usual_wording(self.api, param.name, default, text, self.context):
            type_, line, facts = type_ or usual.type, usual.chinese + self._sentences(usual.rest, "param"), ""
        else:
            is_required = is_declared and default is None
            type_ = type_ or type_of_value(default) or self._type_of_namesakes(param)
            line, facts = self._parameter(param.name, text, default, is_required)
            # Elsewhere 可选 and the default say so.
            if type_ and is_required and any(map(allows_none, (written, self.api.annotations.get(param.name, "")))):
                type_ += "|None"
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

    def _type_of_namesakes(self, param: Param) -> str:
        source, name = self.context.source, param.name
        if param.variadic or source is None:
            return ""
        types = {self.type(re.sub(r",? optional", "", one)) for one in namesake_types(source, self.api, name)} - {""}
        if len(types) != 1:
            self.untyped.append(name)
            return ""
        return types.pop()

    def _parameter(self, name: str, text: str, default: str | None, is_required: bool) -> tuple[str, str]:
        """Return the text, and the facts in their fixed forms. The signature's `default` beats the docstring's."""
        wording = read_english(text)
        stands_for = wording.default if default == "None" and type_of_value(wording.default) else None
        if not (is_required or stands_for) and default in (None, "None") and wording.default not in (None, default):
            # The docstring tells what None stands for, or the default of a key that no signature has.
            wording = read_english(text, keep_default=True)
        english = list(without_default(wording.sentences) if is_required else wording.sentences)
        english = without_echo(english, default) if default is not None else english
        english = list(map(with_none_explained, english)) if default == "None" else english
        line = self._sentences(english, "param") or ("" if wording.dtypes else UNDESCRIBED)
        facts = [forms.dtype_clause(wording.dtypes)] if wording.dtypes else []
        if facts and name.endswith("dtype"):
            facts[0] = "支持的" + facts[0]
        if default is not None and not default.startswith(("_", "...")) and not _tells_default(line, default):
            facts.append(f"默认值为 {as_text(default)}" + (f"，此时取 {as_text(stands_for)}" if stands_for else ""))
        return line, "，".join(facts) + "。" if facts else ""

    def _sentences(self, english: Sequence[str], kind: Kind) -> str:
        """A passage is reused whole or not at all: sentences from several hands do not make one text."""
        english = [with_declared_names(sentence, self.declared) for sentence in without_asides(english)]
        absent = {sentence: name for sentence in english if (name := self._absent(sentence))}
        for name in dict.fromkeys(absent.values()):
            zh, en = f"略去了讲 {name} 的句子", f"left out what the docstring says of {name}"
            self.slips.append(Msg(f"{zh}：没有这个参数", f"{en}, which is no parameter"))
        opening = UNDESCRIBED if english and english[0] in absent else ""
        english = without_asides([sentence for sentence in english if sentence not in absent], is_sequel=bool(opening))
        return opening + (self._recalled(english, kind) or self._marked(english) if english else "")

    def _marked(self, english: Sequence[str]) -> str:
        """A formula, a literal or an address that stands alone has nothing to translate."""
        line = sound_line(with_links(joined(english), self.api.docstring, self.path), self.context)
        return new_mark(line) if re.search("[A-Za-z]", _MARKUP.sub("", line)) else line + " "

    def _recalled(self, english: Sequence[str], kind: Kind) -> str:
        if self.memory is None or len(english) > _MOST_REUSED_SENTENCES:
            return ""
        found = self.memory.recall(english, self.api.name, self.path, kind)
        if not found or not fits_anywhere(found.zh, found.en) or self._is_pasted_summary(found):
            return ""
        self.reused.append(found)
        return in_house_words(sound_line(found.zh, self.context)) + ("" if found.zh[-1] in "：:！？" else "。")

    def _is_pasted_summary(self, found: Remembered) -> bool:
        """Two APIs of different names and one summary: someone should read whether it is true of both."""
        is_summary = sentence_key(found.en) == sentence_key(docstring_of(self.api).summary)
        own, other = (short_name(api_name(path)).lower() for path in (self.path, found.path))
        return is_summary and api_name(self.path) == self.api.name and own != other


def _is_one_plain_sentence(line: str) -> bool:
    """Behind a condition, a comma would make the default a part of it."""
    return line.endswith("。") and line.count("。") == 1 and not re.search(f"{UNTRANSLATED}|如果|若|则|时", line)


def _tells_default(line: str, default: str) -> bool:
    value = re.escape(default.strip("'\""))
    told = rf"default(?:s to| value is| is|:)? [`'\"]*{value}(?!\w)"
    return "默认" in line or bool(re.search(told, line, re.I))
