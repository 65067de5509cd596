"""The first draft of an API guide."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from docpair.author.places import require_name, whole_file
from docpair.check.polish import FORM, polish
from docpair.check.selection import ALL
from docpair.conventions import paths
from docpair.conventions.forms import UNTRANSLATED
from docpair.overview.audit import label_of
from docpair.overview.summary import first_sentence
from docpair.pages.changes import changed_tree
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.rules.base import Context
from docpair.rules.writing.markup import escape, sound_line
from docpair.settings import Settings
from docpair.text.messages import UserError, did_you_mean
from docpair.text.width import width

TOP = "low_level"
FOLDERS = (TOP, "layers", "distributed")

_NAME = re.compile(r"(?!index(?:_cn)?$|.*_en$)[A-Za-z0-9](?:[\w-]{0,98}[A-Za-z0-9])?", re.A | re.I)


class Guide(NamedTuple):
    """`tree` has the guide in its overlay. A maintainer adds `index_line` to the toctree in `index_page`."""

    tree: Tree
    path: str
    index_page: str
    index_line: str
    refused: list[UserError]


def draft_guide(
    tree: Tree,
    settings: Settings,
    name: str,
    apis: Iterable[str],
    *,
    folder: str = TOP,
    title: str | None = None,
    force: bool = False,
) -> Guide:
    name = name.removesuffix(".rst")
    if not _NAME.fullmatch(name):
        raise UserError(
            f"{name!r} 不能用作指南的名称。请只用字母、数字、_ 和 -，不要叫 index，也不要以 _en 结尾",
            f"{name!r} cannot name a guide. Use letters, digits, _ and -, and neither index nor the ending _en",
        )
    if folder == TOP:
        index, line = f"{paths.GUIDES_FOLDER}/index_cn.rst", f"{TOP}/{name}.rst"
    else:
        index, line = f"{paths.GUIDES_FOLDER}/{TOP}/{folder}/index.rst", f"{name}.rst"
    path, label = f"{index.rpartition('/')[0]}/{line}", f"api_guide_{name}"

    context = Context(TreeView(tree), None, wants_edits=True)
    heading = escape(" ".join((title or "").split()) or name)
    rule = "#" * max(width(heading), 4)
    blocks = [f".. _{label}:", f"{rule}\n{heading}\n{rule}", ".. 请把这条注释换成引言：这个主题是什么，何时会用到。"]
    refused = []
    for api in dict.fromkeys(apis):
        try:
            blocks += _passage(api, context)
        except UserError as error:
            refused.append(error)
    edit = whole_file(tree, path, label, "\n\n".join(blocks) + "\n", force=force)
    edits = polish(tree, {path: [edit]}, settings, groups=(*FORM, "links"), unsafe=[ALL])
    return Guide(changed_tree(tree, edits), path, index, f"    {line}", refused)


def _passage(name: str, context: Context) -> list[str]:
    require_name(name)
    tree = context.tree
    path = tree.api_page(name)
    if path is None or not paths.is_api_page(path):
        hint = did_you_mean(get_close_matches(name[:300], list(map(paths.api_name, tree.api_pages())), 3, 0.8))
        raise UserError(
            f"{name} 没有中文页面（可用 docpair new page 起草）{hint.zh}",
            f"{name} has no Chinese page (docpair new page drafts one){hint.en}",
        )
    summary = sound_line(first_sentence(tree.page(path), tree), context)
    stop = "." if UNTRANSLATED in summary and summary[-1].isascii() else "。" * bool(summary)
    heading = escape(name)
    return [f"{heading}\n{'-' * len(heading)}", f"{summary}{stop}详见 :ref:`{name} <{label_of(tree, path)}>`。"]
