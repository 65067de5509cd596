"""Print what `update` found."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from docpair.report.summary import count
from docpair.text.messages import Msg

if TYPE_CHECKING:
    from docpair.update.model import Change

_KINDS = {
    "new-api": Msg("新增的 API", "new API"),
    "removed-api": Msg("删除的 API", "removed API"),
    "signature": Msg("签名", "signature"),
    "alias": Msg("别名", "alias"),
    "text": Msg("文字", "text"),
    "cosmetic": Msg("仅格式或拼写", "cosmetic"),
}
_ACTIONS = {
    "apply": Msg("可自动完成", "mechanical"),
    "mark": Msg("需要翻译", "needs translating"),
    "manual": Msg("需要手工处理", "for a person"),
    "edited": Msg("已有人修改，不再标记", "edited meanwhile, so not marked"),
    "none": Msg("页面无需修改", "nothing to do"),
}
_LABELS = {"old": Msg("旧", "old"), "new": Msg("新", "new"), "zh": Msg("中", " zh")}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def change_record(change: "Change", shown: Callable[[str], str]) -> dict[str, object]:
    path, problem = change.path and shown(change.path), change.problem and str(change.problem)
    return {**change._asdict(), "path": path, "problem": problem}


def change_lines(change: "Change", shown: Callable[[str], str]) -> Iterator[str]:
    """Give the old English, the new English and the present Chinese together. A cosmetic change takes one line."""
    place = f"{shown(change.path)}:{change.line}: " if change.path else ""
    subject = " ".join(filter(None, (change.api, change.part)))
    if change.kind == "new-api" and change.path is None:
        yield _plain(f"{_KINDS[change.kind]}: {change.api}{change.new or ''}")
        return
    yield _plain(f"{place}{_KINDS[change.kind]}: {subject} ({_ACTIONS[change.action]})")
    if change.kind != "cosmetic":
        for field, label in _LABELS.items():
            if text := getattr(change, field):
                yield f"    {label}  {_plain(text)}"
    if change.problem:
        yield "    " + _plain(str(left_whole(change.problem)))


def change_summary(change: "Change") -> Msg:
    """Say in a few words what changed, and who can mend it."""
    subject = " ".join(filter(None, (change.api, change.part)))
    return Msg("{subject}：{kind}（{action}）", "{subject}: {kind} ({action})").format(
        subject=subject, kind=_KINDS[change.kind], action=_ACTIONS[change.action]
    )


def left_whole(problem: Msg) -> Msg:
    return Msg("未作改动：{problem}", "Left as it is: {problem}").format(problem=problem)


def change_totals(changes: Sequence["Change"], unknown: int) -> Iterator[Msg]:
    kinds = Counter[str](change.kind for change in changes)
    if not changes:
        yield Msg("没有变化。", "Nothing has changed.")
    else:
        present = [(kinds[kind], name) for kind, name in _KINDS.items() if kind in kinds]
        apis = len({change.api for change in changes})
        yield Msg(
            f"{apis:,} 个 API 有变化：" + "，".join(f"{name.zh} {number:,}" for number, name in present) + "。",
            f"{count(apis, 'API')} changed: " + ", ".join(f"{name.en} {number:,}" for number, name in present) + ".",
        )
    if unknown:
        yield Msg(
            f"有 {unknown:,} 个名称无法从源码判断，已跳过。",
            f"Skipped {count(unknown, 'unknown name')}, of which a source cannot tell.",
        )


def _plain(text: str) -> str:
    return _CONTROL.sub("\ufffd", " ".join(text.split()))
