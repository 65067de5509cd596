"""A change is written whole or not at all, whatever stops it."""

import os
import signal
import subprocess
import sys

import pytest
from check.pages import api_page

from docpair.text.files import Change, WriteError, write_together

# Runs the command after a few lines that make it fail at a chosen point.
SABOTAGE = """
import os, resource, signal, sys
renames = []
def at_second_rename(act):
    def hook(event, arguments):
        if event == "os.rename" and str(arguments[1]).endswith("_cn.rst"):
            renames.append(arguments)
            if len(renames) == 2:
                act()
    sys.addaudithook(hook)
def refuse():
    raise PermissionError(13, "In use")
{}
from docpair.__main__ import run
run()
"""
LIMIT_SIZE = "resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
PATHS = [f"docs/api/paddle/{name}_cn.rst" for name in ("flip", "roll", "tile")]


def pages(label):
    """A page with a label, and two that refer to it. The last is the only long one."""
    ref = f"参见 :ref:`{label}`。"
    return [api_page(label=label), api_page("roll", ref), api_page("tile", ref + "\n\n一段。" * 500)]


OLD, NEW = pages("cn_api_flip"), pages("cn_api_paddle_flip")
RENAME = ["check", "--no-cache", "--select", "wrong-label", "--fix", "--unsafe-fixes"]


@pytest.fixture
def renaming(project):
    for path, text in zip(PATHS, OLD, strict=True):
        project.write(path, text)
    return project


def sabotaged(project, code):
    command = [sys.executable, "-B", "-c", SABOTAGE.format(code), *RENAME]
    done = subprocess.run(command, cwd=project.root, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done


def state(project):
    return [project.read(path) for path in PATHS]


def scratch_files(project):
    return list(project.root.rglob("*.docpair-tmp"))


def test_a_rename_is_not_begun_if_one_file_is_read_only(renaming):
    (renaming.root / PATHS[1]).chmod(0o444)
    other = renaming.write("docs/api/paddle/zeros_cn.rst", api_page("zeros", label="cn_api_zeros"))

    result = renaming.run(*RENAME)

    assert result.exit_code == 2
    assert "roll_cn.rst: cannot be written" in result.err and "Fixed 1 finding in 1 file" in result.err
    assert "flip_cn.rst:1:5: error[wrong-label]" in result.out
    assert state(renaming) == OLD
    assert other.read_text(encoding="utf-8") == api_page("zeros")


@pytest.mark.parametrize("failure", [LIMIT_SIZE, "at_second_rename(refuse)"], ids=["disk-full", "file-in-use"])
def test_a_failure_half_way_leaves_every_file_as_it_was(renaming, failure):
    done = sabotaged(renaming, failure)

    assert done.returncode == 2 and "cannot be written" in done.stderr
    assert state(renaming) == OLD
    assert scratch_files(renaming) == []


@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGTERM", -signal.SIGTERM)])
def test_a_signal_between_two_files_waits_until_the_change_is_whole(renaming, stop, status):
    done = sabotaged(renaming, f"at_second_rename(lambda: os.kill(os.getpid(), signal.{stop}))")

    assert done.returncode == status
    assert state(renaming) == NEW
    assert scratch_files(renaming) == []


def test_killed_in_the_middle_of_a_write_no_page_is_touched(renaming):
    done = sabotaged(renaming, f"signal.signal(signal.SIGXFSZ, signal.SIG_DFL); {LIMIT_SIZE}")

    assert done.returncode == -signal.SIGXFSZ
    assert 2000 in [file.stat().st_size for file in scratch_files(renaming)]
    assert state(renaming) == OLD


def test_a_new_file_is_taken_back_if_a_later_one_fails(tmp_path, monkeypatch):
    first, second = tmp_path / "new.png", tmp_path / "page.rst"
    second.write_bytes(b"old")
    replace = os.replace

    def refuse_second(source, target):
        if target == second:
            raise PermissionError(13, "In use")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refuse_second)
    with pytest.raises(WriteError):
        write_together([Change(first, None, b"picture"), Change(second, b"old", b"new")])

    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("page.rst", b"old")]


def test_two_paths_to_one_file_cannot_get_different_content(tmp_path):
    file, link = tmp_path / "a.rst", tmp_path / "b.rst"
    file.write_bytes(b"old")
    link.symlink_to(file)

    with pytest.raises(WriteError):
        write_together([Change(file, b"old", b"one"), Change(link, b"old", b"other")])

    assert file.read_bytes() == b"old"
