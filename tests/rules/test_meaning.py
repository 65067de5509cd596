"""Each kind of fault in several wordings, beside wordings that mean the same in both languages."""

import json
import subprocess
import sys

import pytest

from docpair.cache import Cache
from docpair.check import Checker, Selection
from docpair.pages.tree import Tree
from docpair.settings import Settings
from docpair.source import open_source

PATH = "api/paddle/op_cn.rst"


@pytest.fixture
def check(project):
    def run(zh, en, *, section="参数", with_source=True):
        heading, item, entry = {
            "参数": ("Args", "    - **k** (str|list) - ", "k (str|list): "),
            "返回": ("Returns", "", ""),
        }[section]
        docstring = f"Do it.\n\n    {heading}:\n        {entry}{en}\n    "
        project.write("framework/paddle/__init__.py", f'def op(k):\n    r"""{docstring}"""\n'.encode())
        project.write(
            f"docs/{PATH}", f".. py:function:: paddle.op(k)\n\n执行。\n\n{section}\n::::\n{item}{zh}\n".encode()
        )
        source = open_source(project.root / "framework", Cache(None)) if with_source else None
        checker = Checker(Tree(project.root, Cache(None)), source, Selection(Settings(), ["meaning"]))
        return checker.check([PATH]).findings

    return run


@pytest.mark.parametrize(
    ("zh", "en"),
    [
        ("必须包含两个整数。", "It must contain three integers."),
        ("是长度为 2 的列表。", "A list whose length is 4."),
        ("由 3 个整数组成的列表。", "A list of two integers."),
        ("须有两个元素。", "It should have exactly 3 elements."),
        ("一个四维 Tensor。", "A 3-D Tensor."),
        ("是 2-D 的张量。", "A three-dimensional tensor."),
        ("二维矩阵。", "The input, which must be 3-D."),
        ("秩为 2 的 Tensor。", "A Tensor of rank 3."),
        ("数据为 NCHW 格式。", "The data is in NCDHW format."),
        ("必须大于 0。", "It must be greater than or equal to 0."),
        ("不能小于 1。", "It must be at least 2."),
        ("应为非负整数。", "It should be a positive integer."),
        ("必须小于等于 6。", "It must be less than 6."),
        ("取值范围是 [0, 1)。", "It is in the range [0, 1]."),
        ("必须在 (0, 1] 之间。", "It must be in (0, 2]."),
        ("取值范围是 [-D, D]。", "It should be in range ``[-R, R)``."),
        ("形状为 [N, C]。", "Its shape is [N, C, L]."),
        ("形状为 :math:`[C, N]`。", "It has shape (N, C)."),
        ("形状为 [N, 4]。", "A Tensor with shape [batch, 5]."),
        ("可以是 'sum' 或 'avg'。", "One of 'sum' and 'mean'."),
        ("解码器最后一层的输出。", "The output of the last encoder layer."),
        ("逆时针转动的角度。", "The clockwise angle."),
        ("是否按从小到大排列。", "Whether to sort in descending order."),
        ("是否只读取下三角部分。", "Whether to read the upper triangle alone."),
        ("结果的列数。", "The number of rows."),
        ("加在分子上的值。", "It is added to the denominator."),
        ("须为 0 或 1。", "A value between 0 and 1."),
        ("须在 0 到 1 之间。", "It is 0 or 1, nothing between."),
        ("支持 CPU、GPU 和 NPU。", "One of CPU, GPU or XPU."),
        ("需要 CUDA 11.2。", "It needs CUDA >= 12.0."),
    ],
)
def test_a_fact_with_two_values_gets_one_finding(check, zh, en):
    assert [finding.rule for finding in check(zh, en)] == ["conflicting-fact"]


