"""The commands that the docs show do their job on the real tree, and write nothing unless they say so."""

import re
import shlex
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from polib import pofile
from preview.sample import get
from support import REPOSITORY, Project, run_docpair
from translate.models import ModelServer, question

from docpair.preview.screenshot import find_browser
from docpair.settings import parse_settings
from docpair.text.messages import UserError

PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (REPOSITORY / "docs").glob("*.md"))]
WALKTHROUGH = "docs/walkthrough.md"
# Other tests run these against a local one.
NEEDS_A_SERVER = r"^fetch|--pr |--model "
MAY_WRITE = r"--fix|--write|--out|--insert|--screenshot|--export|--import|^(new|legend) "
# What a command has to print: the first entry that matches it counts.
OUTPUTS = {
    r"(check|overview|update) .*--diff": r"^\+\+\+ b/docs/.*\n@@ ",
    r"check .*--write-baseline": r"\d+ findings",
    r"check .*--format json": r'"findings": \[',
    r"check .*--statistics": r"^ *\d+ .*short-underline",
    r"check .*--(since|baseline|fix)": r"^Checked [\d,]+ files?",
    r"check": r"^\S+:\d+:\d+: (error|warning|note)\[[a-z-]+\] ",
    r"explain (wrong-label|untranslated)": r"【待翻译】|_cn_api_paddle_flip:",
    r"explain": r"wrong-label .*",
    r"show .*--format json": r'"passages": \[\{"part": "summary"',
    r"show": r"summary :\d+(?s:.*)summary :\d+",
    r"update .*--format json": r'"kind": "signature"',
    r"update": r"^[\d,]+ APIs? changed",
    r"overview": r"paddle\.nn\b",
    r"new guide": r"padding\.rst",
    r"new page": r"docs/api/paddle/\S+_cn\.rst",
    r"translate --export": r"\d+ passages?",
    r"translate --import": r"\d+ ",
    r"legend .*--format json": r'"shape": \[2\]',
    r"legend": r"\.png",
    r"preview": r"\.(html|png)$",
    r"review .*--format json": r'"comments": ',
    r"review .*--docs": r"no public docstring|改动的 \d+ 个 docstring",
    r"review": r"paddle 3\.3\.1",
    r"board": r"\| *1 *\|",
}


def text_of(page):
    return (REPOSITORY / page).read_text(encoding="utf-8")


def fences(page, *languages):
    return re.findall(rf"^```(?:{'|'.join(languages)})\n(.*?)^```$", text_of(page), re.M | re.S)


def commands(page):
    rows = [row for fence in fences(page, "sh", "console") for row in fence.splitlines()]
    return [shlex.split(row, comments=True) for row in rows if row.startswith(("docpair ", "cd "))]


def first_page_served(project, words):
    command = [sys.executable, "-m", "docpair", *words, "--port", "0", "--no-open"]
    with subprocess.Popen(command, cwd=project.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            return get(address, urlsplit(address).path).text
        finally:
            server.terminate()


def has_browser(project):
    try:
        return bool(find_browser(None, project.root))
    except UserError:
        return False


def committed(project):
    project.git("init")
    project.git("add", ".")
    project.git("commit", "-m", "Start")
    project.git("update-ref", "refs/remotes/origin/develop", "HEAD")
    return project


def paddle_checkout(frameworks, folder):
    built = shutil.ignore_patterns("*.so*", "libs", "include", "__pycache__")
    shutil.copytree(frameworks / "3.3.1/paddle", folder / "Paddle/python/paddle", ignore=built)
    return committed(Project(folder / "Paddle"))


def state(project):
    return project.git("status", "--porcelain", "--untracked-files=all"), project.git("diff")


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page) and page != WALKTHROUGH])
def test_the_commands_on_the_real_tree(page, real_tree_copy, frameworks, monkeypatch, tmp_path):
    project = committed(Project(real_tree_copy().root.rename(tmp_path / "docs")))
    if any(words[0] == "cd" for words in commands(page)):
        paddle_checkout(frameworks, tmp_path)
    else:
        (tmp_path / "Paddle").symlink_to(frameworks / "3.3.1")
    (tmp_path / "paddle-3.0.0").symlink_to(frameworks / "3.0.0")
    monkeypatch.setenv("PYTHONPATH", str(frameworks / "3.3.1"))

    for program, *words in commands(page):
        words, line = [word.replace("/tmp/", f"{tmp_path}/") for word in words], " ".join(words)
        if program == "cd":
            project = Project(tmp_path / words[0].rpartition("/")[2])
            continue
        if re.search(NEEDS_A_SERVER, line) or ("--screenshot" in words and not has_browser(project)):
            continue
        if words[0] == "preview" and not {"--out", "--screenshot"} & set(words):
            assert re.search(r"<h1.*(flip|lu_solve|manipulation|Preview)", first_page_served(project, words)), line
            continue
        before = state(project)

        result = project.run(*(words[: words.index(">")] if ">" in words else words))

        expected = next(output for command, output in OUTPUTS.items() if re.match(command, line))
        assert result.exit_code in (0, 1), (line, result.err)
        assert re.search(expected, result.out + result.err, re.M), (line, result.out[-500:], result.err[-500:])
        assert re.search(MAY_WRITE, line) or state(project) == before, line
        if ">" in words:
            project.write(words[-1], result.out.encode())


