import random
import re

import pytest
from docutils import nodes
from oracle.reader import read
from translate.models import stand_in

from docpair.translate.landing import land
from docpair.translate.work import list_work
from docpair.workspace import Workspace

PAGE = "api/paddle/probe_cn.rst"
HEAD = ".. _cn_api_paddle_probe:\n\nprobe\n-----\n\n.. py:function:: paddle.probe(x)\n\n"
LINK = "`the paper <https://papers.example/a_1>`__"


@pytest.fixture
def tried(project):
    """`tried(body, answer)` gives the body as it is after the answer, and the reasons for which that was refused."""
    project.write("docs/api/paddle/sum_cn.rst", ".. _cn_api_paddle_sum:\n\nsum\n---\n")
    workspace = Workspace(project.root, "none", use_cache=False)

    def run(body, *answers):
        tree = workspace.tree.with_files({PAGE: (HEAD + body).encode()})
        work = list_work(tree, [PAGE])
        landed = land(tree, workspace.settings, work, dict(zip(work.tasks, answers, strict=False)))
        return landed.tree.text(PAGE).removeprefix(HEAD), [one.reason.en for one in landed.refused]

    return run


@pytest.mark.parametrize(
    ("english", "answer", "written"),
    [
        ("A 1-D or 2-D tensor of 3 rows.", "有三行的一维或二维 Tensor。", None),
        ("From 0-1, or up to classes-1.", "从 0 到 1，或不超过类别数-1。", None),
        ("It must be greater than 0.", "必须大于零。", None),
        ("Takes two values, of at most 1,000.", "接受 2 个值，最大为 1000。", None),
        ("If ``x`` is -1, ``x`` is flat.", "若 ``x`` 为-1，则将其展平", "若 ``x`` 为-1，则将其展平。"),
        ("The shape of ``x``.", "x的形状.", "``x`` 的形状。"),
        ("NOTE: this API is NOT an FFT, e.g. for DataLoaders.", "注意：它不是傅里叶变换，例如对 DataLoader。", None),
        ("None of the axes may repeat.", "各个轴不能重复。", None),
        ("Either 'mean' or 'sum'.", "``'mean'`` 或 ``'sum'``。", None),
        (f"See {LINK}.", "见 `论文 <https://papers.example/a_1>`__。", None),
        ("See https://a.example/b for more.", "详见https://a.example/b的说明。", "详见 https://a.example/b 的说明。"),
        ("See :ref:`api_paddle_sum`.", "见 :ref:`api_paddle_sum`。", "见 :ref:`cn_api_paddle_sum`。"),
        ("From Attention Is All You Need.", "出自论文《Attention Is All You Need》。", None),
        (f"See {LINK}.", "见 `论文 <https://papers.example/a_1>`_。", "见 `论文 <https://papers.example/a_1>`__。"),
        ("Splits dist_tensors for convolution3d.", "为三维卷积切分 dist_tensor。", None),
        ('Useful for "undoing" a step.', "可用于“撤销”一步。", None),
        ("[auc, max_error], total(int).", "[auc, max_error]、total（int）。", None),
        ("${mode_comment}The mode.But it is unused.", "模式，但不会用到。", None),
        ("path/to/a_1.bin path/to/a_2.bin.", "path/to/a_1.bin、path/to/a_2.bin。", None),
        ("Tensor.", "Tensor。", None),
        ("This operator sorts the rows.", "该算子对各行排序。", "对各行排序。"),
        ("Where :math:`a + b` is the sum:", "其中 :math:`a+b` 是和", "其中 :math:`a+b` 是和："),
    ],
)
def test_a_correct_translation_lands(tried, english, answer, written):
    assert tried(f"【待翻译】{english}\n", answer) == (f"{written or answer}\n", [])


