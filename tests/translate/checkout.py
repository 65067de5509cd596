"""A small checkout with marked passages, and its framework."""

POOL, TRIM, OVERVIEW = (f"docs/api/paddle/{name}_cn.rst" for name in ("pool", "trim", "Overview"))

FRAMEWORK = '''
__all__ = ["pool", "trim", "mean"]


def pool(x, size=2, exclusive=True, eps=0.5):
    """
    Average ``x`` over windows. The result is smaller.

    Args:
        x (Tensor): The input tensor.
        size (int, optional): The width of a window, at most 8. Default: 2.
        exclusive (bool, optional): If True, padding is left out of the mean. Default: True.

    Returns:
        Tensor, with the data type of ``x``.
    """
    return x / (size + eps)


def trim(x):
    """
    Cut the zeros from both ends.

    Args:
        x (Tensor): The input tensor.
    """


def mean(x, axis=0, skip=True):
    """
    Compute the mean of ``x`` along an axis.

    Args:
        x (Tensor): The input tensor. It must not be empty.
        axis (int, optional): The axis to reduce, at most 3. Default: 0.
        skip (bool, optional): If True, ``NaN`` is left out
            of the mean. Default: True.

    Returns:
        Tensor, with the data type of ``x``.
    """
'''


def page(name, params, body):
    return f".. _cn_api_paddle_{name}:\n\n{name}\n----------\n\n.. py:function:: paddle.{name}({params})\n\n{body}"


FILES = {
    "docpair.toml": 'source = "framework"\n',
    "framework/paddle/__init__.py": FRAMEWORK,
    POOL: page(
        "pool",
        "x, size=2, exclusive=True, eps=0.5",
        """\
【待翻译】Average ``x`` over windows. The result is smaller.

参数
::::::::::
    - **x** (Tensor) - 【待翻译】The input tensor.
    - **size** (int，可选) - 【待更新】窗口的宽度，最大为 4。【新英文】The width of a window, at most 8.\
【/待更新】默认值为 2。
    - **exclusive** (bool，可选) - 【待翻译】If True, padding is left out of the mean. 默认值为 True。
    - **eps** (float，可选) - 【待翻译】英文文档中没有说明，请补写。默认值为 0.5。

返回
::::::::::
Tensor，数据类型与 ``x`` 相同。
""",
    ),
    TRIM: page(
        "trim",
        "x",
        """\
【待更新】去掉开头的零。【新英文】Cut the zeros from both ends.【/待更新】

参数
::::::::::
    - **x** (Tensor) - 【待翻译】The input tensor.
""",
    ),
    "docs/api/paddle/mean_cn.rst": page(
        "mean",
        "x, axis=0, skip=True",
        """\
沿一个轴计算 ``x`` 的均值。

参数
::::::::::
    - **x** (Tensor) - 输入的 Tensor。
    - **axis** (int，可选) - 要归约的轴，最大为 5。默认值为 0。
    - **skip** (bool，可选) - 为 True 时，均值中
      包含 ``NaN``。默认值为 True。

返回
::::::::::
Tensor，数据类型与 ``x`` 相同。
""",
    ),
    OVERVIEW: """\
.. _cn_overview_paddle:

paddle
----------

.. csv-table::
    :header: "API 名称", "API 功能"

    " :ref:`paddle.mean <cn_api_paddle_mean>` ", "沿一个轴计算 ``x`` 的均值"
    " :ref:`paddle.pool <cn_api_paddle_pool>` ", "【待翻译】Average ``x`` over windows"
    " :ref:`paddle.trim <cn_api_paddle_trim>` ", "去掉开头的零"
""",
}
