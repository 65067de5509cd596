"""Findings in grid tables and simple tables, and fixes that keep their columns."""

import random
from textwrap import dedent

import pytest
from docutils import nodes
from oracle.harm import harms, reading, words
from oracle.reader import read

from docpair.cache import Cache
from docpair.check import Checker, Selection
from docpair.check.fixer import fix_pages
from docpair.pages.tree import Tree
from docpair.rst import Document
from docpair.settings import Settings
from docpair.text.span import Edit, apply_edits

PAGE = "api_guides/a.rst"

GRID = """\
+----------+------------+------+
| 名称a    | 说明b      | 备注 |
+==========+============+======+
| 跨两列的``x``很长很长 | 跨行 |
+----------+------------+ 的格 |
| - 甲1    | 例如::     | 子c  |
| - 乙     |            |      |
|          |    中a,b   |      |
+----------+------------+------+
"""
SIMPLE = """\
=====  =====  ====
跨列的标题a   其他
------------  ----
名称a  说明   备注b
=====  =====  ====
甲1    短b
       续行c  很长很长的d
乙     e
=====  =====  ====
"""


def checker(project, text):
    tree = Tree(project.root, Cache(None)).with_files({PAGE: text.encode()})
    return Checker(tree, None, Selection(Settings(), ["markup", "typography", "undefined-ref"]))


def found(project, text):
    findings = checker(project, dedent(text)).check([PAGE]).findings
    return [(finding.rule, finding.line, finding.column) for finding in findings]


def fixed(project, text):
    return fix_pages(checker(project, text), [PAGE]).tree.file(PAGE).text


def test_a_grid_table_gives_up_padding_and_then_grows(project):
    assert fixed(project, GRID) == dedent("""\
        +----------+--------------+------+
        | 名称 a   | 说明 b       | 备注 |
        +==========+==============+======+
        | 跨两列的 ``x`` 很长很长 | 跨行 |
        +----------+--------------+ 的格 |
        | - 甲 1   | 例如::       | 子 c |
        | - 乙     |              |      |
        |          |    中a,b     |      |
        +----------+--------------+------+
        """)


def test_a_simple_table_grows_but_for_its_last_column(project):
    assert fixed(project, SIMPLE) == dedent("""\
        ======  ======  ====
        跨列的标题 a    其他
        --------------  ----
        名称 a  说明    备注 b
        ======  ======  ====
        甲 1    短 b
                续行 c  很长很长的 d
        乙      e
        ======  ======  ====
        """)


@pytest.mark.parametrize("table", [GRID, SIMPLE], ids=["grid", "simple"])
@pytest.mark.parametrize("lead", [".. table::\n\n    ", "- ", "  "])
def test_an_indented_table_is_fixed_alike(project, table, lead):
    def placed(text):
        return lead + text.rstrip().replace("\n", "\n" + " " * len(lead.rpartition("\n")[2])) + "\n"

    assert fixed(project, placed(table)) == placed(fixed(project, table))


@pytest.mark.parametrize("table", [GRID, SIMPLE], ids=["grid", "simple"])
def test_any_change_to_cells_keeps_the_table(table):
    doc = Document(table)
    for seed in range(40):
        rng = random.Random(seed)
        lines = [line for line in doc.all("cell_line") if line.text.of(table)[0] not in "例"]
        edits = [Edit.insert(line.text.start, rng.choice(["x", "长", "很长的abc"])) for line in rng.sample(lines, 3)]

        before, after = reading(table), reading(apply_edits(table, doc.keep_columns(edits)))

        assert (after.warnings, after.blocks) == (before.warnings, before.blocks), seed
        assert len(after.words) == len(before.words) + sum(len(edit.text) for edit in edits)


def test_findings_have_their_own_line_and_column(project):
    assert found(
        project,
        """\
        +------+----------------+
        | 名称 | :ref:`nowhere` |
        +------+----------------+
        | ``a  | 好             |
        +------+----------------+
        """,
    ) == [("undefined-ref", 2, 14), ("unclosed-markup", 4, 3)]


def test_markup_that_runs_over_the_lines_of_a_cell_is_no_fault(project):
    table = """\
        +----------------+---------+
        | `中a           | ``目录a |
        | <https://a.b>`_| 和b``   |
        +----------------+---------+
        """

    assert read(dedent(table))[1] == []
    assert found(project, table) == []


@pytest.mark.parametrize(
    "table", ["====  ====\n名称啊 说明a\n====  ====\n", "+----+---+\n| 甲   a |\n+----+---+\n+ 乙a  b |\n"]
)
def test_a_table_that_docutils_cannot_read_is_one_finding(project, table):
    assert read(table)[1]
    assert [rule for rule, _, _ in found(project, table)] == ["malformed-table"]


def test_a_long_table_gets_no_fix_that_needs_a_wider_column(project):
    text = "+-------+\n| 甲a   |\n| 甲乙a |\n" + "| 好    |\n" * 200 + "+-------+\n"

    result = fixed(project, text)

    assert result == text.replace("甲a   |", "甲 a  |")
    assert harms(reading(text), reading(result)) == []


def test_the_real_tables_have_the_cells_that_docutils_finds(real_tree):
    compared = 0
    for file in real_tree().root.glob("docs/**/*.rst"):
        text = file.read_text(encoding="utf-8-sig")
        doc = Document(text) if "+--" in text or "== ==" in text else None
        for table in doc.all("table") if doc else ():
            alone = dedent("\n".join(doc.rows[table.first : table.last + 1]))
            document, _ = read(alone)
            entries = list(document.findall(nodes.entry))
            assert (table in doc.misaligned) == (not entries), file
            ours = set(words("".join(line.text.of(text) for line in table.children)))
            assert ours >= set(words("".join(entry.astext() for entry in entries))), file
            compared += 1
    assert compared > 10
