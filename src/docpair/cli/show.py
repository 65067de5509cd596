"""`docpair show`: an API's signature and docstring, beside its Chinese page."""

import argparse
import shutil

from docpair.cli.columns import Pane, side_by_side
from docpair.cli.common import open_workspace, print_json, say, use_colour
from docpair.conventions.model import format_params
from docpair.source import Api, Source
from docpair.text.files import shown_path
from docpair.text.messages import UserError, did_you_mean
from docpair.workspace import Workspace

EXAMPLES = (
    "docpair show paddle.flip",
    "docpair show paddle.nn.Layer.train paddle.Tensor.reshape",
    "docpair show paddle.nn.Linear --format json --source ../Paddle",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME", help=say("API 的完整名称", "the full name of an API"))
    parser.add_argument("--format", choices=("text", "json"), default="text", help=say("输出格式", "the output format"))


def run(args: argparse.Namespace) -> int:
    workspace = open_workspace(args)
    source = workspace.require_source()
    source.check_all_syntax()
    if args.format == "json":
        print_json([_record(source, name) for name in args.names])
    else:
        for index, name in enumerate(args.names):
            print("\n" * bool(index) + _text(workspace, source, name))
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
        "aliases": dict(api.aliases),
        "deprecated": api.deprecated,
        "defined_as": api.defined_as,
        "file": api.file,
        "line": api.line,
        "docstring": api.docstring,
    }


def _text(workspace: Workspace, source: Source, name: str) -> str:
    status, api = source.lookup(name)
    page = _page(workspace, name)
    if api:
        english = Pane(f"{api.file}:{api.line} ({source.version})", _english(api))
        if page is None and workspace.found_root:
            page = Pane(say("中文页面", "Chinese page"), say("没有找到。", "None found."))
    else:
        english = Pane(f"Paddle {source.version}", _not_found(source, name, status))
        if page is None:
            return english.text
    return side_by_side(english, page, max(shutil.get_terminal_size((120, 24)).columns, 44), colour=use_colour())


def _not_found(source: Source, name: str, status: str) -> str:
    if status == "absent":
        message = say(f"Paddle {source.version} 中没有 {name}", f"{name} is not in Paddle {source.version}")
        return message + str(did_you_mean(source.near_names(name)))
    return say(
        f"无法从源码确定 {name}：它可能由编译或构建产生、在运行时才确定，或所在文件无法解析",
        f"The source does not tell what {name} is: "
        "it may be compiled, generated or set at run time, or its file cannot be parsed",
    ) + str(did_you_mean(source.near_names(name)))


def _english(api: Api) -> str:
    signatures = api.overloads if api.call_params is None else (api.call_params,)
    rows = [f"{api.kind} {api.name}({format_params(params)})" for params in signatures] or [f"{api.kind} {api.name}"]
    if api.call_params is not None:
        rows += [f"  {say('重载：', 'overload: ')}({format_params(params)})" for params in api.overloads]
    rows += [
        f"  {say(f'{name} 的别名：', f'alias of {name}: ')}{', '.join(more)}" for name, more in api.aliases.items()
    ]
    if api.deprecated:
        rows.append("  " + say("已废弃", "deprecated"))
    return "\n".join([*rows, "", api.docstring or say("（源码中没有文档）", "(no docstring in the source)")])


def _page(workspace: Workspace, name: str) -> Pane | None:
    """Find the API's own page, or else its part of its class's page."""
    if workspace.found_root is None or not all(map(str.isidentifier, name.split("."))):
        return None
    tree, docs = workspace.tree, workspace.root / "docs"
    try:
        if path := tree.api_page(name):
            return Pane(shown_path(docs / path), tree.text(path).rstrip())
        if path := tree.api_page(name.rpartition(".")[0]):
            page = tree.page(path)
            for part in page.parts:
                if part.name == name:
                    line = page.doc.lines.number(part.span.start)
                    return Pane(f"{shown_path(docs / path)}:{line}", part.span.of(page.text).rstrip())
    except UserError as error:
        return Pane(say("中文页面", "Chinese page"), str(error))
    return None