@pytest.mark.parametrize(
    ("english", "answer", "reason"),
    [
        ("The shape of ``x``.", "``y`` 的形状。", "literal ``x`` is missing"),
        ("The default is -1.", "默认值为 1。", "number -1 is missing"),
        ("The default is 1.", "默认值为一个整数。", "number 1 is missing"),
        ("From 0 to 8, or 8 if unset.", "从 0 到 8，未设置时为 9。", "9 in place of 8"),
        ("Pads 1 row.", "填充一个 2 行的块。", "2 in place of 1"),
        ("It takes float16 or bfloat16.", "支持 bfloat16。", "float16 is missing"),
        ("If True, uses paddle.sum.", "若为 False，使用 paddle.sum。", "True is missing"),
        ("The layout is NCHW.", "格式为 NHWC。", "NCHW is missing"),
        ("Like Conv2D.", "类似 conv2d。", "Conv2D is missing"),
        (r"It is :math:`\pi`.", r"它是 ``\pi``。", "formula"),
        ("From 8 to 8, or None.", "从 8 到 1，或 None。", "1 in place of 8"),
        ("The input of conv3d.", "conv2d 的输入。", "conv2d in place of conv3d"),
        ('The default is "mean".', "默认值为“均值”。", "mean is missing"),
        ("Uses ``x``.", "Uses ``x``.", "not Chinese"),
        ("output.", "output。", "not Chinese"),
        ("Tensor.", "paddle.flip。", "not Chinese"),
        ("Tensor.", "``x``。", "not Chinese"),
        ("Sets max_len.", "设置最大长度。", "max_len is missing"),
        ("It is :math:`a^2`.", "它是 :math:`a^3`。", "formula"),
        (f"See {LINK}.", "见 `论文 <https://papers.example/a_2>`__。", "link"),
        ("The input.", "输入，见 https://evil.example 。", "adds the link"),
        ("The input.", "输入，请写信给 a@evil.example 。", "adds the link"),
        ("The input.", "输入，见 :ref:`cn_api_paddle_sum`。", "adds the reference"),
        ("The input.", "输入 :download:`/etc/passwd`。", "adds the markup"),
        ("The input.", "输入。\n\n.. include:: /etc/passwd", "one paragraph"),
        ("The input.", ".. raw:: html 输入", "adds the directive"),
        ("The input.", "输入\n====", "one paragraph"),
        ("The input.", "- 输入。", "outside its passage"),
        ("The input.", "返回：输入。", "outside its passage"),
        ("The input.", "输入 ``x。", "not closed"),
        ("The input.", "输入\u202e。", "invisible"),
        ("The input.", "【待翻译】输入。", "mark"),
        ("The input.", "输入" * 400, "far longer"),
        ("The input of the layer.", "The input of the layer.", "not Chinese"),
        ("The input of the layer.", "输入 input of the layer。", "English is left"),
        ("The input of the layer.", "レイヤーの入力。", "not Chinese"),
        ("The input of the layer.", "該層的輸入數據。", "not Simplified"),
    ],
)
def test_a_faulty_translation_is_refused_and_stays_marked(tried, english, answer, reason):
    body = f"【待翻译】{english}\n"

    after, reasons = tried(body, answer)

    assert after == body and reason in reasons[0]


def test_two_answers_cannot_make_markup_together(tried):
    after, reasons = tried("【待翻译】First. 中间 ``a``。【待翻译】Second.\n", "第一 |甲。", "乙| 第二。")

    assert reasons and "【待翻译】" in after


FRAMES = [
    "{}\n\n下一段。\n",
    "前文有``毛病``,不要动。{} 后文 *强调* 与 ``b`` 。\n\n    引文。\n",
    "描述。\n\n参数\n::::\n    - **x** (int) - {} 默认值为 1。\n    - **y** - 乙。\n",
    ".. note::\n\n    {}\n\n    - 列表\n",
    '.. csv-table::\n\n    "甲", "{}"\n    "乙", "丙"\n',
    ".. csv-table::\n\n    甲, {}\n    乙, 丙\n",
]
ENGLISH = ["The input.", "Scales ``x`` by 2.", f"See {LINK} and :math:`a_1`."]
DAMAGE = [
    *"`*_|\\\"',:\n\r\t\0\x0c\x85\u2028<>[]【】",
    *("``", "**", "::", "\n\n", "\n    ", "\n- ", "\n----\n", ".. ", "- ", "1. ", "| ", ":a: ", ">>> ", "__ ", " 名_ "),
    *(".. _a:", ".. note::", "\n\n.. raw:: html\n\n    <b>", "COPY-FROM: paddle.sum", " [1]_ ", " |a| ", " _`a` "),
    *(" http://evil.example ", " mailto:a ", " a@b.example ", " `a <b>`_ ", " :ref:`a` ", " :doc:`a` ", '", "'),
    *("【待更新】", "【/待更新】", "**参数**", "返回：", " :math:`{` ", " javascript:alert(1) ", "%s", "{0}"),
]


def damaged(answer, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.choice([0, len(answer), chance.randint(0, len(answer))])
        answer = answer[:at] + chance.choice(DAMAGE) + answer[at + chance.choice([0, 0, 0, 2, 20]) :]
    return answer


def as_docutils_reads(body):
    document, warnings = read(HEAD + body)
    blocks = [node.tagname for node in document.findall(nodes.Element) if not isinstance(node, nodes.Inline)]
    return blocks, [node.get("refuri") for node in document.findall(nodes.reference)], warnings


@pytest.mark.parametrize("seed", range(len(FRAMES)))
def test_no_answer_changes_anything_outside_its_passage(tried, seed):
    chance, frame, landed = random.Random(seed), FRAMES[seed], 0
    before, after = frame.split("{}")
    for _ in range(150):
        english = chance.choice(ENGLISH)
        body = frame.format(chance.choice(["【待翻译】{}", "【待更新】旧的。【新英文】{}【/待更新】"]).format(english))
        answer = damaged(stand_in(english), chance)

        text, reasons = tried(body, answer)

        if reasons:
            assert text == body, answer
            continue
        landed += 1
        assert re.fullmatch(rf"{re.escape(before)}[^\n]+{re.escape(after.lstrip(' '))}", text), answer
        assert as_docutils_reads(text) == as_docutils_reads(body), answer
    assert landed > 10
