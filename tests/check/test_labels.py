"""`check` and the preview agree on what a `:ref:` can reach."""

from itertools import product

import pytest
from check.pages import FLIP, api_page, check
from oracle.pages import page

from docpair.cache import Cache
from docpair.pages.facts import checksums, read_facts
from docpair.pages.labels import read_targets
from docpair.pages.tree import Tree
from docpair.preview.files import Files
from docpair.preview.labels import Labels

DEFINITIONS = [
    ("rst", ".. _goal:\n\n标题\n====\n", True),
    ("rst", ".. _`Goal`:\n\n标题\n====\n", True),
    ("rst", ".. note::\n\n    .. _goal:\n\n    正文。\n", True),
    ("rst", ".. tab-set::\n\n    .. tab-item:: 甲\n\n        .. _goal:\n\n        正文。\n", True),
    ("rst", ".. tab:: 甲\n\n    .. code-block:: rst\n\n        .. _goal:\n", False),
    ("rst", "+-----------+\n| .. _goal: |\n|           |\n| text      |\n+-----------+\n", True),
    ("rst", "``goal``\n========\n", True),
    ("rst", ".. code-block:: rst\n\n    .. _goal:\n", False),
    ("rst", "例如::\n\n    .. _goal:\n", False),
    ("rst", "```\n.. _goal:\n```\n", False),
    ("rst", "..\n    .. _goal:\n", False),
    ("rst", "标签写作 .. _goal:\n", False),
    ("rst", ".. _goal:\n    https://example.com/\n", False),
    ("rst", "goal\n::\n\n    code\n", False),
    ("md", "(goal)=\n# 标题\n", True),
    ("md", "(goal)=\n\n一段话。\n", True),
    ("md", "## Goal ##\n", True),
    ("md", "```{eval-rst}\n.. _goal:\n\n标题\n====\n```\n", True),
    ("md", "例如：\n\n    .. _goal:\n", False),
    ("md", "```rst\n.. _goal:\n```\n", False),
    ("md", "```python\n# goal\n```\n", False),
    ("md", "````text\n```\n(goal)=\n```\n````\n", False),
]


@pytest.mark.parametrize(("suffix", "text", "defines"), DEFINITIONS)
def test_a_label_in_code_is_dead_for_both(project, suffix, text, defines):
    project.write(f"docs/guides/other.{suffix}", text.encode())
    project.write(FLIP, api_page(text="参见 :ref:`goal`。"))

    undefined = check(project, "--select", "undefined-ref")
    link = Labels(Files(project.root)).find("goal", english=False)

    assert (not undefined, link is not None) == (defines, defines)
    assert link == indexed(Files(project.root)).find("goal", english=False)


def indexed(files):
    labels = Labels(files)
    assert labels.tree
    return labels


def test_a_few_references_are_found_without_the_index_and_lead_to_the_same_places(real_tree):
    files = Files(real_tree().root)
    whole = indexed(files)
    every = whole.tree.labels()
    doubled = [label for label, pages in every.items() if len(pages) > 1]
    sample = ["api_guide_Name", "api_paddle_flip", *doubled[::12], *list(every)[::150]]

    for label, english in product(sample, (False, True)):
        fresh = Labels(files)
        link = fresh.find(label, english)

        assert link == whole.find(label, english), label
        if link and label.isascii() and " " not in label:
            assert fresh.title_of(link.page) == whole.title_of(link.page)
            assert "tree" not in vars(fresh), label


@pytest.mark.parametrize("referrer", ["", "参见 :ref:`这里 <如何安装?>`。\n"])
def test_a_title_that_another_page_refers_to_keeps_its_text(project, referrer):
    project.write("docs/api_guides/install.rst", "如何安装?\n==========\n")
    project.write("docs/guides/start.rst", referrer)

    project.run("check", "--fix", "--select", "typography")

    assert project.read("docs/api_guides/install.rst").startswith("如何安装?" if referrer else "如何安装？")


def assert_indexed_as_read(path, text):
    facts, targets = read_facts(path, text.encode()), read_targets(path, text)

    assert (facts.labels, facts.titles) == ("\n".join(targets.labels), checksums(targets.sections)), (path, text)


def test_the_quick_search_of_the_index_finds_what_a_scan_does():
    for seed in range(300):
        assert_indexed_as_read("page.rst", page(seed))


def test_the_index_of_the_real_tree_is_what_a_scan_finds(real_tree):
    tree = Tree(real_tree("2024-12").root, Cache(None))
    for path in tree.walk():
        assert_indexed_as_read(path, tree.text(path))
