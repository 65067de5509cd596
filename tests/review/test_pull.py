import os

import pytest
from github.server import DROP, DROP_AFTER, TOKEN, Response, serve
from review.changes import OVERVIEW, commit, framework, live_text, on_base, overview, page, path_of, review, rules_in
from support import Project

FLIP, ROLL, TILE = path_of("flip"), path_of("roll"), path_of("tile")
PERSON = {"login": "maintainer", "type": "User"}
REFUSAL = Response({"message": "Unprocessable Entity", "errors": ["Line could not be resolved"]}, 422)
LINK = "https://github.com/PaddlePaddle/Paddle/pull/44417"


@pytest.mark.parametrize("checkout", ["work", "develop", "develop~2", None])
def test_any_checkout_or_none_gives_the_review_of_the_branch(hosting, repo, checkout):
    on_base(
        repo,
        {
            ROLL: page("roll", ".. _target:\n\n参见 :ref:`cn_api_paddle_flip` 。"),
            "docs/api_guides/旧 名.rst": "旧的Tensor。\n",
        },
    )
    repo.git("checkout", "develop")
    repo.write(ROLL, page("roll"))
    commit(repo)
    repo.git("checkout", "work")
    repo.git("rm", FLIP)
    repo.git("mv", "docs/api_guides/旧 名.rst", "docs/api_guides/新 名.rst")
    repo.write("docs/images/api_legend/tile.png", bytes(2_500_000))
    repo.write("docs/api_guides/large.md", b"x" * 2_000_001)
    repo.write(
        TILE,
        page(
            "tile",
            "新的Tensor，参见 :ref:`target` 。\n\n.. image:: ../../images/api_legend/tile.png",
        ),
    )
    expected = review(repo)
    repo.git("checkout", checkout or "work")

    result = hosting.run(cwd="." if checkout else "..")

    assert result.json == expected | {"commit_id": repo.git("rev-parse", "work").strip()}
    assert rules_in(expected["comments"][0]["body"]) == ["missing-space"]
    assert "2,500,000" in expected["comments"][1]["body"]
    assert f"{ROLL}:10" in expected["body"]
    assert bool(hosting.requests_for("/blobs/")) == (checkout is None)
    assert hosting.github.writes == []


def test_many_files_come_in_one_archive_from_a_host_that_gets_no_token(hosting, repo):
    for number in range(110):
        repo.write(f"docs/api_guides/{number:03}.rst", f"第 {number} 段。\n" if number < 109 else "新的Tensor。\n")
    repo.write(".gitattributes", "000.rst export-ignore")

    with serve() as hosting.archive_host:
        result = hosting.review(cwd="..")

    assert [comment["path"] for comment in result["comments"]] == ["docs/api_guides/109.rst"]
    assert (len(hosting.requests_for("/blobs/")), len(hosting.requests_for("/files"))) == (1, 2)
    assert ["authorization" in request.headers for request in hosting.archive_host.requests] == [False]


@pytest.mark.skipif(os.name == "nt", reason="making a symlink needs a privilege on Windows")
def test_neither_the_pull_requests_symlinks_nor_its_settings_count(hosting, repo, tmp_path):
    (repo.root / TILE).symlink_to(Project(tmp_path).write("secret.rst", "秘密secret\n"))
    repo.write("docpair.toml", 'ignore = ["all"]')
    repo.write(FLIP, page("flip", "新的Tensor。"))

    result = hosting.review()

    assert "secret" not in str(result)
    assert [comment["path"] for comment in result["comments"]] == [FLIP]


def test_later_runs_repeat_nothing_and_update_the_summary(hosting, repo):
    repo.write(FLIP, page("flip", "参见 :ref:`nowhere` 的Tensor。"))
    hosting.review("--post")
    hosting.review("--post")
    assert [request.method for request in hosting.github.writes] == ["POST"]
    assert 304 in [request.status for request in hosting.github.requests]

    # The suggestion is accepted, the line moves, and another page gets a fault.
    repo.write(FLIP, page("flip", "一段。\n\n参见 :ref:`nowhere` 的 Tensor。"))
    repo.write(ROLL, page("roll", "新的Tensor。"))
    hosting.review("--post")
    assert [comment["path"] for comment in hosting.github.writes[-2].json["comments"]] == [ROLL]
    assert "2 个页面" in hosting.reviews[0]["body"]

    repo.git("checkout", "develop", "--", "docs")
    hosting.review("--post")
    assert "没有发现问题" in hosting.reviews[0]["body"]
    assert (len(hosting.reviews), len(hosting.comments)) == (2, 2)


