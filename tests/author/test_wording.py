import pytest
from author.test_pages import FLIP, MARK, faults, framework, function, items, new
from overview.checkout import page

from docpair.pairing.equivalents import says_the_same
from docpair.rules.writing.type_names import type_name


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("输入 Tensor 的形状", "The shape of the input tensor"),
        ("如果为 None，则不执行偏置加法", "If it is None, no bias addition would be performed"),
        ("输出的数据类型与输入相同", "The output has the same data type as the input"),
        ("每个频带的权重", "The weight of each band"),
    ],
)
def test_a_translation_says_the_same(chinese, english):
    assert says_the_same(chinese, english, chinese)


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("泊松分布的随机数", "Random numbers"),
        ("线性变换层输入单元的数目", "The number of input units"),
        ("正变换输入的形状", "The input shape"),
        ("被除数", "The input data"),
        ("输入的 Tensor", "An N-D Tensor"),
        ("分配的显存大小", "The size of allocated memory"),
        ("数据类型必须相同", "The shape and data type must be the same"),
        ("是否保留梯度", "Whether not to keep the gradient of the input"),
        ("保留梯度", "Do not keep the gradient"),
        ("最小的索引", "The largest index"),
        ("不能小于 0", "Cannot be greater than 0"),
        ("要求 :math:`x < 0`", "Requires :math:`x <= 0`"),
        ("对于每个输入 X", "For each input :math:`x`"),
        ("paddle.device.Stream，设备的 stream", "Stream: The stream to the device"),
        ("轴为 1", "The axis is -1"),
    ],
)
def test_chinese_that_says_more_less_or_other_is_told(chinese, english):
    assert not says_the_same(chinese, english, chinese)


def test_an_unknown_word_that_is_the_subject_of_its_page_is_not_trusted():
    assert not says_the_same("伽马分布的形状", "The shape of the beta distribution", "伽马分布。\n伽马分布的形状")


@pytest.mark.parametrize("flags", [[], ["--diff"]])
def test_the_author_is_told_what_was_reused(project, flags):
    docstring = "Do it.\n\nArgs:\n    x (Tensor): What to turn.\n    axis (int): The index of the axis."
    framework(project, function("roll(x, axis)", docstring), function("flip(x, axis)", docstring))
    other = page(
        project,
        "paddle.roll",
        "滚。\n\n参数\n::::\n\n- **x** (Tensor) - 滚动的球。\n- **axis** (int) - 轴的索引。",
        "x, axis",
    )

    result = new(project, "paddle.flip", *flags)
    new(project, "paddle.flip", "--force")

    here = project.read(FLIP).splitlines().index("    - **axis** (int) - 轴的索引。") + 1
    there = other.read_text(encoding="utf-8").splitlines().index("- **axis** (int) - 轴的索引。") + 1
    told = [line.strip() for line in (result.err if flags else result.out).splitlines() if "reused" in line]
    assert told == [f"{FLIP}:{here}: Chinese reused from docs/api/paddle/roll_cn.rst:{there}"]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("tuple|list|Tensor|variable number of arguments", "tuple|list|Tensor"),
        ("str | None", "str"),
        ("None|int", "int"),
        ("Tenosr|Tensos|Sensor", "Tensor|Sensor"),
        ("Optional[string]", "str"),
        ("Tensor or list of Tensors", "Tensor|list[Tensor]"),
        ("sequence of ints|None", "Sequence[int]"),
        ("Scalar|0-D Tensor", "Scalar|Tensor"),
        ("list|tuple[InputSpec|Python built-in variable]", "list|tuple"),
        ("Dict[str, Tensor]", "dict[str, Tensor]"),
        ("bool = True", "bool"),
        ("Tensor｜Number", "Tensor|Number"),
        (":ref:`SortedKeys <api_paddle_profiler_SortedKeys>`", "SortedKeys"),
        ("paddle._typing.DTypeLike", "DTypeLike"),
        ("tuple|*shape", "tuple"),
    ],
)
def test_a_type_is_written_as_the_pages_do(written, shown):
    assert type_name(written) == shown


def draft(project, signature, docstring, above=""):
    framework(project, function(signature, docstring))
    file = project.root / "framework/paddle/__init__.py"
    file.write_text(above + file.read_text(encoding="utf-8"), encoding="utf-8")
    new(project, "paddle.flip")
    assert faults(project, FLIP) == []
    return project.read(FLIP).replace(MARK, "")


@pytest.mark.parametrize(
    ("talk", "left"),
    [
        ("The figure below shows a case. Rows are red.", "Flip an image."),
        ("It is quick. The following diagram illustrates it.", "Flip an image.\n\nIt is quick."),
        ("The result is shown as below:", "Flip an image."),
        ("As shown in the figure, rows swap.", "Flip an image.\n\nFor example, rows swap."),
    ],
)
def test_a_dropped_picture_is_not_spoken_of(project, talk, left):
    text = draft(project, "flip()", f"Flip an image.\n\n{talk}\n\n.. image:: https://example.org/a.png\n")

    assert text.endswith(f"paddle.flip()\n\n{left}\n")


def test_a_private_default_is_not_shown(project):
    above = "import datetime\n_WAIT = datetime.timedelta(1)\n_TRIES = 3\n"

    text = draft(project, "flip(wait=_WAIT, tries=_TRIES)", "Flip.", above)

    assert "paddle.flip(wait=..., tries=3)" in text
    assert "_WAIT" not in text and "默认值为 3。" in text


def test_keys_are_listed_below_the_parameter_that_takes_them(project):
    draft(project, "flip(x, *args, out=None, **kwargs)", "Flip.\n\nArgs:\n    x (int): It.\n    dim (int): Where.")

    names = [item.split("** ")[0][4:].replace("\\", "") for item in items(project)]
    assert names == ["x", "*args", "out", "**kwargs", "dim"]
    assert "\n      - **dim**" in project.read(FLIP)


def test_lists_stay_lists(project):
    docstring = """Flip.

1. Cut it.
2. Turn it
over.

Args:
    mode (int): One of these:
        1. Fast.
        2. Slow.
        Default: 1.

Returns:
    tuple:
        - out (Tensor): The result.
        - count (int): How many."""

    text = draft(project, "flip(mode=1)", docstring)

    assert "\n1. Cut it.\n\n2. Turn it over.\n" in text
    assert "One of these:\n\n      1. Fast.\n\n      2. Slow.\n\n      默认值为 1。\n" in text
    assert "\ntuple，包含：\n\n- **out** (Tensor) - The result.\n- **count** (int) - How many.\n" in text


def test_the_help_has_examples_and_the_source(project):
    shown = project.run("new", "page", "--help").out

    assert "--source PATH" in shown and "docpair new page --missing" in shown
