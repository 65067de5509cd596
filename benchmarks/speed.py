"""Time each command beside its peer, in one run, and print a Markdown table.

python benchmarks/speed.py DOCS_CHECKOUT SITE_PACKAGES [--only PART ...] [--runs N]

SITE_PACKAGES holds an installed paddlepaddle. All work is done on copies. It needs the extra `[dev]`, and Linux.
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import inputs
from board_input import board_snapshot

import docpair

FOLDER, PAGE, LONG_PAGE = "docs/api/paddle", "docs/api/paddle/flip_cn.rst", "docs/api/paddle/Tensor_cn.rst"
TOOLS = Path(sys.executable).parent


class Command(NamedTuple):
    words: list[str]
    folder: Path
    prepare: Callable[[], object] = lambda: None
    environment: dict[str, str] | None = None


class Cost(NamedTuple):
    """`megabytes` is the peak of the largest process."""

    seconds: float
    megabytes: float = 0


class Row(NamedTuple):
    work: str
    ours: Cost
    peer_name: str = ""
    peer: Cost | None = None
    goal: float | None = None


class Bench:
    def __init__(self, checkout: Path, source: Path, scratch: Path, runs: int) -> None:
        self.checkout, self.source, self.scratch, self.runs = checkout, source, scratch, runs
        self.tree = inputs.copy_tree(checkout, scratch / "real")

    def docpair(self, *words: object, tree: Path | None = None, source: Path | None = None) -> Command:
        line = [TOOLS / "docpair", *words, "--source", source or self.source]
        return Command([str(word) for word in line], tree or self.tree)

    def lint(self, path: str) -> Command:
        return Command([str(TOOLS / "sphinx-lint"), path], self.tree)

    def time(self, *commands: Command) -> list[Cost]:
        """Run the commands in turn, so that a change in the machine's load hits all alike. The first round warms up."""
        rounds = [[_run(command) for command in commands] for _ in range(self.runs + 1)][1:]
        return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]

    def versus(self, work: str, ours: Command, peer_name: str, peer: Command, goal: float | None) -> Row:
        our_cost, peer_cost = self.time(ours, peer)
        return Row(work, our_cost, peer_name, peer_cost, goal)


