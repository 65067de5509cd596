"""Sphinx's roles, as far as they show on a page."""

import re
from typing import Any

from docutils import nodes, utils
from docutils.parsers.rst import roles
from docutils.parsers.rst.states import Inliner

from docpair.pages.toctree import resolve
from docpair.preview.scope import Scope, link_to
from docpair.text.messages import Msg

Made = tuple[list[nodes.Node], list[nodes.system_message]]

_PYTHON = ("attr", "class", "const", "data", "exc", "func", "meth", "mod", "obj")
_LITERAL = ("any", "download", "envvar", "file", "kbd", "option", "samp")
_PLAIN = ("abbr", "command", "eq", "guilabel", "menuselection", "numref", "program", "term")


def register_roles() -> None:
    python = {prefix + name: _python for name in _PYTHON for prefix in ("", "py:")}
    table: dict[str, Any] = {"ref": _ref, "doc": _doc, **python, **dict.fromkeys(_LITERAL + _PLAIN, _text)}
    for name, role in table.items():
        roles.register_local_role(name, role)


def _split(text: str) -> tuple[str | None, str]:
    """Part `title <target>`. docutils has put a null before each escaped character."""
    title, bracket, target = text.partition("<")
    if bracket and title.strip() and not title.endswith("\0") and target.endswith(">"):
        return utils.unescape(title.rstrip()), utils.unescape(target[:-1])
    return None, utils.unescape(text)


def _ref(name: str, raw: str, text: str, line: int, inliner: Inliner, *_: Any, **__: Any) -> Made:
    title, label = _split(text)
    link = inliner.document.settings.scope.link(label)
    if link is None or not (shown := title or link.title):
        return [_unresolved(title or label)], []
    if not link.page:
        return [nodes.inline(raw, shown)], []
    return [nodes.reference(raw, shown, refuri=link_to(link.page, link.anchor))], []


def _doc(name: str, raw: str, text: str, line: int, inliner: Inliner, *_: Any, **__: Any) -> Made:
    return [page_reference(text, inliner.document.settings.scope)], []


def page_reference(text: str, scope: Scope) -> nodes.Element:
    """Link a page, or an address, written as `:doc:` and `toctree` take it."""
    title, target = _split(text)
    if "://" in target:
        return nodes.reference("", title or target, refuri=target)
    scope.stateful = True
    page = scope.page if target == "self" else scope.files.page_for(resolve(scope.page, target))
    if page is None:
        return _unresolved(title or target)
    return nodes.reference("", title or scope.labels.title_of(page) or target, refuri=link_to(page))


def _unresolved(text: str) -> nodes.Element:
    hint = Msg("链接目标不存在", "This link has no target")
    return nodes.inline("", text, classes=["unresolved"], hint=str(hint))


def _python(name: str, raw: str, text: str, *_: Any, **__: Any) -> Made:
    title, target = _split(text.removeprefix("!"))
    if title is None:
        title = target[1:].rpartition(".")[2] if target.startswith("~") else target.lstrip(".")
        if name.lower().endswith(("func", "meth")):
            title = re.sub(r"\(\)$", "", title) + "()"
    return [nodes.literal(raw, title)], []


def _text(name: str, raw: str, text: str, *_: Any, **__: Any) -> Made:
    title, target = _split(text)
    return [(nodes.literal if name.lower() in _LITERAL else nodes.inline)(raw, title or target)], []
