"""The commands that the docs show do run."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest
from support import REPOSITORY, Project, run_docpair

from docpair.preview.screenshot import find_browser
from docpair.settings import parse_settings
from docpair.text.messages import UserError

PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (REPOSITORY / "docs").glob("*.md"))]


def text_of(page):
    return (REPOSITORY / page).read_text(encoding="utf-8")


def fences(page, *languages):
    return re.findall(rf"^```(?:{'|'.join(languages)})\n(.*?)^```$", text_of(page), re.M | re.S)


def commands(page):
    rows = [row for fence in fences(page, "sh", "console") for row in fence.splitlines()]
    return [shlex.split(row, comments=True)[1:] for row in rows if row.startswith("docpair ")]


def serve_briefly(project, words):
    command = [sys.executable, "-m", "docpair", *words, "--port", "0", "--no-open"]
    with subprocess.Popen(command, cwd=project.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert "http://127.0.0.1:" in server.stdout.readline()
        finally:
            server.terminate()


def has_browser(project):
    try:
        return bool(find_browser(None, project.root))
    except UserError:
        return False


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
def test_the_commands_on_the_real_tree(page, real_tree_copy, frameworks, monkeypatch, tmp_path):
    project = real_tree_copy()
    if page == "docs/docstrings.md":
        (tmp_path / "docs").symlink_to(project.root)
        project = Project(tmp_path / "framework")
        built = shutil.ignore_patterns("*.so*", "libs", "include", "__pycache__")
        shutil.copytree(frameworks / "3.3.1/paddle", project.root / "python/paddle", ignore=built)
    (project.root.parent / "Paddle").symlink_to(frameworks / "3.3.1")
    (project.root.parent / "paddle-3.0.0").symlink_to(frameworks / "3.0.0")
    monkeypatch.setenv("PYTHONPATH", str(frameworks / "3.3.1"))
    project.git("init")
    project.git("add", ".")
    project.git("commit", "-m", "Start")
    project.git("update-ref", "refs/remotes/origin/develop", "HEAD")

    for words in commands(page):
        words = [word.replace("/tmp/", f"{tmp_path}/") for word in words]
        # Other tests run these against a local server.
        if (
            {"--pr", "--model"} & set(words)
            or words[0] == "fetch"
            or ("--screenshot" in words and not has_browser(project))
        ):
            continue
        if words[0] == "preview" and not {"--out", "--screenshot"} & set(words):
            serve_briefly(project, words)
            continue
        arguments = words[: words.index(">")] if ">" in words else words
        result = project.run(*arguments)

        assert result.exit_code in (0, 1), (words, result.err)
        assert result.out or result.err, words
        if ">" in words:
            project.write(words[-1], result.out.encode())


def test_the_readme_shows_what_the_example_prints(tmp_path):
    shutil.copytree(REPOSITORY / "example", tmp_path / "example")

    printed = run_docpair("check", "example", "--exit-zero", cwd=tmp_path)

    assert printed.exit_code == 0
    for row in fences("README.md", "text")[0].splitlines():
        assert row in ("...", *printed.out.splitlines())


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere_and_settings_are_valid(page):
    prose = re.sub(r"^(`{3,}).*?^\1$|`[^`\n]*`", "", text_of(page), flags=re.M | re.S)
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        path, _, anchor = target.partition("#")
        file = (REPOSITORY / page).parent / path if path else REPOSITORY / page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], target
    for settings in fences(page, "toml"):
        assert parse_settings(settings, "docpair.toml")
