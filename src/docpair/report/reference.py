"""The rule reference, made from the pages beside the rules."""

from itertools import groupby

from docpair.report.text import SEVERITIES
from docpair.rules import all_rule_groups, command_of, load_rule
from docpair.rules.manual import Manual, read_manual
from docpair.text.messages import Msg

FENCE_LABELS = {
    "bad": Msg("有问题", "Reported"),
    "fixed": Msg("修复后", "Fixed"),
    "good": Msg("不报告", "Not reported"),
    "file": Msg("假设有", "Given"),
}


def describe(name: str, manual: Manual) -> str:
    if (command := command_of(name)) != "check":
        return f"{all_rule_groups()[name]}, {Msg(f'由 docpair {command} 运行', f'run by docpair {command}')}"
    rule = load_rule(name)
    traits = [rule.group, SEVERITIES[rule.severity]]
    if any(fence.role == "fixed" for fence in manual.fences):
        traits.append(Msg("可修复", "has a fix"))
    if not rule.default:
        traits.append(Msg("默认关闭", "off by default"))
    return ", ".join(map(str, traits))


def reference_page() -> str:
    made = Msg("本页由 `docpair explain --markdown` 生成。", "`docpair explain --markdown` makes this page.")
    parts = [f"# {Msg('规则', 'Rules')}", str(made)]
    manuals = {name: read_manual(name) for name in all_rule_groups()}
    for group, names in groupby(manuals, all_rule_groups().get):
        parts.append(f"**{group}**: " + ", ".join(f"[{name}](#{name})" for name in names))
    for name, manual in manuals.items():
        parts += [f"## {name}", f"*{describe(name, manual)}*", *map(str, manual.paragraphs)]
        for fence in manual.fences:
            ticks = "````" if "```" in fence.text else "```"
            parts.append(
                f"{FENCE_LABELS[fence.role]} (`{fence.path}`):\n\n{ticks}{fence.language}\n{fence.text}{ticks}"
            )
    return "\n\n".join(parts) + "\n"
