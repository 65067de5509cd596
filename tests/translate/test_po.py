import re
import shutil
import subprocess

import polib
import pytest
from translate.checkout import FILES, OVERVIEW, POOL, TRIM
from translate.models import stand_in

ANSWERS = {
    "Average ``x`` over windows. The result is smaller.": '按"窗口"对``x``求平均。结果会变小',
    "The input tensor.": "输入的Tensor",
    "The width of a window, at most 8.": "窗口的宽度，最大为 8。",
    "If True, padding is left out of the mean.": "为 True 时，\n填充不计入均值。默认值为 True。",
    "英文文档中没有说明，请补写。": "加在分母上的数。",
    "Cut the zeros from both ends.": "去掉两端的零。",
}


def export(project, *options):
    result = project.run("translate", "--export", "work.po", *options)
    assert result.exit_code == 0, result.err
    return polib.pofile(str(project.root / "work.po"))


def fill(project, answer=ANSWERS.get, *options):
    catalogue = export(project, *options)
    for entry in catalogue:
        entry.msgstr = answer(entry.msgid) or ""
    catalogue.save()
    return catalogue


def require_msgfmt_accepts(file):
    if not shutil.which("msgfmt"):
        pytest.skip("needs gettext's msgfmt")
    subprocess.run(["msgfmt", "--check", "-o", file.with_suffix(".mo"), file], check=True)


def test_export_has_each_passage_once_with_what_a_translator_needs(checkout):
    entries = {entry.msgid: entry for entry in export(checkout)}

    assert entries.keys() == ANSWERS.keys()
    assert entries["The input tensor."].occurrences == [(POOL, "12"), (TRIM, "12")]
    assert "paddle.trim param:x" in entries["The input tensor."].comment
    assert entries["The width of a window, at most 8."].msgctxt == "窗口的宽度，最大为 4。"
    assert "为 True 时，均值中" in entries["If True, padding is left out of the mean."].comment
    assert all(checkout.read(path) == text for path, text in FILES.items())
    require_msgfmt_accepts(checkout.root / "work.po")


def test_import_fills_every_place_in_the_house_style(checkout):
    fill(checkout)

    result = checkout.run("translate", "--import", "work.po")

    assert (result.exit_code, result.out) == (0, "Filled 7 passages on 2 pages, and 2 Overview rows.\n")
    assert checkout.read(POOL).split("\n")[7:15] == [
        '按"窗口"对 ``x`` 求平均。结果会变小。',
        "",
        "参数",
        "::::::::::",
        "    - **x** (Tensor) - 输入的 Tensor。",
        "    - **size** (int，可选) - 窗口的宽度，最大为 8。默认值为 2。",
        "    - **exclusive** (bool，可选) - 为 True 时，填充不计入均值。默认值为 True。",
        "    - **eps** (float，可选) - 加在分母上的数。默认值为 0.5。",
    ]
    assert "- 输入的 Tensor。" in checkout.read(TRIM)
    assert re.findall(r'", (".*")', checkout.read(OVERVIEW))[2:] == ['"按""窗口""对 ``x`` 求平均"', '"去掉两端的零"']
    again = checkout.run("translate", "--import", "work.po")
    assert (again.exit_code, again.out) == (0, "Filled 0 passages on 0 pages, and 0 Overview rows.\n")


def test_what_is_refused_empty_or_fuzzy_stays_marked_and_the_rest_lands(checkout):
    catalogue = fill(
        checkout, (ANSWERS | {"The width of a window, at most 8.": "最大为 4。", "The input tensor.": ""}).get
    )
    catalogue.find("Cut the zeros from both ends.").flags.append("fuzzy")
    catalogue.save()

    result = checkout.run("translate", "--import", "work.po")

    assert result.exit_code == 1
    assert re.search(rf"{POOL}:13: refused \(work.po:\d+\): the number 8 is missing", result.out)
    assert checkout.read(TRIM) == FILES[TRIM]
    assert checkout.read(POOL).count("【待") == 2


