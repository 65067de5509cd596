"""The rules. Each is a module in its group's folder, with a page of examples beside it, and needs no registering."""

import os
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from docpair.rules.base import Rule

GROUPS = ("markup", "typography", "structure", "links", "overview", "parity", "meaning", "legend", "docstring")
# A rule that has only its page, and no module, is run by this command of its group and never by `check`.
COMMANDS = {"pull-request": "review", "meaning": "proofread"}


@cache
def rule_groups() -> dict[str, str]:
    """Map the name of each rule that `check` runs to its group, without importing any."""
    return _listed(GROUPS, ".py")


@cache
def all_rule_groups() -> dict[str, str]:
    """Map every rule that has a page, whatever command runs it, to its group."""
    return _listed(dict.fromkeys([*GROUPS, *COMMANDS]), ".md")


def command_of(name: str) -> str:
    return "check" if name in rule_groups() else COMMANDS[all_rule_groups()[name]]


def folder_of(group: str) -> str:
    return os.path.join(os.path.dirname(__file__), group.replace("-", "_"))


def _listed(groups: Iterable[str], suffix: str) -> dict[str, str]:
    names = {}
    for group in groups:
        for file in sorted(os.listdir(folder)) if os.path.isdir(folder := folder_of(group)) else ():
            if file.endswith(suffix) and not file.startswith("_"):
                names[file.removesuffix(suffix).replace("_", "-")] = group
    return names


def load_rule(name: str) -> "Rule":
    module = name.replace("-", "_")
    rule: Rule = getattr(import_module(f"docpair.rules.{rule_groups()[name]}.{module}"), module)
    return rule
