import pytest
from docutils import nodes
from docutils.core import publish_doctree

from docpair.pages.marks import UNDESCRIBED, fill, mark_rewritten, new_mark, read_marks
from docpair.rst import Document
from docpair.text.span import Span, apply_edits


def marked(text, chinese, english):
    start = text.index(chinese)
    edit = mark_rewritten(Document(text), Span(start, start + len(chinese)), english)
    return edit and apply_edits(text, [edit])


def filled(text, chinese):
    doc = Document(text)
    return apply_edits(text, [fill(doc, read_marks(doc)[0], chinese)])


@pytest.mark.parametrize(
    ("line", "english"),
    [
        ("【待翻译】The input. It is 1-D. 数据类型为 float32。", ["The input. It is 1-D."]),
        ("【待翻译】The input. ``x`` 的形状不变。", ["The input."]),
        ("【待翻译】The input. Tensor 的形状不变。【待翻译】More\ntext.", ["The input.", "More text."]),
        (
            "【待翻译】See `中文 <https://a.example/>`__ first. 默认值为 1.0。",
            ["See `中文 <https://a.example/>`__ first."],
        ),
        ("【待翻译】No full stop", ["No full stop"]),
        ("【待翻译】译完了，只是留着标记。", [""]),
        (UNDESCRIBED + "默认值为 1。", [""]),
        ("标记写作 ``【待翻译】``。", []),
    ],
)
def test_new_english_ends_where_chinese_goes_on(line, english):
    assert [mark.english for mark in read_marks(Document(line + "\n"))] == english


def test_filling_keeps_the_chinese_around_the_mark():
    assert (
        filled(f"输入。 {new_mark('``x`` is 1-D')} 默认值为 1。\n", "它是一维的。")
        == "输入。它是一维的。默认值为 1。\n"
    )


@pytest.mark.parametrize(
    "chinese", ["``x`` 的形状同 ``y``", "**粗体**", ":math:`a` 即 `b <https://b.example>`__", "平"]
)
@pytest.mark.parametrize("english", ["``x`` as ``y``", ":math:`a`", 'Either "a", or **b**', ""])
@pytest.mark.parametrize("frame", ["{}\n", "- ``z`` ，{}，``z``\n", '.. csv-table::\n\n    "a", "{}"\n'])
def test_rewritten_mark_is_valid_and_reads_back(frame, chinese, english):
    text = marked(frame.format(chinese), chinese, english)

    doctree = publish_doctree(text, settings_overrides={"halt_level": 2})
    assert not any(sign in node for node in doctree.findall(nodes.Text) for sign in "`*")
    assert [(mark.kind, mark.chinese, mark.english) for mark in read_marks(Document(text))] == [
        ("rewritten", chinese, english)
    ]
    assert filled(text, chinese) == frame.format(chinese)


def test_only_unmarked_text_of_one_block_is_marked():
    assert marked("甲。\n\n乙。\n", "甲。\n\n乙。", "A.") is None
    assert marked(marked("甲。\n", "甲。", "A."), "甲。", "B.") is None
    assert marked("如下::\n\n    x\n", "如下::", "So:") == "【待更新】如下【新英文】So:【/待更新】::\n\n    x\n"


def test_check_reports_a_mark_and_what_is_left_of_one(project):
    project.write("docs/api_guides/a_cn.rst", "【待更新】甲。【新英文】A.【/待更新】\n\n乙。【/待更新】\n")

    out = project.run("check", "--select", "untranslated").out

    assert "The English has changed" in out and "A part of a mark" in out
