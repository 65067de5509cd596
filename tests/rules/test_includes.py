"""Names come through `include`, and nothing outside the tree is read."""

import pytest

PAGE = "docs/api_guides/a.rst"
USES = "\n\n见 `主页`_ 和 |名字| 的 [注1]_ 。\n"
DEFINES = ".. _主页: https://example.org\n.. |名字| replace:: 飞桨\n.. [注1] 引文。\n"
UNDEFINED = ["undefined-link-name", "undefined-substitution", "undefined-link-name"]


def found(project, path=PAGE):
    result = project.run("check", path, "--select", "markup,undefined-ref", "--format", "json")
    return [finding["rule"] for finding in result.json["findings"]]


@pytest.mark.parametrize("address", ["parts/outer.txt", "/api_guides/parts/outer.txt", "../api_guides/parts/outer.txt"])
def test_names_come_through_an_include_within_an_include_and_go_with_it(project, address):
    project.write(PAGE, f".. include:: {address}{USES}")
    project.write("docs/api_guides/parts/outer.txt", ".. include:: parts/inner.inc\n")
    project.write("docs/api_guides/parts/inner.inc", DEFINES)

    assert found(project) == []
    project.write("docs/api_guides/parts/inner.inc", "无。\n")
    assert found(project) == UNDEFINED


def test_a_file_included_as_code_defines_nothing(project):
    project.write(PAGE, f".. include:: names.txt\n    :literal:{USES}")
    project.write("docs/api_guides/names.txt", DEFINES)

    assert found(project) == UNDEFINED


def test_an_included_page_may_use_the_names_of_the_page_around_it(project):
    project.write(PAGE, USES)
    assert found(project) == UNDEFINED

    project.write("docs/guides/outer.rst", f".. include:: ../api_guides/a.rst\n\n{DEFINES}")
    assert found(project) == []


def test_a_label_in_an_included_file_can_be_referred_to(project):
    project.write(PAGE, "见 :ref:`part`。\n")
    project.write("docs/guides/part.inc", ".. _part:\n\n小节\n----\n")
    assert found(project) == ["undefined-ref"]

    project.write("docs/guides/outer.rst", ".. include:: part.inc\n")
    assert found(project) == []


def test_an_included_substitution_that_touches_its_neighbours_is_parted_from_them(project):
    project.write(PAGE, ".. include:: names.txt\n\n使用|名字|训练。\n")
    project.write("docs/api_guides/names.txt", DEFINES)

    project.run("check", "--fix", "--select", "markup")

    assert "使用 |名字| 训练。" in project.read(PAGE)


@pytest.mark.parametrize("address", ["a.rst", "b.txt"])
def test_an_include_of_itself_is_one_finding(project, address):
    project.write(PAGE, f".. include:: {address}\n")
    project.write("docs/api_guides/b.txt", ".. include:: a.rst\n.. include:: b.txt\n")

    assert found(project) == ["bad-include"]


@pytest.mark.parametrize(
    ("address", "rules"),
    [
        ("../../../beyond.txt", ["bad-include"]),
        ("/../../beyond.txt", ["bad-include"]),
        ("linked.txt", ["bad-include"]),
        ("folder/beyond.txt", ["bad-include"]),
        ("../../beside.txt", []),
    ],
)
def test_an_include_that_leaves_the_tree_is_not_read(project, address, rules):
    beyond = project.write("../beyond.txt", DEFINES)
    project.write("beside.txt", DEFINES)
    # Had the file been read, the substitution would be known, and reported for touching its neighbours.
    page = project.write(PAGE, f".. include:: {address}\n\n使用|名字|训练，见 `主页`_ 。\n")
    (page.parent / "linked.txt").symlink_to(beyond)
    (page.parent / "folder").symlink_to(beyond.parent)

    assert found(project) == rules


@pytest.mark.parametrize("address", ["gone.txt", "latin.txt", "../api"])
def test_what_cannot_be_included_is_one_finding(project, address):
    project.write(PAGE, f".. include:: {address}{USES}")
    project.write("docs/api_guides/latin.txt", b"caf\xe9")

    assert found(project) == ["bad-include"]
