"""Write a campaign's issue and its settings from the findings of a check."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

from docpair.board.pages import page_link
from docpair.board.settings import read_settings
from docpair.board.size import require_fit
from docpair.board.sync import sync
from docpair.conventions.campaigns import TAG
from docpair.github.markdown import inert
from docpair.overview.modules import module_name

FRAMEWORK_REPO = "PaddlePaddle/Paddle"
# Room for two people with a pull request each.
BYTES_TO_GROW = 400


class Theme(NamedTuple):
    name: str
    work: str
    also_watches: tuple[str, ...] = ()
    # What half-done work turns the findings into.
    also_checks: tuple[str, ...] = ()


THEMES = {
    "missing-overview-row": Theme(
        "Add Overview Doc",
        "下列 API 已有中文文档，但还没有出现在所属的 Overview 页面中。请为每个 API 补上一行链接和简介。",
    ),
    "missing-legend": Theme(
        "Add API Legend",
        "下列 API 的文档缺少图例。请画出示意图，并在中文页面和英文 docstring 中引用；`docpair legend <API>` 可以起稿。",
        (FRAMEWORK_REPO,),
        ("legend-in-one-language",),
    ),
}
OTHER_THEME = Theme("Fix Docs", "下列页面有待修复的问题。`docpair explain <规则>` 会说明每条规则及其改法。")

_TEXT = """\
## 背景

{work}

查看一个任务还剩哪些问题：

```
docpair check --select {rules} <页面路径>
```

## 任务列表

| 序号 | 模块 | 文档 | 问题数量 | 负责人 | 认领人/状态/PR |
| :--: | --- | --- | :--: | --- | --- |
{rows}

## 参与方式

1. 在本 issue 下留言报名。多个编号用顿号隔开，连续的编号用横线连接：

   ```
   【报名】: 2、3、6-10
   ```

   不再继续时，请留言 `【取消报名】: 2`。

2. 提交 PR，并在标题中写明任务编号：

   ```
   [{tag}][{prefix}2、3、6-10] 简要说明
   ```

   一个任务分成几个 PR 时，除最后一个之外，请在标题末尾加上 `-part`。

3. 在 PR 描述中列出涉及的 API 及其文档链接，并 @ 任务的负责人。

状态一列、看板和贡献者名单会自动更新。
"""


class Plan(NamedTuple):
    """`owners` maps a module, or "" for all, to a login. `files_url` leads to the root of the docs repository."""

    rules: tuple[str, ...]
    repos: tuple[str, ...]
    files_url: str
    start_time: str
    size: int
    owners: Mapping[str, str]
    name: str | None = None


class Campaign(NamedTuple):
    title: str
    body: str
    config: dict[str, Any]
    tasks: int


def new_campaign(counts: Mapping[str, int], plan: Plan) -> Campaign:
    """`counts` has the number of findings on each page, and is not empty."""
    theme = THEMES.get(",".join(plan.rules), OTHER_THEME)
    name = plan.name or theme.name
    groups = _group(list(counts), plan.size)
    rows = []
    for number, (module, pages) in enumerate(groups, 1):
        links = "<br>".join(page_link(page, plan.files_url) for page in pages)
        total = sum(counts[page] for page in pages)
        rows.append(f"| {number} | {inert(module)} | {links} | {total} 个 | {_owner(module, plan.owners)} |  |")
    rules = [*plan.rules, *theme.also_checks]
    config = {
        "pr_prefix": f"{name} No.",
        "status_column": 6,
        "tracks": {TAG: f"1-{len(groups)}"},
        "repos": list(dict.fromkeys((*plan.repos, *theme.also_watches))),
        "start_time": plan.start_time,
        "rules": rules,
    }
    text = _TEXT.format(work=theme.work, rules=",".join(rules), rows="\n".join(rows), tag=TAG, prefix=f"{name} No.")
    # The first sync adds the dashboard and the contributor list, and marks the board as ours from the start.
    body = sync(text.rstrip(), [], [], read_settings(config, "board new")).body
    require_fit(body, BYTES_TO_GROW * len(groups))
    return Campaign(f"[{TAG}] {name}", body, config, len(groups))


def covers(parent: str, module: str) -> bool:
    return not parent or f"{module}.".startswith(f"{parent}.")


def _group(pages: list[str], size: int) -> list[tuple[str, list[str]]]:
    """Split each module into as few tasks as `size` allows, which differ by one page at most."""
    groups = []
    ordered = sorted(pages, key=lambda page: (module_name(page), page.lower(), page))
    for module, members in groupby(ordered, module_name):
        listed = list(members)
        count = -(-len(listed) // size)
        groups += [(module, listed[len(listed) * i // count : len(listed) * (i + 1) // count]) for i in range(count)]
    return groups


def _owner(module: str, owners: Mapping[str, str]) -> str:
    nearest = max((parent for parent in owners if covers(parent, module)), key=len, default=None)
    return "" if nearest is None else f"@{owners[nearest]}"
