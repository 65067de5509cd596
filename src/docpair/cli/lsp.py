"""`docpair lsp`."""

import argparse
import sys

from docpair.cli.common import say, tell

EXAMPLES = ("docpair lsp", "docpair lsp --source ../Paddle --lang zh", "docpair lsp --docs ../docs")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    stdio = say("通过标准输入输出通信（默认）", "talk over standard input and output (the default)")
    parser.add_argument("--stdio", action="store_true", help=stdio)


def run(args: argparse.Namespace) -> int:
    from docpair.lsp.server import serve
    from docpair.lsp.setup import Options

    if sys.stdin.isatty():
        tell(
            "此命令应由编辑器启动，正在等待 LSP 消息。按 Ctrl+D（Windows：Ctrl+Z、回车）退出。",
            "An editor should start this command; it is waiting for LSP messages. "
            "Ctrl+D (Windows: Ctrl+Z, Enter) ends it.",
        )
    return serve(Options(args.source, args.docs, args.lang))
