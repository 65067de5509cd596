import os

import pytest
from review.changes import (
    OVERVIEW,
    accept,
    commit,
    framework,
    live_text,
    on_base,
    overview,
    page,
    path_of,
    review,
    rules_in,
    suggestion,
)
from support import Project

FLIP, ROLL = path_of("flip"), path_of("roll")
GUIDE = "docs/api_guides/low_level/guide.rst"
FILLER = "\n\n".join(f"第 {number} 段。" for number in range(6))


def lines_of(result):
    return [(comment.get("start_line", comment["line"]), comment["line"]) for comment in result["comments"]]


def test_a_clean_change_gets_thanks_and_names_its_source(repo):
    repo.write(FLIP, page("flip", "翻转输入。"))

    result = repo.run("review", "--base", "develop", "--format", "json")

    assert (result.exit_code, result.json["event"], result.json["comments"]) == (0, "COMMENT", [])
    assert "1 个页面，没有发现问题" in result.json["body"]
    assert "框架源码：无" in result.json["body"]


def test_old_findings_stay_out_even_inside_the_hunk(repo):
    on_base(repo, {FLIP: page("flip", "旧的Tensor。\n\n一段。")})
    repo.write(FLIP, page("flip", "旧的Tensor。\n\n新的Tensor。"))

    result = review(repo)

    assert lines_of(result) == [(10, 10)]
    assert suggestion(result["comments"][0]) == "新的 Tensor。\n"


def test_a_page_that_repeats_itself_is_compared_as_git_shows_it(repo):
    old = "旧的Tensor。"
    on_base(repo, {GUIDE: "\n\n".join([old, "一。", "二。", old, "三。\n"])})
    repo.write(GUIDE, "\n\n".join([old, "一。", old, "三。", "二。", old, "四。\n"]))

    result = review(repo)
    added = repo.git("blame", "-s", "develop..", "--", GUIDE).splitlines()

    expected = [number for number, line in enumerate(added, 1) if old in line and not line.startswith("^")]
    assert [comment["line"] for comment in result["comments"]] == expected != []


@pytest.mark.parametrize("text", ["旧的Tensor。\r\n", "旧的Tensor。\n\n一段。\n"])
def test_another_line_end_does_not_touch_a_line(repo, text):
    on_base(repo, {GUIDE: "旧的Tensor。"})
    repo.write(GUIDE, text.encode())

    assert review(repo)["comments"] == []


def test_what_the_base_gained_since_is_no_part_of_the_change(repo):
    repo.git("checkout", "develop")
    on_develop = repo.write(ROLL, page("roll", "别人的Tensor。"))
    commit(repo)
    repo.git("checkout", "work")
    repo.write(FLIP, page("flip", "新的Tensor。"))

    assert [comment["path"] for comment in review(repo, cwd=on_develop.parent)["comments"]] == [FLIP]


@pytest.mark.parametrize(
    "save",
    [str.encode, lambda text: text.replace("\n", "\r\n").encode(), lambda text: text.rstrip().encode("utf-8-sig")],
    ids=["plain", "CRLF", "BOM and no final newline"],
)
def test_all_fixes_of_a_line_make_one_suggestion(repo, save):
    repo.write(FLIP, save(page("flip") + "\n把``x``转为Tensor,再返回。\n"))

    result = review(repo)
    accept(repo, result["comments"])

    assert lines_of(result) == [(25, 25)]
    assert {"glued-markup", "missing-space"} <= set(rules_in(result["comments"][0]["body"]))
    assert repo.read(FLIP).encode() == save(page("flip") + "\n把 ``x`` 转为 Tensor，再返回。\n")
    assert review(repo)["comments"] == []


def test_a_longer_title_comes_with_its_underline(repo):
    on_base(repo, {GUIDE: "使用方法呀\n==========\n\n正文。\n"})
    repo.write(GUIDE, "使用Tensor\n==========\n\n正文。\n")

    result = review(repo)

    assert lines_of(result) == [(1, 2)]
    assert suggestion(result["comments"][0]) == "使用 Tensor\n===========\n"


def test_an_inserted_blank_line_is_suggested_between_its_neighbours(repo):
    repo.write(FLIP, page("flip", "一段。\n.. note::\n    注意。"))

    assert [suggestion(comment) for comment in review(repo)["comments"]] == ["一段。\n\n.. note::\n"]


