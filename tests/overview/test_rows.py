"""What `docpair overview --write` makes of missing rows."""

import pytest
from oracle.reader import read
from overview.checkout import HEAD, TOP, cells, overview, page, row, table


def repair(project, path=TOP):
    assert project.run("overview", "--write").exit_code == 0
    text = project.read(path)
    assert read(text.removeprefix("\ufeff"))[1] == []
    return text


@pytest.mark.parametrize(
    ("summary", "description"),
    [
        ("翻转元素。形状不变。", "翻转元素"),
        ('按 "same", 或 ``"a,b"`` 填充。', '按 "same"，或 ``"a,b"`` 填充'),
        ("把 ``a。b`` 拆开，\n再合并。其余不变。", "把 ``a。b`` 拆开，再合并"),
        ("逐元素取模，公式为：\n\n.. math::\n\n    x", "逐元素取模"),
        ("支持 `广播`_ 的加法。\n\n.. _广播: https://example.org", "支持 广播 的加法"),
        ("翻转Tensor的``axis``轴。", "翻转 Tensor 的 ``axis`` 轴"),
        ("与 :ref:`求和 <cn_gone>` 相反。", "与 求和 相反"),
        (".. note::\n    只用于 GPU。\n\n融合算子。", "融合算子"),
        ("【待翻译】Flip it, e.g. upside down. Then stop.", "【待翻译】Flip it, e.g. upside down"),
        ("指定规约的类型，必须是下述值之一：\n\n    SUM\n\n    MAX", "指定规约的类型"),
        ("根据以下公式对权重做归一化：\n\n.. math::\n\n    w", "对权重做归一化"),
        ("检查是否满足如下条件：\n\n.. math::\n    x < y", "检查是否满足如下条件：:math:`x < y`"),
        ("处理序列，其中每个样本序列的长度必须相等。", "处理序列，其中每个样本序列的长度必须相等"),
        (
            "参数\n::::\n\n- **x** (Tensor) - 输入。\n\n返回\n::::\n\nTensor，翻转后的结果。形状不变。",
            "返回翻转后的结果",
        ),
        ("返回\n::::\n\n无。", ""),
        ("推荐使用 nn.Flip。\n\n详情见 ``nn.Flip`` 。", ""),
        ("建议改用 ``paddle.roll`` 。翻转元素。", "翻转元素"),
        ("该 API 即将废弃。\n\n翻转元素。", "翻转元素"),
        ("该接口已在 2.0 版本被弃用，请使用 roll。翻转元素。", "翻转元素"),
        ("此 OP 仅支持 GPU。翻转元素。", "翻转元素"),
        ("论文参考：`Flip <https://example.org>`_\n\n翻转元素。", "翻转元素"),
        ("构建 ``Flip`` 类的一个可调用对象，具体用法参照示例。其中实现了翻转。", "实现了翻转"),
        ("请参见上文。\n\n返回\n::::\n\nTensor，数据类型与输入一致。", ""),
        ("构建 ``Flip`` 类的一个可调用对象，翻转元素。", "构建 ``Flip`` 类的一个可调用对象，翻转元素"),
        ("参考论文的做法实现的翻转。", "参考论文的做法实现的翻转"),
        ("推荐的增益值。", "推荐的增益值"),
        ("", ""),
        pytest.param(("没有句号" * 200 + "\n") * 30, "", id="endless"),
    ],
)
def test_the_description_is_the_first_sentence_made_sound(project, summary, description):
    page(project, "paddle.flip", summary)
    overview(project, table())

    last = repair(project).splitlines()[-1]

    assert cells(last) == [":ref:`paddle.flip <cn_api_paddle_flip>`", description]
    rules = {finding["rule"] for finding in project.run("check", TOP, "--format", "json").json["findings"]}
    assert rules <= {"untranslated"}


def test_a_row_goes_among_its_like(project):
    for name in ("max_pool1d", "max_pool2d"):
        page(project, f"paddle.{name}", "最大池化。", "x, kernel_size")
    for name in ("l1_loss", "mse_loss"):
        page(project, f"paddle.{name}", "计算损失。", "input, label")
    pools, losses = [row("paddle.max_pool1d")], [row("paddle.l1_loss")]
    overview(project, table(*pools, title="甲"), table(*losses, title="乙"))

    assert repair(project) == "\n".join(
        [
            table(*pools, row("paddle.max_pool2d", "最大池化"), title="甲"),
            table(*losses, row("paddle.mse_loss", "计算损失"), title="乙"),
        ]
    )


