"""The proof holds for any rule, so these rules are careless on purpose."""

import random
import re

import pytest
from oracle.pages import page

from docpair.cache import Cache
from docpair.check import Checker, Selection
from docpair.check.fixer import fix_pages
from docpair.check.proof import Claim, Proof
from docpair.pages.tree import Tree
from docpair.rst import Document
from docpair.rules.base import Fault, Rule
from docpair.rules.fixes import replace
from docpair.settings import Settings
from docpair.text.span import Edit, Span

PATH = "api_guides/guide.rst"


class Replacing(Selection):
    """One rule, which replaces each of some texts wherever it stands and calls that safe."""

    def __init__(self, *pairs, about=()):
        super().__init__(Settings())

        def check(page, context):
            for old, new in pairs:
                for found in re.finditer(re.escape(old), page.text):
                    yield Fault(Span(*found.span()), "", old, replace(Span(*found.span()), new))

        self.rule = Rule("missing-space", "typography", "warning", "all", True, check, about)

    def rules_for(self, path):
        return [self.rule]


def checker_on(tmp_path, text, selection, **options):
    return Checker(Tree(tmp_path, Cache(None)).with_files({PATH: text.encode()}), None, selection, **options)


HARMS = {
    "a literal": ("写作 ``a,b`` 即可。\n", ",", "，"),
    "a literal's blanks": ("写作 ``a  b`` 即可。\n", "a  b", "a b"),
    "a literal that is glued": ("写作 ``a`` 即可。\n", " 即", "即"),
    "a formula": ("即 :math:`f(x)` 的值。\n", "(", "（"),
    "a formula block": (".. math::\n\n    a, b\n", ",", "，"),
    "a code block": (".. code-block:: text\n\n    中文,英文\n", ",", "，"),
    "the indentation of code": ("示例::\n\n    if a:\n        b\n", "        b", "    b"),
    "a quoted literal block": ("示例::\n\n> 中文a,b\n", ",", "，"),
    "an address": ("见 https://example.com/a,b 。\n", ",", "，"),
    "a link": ("见 `文档 <https://example.com/>`_ 。\n", " <", "<"),
    "a reference": ("见 :ref:`api_guide_名字` 。\n", "_名", "_ 名"),
    "a named link": ("见 飞桨API_ 。\n\n.. _飞桨API: https://example.com/\n", "桨A", "桨 A"),
    "a linked title": ("如何安装?\n==========\n\n见 `如何安装？ <如何安装?_>`_ 。\n", "?\n", "？\n"),
    "an inline target": ("这是 _`动态图` 模式。\n", "_`", "\\_`"),
    "a footnote's name": ("见 [#注1]_ 。\n\n.. [#注1] 脚注。\n", "注1", "注 1"),
    "a cell": (".. csv-table::\n\n    加法,两数相加\n", ",", "，"),
    "a cell of another dialect": (".. csv-table::\n    :delim: ;\n\n    加法;两数相加\n", "法;", "法；"),
    "bold": ("- **conf(Variable）** - 信度。\n", "）", ") "),
    "italics": ("这是 *重点* 内容。\n", "*重", "\\*重"),
    "new italics": ("形状 N,*a 与 b* 相同。\n", ",", "，"),
    "a list": ("1. 安装\n", "1.", "1。"),
    "a nested list": ("- 甲\n\n  - 乙\n", "  - 乙", "- 乙"),
    "a classifier": ("学习率 : 浮点数\n    定义。\n", " : ", "："),
    "a paragraph": ("第一段。\n\n第二段。\n", "\n\n", "\n"),
    "a title": ("标题\n====\n", "====", "=="),
    "a word": ("的的确确。\n", "的的", "的"),
}


@pytest.mark.parametrize("wants_edits", [True, False])
@pytest.mark.parametrize("harmed", HARMS)
def test_a_fix_that_does_harm_is_not_offered_and_its_finding_stays(tmp_path, harmed, wants_edits):
    text, old, new = HARMS[harmed]
    checker = checker_on(tmp_path, text, Replacing((old, new)), wants_edits=wants_edits)

    findings = checker.check([PATH]).findings

    assert findings and not any(finding.fix for finding in findings)


def test_only_the_harmful_fix_of_a_line_is_dropped(tmp_path):
    checker = checker_on(tmp_path, "先,再写 ``a,b`` 和 **甲,乙** 吧,好。\n", Replacing((",", "，")))

    fixed = fix_pages(checker, [PATH])

    assert fixed.tree.text(PATH) == "先，再写 ``a,b`` 和 **甲，乙** 吧，好。\n"
    assert [(finding.column, finding.fix) for finding in fixed.report.findings] == [(9, None)]


def test_of_two_fixes_that_do_harm_only_together_one_is_made(tmp_path):
    # A row of signs is an underline only once all of them are alike.
    checker = checker_on(tmp_path, "标题\n=~==^=\n", Replacing(("~", "="), ("^", "=")))
    assert [bool(finding.fix) for finding in checker.check([PATH]).findings] == [True, True]

    fixed = fix_pages(checker, [PATH])

    assert fixed.tree.text(PATH) == "标题\n====^=\n"
    assert [finding.fix for finding in fixed.report.findings] == [None]


@pytest.mark.parametrize(
    ("about", "text", "old", "new", "holds"),
    [
        (("emphasis",), "这是 *重点* 内容。\n", "*重点*", "\\*重点\\*", True),
        (("emphasis",), "这是 ``甲`` 内容。\n", "``甲``", "甲", False),
        (("strong",), "**甲** 和 **乙** 。\n", "**甲** 和 ", "甲 和", False),
        (("words",), "的的确确。\n", "的的", "的", True),
        (("words",), "用 ``的的`` 。\n", "的的", "的", False),
        (("layout",), ".. note::\n\n只读 ``x`` 。\n", "只读", "    只读", True),
        (("layout",), ".. code-block:: text\n\n    a\n\n正文。\n", "正文", "    正文", False),
        (("layout",), ".. 注释\n\n正文。\n", "正文", "   正文", False),
    ],
)
def test_a_fix_may_change_only_what_its_finding_is_about(tmp_path, about, text, old, new, holds):
    (finding,) = checker_on(tmp_path, text, Replacing((old, new), about=about)).check([PATH]).findings

    assert bool(finding.fix) == holds


def test_fixes_in_a_huge_table_are_proved_in_groups(tmp_path):
    rows = '    "加法", "两数;相加"\n' * 1500
    checker = checker_on(tmp_path, f".. csv-table::\n\n{rows}", Replacing((";", "；")))

    assert fix_pages(checker, [PATH]).tree.text(PATH).count("；") == 1500


class WholePage(Proof):
    def _stretch(self, claim):
        return Span(0, len(self._doc.text))


def test_reading_only_the_stretch_around_a_fix_proves_what_reading_the_page_does():
    verdicts = []
    for seed in range(60):
        doc, chance = Document(page(seed)), random.Random(seed)
        starts = chance.choices(range(len(doc.text)), k=30)
        texts = ["", " ", "，", "*", "`", "\n", "::", "    ", "_", "|"]
        claims = [Claim((Edit(Span(at, at + chance.randrange(2)), chance.choice(texts)),)) for at in starts]
        verdicts += zip(Proof(doc).each(claims), WholePage(doc).each(claims), strict=True)

    assert (True, False) not in verdicts
    assert verdicts.count((True, True)) > 300 and verdicts.count((False, False)) > 300
    assert verdicts.count((False, True)) < 20