@pytest.mark.parametrize(
    ("zh", "en"),
    [
        ("可以是一个整数，或包含三个整数的列表。", "An int, or a list that must contain 3 integers."),
        ("第二维 Tensor 的大小，是 1-D Tensor。", "A 1-D Tensor with the size of the second dimension."),
        ("3-D 或 4-D Tensor。", "A 3-D Tensor, or one with a batch."),
        ("二维卷积的输入，是 4-D Tensor。", "The input of the 2-D convolution, a 4-D Tensor."),
        ("NCHW 或 NHWC 格式。", "In NHWC or NCHW format."),
        ("必须大于等于 1。", "It must be an integer greater than 0."),
        ("必须是正整数。", "It must be at least 1."),
        ("若小于 0，则从末尾数起。", "It counts from the start if it is >= 0."),
        ("取值范围是 [-D， D）。", "It should be in range [-rank(x), rank(x))."),
        ("取值范围是 [0.0, 1.0]。", "It is in the range [0, 1]."),
        ("形状为 [batch_size, 4]。", "A Tensor with shape (N, 4)."),
        ("形状为 [B, M, N]。", "Its shape is [*, M, N]."),
        ("可以是 ``sum`` 或 ``MEAN``。", "One of 'sum' and 'mean'."),
        ("名称，例如 'fc'。", "A name, for example 'conv' or 'pool'."),
        ("逆时针转动的角度。", "The angle, counter-clockwise."),
        ("为 True 时从大到小，否则从小到大。", "Whether to sort in descending order."),
        ("虚部，类型同 real。", "Its type is that of ``real``."),
        ("图像的高度。", "The height, which may differ from the width."),
        ("支持 XPU、CPU 或 GPU。", "One of CPU, GPU and XPU."),
        ("线程数，0 表示不使用线程。", "The number of threads, 0 for no threads."),
        ("【待翻译】It must contain two integers.", "It must contain three integers."),
    ],
)
def test_one_fact_in_two_wordings_gets_none(check, zh, en):
    assert check(zh, en) == []


@pytest.mark.parametrize(
    ("zh", "en", "rules"),
    [
        ("Tensor，计算结果。", "tuple, the values and their indices.", ["conflicting-fact"]),
        ("tuple，包含值和下标。", "Tensor, the result.", ["conflicting-fact"]),
        ("一个 Tensor。", "A tuple of two Tensors.", ["conflicting-fact"]),
        ("返回一个元组 (out, index)。", "A Tensor with the result.", ["conflicting-fact"]),
        ("Tensor，切分后的 Tensor 列表。", "list(Tensor), the pieces.", []),
        ("tuple，值和下标。", "Tensor: A tuple of values and indices.", []),
        (
            "- values，值。\n- indices，下标。",
            "- indices (Tensor): i.\n        - values (Tensor): v.",
            ["conflicting-fact"],
        ),
        ("- indices，下标。\n- values，值。", "- indices (Tensor): i.\n        - values (Tensor): v.", []),
        ("Tensor，形状与输入一致。", "Tensor, the flattened input.", ["conflicting-fact"]),
        ("Tensor，形状与输入一致。", "Tensor, the padded input, cut to the same shape.", []),
        ("版本号。", "The version. If there is no driver, it returns None.", ["missing-sentence"]),
        ("版本号，没有驱动时为 None。", "The version. If there is no driver, it returns None.", []),
        ("Tensor，类型同输入。", "Tensor (integer types are autocasted into float32).", ["missing-sentence"]),
        ("Tensor，整数输入得到 float32。", "Tensor (integer types are autocasted into float32).", []),
    ],
)
def test_return_values(check, zh, en, rules):
    assert [finding.rule for finding in check(zh, en, section="返回")] == rules


@pytest.mark.parametrize(
    ("zh", "en", "rule"),
    [
        ("输入。", "The input, with rank >= 3.", "missing-constraint"),
        ("权重。", "The weights. Their length must be equal to that of the labels.", "missing-constraint"),
        ("衰减率。", "The rate, used only when the mode is cyclic.", "missing-constraint"),
        ("线程数。", "The number of threads, 0 means no threads.", "missing-sentence"),
        ("其中 ``W`` 表示图像的高度。", "The image.", "self-contradiction"),
        ("一批方阵，形状为 (*, n, m)。", "The matrices.", "self-contradiction"),
        ('为 "SAME" 时见上述 "SAME" 时的计算公式。', "The padding.", "missing-formula"),
        ("5-D Tensor，形状为 [N, C, H, W]。", "The input.", "wrong-rank"),
    ],
)
def test_what_a_parameter_lacks_or_gets_wrong(check, zh, en, rule):
    assert [finding.rule for finding in check(zh, en)] == [rule]


