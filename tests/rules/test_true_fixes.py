"""An unsafe fix may take a side, but leaves the page true to it. Otherwise there is a finding and no fix."""

import pytest
from docutils.core import publish_doctree

PAGE = "docs/api/paddle/flip_cn.rst"


def fix(project, rule, *args):
    """Return how many findings are left after every fix."""
    return len(
        project.run("check", "--select", rule, "--fix", "--unsafe-fixes", "--format", "json", *args).json["findings"]
    )


def page_of(default, description):
    return f".. py:function:: paddle.flip(p={default})\n\n参数\n::::\n    - **p** (str，可选) - {description}\n"


def test_a_default_is_restated_only_where_no_other_word_depends_on_it(project):
    cases = [
        ("'sum'", "默认为 ``'mean'``，计算均值；设置为 ``'sum'`` 时，计算总和。", None),
        ("'NCDHW'", '可以是 "NCHW" 和 "NHWC"。默认值为 "NCHW"。', None),
        ("'c'", "其值可以为 a 和 b。默认为 a。", None),
        ("'NHWC'", '可以是 "NHWC"。默认值："NDHWC"。当前只支持"NDHWC"。', None),
        ("True", "默认值为 False。即不做转置。", None),
        ("True", "默认不转置。默认值为 False。", None),
        ("1", "默认值为 -1（最后一维）。", None),
        ("0", "必须大于 0。默认值为 1。", None),
        ("-1", "一个正整数。默认值为 1。", None),
        ("2.0", "取值范围为 [0, 1]。默认值为 0.5。", None),
        ("3", "可以是 1 或 2。默认值为 1。", None),
        ("True", "默认为 False。如需保留维度，请改为 True。", None),
        ("True", "一般无需开启，默认为 False。", None),
        ("-1", "取值范围为 [0, R)。默认为 0。", None),
        ("2", "旧版本默认为 1。", None),
        ("2", "GPU 上默认为 1。", None),
        ("2", "若 x 为向量，则默认为 1。", None),
        ("2", "若未指定，则默认为 1。", "若未指定，则默认为 2。"),
        ("-1", "取值范围为 [-R, R)。默认为 0。", "取值范围为 [-R, R)。默认为 -1。"),
        ("0.2", "取值范围为 [0, 1]。默认值为 0.5。", "取值范围为 [0, 1]。默认值为 0.2。"),
        ("- 1", "默认为 1.0。", "默认为 -1。"),
        ("0", "默认值为-1.0。", "默认值为 0。"),
        ("'b'", "可以是“a”或“b”。默认值：“a”。", "可以是“a”或“b”。默认值：“b”。"),
        ("False", "为 True 时保留维度。默认值为 ``True``。", "为 True 时保留维度。默认值为 ``False``。"),
    ]
    for number, (default, before, _) in enumerate(cases):
        project.write(f"docs/api/paddle/f{number}_cn.rst", page_of(default, before))

    left = fix(project, "wrong-default")

    for number, (default, before, after) in enumerate(cases):
        assert project.read(f"docs/api/paddle/f{number}_cn.rst") == page_of(default, after or before)
    assert left == sum(after is None for *_, after in cases)


@pytest.mark.parametrize(
    ("english", "before", "after"),
    [
        ("bfloat16, int8, uint16", "int8、uint16、bfloat16。", "bfloat16、int8、uint16。"),
        ("uint16, int8", "int8、bfloat16。", "bfloat16、int8。"),
        ("float16, float32", "float32、float16（仅 GPU）。", None),
        ("float16, float32, float64", "float32、float64，float16 仅在 GPU 上支持。", None),
        ("int32, int64", "int64、int32，前者更慢。", None),
        ("int32, int64", "int64、int32，优先级从高到低。", None),
    ],
)
def test_data_types_are_reordered_only_in_a_plain_list(project, english, before, after):
    project.write(
        "fw/paddle/__init__.py",
        f'def flip(p=0):\n    """\n    Args:\n        p (Tensor): Its type is {english}.\n    """',
    )
    project.write(PAGE, page_of(0, f"数据类型为 {before}"))

    assert fix(project, "dtype-order", "--source", "fw") == (after is None)
    assert project.read(PAGE) == page_of(0, f"数据类型为 {after or before}")


