"""A fork's pull request, from GitHub's event through the shipped workflows and the action to the posted review."""

import os
import zipfile

import pytest
from github.server import Response
from review.changes import OVERVIEW, commit, framework, on_base, overview, page, path_of, rules_in
from review.hosting import FORK
from review.runner import Runner
from support import Project

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the action runs on Linux and macOS")

BLEND = path_of("blend")
RELEASED, WITH_BLEND = framework("flip", "roll"), framework("flip", "roll", "blend")
LINK = "https://github.com/PaddlePaddle/Paddle/pull/44417"


@pytest.fixture
def runner(hosting, repo, tmp_path):
    """The pull request adds a page with one slip, for an API that `develop` has and no release."""
    repo.write(BLEND, page("blend", "新的Tensor。"))
    repo.write(OVERVIEW, overview("flip", "roll", "blend"))
    commit(repo)
    hosting.frameworks["develop"] = WITH_BLEND
    return Runner(hosting, tmp_path)


def posted_rules(hosting):
    return sorted(rules_in(str([*hosting.comments, *hosting.reviews])))


def test_a_forks_pull_request_is_reviewed_against_develop(runner, hosting):
    job = runner.review()

    assert (job.exit_code, job.log) == (0, "Posted the review. Comments: 1.\n")
    assert posted_rules(hosting) == rules_in(job.summary) == ["missing-space"]
    assert "PaddlePaddle/Paddle 的 develop 分支" in hosting.reviews[0]["body"]


@pytest.mark.skipif(not os.environ.get("DOCPAIR_TEST_INSTALL"), reason="set DOCPAIR_TEST_INSTALL to let pip download")
def test_with_the_real_install_a_linked_pull_request_and_a_refused_comment(runner, hosting, published):
    runner.installs = published.root
    hosting.frameworks, hosting.pull["body"] = {"develop": RELEASED, 44417: WITH_BLEND}, f"对应 {LINK}"
    hosting.github.fail(Response({"message": "Unprocessable Entity"}, 422), "POST")

    job = runner.review()

    assert (job.exit_code, hosting.comments) == (0, []), job.log
    assert posted_rules(hosting) == rules_in(job.summary) == ["missing-space"]
    assert "视同 `PADDLEPADDLE_PR`" in hosting.reviews[0]["body"]


def test_nothing_that_the_forks_run_says_picks_the_pull_request(runner, hosting):
    own = hosting.described()
    heads = [{"ref": "work", "repo": {"full_name": "other/docs"}}, {"ref": "work-2", "repo": FORK}]
    hosting.others = [own | {"number": 8, "head": own["head"] | head} for head in heads]

    job = runner.review(pull_requests=[{"number": 8}], display_title="8")

    assert job.exit_code == 0, job.log
    assert [request.path for request in hosting.github.writes] == ["/repos/o/docs/pulls/7/reviews"]


def test_a_closed_pull_request_or_another_kind_of_run_gets_no_review(runner, hosting):
    assert runner.review(event="push") is None
    hosting.pull["state"] = "closed"

    job = runner.review()

    assert (job.exit_code, hosting.github.writes) == (0, [])
    assert "no open pull request" in job.log


def test_a_maintainer_starts_the_review_by_its_number(runner, hosting):
    job = runner.play("review.yml", "workflow_dispatch", {"inputs": {"pull-request": "7"}})

    assert (job.exit_code, posted_rules(hosting)) == (0, ["missing-space"])


def both_jobs(runner, hosting):
    """Return what the review and the check find, which has to be the same, and their summaries."""
    review, check = runner.review(), runner.pull_request("check.yml")
    assert (review.exit_code, check.exit_code) == (0, 1), review.log + check.log
    annotated = sorted({line.split("(")[1].split(")")[0] for line in check.log.splitlines() if "docpair (" in line})
    assert annotated == sorted({*posted_rules(hosting)})
    assert f"    {BLEND}:8: " in check.summary
    return annotated, review.summary, check.summary


def test_both_workflows_read_the_branch_that_matches_the_base(runner, hosting, repo):
    repo.git("branch", "release/3.0", "develop")
    hosting.pull["base"] = hosting.described()["base"] | {"ref": "release/3.0"}
    hosting.frameworks["release/3.0"] = RELEASED

    rules, *summaries = both_jobs(runner, hosting)

    assert "absent-api" in rules
    assert all("release/3.0" in summary for summary in summaries)


