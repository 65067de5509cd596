"""The review of the framework's branches and pull requests."""

import os
import shlex

import pytest
from docstrings.checkouts import FLIP, INIT, OPS, replace, write_checkouts
from markdown_it import MarkdownIt
from review.changes import accept, commit, live_text, on_base, review, rules_in, suggestion
from review.hosting import FrameworkHosting
from review.runner import Runner
from support import run_docpair

SLIP = ("The axis to flip on.", "The axis to flip on，at\n        most one.")
DEFAULT = (("def flip(x, axis)", "def flip(x, axis=0)"), ("axis (int)", "axis (int, optional)"))
NEW_TEXT = ("Reverse the order of a tensor.", "Reverse the order of a tensor, without a copy of its data.")


@pytest.fixture
def checkouts(tmp_path):
    checkouts = write_checkouts(tmp_path)
    for project in checkouts:
        project.git("init", "-b", "develop")
        commit(project)
    checkouts[0].git("checkout", "-b", "work")
    return checkouts


@pytest.fixture
def paddle(checkouts):
    return checkouts[0]


@pytest.fixture
def docs(checkouts):
    return checkouts[1]


@pytest.fixture
def hosting(local_github, paddle, docs):
    return FrameworkHosting(local_github, paddle, docs)


def paste(body, cwd):
    """Run the commands of a summary as a shell would split them."""
    rows = [token.content for token in MarkdownIt().parse(body) if token.type == "fence"]
    assert rows
    for program, *words in map(shlex.split, rows):
        done = run_docpair(*words, cwd=cwd)
        assert (program, done.exit_code) == ("docpair", 0), done.err


def comments_in(request):
    return [(comment["path"], comment["line"], rules_in(comment["body"])) for comment in request["comments"]]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_suggestions_cure_what_the_branch_brought_in_and_old_findings_stay_out(paddle, line_end):
    on_base(paddle, {OPS: paddle.read(OPS).replace("\n", line_end).encode()})
    replace(paddle, OPS, (SLIP[0], SLIP[1].replace("\n", line_end)))

    request = review(paddle)
    accept(paddle, request["comments"])

    assert comments_in(request) == [(OPS, 6, ["full-width-punctuation"]), (OPS, 7, ["lost-parameter"])]
    assert f"on, at{line_end}            most one." in paddle.read(OPS)
    assert review(paddle)["comments"] == []
    assert paddle.run("review", "--base", "develop", cwd="python/paddle").exit_code == 0


def test_a_fix_that_needs_a_line_outside_the_diff_is_not_half_suggested(paddle):
    replace(paddle, OPS, ("the flipped tensor", r"the flipped tensor of :math:`a \times b`"))

    [comment] = review(paddle)["comments"]

    assert (rules_in(comment["body"]), suggestion(comment)) == (["eaten-backslash"], None)


def test_a_removed_api_breaks_an_example_elsewhere_and_leaves_its_page_to_a_person(paddle, docs):
    replace(paddle, INIT, ("flip, roll", "roll"), ("'flip', ", ""))

    body = review(paddle, "--docs", docs.root, "--lang", "en")["body"]

    assert rules_in(body) == ["absent-in-example"]
    assert f"`{OPS}:21`" in body
    assert f"`{FLIP}:6`: `paddle.flip:` removed API (for a person)" in body
    assert "docpair update" not in body


@pytest.mark.parametrize("folder", ["paddle", "docs", "elsewhere"])
def test_the_command_in_the_summary_mends_the_pages_from_any_folder(paddle, docs, tmp_path, folder):
    paddle.write("docpair.toml", f'docs = "../{docs.root.name}"\nexclude = ["*/flip*"]')
    replace(paddle, OPS, *DEFAULT, NEW_TEXT, ("class Box", 'def blend(x):\n    """Blend a tensor."""\n\n\nclass Box'))
    replace(paddle, INIT, ("Box,", "Box, blend,"), ("'Box'", "'Box', 'blend'"))
    result = paddle.run("review", "--base", "develop", "--format", "json", "--lang", "en")
    body = result.json["body"]

    paste(body, {"paddle": paddle.root / "python", "docs": docs.root, "elsewhere": tmp_path}[folder])

    assert result.exit_code == 0
    assert "puts 1 Chinese page out of date" in body
    assert f"`{FLIP}:6`" in body
    assert "paddle.flip(x, axis=0)" in docs.read(FLIP)
    assert "without a copy of its data" in docs.read(FLIP)
    assert docs.git("diff", "--name-only").split() == [FLIP]
    assert "paddle.blend(x)" in docs.read("docs/api/paddle/blend_cn.rst")


def test_a_page_that_is_excluded_or_needs_nothing_is_not_listed(paddle, docs):
    docs.write("docpair.toml", 'exclude = ["docs/api/paddle/Box_cn.rst"]')
    replace(paddle, OPS, ("Hold a tensor.", "Hold two tensors at once."), ("The input.", "The  input"))

    body = review(paddle, "--docs", docs.root, "--lang", "en")["body"]

    assert "Checked 2 changed docstrings" in body
    assert "puts no Chinese page out of date" in body


def test_without_the_docs_a_guides_label_is_unknown_and_the_summary_says_so(paddle, docs):
    replace(paddle, OPS, ("The input.", "The input. See :ref:`api_guide_Name` and :ref:`api_guide_Gone`."))

    alone, beside = review(paddle, "--lang", "en"), review(paddle, "--docs", docs.root)

    assert alone["comments"] == []
    assert "no Chinese page was compared" in alone["body"]
    assert comments_in(beside) == [(OPS, 5, ["dead-english-ref"])]


