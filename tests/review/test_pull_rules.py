import pytest
from review.changes import OVERVIEW, live_text, on_base, overview, page, path_of, review, rules_in

from docpair.review.description import framework_number, framework_value, linked_numbers

URL = "https://github.com/PaddlePaddle/Paddle/pull/44417"
TITLE = "[Docathon][Add CN Doc No.3、5-6] 新增文档"
COMPLETE = "新增 paddle.flip：https://example.invalid/api/paddle/flip_cn.html\n@lead @owner"
GUIDE, INDEX = "docs/api_guides/low_level/layers/new.rst", "docs/api_guides/low_level/layers/index.rst"


@pytest.mark.parametrize(
    "line, number",
    [
        ("PADDLEPADDLE_PR=44417", 44417),
        ("PADDLEPADDLE_PR = #44417\r", 44417),
        ("PADDLEPADDLE_PR＝４４４１７。", 44417),
        ("- **PADDLEPADDLE_PR**=`44417`", 44417),
        ("PADDLEPADDLE_PR=44417（尚未合入）", 44417),
        ("PADDLEPADDLE_PR=PaddlePaddle/Paddle#44417", 44417),
        (f"PADDLEPADDLE_PR={URL}", 44417),
        (f"PADDLEPADDLE_PR={URL}/files#diff-12ab", 44417),
        (f"PADDLEPADDLE_PR=[#44417]({URL})", 44417),
        ("PADDLEPADDLE_PR=1\nPADDLEPADDLE_PR=44417\n<!-- PADDLEPADDLE_PR=2 -->", 44417),
        ("PADDLEPADDLE_PR=44417、44418", None),
        ("PADDLEPADDLE_PR=44417 44418", None),
        ("PADDLEPADDLE_PR=44417abc", None),
        ("PADDLEPADDLE_PR=3.0.0", None),
        ("PADDLEPADDLE_PR=0", None),
        ("PADDLEPADDLE_PR=" + "9" * 5000, None),
        ("PADDLEPADDLE_PR=\n44417", None),
        ("PADDLEPADDLE_PR=https://github.com/PaddlePaddle/docs/pull/44417", None),
        ("PADDLEPADDLE_PR=https://github.com/PaddlePaddle/Paddle/issues/44417", None),
    ],
    ids=lambda value: str(value)[:60],
)
def test_the_framework_line_as_people_write_it(line, number):
    assert framework_number(framework_value(line), "PaddlePaddle/Paddle") == number


def test_a_template_or_a_word_about_the_line_is_no_value():
    assert framework_value("<!-- PADDLEPADDLE_PR=123 -->\nNo PADDLEPADDLE_PR is needed.") is None


@pytest.mark.parametrize(
    "description, pulls, unsure",
    [
        (f"对应{URL}的改动。", {44417}, set()),
        (f"- {URL}/files#diff-12ab\r\n- [PR]({URL.lower()})", {44417}, set()),
        (f"<{URL}>，{URL}8", {44417, 444178}, set()),
        ("见PaddlePaddle/Paddle#44417。", set(), {44417}),
        (f"<!-- {URL} --> `{URL}`\n```\n{URL}\n```", set(), set()),
        (URL.replace("pull", "issues") + " #44417 PaddlePaddle/docs#1 MyPaddlePaddle/Paddle#2", set(), set()),
        (URL.replace("Paddle/pull", "PaddleNLP/pull") + " " + URL.replace("github", "notgithub"), set(), set()),
    ],
)
def test_links_to_the_framework_as_people_write_them(description, pulls, unsure):
    assert linked_numbers(description, "PaddlePaddle/Paddle") == (pulls, unsure)


@pytest.mark.parametrize(
    "title, description, rules",
    [
        (TITLE, COMPLETE, []),
        ("Fix a typo", "", []),
        (f'Revert "{TITLE}"', "", []),
        ("[Docathon][Add CN Doc No.xxx]", COMPLETE, ["campaign-title"]),
        ("[Docathon][Add CN Docs No.3]", COMPLETE, ["campaign-title"]),
        (TITLE, "https://example.invalid/api/paddle/flip_cn.html @lead @owner", ["campaign-apis"]),
        (TITLE, "新增flip，请@Lead @owner", ["campaign-links"]),
        (TITLE, COMPLETE.replace("@lead", "`@lead`"), ["campaign-mentions"]),
        (TITLE, COMPLETE.replace("@owner", "@author me@example.invalid"), ["campaign-mentions"]),
    ],
)
def test_campaign_rules(hosting, repo, title, description, rules):
    on_base(repo, {"docpair.toml": '[review]\ncampaigns = ["Add CN Doc No."]\ncampaign-reviewers = ["lead"]'})
    repo.write(path_of("flip"), page("flip", "翻转输入。"))
    hosting.pull = {"title": title, "body": description}

    summary = hosting.review()["body"]

    assert rules_in(summary) == rules
    assert ("[Docathon][Add CN Doc No." in summary) == ("campaign-title" in rules)
    assert "@" not in live_text(summary)


def test_a_campaign_that_adds_rows_names_their_apis(hosting, repo):
    on_base(repo, {OVERVIEW: overview("flip")})
    repo.write(OVERVIEW, overview("flip", "roll"))
    hosting.pull = {"title": "[Docathon][Add Overview Doc No.1]"}

    summary = hosting.review()["body"]

    assert rules_in(summary) == ["campaign-apis", "campaign-links", "campaign-mentions"]
    assert "paddle.roll" in summary
    assert "paddle.flip" not in summary


@pytest.mark.parametrize(
    "fields, rules",
    [
        ({}, []),
        ({"body": "https://example.invalid/preview/new.html @one @two"}, []),
        ({"body": "Closes https://github.com/o/docs/issues/1 @one @two"}, ["guide-preview"]),
        ({"labels": []}, ["guide-label"]),
        ({"body": "![](a.png) @one @author"}, ["guide-reviewers"]),
        ({"requested_reviewers": [{"login": "three", "type": "User"}]}, ["guide-reviewers"]),
        ({"base": "release"}, ["guide-branch"]),
    ],
)
def test_guide_rules(hosting, repo, fields, rules):
    on_base(repo, {"docpair.toml": 'review.guide-reviewers.product = ["@PM"]'})
    repo.write(GUIDE, ".. _api_guide_new:\n\n指南\n====\n\n正文。\n")
    if "base" in fields:
        repo.git("branch", "release")
        fields = {"base": {"ref": "release", "sha": repo.git("rev-parse", "release").strip()}}
    complete = {
        "body": "![](a.png) @one @two",
        "labels": [{"name": "API Guide"}],
        "requested_reviewers": [{"login": "pm", "type": "User"}],
    }
    hosting.pull = complete | fields

    result = hosting.review()

    assert rules_in(result["body"]) == [*rules, "guide-not-in-toctree"]
    assert result["comments"] == []


def test_a_new_guide_leaves_the_index_alone(repo):
    index = "目录\n====\n\n.. toctree::\n\n    old.rst\n"
    on_base(repo, {INDEX: index, INDEX.replace("index", "old"): "正文。\n"})
    repo.write(GUIDE, ".. _api_guide_new:\n\n指南\n====\n\n正文。\n")
    assert repo.run("review", "--base", "develop").exit_code == 0

    repo.write(INDEX, index + "    new.rst\n")
    assert rules_in(review(repo)["body"]) == ["guide-index-edited"]

    repo.git("branch", "-f", "develop")
    repo.write(INDEX, index.replace("目录", "索引") + "    new.rst\n")
    assert "guide-index-edited" not in rules_in(review(repo)["body"])
