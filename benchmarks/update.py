"""Measure `docpair update` between two releases, on a copy of a checkout.

python benchmarks/update.py release DOCS_CHECKOUT OLD NEW [--imported OLD.jsonl NEW.jsonl]
python benchmarks/update.py sample DOCS_CHECKOUT OLD NEW KIND [--seed N]
python benchmarks/update.py people EARLIER_CHECKOUT LATER_CHECKOUT OLD NEW

OLD and NEW are site-packages folders. A line of a .jsonl file has a `name` and its `params`, from importing a release.
"""

import argparse
import json
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from fixes import DOCPAIR, copy_of, pages, reading

from docpair.conventions.paths import is_api_page
from docpair.pages.page import Page
from docpair.text.han import is_han

SIGNATURE_RULES = "signature-mismatch,params-mismatch,missing-alias,wrong-default,optional-marker,missing-default"


def docpair(checkout, *words):
    done = subprocess.run([*DOCPAIR, *map(str, words)], cwd=checkout, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1) or "Traceback" in done.stderr:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def update(checkout, old, new, *options):
    return docpair(checkout, "update", "--from", old, "--source", new, "--format", "json", *options)["changes"]


def findings(checkout, source):
    found = docpair(checkout, "check", "--source", source, "--select", SIGNATURE_RULES, "--format", "json")
    return Counter((one["path"], one["rule"], one["message"]) for one in found["findings"])


def release(args):
    with TemporaryDirectory() as scratch:
        copy = copy_of(args.checkout, Path(scratch) / "copy")
        before, earlier, raised = pages(copy), findings(copy, args.old), findings(copy, args.new)
        changes = update(copy, args.old, args.new, "--write")
        after, left = pages(copy), findings(copy, args.new)
        update(copy, args.old, args.new, "--write")
        again = [path for path, text in pages(copy).items() if text != after[path]]
    print("Changes:", dict(Counter(change["kind"] for change in changes)))
    if args.imported:
        told = {change["api"] for change in changes if change["kind"] == "signature"}
        old, new = ({row["name"]: row.get("params") for row in map(json.loads, file.open())} for file in args.imported)
        changed = {name for name in old if None not in (old[name], new.get(name)) and old[name] != new[name]}
        print(f"Signatures that importing shows to differ: {len(changed)}. Not told: {sorted(changed - told)}")
    new_ones = raised - earlier
    print(f"New findings: {new_ones.total()}. Still there: {(new_ones & (left - earlier)).total()}.")
    # Once `out` is declared, "lacks name, out" is "lacks name" again, as it was against the older source.
    print(f"Raised by the edits: {(left - (raised | earlier)).total()}.", *(left - earlier), sep="\n  ")
    written = [path for path in before if before[path] != after[path]]
    for path in written:
        if lost := Counter(filter(is_han, before[path])) - Counter(filter(is_han, after[path])):
            print(f"{path} lost {''.join(lost.elements())}")
    warned = [[sum(reading(texts[path]).warnings.values()) for path in written] for texts in (before, after)]
    worse = [path for path, one, other in zip(written, *warned, strict=True) if other > one]
    print(f"Pages written: {len(written)}. docutils' warnings on them: {sum(warned[0])}, then {sum(warned[1])}.")
    print(f"Pages with more warnings: {worse}. Changed by a second run: {again}.")


def sample(args):
    """Print 60 changes of one kind, to be read."""
    changes = [change for change in update(args.checkout, args.old, args.new) if change["kind"] == args.kind]
    for number, change in enumerate(random.Random(args.seed).sample(changes, min(60, len(changes))), 1):
        print(f"{number}. {change['api']} {change['part']} ({change['action']})")
        print(*(f"  {side}: {' '.join((change[side] or '').split())}" for side in ("old", "new", "zh")), sep="\n")


def people(args):
    """Set the edits that `update` makes beside those that people made, on 50 pages whose API changed."""
    with TemporaryDirectory() as scratch:
        copy = copy_of(args.checkout, Path(scratch) / "copy")
        before = pages(copy)
        changes = update(copy, args.old, args.new, "--write")
        ours, theirs = pages(copy), pages(args.later)
    changed = {change["path"] for change in changes if change["path"] and change["kind"] != "cosmetic"}
    edited = sorted(path for path in changed & theirs.keys() if places(path, before) != places(path, theirs))
    counts = Counter()
    for path in random.Random(0).sample(edited, min(50, len(edited))):
        start, by_us, by_them = (places(path, texts) for texts in (before, ours, theirs))
        for place in sorted(start.keys() | by_them.keys() | by_us.keys()):
            verdict = start.get(place) != by_them.get(place), start.get(place) != by_us.get(place)
            counts[verdict] += 1
            if verdict == (True, False):
                print(f"{path} {place}\n  - {start.get(place)}\n  + {by_them.get(place)}")
    both, missed = counts[True, True], counts[True, False]
    print(f"Pages to draw from: {len(edited)}. People edited {both + missed} places; update made or marked {both}.")
    print(f"It also changed {counts[False, True]} places that they had left.")


def places(path, texts):
    """Map each declaration, item and other kind of passage of a page to its letters and digits."""
    found = {}
    inside = path.removeprefix("docs/")
    for part in Page(inside, texts[path]).parts if is_api_page(inside) else ():
        found[part.name, "declaration"] = part.declaration.span.of(texts[path]) if part.declaration else ""
        for passage in part.passages:
            place = part.name, passage.part if passage.kind in ("param", "returns", "shape") else "description"
            found[place] = found.get(place, "") + passage.text
    return {place: re.sub(r"[\W_]+", "", text) for place, text in found.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    for job in (release, sample, people):
        command = commands.add_parser(job.__name__)
        command.set_defaults(job=job)
        for name in ("checkout", "later", "old", "new") if job is people else ("checkout", "old", "new"):
            command.add_argument(name, type=lambda path: Path(path).resolve())
        if job is release:
            command.add_argument("--imported", type=Path, nargs=2)
        elif job is sample:
            command.add_argument("kind", choices=("text", "cosmetic"))
            command.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    args.job(args)


if __name__ == "__main__":
    main()
