"""Small boards for tests, and a reader of the result that shares no code with the product."""

import re
from datetime import datetime, timedelta

from docpair.board.model import Comment, Pull
from docpair.board.settings import read_settings
from docpair.board.sync import sync

CONFIG = {
    "pr_prefix": "Fix Docs No.",
    "status_column": 3,
    "tracks": {"Docathon": "1-6"},
    "repos": ["o/docs", "o/core", "o/community"],
    "start_time": "2024-01-01T00:00:00Z",
}
LABELS = {
    "claimed": "报名-2ECC71",
    "designing": "提交RFC-F1C40F",
    "designed": "完成设计文档-3498DB",
    "submitted": "提交PR-F39C12",
    "partial": "部分完成-FFC0CB",
    "done": "完成任务-9B59B6",
}
REGIONS = "## 看板信息\n\n#####\n\n## 统计信息\n\n#####\n"


def at(minute):
    return (datetime(2024, 2, 1) + timedelta(minutes=minute)).isoformat() + "Z"


def entry(login, status, *numbers):
    links = " ".join(f"[#{number}](https://github.com/o/docs/pull/{number})" for number in numbers)
    return f'@{login} <img src="https://img.shields.io/badge/状态-{LABELS[status]}" /> {links}<br>'


def make_body(cells=None, tasks=6):
    rows = "".join(f"| {n} | api_{n} | {(cells or {}).get(n, '')} |  |\n" for n in range(1, tasks + 1))
    return f"Intro\n\n| 序号 | API | 状态 | 完成人 |\n| :-: | --- | --- | --- |\n{rows}\n{REGIONS}"


def comment(number, user, body):
    return Comment(number, user, at(number), body)


def pull(number, user, tasks, state="open", repo="o/docs", **fields):
    return Pull(repo, number, user, f"[Docathon][Fix Docs No.{tasks}] work", state, at(number))._replace(**fields)


def run(body, comments=(), pulls=(), **config):
    return sync(body, comments, pulls, read_settings({**CONFIG, **config}, "test"))


def row_cells(body):
    rows = (re.split(r"(?<!\\)\|", line) for line in body.splitlines() if re.match(r"\| \d+ \|", line))
    return {int(row[1]): [cell.strip() for cell in row] for row in rows}


def entries(body, column=3):
    """Return {task: [(login, status, links)]} for the tasks that have any."""
    names = {label: name for name, label in LABELS.items()}
    found = {
        task: [
            (login, names[label], sorted("#".join(link) for link in re.findall(r"com/(\S+)/pull/(\d+)", rest)))
            for login, label, rest in re.findall(r'@(\S+) <img src="\S+状态-(\S+)" />(.*?)(?:<br>|$)', cells[column])
        ]
        for task, cells in row_cells(body).items()
    }
    return {task: people for task, people in found.items() if people}


def statuses(body, column=3):
    return {task: {login: status for login, status, _ in people} for task, people in entries(body, column).items()}


def points(body):
    return {login: int(count) for login, count in re.findall(r"@(\S+) \((\d+)\)", body.partition("排名不分先后")[2])}
