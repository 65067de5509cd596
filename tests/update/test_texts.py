"""What becomes of the Chinese when the English changes."""

import os
import time

import pytest
from docstrings.checkouts import OPS, replace, write_checkouts
from update.releases import PAGE, framework, function, page, update, written

from docpair.update.wording import is_cosmetic, is_same_code


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Sum the\nrows of x", "Sum the rows\nof ``x``."),
        ("Each spartial dimention.", "Each spatial dimension."),
        ("The dtype of :attr:`x`.", "The data type of `x`."),
        ("It need a tensor.", "It needs a Tensor."),
        ("One of in32, in64.", "One of int32, int64."),
        ("See `the guide <a.html>`_.", "See `the guide <b.html>`_."),
        ("It can not be empty.", "It cannot be empty."),
    ],
)
def test_reflowing_markup_and_spelling_are_cosmetic(old, new):
    assert is_cosmetic(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("At most 6 axes.", "At most 8 axes."),
        ("Use 1.", "Use -1."),
        ("Use 1e-5.", "Use 1e-6."),
        ("It is sorted.", "It is not sorted."),
        ("It should be set.", "It shouldn't be set."),
        ("A negative number.", "A nonnegative number."),
        ("In increasing order.", "In decreasing order."),
        ("The maximum.", "The minimum."),
        ("The variable.", "The variance."),
        ("A contiguous block.", "A continuous block."),
        ("Use 'floor'.", "Use 'flor'."),
        ("Use 'same'.", "Use 'SAME'."),
        ("In [0, 1).", "In [0, 1]."),
        ("Of shape [1, 2].", "Of shape [12]."),
        ("If x > 0.", "If x >= 0."),
        ("x and y.", "x or y."),
        ("Of int8.", "Of uint8."),
        ("If True.", "If False."),
        ("Sum it.", "Sum it. It is copied."),
    ],
)
def test_a_number_a_negation_a_value_or_a_new_sentence_never_is(old, new):
    assert not is_cosmetic(old, new)
    assert not is_cosmetic(new, old)


def test_a_formula_is_compared_sign_for_sign():
    assert is_same_code(r"\frac{a}{b} + x^{2}", "\frac{a}{b}+x^2")
    assert not is_same_code("(a + b) c", "a + b c")
    assert not is_same_code("a x", "x")


def flip(summary="Flip it.", x="The input.", rest=""):
    return function("flip(x)", f"{summary}\n\nArgs:\n    x (Tensor): {x}\n{rest}")


def flip_page(summary="翻转。", x="输入。", tail=""):
    return page("flip(x)", f"**x** (Tensor) - {x}", summary=summary, tail=tail)


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("A 1-D Tensor of sums.", "Tensor, A 1-D Tensor of sums.", "cosmetic"),
        ("out (Tensor): The sums.", "Tensor: The sums.", "cosmetic"),
        ("NoneType: None", "None", "cosmetic"),
        ("Tensor: one for each ``aixs``.", "Tensor: one for each ``axis``.", "cosmetic"),
        ("The sums.", "Tensor: The sums.", "text"),
        ("Tensor: a list of Tensor.", "list: a list of Tensor.", "text"),
        ("A list of Tensor.", "Tensor, A list of Tensor.", "text"),
        ("A Tensor or a list.", "Tensor: A Tensor or a list.", "text"),
        ("min (Tensor): The value.", "max (Tensor): The value.", "text"),
        ("Tensor: one for each ``axes``.", "Tensor: one for each ``axis``.", "text"),
    ],
)
def test_a_type_that_is_said_twice_and_a_slip_in_a_parameters_name_are_cosmetic(project, old, new, kind):
    for folder, text in (("old", old), ("new", new)):
        framework(project, folder, function("flip(axis)", f"Flip it.\n\nReturns:\n    {text}"))
    project.write(PAGE, page("flip(axis)", tail="\n返回\n::::\nTensor，各行之和。\n"))

    assert [change["kind"] for change in update(project, "--format", "json").json["changes"]] == [kind]