def test_a_change_cannot_loosen_its_own_review(paddle):
    paddle.write("docpair.toml", 'ignore = ["all"]')
    replace(paddle, OPS, SLIP)

    assert len(review(paddle)["comments"]) == 2


def test_a_syntax_error_is_one_finding_and_no_page_is_called_removed(paddle, docs):
    replace(paddle, OPS, ("return x", "return (x"))

    request = review(paddle, "--docs", docs.root)

    assert rules_in(str(request)) == ["unreadable-page"]
    assert FLIP not in request["body"]


@pytest.mark.skipif(os.name == "nt", reason="needs symlinks")
def test_a_symlink_is_not_followed(paddle, hosting, tmp_path):
    (tmp_path / "private.py").write_text('def leak():\n    """A secret，here."""\n__all__ = ["leak"]', encoding="utf-8")
    (paddle.root / "python/paddle/leak.py").symlink_to(tmp_path / "private.py")
    replace(paddle, INIT, ("__all__ = [", "from .leak import leak\n__all__ = ['leak', "))

    for request in (review(paddle), hosting.review()):
        assert "python/paddle/leak.py" in request["body"]
        assert rules_in(str(request)) == []


@pytest.mark.parametrize(
    "arguments, cause", [(("--docs", "nowhere"), "not a docs checkout"), (("--base", "gone"), "no revision gone")]
)
def test_what_cannot_be_reviewed(paddle, arguments, cause):
    result = paddle.run("review", "--base", "develop", *arguments)

    assert (result.exit_code, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize("truncated", [False, True])
def test_a_pull_request_gets_the_branchs_comments_and_a_command_that_needs_no_framework(
    hosting, paddle, docs, truncated
):
    replace(paddle, OPS, SLIP, *DEFAULT)
    hosting.lists_whole_commits = not truncated
    local = review(paddle)

    request = hosting.review("--fetch-docs", cwd="..")
    paste(request["body"], docs.root)

    assert request["comments"] == local["comments"] != []
    assert "PaddlePaddle/docs 的 develop 分支" in request["body"]
    assert "paddle.flip(x, axis=0)" in docs.read(FLIP)


def test_update_from_a_pull_request_that_is_of_no_use(hosting, paddle, docs):
    paddle.write("README.md", "Paddle")
    commit(paddle)

    nothing = docs.run("update", "--from", "PaddlePaddle/Paddle#7", "--write")
    both = docs.run("update", "--from", "PaddlePaddle/Paddle#7", "--source", paddle.root)
    absent = docs.run("update", "--from", "https://github.com/PaddlePaddle/Paddle/pull/8")

    assert (nothing.exit_code, both.exit_code, absent.exit_code) == (0, 2, 2)
    assert nothing.out == "Nothing has changed.\nUpdated 0 pages.\n"
    assert "Leave out --source" in both.err
    assert docs.git("status", "--short") == ""


@pytest.mark.skipif(os.name == "nt", reason="the action runs on Linux and macOS")
class TestWorkflows:
    @pytest.fixture
    def runner(self, hosting, tmp_path):
        return Runner(hosting, tmp_path, "framework-")

    def test_a_forks_pull_request_is_reviewed_once_and_nothing_of_it_runs(self, runner, hosting, paddle, tmp_path):
        trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
        for path in ("sitecustomize.py", "setup.py", "python/paddle/trap.py", "docpair/__init__.py"):
            paddle.write(path, trap)
        replace(paddle, INIT, ("raise SystemExit(9)\n", trap))
        replace(paddle, OPS, SLIP, ("The input.", "Ask @maintainer about <b>`it."))
        commit(paddle)

        first, second = runner.review(), runner.review()

        assert (first.exit_code, first.log) == (0, "Posted the review. Comments: 3.\n")
        assert second.log == "The review is up to date.\n"
        assert FLIP in hosting.reviews[0]["body"]
        assert FLIP in first.summary
        assert "@maintainer" not in "".join(live_text(item["body"]) for item in (*hosting.reviews, *hosting.comments))
        assert hosting.requests_for("/docs/git/blobs") == hosting.requests_for("/docs/tarball") == []
        assert not (tmp_path / "ran").exists()

    def test_the_docs_branch_is_the_one_named_like_the_base(self, runner, hosting, paddle, docs):
        replace(paddle, OPS, *DEFAULT)
        commit(paddle)
        paddle.git("branch", "release/3.0", "develop")
        hosting.pull["base"] = hosting.described()["base"] | {"ref": "release/3.0"}

        lacking = runner.review()
        docs.git("checkout", "-b", "release/3.0")
        docs.write(FLIP, "\n\n\n" + docs.read(FLIP))
        commit(docs)
        present = runner.review()

        assert "没有 release/3.0 分支，因此没有与中文页面比对" in lacking.summary
        assert f"{FLIP}:8" in present.summary
        assert f"{FLIP}:8" in hosting.reviews[0]["body"]

    @pytest.mark.parametrize("path", [OPS, "paddle/phi/kernel.cc"])
    def test_nothing_is_posted_on_a_change_to_code_alone(self, runner, hosting, paddle, path):
        paddle.write(path, paddle.read(OPS).replace("return x", "return x[::-1]"))
        commit(paddle)

        job = runner.review()

        assert (job.exit_code, hosting.github.writes) == (0, []), job.log
        assert bool(hosting.requests_for("/git/blobs")) == (path == OPS)
