import json
import socket
import struct
import sys

import pytest
from preview.sample import FLIP, PNG, get, links, visible

ROLL = "docs/api/paddle/roll_cn.rst"


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_out_writes_the_page_with_its_image_and_leaves_the_tree_alone(docs, tmp_path):
    before = contents(docs.root)

    result = docs.run("preview", FLIP, "--out", tmp_path / "out")

    html = (tmp_path / "out/flip_cn.html").read_text(encoding="utf-8")
    (image,) = (tmp_path / "out/_images").iterdir()
    assert (result.exit_code, result.out) == (0, "../out/flip_cn.html\n")
    assert image.read_bytes() == PNG
    assert f'src="_images/{image.name}"' in html
    assert "paddle.flip(x, 0)" in visible(html)
    site = "https://www.paddlepaddle.org.cn/documentation/docs/zh/"
    assert (site + "api/paddle/roll_cn.html#cn-api-paddle-roll", "roll") in links(html)
    assert contents(docs.root) == before


def test_pages_written_together_link_each_other_and_keep_apart(docs, tmp_path):
    docs.write("docs/api/paddle/nn/Flip_cn.rst", "Flip\n----\n")

    docs.run("preview", "docs/api", "--out", tmp_path / "out")

    names = {file.name for file in (tmp_path / "out").glob("*.html")}
    assert names == {"index.html", "roll_cn.html", "api.paddle.flip_cn.html", "api.paddle.nn.Flip_cn.html"}
    html = (tmp_path / "out/api.paddle.flip_cn.html").read_text(encoding="utf-8")
    assert ("./roll_cn.html#cn-api-paddle-roll", "roll") in links(html)


def test_with_no_path_it_takes_what_the_branch_and_the_work_tree_have_changed(docs, serve):
    docs.git("init", "-b", "develop")
    docs.git("add", ".")
    docs.git("commit", "-m", "base")
    docs.git("switch", "-c", "topic")
    docs.write(ROLL, docs.read(ROLL) + "\n新的一段。\n")
    docs.git("commit", "-am", "edit")
    docs.write("docs/api_guides/new.rst", "新指南\n======\n")

    start = get(serve(), "/").text

    assert {address for address, _ in links(start) if ".html" in address} == {
        "/api/paddle/roll_cn.html",
        "/api_guides/new.html",
    }


def test_the_findings_are_those_of_check(docs, serve):
    docs.write(ROLL, docs.read(ROLL) + "\n输入Tensor，见 :ref:`cn_api_paddle_gone` 。\n")

    notes = json.loads(get(serve(), "/-/notes/api/paddle/roll_cn.rst").text)

    findings = docs.run("check", ROLL, "--format", "json").json["findings"]
    assert findings
    assert [(n["line"], n["rule"], n["message"]) for n in notes] == [
        (f["line"], f["rule"], f["message"]) for f in findings
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["docs/api/paddle/gone_cn.rst"], "gone_cn.rst: no such file"),
        (["docpair.toml"], "is no page inside"),
        (["docs/images/flip.png"], "only .rst and .md"),
        (["--out", "out"], "git shows no changed page"),
        ([FLIP, "--out", "docpair.toml"], "cannot be written"),
        ([FLIP, ROLL, "--screenshot", "a.png"], "takes one page"),
        ([FLIP, "--screenshot", FLIP], "must end in .png"),
        (["docs/gbk.rst", "--out", "out"], "gbk.rst: line 1 is not UTF-8"),
        (["--port", "70000"], "0 to 65535"),
    ],
)
def test_bad_input(docs, arguments, message):
    docs.write("docs/gbk.rst", "翻转".encode("gbk"))

    result = docs.run("preview", *arguments)

    assert result.exit_code == 2
    assert message in result.err


def test_a_busy_port_gets_the_next_step(docs):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = docs.run("preview", "--port", taken.getsockname()[1])

    assert result.exit_code == 2
    assert "is in use. Name another with --port" in result.err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems keep browsers off the PATH")
def test_a_missing_browser_gets_the_next_step(docs, tmp_path):
    result = docs.run("preview", FLIP, "--screenshot", "a.png", env={"PATH": tmp_path})

    assert result.exit_code == 2
    assert "preview.browser" in result.err


def test_a_screenshot_holds_the_whole_page(docs, browser_program, tmp_path):
    docs.write("docpair.toml", docs.read("docpair.toml") + f"[preview]\nbrowser = {json.dumps(browser_program)}\n")
    docs.write(FLIP, docs.read(FLIP) + "\n一段。\n" * 60)

    result = docs.run("preview", FLIP, "--screenshot", tmp_path / "flip.png")

    width, height = struct.unpack(">II", (tmp_path / "flip.png").read_bytes()[16:24])
    assert result.exit_code == 0
    assert width == 1000
    assert 2300 < height < 3500


def test_many_pages_are_written_as_a_few_would_be_and_a_failure_is_told(docs, tmp_path):
    for number in range(60):
        docs.write(f"docs/many/p{number}.rst", "页\n==\n\n**未闭合\n\n.. image:: /images/flip.png\n")
    docs.run("--lang", "zh", "preview", "docs/many", "--out", tmp_path / "all")
    docs.run("--lang", "zh", "preview", "docs/many/p7.rst", "--out", tmp_path / "one")

    assert len(list((tmp_path / "all").glob("*.html"))) == 61
    assert (tmp_path / "all/p7.html").read_bytes() == (tmp_path / "one/p7.html").read_bytes()

    (tmp_path / "blocked/p30.html").mkdir(parents=True)
    result = docs.run("preview", "docs/many", "--out", tmp_path / "blocked")
    assert result.exit_code == 2
    assert "p30.html" in result.err
