from textwrap import dedent

from docpair.pages.page import Page

OVERLOADED = """\
.. _cn_api_paddle_top:

top
---

.. py:function:: paddle.top(x)

求最大值。

参数
::::
    - **x** (Tensor) - 输入。

返回
::::
Tensor。

.. py:function:: paddle.top(x, axis)

沿一个轴求最大值。

参数
::::
    - **x** (Tensor) - 输入。
    - **axis** (int) - 轴。

代码示例
::::::::

COPY-FROM: paddle.top
"""


def page_of(text):
    return Page("api/paddle/top_cn.rst", dedent(text))


def test_each_declaration_has_its_own_list():
    parts = page_of(OVERLOADED).own_parts

    assert [(part.name, part.overload) for part in parts] == [("paddle.top", False), ("paddle.top", True)]
    assert [[item.entry.names[0] for item in part.items] for part in parts] == [["x"], ["x", "axis"]]


def test_several_declarations_get_no_finding(project):
    project.write("docs/api/paddle/top_cn.rst", OVERLOADED)

    assert project.run("check", "--select", "structure", "--format", "json").json["findings"] == []


def test_a_page_is_cut_into_passages_that_quote_their_own_text():
    page = page_of("""\
        top
        ---

        .. py:function:: paddle.top(x, mode)

        .. warning::
            已废弃。

            请勿使用。

        求最大值：

        .. math::
            y = \\max x

        - 其一
        - 其二

        参数
        ::::
            - **x** (Tensor) - 输入，
              二维。
            - **mode** (str) - 方式：

                - ``a``：快。

        .. note:: 很慢。

        返回
        ::::
        Tensor。

        COPY-FROM: paddle.top
        """)

    passages = page.parts[0].passages

    assert [(passage.part, passage.label, passage.text) for passage in passages] == [
        ("note", "warning", "已废弃。\n\n请勿使用。"),
        ("summary", "", "求最大值："),
        ("formula", "", "y = \\max x"),
        ("description", "", "- 其一\n- 其二"),
        ("param:x", "", "输入，\n二维。"),
        ("param:mode", "", "方式：\n\n- ``a``：快。"),
        ("note", "note", "很慢。"),
        ("returns", "", "Tensor。"),
    ]
    assert all(passage.span.of(page.text).split() == passage.text.split() for passage in passages)
    assert (passages[4].line, passages[4].end_line) == (21, 22)
