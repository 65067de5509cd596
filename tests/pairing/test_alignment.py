import random
from textwrap import dedent

import pytest
from source.packages import write_package

from docpair.cache import Cache
from docpair.conventions.model import Passage
from docpair.pages.page import Page
from docpair.pages.tree import Tree
from docpair.pairing import align as alignment
from docpair.pairing.align import Pair, align
from docpair.pairing.faithful import is_faithful, pair_sentences
from docpair.pairing.guides import guide_passages, pair_guides
from docpair.pairing.memory import Memory
from docpair.pairing.parts import pair_page, undocumented_members
from docpair.pairing.sentences import sentence_spans
from docpair.source import open_source
from docpair.text.span import Span

SOURCE = '''
    __all__ = ["shrink", "grow", "Box"]

    def shrink(x, rate, seed=0):
        """Shrink the input by a random factor.

        Memory is shared between all processes on one device.

        The gradient is clipped to ``max_norm`` before the weights are updated.

        Args:
            x (Tensor): The matrix whose rows are all made shorter. It is never changed.
            rate (float): The largest factor.
            seed (int): The seed.

        Returns:
            Tensor, the result.

        Note:
            Only the static mode supports sparse matrices.
        """

    def grow(x):
        """Grow."""

    class Box:
        """A box."""
        def open(self):
            """Open it."""
        def shut(self):
            """Shut it."""
'''
PAGE = """\
    shrink
    ------

    .. py:function:: paddle.shrink(x, rate, name=None)

    .. note::
        只有静态图模式支持稀疏矩阵。

    按随机的因子缩小输入。

    更新权重之前，梯度会被裁剪到 ``max_norm``。

    参数
    ::::
        - **rate** (float) - 最大的因子。
        - **x** (Tensor) - 每一行都会被缩短的矩阵。它不会被修改。
        - **name** (str，可选) - 名称。

    返回
    ::::
    Tensor，结果。
    """


@pytest.fixture
def source(tmp_path):
    return open_source(write_package(tmp_path / "source", {"__init__.py": SOURCE}), Cache(None))


def passages(*texts, kind="description"):
    return [Passage(kind, text, Span(0, 0), 2 * index + 1, 2 * index + 1) for index, text in enumerate(texts)]


def openings(pairs):
    return [tuple(side and side.text[:8] for side in (pair.zh, pair.en)) for pair in pairs]


def test_names_pair_in_any_order_and_what_is_missing_has_no_partner(source):
    (paired,) = pair_page(Page("api/paddle/shrink_cn.rst", dedent(PAGE)), source)

    assert openings(paired.pairs) == [
        ("只有静态图模式支", "Only the"),
        ("按随机的因子缩小", "Shrink t"),
        (None, "Memory i"),
        ("更新权重之前，梯", "The grad"),
        ("最大的因子。", "The larg"),
        (None, "The seed"),
        ("每一行都会被缩短", "The matr"),
        ("名称。", None),
        ("Tensor，结", "Tensor, "),
    ]
    assert all(pair.sure == bool(pair.zh and pair.en) for pair in paired.pairs)
    assert [line for line, _ in paired.headings] == [13, 19]


def test_a_member_that_the_page_lacks_is_named(source):
    page = Page("api/paddle/Box_cn.rst", ".. py:class:: paddle.Box\n\n盒子。\n\nopen()\n''''''\n\n打开。\n")

    assert [paired.member for paired in undocumented_members(pair_page(page, source), source)] == ["shut"]


def test_one_paragraph_may_answer_to_two():
    zh = passages("梯度会被裁剪到 ``max_norm``。稀疏矩阵只在静态图模式下可用。")
    en = passages("The gradient is clipped to ``max_norm``.", "Sparse matrices are available in static mode only.")

    (pair,) = align(zh, en)

    assert (pair.en.line, pair.en.end_line, pair.sure) == (1, 3, True)


def test_unrelated_paragraphs_are_not_paired_for_standing_in_one_place():
    zh = passages("梯度会被裁剪到 ``max_norm``，然后更新权重。")
    en = passages("Sparse matrices are available in static mode only, on one device.")

    assert not any(pair.zh and pair.en for pair in align(zh, en))


def test_sentences_are_paired_only_where_all_of_them_agree():
    (zh,) = passages("输入的 ``x`` 必须是矩阵。步长 ``step`` 最大为 8。")
    (en,) = passages("The input ``x`` must be a matrix. The ``step`` is at most 8.")
    (swapped,) = passages("The ``step`` is at most 8. The input ``x`` must be a matrix.")

    assert [theirs.of(en.text)[:9] for _, theirs in pair_sentences(Pair(zh, en, True))] == ["The input", "The ``ste"]
    assert pair_sentences(Pair(zh, swapped, True)) == []