def test_a_second_run_does_not_post_what_the_cap_held_back(hosting, repo):
    on_base(repo, {"docpair.toml": "review.max-comments = 1"})
    for name in ("flip", "roll"):
        repo.write(path_of(name), page(name, "新的Tensor。"))

    hosting.review("--post")
    hosting.review("--post")

    assert len(hosting.github.writes) == len(hosting.comments) == 1


@pytest.mark.parametrize("personal_token", [False, True])
def test_marks_that_someone_else_copied_do_not_count(hosting, repo, personal_token):
    hosting.account = PERSON if personal_token else hosting.account
    repo.write(FLIP, page("flip", "新的Tensor。"))
    draft, author = hosting.review(), {"login": "author", "type": "User"}
    hosting.reviews.append({"id": 0, "body": draft["body"], "user": author})
    hosting.comments += [{"body": draft["comments"][0]["body"], "user": author}]

    hosting.review("--post")
    hosting.review("--post")

    assert [len(request.json["comments"]) for request in hosting.github.writes] == [1]


def test_nothing_is_posted_on_a_change_with_no_pages(hosting, repo):
    repo.write("README.md", "Hello")

    hosting.review("--post")

    assert hosting.github.writes == []


@pytest.mark.parametrize(
    "fault, said",
    [
        (DROP_AFTER, "not sent again"),
        (DROP, "not sent again"),
        (Response({"message": "Bad gateway"}, 502), "not sent again"),
        (Response({"message": f"Forbidden for {TOKEN}"}, 403), "permissions"),
        (Response({"message": "rate limit"}, 429, {"retry-after": 3000}), "Try again in 51 min"),
    ],
)
def test_a_failed_post_is_reported_and_the_next_run_leaves_one_review(hosting, repo, fault, said):
    repo.write(FLIP, page("flip", "新的Tensor。"))
    commit(repo)
    hosting.github.fail(fault, "POST")

    failed = hosting.run("--post")
    assert (failed.exit_code, len(hosting.github.writes)) == (2, 1)
    assert said in failed.err
    assert TOKEN not in failed.out + failed.err

    hosting.run("--post")
    assert (len(hosting.reviews), len(hosting.comments)) == (1, 1)


def test_refused_comments_stay_in_the_summary_until_github_takes_them(hosting, repo):
    repo.write(FLIP, page("flip", "新的Tensor。"))
    commit(repo)
    for _ in range(2):
        hosting.github.fail(REFUSAL, "POST")
        result = hosting.run("--post")

        assert (result.exit_code, len(hosting.reviews), hosting.comments) == (1, 1, [])
        assert "could not be resolved" in result.err
        assert f"`{FLIP}:8`" in hosting.reviews[0]["body"]
        assert "\n新的 Tensor。\n" in hosting.reviews[0]["body"]
    assert [request.method for request in hosting.github.writes] == ["POST"] * 3

    hosting.run("--post")
    assert (len(hosting.comments), rules_in(hosting.reviews[0]["body"])) == (1, [])


@pytest.mark.parametrize(
    "method, path, fault, times",
    [
        ("POST", "", REFUSAL, 2),
        ("POST", "", Response({"message": "Forbidden"}, 403), 1),
        ("GET", "/comments", Response({"message": "Gone"}, 410), 1),
        ("GET", "/Paddle/", Response({"message": "rate limit"}, 403, {"retry-after": 3000}), 1),
    ],
)
def test_whatever_fails_the_findings_reach_the_jobs_summary(hosting, repo, tmp_path, method, path, fault, times):
    repo.write(FLIP, page("flip", "新的Tensor @octocat。"))
    commit(repo)
    hosting.github.fail(fault, method, path, times)

    result = hosting.run("--post", "--fetch-source", env={"GITHUB_STEP_SUMMARY": tmp_path / "summary"})

    summary = (tmp_path / "summary").read_text(encoding="utf-8")
    assert (result.exit_code, hosting.reviews) == (2, [])
    assert rules_in(summary) == ["missing-space"]
    assert "The review failed: GitHub" in summary
    assert "@" not in live_text(summary)


