import os
import time

import pytest

from docpair import processes
from docpair.cache import Cache
from docpair.pages import index
from docpair.pages.tree import Tree
from docpair.processes import meanwhile, share_out

COMMAND = os.getpid()

pytestmark = pytest.mark.skipif(not processes.FORKS, reason="needs fork")


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(processes, "usable_cores", lambda: 2)


def shared(work, count):
    with share_out(work, list(range(count)), per_process=2, per_task=3) as results:
        return list(results)


def test_each_item_is_done_once_and_both_processes_take_part(tmp_path):
    def work(items):
        (tmp_path / str(os.getpid())).touch()
        while len(list(tmp_path.iterdir())) < 2:
            time.sleep(0.01)
        return items, os.getpid()

    results = shared(work, 50)

    assert [item for items, _ in reversed(results) for item in items] == list(range(50))
    assert results[0][1] == COMMAND != results[-1][1]


def test_work_on_the_side_stops_with_the_block_and_keeps_what_is_done(tmp_path):
    def work(items):
        (tmp_path / "begun").touch()
        time.sleep(0.05)
        return items, os.getpid()

    with meanwhile(work, list(range(10_000)), per_task=2) as results:
        while not (tmp_path / "begun").exists():
            time.sleep(0.01)

    assert results[0][0] == [0, 1]
    assert len(results) < 5_000
    assert COMMAND not in {process for _, process in results}


def test_the_work_of_a_helper_that_dies_is_done_here(tmp_path):
    def work(items):
        if os.getpid() != COMMAND:
            (tmp_path / "died").touch()
            os._exit(1)
        while not (tmp_path / "died").exists():
            time.sleep(0.01)
        return items

    assert [item for items in reversed(shared(work, 50)) for item in items] == list(range(50))


def test_an_index_made_on_two_cores_is_the_same_and_is_kept(tmp_path, monkeypatch):
    (tmp_path / "docs").mkdir()
    for number in range(300):
        (tmp_path / f"docs/{number}.rst").write_text(f".. _label{number}:\n\nTitle {number}\n==========\n")
    alone = Tree(tmp_path, Cache(None)).facts
    monkeypatch.setattr(index, "_FILES_PER_PROCESS", 10)
    monkeypatch.setattr(index, "may_fork", lambda: True)

    tree = Tree(tmp_path, Cache(tmp_path / "cache"))
    assert tree.facts == alone
    assert tree.label_paths("label0") == ["0.rst"]

    tree.save_index()
    monkeypatch.delattr(index, "read_facts")
    assert Tree(tmp_path, Cache(tmp_path / "cache")).facts == alone
