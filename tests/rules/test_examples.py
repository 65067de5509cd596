"""Every example beside a rule is a test."""

import pytest

from docpair.cache import Cache
from docpair.check import Checker, Selection
from docpair.check.docstring_checker import DocstringChecker
from docpair.check.fixer import fix_pages
from docpair.framework.tree import FrameworkTree
from docpair.pages.tree import Tree
from docpair.rules import rule_groups
from docpair.rules.manual import read_manual
from docpair.settings import Settings
from docpair.source import open_source
from docpair.source.files import open_files


def examples(role):
    return [
        pytest.param(name, index, id=f"{name}-{index}")
        for name in rule_groups()
        for index, fence in enumerate(read_manual(name).fences)
        if fence.role == role
    ]


def checker_for(project, name, example):
    files = [fence for fence in read_manual(name).fences if fence.role == "file"]
    for fence in [*files, example]:
        folder = "framework" if fence.path.startswith("paddle/") else "docs"
        project.write(f"{folder}/{fence.path}", fence.text.encode())
    framework = project.root / "framework"
    if example.path.endswith(".py"):
        tree = FrameworkTree(open_files(framework), Cache(None), Tree(project.root, Cache(None)))
        return DocstringChecker(tree, Selection(Settings(), [name], prefix="")).naming([example.path])
    source = open_source(framework, Cache(None)) if framework.exists() else None
    return Checker(Tree(project.root, Cache(None)), source, Selection(Settings(), [name]))


@pytest.mark.parametrize("name", rule_groups())
def test_a_rule_has_a_bad_example(name):
    assert "bad" in [fence.role for fence in read_manual(name).fences]


@pytest.mark.parametrize(("name", "index"), examples("good"))
def test_a_good_example_is_not_reported(project, name, index):
    example = read_manual(name).fences[index]

    assert checker_for(project, name, example).check([example.path]).findings == []


@pytest.mark.parametrize(("name", "index"), examples("bad"))
def test_a_bad_example_is_reported_and_fixed_as_shown(project, name, index):
    example, *rest = read_manual(name).fences[index:]
    expected = {}
    while rest and rest[0].role == "fixed":
        shown = rest.pop(0)
        expected[shown.path] = shown.text
    checker = checker_for(project, name, example)

    findings = checker.check([example.path]).findings
    fixed = fix_pages(checker, [example.path], unsafe=True)

    assert {finding.rule for finding in findings} == {name}
    assert all(finding.message.zh != finding.message.en for finding in findings)
    assert {path: fixed.tree.file(path).text for path in fixed.tree.overlay} == expected
    assert not any(finding.fix for finding in fixed.report.findings)