@pytest.mark.parametrize(
    ("module", "old", "new", "kind"),
    [
        ("device/cuda", "The size of GPU memory.", "The size of memory.", "cosmetic"),
        ("device/xpu", "The size of memory.", "The size of XPU memory.", "cosmetic"),
        ("device/xpu", "The size of GPU memory.", "The size of memory.", "text"),
        ("device/cuda", "The size of GPU memory.", "The size of host memory.", "text"),
        ("device/cuda", "From CPU to GPU memory.", "From CPU to memory.", "text"),
        ("device/cuda", "It works only in GPU.", "It works.", "text"),
        ("nn", "The size of GPU memory.", "The size of memory.", "text"),
    ],
)
def test_the_device_that_a_module_is_named_for_goes_without_saying(project, module, old, new, kind):
    for folder, text in (("old", old), ("new", new)):
        framework(project, folder)
        project.write(f"{folder}/paddle/{module}/__init__.py", "__all__ = ['used']" + function("used()", text))
    name = module.replace("/", ".")
    project.write(f"docs/api/paddle/{module}/used_cn.rst", page(f"{name}.used()", summary="显存的大小。"))

    assert [change["kind"] for change in update(project, "--format", "json").json["changes"]] == [kind]


CASES = {
    "a new sentence": (flip(), flip("Flip it. It is a view."), flip_page(), flip_page("翻转。【待翻译】It is a view.")),
    "a new sentence goes before the aliases": (
        flip(),
        flip(x="The input. It is dense."),
        flip_page(x="输入。别名 ``input``。"),
        flip_page(x="输入。【待翻译】It is dense. 别名 ``input``。"),
    ),
    "a rewritten passage": (
        flip(x="Of at most 6 axes."),
        flip(x="Of at most 8 axes."),
        flip_page(x="至多 6 维。"),
        flip_page(x="【待更新】至多 6 维。【新英文】Of at most 8 axes.【/待更新】"),
    ),
    "a value that the page has already": (
        flip(x="Of at most 6 axes."),
        flip(x="Of at most 8 axes."),
        flip_page(x="至多 8 维。"),
        flip_page(x="至多 8 维。"),
    ),
    "a list of data types that shrinks to one name": (
        flip(x="The data type is float16 or float32."),
        flip(x="The data type is float16."),
        flip_page(x="数据类型可以是 float16 或 float32。"),
        flip_page(x="【待更新】数据类型可以是 float16 或 float32。【新英文】The data type is float16.【/待更新】"),
    ),
    "a class goes that the page never had": (
        flip(x="A Tensor or SelectedRows of any rank."),
        flip(x="A Tensor of any rank."),
        flip_page(x="任意维的 Tensor。"),
        flip_page(x="任意维的 Tensor。"),
    ),
    "a class goes that the page has": (
        flip(x="A Tensor or SelectedRows."),
        flip(x="A Tensor."),
        flip_page(x="Tensor 或 selected rows。"),
        flip_page(x="【待更新】Tensor 或 selected rows。【新英文】A Tensor.【/待更新】"),
    ),
    "a new note": (
        flip(),
        flip("Flip it.\n\nNote:\n    It is slow."),
        flip_page(),
        flip_page("翻转。\n\n.. note::\n\n    【待翻译】It is slow."),
    ),
    "a note that went": (
        flip("Flip it.\n\nNote:\n    It needs CUDA 11."),
        flip(),
        flip_page("翻转。\n\n.. note::\n    需要 CUDA 11。"),
        flip_page("翻转。\n\n.. note::\n    【待更新】需要 CUDA 11。【新英文】【/待更新】"),
    ),
    "a new section on the result": (
        flip(),
        flip(rest="\nReturns:\n    The flipped tensor."),
        flip_page(),
        flip_page(tail="\n返回\n:::::::::\n\n【待翻译】The flipped tensor.\n"),
    ),
    "a formula": (
        flip("Flip it.\n\n.. math::\n\n    y = 1 + x"),
        flip("Flip it.\n\n.. math::\n\n    y = 1 - x"),
        flip_page("翻转。\n\n.. math::\n    y = 1 + x"),
        flip_page("翻转。\n\n.. math::\n    y = 1 - x"),
    ),
    "data types, in the page's style and with its own": (
        flip(x="Its data type is float16, float32 or int32."),
        flip(x="Its data type is float32, int32 or int64."),
        flip_page(x="数据类型为 ``bool``、``float16``、``float32`` 或 ``int32``。"),
        flip_page(x="数据类型为 ``bool``、``float32``、``int32`` 或 ``int64``。"),
    ),
    "a type": (
        flip(),
        flip().replace("(Tensor)", "(Tensor or float)"),
        flip_page(),
        flip_page().replace("(Tensor)", "(Tensor|float)"),
    ),
    "a result where there was none": (
        flip(),
        flip(rest="\nReturns:\n    The layer."),
        flip_page(tail="\n返回\n::::\n无。\n"),
        flip_page(tail="\n返回\n::::\n【待更新】无。【新英文】The layer.【/待更新】\n"),
    ),
    "one sentence of two": (
        flip(x="The shape of ``y`` is kept. It has at most 6 axes."),
        flip(x="The shape of ``y`` is kept. It has at most 8 axes."),
        flip_page(x="保留 ``y`` 的形状。至多有 6 个轴。默认值为 None。"),
        flip_page(
            x="保留 ``y`` 的形状。【待更新】至多有 6 个轴。【新英文】It has at most 8 axes.【/待更新】默认值为 None。"
        ),
    ),
    "one item of a list": (
        flip(x="The input:\n\n        - If 1-D, it is a vector of 3 numbers.\n        - If 2-D, it is a matrix."),
        flip(x="The input:\n\n        - If 1-D, it is a vector of 4 numbers.\n        - If 2-D, it is a matrix."),
        flip_page(x="输入：\n\n      - 若为 1-D，是 3 个数的向量。\n      - 若为 2-D，是矩阵。"),
        flip_page(
            x="输入：\n\n      - 【待更新】若为 1-D，是 3 个数的向量。"
            "【新英文】If 1-D, it is a vector of 4 numbers.【/待更新】"
            "\n      - 若为 2-D，是矩阵。"
        ),
    ),
    "a mark that still waits": (
        flip(x="Of at most 6 axes."),
        flip(x="Of at most 8 axes."),
        flip_page(x="【待翻译】Of at most 6 axes."),
        flip_page(x="【待翻译】Of at most 8 axes."),
    ),
    "a cosmetic change": (flip("Flip teh\ntensor"), flip("Flip the ``tensor``."), flip_page(), flip_page()),
}


