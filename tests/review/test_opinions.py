from review.changes import framework, on_base, page, path_of, rules_in
from support import Project
from translate.models import ModelServer, question


def test_opinions_are_posted_once_and_leave_a_rules_suggestion_its_line(hosting, repo, tmp_path):
    for path, text in framework("flip", "roll").items():
        Project(tmp_path / "source").write(path, text)
    on_base(repo, {"docpair.toml": 'lang = "en"'})
    repo.write(path_of("flip"), page("flip", "处理输出。"))
    repo.write(path_of("roll"), page("roll", "处理输出Tensor。"))
    fault = {"kind": "contradiction", "chinese": "处理输出", "english": "Work on the input", "wording": "处理输入"}

    with ModelServer() as model:
        model.script = lambda request: {"findings": [fault | {"id": question(request)["apis"][0]["passages"][0]["id"]}]}
        options = ("--post", "--source", tmp_path / "source", "--model", "tiny")
        first, _ = (hosting.review(*options, env={"OPENAI_BASE_URL": model.url}) for _ in range(2))

    assert {one["path"]: rules_in(one["body"]) for one in first["comments"]} == {
        path_of("flip"): ["differs-in-meaning"],
        path_of("roll"): ["missing-space"],
    }
    assert f"**A model's opinion, which may be wrong**\n\n- `{path_of('roll')}:8`" in first["body"]
    assert len(hosting.comments) == len(model.requests) == 2 and len(hosting.github.writes) == 1
