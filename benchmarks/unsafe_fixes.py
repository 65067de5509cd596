"""Print each unsafe fix as the lines that it changes, before and after, to be read.

Usage: docpair check --format json > found.json; python unsafe_fixes.py found.json [RULE…]
Run both in the checkout. A rule with more than 100 fixes is sampled, with a fixed seed.
"""

import json
import random
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from docpair.text.span import Edit, Lines, Span, apply_edits, shared_ends

SAMPLE = 100


def changed_lines(path: str, edits: list[dict[str, Any]]) -> str:
    text = Path(path).read_text(encoding="utf-8-sig")
    at = Lines(text).offset
    spans = [Span(at(edit["line"], edit["column"]), at(edit["end_line"], edit["end_column"])) for edit in edits]
    fixed = apply_edits(text, [Edit(span, edit["text"]) for span, edit in zip(spans, edits, strict=True)])
    old, new = text.split("\n"), fixed.split("\n")
    lead, tail = shared_ends(old, new)
    old, new = old[lead : len(old) - tail], new[lead : len(new) - tail]
    rows = [f"- {row.strip()}" for row in old if row not in new] + [f"+ {row.strip()}" for row in new if row not in old]
    return "\n".join([f"{path.removeprefix('docs/')}:{lead + 1}", *rows])


def main(found: str, *rules: str) -> None:
    fixes: dict[str, dict[str, None]] = defaultdict(dict)
    for finding in json.loads(Path(found).read_text(encoding="utf-8"))["findings"]:
        fix, rule = finding["fix"], finding["rule"]
        own = [edit for edit in fix["edits"] if edit["path"] == finding["path"]] if fix and not fix["safe"] else []
        if own and (rule in rules or not rules):
            fixes[rule][changed_lines(finding["path"], own)] = None
    for rule, changes in sorted(fixes.items()):
        print(f"## {rule}: {len(changes)}")
        print(*(changes if len(changes) <= SAMPLE else random.Random(0).sample(list(changes), SAMPLE)), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
