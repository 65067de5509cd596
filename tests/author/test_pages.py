import random
from textwrap import indent

import pytest
from oracle.reader import read
from overview.checkout import TOP, overview, page, row, table

FLIP = "docs/api/paddle/flip_cn.rst"
MARK = "【待翻译】"


def function(signature, docstring):
    return f'def {signature}:\n    r"""\n{indent(docstring, "    ")}\n    """\n\n'


def framework(project, *definitions):
    names = [text.split()[1].partition("(")[0].rstrip(":") for text in definitions]
    project.write("framework/paddle/__init__.py", ("".join(definitions) + f"__all__ = {names}\n").encode())


def new(project, *args):
    return project.run("new", "page", *args, "--source", "framework")


def faults(project, *paths, source="framework"):
    """List what docutils and `check` find, other than English that waits for a translator."""
    found = project.run("check", *paths, "--format", "json", "--source", source).json["findings"]
    texts = (project.read(path).replace("\nCOPY-FROM:", "\n.. COPY-FROM") for path in paths)
    warnings = [warning for text in texts for warning in read(text)[1]]
    return warnings + [one for one in found if one["rule"] != "untranslated" and one["severity"] != "note"]


def items(project, path=FLIP):
    return [line.strip() for line in project.read(path).splitlines() if line.strip().startswith("- **")]


def test_a_draft_has_every_part_and_a_row(project):
    docstring = """Reverse a tensor. It is not copied.

.. math::

    y_i = x_{n - i}

Args:
    x (Tensor or Variable): The input, its data type should be float32,
        int64. Alias: ``input``.
    mode (string, optional): How to treat the edge. Default: 'wrap'.

Returns:
    Tensor, the reversed one.

Examples:
    .. code-block:: python

        >>> paddle.flip(x)"""
    framework(project, function("flip(x, mode='clip', *, out: Tensor | None = None)", docstring))
    overview(project, table())

    result = new(project, "paddle.flip")

    assert result.exit_code == 0
    assert project.read(FLIP) == (
        ".. _cn_api_paddle_flip:\n\nflip\n-------------------------------\n\n"
        ".. py:function:: paddle.flip(x, mode='clip', *, out=None)\n\n"
        f"{MARK}Reverse a tensor. It is not copied.\n\n.. math::\n\n    y_i = x_{{n - i}}\n\n"
        "参数\n::::::::::::\n\n"
        f"    - **x** (Tensor) - {MARK}The input. 数据类型为 float32 或 int64。别名 ``input``。\n"
        f"    - **mode** (str，可选) - {MARK}How to treat the edge. 默认值为 'clip'。\n\n"
        "关键字参数\n::::::::::::\n\n"
        "    - **out** (Tensor，可选) - 输出 Tensor。若不为 None，计算结果将写入该 Tensor。默认值为 None。\n\n"
        f"返回\n::::::::::::\n\nTensor，{MARK}the reversed one.\n\n"
        "代码示例\n::::::::::::\n\nCOPY-FROM: paddle.flip\n"
    )
    assert project.read(TOP) == table(row("paddle.flip", f"{MARK}Reverse a tensor"))
    assert faults(project, FLIP, TOP) == []
    assert "untranslated" in project.run("check", TOP).out


def test_a_class_has_its_documented_members(project):
    members = [
        function("__init__(self, size=1)", "Set it up."),
        function("push_(self, *items)", "Add some.\n\nArgs:\n    items (int): What to add."),
        "def bare(self): ...\n",
        "@property\n" + function("depth(self)", "How many there are."),
    ]
    framework(project, 'class Stack:\n    """A pile."""\n\n' + indent("".join(members), "    "))
    path = "docs/api/paddle/Stack_cn.rst"

    new(project, "paddle.Stack")

    lines = project.read(path).splitlines()
    wanted = [".. py:class:: paddle.Stack(size=1)", "方法", "push_(\\*items)", "**参数**", "属性", "depth"]
    assert [line for line in lines if line in wanted or "bare" in line] == wanted
    assert faults(project, path) == []


def test_names_that_differ_in_case_and_in_place_apis_get_their_paths(project):
    pad = function("pad(x)", "Pad it.\n\nArgs:\n    x (Tensor): What to pad.")
    framework(project, pad, 'class Pad:\n    """Pads."""\n\n', function("pad_(x)", "See :ref:`api_paddle_pad`."))

    new(project, "paddle.Pad", "paddle.pad_", "paddle.pad")

    paths = [f"docs/api/paddle/{name}_cn.rst" for name in ("Pad__upper", "pad_", "pad")]
    assert faults(project, *paths, TOP) == []
    assert ":ref:`cn_api_paddle_pad`" in project.read(paths[1])


@pytest.mark.parametrize(
    "text",
    [
        "Shape [N, *] or [*, C], with **kwargs and |x| and `half open",
        "Calls add_ on ``a``b and :attr:`x`s, as in [1]_ and `paper`_::",
        r"Uses $x^2$, :math:`\nosuch{x` and :ref:`gone_label` (see `it <https://example.org>_`).",
        "Title\n=====\n\n1. one\n     two\n* three\n\n.. nosuch:: x\n\nNote:\n    Careful,中文.",
        ".. math::\n\n    \\frac{a\n\n+---+\n| a |\n+--+\n\n.. note::\n\n>>> f(*x)",
        "",
    ],
)
def test_an_untidy_docstring_gives_a_sound_page(project, text):
    line = " ".join(text.split())
    framework(project, function("flip(x)", f"{text}\n\nArgs:\n    x (list(int|*): {line}\n\nReturns:\n    {line}"))

    assert new(project, "paddle.flip").exit_code == 0
    assert faults(project, FLIP, TOP) == []