@pytest.mark.parametrize("case", CASES)
def test_write(project, case):
    old, new, before, after = CASES[case]

    assert written(project, old, new, before) == after


def test_a_passage_edited_since_the_last_commit_is_not_marked_again(project):
    framework(project, "old", flip("Flip it.", "A dense input."))
    framework(project, "new", flip("Flip it twice.\n\nNote:\n    It is slow.", "A sparse input."))
    project.write(PAGE, flip_page(x="稠密的输入。"))
    project.git("init")
    project.git("add", "docs")
    project.git("commit", "-m", "Start")
    translated = "翻转两次。\n\n.. note::\n\n    很慢。"
    project.write(PAGE, flip_page(translated, "稠密的输入。"))

    update(project, "--write")

    assert project.read(PAGE) == flip_page(translated, "【待更新】稠密的输入。【新英文】A sparse input.【/待更新】")
    assert project.run("check", "--select", "untranslated").exit_code == 1


def test_a_committed_translation_is_not_marked_until_the_english_changes_again(tmp_path, monkeypatch):
    paddle, docs = write_checkouts(tmp_path)
    page, start = "docs/api/paddle/flip_cn.rst", int(time.time())

    def commit(checkout, minute):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{start + 60 * minute} +0000")
        checkout.git("init")
        checkout.git("add", ".")
        checkout.git("commit", "-m", "Change")

    def rewrite_the_english(old, new, minute):
        replace(paddle, OPS, (old, new))
        os.utime(paddle.root / OPS, (start + 60 * minute,) * 2)

    def is_out_of_date():
        review = paddle.run("review", "--base", "HEAD", "--docs", docs.root, "--lang", "en").out
        diff = docs.run("update", "--from", "HEAD", "--source", paddle.root, "--diff").out
        return "flip_cn.rst" in review, "【待更新】" in diff

    commit(paddle, 0)
    commit(docs, 0)
    rewrite_the_english("The axis to flip on.", "The dimension whose order is reversed.", 1)
    assert is_out_of_date() == (True, True)

    replace(docs, page, ("需要翻转的轴。", "顺序被反转的维度。"))
    commit(docs, 2)
    assert is_out_of_date() == (False, False)

    rewrite_the_english("whose order is reversed", "that is never copied", 3)
    assert is_out_of_date() == (True, True)
