"""`docpair show`: an API's signature, and each passage of its docstring beside the Chinese for it."""

import argparse
import re
import shutil
from collections.abc import Iterator
from typing import NamedTuple

from docpair.cli.columns import Row, side_by_side
from docpair.cli.common import open_workspace, print_json, say, tell, use_colour
from docpair.conventions.model import Passage, format_params
from docpair.docstrings import aliases_of, docstring_of
from docpair.pages.page import Page
from docpair.pairing.lookup import PageFinder
from docpair.pairing.parts import PairedPart, undocumented_members
from docpair.source import Api, Source
from docpair.text.files import shown_path
from docpair.text.messages import UserError, did_you_mean
from docpair.workspace import Workspace

EXAMPLES = (
    "docpair show paddle.flip",
    "docpair show paddle.nn.Layer.train paddle.Tensor.reshape",
    "docpair show paddle.nn.Linear --format json --source ../Paddle",
    "docpair show paddle.flip --docs ../docs",
)

_SOFT_BREAK = re.compile(r"(?<!\n)\n *(?![ \n]|[-*+] |\d+\. )")


class _Shown(NamedTuple):
    """The parts to show for one name. `where` is the page's path, and `trouble` tells why there is no `page`."""

    parts: list[PairedPart]
    page: Page | None = None
    where: str = ""
    trouble: str = ""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME", help=say("API 的完整名称", "the full name of an API"))
    parser.add_argument("--format", choices=("text", "json"), default="text", help=say("输出格式", "the output format"))


def run(args: argparse.Namespace) -> int:
    workspace = open_workspace(args)
    source = workspace.require_source()
    source.check_all_syntax()
    if args.format == "json":
        print_json([_record(source, name) | _passages(workspace, source, name) for name in args.names])
    else:
        for index, name in enumerate(args.names):
            print("\n" * bool(index) + _text(workspace, source, name))
        if workspace.framework_root and workspace.found_root is None:
            tell("用 --docs 指定文档仓库，可以并排查看中文页面。", "--docs PATH shows the Chinese page beside it.")
    return int(any(source.lookup(name).status == "absent" for name in args.names))


def _record(source: Source, name: str) -> dict[str, object]:
    status, api = source.lookup(name)
    if api is None:
        return {"name": name, "status": status, "kind": None, "params": None, "near": source.near_names(name)}
    return {
        "name": name,
        "status": status,
        "kind": api.kind,
        "params": None if api.params is None else [param._asdict() for param in api.params],
        "aliases": dict(aliases_of(api)),
        "deprecated": api.deprecated,
        "defined_as": api.defined_as,
        "file": api.file,
        "line": api.line,
        "docstring": api.docstring,
    }


def _passages(workspace: Workspace, source: Source, name: str) -> dict[str, object]:
    shown = _find(workspace, source, name)
    return {
        "passages": [
            {
                "part": pair.part,
                "member": _member(paired, shown),
                "zh": _side(pair.zh, shown.where),
                "en": _side(pair.en, _english_path(source, paired.file)),
                "sure": pair.sure,
            }
            for paired in shown.parts
            for pair in paired.pairs
        ]
    }


def _member(paired: PairedPart, shown: _Shown) -> str | None:
    """A method that was asked for by name is the API itself."""
    return paired.member if paired.name != shown.parts[0].name else None


def _side(passage: Passage | None, path: str) -> dict[str, object] | None:
    return passage and {"path": path, "line": passage.line, "end_line": passage.end_line, "text": passage.text}


def _english_path(source: Source, file: str) -> str:
    """A file inside a wheel has no path but the one in it."""
    on_disk = source.path_of(file) if file else None
    return shown_path(on_disk) if on_disk else file


def _text(workspace: Workspace, source: Source, name: str) -> str:
    status, api = source.lookup(name)
    shown = _find(workspace, source, name)
    if api is None and not shown.where:
        return _not_found(source, name, status)
    rows = [row for paired in shown.parts for row in _rows(paired, shown, source)]
    return side_by_side(rows, max(shutil.get_terminal_size((120, 24)).columns, 44), colour=use_colour())


