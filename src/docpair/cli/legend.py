"""`docpair legend`: draw tensor operations."""

import argparse
from importlib.util import find_spec

from docpair.cli.common import say
from docpair.text.messages import Msg, UserError

# The `legend` extra: what each library is imported as, and installed as.
_LIBRARIES = {"numpy": "numpy", "PIL": "pillow", "resvg_py": "resvg-py"}

EXAMPLES = (
    "docpair legend paddle.gather --insert",
    "docpair legend --all --out figures --gallery",
    'docpair legend --code "import numpy as np; x = np.array([[1, 2, 3], [4, 5, 6]]); x.cumsum(1)"',
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "apis", nargs="*", metavar="API", help=say("如 paddle.reshape 或 reshape", "such as paddle.reshape, or reshape")
    )
    add("--all", action="store_true", help=say("图例目录中的全部 API", "every API of the catalogue"))
    add(
        "--code",
        metavar="PYTHON",
        help=say(
            "运行这段代码（- 表示标准输入）并画出其中的操作；若同时给出 API，则作为它的例子",
            "run this code (- for standard input) and draw its operations; with an API, it is that API's example",
        ),
    )
    add(
        "--out",
        metavar="DIR",
        help=say(
            "写入此目录（默认：API 写入 docs/images/api_legend，代码写入当前目录）",
            "write here (default: docs/images/api_legend for an API, the working directory for code)",
        ),
    )
    add(
        "--format",
        choices=("png", "svg", "json"),
        default="png",
        help=say("json 只打印追踪结果", "json prints the trace"),
    )
    add(
        "--insert", action="store_true", help=say("在中英文文档中加入引用", "refer to it in the page and the docstring")
    )
    add(
        "--replace",
        action="store_true",
        help=say("替换文档仓库中已有的图及其说明文字", "replace a figure that is in the tree, and its description"),
    )
    add(
        "--gallery", action="store_true", help=say("同时在 --out 中写入 index.html", "also write index.html into --out")
    )
    add(
        "--timeout",
        type=float,
        default=20,
        metavar="SECONDS",
        help=say("每段代码的时限（默认 20）", "the time limit for each snippet (default: 20)"),
    )


def run(args: argparse.Namespace) -> int:
    _check_usage(args)
    if missing := " ".join(package for module, package in _LIBRARIES.items() if find_spec(module) is None):
        raise UserError(
            "画图需要 [legend] 附加依赖。请在 docpair 的仓库中运行 pip install '.[legend]'，"
            f"或运行 pip install {missing}",
            "Drawing needs the [legend] extra. Run pip install '.[legend]' in docpair's checkout, "
            f"or pip install {missing}",
        )
    from docpair.cli.legend_draw import draw

    return draw(args)


def _check_usage(args: argparse.Namespace) -> None:
    has_code = args.code is not None
    problems = (
        (
            not (args.apis or args.all or has_code),
            Msg("请给出 API 名称、--all 或 --code", "Name an API, or give --all or --code"),
        ),
        (
            has_code and (args.all or len(args.apis) > 1),
            Msg("--code 最多只能配一个 API", "--code goes with one API at most"),
        ),
        (
            args.insert and not (args.apis or args.all),
            Msg("--insert 需要 API 名称", "--insert needs the name of an API"),
        ),
        (
            args.gallery and (args.out is None or args.format == "json"),
            Msg("--gallery 需要 --out，且格式为 png 或 svg", "--gallery needs --out, and the format png or svg"),
        ),
        (
            args.insert and args.format != "png",
            Msg("--insert 只能用于 PNG", "--insert works with PNG only"),
        ),
        (
            not 0 < args.timeout < 1e6,
            Msg("--timeout 应为正的秒数", "--timeout takes a positive number of seconds"),
        ),
    )
    for found, message in problems:
        if found:
            raise UserError(*message)
