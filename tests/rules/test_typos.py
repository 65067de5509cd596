"""Slips of each kind beside text that only looks like one, and what the settings add."""

import re

import pytest

from docpair.cache import Cache
from docpair.check import Checker, Selection
from docpair.conventions.words import confusions, word_list
from docpair.pages.tree import Tree
from docpair.settings import Settings
from docpair.text.han import HAN

PATH = "api_guides/topic.rst"


@pytest.fixture
def found(project):
    """Check a guide with no source, and return the text of each finding."""

    def run(text):
        project.write(f"docs/{PATH}", f"{text}\n".encode())
        selection = Selection(Settings(), ["meaning", "doubled-text", "misspelt-dtype"])
        findings = Checker(Tree(project.root, Cache(None)), None, selection).check([PATH]).findings
        assert not any(finding.fix and finding.fix.safe for finding in findings)
        return [text[finding.column - 1 : finding.end_column - 1] for finding in findings]

    return run


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        ("返回一个 Tesnor。", "Tesnor"),
        ("默认为 ``Ture``。", "Ture"),
        ("由 Exector 执行。", "Exector"),
        ("会抛出 ValueErorr。", "ValueErorr"),
        ("使用 BatchNormalzation 层。", "BatchNormalzation"),
        ("每个 batch_chanel 一个。", "chanel"),
        ("类型为 flaot32。", "flaot32"),
        ("类型为 loat32。", "loat32"),
        ("服从正太分布。", "正太分布"),
        ("结果是一个元祖。", "元祖"),
        ("支持一下 3 种格式。", "一下"),
        ("形状于输入相同。", "形状于"),
        ("必须显示指定设备。", "显示"),
        ("默认值未 None。", "默认值未"),
        ("沿最后一个 **纬度** 求和。", "纬度"),
        ("计算输入输入的均值。", "输入输入"),
        ("卷积核的宽度度。", "度度"),
        ("不进行梯度传传导。", "传传"),
        ("结果写到到文件中。", "到到"),
        ("输入必须符和要求。", "符和"),
        ("返回一个 Tensor Tensor。", "Tensor Tensor"),
        ("输入的的形状。", "的的"),
        ("若为空，则不做处理，则不做处理，直接返回。", "则不做处理，"),
    ],
)
def test_a_slip_is_reported_once(found, text, slip):
    assert found(text) == [slip]


@pytest.mark.parametrize(
    "text",
    [
        "这些 tensors 和 shaped 的 values，见 ``x.shpae`` 和 http://example.org/tesnor 。",
        "用 PaddleX 在 MLUPlace 上读 NDHWC 的 valve 数据。",
        "进行按位与运算，再把弧度转换为度。",
        "训练集和验证集的名称等与论文一致。",
        "先调整形状，再重新整形。",
        "了解一下参数，并在控制定时器时显示结果。",
        "它既可以是列表，也可以是元组。",
        "对于形状相同的输入，相当于逐元素相加。",
        "超时时间到了，或同时时长为零，就返回返回值。",
        "该层层数、第 0 维维度和倒谱系数数目。",
        "所有的滑动平均均初始化为 0，并应用与输入相同的变换。",
        "高纬度地区的数据有纬度、海拔两列。",
        "结果会显示地图，新方法的采用率很高。",
        "要时时关注显存，最大值值得注意。",
        "往往两两一组，仅仅如此。",
        "充电电流、加密密钥和有功功率都用于量产产品。",
        "先测量量子比特，再用功率计计算，直接接在后面。",
        "一个个地试，一遍遍地看，实实在在，的的确确，稳稳地完成。",
        "可以以任意顺序，但是是可选的，平方和和均值也是。",
        "是否截断截断距离，能不能不用，想加什么加什么。",
        "标识符和运算符和分隔符之间有空格。",
        "请权衡一下是否清理一下代码，再提一下几个要点。",
        "即使编译器能推导，也要勇于修改，不必过于偏执。",
        "标志是否是用在分布式场景下，以及是否是用 GPU 训练的。",
        "输入 ``阀值`` 或 :math:`纬度`。",
        "如果为真，则求和；如果为假，则求和。",
    ],
)
def test_good_text_is_left_alone(found, text):
    assert found(text) == []


def test_the_settings_add_words_and_exceptions_and_the_cache_follows(project):
    project.write(f"docs/{PATH}", "Tesnor 的阀值和安全阀值，用 pytorch 算损失值。\n")

    def messages():
        result = project.run("check", "--select", "meaning", "--format", "json", "--lang", "en")
        return [finding["message"] for finding in result.json["findings"]]

    before = messages()
    project.write(
        "docpair.toml",
        '[words]\naccept = ["tesnor", "安全阀值"]\n[words.replace]\npytorch = "PyTorch"\n"损失值" = "损失"\n"" = "x"\n',
    )

    assert len(before) == 3
    assert messages() == [
        "“阀值” looks like a slip for “阈值”",
        "pytorch looks misspelt. Did you mean PyTorch?",
        "“损失值” looks like a slip for “损失”",
    ]


def test_a_wrong_setting_is_named(project):
    project.write(f"docs/{PATH}", "好。\n")
    project.write("docpair.toml", '[words]\nreplace = ["阀值"]\n')

    result = project.run("check", "--lang", "en")

    assert result.exit_code == 2
    assert "words.replace" in result.err


@pytest.mark.parametrize("name", ["confusions", "mistranslations"])
def test_the_lists_are_well_formed(name):
    for wrong, right, conditions in confusions(name):
        assert wrong != right and re.fullmatch(f"{HAN}+", wrong)
        assert conditions.keys() <= {"if", "unless", "english", "not-english"}
        assert ("english" in conditions) == (name == "mistranslations")
        assert all(re.compile(pattern) for pattern in conditions.values())
        assert conditions or wrong not in word_list("chinese"), wrong
