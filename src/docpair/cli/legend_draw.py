"""The part of `docpair legend` that needs the drawing libraries."""

import argparse
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from docpair.cli.common import open_workspace, print_json, tell
from docpair.conventions import legends
from docpair.legend.batch import Request, figures, full_name, request_for
from docpair.legend.figure import Figure
from docpair.legend.gallery import gallery_page
from docpair.legend.model import step_json
from docpair.legend.parallel import with_pngs
from docpair.legend.publish import Publisher, Snippet, wrote
from docpair.legend.tracing.snippet import Job
from docpair.text.files import decode, shown_path, write_atomic
from docpair.text.messages import Msg, UserError
from docpair.workspace import Workspace


def draw(args: argparse.Namespace) -> int:
    workspace = open_workspace(args)
    writer = _Writer(args, workspace) if args.format != "json" else None
    requests, failures = _requests(args, workspace)
    steps: list[dict[str, object]] = []
    results = figures(requests, args.timeout, _packages(args), confined=args.code is None)
    if args.format == "png":
        results = with_pngs(results, len(requests))
    try:
        for number, (request, figure) in enumerate(results, 1):
            prefix = f"[{number}/{len(requests)}] " * (len(requests) > 1) + f"{request.api}: " * bool(request.api)
            try:
                if isinstance(figure, UserError):
                    raise figure
                if writer:
                    _report(prefix, writer.write(request.api, figure))
                else:
                    steps += [step_json(step) | ({"api": request.api} if request.api else {}) for step in figure.steps]
            except UserError as error:
                print(f"docpair: {prefix}{error}", file=sys.stderr)
                failures += 1
    finally:
        if writer:
            _report("", writer.finish())
    if steps:
        print_json({"steps": steps})
    return 2 if failures else 0


def _requests(args: argparse.Namespace, workspace: Workspace) -> tuple[list[Request], int]:
    """Return what can be drawn, and how many names cannot."""
    apis = list(dict.fromkeys([*map(full_name, args.apis), *(legends.catalogue_names() if args.all else ())]))
    for api in apis:
        if not all(map(str.isidentifier, api.split("."))):
            raise UserError(
                f"{api} 不是 API 名称；代码请用 --code 给出", f"{api} is no API name; give code with --code"
            )
    if args.code is not None:
        code = decode(sys.stdin.buffer.read(), "stdin") if args.code == "-" else args.code
        return [Request(apis[0] if apis else "", [Job(code)])], 0
    requests: dict[str, Request] = {}
    for api in apis:
        try:
            if (other := requests.get(legends.stem(api))) is not None:
                raise UserError(
                    f"与 {other.api} 的文件同名，请分开绘制", f"Has the file name of {other.api}; draw it apart"
                )
            requests[legends.stem(api)] = request_for(api, workspace.require_source)
        except UserError as error:
            print(f"docpair: {api}: {error}", file=sys.stderr)
    return list(requests.values()), len(apis) - len(requests)


def _packages(args: argparse.Namespace) -> list[str]:
    """If no Paddle is installed, one that `--source` names can run instead, provided that it is built."""
    folder = Path(args.source or "").expanduser().absolute()
    candidates = (folder, folder.parent) if args.source else ()
    return [
        str(top) for top in candidates if any((top / f"paddle/base/libpaddle.{end}").exists() for end in ("so", "pyd"))
    ]


def _report(prefix: str, remarks: Iterable[Msg | Snippet]) -> None:
    for remark in remarks:
        if isinstance(remark, Snippet):
            print(remark.text, flush=True)
        else:
            tell(prefix + remark.zh, prefix + remark.en)


def _folder(args: argparse.Namespace, workspace: Workspace) -> Path:
    if args.out is not None or not (args.apis or args.all):
        return Path(args.out or ".")
    if workspace.found_root is None and not args.insert:
        raise UserError(
            "当前目录不在文档仓库中。请用 --out 指定输出目录", "This is no docs checkout. Name a folder with --out"
        )
    return workspace.root / "docs" / legends.FOLDER


class _Writer:
    """Writes into a plain folder, or through a `Publisher` if the folder is the tree's own."""

    def __init__(self, args: argparse.Namespace, workspace: Workspace) -> None:
        self._args = args
        self._written: list[tuple[str, str, Figure]] = []
        self._folder = _folder(args, workspace)
        real = Path(os.path.realpath(self._folder))
        home = workspace if args.out is None else Workspace(real, args.source)
        self._in_tree = home.found_root is not None and real == (home.root / "docs" / legends.FOLDER).resolve()
        if args.insert and not self._in_tree:
            raise UserError(
                "--insert 要求图写入文档仓库，不能与 --out 同用",
                "--insert needs the figure in the tree; leave out --out",
            )
        publishes = self._in_tree and args.format == "png" and (args.apis or args.all)
        self._publisher = Publisher(home, insert=args.insert, replace=args.replace) if publishes else None

    def write(self, api: str, figure: Figure) -> Iterable[Msg | Snippet]:
        file = self._folder / f"{legends.stem(api) if api else _stem_of_code(figure)}.{self._args.format}"
        if self._publisher:
            yield from self._publisher.publish(api, figure)
        elif self._in_tree and file.exists() and not (api and self._args.replace):
            yield Msg(f"保留已有的 {shown_path(file)}", f"kept {shown_path(file)}, which is there already")
        else:
            figure.save(file)
            yield wrote(shown_path(file))
        self._written.append((api or file.stem, file.name, figure))

    def finish(self) -> Iterable[Msg]:
        if self._publisher:
            self._publisher.finish()
        if self._args.gallery and self._written:
            write_atomic(self._folder / "index.html", gallery_page(self._written).encode())
            yield wrote(shown_path(self._folder / "index.html"))


def _stem_of_code(figure: Figure) -> str:
    """Name the file for the last function that the code calls."""
    names = re.findall(r"^[\w.]*?(\w+)\(", figure.steps[-1].call, re.ASCII)
    return names[0] if names else "legend"
