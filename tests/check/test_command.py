import os
import re
import shutil
import subprocess
import sys

import pytest
from check.pages import FLIP, api_page, check
from support import REPOSITORY, Project, run_docpair


def test_the_example_has_findings_of_both_languages(tmp_path):
    example = Project(shutil.copytree(REPOSITORY / "example", tmp_path / "示例 tree"))

    assert {rule for *_, rule in check(example)} == {
        "conflicting-fact", "dtype-order", "glued-markup", "missing-overview-row", "missing-space",
        "signature-mismatch", "undefined-ref", "wrong-default",
    }  # fmt: skip


def test_exit_codes(project):
    project.write(FLIP, api_page())
    project.write("docs/api_guides/new.rst", "一篇不在目录中的指南。\n")
    assert project.run("check").exit_code == 0

    project.write(FLIP, api_page(text="翻转Tensor。"))
    assert project.run("check").exit_code == 1
    assert project.run("check", "--exit-zero").exit_code == 0
    assert project.run("check", "--ignore", "typography").exit_code == 0


def test_paths_are_relative_to_any_folder_of_the_checkout(project):
    project.write(FLIP, api_page(text="翻转Tensor。"))
    project.write("tools/build.py", "")

    assert check(project, cwd="docs/api") == [("paddle/flip_cn.rst", 8, 2, "missing-space")]
    assert check(project, cwd="tools") == [(f"../{FLIP}", 8, 2, "missing-space")]


def test_a_named_page_is_checked_alone_but_knows_the_tree(project):
    project.write(FLIP, api_page(text="见 :ref:`intro` 和 :ref:`gone`。"))
    project.write("docs/guides/intro.md", "(intro)=\n# 入门\n")
    project.write("docs/api/paddle/roll_cn.rst", api_page("roll", "滚动Tensor。"))
    project.write("docs/api/paddle/flip.png", b"\x89PNG")
    project.write("setup.py", "")

    assert check(project, FLIP, "docs/api/paddle/flip.png", "setup.py") == [(FLIP, 8, 24, "undefined-ref")]


def test_the_caret_sits_under_han_text(project):
    project.write(FLIP, api_page(text="沿轴翻转``x`` 。"))

    lines = project.run("check", "--select", "markup").out.splitlines()

    assert lines[1:3] == ["    8 | 沿轴翻转``x`` 。", "      |         ^^^^^"]


def test_a_long_line_is_cut_around_the_finding(project):
    project.write(FLIP, api_page(text="很长" * 300 + "``x`` " + "很长" * 300))

    excerpt, caret = project.run("check", "--select", "markup").out.splitlines()[1:3]

    assert len(excerpt.encode("gbk")) <= 120
    assert excerpt.encode("gbk").index(b"``x``") == caret.index("^")


def test_colour_only_when_asked_for_and_never_from_the_page(project):
    project.write(FLIP, api_page(text="翻转\x1b[2J。"))

    assert "\x1b" not in project.run("check").out
    assert "\x1b[1;33mwarning" in project.run("check", env={"FORCE_COLOR": "1"}).out


@pytest.mark.parametrize(
    ("args", "env", "word"),
    [((), {"LC_ALL": "zh_CN.UTF-8"}, "已检查"), (("--lang", "zh"), {}, "已检查"), ((), {"LC_ALL": "C"}, "翻转Tensor")],
)
def test_language_and_locale(project, args, env, word):
    project.write(FLIP, api_page(text="翻转Tensor。"))

    assert word in project.run("check", *args, env={"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", **env}).out


