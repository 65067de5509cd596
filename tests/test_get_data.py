"""The command that fetches the real trees, against a local repository."""

import sys
import tarfile

import get_data
import pytest
from support import Project


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    origin = Project(tmp_path / "origin")
    for path in ("LICENSE", "docs/api/paddle/old_cn.rst", "docs/guides/big.gif"):
        origin.write(path, "text\n")
    origin.git("init")
    origin.git("add", ".")
    origin.git("commit", "-m", "Pinned")
    pinned = origin.git("rev-parse", "HEAD").strip()
    origin.git("mv", "docs/api/paddle/old_cn.rst", "docs/api/paddle/new_cn.rst")
    origin.git("commit", "-m", "Later")
    monkeypatch.setattr(sys, "argv", ["get_data.py", str(tmp_path / "data"), "--repository", origin.root.as_uri()])

    def run(commit=pinned):
        monkeypatch.setattr(get_data, "TREES", {"2024-12": (commit, ["docs/*.rst"])})
        get_data.main()

    return run


def test_it_packs_the_pages_of_the_pinned_commit(fetch, tmp_path):
    fetch()

    with tarfile.open(tmp_path / "data/corpus/paddle-docs-2024-12.tar.xz") as archive:
        files = [member.name for member in archive if member.isfile()]
    assert files == ["paddle-docs-2024-12/LICENSE", "paddle-docs-2024-12/docs/api/paddle/old_cn.rst"]


def test_a_repository_without_the_commit_is_named_and_nothing_is_left(fetch, tmp_path):
    with pytest.raises(SystemExit, match=r"Could not get the commit 1+ from file:"):
        fetch("1" * 40)

    assert not (tmp_path / "data").exists()