def test_a_dead_reference_is_pointed_only_at_a_proven_successor(project):
    project.write("fw/paddle/__init__.py", "from .tensor.math import add_n, sum, flatten, flip\n")
    project.write(
        "fw/paddle/tensor/math.py", "".join(f"def {name}(x): ...\n" for name in ("add_n", "sum", "flatten", "flip"))
    )
    for name in ("add_n", "sum", "flatten", "flip", "roll"):
        project.write(f"docs/api/paddle/{name}_cn.rst", f".. _cn_api_paddle_{name}:\n")
    successors = {
        "cn_api_fluid_layers_sum": "cn_api_paddle_add_n",
        "api_fluid_layers_reduce_sum": "cn_api_paddle_sum",
        "cn_api_tensor_math_flip": "cn_api_paddle_flip",
        "cn_api_fluid_layers_flatten": None,
        "cn_api_fluid_layers_roll": None,
        "cn_api_tensor_random_flip": None,
    }
    project.write("docs/api_guides/a.rst", "".join(f"见 :ref:`{label}`\n\n" for label in successors))

    assert fix(project, "undefined-ref", "--source", "fw") == 3
    assert project.read("docs/api_guides/a.rst") == "".join(
        f"见 :ref:`{new or old}`\n\n" for old, new in successors.items()
    )


def test_a_renamed_label_is_followed_into_tables_and_markdown(project):
    project.write(PAGE, ".. _old:\n")
    project.write(
        "docs/guides/tables.rst",
        """
        +------------+------------+
        | :ref:`old` | :ref:`old` |
        +============+============+
        | 中文       | b          |
        +------------+------------+

        ==========  ==========
        :ref:`old`  :ref:`OLD`
        中文        b
        ==========  ==========

        .. code-block:: rst

            :ref:`old`
        """,
    )
    markdown = "{ref}`a <%s>` [b](%s) [c](older)\n\n```eval_rst\n:ref:`%s`\n```\n\n```text\n:ref:`old`\n```\n"
    project.write("docs/guides/a.md", markdown % (("old",) * 3))

    assert fix(project, "wrong-label") == 0

    assert project.read("docs/guides/a.md") == markdown % (("cn_api_paddle_flip",) * 3)
    tables, code = project.read("docs/guides/tables.rst").split(".. code-block")
    tree = publish_doctree(tables.replace(":ref:", ":sub:"), settings_overrides={"halt_level": 2})
    cells = [cell.astext() for cell in tree.findall(lambda node: node.tagname == "entry")]
    assert cells == ["cn_api_paddle_flip", "cn_api_paddle_flip", "中文", "b"] * 2
    assert ":ref:`old`" in code


def test_a_renamed_label_is_followed_in_rarer_forms_and_not_into_code(project):
    rst = "见 `{0}`:ref: 和 :ref:`a \\<b\\> <{0}>`，不是 :ref:`old <other>` 或 `old`。\n"
    markdown = '[a]({0} "标题") [b](<{0}>) {{ref}}`{0}` [c]({0}) `[d](old)`\n'
    project.write(PAGE, ".. _old:\n")
    project.write("docs/guides/a.rst", rst.format("old"))
    project.write("docs/guides/b.md", markdown.format("old"))

    assert fix(project, "wrong-label") == 0
    assert project.read("docs/guides/a.rst") == rst.format("cn_api_paddle_flip")
    assert project.read("docs/guides/b.md") == markdown.format("cn_api_paddle_flip")


def test_the_old_label_stays_if_a_table_cannot_take_the_new_one(project):
    project.write(PAGE, ".. _old:\n")
    table = "+------------+\n| :ref:`old` |\n" + "| a          |\n" * 200 + "+------------+\n"
    project.write("docs/guides/table.rst", table)

    assert fix(project, "wrong-label") == 0
    assert project.read(PAGE) == ".. _cn_api_paddle_flip:\n.. _old:\n"
    assert project.read("docs/guides/table.rst") == table


@pytest.mark.parametrize(("comment", "is_fixed"), [("# Flip it.", True), ("# 须由脚本启动。", False)])
def test_an_example_with_chinese_in_it_is_not_replaced(project, comment, is_fixed):
    block = ".. code-block:: python\n\n{0}paddle.flip(x)"
    docstring = "Flip.\n\n    Examples:\n        " + block.format(" " * 12)
    project.write("src/paddle/__init__.py", f'__all__ = ["flip"]\ndef flip(x):\n    """{docstring}\n    """\n')
    path, example = "docs/api/paddle/flip_cn.rst", f"{block.format('    ')}  {comment}"
    project.write(path, f".. py:function:: paddle.flip(x)\n\n代码示例\n::::::::\n\n{example}\n")

    project.run("check", "--source", "src", "--select", "inline-example", "--fix", "--unsafe-fixes")

    assert project.read(path).endswith("COPY-FROM: paddle.flip\n" if is_fixed else comment + "\n")
