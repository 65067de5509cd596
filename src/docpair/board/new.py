"""Write a campaign's issue and its settings from the findings of a check."""

from collections.abc import Mapping
from itertools import groupby
from shlex import quote
from typing import Any, NamedTuple

from docpair.board.pages import UNDOCUMENTED, Findings, needs_source, page_link, unwritten_page
from docpair.board.settings import read_settings
from docpair.board.size import require_fit
from docpair.board.sync import sync
from docpair.conventions.campaigns import TAG
from docpair.conventions.paths import api_name
from docpair.github.markdown import inert
from docpair.overview.modules import module_name

FRAMEWORK_REPO = "PaddlePaddle/Paddle"
# Room for two people with a pull request each.
BYTES_TO_GROW = 400


class Theme(NamedTuple):
    """`steps` are what a volunteer runs, each with its purpose. `{page}` and `{api}` are from the first task."""

    name: str
    work: str
    steps: tuple[tuple[str, str], ...]
    also_watches: tuple[str, ...] = ()
    # What half-done work turns the findings into.
    also_checks: tuple[str, ...] = ()


_TRANSLATE = (
    (
        "导出待翻译的段落，在 `task.po` 中填写译文；也可以直接在页面中翻译并删去标记",
        "docpair translate {page} --export task.po",
    ),
    ("把译文写回页面", "docpair translate {page} --import task.po"),
)
THEMES = {
    "missing-overview-row": Theme(
        "Add Overview Doc",
        "下列 API 已有中文文档，但还没有出现在所属的 Overview 页面中。请为每个 API 补上一行链接和简介。",
        (("补上这一行，再核对它所在的表格和简介", "docpair check --select {rules} --fix --unsafe-fixes {page}"),),
    ),
    "missing-legend": Theme(
        "Add API Legend",
        "下列 API 的文档缺少图例。请画出示意图，并在中文页面和英文 docstring 中引用。",
        (
            ("在 docpair 的仓库中安装画图所需的依赖", 'pip install ".[paddle]"'),
            ("画图，并在中英文文档中引用", "docpair legend {api} --insert --source ../Paddle"),
        ),
        (FRAMEWORK_REPO,),
        ("legend-in-one-language",),
    ),
    UNDOCUMENTED: Theme(
        "Add CN Doc",
        "下列公开的 API 还没有中文文档。请为每个 API 新建页面。",
        (("起草页面和 Overview 条目", "docpair new page {api}{source}"), *_TRANSLATE),
        also_checks=("untranslated",),
    ),
    "untranslated": Theme("Translate Docs", "下列页面中有尚未翻译，或英文已经改写的段落。请译成中文。", _TRANSLATE),
}
OTHER_THEME = Theme(
    "Fix Docs",
    "下列页面有待修复的问题。`docpair explain <规则>` 会说明每条规则及其改法。",
    (("自动修复不会改变文意的部分，其余的按提示修改", "docpair check --select {rules} --fix {page}{source}"),),
)
_LAST_STEPS = (
    ("检查还剩哪些问题", "docpair check --select {rules} {page}{source}"),
    ("预览页面", "docpair preview {page}{source}"),
)

_TEXT = """\
## 背景

{work}

## 如何完成

按 docpair 的说明安装后，在文档仓库的根目录运行下面的命令。这里以任务 1 的第一项为例，请换成你认领的内容。

{steps}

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


def new_campaign(findings: Findings, plan: Plan) -> Campaign:
    """There must be at least one finding."""
    counts = findings.counts
    theme = THEMES.get(",".join(plan.rules), OTHER_THEME)
    name = plan.name or theme.name
    groups = _group(list(counts), plan.size)
    rows = []
    for number, (module, pages) in enumerate(groups, 1):
        links = "<br>".join(
            unwritten_page(page) if page in findings.unwritten else page_link(page, plan.files_url) for page in pages
        )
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
    steps = _steps(theme, rules, first_page=groups[0][1][0])
    text = _TEXT.format(work=theme.work, steps=steps, rows="\n".join(rows), tag=TAG, prefix=f"{name} No.")
    # The first sync adds the dashboard and the contributor list, and marks the board as ours from the start.
    body = sync(text.rstrip(), [], [], read_settings(config, "board new")).body
    require_fit(body, BYTES_TO_GROW * len(groups))
    return Campaign(f"[{TAG}] {name}", body, config, len(groups))


def _steps(theme: Theme, rules: list[str], first_page: str) -> str:
    values = {
        "rules": ",".join(rules),
        "page": quote(f"docs/{first_page}"),
        "api": quote(api_name(first_page)),
        "source": " --source ../Paddle" if needs_source(rules) else "",
    }
    steps = "\n\n".join(
        f"{number}. {purpose}：\n\n   ```\n   {command.format(**values)}\n   ```"
        for number, (purpose, command) in enumerate((*theme.steps, *_LAST_STEPS), 1)
    )
    return steps + ("\n\n`../Paddle` 是 Paddle 仓库所在的目录，无需编译。" if "../Paddle" in steps else "")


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
