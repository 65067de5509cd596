"""What a docstring gets wrong, or says twice, does not reach the draft."""

import pytest
from author.test_pages import FLIP, MARK, faults, framework, function, items, new
from author.test_wording import draft
from overview.checkout import page


def item(project, signature, description):
    draft(project, f"flip({signature})", f"Flip.\n\nArgs:\n    rank (int): {description}")
    return items(project)[0].partition(") - ")[2].replace(MARK, "")


def test_a_class_quotes_the_description_of_its_base_and_takes_nothing_else(project):
    docstring = "Any layer.\n\nArgs:\n    bits (int): Of the base.\n\n"
    docstring += "Examples:\n    .. code-block:: python\n\n        >>> Base()"
    base = function("Base", docstring).replace("def", "class", 1)
    framework(project, base, "class flip(Base):\n    def __init__(self, bits=8): ...\n")

    new(project, "paddle.flip")

    text = project.read(FLIP)
    assert f"其基类的说明如下：\n\n{MARK}Any layer." in text and "Of the base" not in text
    assert text.count("英文文档中没有说明") == 2
    assert "COPY-FROM" not in text and faults(project, FLIP) == []


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("By default, paddings will be 0.", "默认值为 0。"),
        ("For default, it will be [0, 0].", "默认值为 0。"),
        ("Rank0 is used by default.", "默认值为 0。"),
        ("Rank 0 is used by default.", "默认值为 0。"),
        ("By default, it is the last one.", "By default, it is the last one. 默认值为 0。"),
        ("For default, it will be [0, 1].", "For default, it will be [0, 1]. 默认值为 0。"),
    ],
)
def test_a_default_is_said_once(project, said, left):
    assert item(project, "rank=0", f"Who saves. {said}") == f"Who saves. {left}"


@pytest.mark.parametrize(
    "said", ["Who saves, default is None, which means all.", "Who saves. Default: None, meaning all."]
)
def test_a_required_parameter_has_no_default(project, said):
    assert item(project, "rank", said) == "Who saves. None means all."


def test_a_bare_name_in_a_list_is_code(project):
    draft(project, "flip()", "Flip.\n\nOverride these:\n\n* _turn\n* _turn_back (optional)\n* Others")

    assert f"- ``_turn``\n\n- ``_turn_back`` （可选）\n\n- {MARK}Others." in project.read(FLIP)


def test_needless_backslashes_are_dropped(project):
    text = draft(project, "flip()", r"Flip `[num\_head, 2]` with :math:`\\ast` and :math:`a\_b \\ c`.")

    assert r"``[num_head, 2]`` with :math:`\ast` and :math:`a\_b \\ c`" in text


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("Flip :attr:`input` and `input`.", "Flip ``x`` and ``x``."),
        ("It has the same size as input.", "It has the same size as ``x``."),
        ("It is on input's device.", "It is on ``x``'s device."),
        ("It takes a Tensor as input.", None),
        ("It has the same size as input images.", None),
        ("It is on the input's device.", None),
    ],
)
def test_an_old_name_gives_way_to_the_declared_one(project, said, written):
    text = draft(project, "flip(x)", f"{said}\n\nArgs:\n    input (Tensor): It.")

    assert f"\n{written or said}\n" in text


def test_no_name_is_changed_on_a_guess(project):
    docstring = "Flip ``a``.\n\nArgs:\n    a (Tensor): One.\n    b (Tensor): Another."

    assert "Flip ``a``." in draft(project, "flip(x)", docstring)


@pytest.mark.parametrize(("chinese", "is_reused"), [("卷积核", True), ("卷积核（卷积核）", False)])
def test_chinese_that_explains_a_word_by_itself_is_not_reused(project, chinese, is_reused):
    docstring = "Do it.\n\nArgs:\n    x (Tensor): The convolution kernel (filter)."
    framework(project, function("roll(x)", docstring), function("flip(x)", docstring))
    page(project, "paddle.roll", f"滚。\n\n参数\n::::\n\n- **x** (Tensor) - {chinese}。", "x")

    new(project, "paddle.flip")

    assert ("卷积核" in project.read(FLIP)) == is_reused


def test_the_usual_words_on_a_name_are_not_added_to_the_house_form(project):
    said = "Please refer to :ref:`api_guide_Name`. Usually name is no nset and None by default."
    framework(project, function("flip(name=None)", f"Flip.\n\nArgs:\n    name (str): {said}"))

    new(project, "paddle.flip")

    assert items(project)[0].endswith("一般无需设置，默认值为 None。")


def test_the_word_default_is_not_always_a_default(project):
    said = "It gets the global default dtype."

    assert item(project, "rank", said) == said


def test_what_none_stands_for_is_no_second_default(project):
    assert item(project, "rank=None", "Who saves. Default: 0.") == "Who saves. 默认值为 None，此时取 0。"


@pytest.mark.parametrize(("result", "is_usual"), [("Tensor", True), ("int", False)])
def test_the_usual_device_is_that_of_a_returned_tensor(project, result, is_usual):
    assert ("返回的 Tensor" in draft(project, f"flip(device=None) -> {result}", "Flip.")) == is_usual


def test_an_example_without_a_directive_stands_on_the_page(project):
    text = draft(project, "flip()", "Flip.\n\nExample:\n\n    >>> a = 1\n\n    >>> a\n    1\n\nNote:\n    Slow.")

    assert text.endswith(".. code-block:: python\n\n    >>> a = 1\n\n    >>> a\n    1\n")
