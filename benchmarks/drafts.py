"""Delete pages, draft them again, and check the drafts. Nothing is written.

python benchmarks/drafts.py DOCS_CHECKOUT --source PATH [--pages N | --every-api | --missing] [--show N]
"""

import argparse
import random
import re
import sys
from collections import Counter
from pathlib import Path

from docpair.author.drafts import draft_pages
from docpair.author.names import Names
from docpair.cache import Cache
from docpair.check import Checker, Selection
from docpair.conventions.forms import UNTRANSLATED
from docpair.conventions.paths import api_name
from docpair.docstrings import docstring_of
from docpair.pages.tree import Tree
from docpair.pairing.parts import pair_page
from docpair.settings import Settings
from docpair.source import open_source

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from oracle.reader import read


def faults(drafts, source):
    """Yield whatever is wrong with the drafts, other than notes and that they wait for a translator."""
    tree = drafts.tree
    for finding in Checker(tree, source, Selection(Settings()), wants_edits=False).check(drafts.pages).findings:
        if finding.rule != "untranslated" and finding.severity != "note":
            yield finding.path, finding.line, f"{finding.rule}: {finding.message.en}"
    for path in drafts.pages:
        # The build replaces these lines before docutils sees them.
        text = re.sub(r"(?m)^COPY-FROM: .*", "example", tree.file(path).text)
        yield from ((path, line, f"docutils: {message}") for line, message in read(text)[1])


def descriptions(drafts, source):
    """Yield the API, name, English and draft of each parameter that the docstring describes."""
    for path in drafts.pages:
        for part in drafts.tree.page(path).parts:
            api = source.lookup(part.name).api
            for item in part.items:
                if api and (entry := docstring_of(api).entry(item.entry.names[0])) and entry.description:
                    yield part.name, item.entry.names[0], entry.description, item.entry.description


def reused_passages(drafts, source):
    """Yield the place, the English and the draft of each passage with a reused line."""
    for path, reuses in drafts.reused.items():
        lines = {reuse.line for reuse in reuses}
        for paired in pair_page(drafts.tree.page(path), source) if lines else ():
            for zh, en, _ in paired.pairs:
                if zh and en and any(zh.line <= line <= zh.end_line for line in lines):
                    yield f"{path}:{zh.line}", " ".join(en.text.split()), " ".join(zh.text.split())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--source", type=Path, required=True)
    parser.add_argument("--pages", type=int, default=100, help="how many random pages to delete")
    parser.add_argument("--every-api", action="store_true", help="draft each page and public API; delete none")
    parser.add_argument("--missing", action="store_true", help="draft what `new page --missing` does; delete none")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=0, help="print this many reused passages, to judge them")
    args = parser.parse_args()
    tree, source = Tree(args.checkout.resolve(), Cache(None)), open_source(args.source, Cache(None))
    chance = random.Random(args.seed)

    if args.missing:
        without, names = tree, Names(tree, source).missing().names
    elif args.every_api:
        without, names = tree, [*map(api_name, tree.api_pages()), *Names(tree, source).missing().names]
    else:
        pages = chance.sample(tree.api_pages(), args.pages)
        without, names = tree.with_files(dict.fromkeys(pages)), list(map(api_name, pages))
    drafts = draft_pages(without, source, Settings(), names, force=True)
    marks = [len(drafts.tree.page(path).marks) for path in drafts.pages]
    print(f"{len(marks):,} pages drafted, {marks.count(0)} with no mark; {sum(marks):,} marks")
    print(f"{len(drafts.members)} sections of the Tensor page; {len(drafts.refused)} names refused")
    for error in drafts.refused:
        print(f"  {error}")
    moved = [path for path in drafts.pages if tree.api_page(api_name(path)) not in (path, None)]
    print(f"{len(moved)} at another path than before", *moved)

    found = list(faults(drafts, source))
    print(f"{len(found)} faults on {len({path for path, _, _ in found})} pages")
    for path, line, message in found:
        print(f"  {path}:{line}: {message}\n    {drafts.tree.page(path).doc.rows[line - 1].strip()[:300]}")

    every = list(descriptions(drafts, source))
    done = [row for row in every if UNTRANSLATED not in row[3]]
    total, translated = (Counter(name == "name" for _, name, _, _ in rows) for rows in (every, done))
    print(
        f"{len(done):,} of {len(every):,} parameter descriptions are wholly Chinese ({len(done) / len(every):.1%}); "
        f"without `name`, {translated[False] / total[False]:.1%}"
    )
    reused = list(reused_passages(drafts, source))
    print(f"{len(reused)} passages have Chinese from another page")
    for place, english, chinese in chance.sample(reused, min(args.show, len(reused))):
        print(f"\n{place}\n  {english}\n  {chinese}")


if __name__ == "__main__":
    main()