def test_an_entry_whose_page_has_changed_is_skipped_and_named(checkout):
    fill(checkout)
    edited = FILES[TRIM].replace("去掉开头的零", "去掉末尾的零").replace("【待翻译】The input tensor.", "一个序列。")
    checkout.write(TRIM, edited.encode())
    checkout.write(POOL, ("\n\n" + FILES[POOL]).encode())

    result = checkout.run("translate", "--import", "work.po")

    assert result.exit_code == 1
    assert len(re.findall(rf"work.po:\d+: {TRIM} has changed", result.out)) == 2
    assert checkout.read(TRIM) == edited
    assert "【" not in checkout.read(POOL)


def test_diff_and_paths_limit_what_is_written(checkout):
    fill(checkout)

    shown = checkout.run("translate", "--import", "work.po", "--diff")
    assert shown.out.startswith("--- a/docs/") and checkout.read(POOL) == FILES[POOL]
    result = checkout.run("translate", "pool_cn.rst", "--import", "../../../work.po", cwd="docs/api/paddle")

    assert result.exit_code == 0
    assert checkout.read(TRIM) == FILES[TRIM]
    assert "【" not in checkout.read(POOL) + checkout.read(OVERVIEW)


def test_a_second_export_keeps_a_translators_work(checkout):
    fill(checkout)
    checkout.write(TRIM, FILES[TRIM].replace("both ends", "the end").encode())

    catalogue = export(checkout)

    assert {entry.msgid: entry.msgstr for entry in catalogue if entry.msgstr} == ANSWERS
    assert [entry.msgid for entry in catalogue.obsolete_entries()] == ["Cut the zeros from both ends."]


def test_files_as_people_save_them(checkout):
    checkout.write(TRIM, b"\xef\xbb\xbf" + FILES[TRIM].replace("\n", "\r\n").encode())
    by_hand = '\ufeffmsgid "Cut the zeros "\r\n"from both ends."\r\nmsgstr "去掉两端的零。"\r\n\r\n# The end'
    checkout.write("work.po", by_hand.encode())

    assert checkout.run("translate", "--import", "work.po").exit_code == 0
    assert checkout.read(TRIM).startswith("\ufeff") and "\r\n去掉两端的零。\r\n" in checkout.read(TRIM)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('msgid "The input tensor."\nmsgstr "输入的 Tensor。\n', 2),
        ('msgid "The input tensor."\nmsgstr "所谓的"输入"。"\n', 2),
        ('msgid "The input tensor."\nmsgstr “输入。”\n', 2),
        ('msgid "a"\nmsgstr "甲"\nmsgstr "乙"\n', 3),
        ('msgid "a"\nmsgstr "甲"\n\nmsgid "b"\n', 4),
        ('msgid "a"\nmsgstr "甲"\n\nmsgid "a"\nmsgstr "乙"\n', 4),
    ],
)
def test_a_broken_file_names_its_line(checkout, text, line):
    checkout.write("work.po", text.encode())

    result = checkout.run("translate", "--import", "work.po")

    assert result.exit_code == 2 and f"work.po:{line}: " in result.err
    assert checkout.read(POOL) == FILES[POOL]


def test_export_does_not_write_over_another_kind_of_file(checkout):
    assert checkout.run("translate", "--export", POOL).exit_code == 2
    assert checkout.read(POOL) == FILES[POOL]


def test_round_trip_of_all_missing_pages(real_tree_copy, frameworks):
    project, source = real_tree_copy(), ("--source", frameworks / "3.3.1")
    old = set(project.root.rglob("*_cn.rst"))
    drafted = project.run("new", "page", "--missing", *source)
    assert "docpair translate" in drafted.out.splitlines()[-1]
    pages = sorted(set(project.root.rglob("*_cn.rst")) - old)
    assert len(fill(project, stand_in, "--source", "none")) > 500

    result = project.run("translate", "--import", "work.po")

    assert result.exit_code == 0, result.out
    # The stand-in's Chinese means nothing, and the rules on meaning can tell.
    findings = project.run("check", *pages, "--ignore", "meaning", "--format", "json", *source).json["findings"]
    assert [one for one in findings if one["severity"] != "note"] == []
    assert not any("【待" in file.read_text(encoding="utf-8") for file in project.root.rglob("Overview_cn.rst"))
    require_msgfmt_accepts(project.root / "work.po")
