import re
from textwrap import dedent

import pytest
from preview.sample import FLIP, PAGES, errors, links, open_site, render, visible


def test_an_api_page_has_its_links_figure_formula_and_example(docs):
    (piece,) = open_site(docs).pieces("api/paddle/flip_cn.rst")

    assert links(piece.html) == [
        ("/api/paddle/roll_cn.html#cn-api-paddle-roll", "roll"),
        ("/api_guides/shape.html#api-guide-shape", "形状"),
    ]
    assert 'src="/images/flip.png"' in piece.html
    assert "<mfrac>" in piece.html
    assert '<span class="gp">&gt;&gt;&gt; </span>' in piece.html
    assert visible(piece.html).startswith("flip paddle.flip(x, axis) 翻转")
    assert visible(piece.html).endswith("代码示例 >>> paddle.flip(x, 0)")
    assert errors(piece.html) == []


@pytest.mark.parametrize(
    "saved",
    [lambda data: b"\xef\xbb\xbf" + data, lambda data: data.replace(b"\n", b"\r\n"), bytes.rstrip],
    ids=["bom", "crlf", "no-final-newline"],
)
def test_files_as_people_save_them_read_the_same(docs, saved):
    before = open_site(docs).pieces("api/paddle/flip_cn.rst")
    for path in PAGES:
        docs.write(f"docs/{path}", saved(docs.read(f"docs/{path}").encode()))

    assert open_site(docs).pieces("api/paddle/flip_cn.rst") == before


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (":ref:`这里 <CN_API_paddle_roll>`", [("/api/paddle/roll_cn.html#cn-api-paddle-roll", "这里")]),
        (":ref:`指南`", [("/api_guides/shape.html#指南", "指南")]),
        (":ref:`cn_api_paddle_gone`", []),
        (":ref:`api_paddle_roll`", []),
        (".. _bare:\n\n:ref:`bare` :ref:`上文 <bare>`", [("#bare", "上文")]),
        (":doc:`shape`", [("/api_guides/shape.html", "指南")]),
        ("`a <../api/paddle/roll_cn.html#id1>`_", [("/api/paddle/roll_cn.html#id1", "a")]),
        (".. toctree::\n   :glob:\n\n   /api/paddle/r*", [("/api/paddle/roll_cn.html", "roll")]),
    ],
)
def test_links(docs, written, expected):
    assert links(render(docs, written)) == expected


@pytest.mark.parametrize("label", ["some_Label", "01", "参数 表"])
def test_a_link_finds_its_anchor_whatever_the_label(docs, label):
    html = render(docs, f":ref:`{label}`\n\n.. _{label}:\n\n标题\n====\n")

    ((address, _),) = links(html)
    assert f'id="{address.removeprefix("#")}"' in html


def test_an_english_page_links_english_labels(docs):
    html = render(docs, ":ref:`api_guide_Shape` :ref:`api_paddle_roll`", "api_guides/new_en.rst")

    assert [text for _, text in links(html)] == ["Shape", "roll"]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (".. py:class:: paddle.Box()", "class paddle.Box"),
        (".. py:function:: paddle.f", "paddle.f()"),
        (".. py:decorator:: paddle.jit.f", "@paddle.jit.f"),
        (":func:`~paddle.flip` :attr:`x` :code:`a<b`", "flip() x a<b"),
        (".. note::\n   小心", "注解 小心"),
        (".. deprecated:: 2.0 别用", "自 2.0 版本弃用： 别用"),
        (":orphan:\n\n正文", "正文"),
        (".. code-block:: nonsense\n   :linenos:\n\n   <b>", "<b>"),
        ("**代码示例**\nCOPY-FROM: paddle.flip:twice\n后文", "代码示例 >>> paddle.flip(paddle.flip(x, 0), 0) 后文"),
        (".. include:: shape_en.rst\n   :start-after: =====", "The size of each axis."),
        (".. literalinclude:: /api_guides/shape.rst\n   :end-line: 2", "指南 ===="),
        ("::\n\n  >>> f()  # doctest: +SKIP", ">>> f()"),
        (".. raw:: html\n\n   <b>粗</b>", "粗"),
    ],
)
def test_sphinx_markup(docs, written, shown):
    assert visible(render(docs, written)) == shown


