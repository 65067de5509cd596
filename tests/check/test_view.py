"""Whatever a rule can learn of the tree, a change to it is noticed."""

import inspect

import pytest

from docpair.cache import Cache
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView, still_holds

PAGE, OVERVIEW = "api/paddle/flip_cn.rst", "api/paddle/Overview_cn.rst"
FILES = {
    PAGE: ".. _cn_api_paddle_flip:\n\nflip\n----\n",
    OVERVIEW: '.. csv-table::\n\n    ":ref:`flip <cn_api_paddle_flip>`", "翻转 :ref:`flip`"\n\n'
    ".. toctree::\n\n    flip_cn\n\n.. include:: a.txt\n",
}
# Each question, its subject, and the file without which the answer is another.
QUESTIONS = {
    "text": ([PAGE], PAGE),
    "page": ([PAGE], PAGE),
    "digest": ([PAGE], PAGE),
    "exists": ([PAGE], PAGE),
    "size": ([PAGE], PAGE),
    "api_page": (["paddle.flip"], PAGE),
    "overview_of": ([PAGE], OVERVIEW),
    "has_title": (["flip"], PAGE),
    "title_paths": (["flip"], PAGE),
    "is_linked_title": (["flip"], OVERVIEW),
    "pages_with_includes": ([], OVERVIEW),
    "is_listed": ([PAGE], OVERVIEW),
    "in_toctree": ([PAGE], OVERVIEW),
    "label_paths": (["cn_api_paddle_flip"], PAGE),
    "walk": (["api"], PAGE),
    "api_pages": ([], PAGE),
    "labels": ([], PAGE),
    "files_that_mention": (["翻转"], OVERVIEW),
    "pages_that_mention": (["翻转"], OVERVIEW),
    "remember": ([lambda view: view.text(PAGE)], PAGE),
}
PUBLIC = [name for name, _ in inspect.getmembers(TreeView, callable) if not name.startswith("_")]


@pytest.mark.parametrize("question", sorted(set(PUBLIC) - {"is_inside"}))
def test_every_question_of_the_view_is_tracked(tmp_path, question):
    arguments, needed = QUESTIONS[question]
    tree = Tree(tmp_path, Cache(None)).with_files({path: text.encode() for path, text in FILES.items()})

    # The second view gets an answer that the tree has kept.
    for view in TreeView(tree), TreeView(tree):
        assert getattr(view, question)(*arguments)

        assert still_holds(view.asked, tree.with_files({}))
        assert not still_holds(view.asked, tree.with_files({needed: None}))


def test_a_link_that_comes_to_lead_out_of_the_tree_is_noticed(tmp_path):
    (tmp_path / "docs").mkdir()
    view = TreeView(Tree(tmp_path, Cache(None)))
    assert view.is_inside("a.txt")

    (tmp_path / "docs/a.txt").symlink_to(tmp_path / "a.txt")

    assert not still_holds(view.asked, Tree(tmp_path, Cache(None)))