def _rows(paired: PairedPart, shown: _Shown, source: Source) -> Iterator[Row]:
    api, part, page = paired.api, paired.part, shown.page
    if api:
        file = _english_path(source, api.file) if source.layout == "checkout" else api.file
        english = f"{file}:{api.line} ({source.version})", _signature(api)
    else:
        english = f"Paddle {source.version}", _not_found(source, paired.name, source.lookup(paired.name).status)
    if part and page:
        place = part.declaration.span if part.declaration else part.span
        line = page.doc.lines.number(place.start)
        yield Row(*english, f"{shown.where}:{line}", place.of(page.text) if part.declaration else "")
    elif page:
        yield Row(*english, shown.where, say("页面中没有这个成员。", "The page lacks this member."))
    else:
        yield Row(*english, say("中文页面", "Chinese page") if shown.trouble else "", shown.trouble)
    lone = say("（没有对应的段落）", "(nothing answers to it)") if api and part else ""
    for pair in paired.pairs:
        doubt = say("（不确定）", " (unsure)") if pair.zh and pair.en and not pair.sure else ""
        left = (f"{pair.part} :{pair.en.line}", _reflowed(pair.en)) if pair.en else (lone, "")
        right = (f"{pair.part} :{pair.zh.line}{doubt}", _reflowed(pair.zh)) if pair.zh else (lone, "")
        yield Row(*left, *right)
    theirs = docstring_of(api).section("examples") if api else None
    ours = part.section("example") if part else None
    if theirs or ours:
        left = (theirs.title, docstring_of(api).body(theirs)) if api and theirs else ("", "")
        right = (ours.word.of(page.text), ours.body.of(page.text).strip()) if page and ours else ("", "")
        yield Row(*left, *right)


def _reflowed(passage: Passage) -> str:
    """Join a paragraph's rows, which were broken for another width."""
    is_prose = passage.kind != "formula" and passage.label != "literal" and "::" not in passage.text
    return _SOFT_BREAK.sub(" ", passage.text) if is_prose else passage.text


def _not_found(source: Source, name: str, status: str) -> str:
    if status == "absent":
        message = say(f"Paddle {source.version} 中没有 {name}", f"{name} is not in Paddle {source.version}")
        return message + str(did_you_mean(source.near_names(name)))
    return say(
        f"无法从源码确定 {name}：它可能由编译或构建产生、在运行时才确定，或所在文件无法解析",
        f"The source does not tell what {name} is: "
        "it may be compiled, generated or set at run time, or its file cannot be parsed",
    ) + str(did_you_mean(source.near_names(name)))


def _signature(api: Api) -> str:
    signatures = api.overloads if api.call_params is None else (api.call_params,)
    rows = [f"{api.kind} {api.name}({format_params(params)})" for params in signatures] or [f"{api.kind} {api.name}"]
    if api.call_params is not None:
        rows += [f"  {say('重载：', 'overload: ')}({format_params(params)})" for params in api.overloads]
    rows += [
        f"  {say(f'{name} 的别名：', f'alias of {name}: ')}{', '.join(more)}" for name, more in aliases_of(api).items()
    ]
    if api.deprecated:
        rows.append("  " + say("已废弃", "deprecated"))
    if not api.docstring:
        rows.append(say("（源码中没有文档）", "(no docstring in the source)"))
    return "\n".join(rows)


def _find(workspace: Workspace, source: Source, name: str) -> _Shown:
    """Find the API's own page, or else its part of its class's page."""
    alone = [PairedPart(None, source.lookup(name).api, name)]
    if workspace.found_root is None or not all(map(str.isidentifier, name.split("."))):
        return _Shown(alone)
    finder = PageFinder(workspace.tree, source)
    where = shown_path(workspace.tree.docs / (finder.path_of(name) or ""))
    try:
        page, parts = finder.find(name)
    except UserError as error:
        return _Shown(alone, where=where, trouble=str(error))
    if page:
        lacking = [] if parts[0].member else undocumented_members(parts, source)
        return _Shown(parts + lacking, page, where)
    return _Shown(alone, trouble=say("没有找到。", "None found."))
