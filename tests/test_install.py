"""docpair works when it is installed as users install it, away from its checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support import REPOSITORY, Project

pytestmark = pytest.mark.skipif(
    not os.environ.get("DOCPAIR_TEST_INSTALL"), reason="set DOCPAIR_TEST_INSTALL to let pip download"
)


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def the_example_works(docpair, folder):
    """Run the README's commands, and each other job that needs no extra."""
    example = shutil.copytree(REPOSITORY / "example", folder / "example")
    old = ("--from", "example/framework-old")

    assert "[conflicting-fact]" in run(docpair, "check", "example", "--exit-zero", cwd=folder)
    assert "Updated 2 pages" in run(docpair, "update", "example", *old, "--write", cwd=folder)
    assert "_cn.rst" in run(docpair, "new", "page", "--missing", cwd=example)
    run(docpair, "translate", "--export", "work.po", cwd=example)
    run(docpair, "translate", "--import", "work.po", cwd=example)
    run(docpair, "check", "--fix", "--exit-zero", cwd=example)
    assert "paddle.flip" in run(docpair, "show", "paddle.flip", cwd=example)
    assert "flip_en.html" in run(docpair, "preview", "paddle.flip", "--out", "site", cwd=example)
    assert "| 1 |" in run(docpair, "board", "new", "--select", "untranslated", cwd=example)
    for command in ("review", "proofread", "lsp"):
        assert "用法：" in run(docpair, command, "--help", "--lang", "zh", cwd=example)


@pytest.mark.parametrize("python", os.environ.get("DOCPAIR_TEST_PYTHONS", sys.executable).split(os.pathsep))
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_checks_draws_and_previews(way, python, tmp_path, real_tree, frameworks):
    copy = Project(tmp_path / "copy")
    shutil.copytree(REPOSITORY / "src", copy.root / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(REPOSITORY / name, copy.root)
    run(python, "-m", "venv", "env", cwd=tmp_path)
    pip, docpair = tmp_path / "env/bin/pip", tmp_path / "env/bin/docpair"
    if way == "wheel":
        run(pip, "wheel", "--no-deps", copy.root, cwd=tmp_path)
        run(pip, "install", "--no-compile", "--only-binary=:all:", *tmp_path.glob("docpair-*.whl"), cwd=tmp_path)
    else:
        copy.git("init")
        copy.git("add", ".")
        copy.git("commit", "-m", "Start")
        run(pip, "install", "--no-compile", f"git+{copy.root.as_uri()}", cwd=tmp_path)
    bare = subprocess.run([docpair, "legend", "flip"], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (bare.returncode, "pip install '.[legend]'" in bare.stderr) == (2, True)
    assert "--gallery" in run(docpair, "legend", "--help", cwd=tmp_path)
    the_example_works(docpair, tmp_path)
    run(pip, "install", "--no-compile", f"{copy.root}[legend]", cwd=tmp_path)
    shutil.rmtree(copy.root)
    tree, source = real_tree().root, ("--source", frameworks / "3.0.0")

    report = json.loads(run(docpair, "check", "docs/api/paddle", "--format", "json", "--exit-zero", *source, cwd=tree))
    run(docpair, "preview", "docs/api/paddle/flip_cn.rst", "--out", tmp_path, *source, cwd=tree)
    run(docpair, "legend", "--code", "import numpy as np; np.flip(np.array([1, 2]))", "--out", "figures", cwd=tmp_path)

    assert (report["summary"]["files"], report["summary"]["source"]) == (1415, "3.0.0")
    assert "missing-legend" in {finding["rule"] for finding in report["findings"]}
    assert ".. _cn_api_paddle_flip:" in run(docpair, "explain", "wrong-label", cwd=tmp_path)
    assert "<style>" in (tmp_path / "flip_cn.html").read_text(encoding="utf-8")
    assert list((tmp_path / "figures").glob("*.png"))