def _run(command: Command) -> Cost:
    command.prepare()
    with TemporaryFile() as output:
        start = time.perf_counter()
        environment = os.environ | (command.environment or {})
        process = subprocess.Popen(command.words, cwd=command.folder, env=environment, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        printed = output.read()
    if process.returncode not in (0, 1) or b"Traceback" in printed:
        sys.exit(f"{' '.join(command.words)} failed:\n{printed[-2000:].decode(errors='replace')}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def _after_edit(command: Command, path: str = PAGE) -> Command:
    def edit() -> None:
        with open(command.folder / path, "a", encoding="utf-8") as page:
            page.write(f"\n第 {time.time_ns()} 次修改。\n")

    return command._replace(prepare=edit)


def _after_new_page(command: Command) -> Command:
    def add() -> None:
        text = (command.folder / PAGE).read_text("utf-8")
        name = f"flip{time.time_ns()}"
        (command.folder / PAGE.replace("flip", name)).write_text(text.replace("flip", name), "utf-8")

    return command._replace(prepare=add)


def _uncached(command: Command) -> Command:
    """A cache folder that cannot be made is never read or written."""
    return command._replace(environment={"XDG_CACHE_HOME": os.devnull})


def check(bench: Bench) -> Iterator[Row]:
    folder, page = ("sphinx-lint", bench.lint(FOLDER)), ("sphinx-lint on it", bench.lint(PAGE))
    yield bench.versus("`check`, after one edit", _after_edit(bench.docpair("check", FOLDER)), *folder, 0.5)
    yield bench.versus("`check --no-cache`", bench.docpair("check", FOLDER, "--no-cache"), *folder, 2.5)
    cold, every_page = (bench.docpair("check", *paths, "--no-cache") for paths in ((), ("docs",)))
    yield bench.versus("`check docs --no-cache`, Markdown too", every_page, "`check --no-cache`", cold, 3)
    empty = bench.scratch / "empty-cache"
    first = bench.docpair("check", FOLDER)._replace(
        prepare=lambda: shutil.rmtree(empty, ignore_errors=True), environment={"XDG_CACHE_HOME": str(empty)}
    )
    yield bench.versus("`check`, filling an empty cache", first, *folder, None)
    markup = bench.docpair("check", FOLDER, "--select", "markup", "--no-cache")
    yield bench.versus("`check --select markup --no-cache`", markup, *folder, 1)
    yield bench.versus("`check` of one page, cache warm", bench.docpair("check", PAGE), *page, 1)
    yield bench.versus("The same, just edited", _after_edit(bench.docpair("check", PAGE)), *page, 1)
    # The worst cases, on a copy so that the other parts meet the tree as it was.
    whole = bench.docpair("check", FOLDER, tree=inputs.copy_tree(bench.checkout, bench.scratch / "worst"))
    alone = bench.docpair("check", LONG_PAGE, tree=whole.folder)
    long_page = "sphinx-lint on it", bench.lint(LONG_PAGE)
    yield bench.versus("`check`, after an edit to Tensor_cn.rst", _after_edit(whole, LONG_PAGE), *folder, None)
    yield bench.versus("`check` of Tensor_cn.rst, just edited", _after_edit(alone, LONG_PAGE), *long_page, None)
    yield bench.versus("`check`, after a page is added", _after_new_page(whole), *folder, None)


def docstrings(bench: Bench) -> Iterator[Row]:
    checkout = inputs.paddle_checkout(bench.source, bench.scratch / "Paddle")
    module = checkout / "python/paddle/tensor/math.py"

    def edit() -> None:
        module.write_text(module.read_text("utf-8").replace("Computes the", "Computes  the", 1), "utf-8")

    time.sleep(2)
    ours = Command([str(TOOLS / "docpair"), "check"], checkout)
    peer = "sphinx-lint on python/paddle", bench.lint("python/paddle")._replace(folder=checkout)
    yield bench.versus("`check` of all public docstrings, no cache", _uncached(ours), *peer, 1)
    yield bench.versus("The same, after one docstring is edited", ours._replace(prepare=edit), *peer, 0.25)


def commands(bench: Bench) -> Iterator[Row]:
    """Time each job on the example, the real tree and ten times that."""
    small = inputs.copy_tree(inputs.EXAMPLE, bench.scratch / "small"), inputs.EXAMPLE / "framework"
    real = inputs.copy_tree(bench.checkout, bench.scratch / "jobs"), bench.source
    sizes = {
        "example": small,
        "real tree": real,
        "tenfold": inputs.tenfold(bench.checkout, bench.source, bench.scratch),
    }
    costs = {size: _jobs(bench, tree, source) for size, (tree, source) in sizes.items()}
    for job, (real_cost, goal) in costs["real tree"].items():
        yield Row(f"{job}, example", costs["example"][job][0])
        yield Row(f"{job}, real tree", real_cost, "cold `check`", costs["real tree"]["cold `check`"][0], goal)
        yield Row(f"{job}, tenfold", costs["tenfold"][job][0], "real tree", real_cost, 12)


def _jobs(bench: Bench, tree: Path, source: Path) -> dict[str, tuple[Cost, float | None]]:
    def docpair(*words: object) -> Command:
        return bench.docpair(*words, tree=tree, source=source)

    def restore() -> None:
        inputs.git(tree, "checkout", "--", "docs")
        inputs.git(tree, "clean", "-fd", "docs")

    def without_page() -> None:
        restore()
        (tree / PAGE).unlink()

    inputs.commit_three_page_change(tree)
    jobs = {
        "cold `check`": (_uncached(docpair("check"))._replace(prepare=restore), None),
        "cold `review` of three pages": (_uncached(docpair("review", "--base", "HEAD^", "--format", "json")), 2),
        "cold `show`": (_uncached(docpair("show", "paddle.flip")), None),
        "`check` after one edit": (_after_edit(docpair("check")), None),
        "cold `overview --write`": (_uncached(docpair("overview", "--write"))._replace(prepare=restore), 1),
        "cold `new page`": (_uncached(docpair("new", "page", "paddle.flip"))._replace(prepare=without_page), 1),
        "cold `new page --missing`": (_uncached(docpair("new", "page", "--missing"))._replace(prepare=restore), 2),
    }
    costs = bench.time(*(command for command, _ in jobs.values()))
    return {job: (cost, jobs[job][1]) for job, cost in zip(jobs, costs, strict=True)}


def board(bench: Bench) -> Iterator[Row]:
    syncs = []
    for tasks in (60, 600, 6000):
        snapshot = bench.scratch / f"board{tasks}.json"
        snapshot.write_text(json.dumps(board_snapshot(tasks, tasks * 25 // 3)), encoding="utf-8")
        syncs.append(bench.docpair("board", "sync", "--snapshot", snapshot))
    small, middle, large = bench.time(*syncs)
    yield Row("`board sync`, 600 tasks and 5,000 comments", middle, "a tenth of that", small, 12)
    yield Row("`board sync`, 6,000 tasks and 50,000 comments", large, "a tenth of that", middle, 12)


def hook(bench: Bench) -> Iterator[Row]:
    """Time pre-commit running the installed command, beside the same with sphinx-lint."""
    tree = inputs.copy_tree(bench.checkout, bench.scratch / "hook")
    entries = {"ours": f"{TOOLS / 'docpair'} check --source {bench.source}", "peer": str(TOOLS / "sphinx-lint")}
    hooks = [{"id": name, "name": name, "entry": entry, "language": "system"} for name, entry in entries.items()]
    config = json.dumps({"repos": [{"repo": "local", "hooks": hooks}]})
    (tree / ".pre-commit-config.yaml").write_text(config, encoding="utf-8")
    inputs.git(tree, "init")
    ours, peer = (Command([str(TOOLS / "pre-commit"), "run", name, "--files", PAGE], tree) for name in entries)
    yield bench.versus("pre-commit hook, one edited page", _after_edit(ours), "sphinx-lint as a hook", peer, None)


def editor(bench: Bench) -> Iterator[Row]:
    from editor_timing import time_findings

    for path in (PAGE, LONG_PAGE):
        ours = Cost(median(time_findings(bench.tree / path, str(bench.source))))
        yield Row(
            f"Editor, change to findings, {Path(path).name}",
            ours,
            "sphinx-lint on it",
            *bench.time(bench.lint(path)),
            1,
        )


def preview(bench: Bench) -> Iterator[Row]:
    import preview_timing as timing

    page, source = bench.tree / "docs/api/paddle/concat_cn.rst", bench.source
    ours, peer = timing.time_export(page, source, bench.runs), timing.time_bare_sphinx(page, bench.runs)
    yield Row("`preview --out` of one page, nothing cached", Cost(median(ours)), "bare Sphinx", Cost(median(peer)), 1)
    rebuild = Cost(median(timing.time_sphinx_rebuild(bench.tree, page, source, bench.scratch / "sphinx")))
    for saved in (page, bench.tree / LONG_PAGE):
        ours = timing.time_refresh(bench.tree, saved, source, bench.runs)
        yield Row(f"Save to refreshed preview, {saved.name}", Cost(median(ours)), "Sphinx rebuild", rebuild, 0.05)


def legend(bench: Bench) -> Iterator[Row]:
    framework = {"PYTHONPATH": str(bench.source)}
    ours = bench.docpair("legend", "--all", "--out", bench.scratch / "legends")._replace(environment=framework)
    peer = Command([sys.executable, "-c", "import paddle"], bench.tree, environment=framework)
    yield bench.versus("`legend --all`", ours, "`import paddle`", peer, 6)


# A child's peak memory starts from its parent's, so the parts that grow this process come last.
PARTS = {part.__name__: part for part in (check, docstrings, commands, legend, hook, board, editor, preview)}


def _format(row: Row) -> str:
    memory = f"{row.ours.megabytes:.0f} MB" if row.ours.megabytes else ""
    cells = [row.work, f"{row.ours.seconds:.3f} s", memory, "", "", ""]
    if row.peer and row.peer is not row.ours:
        ratio = row.ours.seconds / row.peer.seconds
        goal = f"{row.goal:g}" + " (missed)" * (ratio > row.goal) if row.goal else ""
        cells[3:] = f"{row.peer_name}, {row.peer.seconds:.3f} s", f"{ratio:.2f}", goal
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("source", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    # pip compiles what it installs, but not a checkout that is installed for editing.
    compileall.compile_dir(Path(docpair.__file__).parent, quiet=1)
    print("| Work | Time | Memory | Against | Ratio | Goal |\n| --- | --- | --- | --- | --- | --- |")
    with TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        bench = Bench(args.checkout.resolve(), args.source.resolve(), Path(scratch), args.runs)
        # The cache trusts a time stamp only once the file has lain still for a moment, as a user's files have.
        time.sleep(2)
        for name in args.only:
            for row in PARTS[name](bench):
                print(_format(row), flush=True)


if __name__ == "__main__":
    main()
