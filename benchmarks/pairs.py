"""Say how many parameters are paired, and draw pairs of paragraphs and notes for a reader to judge.

python benchmarks/pairs.py DOCS_CHECKOUT --source PATH [--sample N] [--seed N]
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

from docpair.cache import Cache
from docpair.pages.tree import Tree
from docpair.pairing.parts import pair_page
from docpair.source import open_source


def listed_by_both(page, paired):
    """Find the names with patterns of its own, so that a fault of either reader counts as a miss."""
    if not (paired.api and (section := paired.part.section("parameters"))):
        return set()
    chinese = re.findall(r"(?m)^\s*[-*] +\W{0,4}(\w+)", section.body.of(page.text), re.A)
    english = re.findall(r"(?m)^\s*(?:- )?\W{0,2}(\w+) ?(?:\(.*\) ?)?:", paired.api.docstring.partition("Returns:")[0])
    return set(chinese) & set(english) & {param.name for param in paired.api.params or ()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--source", type=Path, required=True)
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    tree, source = Tree(args.checkout, Cache(None)), open_source(args.source, Cache(None))
    counts, prose = Counter(), []
    for page in map(tree.page, tree.api_pages()):
        for paired in (paired for paired in pair_page(page, source) if paired.api):
            both = [pair for pair in paired.pairs if pair.zh and pair.en]
            listed = listed_by_both(page, paired)
            missed = listed - {name for pair in both for name in pair.zh.names if name in pair.en.names}
            counts.update(listed=len(listed), missed=len(missed), lone=len(paired.pairs) - len(both))
            if missed:
                print(f"not paired: {paired.name}: {', '.join(sorted(missed))}")
            prose += [(page.path, pair) for pair in both if pair.zh.kind in ("summary", "description", "note")]
    for path, pair in random.Random(args.seed).sample(prose, args.sample):
        print(f"{path}:{pair.zh.line}{'' if pair.sure else ' (unsure)'}")
        print(*("  " + " ".join(side.text.split()) for side in (pair.zh, pair.en)), sep="\n")
    paired = counts["listed"] - counts["missed"]
    print(f"parameters: {paired} of {counts['listed']} paired ({paired / counts['listed']:.2%})")
    print(f"paragraphs and notes: {len(prose)} pairs, {sum(pair.sure for _, pair in prose)} of them sure")
    print(f"passages with no partner: {counts['lone']}")


if __name__ == "__main__":
    main()
