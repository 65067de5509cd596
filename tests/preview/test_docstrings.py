"""The preview of the English side, from a Paddle checkout and from the docs."""

import pytest
from preview.sample import FRAMEWORK, links, visible
from source.packages import write_package
from support import Project

OPS = "python/paddle/ops.py"


@pytest.fixture
def paddle(docs):
    checkout = Project(docs.root.parent / "Paddle")
    write_package(checkout.root / "python", FRAMEWORK)
    return checkout


def exported(project, tmp_path, *arguments):
    result = project.run("preview", *arguments, "--out", tmp_path / "out")
    assert result.exit_code == 0, result.err
    return (
        (project.root / result.out.strip()).read_text(encoding="utf-8").partition("<main>")[2].partition("</main>")[0]
    )


def test_a_file_shows_all_its_docstrings_and_a_name_its_own(paddle, tmp_path):
    whole, one = (visible(exported(paddle, tmp_path, name)) for name in (OPS, "paddle.roll"))

    assert "Reverse a Tensor, unlike roll." in whole
    assert "Roll a Tensor." in whole
    assert one == "paddle.roll paddle.roll(x) Roll a Tensor."


def test_from_the_docs_a_name_shows_the_source_with_the_page_beside_it(docs, tmp_path):
    english, _, chinese = exported(docs, tmp_path, "paddle.roll").partition("<template")

    assert "Roll a Tensor." in english
    assert "滚动 Tensor。" in chinese


def test_a_label_of_a_guide_is_dead_only_if_the_docs_are_known(paddle, docs, tmp_path):
    paddle.write(OPS, 'def roll():\n    """See :ref:`api_guide_gone` and :ref:`api_paddle_flip`."""\ndef flip(): ...\n')

    alone, with_docs = (exported(paddle, tmp_path, "paddle.roll", *more) for more in ([], ["--docs", docs.root]))

    assert "unresolved" not in alone
    assert "unresolved" in with_docs
    assert links(alone) == [("https://www.paddlepaddle.org.cn/documentation/docs/en/api/paddle/flip_en.html", "flip")]


def test_a_legend_comes_from_the_docs_checkout(paddle, docs, tmp_path):
    address = "https://githubraw.cdn.bcebos.com/PaddlePaddle/docs/develop/docs/images/flip.png"
    paddle.write(OPS, f'def roll():\n    """Roll.\n\n    .. image:: {address}\n    """\n')

    assert 'src="_images/flip-' in exported(paddle, tmp_path, "paddle.roll", "--docs", docs.root)


def test_with_no_path_it_takes_the_changed_files(paddle, tmp_path):
    paddle.git("init", "-b", "develop")
    paddle.git("add", ".")
    paddle.git("commit", "-m", "base")
    paddle.write(OPS, paddle.read(OPS).replace("Roll a", "Spin a"))

    assert "Spin a Tensor" in exported(paddle, tmp_path)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("paddle.flipp", "Did you mean paddle.flip"),
        ("python/gone.py", "no such file"),
        ("setup.py", "is no .py file of"),
    ],
)
def test_bad_input(paddle, name, message):
    paddle.write("setup.py", "")

    result = paddle.run("preview", name, "--out", "out")

    assert result.exit_code == 2
    assert message in result.err


def test_an_edit_shows_at_once_with_its_finding_and_the_chinese(paddle, docs, serve, tab):
    expect = pytest.importorskip("playwright.sync_api").expect
    text = paddle.read(OPS)
    tab.goto(serve(paddle.root / OPS, "--docs", docs.root))
    row = tab.locator(".pair", has_text="Roll a")
    expect(row.locator(".english")).to_have_text("滚动 Tensor。")

    paddle.write(OPS, "\n\n" + text.replace("Roll a Tensor.", "Roll a **Tensor."))
    expect(row.locator(".markup-error")).to_be_visible()
    expect(row.locator(".finding")).to_contain_text("unclosed-markup")

    paddle.write(OPS, text + "def (")
    expect(tab.locator(".markup-error")).to_contain_text("not valid Python")

    paddle.write(OPS, text)
    docs.write("docs/api/paddle/roll_cn.rst", docs.read("docs/api/paddle/roll_cn.rst").replace("滚动", "转动"))
    expect(row.locator(".english")).to_have_text("转动 Tensor。")

    tab.locator(".own").get_by_role("link", name="roll").click()
    expect(tab.locator("h1")).to_have_text("paddle.roll")


def test_a_section_that_runs_into_its_text_gets_a_red_box_beside_the_chinese_page(paddle, docs, tmp_path):
    paddle.write(OPS, 'def roll(x):\n    """Roll.\n    Args:\n        x (Tensor): In.\n    """\ndef flip(): ...\n')

    html = exported(docs, tmp_path, "docs/api/paddle/roll_cn.rst", "--source", paddle.root)

    assert "Line 3 Args: has no blank line before it" in visible(html.partition("<template")[2])


def test_a_screenshot_needs_no_docs_checkout(paddle, browser_program, tmp_path):
    assert paddle.run("preview", "paddle.roll", "--screenshot", tmp_path / "roll.png").exit_code == 0
    assert (tmp_path / "roll.png").read_bytes().startswith(b"\x89PNG")
