"""`docpair preview`."""

import argparse
import gc
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from docpair.cli.common import open_workspace, say, tell
from docpair.text.files import shown_path, write_atomic
from docpair.text.messages import UserError
from docpair.workspace import Workspace

if TYPE_CHECKING:
    from docpair.preview.layout import Switches
    from docpair.preview.live import Live
    from docpair.preview.site import Site

EXAMPLES = (
    "docpair preview",
    "docpair preview docs/api/paddle/concat_cn.rst",
    "docpair preview docs/api/paddle/concat_cn.rst --out /tmp/preview",
    "docpair preview docs/api/paddle/concat_cn.rst --screenshot concat.png",
    "docpair preview paddle.flip --docs ../docs",
    "docpair preview python/paddle/tensor/manipulation.py",
)
DEFAULT_PORT = 8100
# In pixels: of one column, and with the English beside it.
_WIDTH, _WIDTH_OF_TWO = 1000, 1600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    paths = say(
        "页面、.py 文件、目录或 API 名称（默认：git 中改动过的文件）",
        "pages, .py files, folders or API names (default: the files changed in git)",
    )
    add("paths", nargs="*", metavar="PATH", help=paths)
    add(
        "--out", metavar="DIR", type=Path, help=say("写出静态 HTML，不启动服务", "write static HTML instead of serving")
    )
    add("--screenshot", metavar="FILE", type=Path, help=say("写出一个页面的 PNG 截图", "write a PNG of one page"))
    add("--english", action="store_true", help=say("并排显示英文文档", "show the English text beside the page"))
    add("--findings", action="store_true", help=say("在页面中显示检查结果", "show the findings at their places"))
    port = say(f"端口（默认 {DEFAULT_PORT}；0 表示自动选择）", f"the port (default {DEFAULT_PORT}; 0 takes a free one)")
    add("--port", type=int, default=DEFAULT_PORT, help=port)
    add("--no-open", action="store_true", help=say("不打开浏览器", "do not open a browser"))


def run(args: argparse.Namespace) -> int:
    # Importing docutils and Pygments makes many objects and next to no garbage.
    gc.set_threshold(100_000)
    from docpair.preview.choice import changed_pages, chosen_docstrings, chosen_pages, is_api_name
    from docpair.preview.layout import Switches
    from docpair.preview.site import Site

    workspace = open_workspace(args, [path for path in args.paths if not is_api_name(path)])
    if workspace.framework_root or any(map(is_api_name, args.paths)):
        from docpair.preview.framework import FrameworkSite

        kind: type[Site] = FrameworkSite
        pages = chosen_docstrings(workspace.framework, args.paths)
        switches = Switches(args.english or workspace.found_root is not None, findings=True)
    else:
        kind, pages, switches = Site, chosen_pages(workspace.root, args.paths), Switches(args.english, args.findings)
        if workspace.source is None:
            tell(
                "找不到 Paddle 源码，COPY-FROM 不会展开。请用 --source 指定",
                "No Paddle source found, so COPY-FROM is not expanded. Name one with --source",
            )
    if args.out is None and args.screenshot is None:
        from docpair.preview.live import Live

        _serve(Live(workspace, pages, kind), switches, args)
        return 0
    pages = pages or changed_pages(workspace)
    if not pages:
        raise UserError(
            "git 中没有改动过的页面。请指定要预览的页面", "git shows no changed page. Name the pages to preview"
        )
    if len(pages) == 1 and kind is Site:
        from docpair.preview.files import Files

        Files(workspace.root).text(pages[0])  # There is nothing to write for a page that cannot be read.
    if args.screenshot is not None:
        _screenshot(workspace, pages, switches, kind, args.screenshot)
    if args.out is not None:
        from docpair.preview.export import INDEX, export

        files = export(workspace, pages, args.out, switches, kind)
        print(shown_path(files[0] if len(files) == 1 else args.out / INDEX))
    return 0


def _serve(live: "Live", switches: "Switches", args: argparse.Namespace) -> None:
    import webbrowser

    from docpair.preview.server import serve

    def ready(address: str) -> None:
        print(address, flush=True)
        tell("保存文件后页面会自动刷新。按 Ctrl+C 停止", "Pages refresh when you save. Press Ctrl+C to stop")
        if sys.stdout.isatty() and not args.no_open:
            webbrowser.open(address)

    if not 0 <= args.port <= 65535:
        raise UserError("--port 应在 0 到 65535 之间", "--port takes a number from 0 to 65535")
    with suppress(KeyboardInterrupt):
        serve(live, args.port, switches, ready)


def _screenshot(workspace: Workspace, pages: list[str], switches: "Switches", kind: "type[Site]", file: Path) -> None:
    from tempfile import TemporaryDirectory

    from docpair.preview.export import export
    from docpair.preview.screenshot import MAX_HEIGHT, find_browser, photograph

    if len(pages) > 1:
        raise UserError(
            f"--screenshot 一次只截一个页面，这里有 {len(pages)} 个。请指定一个，如 {pages[0]}",
            f"--screenshot takes one page, and here are {len(pages)}. Name one, such as {pages[0]}",
        )
    if file.suffix.lower() != ".png":
        raise UserError(f"{file}：截图的文件名应以 .png 结尾", f"{file}: a screenshot's name must end in .png")
    browser = find_browser(workspace.settings.preview.browser, workspace.framework_root or workspace.root)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (page,) = export(workspace, pages, Path(folder), switches, kind)
        picture, cut_off = photograph(browser, page, _WIDTH_OF_TWO if switches.english else _WIDTH)
    write_atomic(file, picture)
    if cut_off:
        tell(
            f"页面过长，截图只含前 {MAX_HEIGHT:,} 像素",
            f"The page is too long: only its first {MAX_HEIGHT:,} pixels show",
        )
    print(shown_path(file))
