"""Put a docstring's text on a Chinese page: from memory where that has it, and else marked for a person."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from docpair.author.markup import escape, literal, sound_line
from docpair.conventions.forms import UNTRANSLATED
from docpair.pages.marks import UNDESCRIBED, new_mark
from docpair.pairing.memory import Memory
from docpair.pairing.sentences import sentences
from docpair.pairing.wording import read_english
from docpair.rules.base import Context
from docpair.source import Api

_RETURN_TYPE = re.compile(r"(Tensor|bool|int|float|str|list|tuple|dict)(?: ?[,:.] (.+))?\.?")


class Translator:
    def __init__(self, memory: Memory, context: Context, api: Api, path: str) -> None:
        self.memory, self.context, self.api, self.path = memory, context, api, path

    def paragraph(self, text: str) -> str:
        return self._sentences(sentences(" ".join(text.split())))

    def returns(self, text: str) -> str:
        if text.rstrip(".") == "None":
            return "无。"
        whole, typed = self.paragraph(text), _RETURN_TYPE.fullmatch(text)
        if typed is None or UNTRANSLATED not in whole:
            return whole
        return f"{typed[1]}，{self.paragraph(typed[2])}" if typed[2] else typed[1]

    def parameter(self, name: str, text: str, default: str | None) -> str:
        """`default` is the signature's, which counts for more than the docstring's word."""
        wording, aliases = read_english(text), self.api.aliases.get(name, ())
        if default in (None, "None") and wording.default not in (None, default):
            # The docstring tells what None stands for, or knows more than the signature.
            wording = read_english(text, keep_default=True)
        line = self._sentences(wording.sentences, name) if wording.sentences else "" if wording.dtypes else UNDESCRIBED
        facts = []
        if wording.dtypes:
            *most, last = wording.dtypes
            facts.append(f"数据类型为 {'、'.join(most)} 或 {last}" if most else f"数据类型为 {last}")
        if default is not None and "默认" not in line:
            facts.append(f"默认值为 {default if escape(default) == default else literal(default)}")
        if facts and UNTRANSLATED not in line and line.count("。") == 1 and not re.search("如果|若|则|时", line):
            line = line[:-1] + "，"
        rest = (
            "，".join(facts) + "。" * bool(facts) + (f"别名：{'、'.join(map(literal, aliases))}。" if aliases else "")
        )
        return f"{line} {rest}".strip() if line[-1:].isascii() else line + rest

    def _sentences(self, english: Sequence[str], parameter: str = "") -> str:
        recall = partial(self.memory.recall, name=self.api.name, path=self.path, parameter=parameter)
        if not english:
            return ""
        if whole := recall(english):
            return self._chinese(whole.zh)
        found = [recall([one]) if len(english) > 1 else None for one in english]
        line = ""
        for known, run in groupby(zip(english, found, strict=True), key=lambda pair: bool(pair[1])):
            if known:
                line += " " * bool(line) + "".join(self._chinese(one.zh) for _, one in run if one)
            else:
                line += new_mark(sound_line(". ".join(sentence for sentence, _ in run), self.context))
        return line

    def _chinese(self, text: str) -> str:
        return sound_line(text, self.context) + "。" * (text[-1] not in "：:！？")
