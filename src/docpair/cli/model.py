"""The options of the commands that can talk to a model."""

import argparse
import math
from typing import TYPE_CHECKING

from docpair.cache import Cache
from docpair.cli.common import say

if TYPE_CHECKING:
    from docpair.llm.model import Model

MOST_JOBS = 32


def add_model_options(parser: argparse.ArgumentParser, purpose: str) -> None:
    group = parser.add_argument_group(
        say("模型", "model"),
        say(
            "任何提供 OpenAI chat API 的服务：地址为 OPENAI_BASE_URL，密钥为 OPENAI_API_KEY。",
            "Any server with OpenAI's chat API. Its address is OPENAI_BASE_URL and its key OPENAI_API_KEY.",
        ),
    )
    group.add_argument("--model", metavar="NAME", help=purpose)
    jobs = say("同时发出的请求数（默认：4）", "how many requests run at once (default: 4)")
    group.add_argument("--jobs", type=_jobs, default=4, metavar="N", help=jobs)
    timeout = say("等待一个应答的秒数（默认：300）", "how long to wait for one answer (default: 300)")
    group.add_argument("--timeout", type=_seconds, default=300, metavar="SECONDS", help=timeout)


def open_model(args: argparse.Namespace, cache: Cache) -> "Model":
    """Fail now, before any work, if the environment names no server."""
    from docpair.llm.model import Model

    return Model(args.model, cache, jobs=args.jobs, timeout=args.timeout)


def _jobs(value: str) -> int:
    if not (value.isdecimal() and 1 <= int(value) <= MOST_JOBS):
        raise argparse.ArgumentTypeError(say(f"应为 1 到 {MOST_JOBS} 的整数", f"expected 1 to {MOST_JOBS}"))
    return int(value)


def _seconds(value: str) -> float:
    try:
        seconds = float(value)
    except ValueError:
        seconds = 0
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(say("应为正数", "expected a positive number"))
    return seconds