def test_a_fix_that_needs_a_file_outside_the_diff_is_not_half_suggested(repo):
    on_base(repo, {ROLL: page("roll", "参见 :ref:`cn_api_flip` 。")})
    repo.write(FLIP, page("flip").replace("cn_api_paddle_flip", "cn_api_flip"))

    [comment] = review(repo)["comments"]

    assert (rules_in(comment["body"]), suggestion(comment)) == (["wrong-label"], None)


@pytest.mark.parametrize("cap, expected", [(2, 2), (1, 0)])
def test_a_fix_in_two_files_is_suggested_whole_or_not_at_all(repo, cap, expected):
    on_base(repo, {"docpair.toml": f"review.max-comments = {cap}"})
    repo.write(path_of("tile"), page("tile").replace("cn_api_paddle_tile", "cn_api_tile"))
    repo.write(OVERVIEW, overview("flip", "roll", "tile").replace("cn_api_paddle_tile", "cn_api_tile"))

    result = review(repo)
    accept(repo, result["comments"])

    assert ["一并采纳" in comment["body"] for comment in result["comments"]] == [True] * expected
    assert (repo.run("check").exit_code == 0) == bool(expected)
    assert ("wrong-label" in rules_in(result["body"])) != bool(expected)


@pytest.mark.parametrize("damage", ["rename the label", "delete the page"])
def test_what_breaks_elsewhere_is_in_the_summary(repo, damage):
    link = "参见 :ref:`cn_api_paddle_flip` 。"
    on_base(repo, {ROLL: page("roll", link + "\n\n旧的Tensor。"), "docs/guides/a_cn.rst": f"旧的Tensor。{link}\n"})
    if damage == "delete the page":
        (repo.root / FLIP).unlink()
    else:
        repo.write(FLIP, page("flip").replace("cn_api_paddle_flip", "cn_api_turn"))

    summary = review(repo)["body"]

    assert f"{ROLL}:8" in summary
    assert "docs/guides/a_cn.rst:1" in summary
    assert "missing-space" not in summary


def test_the_summary_has_the_row_that_the_accepted_page_needs(repo):
    repo.write(path_of("tile"), page("tile", "重复Tensor。").replace("cn_api_paddle_tile", "cn_api_tile"))

    result = review(repo)
    row = '    " :ref:`paddle.tile <cn_api_paddle_tile>` ", "重复 Tensor"\n'
    accept(repo, result["comments"])
    repo.write(OVERVIEW, repo.read(OVERVIEW) + row)

    assert f"```\n{row}```" in result["body"]
    assert repo.run("check").exit_code == 0


def test_a_right_row_is_not_removed_for_its_pages_wrong_label(repo):
    repo.write(path_of("tile"), page("tile").replace("cn_api_paddle_tile", "cn_api_paddle_roll"))
    repo.write(OVERVIEW, overview("flip", "roll", "tile"))

    result = review(repo)
    accept(repo, result["comments"])

    assert [comment["path"] for comment in result["comments"]] == [path_of("tile")]
    assert repo.run("check").exit_code == 0


def test_what_a_suggestion_leaves_to_do_is_said_at_once(repo, tmp_path):
    for path, text in framework("flip", "roll").items():
        Project(tmp_path / "source").write(path, text.replace("def flip(x)", "def flip(x, axis)"))
    repo.write(FLIP, page("flip").replace("py:function", "py:class"))

    result = review(repo, "--source", tmp_path / "source")

    assert suggestion(result["comments"][0]) == ".. py:function:: paddle.flip(x)\n"
    assert "axis（需手动修改） <sub>signature-mismatch</sub>" in result["comments"][0]["body"]


def test_a_remark_is_made_once_a_page(repo):
    repo.write(FLIP, page("flip", "\n\n".join(["参见 :ref:`nowhere` 。"] * 3)))

    [comment] = review(repo)["comments"]

    assert "第 10、12 行" in comment["body"]


def test_repeated_suggestions_are_joined_and_then_listed(repo):
    repo.write(FLIP, page("flip", "\n\n".join(f"第{number}段。" for number in range(100))))

    result = review(repo)

    assert len(result["comments"]) == 8
    assert suggestion(result["comments"][0]).count("段") == 6
    assert "同类问题" in result["comments"][-1]["body"]
    assert "missing-space" in rules_in(result["body"])


