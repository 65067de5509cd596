"""The rules on meaning, aliases and links reach a review, and its suggestions cure their findings."""

import pytest
from review.changes import (
    OVERVIEW,
    accept,
    commit,
    framework,
    on_base,
    overview,
    page,
    path_of,
    review,
    rules_in,
    suggestion,
)
from rules.shown import CASES, write_surroundings


@pytest.mark.parametrize("name, bad, fixed", CASES)
def test_a_bad_example_gets_a_comment_and_its_fix_as_a_suggestion(project, name, bad, fixed):
    write_surroundings(project, name)
    project.git("init", "-b", "develop")
    commit(project)
    project.git("checkout", "-b", "work")
    project.write(f"docs/{bad.path}", bad.text.encode())

    comments = review(project)["comments"]

    assert {rule for comment in comments for rule in rules_in(comment["body"])} == {name}
    assert any(map(suggestion, comments)) == bool(fixed)
    if fixed:
        accept(project, comments)
        assert project.read(f"docs/{bad.path}") == fixed
        assert review(project)["comments"] == []


def test_the_whole_repair_of_a_signature_is_suggested_with_the_alias(repo):
    source = framework("flip", "roll", "blend")["paddle/__init__.py"]
    source = source.replace("def blend", '@param_one_alias(["x", "input"])\ndef blend')
    on_base(repo, {"framework/paddle/__init__.py": source, "docpair.toml": 'source = "framework"'})
    repo.write(OVERVIEW, overview("flip", "roll", "blend"))
    repo.write(path_of("blend"), page("blend").replace("(x)", "(data)").replace("**x**", "**data**"))

    accept(repo, review(repo)["comments"])

    assert repo.read(path_of("blend")) == page("blend").replace("输入的 Tensor。", "输入的 Tensor。别名 ``input``。")
    assert rules_in(str(review(repo))) == []
