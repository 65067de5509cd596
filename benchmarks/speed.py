"""Time docpair beside its peers, and print the tables of docs/measurements.md.

python benchmarks/speed.py DOCS_CHECKOUT SOURCE NEWER_SOURCE [--only TABLE_OR_ROW ...] [--runs N] [--tenfold]

Each source is a site-packages folder with paddlepaddle: the release that the pages document, and a later one.
All work is done on copies. It needs the extra `[dev]`, Chromium and Linux.
"""

import argparse
import compileall
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import inputs
from timing import Command, Cost, Session, measure
from works import FOLDER, LONG_PAGE, PAGE, TOOLS, Works

import docpair

Size = Literal["example", "real", "tenfold"]

WORKS: dict[str, Callable[[Works], Command | Session]] = {
    "edit": lambda on: on.after_edit(FOLDER),
    "cold": lambda on: on.cold("check", FOLDER, "--no-cache"),
    "markup": lambda on: on.cold("check", FOLDER, "--select", "markup", "--no-cache"),
    "page": lambda on: on.after_edit(PAGE),
    "long-page": lambda on: on.after_edit(LONG_PAGE, LONG_PAGE),
    "added": Works.after_new_page,
    "check": lambda on: on.cold("check", "--no-cache"),
    "fix": lambda on: on.cold("check", "--fix", "--no-cache"),
    "markdown": lambda on: on.cold("check", "docs", "--no-cache"),
    "docstrings": Works.docstrings,
    "docstring-edit": Works.docstrings_after_edit,
    "review": lambda on: on.cold("review", "--base", "HEAD^", "--format", "json"),
    "show": lambda on: on.cold("show", "paddle.flip"),
    "overview": lambda on: on.cold("overview", "--write"),
    "update": lambda on: on.cold("update", source=on.newer),
    "update-from": Works.update_from,
    "new": Works.new_page,
    "missing": lambda on: on.cold("new", "page", "--missing", source=on.newer),
    "po-export": Works.export_po,
    "po-import": Works.import_po,
    "translate": Works.translate_by_model,
    "proofread": Works.proofread,
    "export": lambda on: on.export(FOLDER),
    "export-page": lambda on: on.export(PAGE),
    "refresh": lambda on: on.refresh(LONG_PAGE),
    "refresh-english": lambda on: on.refresh(LONG_PAGE, english=True),
    "legend": Works.legends,
    "hook": Works.page_hook,
    "docstring-hook": Works.docstring_hook,
    "editor": Works.page_in_editor,
    "editor-long": lambda on: on.page_in_editor(LONG_PAGE),
    "docstring-editor": Works.docstring_in_editor,
    "board": lambda on: on.board(6000),
    "small-board": lambda on: on.board(600),
    "lint": lambda on: on.lint(FOLDER),
    "lint-page": lambda on: on.lint(PAGE),
    "lint-long-page": lambda on: on.lint(LONG_PAGE),
    "lint-framework": Works.lint_framework,
    "lint-hook": lambda on: on.page_hook(str(TOOLS / "sphinx-lint")),
    "griffe": Works.griffe,
    "sphinx": Works.sphinx_on_all,
    "sphinx-page": Works.sphinx_on_one,
    "import": Works.import_paddle,
}
PEERS = {
    "lint": "sphinx-lint on that folder",
    "lint-page": "sphinx-lint on it",
    "lint-long-page": "sphinx-lint on it",
    "lint-framework": "sphinx-lint on `python/paddle`",
    "lint-hook": "sphinx-lint as a hook",
    "check": "`check --no-cache`",
    "griffe": "griffe on both releases",
    "sphinx": "`sphinx-build -q -E -C -j2`",
    "sphinx-page": "bare Sphinx",
    "refresh": "English off",
    "import": "`import paddle`",
    "small-board": "a tenth of that",
}


class Goal(NamedTuple):
    title: str
    peer: str
    ratio: float | None


GOALS = {
    "edit": Goal("`check docs/api/paddle` after one edit", "lint", 0.33),
    "added": Goal("The same after a page is added", "lint", None),
    "cold": Goal("The same with no cache", "lint", 2),
    "markup": Goal("`--select markup --no-cache`", "lint", 0.5),
    "page": Goal("`check` of `flip_cn.rst`, just edited", "lint-page", 1),
    "long-page": Goal("`check` of `Tensor_cn.rst`, just edited", "lint-long-page", 1),
    "fix": Goal("`check --fix`, no cache", "check", 2),
    "markdown": Goal("`check docs`, Markdown too, no cache", "check", 3),
    "missing": Goal("`new page --missing`, no cache", "check", 2),
    "docstrings": Goal("`check` of all public docstrings, no cache", "lint-framework", 1),
    "docstring-edit": Goal("The same after one edit", "lint-framework", 0.25),
    "update-from": Goal("`update --from`, no cache", "griffe", 0.2),
    "export": Goal("`preview --out` of all API pages, no cache", "sphinx", 0.4),
    "export-page": Goal("`preview --out` of one page, no cache", "sphinx-page", 0.47),
    "refresh-english": Goal("Save to refreshed preview, `Tensor_cn.rst` with English on", "refresh", 1.5),
    "legend": Goal("`legend --all`", "import", 4.3),
    "hook": Goal("Hook, one edited page", "lint-hook", None),
    "editor": Goal("Editor, change to findings, `flip_cn.rst`", "lint-page", 1),
    "editor-long": Goal("Editor, change to findings, `Tensor_cn.rst`", "lint-long-page", 1),
    "board": Goal("`board sync`, 6,000 tasks and 50,000 comments", "small-board", 12),
}
GROWTH = {
    "check": "`check`",
    "edit": "`check docs/api/paddle` after one edit, cached",
    "fix": "`check --fix`",
    "docstrings": "`check` of all public docstrings",
    "docstring-edit": "The same after one edit, cached",
    "review": "`review` of three pages",
    "show": "`show`",
    "overview": "`overview --write`",
    "update": "`update`",
    "update-from": "`update --from`",
    "new": "`new page`",
    "missing": "`new page --missing`",
    "po-export": "`translate --export`",
    "po-import": "`translate --import --diff`",
    "translate": "`translate --model --diff`",
    "proofread": "`proofread`",
    "hook": "Hook, one edited page, cached",
    "docstring-hook": "Hook, one edited docstring, cached",
    "editor": "Editor, change to findings on a page",
    "docstring-editor": "Editor, change to findings in a docstring",
}
MOST_GROWTH = 12


