"""Print findings of each rule, drawn at random, for someone to judge.

python benchmarks/sample.py DOCS_CHECKOUT SOURCE [--select RULES] [--size N] [--seed N] [--docstrings]
"""

import argparse
import random
from pathlib import Path

from docpair.check import open_checker, open_docstring_checker
from docpair.workspace import Workspace


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("source")
    parser.add_argument("--select", type=lambda names: names.split(","))
    parser.add_argument("--docstrings", action="store_true", help="check SOURCE's docstrings, with --select docstring")
    parser.add_argument("--size", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--context", type=int, default=30, help="characters to show on each side")
    args = parser.parse_args()
    workspace = Workspace(args.checkout, args.source)
    checker = (open_docstring_checker if args.docstrings else open_checker)(workspace, args.select, wants_edits=False)
    by_rule = {}
    for finding in checker.check(checker.pages_in()).findings:
        by_rule.setdefault(finding.rule, []).append(finding)
    for rule, findings in sorted(by_rule.items()):
        print(f"\n{rule}: {len(findings)}")
        for finding in random.Random(f"{args.seed} {rule}").sample(findings, min(args.size, len(findings))):
            line = "" if finding.in_source else checker.tree.file(finding.path).text.split("\n")[finding.line - 1]
            start, end = finding.column - 1, finding.end_column - 1 if finding.end_line == finding.line else len(line)
            marked = f"{line[:start][-args.context :]}⟦{line[start:end][:80]}⟧{line[end:][: args.context]}"
            print(f"{finding.path}:{finding.line} {marked.strip()} # {finding.message}")


if __name__ == "__main__":
    main()
