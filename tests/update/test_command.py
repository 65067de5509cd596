import json
import shutil

import pytest
from support import REPOSITORY, run_docpair
from update.releases import PAGE, framework, function, page, update

X = "**x** (Tensor) - 输入。"


def docstring(summary, x):
    return f"{summary}\n\nArgs:\n    x (Tensor): {x}"


def test_each_kind_of_change_is_told_and_nothing_is_written(project):
    framework(project, "old", function("flip(x)", docstring("Flip each elment.", "Dense.")), function("roll(x)"))
    new = function("flip(x, n=1)", docstring("Flip each element.", "Sparse."), "@param_one_alias(['x', 'input'])")
    framework(project, "new", new, function("tile(x)", "Tile."))
    project.write(PAGE, page("flip(x)", X))
    project.write("docs/api/paddle/roll_cn.rst", page("roll(x)"))

    result = update(project, "--format", "json")

    fields = ("api", "kind", "part", "path", "line", "old", "new", "zh")
    assert [tuple(change[field] for field in fields) for change in result.json["changes"]] == [
        ("paddle.flip", "signature", None, PAGE, 1, "(x)", "(x, n=1)", "paddle.flip(x)"),
        ("paddle.flip", "cosmetic", "summary", PAGE, 3, "Flip each elment.", "Flip each element.", "翻转。"),
        ("paddle.flip", "alias", "param:x", PAGE, 7, None, "``input``", "输入。"),
        ("paddle.flip", "text", "param:x", PAGE, 7, "Dense.", "Sparse.", "输入。"),
        ("paddle.roll", "removed-api", None, "docs/api/paddle/roll_cn.rst", 1, "(x)", None, None),
        ("paddle.tile", "new-api", None, None, None, None, "(x)", None),
    ]
    assert (result.exit_code, project.read(PAGE)) == (1, page("flip(x)", X))
    assert "    old  Dense.\n    new  Sparse.\n     zh  输入。\n" in update(project).out
    assert update(project, "--diff").out.startswith(f"--- a/{PAGE}")
    assert "docpair translate" in update(project, "--write").out.splitlines()[-1]
    assert project.read("docs/api/paddle/roll_cn.rst") == page("roll(x)")


def test_old_may_be_a_revision_of_the_checkout(project):
    framework(project, "new/python", function("flip(x, n=1)"))
    project.git("init")
    project.git("add", "new")
    project.git("commit", "-m", "Start")
    project.git("tag", "docs")
    framework(project, "new/python", function("flip(x)"))
    project.write(PAGE, page("flip(x, n=1)", X, "**n** (int，可选) - 次数。"))

    assert project.run("update", "--from", "docs", "--source", "new", "--write").exit_code == 0
    assert project.read(PAGE) == page("flip(x)", X)


@pytest.mark.parametrize(
    ("old", "cause"),
    [
        ("nowhere", "neither the path of a Paddle source nor a git revision"),
        ("docs", "is not a Paddle source"),
        ("later", "release 3.10.0, which is newer than 3.9.0"),
    ],
)
def test_a_bad_old_is_refused(project, old, cause):
    framework(project, "new", function("flip(x)"), version="3.9.0")
    framework(project, "later", function("flip(x)"), version="3.10.0")

    result = project.run("update", "--from", old, "--source", "new", "--write")

    assert result.exit_code == 2
    assert cause in result.err


def test_a_name_that_a_source_cannot_tell_is_unknown_and_not_removed(project):
    framework(project, "old", function("flip(x)"))
    project.write("new/paddle/__init__.py", "from .broken import flip\n")
    project.write("new/paddle/broken.py", "def flip(:\n")
    project.write(PAGE, page("flip(x)", X))

    result = update(project, "--format", "json")

    assert (result.exit_code, result.json["changes"], result.json["unknown"]) == (0, [], ["paddle.flip"])


def test_paths_narrow_the_run_and_line_endings_stay(project):
    framework(project, "old", function("flip(x)"), function("roll(x)"))
    framework(project, "new", function("flip(x, n=1)"), function("roll(x, n=1)"), function("tile(x)"))
    project.write(PAGE, page("flip(x)", X).replace("\n", "\r\n").encode("utf-8-sig"))
    project.write("docs/api/paddle/roll_cn.rst", page("roll(x)", X))

    result = update(project, PAGE, "--write", "--format", "json")

    assert [change["api"] for change in result.json["changes"]] == ["paddle.flip"]
    assert project.read(PAGE).startswith("\ufeff.. py:function:: paddle.flip(x, n=1)\r\n")
    assert project.read(PAGE).count("\n") == project.read(PAGE).count("\r\n")
    assert project.read("docs/api/paddle/roll_cn.rst") == page("roll(x)", X)


def test_the_example_shows_each_step(tmp_path):
    example = shutil.copytree(REPOSITORY / "example", tmp_path / "example")

    result = run_docpair("update", "--from", "framework-old", "--write", "--format", "json", cwd=example)

    assert {change["kind"] for change in result.json["changes"]} == {"signature", "text", "cosmetic", "new-api"}
    assert "默认值为 2.0。" in (example / "docs/api/paddle/nn/Scale_cn.rst").read_text(encoding="utf-8")
    assert "【待翻译】A negative number" in (example / "docs/api/paddle/roll_cn.rst").read_text(encoding="utf-8")


def test_a_real_release(real_tree_copy, real_data, frameworks):
    project = real_tree_copy()
    words = ("update", "--from", frameworks / "3.0.0", "--source", frameworks / "3.3.1", "--format", "json")

    changes = project.run(*words, "--write").json["changes"]

    old, new = (
        {row["name"]: row.get("params") for row in map(json.loads, file.read_text(encoding="utf-8").splitlines())}
        for file in sorted(real_data.glob("corpus/imported-*.jsonl"))
    )
    moved = {name for name in old if None not in (old[name], new[name]) and old[name] != new[name]}
    assert len(moved - {change["api"] for change in changes if change["kind"] == "signature"}) <= 0.02 * len(moved)
    rewritten = {change["api"] for change in changes if change["kind"] == "text"}
    assert {"paddle.angle", "paddle.jit.to_static", "paddle.nn.quant.weight_quantize"} <= rewritten
    assert not [change for change in project.run(*words).json["changes"] if change["action"] in ("apply", "mark")]


def test_a_docstring_past_the_limit_is_reported(project):
    for folder, word in (("old", "Step"), ("new", "Stage")):
        framework(project, folder, function("flip(x)", "".join(f"{word} {n} runs.\n\n" for n in range(2000))))
    project.write(PAGE, page("flip(x)", X))

    result = update(project, "--write")

    assert (result.exit_code, project.read(PAGE)) == (1, page("flip(x)", X))
    assert "past the limit of 1000 sentences" in result.err