def test_a_chinese_file_name_is_printed_as_it_is_under_an_ascii_locale(project):
    project.write("docs/api_guides/说明.rst", "翻转Tensor。\n")
    env = {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LC_ALL": "C"}

    assert "docs/api_guides/说明.rst:1:" in project.run("check", "docs/api_guides/说明.rst", env=env).out


def test_without_a_source_the_summary_says_how_to_name_one(project):
    project.write(FLIP, api_page())

    assert "--source" in project.run("check").out
    assert project.run("check", "--format", "json").json["summary"] == {
        "files": 1,
        "source": None,
        "unresolved": 0,
        "skipped": 0,
    }


def test_a_framework_file_with_a_syntax_error_makes_its_names_unknown(project):
    project.write(FLIP, api_page())
    project.write("src/paddle/__init__.py", "from .ops import flip\n")
    project.write("src/paddle/ops.py", "def flip(x, y):\n    return (\n")

    result = project.run("check", "--format", "json", "--source", "src", "--select", "parity")

    assert (result.json["findings"], result.json["summary"]["unresolved"]) == ([], 1)


def test_statistics_count_by_rule(project):
    project.write(FLIP, api_page(text="翻转Tensor的元素。"))

    assert project.run("check", "--statistics").out.split()[:2] == ["2", "missing-space"]


@pytest.mark.parametrize(
    ("args", "named"),
    [
        (["--source", "nowhere"], "nowhere"),
        (["--source", "docs"], "docs"),
        (["docs/api/none.rst"], "docs/api/none.rst"),
        (["--select", "wrong-lable"], "wrong-label"),
        (["--ignore", "nothing"], "nothing"),
        (["--since", "v1"], "git"),
        (["--baseline", "none.json"], "none.json"),
    ],
)
def test_bad_arguments_exit_with_2_and_name_the_cause(project, args, named):
    project.write(FLIP, api_page())

    result = project.run("check", *args)

    assert (result.exit_code, result.out) == (2, "")
    assert named in result.err


def test_a_folder_that_is_no_docs_tree(tmp_path, project):
    (tmp_path / "other").mkdir()

    for result in (run_docpair("check", cwd=tmp_path / "other"), project.run("check", "../other")):
        assert result.exit_code == 2
        assert "docs/api" in result.err


def test_a_closed_pipe_ends_quietly(project):
    project.write(FLIP, api_page(text="翻转Tensor。\n" * 1500))
    reader, writer = os.pipe()
    os.close(reader)

    done = subprocess.run(
        [sys.executable, "-m", "docpair", "check"], cwd=project.root, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)

    assert (done.returncode, done.stderr) == (141, b"")


def test_explain(project):
    assert "dtype-order" in project.run("explain").out
    assert "dtype-order" not in project.run("explain", "markup").out
    assert ".. _cn_api_paddle_flip:" in project.run("explain", "wrong-label").out
    assert "标签由文件路径决定" in project.run("explain", "wrong-label", "--lang", "zh").out
    assert project.run("explain", "nothing").exit_code == 2


def test_the_rule_reference_is_current(project):
    reference = (REPOSITORY / "docs/rules.md").read_text(encoding="utf-8")

    assert project.run("explain", "--markdown").out == reference, "run: docpair explain --markdown > docs/rules.md"


@pytest.fixture
def with_others(project):
    project.write(FLIP, api_page())
    project.write("docs/api/paddle/old_cn.rst", api_page("old"))
    project.write("docs/api/gen_doc.py", "")
    project.write("docs/images/logo.png", b"")
    project.write("README.rst", "")
    project.write("docpair.toml", 'exclude = ["docs/api/paddle/old_cn.rst"]')
    return project


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("docs/api/gen_doc.py", "it is not a"),
        ("README.rst", "outside the docs folder"),
        ("docs/api/paddle/old_cn.rst", "exclude in the settings"),
        ("docs/images", "no page to check"),
    ],
)
def test_a_named_file_that_is_not_checked_is_skipped_with_the_reason(with_others, path, reason):
    result = with_others.run("check", path)

    assert result.exit_code == 0
    assert "no findings" not in result.out
    assert re.search(f"Skipped 1 path:\n  {path}: .*{reason}", result.out)


def test_every_format_tells_what_was_skipped(with_others):
    def run(*options):
        return with_others.run("check", FLIP, "README.rst", *options)

    report, sarif = run("--format", "json").json, run("--format", "sarif").json["runs"][0]
    notice = "Skipped README.rst: it is outside the docs folder"

    assert (report["summary"]["files"], report["summary"]["skipped"]) == (1, 1)
    assert report["skipped"] == [{"path": "README.rst", "reason": "it is outside the docs folder"}]
    assert sarif["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"] == notice
    assert run("--format", "github").out.endswith(f"::notice title=docpair::{notice}\n")
    assert "README.rst: it is outside" in run("--diff").err


def test_explain_knows_every_rule_that_a_review_names(project):
    source = (REPOSITORY / "src/docpair/review/pull_rules.py").read_text(encoding="utf-8")
    names = set(re.findall(r'"((?:campaign|guide)-[a-z-]+)"', source))
    project.write(FLIP, api_page())

    listed = project.run("explain", "pull-request").out

    assert names and set(re.findall(r"^  (\S+)", listed, re.M)) == names
    assert "run by docpair review" in project.run("explain", "campaign-title").out
    assert "docpair review runs guide-label" in project.run("check", "--select", "guide-label").err


def test_a_hint_for_an_absent_method_says_what_differs(real_tree, frameworks):
    page = "docs/api/paddle/Tensor_cn.rst"

    out = real_tree("2024-12").run("check", page, "--select", "absent-api", "--source", frameworks / "3.0.0").out

    assert "Tensor.triangular_solve: it is no method, there is only the function paddle.linalg.triangular_solve" in out
