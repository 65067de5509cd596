"""Fetch the two real docs trees that the tests run on, from the public repository.

python tests/get_data.py FOLDER
DOCPAIR_TEST_DATA=FOLDER pytest
"""

import argparse
import lzma
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

REPOSITORY = "https://github.com/PaddlePaddle/docs"
# The pages, and of the images those that the API pages and guides show.
TREES = {
    "2024-02": ("bbb22c556e275d13e5f37df5c7d43dcffd1980ea", ["docs/api/*.rst"]),
    "2024-12": (
        "46ceb37d54c1e4e994933424702031a073ec9100",
        [
            *("docs/*.rst", "docs/*.md", "docs/api/*.png", "docs/api/*_list", "docs/images/api_legend"),
            *(f"docs/images/{name}.png" for name in ("chunk", "learning_rate_scheduler", "lookup_table_training")),
        ],
    ),
}


def fetch_tree(repository, commit, paths, archive):
    with TemporaryDirectory() as clone:

        def git(*words):
            return subprocess.run(["git", *words], cwd=clone, check=True, stdout=subprocess.PIPE).stdout

        git("init", "-q", "--bare")
        git("fetch", "--depth=1", repository, commit)
        files = git("archive", f"--prefix={archive.name.removesuffix('.tar.xz')}/", commit, "--", "LICENSE", *paths)
    archive.parent.mkdir(parents=True, exist_ok=True)
    unfinished = archive.with_suffix(".part")
    unfinished.write_bytes(lzma.compress(files, preset=1))
    unfinished.replace(archive)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--repository", default=REPOSITORY, help="the address, or absolute path, of a mirror or clone")
    args = parser.parse_args()
    for month, (commit, paths) in TREES.items():
        archive = args.folder / f"corpus/paddle-docs-{month}.tar.xz"
        try:
            if not archive.exists():
                fetch_tree(args.repository, commit, paths, archive)
        except subprocess.CalledProcessError:
            sys.exit(f"Could not get the commit {commit} from {args.repository}")
        print(archive)


if __name__ == "__main__":
    main()
