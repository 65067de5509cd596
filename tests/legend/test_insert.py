"""Writing into a tree. The example is given as NumPy code, so most of these run everywhere."""

import ast

import pytest

from docpair.conventions.legends import docstring_address

PAGE = "docs/api/paddle/flip_cn.rst"
FIGURE = "docs/images/api_legend/flip.png"
MODULE = "Paddle/python/paddle/__init__.py"
CODE = "import numpy as np; x = np.array([1, 2, 3]); np.flip(x)"
HEAD = ".. _cn_api_paddle_flip:\n\nflip\n----\n\n.. py:function:: paddle.flip(x)\n\n反转 Tensor。"
TAIL = "参数\n::::\n\n    - **x** (Tensor) - 输入。\n"
REFERENCE = """\
下图展示了 ``np.flip(x)`` 的计算过程：输入形状为 [3]，输出形状为 [3]。

.. image:: ../../images/api_legend/flip.png
    :width: 500
    :alt: paddle.flip 的输入与输出中各元素的对应关系
    :align: center
"""
OLD = ".. figure:: ../../images/api_legend/flip.png\n   :alt: 图例\n"


def module(description=""):
    return (
        f'def flip(x):\n    """\n    Reverse a tensor.\n{description}\n    Args:\n        x (Tensor): Input.\n    """\n'
    )


def draw(project, *flags):
    return project.run("legend", "flip", "--code", CODE, *flags)


def snapshot(project):
    return {file: file.read_bytes() for file in project.root.rglob("*") if file.is_file()}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_insert_edits_both_sides_and_a_second_run_changes_nothing(project, newline):
    project.write(PAGE, f"{HEAD}\n\n{TAIL}".replace("\n", newline).encode())
    project.write(MODULE, module())

    draw(project, "--insert", "--source", "Paddle")
    first = snapshot(project)
    again = [draw(project, "--insert", "--source", "Paddle", *more) for more in ([], ["--replace"])]

    docstring = ast.get_docstring(ast.parse(project.read(MODULE)).body[0])
    assert project.read(PAGE) == f"{HEAD}\n\n{REFERENCE}\n{TAIL}".replace("\n", newline)
    assert f"from shape [3] to shape [3].\n\n.. image:: {docstring_address('paddle.flip')}\n" in docstring
    assert docstring.endswith(":align: center\n\nArgs:\n    x (Tensor): Input.")
    assert [result.exit_code for result in again] == [0, 0]
    assert snapshot(project) == first
    assert (
        project.run("check", "--select", "legend,markup", "--source", "Paddle", "--format", "json").json["findings"]
        == []
    )


def test_a_page_with_no_sections_and_no_final_newline_gets_it_at_the_end(project):
    project.write(PAGE, HEAD)

    draw(project, "--insert")

    assert project.read(PAGE) == f"{HEAD}\n\n{REFERENCE}"


def test_an_installed_package_is_not_edited(project):
    project.write(PAGE, f"{HEAD}\n\n{TAIL}")
    project.write("site/paddle/__init__.py", module())
    project.write("site/paddlepaddle-3.0.0.dist-info/METADATA", "")

    result = draw(project, "--insert", "--source", "site")

    assert project.read("site/paddle/__init__.py") == module()
    assert f"    .. image:: {docstring_address('paddle.flip')}\n" in result.out


@pytest.mark.parametrize("checked_out", [True, False])
def test_a_figure_in_the_tree_stays_without_the_flag(project, checked_out):
    project.write(PAGE, f"{HEAD}\n\n下图的形状为 [4, 4]。\n\n{OLD}\n{TAIL}")
    if checked_out:
        project.write(FIGURE, b"old")
    before = snapshot(project)

    results = [draw(project, "--insert"), draw(project, "--out", "docs/images/api_legend")]

    assert all("--replace" in result.err for result in results)
    assert snapshot(project) == before


@pytest.mark.parametrize(
    "old",
    [
        f"\n\n下图的形状为 [4, 4]。\n\n{OLD}\n",
        f"如下图，形状为 [4, 4]。\n\n{OLD}",
        f"\n\n下图的形状为 [4, 4]。\n\n可以看到顺序变了。\n\n{OLD}\n",
        "\n\n**示例图解说明**：\n\n    形状为 [4, 4]。\n\n    .. image:: ../../images/api_legend/flip.png\n\n",
        f"\n\n{OLD}\n",
    ],
)
def test_replace_takes_the_old_description_with_it_and_nothing_else(project, old):
    project.write(PAGE, HEAD + old + TAIL)
    project.write(FIGURE, b"old")
    english = f"\n    The image shows shape [4, 4].\n\n    .. image:: {docstring_address('paddle.flip')}\n"
    project.write(MODULE, module(english))

    draw(project, "--replace", "--source", "Paddle")

    assert project.read(PAGE) == f"{HEAD}\n\n{REFERENCE}\n{TAIL}"
    assert (project.root / FIGURE).read_bytes().startswith(b"\x89PNG")
    assert "[4, 4]" not in project.read(MODULE)
    assert "Reverse a tensor.\n\n    The figure below" in project.read(MODULE)


