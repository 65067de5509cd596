"""`docpair explain`."""

import argparse
from textwrap import indent

from docpair.check.selection import require_known
from docpair.cli.common import open_workspace, say
from docpair.report.reference import FENCE_LABELS, describe, reference_page
from docpair.rules import all_rule_groups, command_of, load_rule
from docpair.rules.manual import read_manual

EXAMPLES = ("docpair explain", "docpair explain wrong-label", "docpair explain markup")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="RULE", help=say("规则或规则组", "a rule or a group"))
    markdown = say("以 Markdown 打印完整的规则手册", "print the whole rule reference as Markdown")
    parser.add_argument("--markdown", action="store_true", help=markdown)


def run(args: argparse.Namespace) -> int:
    open_workspace(args)
    require_known([args.rule or "all"], "explain")
    if args.markdown:
        print(reference_page(), end="")
    elif args.rule in all_rule_groups():
        _print_rule(args.rule)
    else:
        _print_list(None if args.rule == "all" else args.rule)
    return 0


def _print_list(only: str | None) -> None:
    heading = None
    for name, group in all_rule_groups().items():
        if only in (None, group):
            if group != heading:
                print(f"\n{group}" if heading else group)
                heading = group
            print(f"  {name:<28}{read_manual(name).summary}{_aside(name)}")


def _aside(name: str) -> str:
    if (command := command_of(name)) != "check":
        return say(f"（docpair {command}）", f" (docpair {command})")
    return "" if load_rule(name).default else say("（默认关闭）", " (off by default)")


def _print_rule(name: str) -> None:
    manual = read_manual(name)
    print(f"{name} ({describe(name, manual)})")
    for paragraph in manual.paragraphs:
        print(f"\n{paragraph}")
    for fence in manual.fences:
        print(f"\n{FENCE_LABELS[fence.role]} ({fence.path})\n{indent(fence.text, '    ')}", end="")
