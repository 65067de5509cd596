"""What the code tells where a docstring is silent or wrong, and what the author is told of it."""

from textwrap import indent

import pytest
from author.test_pages import FLIP, MARK, faults, framework, function, items, new
from author.test_wording import draft
from overview.checkout import page

UNWRITTEN = "英文文档中没有说明，请补写。"


def told(project, name="paddle.flip"):
    return new(project, name, "--diff", "--force").err


def result(text):
    return text.partition("返回\n::::::::::::\n\n")[2].strip()


@pytest.mark.parametrize(
    ("annotation", "said", "written"),
    [
        (" -> Tensor", "", f"Tensor，{UNWRITTEN}"),
        (" -> None", "", "无。"),
        ("", "Tensor", f"Tensor，{UNWRITTEN}"),
        ("", "This function does not return any value.", "无。"),
        ("", "out (Tensor): The flipped one.", "Tensor，The flipped one."),
        ("", "list[int]:The sizes.", "list[int]，The sizes."),
        (" -> Layer", "model: The wrapped one.", "Layer，The wrapped one."),
        (" -> Any", "What it gives.", "What it gives."),
        (" -> _ImageT", "What it gives.", "What it gives."),
        (" -> Generator[None, None, None]", "", UNWRITTEN),
        (" -> NoReturn", "", ""),
        (" -> Tensor", "A Tensor like the input.", "A Tensor like the input."),
        (" -> tuple[int, int]", "str: The version.", "tuple[int, int]，The version."),
        (" -> core.State", "Tensor: The state tensor.", f"core.State，{UNWRITTEN}"),
        (" -> tuple[Tensor, Tensor]", "Tensor|(a, b)", "tuple[Tensor, Tensor]，A tuple (a, b)."),
        ("", "low(float), count(int)", "low(float), count(int)."),
        ("", "y:\n    ids:", f"- **y** - {UNWRITTEN}\n- **ids** - {UNWRITTEN}"),
        ("", "- y (Tensor). One.\n    - n (int). Two.", "- **y** (Tensor) - One.\n- **n** (int) - Two."),
    ],
)
def test_the_result_has_its_true_type_and_some_words(project, annotation, said, written):
    docstring = f"Flip.\n\nReturns:\n    {said}" if said else "Flip."

    assert result(draft(project, f"flip(){annotation}", docstring)) == written


@pytest.mark.parametrize(
    ("body", "written"),
    [
        ("return 1", UNWRITTEN),
        ("yield", UNWRITTEN),
        ("def inner(): return 1\n    print(inner)", "无。"),
        ("raise NotImplementedError", ""),
    ],
)
def test_the_code_tells_whether_there_is_a_result(project, body, written):
    framework(project, function("flip()", "Flip.") + f"    {body}\n")

    new(project, "paddle.flip")

    assert result(project.read(FLIP).replace(MARK, "")) == written


@pytest.mark.parametrize(
    ("declared", "documented", "written"),
    [
        ("size: int = -1", "bool", "int"),
        ("size=0", "str", "int"),
        ("size: float = 1.0", "int", "int"),
        ("size: Sequence[int] = ()", "list|tuple", "list|tuple"),
        ("size=False", "int", "int"),
        ("size: _Size = 1", "", "str|int"),
        ("size=1", "_Size", "str|int"),
        ("size: Literal['a', 'b'] | None = None", "", "str"),
        ("size=0.5", "Float32", "float"),
        ("size=None", "paddle.CPUPlace()|int", "CPUPlace|int"),
    ],
)
def test_a_parameter_has_a_type_that_is_true_and_that_a_reader_knows(project, declared, documented, written):
    head = f"size ({documented})" if documented else "size"
    above = "_Size: TypeAlias = Union[\n    Literal['all'],  # or\n    int,\n]\n"

    draft(project, f"flip({declared})", f"Flip.\n\nArgs:\n    {head}: How much.", above)

    assert items(project)[0].startswith(f"- **size** ({written}，可选)")