def test_random_markup_gives_sound_pages(project):
    pieces = [
        "*",
        "**",
        "`",
        "``",
        "_",
        "|",
        "\\",
        ":",
        "::",
        " ",
        " ",
        "a",
        "bc",
        ":math:",
        ":ref:",
        "$",
        "(",
        '"',
        ". ",
    ]
    chance = random.Random(0)
    texts = ["So " + "".join(chance.choices(pieces, k=12)).replace('"""', "") + " end" for _ in range(150)]
    framework(project, *(function(f"f{n}(x)", f"{text}\n\nArgs:\n    x (int): {text}") for n, text in enumerate(texts)))

    new(project, *(f"paddle.f{n}" for n in range(len(texts))))

    assert faults(project, TOP, *(f"docs/api/paddle/f{n}_cn.rst" for n in range(len(texts)))) == []


KEEP = "Whether to keep the reduced dimension in the output"
KEPT = "是否在输出中保留减小的维度，默认值为 True。"


@pytest.mark.parametrize(
    ("english", "chinese", "drafted"),
    [
        (f"{KEEP}. Default: False.", "是否在输出中保留减小的维度，默认值为 False。", KEPT),
        (f"{KEEP}. It costs some more memory.", "是否在输出中保留减小的维度。会多占内存。", KEPT),
        (f"{KEEP}.", "是否在 total 的输出中保留减小的维度。", None),
        (f"{KEEP}.", "是否保留。", None),
        (f"{KEEP}.", f"{MARK}{KEEP}，保留维度。", None),
        ("Whether to drop the reduced dimension in the output.", "是否在输出中去掉减小的维度。", None),
    ],
)
def test_the_memory_reuses_only_a_true_counterpart(project, english, chinese, drafted):
    framework(
        project,
        function("total(keepdim=False)", f"Sum.\n\nArgs:\n    keepdim (bool, optional): {english}"),
        function("flip(keepdim=True)", f"Flip.\n\nArgs:\n    keepdim (bool, optional): {KEEP.lower()}. Default: True."),
    )
    page(project, "paddle.total", f"求和。\n\n参数\n::::\n\n- **keepdim** (bool，可选) - {chinese}", "keepdim=False")

    new(project, "paddle.flip")

    assert items(project) == [f"- **keepdim** (bool，可选) - {drafted or f'{MARK}{KEEP.lower()}. 默认值为 True。'}"]


def test_a_page_is_overwritten_only_by_force_and_keeps_its_row(project):
    framework(project, function("flip(x)", "Flip."))
    before, listed = page(project, "paddle.flip").read_bytes().decode(), overview(project, table(row("paddle.flip")))

    refused, shown = new(project, "paddle.flip"), new(project, "paddle.flip", "--force", "--diff")

    assert (refused.exit_code, project.read(FLIP)) == (2, before)
    assert "--force" in refused.err and f"+{MARK}Flip." in shown.out
    assert new(project, "paddle.flip", "--force").exit_code == 0
    assert MARK in project.read(FLIP) and project.read(TOP) == listed


def test_bad_names_are_refused_and_the_rest_is_drafted(project):
    framework(project, function("flip(x)", "Flip."), "class Box:\n    def open(self): ...\n")
    page(project, "paddle.unlisted")
    overview(project, table())

    result = new(project, "paddle.flipp", "../../evil", "paddle./tmp/x", "paddle.Box.open", "paddle", "paddle.flip")

    assert result.exit_code == 2 and len(result.err.splitlines()) == 5
    assert "Did you mean paddle.flip?" in result.err
    assert {file.name for file in project.root.rglob("*.rst")} == {"flip_cn.rst", "unlisted_cn.rst", "Overview_cn.rst"}
    assert project.read(TOP) == table(row("paddle.flip", f"{MARK}Flip"))


def test_a_link_that_leads_outside_the_tree_is_refused(project, tmp_path):
    project.write("framework/paddle/__init__.py", "from . import lab\n")
    project.write("framework/paddle/lab.py", function("mix(x)", "Mix."))
    (outside := tmp_path / "outside").mkdir()
    try:
        (project.root / "docs/api/paddle/lab").symlink_to(outside)
    except OSError:
        pytest.skip("this user cannot make symbolic links")

    result = new(project, "paddle.lab.mix")

    assert (result.exit_code, list(outside.iterdir())) == (2, [])
    assert "outside" in result.err


@pytest.mark.parametrize("release", ["3.0.0", "3.3.1"])
def test_real_pages_are_drafted_again(real_tree_copy, frameworks, release):
    project, source = real_tree_copy(), frameworks / release
    files = sorted(file for file in project.root.glob("docs/api/paddle/**/*_cn.rst") if "Overview" not in file.name)
    files = [*random.Random(1).sample(files, 100), *(file for file in files if "__upper" in file.name)]
    paths = {file.relative_to(project.root).as_posix() for file in files}
    names = {path: path[9:-7].removesuffix("__upper").replace("/", ".") for path in sorted(paths)}
    for path in paths:
        (project.root / path).unlink()

    result = project.run("new", "page", *names.values(), "--source", source)

    drafted = [path for path, name in names.items() if f"has no API {name}" not in result.err]
    assert len(drafted) > 90
    assert faults(project, *drafted, source=source) == []