@pytest.mark.parametrize(
    ("old", "kept"),
    [
        ("如下图，当 mode 为 True 时覆盖；否则累加。", "当 mode 为 True 时覆盖；否则累加。"),
        ("下图的形状为 [4, 4]。重复的索引会被累加。图中用红色标出。", "重复的索引会被累加。"),
        ("下图的形状为 [4, 4]。\n\naxis 的范围是 [0, 3]。", "axis 的范围是 [0, 3]。"),
        ("下图的形状为 [4, 4]，注意元素个数应匹配。", "注意元素个数应匹配。"),
        ("下图的形状为 [4, 4]，在广播时，会从最后一维开始对齐。", "在广播时，会从最后一维开始对齐。"),
        ("下图的形状为 [4, 4]。若索引为零维，则结果少一维，例如图中的 Index = 0。", "若索引为零维，则结果少一维。"),
        (
            "The figure shows shape [4, 4]; if an axis is missing, it is added, as in Tensor2.",
            "If an axis is missing, it is added.",
        ),
        ("在静态图中不可用。", "在静态图中不可用。"),
        ("输入的图片会被翻转。", "输入的图片会被翻转。"),
        (
            "**图解说明**：\n\n    - mask：为 True 的位置会被更新。",
            "**图解说明**：\n\n    - mask：为 True 的位置会被更新。",
        ),
        ("As shown in the figure below, the last write wins.", "The last write wins."),
        ("Flips the image. The image shows shape [4, 4].\nIt shares memory.", "Flips the image. It shares memory."),
    ],
)
def test_replace_keeps_what_is_said_about_the_api(project, old, kept):
    project.write(PAGE, f"{HEAD}\n\n{old}\n\n{OLD}\n{TAIL}")
    project.write(FIGURE, b"old")

    for _ in range(2):
        draw(project, "--replace")
        assert project.read(PAGE) == f"{HEAD}\n\n{kept}\n\n{REFERENCE}\n{TAIL}"


def test_a_parameter_that_mentions_an_image_is_no_description(project):
    project.write(PAGE, f"{HEAD}\n\n{TAIL.replace('输入', '输入的图片')}\n{OLD}")
    project.write(FIGURE, b"old")

    draw(project, "--replace")

    assert project.read(PAGE) == f"{HEAD}\n\n{TAIL.replace('输入', '输入的图片')}\n{REFERENCE}"


def test_a_figure_that_another_page_shows_is_not_replaced(project):
    project.write(PAGE, f"{HEAD}\n\n{OLD}\n{TAIL}")
    project.write("docs/api/paddle/reverse_cn.rst", OLD)
    project.write(FIGURE, b"old")
    before = snapshot(project)

    result = draw(project, "--replace")

    assert result.exit_code == 2
    assert "reverse_cn.rst" in result.err
    assert snapshot(project) == before


def test_replacing_the_real_tree_s_legends_settles_and_adds_no_fault(real_tree_copy, frameworks):
    project = real_tree_copy()
    # One page of each form: none yet, indented, under a heading, misplaced, with several figures, and so on.
    apis = ["tile", "crop", "masked_scatter", "chunk", "hsplit", "as_complex", "gather", "transpose", "roll"]
    pages = [f"docs/api/paddle/{api}_cn.rst" for api in apis]
    command = ("legend", *apis, "--insert", "--replace", "--source", frameworks / "3.0.0")

    def faults():
        findings = project.run("check", *pages, "--format", "json").json["findings"]
        return {(finding["path"], finding["rule"]) for finding in findings}

    before = faults()
    assert project.run(*command).exit_code == 0
    first = snapshot(project)
    project.run(*command)

    assert snapshot(project) == first
    assert faults() <= {fault for fault in before if "legend" not in fault[1]}
    assert all(project.read(page).count("下图展示了 ``paddle.") == 1 for page in pages)
    assert "[3,2]的向量" not in project.read("docs/api/paddle/gather_cn.rst")
