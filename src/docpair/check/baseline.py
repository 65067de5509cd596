"""A record of old findings, to be left out of reports.

A finding is known by its file, its rule and the text of its line, so the record holds when lines move.
"""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from docpair.check.findings import Finding
from docpair.conventions.paths import DOCS_PREFIX
from docpair.pages.tree import Tree
from docpair.settings.tables import read_table
from docpair.text.files import TextFile, shown_path, write_atomic
from docpair.text.messages import UserError

VERSION = 1
_MAX_BYTES = 200_000_000
# Enough to tell lines apart and to recognise them in a diff.
_QUOTED_LENGTH = 80

Key = tuple[str, str, str]


class _Stored(NamedTuple):
    version: int
    findings: Mapping[str, Mapping[str, tuple[str, ...]]]


def read_baseline(file: Path) -> Counter[Key]:
    name = shown_path(file)
    try:
        data = json.loads(TextFile.read(file, _MAX_BYTES).text)
    except json.JSONDecodeError as error:
        raise UserError(
            f"{name}：第 {error.lineno} 行第 {error.colno} 列不是有效的 JSON（{error.msg}）",
            f"{name}: line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})",
        ) from None
    except (RecursionError, ValueError):
        raise UserError(f"{name}：不是基线文件", f"{name}: not a baseline") from None
    if isinstance(data, dict) and data.get("version", VERSION) != VERSION:
        raise UserError(
            f"{name}：version 为 {data['version']!r}，而此版本的 docpair 只能读取 {VERSION}。请升级 docpair",
            f"{name}: has version {data['version']!r}, but this docpair reads {VERSION}. Upgrade docpair",
        )
    stored = read_table(_Stored, data, name).findings
    return Counter((path, rule, line) for path in stored for rule, lines in stored[path].items() for line in lines)


def write_baseline(file: Path, findings: Iterable[Finding], tree: Tree, checked: Iterable[str]) -> None:
    """Record `findings` for the pages in `checked`. What the file has on other pages that still exist stays."""
    replaced = {tree.prefix + path for path in checked}
    kept = read_baseline(file).elements() if file.exists() else ()
    keys = [key for key in kept if key[0] not in replaced and tree.exists(key[0].removeprefix(tree.prefix))]
    stored: dict[str, dict[str, list[str]]] = {}
    for path, rule, line in sorted([*keys, *(_key(finding, tree.prefix) for finding in findings)]):
        stored.setdefault(path, {}).setdefault(rule, []).append(line)
    text = json.dumps(_Stored(VERSION, stored)._asdict(), ensure_ascii=False, indent=1)  # type: ignore[arg-type]
    write_atomic(file, (text + "\n").encode(errors="backslashreplace"))


def without_known(findings: Iterable[Finding], baseline: Counter[Key], prefix: str = DOCS_PREFIX) -> list[Finding]:
    left = baseline.copy()
    new = []
    for finding in findings:
        key = _key(finding, prefix)
        left[key] -= 1
        if left[key] < 0:
            new.append(finding)
    return new


def _key(finding: Finding, prefix: str) -> Key:
    """`prefix` is that of the tree in whose checkout the baseline is kept."""
    if prefix == DOCS_PREFIX and finding.path.endswith((".py", ".pyi")):
        # The framework lies somewhere else on each machine.
        return "source", finding.rule, finding.message.en
    return prefix + finding.path, finding.rule, " ".join((finding.quoted or "").split())[:_QUOTED_LENGTH]