def make_the_edit(paddle, diff):
    path = "python/paddle/tensor/manipulation.py"
    before, start, text = paddle.read(path).partition("def flip(")
    for hunk in diff.strip().split("\n\n"):
        old, new = ("\n".join(row[1:] for row in hunk.splitlines() if row[0] == sign) for sign in "-+")
        assert old in text
        text = text.replace(old, new, 1)
    paddle.write(path, (before + start + text).encode())


def test_the_walkthrough_from_start_to_end(real_tree_copy, frameworks, tmp_path):
    docs = committed(Project(real_tree_copy().root.rename(tmp_path / "docs")))
    paddle, here = paddle_checkout(frameworks, tmp_path), Project(tmp_path)
    flip, printed, marked = "docs/api/paddle/flip_cn.rst", "", None
    chinese = re.search(r'msgstr "(.+)"', text_of(WALKTHROUGH))[1]

    for language, fence in re.findall(r"^```(\w+)\n(.*?)^```$", text_of(WALKTHROUGH), re.M | re.S):
        if language == "diff":
            make_the_edit(paddle, fence)
        elif language == "sh":
            printed = ""
            for program, *words in map(shlex.split, fence.splitlines()):
                if program == "cd":
                    here = Project(here.root / words[0])
                elif words[0] == "preview":
                    assert "each at most once" in first_page_served(here, words)
                else:
                    result = here.run(*words)
                    assert result.exit_code == (words[0] == "check" and "python" in words[1] and "--fix" not in words)
                    printed += result.out + result.err
        elif language == "text":
            shown = [row for row in fence.splitlines() if not row.startswith("docpair update")]
            assert [row for row in shown if row not in printed.splitlines()] == []
        elif language == "rst":
            pasted = re.search(r"^docpair (update .*)", printed, re.M)[1]
            assert run_docpair(*shlex.split(pasted), cwd=tmp_path.parent).exit_code == 0
            marked = docs.read(flip)
            assert re.search(".*".join(map(re.escape, fence.strip().split("…"))), marked)
        else:
            work = pofile(str(tmp_path / "work.po"))
            (entry,) = work
            assert f'msgid "{entry.msgid}"' in fence
            entry.msgstr = chinese
            work.save()

    translated = docs.read(flip)
    assert f"- **axis** (list|tuple|int，可选) - {chinese}\n" in translated
    assert "flip(axis=0, name=None)" in docs.read("docs/api/paddle/Tensor_cn.rst")
    docs.write(flip, marked.encode())
    with ModelServer() as server:
        server.script = lambda request: {passage["id"]: chinese for passage in question(request)["passages"]}
        command = re.search(r"`docpair (translate --model [^`]*)`", text_of(WALKTHROUGH))[1]
        assert docs.run(*command.split(), env={"OPENAI_BASE_URL": server.url}).exit_code == 0
    assert docs.read(flip) == translated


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
