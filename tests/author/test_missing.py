import pytest
from author.test_pages import MARK, faults, framework, function, new
from overview.checkout import TOP, overview, page, table

IN_PLACE = "Inplace version of ``{}`` API, the output Tensor will be inplaced with input ``{}``."
TENSOR = "docs/api/paddle/Tensor_cn.rst"


def package(project, text, names, module="__init__"):
    project.write(f"framework/paddle/{module}.py", f"{text}\n__all__ = {names.split()}\n".encode())


def written(project):
    folder = project.root / "docs/api/paddle"
    return {file.relative_to(folder).as_posix()[:-7] for file in folder.rglob("[!O]*_cn.rst")}


def body(project, name):
    return project.read(f"docs/api/paddle/{name}_cn.rst").split("\n\n")[3:]


@pytest.fixture
def library(project):
    functions = function("concat(x)", "Join.") + function("flip(x)", "Flip.") + "def bare(): ...\n"
    package(project, f"from . import nn\n{functions}cat = concat\nreverse = flip", "cat concat flip reverse bare")
    package(project, 'class Pad1D:\n    """Pads."""\nPad1d = Pad1D', "Pad1D Pad1d", "nn")
    overview(project, table())
    page(project, "paddle.flip")
    return project


def test_all_that_is_missing_is_drafted_once(library):
    result = new(library, "--missing")

    assert (result.exit_code, written(library)) == (0, {"cat", "concat", "flip", "reverse", "nn/Pad1D"})
    assert "4 pages, 2 with nothing to translate" in result.out
    assert "paddle.bare" in result.out and "paddle.nn.Pad1d" in result.out
    assert "docpair translate" in result.out.splitlines()[-1]
    assert new(library, "--missing", "--diff").out == ""


def test_a_second_name_points_to_the_name_at_the_definition(library):
    new(library, "--missing")

    assert body(library, "cat") == ["``paddle.concat`` 的别名，请参考 :ref:`cn_api_paddle_concat`。\n"]
    assert body(library, "reverse") == ["``paddle.flip`` 的别名，请参考 :ref:`cn_api_paddle_flip`。\n"]
    assert faults(library, "docs/api/paddle/cat_cn.rst", "docs/api/paddle/reverse_cn.rst") == []


def test_a_second_name_has_the_text_if_no_other_page_does(library):
    new(library, "paddle.cat")

    assert body(library, "cat")[0] == f"{MARK}Join."


def test_a_page_that_is_drafted_again_does_not_point_to_its_own_pointer(library):
    new(library, "paddle.reverse")

    new(library, "paddle.flip", "--force")

    assert body(library, "flip")[0] == f"{MARK}Flip."


@pytest.mark.parametrize("module", ["paddle.nn", "nn"])
def test_modules_limit_what_is_drafted(library, module):
    new(library, "--missing", module)

    assert written(library) == {"flip", "nn/Pad1D"}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--missing", "paddle.nnn"], "Did you mean paddle.nn?"),
        (["--missing", "paddle.cat"], "module"),
        ([], "--missing"),
    ],
)
def test_what_names_no_module_is_refused(library, args, cause):
    result = new(library, *args)

    assert (result.exit_code, written(library)) == (2, {"flip"})
    assert cause in result.err


def test_an_in_place_api_links_the_plain_one_and_names_the_input_that_changes(project):
    signature = "(condition, x, y)"
    where = function(f"where{signature}", "Choose.") + function(f"where_{signature}", IN_PLACE.format("where", "x"))
    package(project, where + function("fill_(x)", "Fill it."), "where where_ fill_")

    new(project, "--missing")

    sentence, guide, target = body(project, "where_")
    assert sentence == "Inplace 版本的 :ref:`cn_api_paddle_where` API，对输入 ``x`` 采用 Inplace 策略。"
    assert "原位" in guide and target.startswith(".. _")
    assert body(project, "fill_")[0] == f"{MARK}Fill it."
    assert faults(project, "docs/api/paddle/where__cn.rst", TOP) == []


def test_many_drafts_are_the_same_on_several_cores(project, monkeypatch):
    names = [f"f{number}" for number in range(90)]
    package(project, "".join(function(f"{name}(x)", f"Do {name}.") for name in names), " ".join(names))

    monkeypatch.setattr("docpair.processes.usable_cores", lambda: 2)
    shared = new(project, "--missing", "--diff").out
    monkeypatch.setattr("docpair.processes.usable_cores", lambda: 1)

    assert shared == new(project, "--missing", "--diff").out
    assert shared.count("py:function") == len(names)


def test_a_release_is_drafted_whole(real_tree_copy, frameworks):
    project, source = real_tree_copy(), frameworks / "3.3.1"
    before, tensor = written(project), project.read(TENSOR)

    result = project.run("new", "page", "--missing", "--source", source)

    names = written(project) - before
    assert result.exit_code == 0 and len(names) > 340
    assert faults(project, *(f"docs/api/paddle/{name}_cn.rst" for name in names), source=source) == []
    assert not any(MARK in "".join(body(project, name)) for name in ("cat", "nn/Module", "pow_", "normal_", "sub_"))
    assert "泊松" not in "".join(body(project, "standard_gamma"))
    assert "image" not in "".join(body(project, "view_as_complex"))
    added = project.read(TENSOR).removeprefix(tensor)
    assert added.startswith("\n") and "\nnew_ones(" in added and "\nmT\n" in added
    assert "\nlog1p_(" not in added and "\nravel(" not in added
    assert project.run("new", "page", "--missing", "--diff", "--source", source).out == ""


@pytest.mark.parametrize("named", ["roll", "flip_"])
def test_an_in_place_api_goes_by_its_name_before_its_docstring(project, named):
    plain = (function(f"{name}(x)", "Do it.") for name in ("flip", "roll"))
    framework(project, *plain, function("flip_(x)", f"Inplace version of ``{named}`` API."))

    new(project, "--missing")

    assert "Inplace 版本的 :ref:`cn_api_paddle_flip` API" in project.read("docs/api/paddle/flip__cn.rst")


def test_a_class_page_with_members_has_the_text_though_it_links_another_page(library):
    package(library, 'class Pad1D:\n    """Pads."""\nPadding = Pad1D', "Pad1D Padding", "nn")
    text = ".. py:class:: paddle.nn.Pad1D\n\n填充，另见 :ref:`cn_api_paddle_flip`。\n\nrun()\n'''''\n\n计算。\n"
    library.write("docs/api/paddle/nn/Pad1D_cn.rst", text)

    new(library, "--missing")

    assert body(library, "nn/Padding")[0].startswith("``paddle.nn.Pad1D`` 的别名")