@pytest.mark.parametrize(
    "written",
    [
        ".. graphviz::\n   :align: center\n\n   digraph { kept }",
        ".. autosummary::\n\n   kept",
        ".. autoclass:: paddle.kept\n   :members:",
        ".. grid:: 2\n\n   .. grid-item-card:: 标题\n\n      kept",
        ".. glossary::\n\n   kept\n      词",
        r".. math:: \newcommand{\R}{\mathbb{R}} kept \in \R",
        r".. math:: \begin{alignat}{2} a &= \text{kept} \end{alignat}",
        r".. math:: \begin{multline} a \\ \text{kept} \end{multline}",
    ],
)
def test_what_the_official_site_draws_is_no_error_and_loses_no_text(docs, written):
    html = render(docs, written)

    assert "kept" in visible(html)
    assert not re.search("markup-error|bad-formula", html)


def test_errors_stand_at_their_places_with_the_lines_of_the_file(docs):
    text = """
        COPY-FROM: paddle.flip

        甲 **未闭合

        乙 nowhere_

        COPY-FROM: paddle.flip:thrice

        .. image:: gone.png

        .. csv-table::

            "丙"
            "丁 *未闭合"

        戊
        """
    shown = visible(render(docs, text))

    places = "甲 .*Line 3 Inline strong.* 乙 .*Line 5 Unknown target.*Line 7 Cannot expand.*1, twice"
    assert re.search(places + ".*Line 9 No such image.* 丁 .*Line 14 Inline emphasis.* 戊$", shown), shown


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("翻转".encode("gbk"), "not UTF-8"),
        ("".join(" " * depth + "a\n\n" for depth in range(500)), "nests deeper"),
        (".. include:: new.rst", "More than 50 files"),
    ],
    ids=["gbk", "deep", "circular"],
)
def test_a_page_that_cannot_be_rendered_says_why(docs, content, cause):
    assert cause in errors(render(docs, content))[0]


def test_a_role_that_one_page_defines_does_not_reach_the_next(docs):
    render(docs, ".. role:: ref(strong)\n\n.. default-role:: math\n")

    html = render(docs, ":ref:`cn_api_paddle_roll` `x`")

    assert len(links(html)) == 1
    assert "<cite>x</cite>" in html


@pytest.mark.parametrize(
    "tex",
    [
        r"a &= b \\ c &= d",
        "a &= b\n\nc &= d",
        r"\text{max_norm} + \mbox{if $x_i = 0$}",
        r"\lambda*w",
        "a\\\nb",
        r"\begin{eqnarray}a &=& b \\ c &=& d\end{eqnarray}",
        r"\mathop{max}\limits_{\substack{i \\ j}} \small x \tag{1} \label{one}",
        r"n &= \frac{a + b}{2}",
        r"\lim_{p \\to 0} \left( x \\ y \right)",
        "a = b % the rest \\\\\nc = d % and this",
        r"\verb!^!",
    ],
)
def test_formulas_that_mathjax_accepts_are_drawn(docs, tex):
    html = render(docs, ".. math::\n\n" + "".join(f"   {row}\n" for row in tex.split("\n")))

    assert "<math" in html
    assert "bad-formula" not in html


def test_a_bad_formula_shows_its_source_and_the_cause(docs):
    assert visible(render(docs, r":math:`\fract{<b>}`")) == r'\fract{<b>} Bad formula: Unknown command "\fract".'


def test_markdown(docs):
    text = """
        # 标题

        [形状](shape.rst) $x_1 * y_1 * z$ ![](../images/flip.png)

        | a |
        | - |
        | b |

        ```eval_rst
        :ref:`cn_api_paddle_roll`
        ```
        """
    html = render(docs, text, "api_guides/new.md")

    assert [text for _, text in links(html)] == ["形状", "roll"]
    assert all(part in html for part in ("<msub>", 'src="/images/flip.png"', "<td>b</td>"))


