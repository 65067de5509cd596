"""A cached run gives what an uncached one gives, whatever has happened since."""

import os
import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from check.pages import FLIP, api_page, check
from support import REPOSITORY, Project

from docpair import cache, processes
from docpair.check import open_checker, workers
from docpair.pages import index
from docpair.report.places import Places
from docpair.report.text import format_findings
from docpair.workspace import Workspace

# Each pair has one length, so that a swap keeps the file's size.
SWAPS = [
    ("cn_api_paddle_flip", "cn_api_paddle_flop"), ("cn_api_paddle_roll", "cn_api_paddle_tile"), ("float32", "float16"),
    ("axis", "dims"), ("2.0", "1.0"), ("def flip", "def flap"), ("def roll(", "def roll["), ("a.png", "b.png"),
    ("missing-space", "wrong-default"), ("intro", "outro"), ("Examples:", "Exemples:"),
]  # fmt: skip


@pytest.fixture
def example(tmp_path):
    project = Project(shutil.copytree(REPOSITORY / "example", tmp_path / "example"))
    project.write("docpair.toml", 'source = "framework"\nignore = ["missing-space"]\n')
    project.write("docs/api_guides/a.png", b"PNG")
    project.write("docs/api_guides/index_cn.rst", ".. toctree::\n\n    intro.rst\n")
    project.write("docs/api_guides/intro.rst", "见 :ref:`intro` 和 :ref:`cn_api_paddle_flip`。\n\n.. image:: a.png\n")
    project.write("docs/guides/start.md", "# intro\n")
    return project


def disturb(project, rng, removed):
    files = sorted(file for file in project.root.rglob("*") if file.is_file())
    file, action = rng.choice(files), rng.random()
    if action < 0.6:
        data, status = file.read_bytes(), file.stat()
        pairs = [pair for swap in SWAPS for pair in (swap, swap[::-1]) if pair[0].encode() in data]
        if pairs:
            old, new = rng.choice(pairs)
            file.write_bytes(data.replace(old.encode(), new.encode(), 1))
            os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    elif action < 0.8 and removed:
        file, data = removed.pop(rng.randrange(len(removed)))
        file.write_bytes(data)
    elif file.name not in ("docpair.toml", "__init__.py"):
        removed.append((file, file.read_bytes()))
        file.rename(file.with_name("b" + file.name[1:])) if action < 0.9 else file.unlink()


def report(project, *, use_cache, wants_edits=True):
    checker = open_checker(Workspace(project.root, use_cache=use_cache), wants_edits=wants_edits)
    return checker.check(checker.pages_in())


@pytest.mark.parametrize("seed", range(6))
def test_after_random_changes(example, seed, monkeypatch):
    monkeypatch.setattr(index, "_FEW", 0)
    if seed % 2:
        # Trust time stamps at once, as a run does for files that have lain still for a while.
        monkeypatch.setattr(cache, "SETTLED_NS", 10_000_000)
    rng, removed, seen = random.Random(seed), [], set()
    for _ in range(40):
        disturb(example, rng, removed)
        fresh = report(example, use_cache=False, wants_edits=seed < 4)

        assert report(example, use_cache=True, wants_edits=seed < 4) == fresh
        seen.add(tuple(fresh.findings))
    assert len(seen) > 8


def test_two_runs_at_once(example, tmp_path):
    rng, env = random.Random(0), {"XDG_CACHE_HOME": tmp_path / "cache"}
    for _ in range(5):
        disturb(example, rng, [])
        with ThreadPoolExecutor() as pool:
            runs = list(pool.map(lambda _: check(example, env=env), range(2)))

        assert runs[0] == runs[1] == check(example, env=env) == check(example, "--no-cache")


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: data.replace(b"18", b"17")])
def test_a_damaged_cache_changes_nothing(example, tmp_path, damage):
    env = {"XDG_CACHE_HOME": tmp_path / "cache"}
    expected = check(example, env=env)
    files = [file for file in (tmp_path / "cache").rglob("*") if file.is_file()]
    for file in files:
        file.write_bytes(damage(file.read_bytes()))

    assert files
    assert check(example, env=env) == expected


def test_old_entries_are_deleted_and_nothing_else(example, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(index, "_FEW", 0)
    store = cache.Cache(cache.cache_folder())
    store.put("outline", "old", 1)
    (foreign := store.folder / "outline" / "notes.txt").write_text("mine")
    for file in (store.folder / "outline").iterdir():
        os.utime(file, (0, time.time() - 31 * 24 * 3600))
    store.put("outline", "new", 2)

    report(example, use_cache=True)

    assert (store.get("outline", "old"), store.get("outline", "new"), foreign.exists()) == (None, 2, True)


def test_a_page_that_shrinks_during_a_run_is_printed_as_it_was_checked(project):
    project.write(FLIP, api_page(text="翻转Tensor。"))
    report(project, use_cache=True)
    findings = report(project, use_cache=True).findings
    project.write(FLIP, "")

    printed = format_findings(findings, Places(Workspace(project.root).tree), colour=False, columns=120)

    assert "| 翻转Tensor。" in "".join(printed)


def test_a_cache_folder_that_cannot_be_written_and_no_cache(project, tmp_path):
    project.write(FLIP, api_page(text="翻转Tensor。"))
    blocked = project.write("a-file", "")

    assert len(check(project, env={"XDG_CACHE_HOME": blocked})) == 1
    assert len(check(project, "--no-cache", env={"XDG_CACHE_HOME": tmp_path / "cache"})) == 1
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize("forks", [True, False])
def test_workers_find_what_one_process_finds(example, monkeypatch, forks):
    example.write("docs/api/paddle/tile_cn.rst", api_page("tile", "一段。\n\n" * 2000))
    alone = report(example, use_cache=False)
    monkeypatch.setattr(workers, "_PAGES_PER_PROCESS", 1)
    monkeypatch.setattr(processes, "FORKS", forks and processes.FORKS)

    assert report(example, use_cache=False) == alone