class Bench:
    """Times each piece of work once, however many rows have it."""

    def __init__(self, args: argparse.Namespace, scratch: Path) -> None:
        self._args, self._scratch = args, scratch
        self._costs: dict[tuple[Size, str], Cost | None] = {}
        self._works = cache(self._make_works)

    @property
    def has_failed(self) -> bool:
        return None in self._costs.values()

    def costs(self, size: Size, *names: str) -> list[Cost | None]:
        """None stands for work that has failed. The cause goes to stderr, and the other rows go on."""
        new = [name for name in names if (size, name) not in self._costs]
        costs: Sequence[Cost | None] = [None] * len(new)
        try:
            costs = measure([WORKS[name](self._works(size)) for name in new], self._runs(size))
        except Exception as error:
            print(f"{size}, {' or '.join(new)}: {error!r}".replace("\\n", "\n"), file=sys.stderr)
        self._costs |= {(size, name): cost for name, cost in zip(new, costs, strict=True)}
        return [self._costs[size, name] for name in names]

    def _runs(self, size: Size) -> int:
        return 1 if size == "tenfold" else self._args.runs

    def _make_works(self, size: Size) -> Works:
        folder, checkout, sources = self._scratch / size, self._args.checkout, (self._args.source, self._args.newer)
        if size == "example":
            checkout, sources = inputs.EXAMPLE, (inputs.EXAMPLE / "framework-old", inputs.EXAMPLE / "framework")
        tree = inputs.copy_tree(checkout, folder / "tree")
        if size == "tenfold":
            inputs.multiply_pages(tree / "docs")
            sources = tuple(inputs.tenfold_source(one, folder / f"source{index}") for index, one in enumerate(sources))
        return Works(tree, *sources, folder, self._runs(size))


def goal_table(bench: Bench, names: list[str]) -> Iterator[list[str]]:
    yield ["Work", "Time", "Memory", "Against", "Ratio", "Goal"]
    for name in names:
        title, peer_name, most = GOALS[name]
        ours, peer = bench.costs("real", name, peer_name)
        if not (ours and peer):
            yield [title, "failed", "", "", "", ""]
            continue
        ratio = round(ours.seconds / peer.seconds, 2)
        goal = "" if most is None else f"{most:g} (missed)" if ratio > most else f"{most:g}"
        yield [title, _time(ours), _memory(ours), f"{PEERS[peer_name]}, {_time(peer)}", f"{ratio:.2f}", goal]


def growth_table(bench: Bench, names: list[str], *, tenfold: bool) -> Iterator[list[str]]:
    yield ["Work", "Example", "Real tree", *(["Tenfold", "Growth in time, memory"] if tenfold else [])]
    for name in names:
        (small,), (real,) = bench.costs("example", name), bench.costs("real", name)
        cells = [GROWTH[name], _time(small) if small else "failed", _both(real)]
        if tenfold:
            (large,) = bench.costs("tenfold", name)
            cells += [_both(large), _growth(real, large) if real and large else ""]
        yield cells


def _time(cost: Cost) -> str:
    return f"{cost.seconds:.3f} s" if cost.seconds < 1 else f"{cost.seconds:.2f} s"


def _memory(cost: Cost) -> str:
    return f"{cost.megabytes:.0f} MB" if cost.megabytes else ""


def _both(cost: Cost | None) -> str:
    return ", ".join(filter(None, (_time(cost), _memory(cost)))) if cost else "failed"


def _growth(real: Cost, large: Cost) -> str:
    factors = [after / before for before, after in zip(real, large, strict=True) if before]
    return ", ".join(f"{factor:.1f}×" for factor in factors) + (" (missed)" if max(factors) > MOST_GROWTH else "")


def _print_table(rows: Iterator[list[str]]) -> None:
    for index, cells in enumerate(rows):
        print(f"| {' | '.join(cells)} |", flush=True)
        if index == 0:
            print("|" + " --- |" * len(cells))
    print()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("checkout", "source", "newer"):
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    choices = ["goals", "growth", *(GOALS | GROWTH)]
    parser.add_argument("--only", nargs="+", choices=choices, default=["goals", "growth"], metavar="NAME")
    parser.add_argument("--runs", type=int, default=3, help="how many to take the median of (default: 3)")
    parser.add_argument("--tenfold", action="store_true", help="time the growth table on ten times the input, once")
    parser.epilog = f"NAME is a table or a row: {', '.join(choices)}"
    args = parser.parse_args()
    # pip compiles what it installs, but not a checkout that is installed for editing.
    compileall.compile_dir(Path(docpair.__file__).parent, quiet=1)
    with TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        bench = Bench(args, Path(scratch))
        if names := [name for name in GOALS if name in args.only or "goals" in args.only]:
            _print_table(goal_table(bench, names))
        if names := [name for name in GROWTH if name in args.only or "growth" in args.only]:
            _print_table(growth_table(bench, names, tenfold=args.tenfold))
    return int(bench.has_failed)


if __name__ == "__main__":
    sys.exit(main())