@pytest.mark.parametrize(
    ("parameter", "text", "count"),
    [
        ("x", "返回输入 ``input`` 的副本。", 1),
        ("input", "结果与 x 形状相同。", 1),
        ("input", "返回输入 ``input`` 的副本。", 0),
        ("input", "对输入 x 计算：\n\n.. math::\n    y = x^2", 0),
    ],
)
def test_the_input_under_another_name(project, parameter, text, count):
    project.write("framework/paddle/__init__.py", f'def op({parameter}):\n    """Copy the input."""\n'.encode())
    project.write(f"docs/{PATH}", f".. py:function:: paddle.op({parameter})\n\n{text}\n")

    result = project.run("check", "--source", "framework", "--select", "foreign-parameter", "--format", "json")

    assert len(result.json["findings"]) == count


def test_a_conflict_quotes_both_sides_and_names_the_english_place(check):
    (finding,) = check("必须包含两个整数。", "It must contain three integers.")

    for words in ("“包含两个整数”", "“contain three integers”", "paddle/__init__.py:5"):
        assert words in finding.message.en
        assert words in finding.message.zh


def test_with_no_source_the_rules_that_need_none_still_run(check):
    findings = check(
        "形状为 [N, C] 的 3-D Tensor，包含两个整数。", "It must contain three integers.", with_source=False
    )

    assert [finding.rule for finding in findings] == ["wrong-rank"]


@pytest.mark.parametrize(
    ("english", "count"),
    [("The weight of the convolution is a 5-D Tensor.", 1), ("Gradients flow through a 5-D Tensor kept in memory.", 0)],
)
def test_a_paragraph_is_compared_only_with_a_sure_partner(project, english, count):
    project.write("framework/paddle/__init__.py", f'def op():\n    """Run it.\n\n    {english}\n    """\n'.encode())
    project.write(f"docs/{PATH}", ".. py:function:: paddle.op()\n\n执行。\n\n卷积的权重是 4-D Tensor。\n")

    result = project.run("check", "--source", "framework", "--select", "meaning", "--format", "json")

    assert len(result.json["findings"]) == count


@pytest.mark.parametrize(
    ("opening", "count"),
    [("Mind the order.", 1), ("This function computes it.", 0), ("The figure shows the order.", 0)],
)
def test_a_paragraph_is_missed_only_if_it_adds_something(project, opening, count):
    rest = (
        "The terms of low frequency come first, and those of high frequency follow them along each axis in turn. " * 2
    )
    docstring = f"Run it.\n\n    {opening} {rest}\n\n    .. image:: order.png\n    "
    project.write("framework/paddle/__init__.py", f'def op():\n    """{docstring}"""\n'.encode())
    project.write(f"docs/{PATH}", ".. py:function:: paddle.op()\n\n执行。\n")

    result = project.run("check", "--source", "framework", "--select", "missing-paragraph", "--format", "json")

    assert len(result.json["findings"]) == count


def test_the_labelled_faults_of_the_real_tree(real_tree, real_data, frameworks, tmp_path):
    tree, cases = real_tree(), real_data / "meaning/cases.jsonl"
    pages = [json.loads(line)["path"] for line in cases.read_text(encoding="utf-8").splitlines()]
    rules = "meaning,parity,params-mismatch,wrong-default,doubled-text,misspelt-dtype"
    found = tree.run("check", *pages, "--source", frameworks / "3.0.0", "--select", rules, "--format", "json")
    (tmp_path / "found.json").write_text(found.out, encoding="utf-8")

    command = [sys.executable, "-X", "utf8", real_data / "meaning/score.py", cases, tmp_path / "found.json"]
    score = subprocess.run(command, cwd=tree.root, capture_output=True, text=True, check=True).stdout

    caught, _, total = score.partition("caught ")[2].split()[:3]
    assert int(caught) >= 0.45 * int(total)