def test_the_cap_keeps_errors_and_the_summary_has_the_rest(repo):
    on_base(repo, {"docpair.toml": "[review]\nmax-comments = 1"})
    repo.write(FLIP, page("flip", "新的Tensor。"))
    repo.write(ROLL, page("roll", "参见 :ref:`nowhere` 。"))

    result = review(repo)

    assert [rules_in(comment["body"]) for comment in result["comments"]] == [["undefined-ref"]]
    assert f"{FLIP}:8" in result["body"]


def test_a_huge_review_fits_into_what_github_takes(repo):
    for number in range(40):
        repo.write(f"docs/api_guides/{number}.rst", "\n\n".join(f":ref:`nowhere_{number}_{n}`" for n in range(40)))

    result = review(repo)

    assert len(result["comments"]) == 30
    assert 50_000 < len(result["body"]) < 65_536
    assert "还有" in result["body"]


def test_renames_binary_files_and_odd_names(repo):
    old, new = "docs/api_guides/旧 名.rst", "docs/api_guides/新 名.rst"
    on_base(repo, {old: f"旧的Tensor。\n\n{FILLER}\n", "notes/moved.rst": f"旧的Tensor。\n\n{FILLER * 3}\n"})
    repo.git("mv", old, new)
    repo.git("mv", "notes/moved.rst", "docs/api_guides/moved.rst")
    repo.write(new, repo.read(new) + "\n新的Tensor。\n")
    repo.write("docs/api_guides/图.png", b"\x89PNG\0\xff")
    repo.write("docs/api_guides/gbk.rst", "中文。\n".encode("gbk"))
    repo.write("docs/api_guides/mac.rst", "一段。\r\r新的Tensor。\r".encode())

    result = review(repo)

    assert [(comment["path"], comment["line"]) for comment in result["comments"]] == [(new, 15)]
    for place in ("gbk.rst:1", "mac.rst:3", "moved.rst:1"):
        assert f"docs/api_guides/{place}" in result["body"]


def test_a_change_with_no_pages(repo):
    repo.write("README.md", "Hello")

    assert "不含" in review(repo)["body"]
    assert repo.run("review", "--base", "develop").exit_code == 0


def test_the_users_diff_settings_do_not_widen_the_hunks(repo):
    on_base(repo, {FLIP: page("flip", f".. _target:\n\n{FILLER}\n\n参见 :ref:`target` 。")})
    for name, value in (("diff.context", 50), ("diff.mnemonicPrefix", "true"), ("diff.relative", "true")):
        repo.git("config", name, value)
    repo.write(FLIP, page("flip", f"新的Tensor。\n\n{FILLER}\n\n参见 :ref:`target` 。"))

    result = repo.run("review", "--base", "develop", "--format", "json").json

    assert lines_of(result) == [(8, 8)]
    assert rules_in(result["body"]) == ["undefined-ref"]


def test_page_text_mentions_nobody_and_stays_in_its_suggestion(repo):
    quoted = "参见 :ref:`@octocat <img src=x> [a](b) #1` 和 :ref:`@org/team` 。"
    repo.write("docs/api_guides/@octocat.rst", f"{quoted}\n\n新的Tensor @octocat ```` 结束。\n")

    result = review(repo)

    assert "@org/team" in result["comments"][0]["body"]
    assert suggestion(result["comments"][-1]).startswith("新的 Tensor @octocat ````")
    for text in (result["body"], *(comment["body"] for comment in result["comments"])):
        assert not set(live_text(text)) & set("@<#{")


@pytest.mark.skipif(os.name == "nt", reason="making a symlink needs a privilege on Windows")
def test_symlinks_are_not_followed(repo, tmp_path):
    outside = Project(tmp_path / "outside")
    secret = outside.write("secret.rst", "秘密secret :ref:`secret`\n")
    (repo.root / path_of("tile")).symlink_to(secret)
    (repo.root / "docs/api_guides").symlink_to(outside.root)
    (repo.root / "docpair.toml").symlink_to(secret)
    repo.write(FLIP, page("flip", "新的Tensor。"))

    result = review(repo)

    assert "secret" not in str(result)
    assert "符号链接" in result["body"]
    assert lines_of(result) == [(8, 8)]


@pytest.mark.parametrize("settings", ['ignore = ["all"]', "not TOML"])
def test_settings_come_from_the_base(repo, settings):
    on_base(repo, {"docpair.toml": 'lang = "en"'})
    repo.write("docpair.toml", settings)
    repo.write(FLIP, page("flip", "新的Tensor。"))

    result = review(repo)

    assert len(result["comments"]) == 1
    assert "Thank you" in result["body"]


