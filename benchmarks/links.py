"""Count the dead links of a whole docs checkout, draw some to judge, and compare the Markdown ones with lychee's.

python benchmarks/links.py DOCS_CHECKOUT [--size N] [--seed N] [--lychee PROGRAM]

The checkout needs its images and notebooks, though they may be empty files.
"""

import argparse
import json
import os
import random
import subprocess
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

from docpair.check import open_checker
from docpair.conventions.site import path_on_site
from docpair.pages.addresses import is_served, locate
from docpair.pages.view import TreeView
from docpair.workspace import NO_SOURCE, Workspace


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--size", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--lychee")
    args = parser.parse_args()
    checker = open_checker(Workspace(args.checkout, NO_SOURCE), ["dead-link", "missing-image"])
    findings = checker.check(checker.pages_in([""])).findings
    targets = {finding: locate(finding.path, _address(finding)) for finding in findings}

    kinds = Counter((Path(finding.path).suffix, targets[finding].base == "site") for finding in findings)
    for (suffix, on_site), number in sorted(kinds.items()):
        print(f"{suffix}, {'site address' if on_site else 'relative'}: {number}")
    print(f"With a suggestion: {sum(bool(finding.fix) for finding in findings)} of {len(findings)}\n")
    for finding in random.Random(args.seed).sample(findings, min(args.size, len(findings))):
        print(
            f"{finding.path}:{finding.line} {_address(finding)}", *(edit.text for edit in _edits(finding)), sep=" -> "
        )

    if args.lychee:
        ours = {
            (finding.path, target.path): target for finding, target in targets.items() if finding.path[-3:] == ".md"
        }
        _compare(ours, _lychee(args.lychee, checker.tree.docs), TreeView(checker.tree))


def _address(finding) -> str:
    return finding.quoted[finding.column - 1 : finding.end_column - 1]


def _edits(finding) -> tuple:
    return finding.fix.edits if finding.fix else ()


def _lychee(program: str, docs: Path) -> set[tuple[str, str]]:
    command = [program, "--offline", "--no-progress", "--format", "json", "--root-dir", str(docs), "**/*.md"]
    errors = json.loads(subprocess.run(command, cwd=docs, capture_output=True).stdout)["error_map"]
    return {
        (page, os.path.relpath(unquote(urlsplit(error["url"]).path), docs)) for page in errors for error in errors[page]
    }


def _compare(ours: dict, theirs: set[tuple[str, str]], tree: TreeView) -> None:
    """Each pair of a page and a target counts once."""
    kinds = Counter({"both": len(theirs & ours.keys())})
    for _, path in theirs - ours.keys():
        if is_served(path, tree):
            kinds["lychee alone: .html for a source page"] += 1
        elif path_on_site("/" + path) is not None:
            kinds["lychee alone: the site's address from /documentation on"] += 1
        else:
            kinds[f"lychee alone: {'an e-mail address in prose' if '@' in path else path}"] += 1
    for page, path in ours.keys() - theirs:
        kind = "the site's address" if ours[page, path].base == "site" else "no mailto:" if "@" in path else path
        kinds[f"docpair alone: {kind}"] += 1
    print("", *(f"{kind}: {number}" for kind, number in kinds.items()), sep="\n")


if __name__ == "__main__":
    main()
