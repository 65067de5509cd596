"""Run `check --fix` on a copy of a checkout, and have docutils judge each page before and after.

python benchmarks/fixes.py DOCS_CHECKOUT [--against OTHER_DOCPAIR] [--show N]
"""

import argparse
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from oracle.harm import LAYOUT_RULES, harms, reading

DOCPAIR = [sys.executable, "-m", "docpair"]


def copy_of(checkout, folder):
    """Leave out the images, whose absence no safe fix depends on."""
    return shutil.copytree(checkout, folder, ignore=shutil.ignore_patterns("*.png", "*.jpg", "*.gif", ".git"))


def pages(checkout):
    files = sorted(checkout.glob("docs/api*/**/*.rst"))
    return {file.relative_to(checkout).as_posix(): file.read_text(encoding="utf-8-sig") for file in files}


def fix(command, checkout, *options):
    """Return how many findings were fixed."""
    arguments = [*command, "check", "--fix", "--statistics", "--lang", "en", *options]
    done = subprocess.run(arguments, cwd=checkout, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    said = re.search(r"Fixed ([\d,]+)", done.stdout + done.stderr)
    return int(said[1].replace(",", "")) if said else 0


def changed_lines(before, after):
    for path in before:
        if before[path] != after[path]:
            old, new = before[path].split("\n"), after[path].split("\n")
            for tag, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
                if tag == "replace" and j - i == m - k:
                    yield from ((path, *pair) for pair in zip(old[i:j], new[k:m], strict=True))


def judge(original, laid_out, fixed):
    """Only the rules on layout may change a page's blocks, so the other fixes are also judged without them."""
    warnings, harmed = Counter(), 0
    for path, text in original.items():
        read = {each: reading(each) for each in {text, laid_out[path], fixed[path]}}
        before, between, after = read[text], read[laid_out[path]], read[fixed[path]]
        folder = path.split("/")[1]
        warnings.update({(folder, "before"): before.warnings.total(), (folder, "after"): after.warnings.total()})
        if found := harms(before, after) or (harms(between, after) if between.margins == after.margins else []):
            harmed += 1
            print(f"harmed: {path}: {found}")
    for folder in sorted({folder for folder, _ in warnings}):
        old, new = warnings[folder, "before"], warnings[folder, "after"]
        print(f"docutils' warnings under docs/{folder}: {old:,} -> {new:,} ({1 - new / max(old, 1):.1%} ended)")
    print(f"pages harmed: {harmed} of {len(original):,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--against", help="the command of another release, to compare the number of fixes with")
    parser.add_argument("--show", type=int, default=0, help="changed lines to print, drawn at random")
    args = parser.parse_args()
    original = pages(args.checkout)
    with tempfile.TemporaryDirectory() as scratch:
        layout, whole = (copy_of(args.checkout, Path(scratch, name)) for name in ("layout", "whole"))
        fix(DOCPAIR, layout, "--select", ",".join(LAYOUT_RULES))
        count = fix(DOCPAIR, whole)
        fixed = pages(whole)
        print(f"findings fixed: {count:,}; by a second run: {fix(DOCPAIR, whole)}")
        if args.against:
            theirs = fix([args.against], copy_of(args.checkout, Path(scratch, "other")))
            print(f"fixed by {args.against}: {theirs:,} ({count / theirs:.1%})")
        judge(original, pages(layout), fixed)
    lines = list(changed_lines(original, fixed)) if args.show else []
    for path, old, new in random.Random(0).sample(lines, min(args.show, len(lines))):
        print(f"\n{path}\n- {old.strip()}\n+ {new.strip()}")


if __name__ == "__main__":
    main()