def test_a_page_for_an_absent_api_gets_the_hint(repo, tmp_path):
    for path, text in framework("flip", "roll").items():
        Project(tmp_path / "source").write(path, text)
    repo.write(path_of("tile"), page("tile"))

    summary = review(repo, "--source", tmp_path / "source")["body"]

    assert "PADDLEPADDLE_PR=" in summary
    assert "框架源码：paddle develop" in summary


def test_the_terminal_shows_uncommitted_work(repo):
    repo.write("docs/api_guides/new.rst", "新的Tensor。\n")

    result = repo.run("review", "--base", "develop", "--lang", "en")

    assert result.exit_code == 1
    assert "docs/api_guides/new.rst:1\n" in result.out
    assert "  - 新的Tensor。\n  + 新的 Tensor。\n" in result.out
    assert repo.run("review", "--base", "develop", "--exit-zero").exit_code == 0


def test_bad_input_names_the_next_step(repo, tmp_path):
    commit(repo)
    repo.git("clone", "--depth=1", "--no-single-branch", repo.root.as_uri(), tmp_path / "shallow")

    for result, step in (
        (repo.run("review", "--base", "devlop"), "Check the spelling"),
        (Project(tmp_path / "shallow").run("review", "--base", "origin/develop"), "--unshallow"),
        (repo.run("review", "--base", "develop", cwd=".."), "--pr"),
        (repo.run("review", "--base", "develop", "--post"), "--pr"),
        (repo.run("review", "--pr", "7"), "OWNER/REPO#N"),
        (repo.run("review", "--pr", "o/docs#7", "--post"), "GITHUB_TOKEN"),
    ):
        assert (result.exit_code, result.out) == (2, "")
        assert step in result.err


@pytest.mark.parametrize("index", [None, ".git/index"], ids=["shell", "hook"])
def test_a_move_that_is_not_staged_brings_in_no_old_finding(repo, index):
    moved = "docs/api_guides/新 名.rst"
    on_base(repo, {GUIDE: f"旧的Tensor。\n\n{FILLER}\n"})
    (repo.root / GUIDE).rename(repo.root / moved)
    repo.write(moved, repo.read(moved) + "\n新的Tensor。\n")
    before = repo.git("status", "--short"), repo.git("count-objects")

    result = repo.run("review", "--base", "develop", "--format", "json", env=index and {"GIT_INDEX_FILE": index}).json

    assert [(comment["path"], comment["line"]) for comment in result["comments"]] == [(moved, 15)]
    assert "missing-space" not in result["body"]
    assert (repo.git("status", "--short"), repo.git("count-objects")) == before


def test_a_merge_in_progress_brings_in_nothing_of_the_base(repo):
    repo.write(FLIP, page("flip", "新的Tensor。"))
    commit(repo)
    repo.git("checkout", "develop")
    repo.write(ROLL, page("roll", "别人的Tensor。"))
    commit(repo)
    repo.git("checkout", "work")
    repo.git("merge", "--no-commit", "develop")

    during = repo.run("review", "--base", "develop", "--format", "json").json

    assert [comment["path"] for comment in during["comments"]] == [FLIP]
    assert during == review(repo)


def test_a_markdown_page_is_reviewed_for_its_links(repo):
    guide, old = "docs/guides/start/tensor_cn.md", "旧的[链接](gone.md)。\n\n"
    on_base(repo, {guide: old})
    repo.write(guide, old + "新的Tensor，见[flip](../api/paddle/flip_cn.html)。\n")

    result = review(repo)

    assert lines_of(result) == [(3, 3)]
    assert suggestion(result["comments"][0]) == "新的Tensor，见[flip](../../api/paddle/flip_cn.html)。\n"
    assert "1 个页面" in result["body"]


@pytest.mark.parametrize("gone", ["docs/guides/a.png", "docs/practices/b.ipynb", ROLL])
def test_what_a_deletion_breaks_in_markdown_is_in_the_summary(repo, gone):
    text = "![a](a.png) [b](../practices/b.html) [c](../api/paddle/roll_cn.html) [old](gone.md)"
    on_base(repo, {"docs/guides/start.md": text, "docs/guides/a.png": "png", "docs/practices/b.ipynb": "{}"})
    repo.git("rm", gone)

    assert review(repo)["body"].count("docs/guides/start.md:1") == 1


def test_a_rest_page_outside_the_api_is_reviewed_too(repo):
    repo.write("docs/install/index_cn.rst", "新的Tensor。\n")

    assert lines_of(review(repo)) == [(1, 1)]
