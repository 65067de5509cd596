import json
import re
import shlex

import pytest
from board.boards import row_cells, statuses

PAGES = [f"op_{letter}" for letter in "abcdefg"] + ["nn/Conv", "nn/functional/relu"]


def overview(*pages):
    rows = "".join(f'    " :ref:`{page} <cn_api_paddle_{page.replace("/", "_")}>` ", "说明"\n' for page in pages)
    return f'.. csv-table::\n    :header: "API", "功能"\n\n{rows}'


@pytest.fixture
def docs(project):
    for page in (*PAGES, "listed"):
        label, name = page.replace("/", "_"), page.replace("/", ".")
        text = f".. _cn_api_paddle_{label}:\n\n{name}\n{'-' * 30}\n\n.. py:function:: paddle.{name}(x)\n\n说明。\n"
        project.write(f"docs/api/paddle/{page}_cn.rst", text)
    project.write("docs/api/paddle/Overview_cn.rst", overview("listed"))
    return project


def linked_pages(text):
    return re.findall(r"/blob/develop/docs/api/paddle/(\S+?)_cn\.rst\)", text)


def test_tasks_are_even_by_module_and_name_each_page_once(docs):
    result = docs.run("board", "new", "--owner", "ann", "--owner", "paddle.nn=@bob")

    assert [(row[2], row[4], row[5]) for row in row_cells(result.out).values()] == [
        ("paddle", "3 个", "@ann"),
        ("paddle", "4 个", "@ann"),
        ("paddle.nn", "1 个", "@bob"),
        ("paddle.nn.functional", "1 个", "@bob"),
    ]
    assert linked_pages(result.out) == PAGES
    for part in ("【报名】: 2、3", "[Docathon][Add Overview Doc No.2、3", "|  4  | 0 / 0 | 0.0% |", "> 排名不分先后"):
        assert part in result.out
    assert '"pr_prefix": "Add Overview Doc No."' in result.err
    assert [path.name for path in docs.root.iterdir()] == ["docs"]


def test_a_new_board_syncs_and_is_compared_with_the_checkout(docs):
    snapshot = docs.run("board", "new", "--name", "Rows", "--format", "json").json
    when = "2999-01-01T00:00:00Z"
    snapshot["comments"] = [{"id": 1, "user": "cy", "created_at": when, "body": "【报名】: 9"}]
    merged = {"repo": "PaddlePaddle/docs", "user": "bob", "state": "closed", "merged": True, "created_at": when}
    snapshot["pulls"] = [{**merged, "number": 2, "title": "[Docathon][Rows No.1]"}]
    docs.write("s.json", json.dumps(snapshot))
    docs.write("docs/api/paddle/Overview_cn.rst", overview("op_a", "op_b", "nn/Conv"))
    (docs.root / "docs/api/paddle/nn/functional/relu_cn.rst").unlink()

    result = docs.run("board", "sync", "--snapshot", "s.json")

    assert "@bob (1)" in result.out
    assert result.err.startswith("Reply to 1: @cy")
    assert result.err.splitlines()[1:] == [
        "Task 1 is marked done, but findings remain: docs/api/paddle/op_c_cn.rst",
        "Solved, though still open: 3",
        "A page is missing or unreadable in: 4",
    ]


def test_a_legend_board_looks_at_both_languages(docs):
    docs.write("docs/api/paddle/flip_cn.rst", docs.read("docs/api/paddle/op_a_cn.rst").replace("op_a", "flip"))
    snapshot = docs.run("board", "new", "--select", "missing-legend", "--format", "json").json
    docs.write("s.json", json.dumps(snapshot))

    assert linked_pages(snapshot["issue_body"]) == ["flip"]
    assert snapshot["config"]["repos"] == ["PaddlePaddle/docs", "PaddlePaddle/Paddle"]
    assert snapshot["config"]["rules"] == ["missing-legend", "legend-in-one-language"]
    assert docs.run("board", "sync", "--snapshot", "s.json").err == "The board agrees with the checkout.\n"


