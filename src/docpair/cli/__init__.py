"""The `docpair` command. Each subcommand is a module here with `EXAMPLES`, `add_arguments` and `run`."""

import argparse
import codecs
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any

from docpair import __version__
from docpair.cli.argparse_words import translate_argparse
from docpair.text.messages import LANGUAGES, Msg, UserError, language

COMMANDS = {
    "check": Msg("检查页面，并可自动修复", "Report faults in pages, and fix them"),
    "explain": Msg("列出规则，或查看一条规则及其示例", "List the rules, or show one with its examples"),
    "show": Msg("并排查看 API 的签名、英文文档和中文页面", "Show an API's signature, docstring and page side by side"),
    "fetch": Msg("从 GitHub 下载框架某个分支的 Python 源码", "Download the Python sources of a framework branch"),
    "update": Msg("让页面跟上框架的变化", "Bring the pages in step with the framework"),
    "overview": Msg("统计并修复 Overview 页面", "Report on the Overview pages, and repair them"),
    "new": Msg("起草中文 API 页面或 API 指南", "Draft a Chinese API page or an API guide"),
    "translate": Msg("由译者或模型填写有标记的段落", "Fill the marked passages, from a translator or a model"),
    "proofread": Msg("让模型对照英文文档校对页面", "Have a model compare pages with their docstrings"),
    "legend": Msg("为 Tensor 操作绘制图例", "Draw a tensor operation"),
    "preview": Msg("预览页面，保存后自动刷新", "Preview pages with live reload"),
    "review": Msg("评审一个分支或 pull request", "Review a branch or a pull request"),
    "board": Msg("创建并维护 Docathon 任务看板", "Open a Docathon task board and keep it current"),
    "lsp": Msg("在编辑器中提供检查与修复", "Serve checks and fixes to an editor"),
}
_EXAMPLES = (
    "docpair check --fix --source ../Paddle",
    "docpair update --from v3.0.0 --source ../Paddle",
    "docpair preview docs/api/paddle/flip_cn.rst",
    "docpair check --help",
)
# argparse makes a formatter to vet each option, and one that has to find the terminal's width imports `shutil`.
_UNMEASURED = partial(argparse.HelpFormatter, width=80)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Return 0 if all is clean, 1 for findings, and 2 if it could not run."""
    codecs.register_error("docpair", _spell_undecoded)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="docpair", newline="\n")
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except UserError as error:
        print(f"docpair: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes stdout once more at exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        print(f"docpair: {error}", file=sys.stderr)
        return 2
    return status


def _spell_undecoded(error: UnicodeError) -> tuple[str | bytes, int]:
    """An ASCII locale leaves the bytes of a Chinese path undecoded. Print them as they came, if they are UTF-8."""
    assert isinstance(error, UnicodeEncodeError)
    try:
        return error.object[error.start : error.end].encode(errors="surrogateescape").decode().encode(), error.end
    except UnicodeError:
        return codecs.backslashreplace_errors(error)


def _run(argv: list[str]) -> int:
    # Shared options may stand anywhere, and the language has to be known before the help texts are made.
    translate_argparse()
    options, rest = _shared_options().parse_known_args(argv)
    if options.lang:
        language.set(options.lang)

    if not rest or rest[0] not in COMMANDS:
        about = Msg("飞桨双语 API 文档的工具链。", "A toolchain for PaddlePaddle's bilingual API documentation.")
        parser = argparse.ArgumentParser(prog="docpair", **parser_options(str(about), _EXAMPLES))
        version = Msg("显示版本号并退出", "show the version and exit")
        parser.add_argument("--version", action="version", version=f"docpair {__version__}", help=str(version))
        commands = parser.add_subparsers(metavar="COMMAND", required=True)
        for name, summary in COMMANDS.items():
            commands.add_parser(name, help=str(summary))
        parser.parse_args(rest or ["--help"])
        return 2

    # Only the command that runs is imported: start-up time is most of a small check.
    command = import_module(f"docpair.cli.{rest[0]}")
    settings = parser_options(str(COMMANDS[rest[0]]), command.EXAMPLES)
    settings["formatter_class"] = _UNMEASURED
    parser = argparse.ArgumentParser(prog=f"docpair {rest[0]}", **settings)
    command.add_arguments(parser)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    status: int = command.run(parser.parse_args(rest[1:], options))
    return status


def parser_options(about: str, examples: Sequence[str]) -> dict[str, Any]:
    """Return what makes a parser's help show its examples and the shared options."""
    return {
        "description": about,
        "epilog": "\n  ".join([str(Msg("示例：", "examples:")), *examples]),
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        # Those have been read already, and a default would replace their values.
        "parents": [_shared_options(default=argparse.SUPPRESS)],
    }


def _shared_options(default: str | None = None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="docpair", add_help=False, allow_abbrev=False, argument_default=default, formatter_class=_UNMEASURED
    )
    source = Msg(
        "英文一侧：Paddle 仓库、site-packages 目录、.whl 文件或 none",
        "the English side: a Paddle checkout, a site-packages folder, a .whl file, or none",
    )
    parser.add_argument("--source", metavar="PATH", help=str(source))
    docs = Msg(
        "中文一侧：文档仓库（在 Paddle 仓库中使用）", "the Chinese side: a docs checkout, for use in a Paddle checkout"
    )
    parser.add_argument("--docs", metavar="PATH", help=str(docs))
    parser.add_argument("--lang", choices=LANGUAGES, help=str(Msg("消息的语言", "the language of messages")))
    return parser
