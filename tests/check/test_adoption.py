"""Settings, silencing comments, baselines and `--since`."""

import codecs
import json

import pytest
from check.pages import FLIP, api_page, check

ROLL = "docs/api/paddle/nn/roll_cn.rst"


def rules(findings):
    return [(line, rule) for _, line, _, rule in findings]


@pytest.fixture
def two_pages(project):
    project.write(FLIP, api_page(text="翻转Tensor, 返回张量。"))
    project.write(ROLL, "滚动Tensor。\n")
    return project


def test_settings_for_each_path(two_pages):
    settings = """
        select = ["typography"]
        ignore = ["half-width-punctuation"]
        extend-select = ["translated-tensor"]

        [[overrides]]
        paths = ["docs/api/paddle/nn"]
        ignore = ["missing-space"]
        extend-select = ["wrong-label"]
    """
    two_pages.write("docpair.toml", settings)

    assert [rule for *_, rule in check(two_pages)] == ["missing-space", "translated-tensor", "wrong-label"]
    assert rules(check(two_pages, "--select", "half-width-punctuation")) == [(8, "half-width-punctuation")]


def test_pyproject_with_a_bom_and_exclude(two_pages):
    table = '[tool.docpair]\r\nexclude = ["docs/**/nn/*.rst"]\r\nlang = "zh"\r\n'
    two_pages.write("pyproject.toml", codecs.BOM_UTF8 + table.encode())

    assert {path for path, *_ in check(two_pages, FLIP, ROLL)} == {FLIP}
    assert "已检查 1 个文件" in two_pages.run("check").out


@pytest.mark.parametrize(
    ("settings", "place"),
    [
        ('selct = ["markup"]', "selct. Did you mean select?"),
        ('select = "markup"', "select must be a list"),
        ('ignore = ["mark-up"]', "mark-up"),
        ('lang = "fr"', "lang must be one of zh, en"),
        ("[[overrides]]\nignore = []", "overrides[0].paths is missing"),
        ("[preview]\nbrowser = 1", "preview.browser must be a string"),
        ("\nselect = [“markup”]", "line 2"),
    ],
)
def test_broken_settings_name_the_file_and_the_place(project, settings, place):
    project.write("docpair.toml", settings.encode())

    result = project.run("check")

    assert result.exit_code == 2
    assert "docpair.toml" in result.err
    assert place in result.err


@pytest.mark.parametrize(
    ("comment", "left"),
    [
        (
            "skip-next-line missing-space",
            [(10, "half-width-punctuation"), (11, "missing-space"), (13, "missing-space")],
        ),
        ("skip-next-line", [(11, "missing-space"), (13, "missing-space")]),
        ("skip-next-block typography", [(13, "missing-space")]),
        ("skip-page missing-space, wrong-label", [(10, "half-width-punctuation")]),
    ],
)
def test_a_comment_silences_rules(project, comment, left):
    project.write(FLIP, api_page(text=f".. docpair: {comment}\n\n- 翻转x, 返回。\n- 翻转y。\n\n翻转z。"))

    assert rules(check(project)) == left


def test_a_baseline_holds_when_lines_move_and_shows_only_new_findings(two_pages):
    assert two_pages.run("check", "--write-baseline", "old.json").exit_code == 0
    assert two_pages.run("check", "--baseline", "old.json").exit_code == 0

    two_pages.write(FLIP, api_page(text="新的一段。\n\n翻转Tensor, 返回张量。\n\n翻转Tensor。"))

    assert rules(check(two_pages, "--baseline", "../old.json", cwd="docs")) == [(12, "missing-space")]
    two_pages.write("docpair.toml", 'baseline = "old.json"')
    assert rules(check(two_pages, cwd="docs")) == [(12, "missing-space")]


def test_the_first_baseline_format_opens(two_pages):
    stored = {"version": 1, "findings": {FLIP: {"missing-space": ["翻转Tensor, 返回张量。"]}}}
    two_pages.write("old.json", codecs.BOM_UTF8 + json.dumps(stored, indent=1).replace("\n", "\r\n").encode())

    assert rules(check(two_pages, FLIP, "--baseline", "old.json")) == [(8, "half-width-punctuation")]


