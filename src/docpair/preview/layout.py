"""The frame around a page. Its style and script stand in the page itself, so that one file is enough."""

import json
from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from docpair.conventions import paths
from docpair.preview.render import Piece
from docpair.preview.safety import page_policy
from docpair.preview.view import View
from docpair.text.messages import Msg, language

_SCRIPTS = ("common.js", "pairs.js", "sidebar.js", "page.js")
_WORDS = {
    "english": Msg("英文", "English"),
    "findings": Msg("检查结果", "Findings"),
    "menu": Msg("目录", "Pages"),
    "search": Msg("搜索名称、标题或标签", "Search names, titles, labels"),
    "named": Msg("正在预览", "In this preview"),
    "outline": Msg("本页内容", "On this page"),
    "all": Msg("全部页面", "All pages"),
    "nothing": Msg("没有匹配的页面", "No page matches"),
    "offline": Msg("预览服务已停止", "The preview has stopped"),
    "onlyPage": Msg("英文中没有这一段", "Not in the English"),
    "onlyOther": Msg("中文中没有这一段", "Not in the Chinese"),
}
_DOCSTRING_WORDS = {"english": Msg("中文", "Chinese"), "onlyPage": _WORDS["onlyOther"], "onlyOther": _WORDS["onlyPage"]}


class Switches(NamedTuple):
    """Which of the two are on when a page opens. Beside docstrings, `english` is the Chinese."""

    english: bool = False
    findings: bool = False


def page_html(view: View, switches: Switches, *, live: bool) -> str:
    words = {name: str(word) for name, word in (_WORDS | (_DOCSTRING_WORDS if view.of_docstrings else {})).items()}
    lang = "en" if view.of_docstrings or paths.is_english(view.path) else "zh-CN"
    notes = None if view.notes is None else [note._asdict() for note in view.notes]
    data = json.dumps({"path": view.path, "live": live, "notes": notes, "words": words}, ensure_ascii=False)
    if live:
        offered = Switches(bool(view.path), bool(view.path))
    else:
        offered = Switches(any("<template" in piece.html for piece in view.pieces), notes is not None)
    controls = "".join(
        f'<label class="switch"><input type="checkbox" role="switch" name="{name}"{" checked" * on}>{words[name]}'
        f"<output></output></label>"
        for name, on, shown in zip(Switches._fields, switches, offered, strict=True)
        if shown
    )
    menu = f'<button class="menu" aria-label="{words["menu"]}">☰</button>'
    search = f'<input type="search" placeholder="{words["search"]}" aria-label="{words["search"]}">'
    pieces = "".join(
        f'<div class="piece" data-key="{piece.key}" data-offset="{piece.line_offset}" data-moved="{piece.moved}">'
        f"{piece.html}</div>"
        for piece in view.pieces
    )
    return f"""<!DOCTYPE html>
<html lang="{language.get()}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy(live=live)}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(view.title)}</title>
<style>{_asset("preview.css")}</style>
</head>
<body class="{"live" if live else "static"}" data-page="{escape(data)}">
<header>{menu * live}<a class="brand"{' href="/"' * live}>docpair</a>
<span class="path">{escape(view.place)}</span>{controls}</header>
{f'<nav>{search}<div class="results"></div><div class="lists"></div></nav>' * live}
<main>
<article class="page" lang="{lang}">{pieces}</article>
</main>
<script>{_script()}</script>
</body>
</html>
"""


def list_view(title: Msg, remark: Msg, links: Sequence[tuple[str, str, str]]) -> View:
    """Make a page that lists pages, each by its address, title and path."""
    items = "".join(
        f'<a class="card" href="{escape(address)}"><b>{escape(name)}</b><span>{escape(path)}</span></a>'
        for address, name, path in links
    )
    return View(str(title), [Piece(f"<h1>{escape(str(title))}</h1><p>{escape(str(remark))}</p>{items}", "")])


@cache
def policy(*, live: bool) -> str:
    return page_policy(_script(), _asset("preview.css"), live=live)


def _script() -> str:
    return "".join(map(_asset, _SCRIPTS))


@cache
def _asset(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")