def test_a_type_comes_from_namesakes_that_agree_or_is_asked_for(project):
    above = "def a(mask: Tensor, size: int): ...\ndef b(size: str): ...\n"

    draft(project, "flip(mask, size)", "Flip.", above)

    assert [item.partition(" - ")[0] for item in items(project)] == ["- **mask** (Tensor)", "- **size**"]
    assert f"{FLIP}: add the type of size" in told(project)


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("Flip from :attr:`start_axis`. It is quick.", f"{UNWRITTEN}It is quick."),
        ("Flip. It waits if async_op is True.", "Flip."),
        ("Flip. It waits if sync_op is True.", None),
        ("Flip. It waits if input_first is True.", None),
        ("Flip along ``axis`` of ``x``, below Rank(x).", "Flip along ``dim`` of ``input``, below Rank(input)."),
        ("Flip on ``gpu:x``, where ``x`` is a number.", None),
        ("Flip. TODO: make it quick.", "Flip."),
        ("**flip**\n\nTurn it over.", "Turn it over."),
        ("Description：\n    Turn it over.", "Turn it over."),
        ("Flip.\n\nIt has these members:", "Flip."),
        ("The equation is:\n\n.. math::\n\n    y = x", f"{UNWRITTEN}\n\nThe equation is:\n\n.. math::\n\n    y = x"),
        ("Flip.\n\n:math:`a = b`\n:math:`c = d`", "Flip.\n\n.. math::\n\n    a = b\n\n    c = d"),
        ("Flip.\n\n.. math::\n\n    a = b\n    c = d", "Flip.\n\n.. math::\n\n    a = b\n\n    c = d"),
        ("Flip.\n\n.. math::\n\n    a = b\n    + d", None),
        (
            "Flip.\n\n.. math::\n\n    a = b when b is given\n    a = 0 otherwise",
            "Flip.\n\nWhen b is given:\n\n.. math::\n\n    a = b\n\nOtherwise:\n\n.. math::\n\n    a = 0",
        ),
        ("Flip.\n\n.. math::\n\n    a = b where b is big", "Flip.\n\n.. math::\n\n    a = b\n\nwhere b is big."),
        ("**Flip layer**\n\nIt turns.", "Flip layer.\n\nIt turns."),
        ("Flip. It is\n\n.. math::\n\n    y = x", "Flip. It is:\n\n.. math::\n\n    y = x"),
        ("Flip.\nFIRST: at the head.\nLAST: at the tail.", "Flip.\n\n- FIRST: at the head.\n\n- LAST: at the tail."),
        ("Flip.\n\nExample:\n    Input:\n        any shape", "Flip.\n\n例如：\n\n- 输入：\n\n  any shape."),
        ("Flip.\n\nRaises:\n    ValueError: If empty.", "Flip."),
        ("Flip.\n\nAttributes:\n    size (int): How big.", "Flip.\n\n包含以下属性：\n\n- **size** (int) - How big."),
        ("Flip.\n\nkernel_size: ksize", "Flip.\n\n``kernel_size``：``ksize``"),
        ("Flip **from `a` on**.", "Flip from ``a`` on."),
        (
            "Flip so:\n\n.. code-block:: python\n\n    >>> y = x",
            "Flip so:\n\n.. code-block:: text\n\n    y = x",
        ),
        (
            "Flip.\n\nExample:\n\n.. code-block:: text\n\n    Case 1:\n      Given\n        x = 1",
            "Flip.\n\n例如：\n\n.. code-block:: text\n\n    示例 1：\n      给定：\n        x = 1",
        ),
        (
            "See `Intro`_ .\n\n.. _Intro: ../guides/tensor_en.html#english",
            "See `Intro <../../guides/tensor_cn.html>`__.",
        ),
    ],
)
def test_the_description_is_whole_and_about_this_api(project, said, written):
    project.write("docs/guides/tensor_cn.md", "# 张量\n")

    text = draft(project, "flip(input, dim, sync_op)", f"{said}\n\nArgs:\n    dim (int): It.")

    assert text.partition("sync_op)\n\n")[2].partition("\n\n参数\n")[0] == (written or said)


def test_what_is_left_out_is_told(project):
    draft(project, "flip()", "Flip. It waits if async_op is True.")

    said = told(project)

    assert f"{FLIP}: left out what the docstring says of async_op" in said
    assert f"{FLIP}: the docstring has no example" in said


def test_keys_become_items_wherever_their_rows_break(project):
    keys = "a_b (int): size of a. c (str): name of\n        the c.\n        d (bool): last."

    draft(project, "flip(config)", f"Flip.\n\nArgs:\n    config (dict): The keys:\n        {keys}")

    written = [item.replace(MARK, "") for item in items(project)[1:]]
    assert written == ["- **a_b** (int) - size of a.", "- **c** (str) - name of the c.", "- **d** (bool) - last."]


def test_a_default_in_words_tells_what_none_stands_for(project):
    draft(project, "flip(name=None)", "Flip.\n\nArgs:\n    name (str): Name of the run. Default: a random one")

    assert items(project)[0].endswith("Name of the run. Default: None, which means a random one.")


def test_no_text_goes_to_a_parameter_of_another_type(project):
    assert "data type" not in draft(project, "flip(size=8)", "Flip.\n\nArgs:\n    dtype (str): The data type.")


