"""Dead, wrong and duplicate rows, tables that cannot be read, and the report."""

import pytest
from overview.checkout import HEAD, TOP, label, overview, page, row, table

MAX, AMAX = row("paddle.max"), row("paddle.amax")


@pytest.fixture
def pages(project):
    page(project, "paddle.max")
    page(project, "paddle.amax")
    return project


@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        ("wrong", [MAX, row("paddle.amax", target=label("paddle.max"))]),
        ("wrong", [MAX, row("paddle.amax", shown="paddle.max")]),
        ("wrong", [MAX, row("paddle.amax", shown="paddle.tensor.amax")]),
        ("wrong", [MAX, '    " paddle.amax ", "说明"\n']),
        ("wrong", [MAX, AMAX.replace(">`", ">")]),
        ("wrong", [MAX, AMAX, row("paddle.amax", target=label("paddle.max"))]),
        ("dead", [MAX, row("paddle.amax", target="_" + label("paddle.amax"))]),
        ("duplicate", [MAX, AMAX, row("paddle.max", "又一次")]),
    ],
)
def test_a_faulty_row_is_repaired_and_not_doubled(pages, kind, rows):
    overview(pages, table(*rows))

    report = pages.run("overview", "--format", "json")
    written = pages.run("overview", "--write")

    assert (report.exit_code, written.exit_code) == (1, 0)
    assert [found["line"] for found in report.json[kind]] == [4 + len(rows)]
    assert pages.read(TOP) == table(MAX, AMAX)


def test_of_two_rows_the_one_with_a_description_stays(pages):
    overview(pages, table(row("paddle.max", ""), AMAX, MAX))

    pages.run("overview", "--write")

    assert pages.read(TOP) == table(AMAX, MAX)


def test_a_row_that_gets_no_description_is_pointed_out(pages):
    page(pages, "paddle.min", summary="")
    overview(pages, table(MAX))

    missing = pages.run("overview", "--format", "json").json["missing"]

    assert {row["api"]: row["blank"] for row in missing} == {"paddle.amax": False, "paddle.min": True}
    assert pages.run("overview", "--write").out.count("fill in the cell") == 1


def test_the_second_of_two_namesakes_is_linked_to_the_page_that_lacks_a_row(project):
    path = "docs/api/paddle/device/Overview_cn.rst"
    for name in ("Stream", "Event", "cuda.Stream", "cuda.count"):
        page(project, f"paddle.device.{name}")
    plain = table(row("paddle.device.Stream", shown="Stream"), row("paddle.device.Event", shown="Event"))
    count = row("paddle.device.cuda.count", shown="count")
    overview(project, table(count, row("paddle.device.Stream", shown="Stream")), plain, path=path)

    project.run("overview", "--write")

    assert project.read(path) == table(count, row("paddle.device.cuda.Stream", shown="Stream")) + "\n" + plain


def test_rows_for_methods_aliases_and_other_modules_are_sound(pages):
    page(pages, "paddle.Fleet")
    page(pages, "paddle.linalg.norm")
    pages.write("framework/paddle/__init__.py", "def max(x): ...\nlargest = max\n")
    overview(pages, table(row("paddle.linalg.norm")), path="docs/api/paddle/linalg/Overview_cn.rst")
    methods = [row("paddle.Fleet", shown=f"fleet.{name}") for name in ("init", "stop")]
    others = [row("paddle.max", shown="paddle.largest"), row("paddle.linalg.norm"), row("paddle.max", shown="最大值")]
    overview(pages, table(MAX, AMAX, *methods, *others))

    assert pages.run("overview", "--source", "framework").exit_code == 0


@pytest.mark.parametrize("stray", [row("paddle.gone"), row("paddle.max", shown="paddle.fmax")])
def test_a_row_for_an_api_without_a_page_is_left_to_a_person(pages, stray):
    text = overview(pages, table(MAX, AMAX, stray))

    result = pages.run("overview", "--write")

    assert (result.exit_code, pages.read(TOP)) == (1, text)
    assert "needs a person" in result.out


def test_a_dead_label_gets_near_ones(pages):
    overview(pages, table(MAX, '    " :ref:`cn_api_paddle_amaxx` ", "说明"\n'))

    [dead] = pages.run("overview", "--format", "json").json["dead"]

    assert dead["message"].endswith("Did you mean cn_api_paddle_amax?")


@pytest.mark.parametrize(
    "content",
    [
        table(MAX.replace('说明"', "说明"), row("paddle.gone")).encode(),
        table(MAX.replace('"说明"', '"说明", "多余"')).encode(),
        (HEAD + MAX).encode(),
        (HEAD + "\n" + MAX.lstrip()).encode(),
        table(MAX).replace(":widths: 10, 30", ":delim: ;").encode(),
        b".. list-table::\n\n    * - :ref:`cn_api_paddle_max`\n",
        table(MAX).encode("gbk"),
    ],
)
def test_an_unreadable_overview_is_reported_and_left_alone(pages, content):
    file = pages.write(TOP, content)
    page(pages, "paddle.lab.mix")

    result = pages.run("overview", "--write", "--format", "json")
    pages.run("check", "--select", "overview", "--fix", "--unsafe-fixes")

    assert (result.exit_code, file.read_bytes()) == (1, content)
    assert "Overview_cn.rst: line" in result.json["modules"][0]["unreadable"]
    assert result.json["written"] == ["docs/api/paddle/lab/Overview_cn.rst"]


def test_the_diff_is_what_write_does_and_writes_nothing(pages):
    page(pages, "paddle.lab.mix")
    text = overview(pages, table(MAX))
    pages.git("init")

    diff = pages.run("overview", "--diff", cwd="docs/api")

    assert (diff.exit_code, pages.read(TOP)) == (1, text)
    pages.git("apply", pages.write("repair.patch", diff.out.encode()))
    assert pages.run("overview").exit_code == 0


def test_modules_can_be_chosen(pages):
    page(pages, "paddle.lab.mix")

    report = pages.run("overview", "lab", "--format", "json").json
    mistyped = pages.run("overview", "paddle.labs")

    assert [(module["module"], module["listed"], module["pages"]) for module in report["modules"]] == [
        ("paddle.lab", 0, 1)
    ]
    assert mistyped.exit_code == 2 and "Did you mean paddle.lab?" in mistyped.err
