"""One slip gives one finding, and it is still reported when the rule that comes first is off."""

import pytest

from docpair.cache import Cache
from docpair.check import Checker, Selection
from docpair.check.fixer import fix_pages
from docpair.pages.tree import Tree
from docpair.settings import Settings
from docpair.source import open_source

PATH = "api/paddle/op_cn.rst"
ON_NAMES = ["signature-mismatch", "params-mismatch", "absent-api", "unresolved-copy-from", "meaning"]


def checker_for(project, text, select=ON_NAMES, code="def op(x, scale, shift): ..."):
    project.write("framework/paddle/__init__.py", f"{code}\n".encode())
    project.write(f"docs/{PATH}", text.encode())
    source = open_source(project.root / "framework", Cache(None))
    return Checker(Tree(project.root, Cache(None)), source, Selection(Settings(), select))


def rules_of(checker):
    return [finding.rule for finding in checker.check([PATH]).findings]


def page(declared, listed):
    items = "".join(f"    - **{name}** (int) - 说明。\n" for name in listed.split(", "))
    return f".. py:function:: paddle.op({declared})\n\n执行。\n\n参数\n::::\n{items}"


@pytest.mark.parametrize(
    ("declared", "listed", "rule"),
    [
        ("x, scale, shift", "x, sacle, shift", "params-mismatch"),
        ("x, scale, shift", "input, scale, shift", "params-mismatch"),
        ("x, sacle, shift", "x, scale, shift", "signature-mismatch"),
        ("x, sacle, shift", "x, sacle, shift", "signature-mismatch"),
        ("x, shift, scale", "x, scale, shift", "signature-mismatch"),
    ],
)
def test_a_wrong_name_is_one_error_whose_fix_mends_the_page(project, declared, listed, rule):
    checker = checker_for(project, page(declared, listed))

    assert rules_of(checker) == [rule]
    assert fix_pages(checker, [PATH], unsafe=True).report.findings == []


def test_an_extra_item_and_a_missing_one_are_two_errors(project):
    assert rules_of(checker_for(project, page("x, scale, shift", "out, x, scale"))) == ["params-mismatch"] * 2


def test_a_rule_that_is_off_hides_nothing(project):
    checker = checker_for(project, page("x, sacle, shift", "x, scale, shift"), ["params-mismatch"])

    assert rules_of(checker) == ["params-mismatch"]


@pytest.mark.parametrize(
    ("select", "expected"), [(ON_NAMES, "absent-api"), (["unresolved-copy-from"], "unresolved-copy-from")]
)
def test_an_absent_api_is_reported_once(project, select, expected):
    text = ".. py:function:: paddle.op(x)\n\n执行。\n\nCOPY-FROM: paddle.op\n"

    assert rules_of(checker_for(project, text, select, code="def other(): ...")) == [expected]