def commands(body):
    return [shlex.split(line)[1:] for line in re.findall(r"(?m)^ +(docpair .*)$", body)]


def test_missing_pages_are_named_five_to_a_task_and_followed_until_translated(docs):
    names = [f"new_{letter}" for letter in "abcdefghij"]
    functions = "".join(f'def {name}(x):\n    """Turn the input over."""\n' for name in names)
    docs.write("../Paddle/python/paddle/__init__.py", f"__all__ = {names}\n{functions}")
    source = ("--source", "../Paddle")
    snapshot = docs.run("board", "new", "--select", "undocumented-api", "--format", "json", *source).json
    docs.write("s.json", json.dumps(snapshot))

    tasks = [re.findall(r"`paddle\.(\w+)`", row[3]) for row in row_cells(snapshot["issue_body"]).values()]
    assert tasks == [names[:5], names[5:]]
    assert commands(snapshot["issue_body"])[0] == ["new", "page", "paddle.new_a", *source]

    docs.run("new", "page", *(f"paddle.{name}" for name in names), *source)
    for name in names[:5]:
        docs.write(f"docs/api/paddle/{name}_cn.rst", docs.read("docs/api/paddle/op_a_cn.rst").replace("op_a", name))

    assert docs.run("board", "sync", "--snapshot", "s.json", *source).err == "Solved, though still open: 1\n"
    assert docs.run("board", "new", "--select", "undocumented-api", "--source", "none").exit_code == 2


def test_marked_passages_are_a_campaign(docs):
    page = "docs/api/paddle/op_b_cn.rst"
    docs.write(page, docs.read(page) + "\n【待翻译】It is new.\n\n【待更新】旧的。【新英文】It changed.【/待更新】\n")

    body = docs.run("board", "new", "--select", "untranslated").out

    assert (linked_pages(body), row_cells(body)[1][4]) == (["op_b"], "2 个")
    assert [command[:2] for command in commands(body)[:2]] == [["translate", page]] * 2


def test_the_issue_s_commands_do_the_first_task(docs):
    fix, check, _preview = commands(docs.run("board", "new").out)

    assert docs.run(*check, "--format", "json").json["findings"]
    docs.run(*fix)
    assert not docs.run(*check, "--format", "json").json["findings"]


def test_write_opens_the_issue_once_and_saves_its_settings(docs, local_github):
    local_github.route("POST", "/repos/{owner}/{repo}/issues")(lambda request: {"number": 7, **request.json})

    first, second = (docs.run("board", "new", "--repo", "o/docs", "--write") for _ in range(2))

    (request,) = local_github.requests
    assert (request.path, request.json["title"]) == ("/repos/o/docs/issues", "[Docathon] Add Overview Doc")
    assert (linked_pages(request.json["body"]), statuses(request.json["body"])) == (PAGES, {})
    assert json.loads(docs.read("board.json"))["issue"] == "o/docs#7"
    assert (first.exit_code, second.exit_code) == (0, 2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--select", "missing-row"], "no rule or group"),
        (["--size", "0"], "at least 1"),
        (["--name", "a]|@b"], "only letters"),
        (["--owner", "paddle.n=bob"], "no task is in the module"),
        (["--write"], "Set GITHUB_TOKEN"),
    ],
)
def test_bad_options(docs, options, cause):
    result = docs.run("board", "new", *options)

    assert (result.exit_code, result.out) == (2, "")
    assert cause in result.err
    assert not (docs.root / "board.json").exists()


def test_the_real_campaigns_board_would_have_named_every_page(real_tree):
    tree = real_tree("2024-02")
    findings = tree.run("check", "--select", "missing-overview-row", "--format", "json").json["findings"]

    pages = linked_pages(tree.run("board", "new").out)

    assert sorted(f"docs/api/paddle/{page}_cn.rst" for page in pages) == sorted(item["path"] for item in findings)
    assert len(pages) > 150