def test_a_page_that_says_nothing_is_described_as_its_namesake_is(project):
    page(project, "paddle.BasicBlock", "残差块。")
    page(project, "paddle.basic_block", "")
    overview(project, table(row("paddle.BasicBlock")))

    assert repair(project) == table(row("paddle.BasicBlock"), row("paddle.basic_block", "残差块"))


@pytest.mark.parametrize(("layer", "title"), [("paddle.Bar", "丙"), ("paddle.Qux", "丁")])
def test_a_function_goes_where_the_functions_of_its_layers_neighbours_are(project, layer, title):
    groups = {"甲": ["Ant", "Bee", "Bar"], "乙": ["Cow", "Dog", "Qux"], "丙": ["ant", "bee"], "丁": ["cow", "dog"]}
    for name in (name for names in groups.values() for name in names):
        page(project, f"paddle.{name}" if name.istitle() else f"paddle.f.{name}")
    page(project, layer.lower().replace(".", ".f."))
    rows = {key: [row(f"paddle.{'f.' * name.islower()}{name}") for name in names] for key, names in groups.items()}
    overview(project, *(table(*rows[key], title=key) for key in groups))

    [missing] = project.run("overview", "--format", "json").json["missing"]

    assert missing["table"]["title"] == title


@pytest.mark.parametrize(("text", "title"), [("每个进程都须调用。", "甲"), ("结果随机种子而定。", "乙")])
def test_the_text_below_the_summary_counts(project, text, title):
    for name, below in (("abs", "每个进程都须调用。"), ("cos", "结果随机种子而定。"), ("zip", text)):
        page(project, f"paddle.{name}", f"做一件事。\n\n返回\n::::\n\n{below}")
    overview(project, table(row("paddle.abs"), title="甲"), table(row("paddle.cos"), title="乙"))

    [missing] = project.run("overview", "--format", "json").json["missing"]

    assert (missing["table"]["title"], missing["runner_up"]) == (title, None)


def test_a_toss_up_is_reported_as_close(project):
    for name, summary in (("abs", "绝对值。"), ("cos", "余弦。"), ("zip", "打包。")):
        page(project, f"paddle.{name}", summary)
    overview(project, table(row("paddle.abs"), title="甲"), table(row("paddle.cos"), title="乙"))

    [missing] = project.run("overview", "--format", "json").json["missing"]

    assert {missing["table"]["title"], missing["runner_up"]["title"]} == {"甲", "乙"}
    assert "close" in project.run("overview").out


def test_a_row_follows_its_table_in_names_blanks_stops_and_order(project):
    def short(name, description="说明。"):
        return f'  ":ref:`{name}<cn_api_paddle_fft_{name}>`","{description}"\n'

    path, head = "docs/api/paddle/fft/Overview_cn.rst", HEAD.replace("    ", "  ") + "\n"
    for name in "abcdef":
        page(project, f"paddle.fft.{name}", "变换。")
    overview(project, head + "".join(map(short, "bcef")), path=path)

    rows = [short(name, "变换。") if name in "ad" else short(name) for name in "abcdef"]
    assert repair(project, path) == head + "".join(rows)


def test_an_empty_table_is_filled_and_a_table_of_other_things_is_not(project):
    page(project, "paddle.abs", "绝对值。")
    page(project, "paddle.einsum", "爱因斯坦求和。")
    operators = table('    "einsum", "求和"\n', title="算子")
    overview(project, operators, table(row("paddle.abs"), title="数学"), table(title="其他"))

    assert repair(project) == "\n".join(
        [operators, table(row("paddle.abs"), title="数学"), table(row("paddle.einsum", "爱因斯坦求和"), title="其他")]
    )


def test_an_overview_without_a_table_gets_one(project):
    page(project, "paddle.abs", "绝对值。")
    overview(project, "概览")

    assert repair(project) == "概览\n\n" + table(row("paddle.abs", "绝对值"))