def test_both_workflows_read_a_linked_pull_request(runner, hosting):
    hosting.frameworks, hosting.pull["body"] = {"develop": RELEASED, 44417: WITH_BLEND}, LINK

    rules, *summaries = both_jobs(runner, hosting)

    assert rules == ["missing-space"]
    assert all("Paddle#44417" in summary and "PADDLEPADDLE_PR" in summary for summary in summaries)


def release_in_settings(repo, tmp_path):
    for path, text in RELEASED.items():
        Project(tmp_path / "release").write(path, text)
    repo.git("checkout", "develop")
    # Other `args` take the place of `--since`, and the check would then tell of the old pages' legends.
    repo.write("docpair.toml", f'source = "{tmp_path / "release"}"\nignore = ["missing-legend"]')
    commit(repo)
    repo.git("checkout", "work")


def test_a_branch_that_the_framework_lacks_is_reported_and_nothing_stands_in(runner, hosting, repo, tmp_path):
    release_in_settings(repo, tmp_path)
    hosting.frameworks = {}

    rules, review, check = both_jobs(runner, hosting)

    assert rules == ["missing-space"]
    assert "没有 develop 分支，因此没有与框架比对" in review
    assert "has no branch develop, so nothing was compared" in check


@pytest.mark.parametrize("choice", ["version", "latest", "settings", "args", "args="])
def test_a_source_that_is_given_is_used(runner, hosting, repo, tmp_path, monkeypatch, choice):
    release_in_settings(repo, tmp_path)
    wanted = tmp_path / "wheels" / ("paddlepaddle" if choice == "latest" else "paddlepaddle==3.0.0")
    wanted.mkdir(parents=True)
    with zipfile.ZipFile(wanted / "paddlepaddle-3.0.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("paddle/__init__.py", '__version__ = "3.0.0"\n' + RELEASED["paddle/__init__.py"])
    monkeypatch.setenv("WHEELS", str(wanted.parent))
    runner.inputs = {
        "version": {"paddle-version": "3.0.0"},
        "latest": {"paddle-version": "latest"},
        "settings": {"paddle-version": ""},
        "args": {"args": f"--source {tmp_path / 'release'}"},
        "args=": {"args": f"--source={tmp_path / 'release'}"},
    }[choice]

    rules, review, _ = both_jobs(runner, hosting)

    assert "absent-api" in rules
    assert ("3.0.0" in review) == (choice in ("version", "latest"))
    assert hosting.requests_for("/Paddle/") == []


def test_the_check_fails_if_the_framework_cannot_be_read(runner, hosting):
    hosting.github.fail(Response({"message": "rate limit"}, 403, {"retry-after": 3000}), "GET", "/Paddle/")

    job = runner.pull_request("check.yml")

    assert job.exit_code == 2
    assert "rate limit" in job.summary
    assert "missing-space" in job.summary


def test_the_check_annotates_only_what_the_pull_request_brought_in(hosting, repo, tmp_path):
    on_base(repo, {path_of("roll"): page("roll", "旧的Tensor。")})
    repo.write(path_of("flip"), page("flip", "翻转。"))
    commit(repo)
    hosting.frameworks["develop"] = RELEASED

    job = Runner(hosting, tmp_path).pull_request("check.yml")

    assert (job.exit_code, "::" in job.log) == (0, False), job.log


def test_fetch_writes_a_source_and_nothing_outside_its_folder(hosting, repo, tmp_path):
    hosting.frameworks["develop"] = WITH_BLEND | {"paddle/../../../escaped.py": "", "setup.py": ""}

    first, again = (repo.run("fetch", "--out", "../new/paddle") for _ in range(2))
    missing = repo.run("fetch", "release/9", "--out", "../other")

    assert (first.exit_code, again.exit_code, missing.exit_code) == (0, 2, 1)
    assert [file.relative_to(tmp_path).as_posix() for file in tmp_path.rglob("*.py")] == [
        "new/paddle/python/paddle/__init__.py"
    ]
    assert repo.run("show", "paddle.blend", "--source", "../new/paddle").exit_code == 0


@pytest.mark.parametrize(
    "event, cause",
    [
        ("{", "not JSON"),
        ("[]", "neither a pull request's event"),
        ('{"workflow_run": {"event": "pull_request", "head_repository": null}}', "has no workflow_run.head_repository"),
        ('{"pull_request": {"number": "7/../8"}}', "OWNER/REPO#N"),
    ],
)
def test_an_event_that_names_no_pull_request(repo, event, cause):
    result = repo.run("review", "--event", repo.write("event.json", event), env={"GITHUB_REPOSITORY": "o/docs"})

    assert (result.exit_code, result.out) == (2, "")
    assert cause in result.err
