"""A Paddle checkout and the docs that translate it. Neither has a finding, but for the old one in `roll`."""

from support import Project

OPS, INIT = "python/paddle/ops.py", "python/paddle/__init__.py"
FLIP = "docs/api/paddle/flip_cn.rst"

_FRAMEWORK = {
    INIT: "raise SystemExit(9)\nfrom .ops import Box, flip, roll\n\n__all__ = ['flip', 'roll', 'Box']\n",
    OPS: '''
        def flip(x, axis):
            """Reverse the order of a tensor.

            Args:
                x (Tensor): The input.
                axis (int): The axis to flip on.

            Returns:
                Tensor, the flipped tensor.
            """
            return x


        def roll(x):
            """Roll a tensor of shape [B, *].

            Examples:
                .. code-block:: python

                    >>> import paddle
                    >>> paddle.roll(paddle.flip(x, 0))
            """


        class Box:
            """Hold a tensor."""

            def open(self):
                """Give the tensor back."""
        ''',
}
_DOCS = {
    FLIP: """
        .. _cn_api_paddle_flip:

        flip
        ----

        .. py:function:: paddle.flip(x, axis)

        反转 Tensor 的顺序。

        参数
        ::::

            - **x** (Tensor) - 输入。
            - **axis** (int) - 需要翻转的轴。

        返回
        ::::

        Tensor，翻转后的 Tensor。
        """,
    "docs/api/paddle/Box_cn.rst": """
        .. _cn_api_paddle_Box:

        Box
        ---

        .. py:class:: paddle.Box()

        保存一个 Tensor。

        方法
        ::::

        open()
        ''''''

        取回 Tensor。
        """,
    "docs/api_guides/name.rst": ".. _api_guide_Name:\n\n名字\n====\n",
}


def write_checkouts(folder):
    paddle, docs = Project(folder / "Paddle 源码"), Project(folder / "docs-repo")
    for project, files in ((paddle, _FRAMEWORK), (docs, _DOCS)):
        for path, text in files.items():
            project.write(path, text)
    return paddle, docs


def replace(project, path, *pairs):
    text = project.read(path)
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new, 1)
    project.write(path, text.encode())