@pytest.mark.parametrize("saved", [lambda text: "\ufeff" + text.replace("\n", "\r\n"), str.rstrip])
def test_a_file_stays_as_it_was_saved(project, saved):
    page(project, "paddle.abs")
    page(project, "paddle.cos", "余弦。")
    first = row("paddle.abs", "两行的\n    说明")
    overview(project, saved(table(first)))

    assert repair(project) == saved(table(first, row("paddle.cos", "余弦")))


def test_a_module_without_an_overview_gets_its_own(project):
    page(project, "paddle.abs")
    page(project, "paddle.lab.mix", "混合。")
    page(project, "paddle.lab.nn.Mixer", "混合层。")
    top = overview(project, ".. _cn_overview_lab:\n", table(row("paddle.abs")))
    path = "docs/api/paddle/lab/Overview_cn.rst"

    text = repair(project, path)

    assert row("paddle.lab.mix", "混合") in text and row("paddle.lab.nn.Mixer", "混合层") in text
    assert text.count("csv-table") == 2
    assert project.read(TOP) == top
    assert project.run("check", path, "--format", "json").json["findings"] == []


def test_a_module_that_the_top_overview_lists_stays_there(project):
    page(project, "paddle.lab.mix")
    page(project, "paddle.lab.stir", "搅拌。")
    overview(project, table(row("paddle.lab.mix")))

    assert repair(project) == table(row("paddle.lab.mix"), row("paddle.lab.stir", "搅拌"))


def test_a_cached_fix_follows_a_change_to_the_overview(project):
    for name in ("abs", "cos", "sin"):
        page(project, f"paddle.{name}")
    overview(project, table(row("paddle.abs")))
    command = ("check", "--select", "missing-overview-row", "--format", "json")
    before = project.run(*command).json

    overview(project, "引言。\n", table(row("paddle.abs", shown="abs")))

    assert project.run(*command).json == project.run(*command, "--no-cache").json != before


@pytest.mark.parametrize(
    ("others", "description"),
    [
        ({"paddle.nn.LayerNorm": "层归一化。"}, "层归一化"),
        (
            {"paddle.nn.LayerNorm1D": "处理序列，做归一化。", "paddle.nn.LayerNorm2D": "处理图像，做归一化。"},
            "做归一化",
        ),
        ({"paddle.nn.LayerNorm1D": "处理序列。", "paddle.layer_norm": "另一回事。"}, ""),
    ],
)
def test_a_function_that_only_points_to_its_layer_is_described_as_that_is(project, others, description):
    page(project, "paddle.nn.functional.layer_norm", "推荐使用 nn.LayerNorm。")
    for name, summary in others.items():
        page(project, name, summary)
    overview(project, table(*map(row, others)))

    assert cells(repair(project).splitlines()[-1])[1] == description


def test_an_api_that_the_source_lacks_gets_no_row(project):
    project.write("framework/paddle/__init__.py", "def flip(x): ...")
    for name in ("paddle.flip", "paddle.gone", "paddle.old.gone"):
        page(project, name)
    overview(project, table())
    source = ("--source", "framework")

    found = project.run("check", *source, "--select", "overview", "--format", "json").json["findings"]
    written = project.run("overview", *source, "--write")
    report = project.run("overview", *source, "--format", "json").json

    assert [finding["path"] for finding in found] == ["docs/api/paddle/flip_cn.rst"]
    assert written.exit_code == 0 and "paddle.gone: the source lacks it" in written.out
    assert "paddle.flip" in project.read(TOP) and "gone" not in project.read(TOP)
    assert not (project.root / "docs/api/paddle/old/Overview_cn.rst").exists()
    assert [skipped["api"] for skipped in report["skipped"]] == ["paddle.gone", "paddle.old.gone"]
    assert (report["summary"]["listed"], report["summary"]["missing"]) == (1, 0)


def test_a_new_row_follows_the_settings(project):
    page(project, "paddle.flip", "翻转Tensor, 不复制。")
    project.write("docpair.toml", 'ignore = ["missing-space"]')
    overview(project, table(row("paddle.flip_", "旧的, 不动", target="cn_api_paddle_flip_")))
    page(project, "paddle.flip_")

    *_, old, new = repair(project).splitlines()

    assert (cells(old)[1], cells(new)[1]) == ("旧的, 不动", "翻转Tensor，不复制")
