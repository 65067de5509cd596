"""The hooks under the real pre-commit, and the action and the workflows under actionlint and zizmor."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from review.changes import commit, page, path_of
from support import REPOSITORY

FLIP = path_of("flip")


def needs(program):
    found = shutil.which(program, path=os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]))
    return found or pytest.skip(f"{program} is not on PATH")


@pytest.mark.skipif(not os.environ.get("DOCPAIR_TEST_INSTALL"), reason="set DOCPAIR_TEST_INSTALL to let pip download")
def test_the_hooks_check_and_fix(repo, published, tmp_path, monkeypatch):
    def run(*command):
        return subprocess.run(command, cwd=repo.root, capture_output=True, encoding="utf-8")

    pre_commit = needs("pre-commit")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "hooks"))
    url, revision = published.root.as_uri(), published.git("rev-parse", "HEAD").strip()
    hooks = "[{id: docpair-check, stages: [manual]}, {id: docpair-fix, args: [--since, HEAD]}]"
    repo.write(".pre-commit-config.yaml", f'repos: [{{repo: "{url}", rev: "{revision}", hooks: {hooks}}}]')
    repo.write(FLIP, page("flip", "参见 :ref:`nowhere` 。\n\n一段。"))
    commit(repo)
    repo.write(FLIP, page("flip", "参见 :ref:`nowhere` 。\n\n新的Tensor。"))
    repo.write("docs/guides/start.md", "见[这里](next.html)。")
    repo.git("add", "-A")

    checked = run(pre_commit, "run", "--hook-stage", "manual", "docpair-check")
    assert (checked.returncode, "missing-space" in checked.stdout) == (1, True), checked.stdout
    assert "dead-link" in checked.stdout
    assert "新的Tensor" in repo.read(FLIP)
    repo.git("rm", "-f", "docs/guides/start.md")

    run(pre_commit, "install")
    with pytest.raises(subprocess.CalledProcessError):
        commit(repo)
    assert "新的 Tensor" in repo.read(FLIP)
    commit(repo)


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
