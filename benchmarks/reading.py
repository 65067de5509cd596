"""Compare what docpair reads from a release's files with what importing that release gives.

python benchmarks/reading.py SITE_PACKAGES ...

Each SITE_PACKAGES holds a release of paddlepaddle that this Python can import. It needs the extra `[dev]`.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import inputs

from docpair.cache import Cache
from docpair.source import open_source

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from source.test_releases import agrees, has_params, imported


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("releases", nargs="+", type=Path)
    print("| Release | Public names with a signature | Agree | Unknown | Agree when unbuilt | Called absent |")
    print("| --- " * 6 + "|")
    for release in parser.parse_args().releases:
        rows, installed = imported(release), open_source(release, Cache(None))
        public = set(installed.public_names())
        signed = [row for row in rows if row["name"] in public and row["params"] is not None]
        with TemporaryDirectory() as scratch:
            sources = installed, open_source(inputs.paddle_checkout(release, Path(scratch)), Cache(None))
            agreeing = [sum(agrees(source, row) for row in signed) for source in sources]
            absent = sum(any(source.lookup(row["name"]).status == "absent" for source in sources) for row in rows)
        unknown = sum(not has_params(installed.lookup(row["name"])) for row in signed)
        cells = len(signed), agreeing[0], unknown, agreeing[1], absent
        print(f"| {release.name} | " + " | ".join(f"{cell:,}" for cell in cells) + " |")


if __name__ == "__main__":
    main()
