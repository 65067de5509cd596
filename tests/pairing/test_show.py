import pytest
from docstrings.checkouts import write_checkouts
from source.packages import write_package
from support import run_docpair

from docpair.text.width import width

DECLARATION = ".. py:function:: paddle.flip(x, axis=0)\n\n"
PACKAGE = {
    "__init__.py": '''
        from .broken import lost
        __all__ = ["flip", "Layer"]
        def flip(x, axis=0):
            """Reverse a tensor."""
        class Layer:
            def train(self):
                """Start training."""
    ''',
    "broken.py": "def lost(x):\n    x = = 1",
}


@pytest.fixture
def show(project, tmp_path):
    source = write_package(tmp_path / "source", PACKAGE)
    project.write("docs/api/paddle/flip_cn.rst", DECLARATION + "沿指定轴反转 Tensor，" * 12 + "\x1b[2J\n")
    project.write(
        "docs/api/paddle/Layer_cn.rst",
        """
        Layer
        -----

        .. py:class:: paddle.Layer()

        方法
        ::::

        train()
        '''''''

        开始训练。

        eval()
        '''''''

        开始预测。
        """,
    )
    return lambda *args, columns=120: project.run("show", *args, "--source", source, env={"COLUMNS": columns})


def test_json_has_one_object_for_each_name(show):
    result = show("paddle.flip", "paddle.flipp", "paddle.lost", "--format", "json")

    found, absent, unknown = result.json
    assert (found["name"], found["status"], found["kind"]) == ("paddle.flip", "found", "function")
    assert found["params"] == [
        {"name": "x", "kind": "POSITIONAL_OR_KEYWORD", "default": None},
        {"name": "axis", "kind": "POSITIONAL_OR_KEYWORD", "default": "0"},
    ]
    assert (absent["status"], absent["near"], unknown["status"]) == ("absent", ["paddle.flip"], "unknown")
    assert result.exit_code == 1


def test_json_pairs_the_passages_of_a_class_and_its_members(show):
    (layer,) = show("paddle.Layer", "--format", "json").json

    paired, lone = layer["passages"]
    assert (paired["part"], paired["member"], paired["sure"]) == ("summary", "train", True)
    assert paired["zh"] == {"path": "docs/api/paddle/Layer_cn.rst", "line": 12, "end_line": 12, "text": "开始训练。"}
    assert (paired["en"]["path"], paired["en"]["text"]) == ("../source/paddle/__init__.py", "Start training.")
    assert (lone["member"], lone["zh"]["text"], lone["en"]) == ("eval", "开始预测。", None)


def test_a_page_in_no_known_form_has_passages_without_partners(show, project):
    project.write("docs/api/paddle/flip_cn.rst", "反转 Tensor。\n")

    (flip,) = show("paddle.flip", "--format", "json").json

    assert [(bool(pair["zh"]), bool(pair["en"])) for pair in flip["passages"]] == [(True, False), (False, True)]


def test_the_two_sides_stand_in_straight_columns(show):
    result = show("paddle.flip")

    rows = result.out.splitlines()
    assert "function paddle.flip(x, axis=0)" in rows[1]
    assert "Reverse a tensor." in rows[4]
    assert "沿指定轴反转" in rows[4]
    assert {width(row.partition("│")[0]) for row in rows if "│" in row} == {59}
    assert max(map(width, rows)) <= 120
    assert result.out.count("沿") == 12
    assert "\x1b" not in result.out
    assert result.exit_code == 0


def test_a_narrow_terminal_gets_one_side_under_the_other(show):
    out = show("paddle.flip", columns=60).out

    assert "│" not in out
    assert out.index("Reverse a tensor.") < out.index("沿指定轴")
    assert max(map(width, out.splitlines())) <= 60


def test_a_method_is_shown_with_its_part_of_the_class_page(show):
    out = show("paddle.Layer.train").out

    assert "Layer_cn.rst:9" in out
    assert "开始训练" in out
    assert "开始预测" not in out


def test_a_misspelt_name_gets_near_names(show):
    assert "Did you mean paddle.Layer.train?" in show("paddle.Layer.trian").out


def test_a_page_that_is_not_utf8_still_leaves_the_english_side(show, project):
    project.write("docs/api/paddle/flip_cn.rst", "反转".encode("gbk"))

    out = show("paddle.flip", columns=400).out

    assert "Reverse a tensor." in out
    assert "is not UTF-8" in out


def test_it_works_outside_a_docs_tree_and_refuses_a_wrong_source(tmp_path):
    source = write_package(tmp_path / "source", PACKAGE)

    assert "Reverse a tensor." in run_docpair("show", "paddle.flip", "--source", source, cwd=tmp_path).out
    wrong = run_docpair("show", "paddle.flip", "--source", "nowhere", cwd=tmp_path)
    assert (wrong.exit_code, "nowhere does not exist" in wrong.err) == (2, True)


def test_in_a_paddle_checkout_the_docs_option_names_the_chinese_side(tmp_path):
    paddle, docs = write_checkouts(tmp_path)

    alone = paddle.run("show", "paddle.flip")
    [record] = paddle.run("show", "paddle.Box.open", "--docs", f"../{docs.root.name}", "--format", "json").json

    assert alone.out.startswith("python/paddle/ops.py:1 (develop)")
    assert "--docs" in alone.err
    assert [(pair["en"]["path"], pair["zh"]["text"]) for pair in record["passages"]] == [
        ("python/paddle/ops.py", "取回 Tensor。")
    ]