def test_the_english_side_is_the_docstring_or_the_twin(docs):
    site = open_site(docs)

    def english(path):
        (piece,) = site.pieces(path, "all")
        return visible(piece.html.partition("<template")[2].partition(">")[2])

    assert english(FLIP.removeprefix("docs/")).startswith(
        "paddle.flip(x, axis) Reverse a Tensor, unlike roll. Parameters x (Tensor) – The input, of any shape. axis"
    )
    assert english("api_guides/shape.rst") == "Shape The size of each axis."


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("flip", ["paddle.flip", "翻转的写法", "[参数更多]torch.flipud"]),
        ("指南", ["指南"]),
        ("API_GUIDE_shape", ["指南", "Shape"]),
        ("docs/api/paddle/roll_cn.rst", ["paddle.roll"]),
        ("flip 写法", ["翻转的写法"]),
        (" ", []),
    ],
)
def test_search_goes_by_name_title_and_label(docs, query, names):
    docs.write("docs/guides/torch.flip.md", "## 翻转的写法\n")
    docs.write("docs/guides/torch.flipud.md", "## [参数更多]torch.flipud\n")

    assert [hit.name for hit in open_site(docs).search(query)] == names


def long_page(extra=""):
    section = "\n\nm{}\n::::::\n\n" + "- 见 :ref:`cn_api_paddle_roll` 。\n" * 16
    return "Box\n---" + extra + "".join(section.format(number) for number in range(30)) + "\n**未闭合\n"


def renumbered(piece):
    """Do to the lines of errors what the page's script does."""
    return re.sub(r'(?<=data-row=")(\d+)">\d+', lambda row: f'">{int(row[1]) + piece.moved}', piece.html)


def outline(pieces):
    """Return all that a reader gets, and the line of each block."""
    html = "".join(map(renumbered, pieces))
    lines = [int(line) + piece.line_offset for piece in pieces for line in re.findall(r'data-line="(\d+)"', piece.html)]
    return visible(html).replace(" ", ""), re.findall(r"<(h\d|p|li|td|pre)\b", html), links(html), lines


@pytest.mark.parametrize(
    ("path", "text", "in_pieces"),
    [
        ("api/paddle/Box_cn.rst", long_page("\n\n新的一段。"), True),
        ("api/paddle/roll_cn.rst", dedent(PAGES["api/paddle/roll_cn.rst"]).replace("\nroll\n", "\nspin\n"), True),
        ("api/paddle/Box_cn.rst", long_page("\n\n见 m20_ 。"), False),
    ],
    ids=["lines-move", "linked-title-changes", "link-across-sections"],
)
def test_a_long_page_kept_in_pieces_reads_as_if_rendered_afresh(docs, path, text, in_pieces):
    page = "api/paddle/Box_cn.rst"
    docs.write(f"docs/{page}", long_page())
    site = open_site(docs, incremental=True)
    before = site.pieces(page)

    docs.write(f"docs/{path}", text)
    site.files_changed([path])

    assert (len(site.pieces(page)) > 10) == in_pieces
    assert outline(before) != outline(site.pieces(page)) == outline(open_site(docs).pieces(page))


def test_every_page_of_the_real_tree_renders_with_all_its_formulas(real_tree, frameworks):
    whole, cut = (open_site(real_tree(), str(frameworks / "3.0.0"), incremental=on) for on in (False, True))
    pages = [page for page in whole.files.pages if page.startswith(("api/", "api_guides/"))]
    assert len(pages) > 1400

    for page in pages:
        (piece,) = whole.pieces(page)
        assert visible(piece.html), page
        assert "cannot be rendered" not in piece.html, page
        assert "bad-formula" not in piece.html, page
        if len(piece.html) > 15_000:
            assert outline(cut.pieces(page)) == outline([piece]), page
