"""A declaration and its list change together."""

import pytest
from update.releases import PAGE, framework, function, page, update, written

X, AXIS = "**x** (Tensor) - 输入。", "**axis** (int，可选) - 轴。默认值为 0。"
OUT = "**out** (Tensor，可选) - 输出 Tensor。若不为 None，计算结果将写入该 Tensor。默认值为 None。"
KEYWORDS = "\n关键字参数\n::::::::::\n    - {}\n"
RULES = "signature-mismatch,params-mismatch,missing-alias,wrong-default,optional-marker,missing-default"


def args(**texts):
    return "Flip.\n\nArgs:\n" + "".join(f"    {name} (int): {text}\n" for name, text in texts.items())


def check(project, *options):
    return project.run("check", "--source", "new", "--select", RULES, "--format", "json", *options).json["findings"]


CASES = {
    "a keyword-only parameter": (
        function("flip(x)"),
        function("flip(x, *, out=None)"),
        page("flip(x)", X),
        page("flip(x, *, out=None)", X, tail=KEYWORDS.format(OUT)),
    ),
    "a parameter in the middle": (
        function("flip(x, axis=0)"),
        function("flip(x, n=1, axis=0)", args(n="How often.")),
        page("flip(x, axis=0)", X, AXIS),
        page("flip(x, n=1, axis=0)", X, "**n** (int，可选) - 【待翻译】How often. 默认值为 1。", AXIS),
    ),
    "the first parameter": (
        function("flip()"),
        function("flip(n)", args(n="How often.")),
        page("flip()", tail="\n返回\n:::::::::\n无。\n"),
        page(
            "flip(n)", tail="\n参数\n:::::::::\n\n    - **n** (int) - 【待翻译】How often.\n\n返回\n:::::::::\n无。\n"
        ),
    ),
    "one that became keyword-only": (
        function("flip(x, axis=0)"),
        function("flip(x, *, axis=0)"),
        page("flip(x, axis=0)", X, AXIS),
        page("flip(x, *, axis=0)", X, tail=KEYWORDS.format(AXIS)),
    ),
    "the order, with a nested list": (
        function("flip(x, axis=0, n=1)"),
        function("flip(x, n=1, axis=0)"),
        page("flip(x, axis=0, n=1)", X, AXIS + "\n\n      - 0：行。\n", "**n** (int，可选) - 默认为 1。"),
        page("flip(x, n=1, axis=0)", X, "**n** (int，可选) - 默认为 1。", AXIS + "\n\n      - 0：行。"),
    ),
    "a rename": (
        function("flip(x, axis=0)", args(axis="The axis to flip along.")),
        function("flip(x, dim=0)", args(dim="The axis to flip along.")),
        page("flip(x, axis=0)", X, AXIS, summary="沿 ``axis`` 翻转。"),
        page("flip(x, dim=0)", X, AXIS.replace("axis", "dim"), summary="沿 ``dim`` 翻转。"),
    ),
    "a removal": (
        function("flip(x, axis=0)"),
        function("flip(x)"),
        page("flip(x, axis=0)", X, AXIS, tail="\n.. note::\n    注意。\n"),
        page("flip(x)", X, tail="\n.. note::\n    注意。\n"),
    ),
    "a default that changes, one that comes and one that goes": (
        function("flip(x, n=1, axis=0)"),
        function("flip(x, n, axis=-1)"),
        page("flip(x, n=1, axis=0)", X, "**n** (int，可选) - 次数，默认为 1。", AXIS),
        page("flip(x, n, axis=-1)", X, "**n** (int) - 次数。", AXIS.replace("0", "-1")),
    ),
    "a new default": (
        function("flip(x)"),
        function("flip(x=None)"),
        page("flip(x)", X),
        page("flip(x=None)", "**x** (Tensor，可选) - 输入。默认值为 None。"),
    ),
    "a new default for an item that says optional in English": (
        function("flip(n)"),
        function("flip(n=1)"),
        page("flip(n)", "**n** (int, optional) - 次数。"),
        page("flip(n=1)", "**n** (int，可选) - 次数。默认值为 1。"),
    ),
    "an item under a name that becomes an alias": (
        function("flip(x)"),
        function("flip(x)", decorator="@param_one_alias(['x', 'input'])"),
        page("flip(x)", "**input** (Tensor) - 输入。"),
        page("flip(x)", X + "别名 ``input``。"),
    ),
    "aliases": (
        function("flip(x, axis=0)"),
        function("flip(x, axis=0)", decorator="@param_two_alias(['x', 'input'], ['axis', 'dim', 'dims'])"),
        page("flip(x, axis=0)", X, AXIS),
        page("flip(x, axis=0)", X + "别名 ``input``。", AXIS + "别名 ``dim`` 或 ``dims``。"),
    ),
    "a second name's page": (
        function("flip(x)"),
        function("flip(x, *, out=None)", decorator="@param_one_alias(['x', 'input'])"),
        page("flip(x)", summary="``reverse`` 的别名，请参考 :ref:`cn_api_paddle_reverse`。"),
        page("flip(x, *, out=None)", summary="``reverse`` 的别名，请参考 :ref:`cn_api_paddle_reverse`。"),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_update_and_the_fix_make_the_same_whole_repair(project, case):
    old, new, before, after = CASES[case]

    assert written(project, old, new, before) == after

    project.write(PAGE, before)
    assert check(project, "--fix", "--unsafe-fixes") == []
    assert project.read(PAGE) == after


def test_a_rename_leaves_the_same_word_in_ordinary_prose(project):
    old, new = (function(f"flip({name})", args(**{name: "Which one."})) for name in ("index", "place"))
    text = "设备 index，每个 index 一张卡，index 文件列出它们。若 {0} < 0，则取 R + {0}，见 ``{0}``。"
    text += "翻转 {0} 指定的行，超过 {0} 的不变。"

    before, after = (page(f"flip({name})", f"**{name}** (int) - {text.format(name)}") for name in ("index", "place"))

    assert written(project, old, new, before) == after


def test_an_item_under_an_alias_is_told_its_name_and_a_note_on_the_alias_stays(project):
    framework(project, "new", function("flip(x)", decorator="@param_one_alias(['x', 'input'])"))
    note = "翻转。\n\n.. note::\n\n    别名支持：参数名 ``input`` 可替代 ``x``。"
    project.write(PAGE, page("flip(x)", "**input** (Tensor) - 输入。", summary=note))

    assert [finding["message"] for finding in check(project)] == ["In the declaration, input is named x"]
    assert check(project, "--fix", "--unsafe-fixes") == []
    assert note in project.read(PAGE)


def test_a_new_parameter_takes_its_true_place_before_one_that_only_the_page_has(project):
    ahead, new = "**ahead** (int，可选) - 默认为 1。", "**n** (int，可选) - 【待翻译】How often. 默认值为 1。"
    sources = function("flip(x)"), function("flip(x, n=1)", args(n="How often."))

    assert written(project, *sources, page("flip(x, ahead=1)", X, ahead)) == page(
        "flip(x, n=1, ahead=1)", X, new, ahead
    )


def test_a_moved_item_is_kept_apart_from_one_of_another_form(project):
    plain = "n (int) - 次数。"
    before = page("flip(x, axis, n)", X, "**axis** (int) - 轴。", tail=f"\n{plain}\n")

    after = written(project, function("flip(x, axis, n)"), function("flip(x, n, axis)"), before)

    assert after == page("flip(x, n, axis)", X, tail=f"\n{plain}\n\n    - **axis** (int) - 轴。\n")


def test_a_release_never_takes_a_parameter_away(project):
    framework(project, "new", function("flip(x, dim=0, *, out=None)"), version="3.0.0")
    project.write(PAGE, page("flip(x, axis=0)", X, AXIS))
    project.write("docs/api/paddle/roll_cn.rst", "")

    left = check(project, "--fix", "--unsafe-fixes")
    project.run("update", "--source", "new", "--write")

    assert project.read(PAGE) == page("flip(x, axis=0, *, out=None)", X, AXIS, tail=KEYWORDS.format(OUT))
    assert [finding["fix"] for finding in left if finding["path"] == PAGE] == [None, None]


@pytest.mark.parametrize(
    ("source", "message"),
    [("dim=0", "In the source, axis is named dim"), ("name=None", "The source has no axis, but name in its place")],
)
def test_a_parameter_with_another_default_is_not_called_a_new_name(project, source, message):
    framework(project, "new", function(f"flip(x, {source})"))
    project.write(PAGE, page("flip(x, axis=0)"))

    assert [finding["message"] for finding in check(project)] == [message]


def test_only_what_changed_is_touched(project):
    before = page("flip(x, axis=5, ahead=1)", X, "**axis** (int) - 轴")

    after = written(project, function("flip(x, axis=0)"), function("flip(x, axis=0, *, out=None)"), before)

    assert after == before.replace("ahead=1", "ahead=1, *, out=None") + KEYWORDS.format(OUT)


def test_another_parameter_in_the_same_place_does_not_inherit_the_chinese(project):
    old, new = (
        function("flip(x, axis=0)", args(axis="The axis.")),
        function("flip(x, seed=0)", args(seed="Seeds the generator.")),
    )

    after = written(project, old, new, page("flip(x, axis=0)", X, AXIS))

    assert after == page("flip(x, seed=0)", X, "**seed** (int，可选) - 【待翻译】Seeds the generator. 默认值为 0。")


def test_a_rename_that_only_its_place_speaks_for_is_marked_if_the_english_disagrees(project):
    framework(project, "new", function("flip(x, seed=0)", args(seed="Seeds the generator.")))
    project.write(PAGE, page("flip(x, axis=0)", X, AXIS))

    check(project, "--fix", "--unsafe-fixes")

    mark = "【待更新】轴。默认值为 0。【新英文】Seeds the generator.【/待更新】"
    assert project.read(PAGE) == page("flip(x, seed=0)", X, f"**seed** (int，可选) - {mark}")


def test_a_default_that_the_item_explains_is_marked_and_never_fixed(project):
    before = page("flip(axis=0)", "**axis** (int，可选) - 默认值为 0，即第一维。")
    old, new = (function(f"flip(axis={value})", args(axis=f"The axis. Default: {value}.")) for value in (0, -1))

    mark = "【待更新】默认值为 0，即第一维。【新英文】The axis. Default: -1.【/待更新】"
    assert written(project, old, new, before) == page("flip(axis=-1)", f"**axis** (int，可选) - {mark}")
    project.write(PAGE, before)
    assert [finding["fix"] for finding in check(project)] == [None, None]


def test_a_recurring_parameter_takes_the_wording_of_the_tree(project):
    usual = "Roll.\n\nArgs:\n    out (Tensor, optional): The output tensor. Default: None."
    theirs = "**out** (Tensor，可选) - 存放结果的 Tensor，默认值为 None。"
    project.write("docs/api/paddle/roll_cn.rst", page("roll(out=None)", theirs))
    roll = function("roll(out=None)", usual)

    after = written(
        project, function("flip(x)") + roll, function("flip(x, *, out=None)", usual) + roll, page("flip(x)", X)
    )

    assert after.endswith(KEYWORDS.format(theirs))


def test_a_method_keeps_its_own_layout(project):
    old = "class flip:\n    def run(self, x): ...\n"
    text = ".. py:class:: paddle.flip()\n\n方法\n::::\n{}\n{}\n\n"
    text += "**参数**\n\n  - **x** (Tensor) - 输入。\n{}\n**返回**\n无。\n"

    after = written(project, old, old.replace("x)", "x, *, out=None)"), text.format("run(x)", "'" * 6, ""))

    assert after == text.format("run(x, \\*, out=None)", "'" * 20, f"\n**关键字参数**\n\n  - {OUT}\n")


@pytest.mark.parametrize("body", ["x 是输入。\n", "    - **x** (Tensor) - 一。\n    - **x** (Tensor) - 二。\n"])
def test_a_list_that_cannot_be_read_is_reported_and_left_whole(project, body):
    framework(project, "old", function("flip(x)", "Flip."))
    framework(project, "new", function("flip(x, n=1)", "Flip. It copies."))
    before = page("flip(x)", tail=f"\n参数\n::::\n{body}")
    project.write(PAGE, before)

    result = update(project, "--write")

    assert (result.exit_code, project.read(PAGE)) == (1, before)
    assert f"{PAGE}:1: signature" in result.out
    assert "Left as it is" in result.out


def test_an_overload_hides_no_new_parameter(project):
    stub = function("flip(x, axis=...)", decorator="@overload")
    framework(project, "new", stub, function("flip(x, axis=0, *, out=None)"))
    project.write(PAGE, page("flip(x, axis=0)", X, AXIS))

    assert [finding["message"] for finding in check(project)] == ["The declaration lacks out, which the source has"]


@pytest.mark.parametrize(
    "source",
    [
        function("flip(x, axis=None, other=None)", "Flip.\n\nArgs:\n    x (Tensor|list): The input."),
        function("flip(x, *args, **kwargs)"),
        "".join(function(f"flip({way})", decorator="@overload") for way in ("x", "x, axis", "x, other"))
        + function("flip(*args, **kwargs)"),
    ],
)
def test_several_declarations_and_a_second_name_get_no_finding(project, source):
    framework(
        project,
        "new",
        source,
        function("reverse(x)", "Reverse.\n\nReturns:\n    Tensor.", "@param_one_alias(['x', 'input'])"),
    )
    ways = {"x": [X], "x, axis": [X, "**axis** (int) - 轴。"], "x, other": [X, "**other** (Tensor) - 另一个。"]}
    parts = (page(f"flip({way})", *items, tail="\n返回\n::::::::\nTensor。\n") for way, items in ways.items())
    project.write(PAGE, ".. _cn_api_paddle_flip:\n\nflip\n----\n\n" + "\n".join(parts))
    second = page("reverse(x)", summary="``flip`` 的别名，请参考 :ref:`cn_api_paddle_flip`。")
    project.write("docs/api/paddle/reverse_cn.rst", ".. _cn_api_paddle_reverse:\n\nreverse\n-------\n\n" + second)

    assert project.run("check", "--source", "new", "--ignore", "legend", "--format", "json").json["findings"] == []


def test_each_of_several_declarations_follows_the_change(project):
    def declarations(extra, keywords):
        ways = {"x": [X], "x, axis": [X, "**axis** (int) - 轴。"]}
        return "\n".join(page(f"flip({way}{extra})", *items, tail=keywords) for way, items in ways.items())

    old, new = function("flip(x, axis=None)"), function("flip(x, axis=None, *, out=None)")

    assert written(project, old, new, declarations("", "")) == declarations(", *, out=None", KEYWORDS.format(OUT))
