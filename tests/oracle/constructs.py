"""Seeded random pages of valid reST, with every construct, around prose whose typography needs fixing."""

import random
from itertools import count

from docpair.text.width import pad, width

PROSE = [
    "输入Tensor的形状", "共有3个元素,都是整数", "结果如下:见下文说明的内容", "先求和(按行计算)再平均", "是否可用?可以",
    "支持 float32, float64。", "这样做 ，更快", "沿axis轴翻转.", "默认值为None;可以不填", "（见附录)", "完成了。。好",
]  # fmt: skip
# Each of these has to come through a fix letter for letter.
VALUES = [
    '"第1层"', "'层a,中'", "数据集1.txt", "./模型1/权重a", "&nbsp;即可", "对象.属性", "ip:端口", "n! 种",
    "(int32, float32)", "“第2步”", "%Y年%m月", "<文件名1>", "a@example.org", "https://example.org/中文a,b", "name=层1",
]  # fmt: skip
MARKUP = [
    "``目录a,中``", "`书名a`", "*斜体a,中*", "**粗体a(中文)**", ":math:`中a,文`", "`中a,文`:code:", "H\\ :sub:`2`\\ O",
    ":ref:`标题a <label>`", "`链接a,中 <https://example.org/a>`__", "*f(a =* **b** *, c =* **d** *)*", "\\*星a", "a\\_",
]  # fmt: skip


class Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.numbers = count(1)
        # Definitions that the page's links and substitutions need, for its end.
        self.tail = []

    def prose(self):
        return self.rng.choice(PROSE)

    def text(self):
        special = self.rng.choice([self.rng.choice(VALUES), self.rng.choice(MARKUP), None]) or self.pointer()
        return f"{self.prose()}，见 {special} 即可，{self.prose()}"

    def pointer(self):
        n = next(self.numbers)
        use, definition = self.rng.choice(
            [
                (f"飞桨API{n}_", f".. _飞桨API{n}: https://example.org/{n}"),
                (f"`目标{n},中`_", f".. _`目标{n},中`: https://example.org/{n}"),
                (f"`文字{n} <别名{n}_>`_", f".. _别名{n}: https://example.org/{n}"),
                (f"`术语{n}`_", f"这是 _`术语{n}` 的定义。"),
                (f"使用GPU{n}_", f"使用GPU{n}\n{'=' * 12}\n\n正文。"),
                (f"`如何安装{n}号?`_", f"如何安装{n}号?\n{'=' * 16}\n\n正文。"),
                (f"`匿名{n}`__", "__ https://example.org/匿名a"),
                (f"[#注{n}]_", f".. [#注{n}] {self.prose()}"),
                (f"[文献{n}]_", f".. [文献{n}] {self.prose()}"),
                ("[*]_", f".. [*] {self.prose()}"),
                (f"|名字{n}|", f".. |名字{n}| replace:: 飞桨a,中"),
                (f"|图标{n}|_", f".. |图标{n}| image:: 图1.png\n.. _图标{n}: https://example.org/{n}"),
            ]
        )
        self.tail.append(definition)
        return use

    def table(self, grid):
        rows = [[self.prose(), self.text()] for _ in range(2)]
        widths = [max(width(row[column]) for row in rows) + self.rng.randint(0, 3) for column in range(2)]
        lines = [[pad(cell, size) for cell, size in zip(row, widths, strict=True)] for row in rows]
        if not grid:
            border = "  ".join("=" * size for size in widths)
            return "\n".join([border, "  ".join(lines[0]).rstrip(), border, "  ".join(lines[1]).rstrip(), border])
        border = "+" + "".join("-" * (size + 2) + "+" for size in widths)
        first, second = ("| " + " | ".join(line) + " |" for line in lines)
        return "\n".join([border, first, border.replace("-", "="), second, border])

    def title(self, char, overline):
        text = self.prose()
        line = char * (width(text) + 2 * overline)
        return f"{line}\n {text}\n{line}\n\n正文。" if overline else f"{text}\n{line}\n\n正文。"

    def shapes(self):
        t, p, code = self.text, self.prose, "中文a,b = f(中文) ，x"
        return [
            t,
            lambda: f"{t()}\n{t()}",
            lambda: self.title("=", overline=False),
            lambda: f"- {t()}\n\n  * {t()}\n    {t()}\n- {t()}",
            lambda: f"1. {t()}\n#. {t()}",
            lambda: f"(a) {t()}\n(b) {t()}",
            lambda: f"ii. {t()}\niii. {t()}\n     {p()}",
            lambda: f"术语a\n    {t()}\n\n学习率 : 浮点数 : 可选\n    {t()}",
            lambda: f"- 学习率的初始取值以及它随着训练轮数的变化 : 浮点数\n      {t()}",
            lambda: f":字段1: {t()}\n:param x: {t()}\n    {t()}",
            lambda: f"-a, --all  {t()}\n           {t()}\n--file=name  {t()}",
            lambda: f"{t()}::\n\n    {code}",
            lambda: f"示例 ::\n\n> {code}\n> {code}",
            lambda: f">>> {code}\n{code}",
            lambda: f"| {t()}\n|    {t()}\n  {p()}",
            lambda: f"引文：\n\n    {t()}\n\n    -- 作者A",
            lambda: f"上文。\n\n{self.rng.choice('-:*') * 8}\n\n下文。",
            lambda: self.table(grid=True),
            lambda: self.table(grid=False),
            lambda: f".. csv-table:: 表1\n    :delim: ;\n\n    加法;两数相加\n    减法a;{p().replace(';', ',')}",
            lambda: ".. csv-table::\n    :delim: space\n\n    加法a 两数b相加",
            lambda: f'.. csv-table::\n    :header: 名称a,功能b\n\n    加法,"{p()}，""第1层"""',
            lambda: f".. list-table::\n\n    * - {t()}\n      -\n    * - {t()}\n      - {p()}",
            lambda: f".. note:: {t()}\n    {t()}",
            lambda: f".. warning::\n    :name: 警告{next(self.numbers)}\n\n    {t()}",
            lambda: f".. admonition:: 标题a\n\n    {t()}",
            lambda: f".. figure:: 图1.png\n    :alt: 图a,中\n\n    {t()}",
            lambda: f".. code-block:: text\n    :caption: 很长的a\n        标题\n\n    {code}",
            lambda: f".. math::\n\n    \\text{{{code}}}",
            lambda: f".. parsed-literal::\n\n    {code}",
            lambda: f".. py:function:: f(a)\n    g(a='中文')\n\n    {t()}",
            lambda: f".. 注释 {code}\n    {code}",
            lambda: f".. _标签{next(self.numbers)}:\n\n{t()}",
        ]


def valid_page(seed):
    writer = Writer(seed)
    shapes = writer.shapes()
    # Going round, a few dozen seeds are sure to meet every shape.
    chosen = [shapes[seed % len(shapes)], *writer.rng.sample(shapes, 3)]
    parts = [writer.title("#", overline=True), *(shape() for shape in chosen)]
    return "\n\n分隔。\n\n".join(parts + writer.tail) + "\n"