def test_the_jobs_summary_has_the_findings_of_earlier_runs_too(hosting, repo, tmp_path):
    repo.write(FLIP, page("flip", "新的Tensor。"))
    hosting.review("--post")

    again = hosting.review("--post", env={"GITHUB_STEP_SUMMARY": tmp_path / "summary"})

    assert again["comments"] == []
    assert f"`{FLIP}:8`" in (tmp_path / "summary").read_text(encoding="utf-8")


def test_a_push_during_the_run_posts_nothing(hosting, repo):
    @hosting.github.route("GET", "/repos/{owner}/{repo}/pulls/{pull_number}/files")
    def files(_):
        commit(repo)
        return []

    result = hosting.run("--post")

    assert (result.exit_code, hosting.github.writes) == (2, [])
    assert "new commit" in result.err


@pytest.fixture
def new_api(hosting, repo, tmp_path):
    """Return the review of a page for an API that only the framework's pull request 44417 has."""
    for path, text in framework("flip", "roll").items():
        Project(tmp_path / "release").write(path, text)
    hosting.frameworks[44417] = framework("flip", "roll", "tile")
    repo.write(TILE, page("tile"))
    repo.write(OVERVIEW, overview("flip", "roll", "tile"))

    def run(description):
        hosting.pull["body"] = description
        return hosting.review("--source", tmp_path / "release")

    return run


def test_the_framework_is_read_from_the_pull_request_that_the_description_names(hosting, new_api):
    without, named = new_api(None), new_api("新增 API\r\nPADDLEPADDLE_PR ＝ #44417\r\n")

    assert "absent-api" in rules_in(str(without["comments"]))
    assert "PADDLEPADDLE_PR=" in without["body"]
    assert named["comments"] == []
    assert "PaddlePaddle/Paddle#44417" in named["body"]
    assert "PADDLEPADDLE_PR" not in named["body"]
    assert len(hosting.requests_for("/Paddle/")) == 2


@pytest.mark.parametrize(
    "description, used",
    [
        (f"对应 {LINK}", True),
        ("PaddlePaddle/Paddle#44417，任务见 PaddlePaddle/Paddle#9", True),
        ("任务见 PaddlePaddle/Paddle#9", False),
        (f"{LINK} {LINK}8", False),
        (f"{LINK} PaddlePaddle/Paddle#5", False),
    ],
)
def test_the_one_pull_request_that_a_description_links_counts(hosting, new_api, description, used):
    hosting.frameworks[5] = framework("flip")

    result = new_api(description)

    assert (result["comments"] == []) == used
    assert ("`PaddlePaddle/Paddle#44417`" in result["body"] and "视同" in result["body"]) == used


def test_the_line_wins_over_a_link(hosting, new_api):
    assert new_api(f"{LINK}8\nPADDLEPADDLE_PR=44417")["comments"] == []


def test_a_pull_request_that_was_merged_gives_way_to_its_branch(hosting, repo):
    hosting.frameworks = {44417: framework("flip"), "develop": framework("flip", "roll")}
    hosting.merged, hosting.pull["body"] = {44417}, f"照 {LINK} 的写法"
    repo.write(ROLL, page("roll").replace("function:: ", "function::  "))

    result = hosting.review("--fetch-source")

    assert "absent-api" not in str(result)
    assert "develop 分支" in result["body"]
    assert "absent-api" in str(hosting.review())


@pytest.mark.parametrize("value", ["1", "44417, 44418", "@someone", ""])
def test_a_value_that_cannot_be_used_is_reported_and_not_replaced(new_api, value):
    result = new_api(f"PADDLEPADDLE_PR={value}")

    assert "无法使用描述中的 `PADDLEPADDLE_PR=" in result["body"]
    assert "框架源码：无" in result["body"]
    assert result["comments"] == []


def test_a_rate_limit_on_the_framework_stops_the_run(hosting):
    hosting.pull["body"] = "PADDLEPADDLE_PR=44417"
    hosting.github.fail(Response({"message": "rate limit"}, 403, {"retry-after": 3000}), "GET", "/Paddle/")

    result = hosting.run("--post")

    assert (result.exit_code, result.out, hosting.github.writes) == (2, "", [])
    assert "Try again" in result.err
