"""What the subcommands share."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from docpair.text.messages import Msg, language
from docpair.workspace import Workspace


def say(zh: str, en: str) -> str:
    """Pick the user's language, for help texts and output."""
    return str(Msg(zh, en))


def tell(zh: str, en: str) -> None:
    """Print progress or a remark on stderr, where it cannot spoil JSON or a diff."""
    print(Msg(zh, en), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def use_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")


def terminal_columns() -> int:
    return os.get_terminal_size().columns or 120 if sys.stdout.isatty() else 120


def open_workspace(args: argparse.Namespace, paths: Sequence[str] = ()) -> Workspace:
    """Open the checkout that holds the first of `paths`, or else the working directory."""
    start = Path(paths[0]) if paths else Path.cwd()
    workspace = Workspace(start, args.source, docs=args.docs, use_cache=not getattr(args, "no_cache", False))
    if workspace.settings.lang and not args.lang:
        language.set(workspace.settings.lang)
    return workspace
