"""Measure `check` and `--fix` on a Paddle checkout, against Sphinx's napoleon and docutils.

python benchmarks/english_side.py SITE_PACKAGES ...

Each SITE_PACKAGES holds a release of paddlepaddle, of which a checkout is made. It needs the extra `[dev]`.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import inputs

from docpair.check.fixer import fix_pages

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from docstrings.soundness import broken, checker_of, docstrings, harmed, without_error


def measure(checkout: Path) -> list[object]:
    checker = checker_of(checkout)
    paths = checker.pages_in()
    every = docstrings(checker.tree, paths)
    warned = broken(every)
    missed = without_error(warned, checker.check(paths).findings)
    fixed = fix_pages(checker, paths)
    after = docstrings(fixed.tree, list(fixed.tree.overlay))
    still = broken(after)
    sound = [name for name in warned if name in after and name not in still]
    damage = harmed(checker.tree, fixed.tree) + [name for name in still if name not in warned]
    for name in missed + damage:
        print("missed" if name in missed else "harmed", name, file=sys.stderr)
    return [len(every), len(warned), len(warned) - len(missed), fixed.applied.total(), len(sound), len(damage)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("releases", nargs="+", type=Path)
    print("| Release | Docstrings | Warned of | With an error | Safe fixes | Sound afterwards | Harmed |")
    print("| --- " * 7 + "|")
    for release in parser.parse_args().releases:
        with TemporaryDirectory() as scratch:
            cells = measure(inputs.paddle_checkout(release, Path(scratch)))
        print(f"| {release.name} | " + " | ".join(f"{cell:,}" for cell in cells) + " |", flush=True)


if __name__ == "__main__":
    main()