def test_a_class_has_its_public_name_and_the_docstring_of_its_constructor(project):
    inner = 'class Inner:\n    def __init__(self):\n        """An Inner turns things."""\n'
    project.write("framework/paddle/__init__.py", f"{inner}flip = Inner\n__all__ = ['flip']\n")

    new(project, "paddle.flip")

    assert "An flip turns things." in project.read(FLIP)


def test_each_example_keeps_the_sentence_that_leads_to_it(project):
    block = ".. code-block:: python\n\n    >>> a = 1\n"
    docstring = "Flip.\n\nExamples:\n    " + block.replace("\n    ", "\n        ") + f"\nOr the other way:\n\n{block}"

    text = draft(project, "flip()", docstring)

    assert text.endswith("COPY-FROM: paddle.flip:1\n\nOr the other way:\n\nCOPY-FROM: paddle.flip:2\n")


def test_a_block_with_no_code_has_a_number_as_in_the_official_build(project):
    leads = [("Forward:", "a = 1"), ("Skipped:", "# doctest: +SKIP"), ("Backward:", "a = -1")]
    blocks = (f"{lead}\n\n.. code-block:: python\n\n    >>> {code}\n" for lead, code in leads)
    text = draft(project, "flip()", "Flip.\n\nExamples:\n    Three ways.\n\n" + "\n".join(blocks))

    assert text.endswith("Forward:\n\nCOPY-FROM: paddle.flip:1\n\nBackward:\n\nCOPY-FROM: paddle.flip:3\n")
    assert "Skipped" not in text and "the official build finds no code in it" in told(project)
    assert faults(project, FLIP) == []


def test_call_parameters_and_what_an_example_writes_stay_out_of_the_description(project):
    calls = "Call parameters:\n    x (Tensor): The one.\n\n    y (Tensor): The other.\n\n"
    example = "Examples:\n    .. code-block:: python\n\n        >>> flip(1)\n\nOutputs:\n    Two files."

    text = draft(project, "flip(dim)", f"Flip.\n\nArgs:\n    dim (int): It.\n\n{calls}{example}")

    assert "Flip.\n\n参数\n" in text
    assert (
        "It.\n\n调用参数\n::::::::::::\n\n    - **x** (Tensor) - The one.\n    - **y** (Tensor) - The other.\n" in text
    )
    assert text.endswith("COPY-FROM: paddle.flip\n\n- 输出：\n\n  Two files.\n")
    assert faults(project, FLIP) == []


@pytest.mark.parametrize(
    ("body", "is_listed"),
    [("print(more.get('mode'))", False), ("print(more['stale'])", True), ("print(more['mode'], **more)", True)],
)
def test_a_stale_parameter_is_no_key_of_kwargs_unless_the_code_may_read_it(project, body, is_listed):
    framework(project, function("flip(**more)", "Flip.\n\nArgs:\n    stale (int): Old.") + f"    {body}\n")

    result = new(project, "paddle.flip")

    assert ("**stale**" in project.read(FLIP)) == is_listed == ("left out stale" not in result.out + result.err)


@pytest.mark.parametrize(
    ("code", "written", "remark"),
    [
        ("flip(Paddle.roll(1))", "flip(paddle.roll(1))", "mended a slip"),
        ("paddle.old.flip(1)", "paddle.cost_model.flip(1)", "mended a slip"),
        ("flip(a, mesh)", "flip(a, mesh=mesh)", "mended a slip"),
        ("paddle.flip(1)", "paddle.cost_model.flip(1)", "mended a slip"),
        ("paddle.cost_model.flip(paddle.flip(1))", "paddle.cost_model.flip(paddle.flip(1))", ""),
        ("flip(time.time())", "import time\n    >>> flip(time.time())", "mended a slip"),
        ("time = a; flip(time.sum())", "time = a; flip(time.sum())", ""),
        ("flip(1", None, "left out an example: it is not valid Python"),
        ("flip(paddle.gone(1))", None, "left out an example: it uses paddle.gone"),
        ("flip()", None, "left out an example: its call of flip does not fit"),
    ],
)
def test_an_example_on_the_page_can_run(project, code, written, remark):
    framework(project, function("roll(x)", "Roll."), function("flip(x)", "Another flip."))
    flip = function("flip(x, *, mesh=None)", f"Flip.\n\nExamples:\n    .. code-block:: python\n\n        >>> {code}")
    project.write("framework/paddle/cost_model/__init__.py", flip + "__all__ = ['flip']\n")
    path = "docs/api/paddle/cost_model/flip_cn.rst"

    said = new(project, "paddle.cost_model.flip").out

    assert project.read(path).partition(">>> ")[2].strip() == (written or "")
    assert remark in said and faults(project, path) == []