def test_recording_one_page_keeps_what_the_baseline_has_on_others(two_pages):
    two_pages.run("check", "--write-baseline", "old.json")
    two_pages.write(FLIP, api_page())

    two_pages.run("check", FLIP, "--ignore", "legend", "--write-baseline", "old.json")

    assert list(json.loads(two_pages.read("old.json"))["findings"]) == [ROLL]


@pytest.mark.parametrize(
    ("content", "place"),
    [
        ('{"version": 1,\n "findings": {]}', "line 2, column 15"),
        ('{"version": 2, "findings": {}}', "version 2"),
        ('{"version": 1, "findings": {"a.rst": {"wrong-label": 3}}}', "findings.a.rst.wrong-label must be a list"),
        ("[]", "must be a table"),
    ],
)
def test_a_broken_baseline_names_the_file_and_the_place(two_pages, content, place):
    two_pages.write("old.json", content)

    for flag in ("--baseline", "--write-baseline"):
        result = two_pages.run("check", flag, "old.json")
        assert result.exit_code == 2
        assert "old.json" in result.err
        assert place in result.err
    assert two_pages.read("old.json") == content


def test_since_reports_what_a_change_brought_in_touched_or_broke_elsewhere(project):
    project.write(FLIP, api_page(text="旧的x。\n\n改动的y。\n\n见 :ref:`intro`。"))
    project.write("docs/guides/intro.rst", ".. _intro:\n\n入门\n====\n")
    project.write("docs/api/paddle/roll_cn.rst", api_page("roll", "旧的x。"))
    project.git("init")
    project.git("add", ".")
    project.git("commit", "-m", "Start")
    project.write(FLIP, api_page(text="新的一段。\n\n旧的x。\n\n已改动的y。\n\n见 :ref:`intro`。"))
    (project.root / "docs/guides/intro.rst").unlink()
    project.write("docs/api/paddle/tile_cn.rst", api_page("tile", "新的x。"))

    assert rules(check(project, "--since", "HEAD")) == [
        (12, "missing-space"),
        (14, "undefined-ref"),
        (8, "missing-space"),
    ]

    project.run("check", "--since", "HEAD", "--fix")
    assert "旧的x" in project.read("docs/api/paddle/roll_cn.rst")
    assert "nowhere" in project.run("check", "--since", "nowhere").err


@pytest.mark.parametrize("narrowing", [["--since", "HEAD"], ["--baseline", "known.json"]])
def test_only_what_is_reported_is_fixed(project, narrowing):
    rows = ['    ":ref:`flip <cn_api_paddle_flip>`", "翻转Tensor"', '    ":ref:`roll <cn_api_paddle_rol>`", "滚动"']
    overview = "\n".join([".. csv-table::", "", *rows, ""])
    project.write("docs/api/paddle/Overview_cn.rst", overview)
    for name in ("flip", "roll", "zeros"):
        project.write(f"docs/api/paddle/{name}_cn.rst", api_page(name, "旧的Tensor。"))
    project.run("check", "--write-baseline", "known.json")
    project.git("init")
    project.git("add", ".")
    project.git("commit", "-m", "Old pages")
    project.write(FLIP, api_page(text="旧的Tensor。\n\n新的Tensor。"))
    project.write("docs/api/paddle/tile_cn.rst", api_page("tile", "平铺Tensor。"))
    project.write("docs/api/paddle/Overview_cn.rst", overview + "\n见Tensor。\n")

    result = project.run("check", *narrowing, "--fix", "--unsafe-fixes")

    assert result.exit_code == 0
    assert project.read(FLIP) == api_page(text="旧的Tensor。\n\n新的 Tensor。")
    assert project.read("docs/api/paddle/Overview_cn.rst") == (
        overview + '    ":ref:`tile <cn_api_paddle_tile>`", "平铺 Tensor"\n\n见 Tensor。\n'
    )