def test_every_passage_is_given_once_whatever_the_two_sides_hold():
    chance = random.Random(1)
    words = ["梯度", "gradient", "``x``", "模型", "model", "3", "sparse", "稀疏", "。"]
    for _ in range(200):
        zh, en = (
            [
                Passage(kind, " ".join(chance.choices(words, k=4)), Span(line, line), line, line, names)
                for line in range(chance.randrange(9))
                for kind in [chance.choice(["description", "description", "note", "formula", "returns", "param"])]
                for names in [(chance.choice("xy"),) if kind == "param" else ()]
            ]
            for _ in "ab"
        )
        pairs = align(zh, en)
        for side, given in ((0, zh), (1, en)):
            lines = [line for pair in pairs if pair[side] for line in range(pair[side].line, pair[side].end_line + 1)]
            assert sorted(lines) == list(range(len(given)))


def test_the_work_grows_linearly(monkeypatch):
    calls, likeness = [], alignment.likeness
    monkeypatch.setattr(alignment, "likeness", lambda *sides: calls.append(1) or likeness(*sides))

    def work(count):
        calls.clear()
        align(*(passages(*(f"{word} a{index}" for index in range(count)), kind="note") for word in ("模型", "model")))
        return len(calls)

    assert work(800) < 4.5 * work(200)


def test_a_guide_is_paired_chapter_by_chapter():
    zh = (
        "安装\n====\n\n用命令安装。\n\n调试工具\n========\n\n调试模型。\n\n训练\n====\n\n- 加载数据集。\n- 更新权重。\n"
    )
    en = "Install\n=======\n\nInstall it with a command.\n\nTrain\n=====\n\n- Load a dataset.\n- Update weights.\n"

    pairs = pair_guides(*(guide_passages(Page("guide.rst", text)) for text in (zh, en)))

    assert [(pair.zh.line, pair.en and pair.en.line) for pair in pairs] == [
        (1, 1), (4, 4), (6, None), (9, None), (11, 6), (14, 9), (15, 10),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "cut",
    [
        ["It is 1.", "See e.g. Smith et al. 2015 for ``a. B``."],
        ["Use paddle.nn.Linear (it is fast. Very fast).", "`x` is kept."],
        ["范围是 [0, 1)。", "默认为 0.5！", "（可选。）真的"],
        ["Modes:", "- one", "- two"],
        ["Steps: 1. Read it.", "Done"],
    ],
)
def test_sentences_end_where_a_reader_stops(cut):
    text = ("\n" if "- one" in cut else " ").join(cut)

    assert [span.of(text) for span in sentence_spans(text)] == cut


def test_a_sentence_that_says_more_or_less_is_no_translation():
    english = "A Tensor filled with random numbers"

    assert is_faithful("充满随机数的 Tensor", english)
    assert not is_faithful("泊松分布的随机数 Tensor", english)
    assert not is_faithful("默认变换的最后两个轴", "The last 2 axes by default, given as integers")


def test_a_remembered_translation_tells_where_it_stands(project, source):
    project.write("docs/api/paddle/shrink_cn.rst", PAGE)
    memory = Memory(Tree(project.root, Cache(None)), source)

    found = memory.recall(
        ["The matrix whose rows are all made shorter"], "paddle.grow", "api/paddle/grow_cn.rst", "param"
    )
    (near,) = memory.nearest("The gradient is clipped to ``min_norm`` before the weights change.")

    assert (found.zh, found.path, found.line) == ("每一行都会被缩短的矩阵", "api/paddle/shrink_cn.rst", 16)
    assert (near.zh, near.line) == ("更新权重之前，梯度会被裁剪到 ``max_norm``。", 11)


def test_a_pointer_to_another_page_is_shown_to_no_translator(project, source):
    pointer = "``paddle.shrink_by_factor`` 的别名，请参考 :ref:`cn_api_paddle_shrink_by_factor`。"
    project.write("docs/api/paddle/shrink_cn.rst", f".. py:function:: paddle.shrink(x)\n\n{pointer}\n")

    assert Memory(Tree(project.root, Cache(None)), source).nearest("Shrink the input by a random factor.") == []


@pytest.mark.parametrize(
    ("chinese", "paired"),
    [
        (
            "下图展示了一个形状为 [4,4] 的二维张量以及一个形状为 [3,2,2] 的三维张量。可以看到前后的变化。",
            True,
        ),
        ("在静态图中，一个形状为 [4,4] 的二维张量以及一个形状为 [3,2,2] 的三维张量都会在编译之后被复制一份。", False),
    ],
)
def test_paragraphs_on_a_picture_belong_together_but_are_not_compared(chinese, paired):
    pairs = align(passages(chinese), passages("The image below illustrates how ``flip`` works."))

    assert [(bool(pair.zh and pair.en), pair.sure) for pair in pairs] == [(paired, False)] * (1 if paired else 2)