def test_a_function_that_depends_on_the_build_has_the_text_for_gpus(project):
    framework(project, function("roll(x)", "Roll."))
    imports = "if gpu:\n    from .cuda import peak\nelse:\n    from .cpu import peak\n__all__ = ['peak']\n"
    project.write("framework/paddle/device/__init__.py", imports)
    project.write("framework/paddle/device/cuda.py", function("peak()", "Return the peak."))
    project.write("framework/paddle/device/cpu.py", function("peak()", "Please reinstall."))

    new(project, "paddle.device.peak")

    text = project.read("docs/api/paddle/device/peak_cn.rst")
    assert "Return the peak." in text and "GPU 版本为准" in text


@pytest.mark.parametrize(
    ("english", "chinese", "written"),
    [
        ("The input tensor.", "输入张量。", "输入 Tensor。"),
        ("The input tensor. It spins.", "输入张量。它会转。", f"{MARK}The input tensor. It spins."),
        ("The input tensor.", "输入的 **张量**。", "输入的 Tensor。"),
        ("The input data.", "输入的 **数据**。", "输入的数据。"),
        ("The input tensor.", "其中，输入张量。", f"{MARK}The input tensor."),
    ],
)
def test_a_passage_is_reused_whole_and_in_house_words(project, english, chinese, written):
    docstring = f"Do it.\n\nArgs:\n    x (Tensor): {english}"
    framework(project, function("roll(x)", docstring), function("flip(x)", docstring))
    page(project, "paddle.roll", f"滚。\n\n参数\n::::\n\n- **x** (Tensor) - {chinese}", "x")

    new(project, "paddle.flip")

    assert items(project) == [f"- **x** (Tensor) - {written}"]


def test_compiled_code_takes_the_names_of_its_docstring(project):
    wait = function("wait(self, arg0: int)", "Wait.\n\nArgs:\n    event (int): What for.")
    overloads = (f"@typing.overload\ndef __init__(self{more}) -> None: ...\n" for more in ("", ", device: int = 0"))
    body = '"""A stream.\n\nArgs:\n    device (int): Where.\n"""\n' + "".join(overloads) + wait
    project.write("framework/paddle/_typing/libs/libpaddle/__init__.pyi", "class flip:\n" + indent(body, "    "))
    project.write("framework/paddle/base/__init__.py", "")
    project.write("framework/paddle/__init__.py", "from .base.libpaddle import flip\n__all__ = ['flip']\n")

    new(project, "paddle.flip")

    assert "paddle.flip(device=0)\n" in project.read(FLIP) and "\nwait(event)\n" in project.read(FLIP)


def test_nothing_is_made_up_about_what_goes_by_position(project):
    docstring = '"""A weight.\n\nArgs:\n    frozen (bool): Fixed.\n"""\ndef __init__(self, *args, **kwargs): ...\n'
    framework(project, "class flip:\n" + indent(docstring, "    "))

    new(project, "paddle.flip")

    assert items(project)[0] == f"- **\\*args** - {MARK}{UNWRITTEN}" and faults(project, FLIP) == []


def test_a_second_name_declares_the_real_signature(project):
    overload = "@overload\ndef roll(args, name=None): ...\n"
    text = overload + function("roll(*args, **kwargs)", "Roll.") + "flip = roll\n__all__ = ['roll', 'flip']\n"
    project.write("framework/paddle/__init__.py", text)

    new(project, "--missing")

    assert "paddle.flip(*args, **kwargs)" in project.read(FLIP)


def test_none_stays_in_a_type_where_no_default_tells_of_it(project):
    listed = "Args:\n    x (Tensor|None): One.\n    y (Tensor): Two.\n    z (int|None, optional): Three."
    docstring = f"Flip.\n\n{listed}\n\nReturns:\n    Config | None: The settings."

    text = draft(project, "flip(x, y: Optional[Tensor], z=None)", docstring)

    assert [item.partition(" - ")[0] for item in items(project)] == [
        "- **x** (Tensor|None)", "- **y** (Tensor|None)", "- **z** (int，可选)",
    ]  # fmt: skip
    assert result(text) == "Config|None，The settings."


def test_the_other_signatures_of_a_compiled_class_are_told(project):
    ways = ("place, fast=False", "place, number=0, fast=False", "place", "arg0")
    stub = "".join(f"    @overload\n    def __init__(self, {way}): ...\n" for way in ways)
    docstring = "Flip.\n\n    Args:\n        place (str): Where.\n        number (int): Which.\n    "
    project.write("framework/paddle/core.pyi", f'class flip:\n    """{docstring}"""\n{stub}')
    project.write("framework/paddle/__init__.py", "from .core import flip\n__all__ = ['flip']\n")

    new(project, "paddle.flip")

    assert "flip(place, number=0, fast=False)\n" in project.read(FLIP)
    assert "也可以这样调用：``flip(place, fast=False)``。" in project.read(FLIP)
