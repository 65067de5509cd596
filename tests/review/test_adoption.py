"""The hooks under the real pre-commit, and the action and the workflows under actionlint and zizmor."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from docstrings.checkouts import OPS, replace, write_checkouts
from review.changes import commit, page, path_of, publish
from support import REPOSITORY

FLIP = path_of("flip")


def needs(program):
    found = shutil.which(program, path=os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]))
    return found or pytest.skip(f"{program} is not on PATH")


@pytest.fixture(scope="module")
def with_hooks(tmp_path_factory):
    """`with_hooks(checkout, hooks)` configures them, and returns a way to run pre-commit. Docpair is installed once."""
    if not os.environ.get("DOCPAIR_TEST_INSTALL"):
        pytest.skip("set DOCPAIR_TEST_INSTALL to let pip download")
    program, published = needs("pre-commit"), publish(tmp_path_factory.mktemp("published"))
    url, revision = published.root.as_uri(), published.git("rev-parse", "HEAD").strip()

    def configure(checkout, hooks):
        checkout.write(".pre-commit-config.yaml", f'repos: [{{repo: "{url}", rev: "{revision}", hooks: {hooks}}}]')
        return lambda *args: subprocess.run([program, *args], cwd=checkout.root, capture_output=True, encoding="utf-8")

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("hooks")))
        yield configure


def test_the_hooks_check_and_fix(repo, with_hooks):
    pre_commit = with_hooks(repo, "[{id: docpair-check, stages: [manual]}, {id: docpair-fix, args: [--since, HEAD]}]")
    repo.write(FLIP, page("flip", "参见 :ref:`nowhere` 。\n\n一段。"))
    commit(repo)
    repo.write(FLIP, page("flip", "参见 :ref:`nowhere` 。\n\n新的Tensor。"))
    repo.write("docs/guides/start.md", "见[这里](next.html)。")
    repo.git("add", "-A")

    checked = pre_commit("run", "--hook-stage", "manual", "docpair-check")
    assert (checked.returncode, "missing-space" in checked.stdout) == (1, True), checked.stdout
    assert "dead-link" in checked.stdout
    assert "新的Tensor" in repo.read(FLIP)
    repo.git("rm", "-f", "docs/guides/start.md")

    pre_commit("install")
    with pytest.raises(subprocess.CalledProcessError):
        commit(repo)
    assert "新的 Tensor" in repo.read(FLIP)
    commit(repo)


def test_the_docstring_hooks_check_and_fix(with_hooks, tmp_path):
    paddle, _ = write_checkouts(tmp_path)
    pre_commit = with_hooks(paddle, "[{id: docpair-docstrings, stages: [manual]}, {id: docpair-docstrings-fix}]")
    paddle.git("init")
    paddle.run("check", "--write-baseline", ".docpair-baseline.json")
    paddle.write("docpair.toml", 'baseline = ".docpair-baseline.json"')
    commit(paddle)
    replace(paddle, OPS, ("The input.", "The input，a tensor."))
    paddle.write("python/paddle/private.py", 'def helper():\n    """Not public，so not checked."""\n')
    paddle.write("tools/script.py", "def (")
    paddle.git("add", "-A")

    checked = pre_commit("run", "--hook-stage", "manual", "docpair-docstrings")
    assert checked.returncode == 1, checked.stdout
    assert re.findall(r"^(\S+):\d+:\d+: \w+\[(\S+)\]", checked.stdout, re.M) == [(OPS, "full-width-punctuation")]

    pre_commit("install")
    with pytest.raises(subprocess.CalledProcessError):
        commit(paddle)
    assert "The input, a tensor." in paddle.read(OPS)
    assert "public，so" in paddle.read("python/paddle/private.py")
    commit(paddle)


@pytest.fixture
def adopted(published):
    """The project with its own workflows installed, pinned as the docs ask."""
    pinned = f"owner/docpair@{published.git('rev-parse', 'HEAD').strip()}"
    for file in (REPOSITORY / "docs/workflows").iterdir():
        text = file.read_text(encoding="utf-8")
        published.write(f".github/workflows/{file.name}", text.replace("OWNER/docpair@COMMIT", pinned))
    return published


def test_the_workflows_pass_actionlint(adopted):
    # As a local action, ours has its metadata and the workflow's inputs checked too.
    for file in list((adopted.root / ".github/workflows").iterdir()):
        local = re.sub(r"owner/docpair@\w+", "./", file.read_text(encoding="utf-8"))
        adopted.write(f".github/workflows/local-{file.name}", local)

    done = subprocess.run([needs("actionlint")], cwd=adopted.root, capture_output=True, encoding="utf-8")

    assert done.returncode == 0, done.stdout + done.stderr


def test_the_workflows_and_the_action_pass_zizmor(adopted):
    command = [needs("zizmor"), "--offline", "--persona", "pedantic", "--strict-collection", "."]

    done = subprocess.run(command, cwd=adopted.root, capture_output=True, encoding="utf-8")

    assert done.returncode == 0, done.stdout + done.stderr
    for file in (REPOSITORY / "action.yml", *(REPOSITORY / "docs/workflows").iterdir()):
        assert not re.search(r"zizmor: ignore\S+\s*$", file.read_text(encoding="utf-8"), re.M), "give the reason"
