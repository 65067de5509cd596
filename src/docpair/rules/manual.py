"""Read the page beside a rule.

Its paragraphs each have a Chinese line and an English one; the first is the summary. Then come fenced examples:
`rst bad` (with a `rst fixed` after it if there is a fix) and `rst good`, each with an optional `path=` in `docs`.
A `python` fence stands for `paddle/__init__.py`, where a rule on docstrings is run.
A fence with `file=` is another file that all the examples need: one of the framework if it starts with `paddle/`.
A `rst fixed file=` shows what the fix makes of that other file.
"""

import re
from pathlib import Path
from typing import NamedTuple

from docpair.rules import all_rule_groups, folder_of
from docpair.text.messages import Msg

DEFAULT_PATH = "api/paddle/flip_cn.rst"

_FENCE = re.compile(r"^(`{3,})(\w+) ([^\n]*)\n(.*?)^\1$", re.M | re.S)


class Fence(NamedTuple):
    role: str
    language: str
    path: str
    text: str


class Manual(NamedTuple):
    paragraphs: list[Msg]
    fences: list[Fence]

    @property
    def summary(self) -> Msg:
        return self.paragraphs[0]


def read_manual(name: str) -> Manual:
    text = Path(folder_of(all_rule_groups()[name]), f"{name.replace('-', '_')}.md").read_text(encoding="utf-8")
    paragraphs = [Msg(*paragraph.split("\n")) for paragraph in text.split("\n```")[0].strip().split("\n\n")]
    fences: list[Fence] = []
    for _, language, info, body in _FENCE.findall(text):
        role = info.split()[0].partition("=")[0]
        named = info.partition("=")[2]
        usual = "paddle/__init__.py" if language == "python" else DEFAULT_PATH
        fences.append(Fence(role, language, named or (fences[-1].path if role == "fixed" else usual), body))
    return Manual(paragraphs, fences)
