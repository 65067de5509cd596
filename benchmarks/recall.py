"""Score `check` on the labelled cases, with the scorers that come with them.

python benchmarks/recall.py CASES DOCS_CHECKOUT SITE_PACKAGES

CASES is the folder with `reviews/` and `meaning/`. The checkout is the December 2024 tree, and the release 3.0.0.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

MEANING_RULES = "meaning,parity,params-mismatch,wrong-default,doubled-text,misspelt-dtype"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("cases", "checkout", "source"):
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    args = parser.parse_args()
    check = [sys.executable, "-m", "docpair", "check", "--format", "json", "--source", args.source]

    with TemporaryDirectory() as folder:
        found = Path(folder, "found.json")
        with found.open("wb") as output:
            subprocess.run(
                [*check, "--select", MEANING_RULES, "--exit-zero"], cwd=args.checkout, stdout=output, check=True
            )
        scorer = [sys.executable, args.cases / "meaning/score.py", args.cases / "meaning/cases.jsonl", found]
        subprocess.run(scorer, cwd=args.checkout, check=True)
    subprocess.run([sys.executable, args.cases / "reviews/score.py", "--", *check], check=True)


if __name__ == "__main__":
    main()
