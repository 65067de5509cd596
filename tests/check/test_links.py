"""Links and images, in reST and in Markdown."""

import random
from urllib.parse import unquote

import pytest

from docpair.cache import Cache
from docpair.check import Checker, Selection
from docpair.pages.markdown import parser, possible_links, real_links
from docpair.pages.tree import Tree
from docpair.settings import Settings

SITE = "https://www.paddlepaddle.org.cn/documentation/docs/"
MARKDOWN, REST = "guides/start/page_cn.md", "guides/start/page_cn.rst"
FILES = (
    "index_cn.rst guides/index_cn.rst guides/tensor_cn.md guides/jit/debugging_cn.md guides/jit/index_cn.rst "
    "guides/图(1).png guides/a/twin_cn.md guides/b/twin_cn.md practices/mnist.ipynb dev_guides/kernel/example_cn.md "
    "api/paddle/flip_cn.rst api/paddle/sparse/sin_cn.rst api/paddle/metric/accuracy_cn.rst "
    "api/paddle/metric/Accuracy__upper_cn.rst"
).split()


@pytest.fixture
def site(project):
    for path in FILES:
        project.write(f"docs/{path}", "")
    return project


def findings(site, path, text):
    site.write(f"docs/{path}", text.encode())
    selection = Selection(Settings(), ["dead-link", "missing-image"])
    return Checker(Tree(site.root, Cache(None)), None, selection).check([path]).findings


def both_formats(site, address):
    return findings(site, MARKDOWN, f"见[这里](<{address}>)。\n"), findings(site, REST, f"见 `这里 <{address}>`_。\n")


@pytest.mark.parametrize(
    "address",
    [
        "../tensor_cn.html",
        "../tensor_cn.md",
        "./../tensor_cn.html?highlight=x#id1",
        "../tensor_cn.html/#id1",
        "../jit/",
        "../%E5%9B%BE(1).png",
        "../../practices/mnist.html",
        "../../api/paddle/nn/Linear_en.html",
        "#id1",
        "mailto:a@example.org",
        "//example.org/a.html",
        "https://example.org/documentation/docs/zh/gone.html",
        "/install/quick",
        "/documentation/docs/zh/guides/tensor_cn.html",
        SITE + "zh/",
        SITE + "zh/develop",
        SITE + "zh/develop/api/paddle/flip_cn.html#flip",
        SITE + "en/api/paddle/flip_en.html",
        SITE + "zh/2.4rc/gone.html",
        SITE + "zh/_images/flip.png",
    ],
)
def test_a_link_that_the_site_serves(site, address):
    assert both_formats(site, address) == ([], [])


@pytest.mark.parametrize(
    "address, meant",
    [
        ("tensor_cn.html#id1", "../tensor_cn.html#id1"),
        ("../../../api/paddle/flip_cn.html", "../../api/paddle/flip_cn.html"),
        ("../api/paddle/flip_en.html", "../../api/paddle/flip_en.html"),
        ("../Tensor_cn.html", "../tensor_cn.html"),
        ("../tensor.md", "../tensor_cn.md"),
        ("..%5Cgone_cn.html", None),
        ("../old/debugging_cn.html", "../jit/debugging_cn.html"),
        (SITE + "zh/develop/guides/04_jit/debugging_cn.html", SITE + "zh/develop/guides/jit/debugging_cn.html"),
        (SITE + "zh/old/jit/index_cn.html", SITE + "zh/guides/jit/index_cn.html"),
        (SITE + "zh/api/paddle/flip.html", SITE + "zh/api/paddle/flip_cn.html"),
        ("../../api/paddle/metric/Accuracy_cn.html", "../../api/paddle/metric/Accuracy__upper_cn.html"),
        ("www.example.org/a", "https://www.example.org/a"),
        ("team@example.org", "mailto:team@example.org"),
        ("/documentation/docs/zh/gone.html", None),
        ("index_cn.html", None),
        ("../twin_cn.html", None),
        ("example_cn.html", None),
        ("../tensor_en.html", None),
        ("../../api/paddle/sin_cn.html", None),
        ("../../../README.md", None),
        ("a%00b/c.html", None),
    ],
)
def test_a_dead_link_and_the_page_that_it_clearly_means(site, address, meant):
    site.write("README.md", "")

    for (finding,) in both_formats(site, address):
        assert (finding.rule, finding.end_column - finding.column) == ("dead-link", len(address))
        assert (finding.fix and finding.fix.edits[0].text) == meant


@pytest.mark.parametrize(
    "text, rules",
    [
        ("[a](gone.md 'title') [![b](gone.png)](gone.html)", ["dead-link", "missing-image", "dead-link"]),
        ("![a][b]\n\n[b]: gone.png\n[unused]: gone.md", ["missing-image"]),
        ("| a |\n| - |\n| [b](gone.md) |", ["dead-link"]),
        ("> - [a](\n>   gone.md)", ["dead-link"]),
        ("<center>\n<IMG width=1\n SRC='gone.png'><a href=gone.html>", ["missing-image", "dead-link"]),
        (f"见{SITE}zh/gone.html。<{SITE}zh/gone.html>", ["dead-link"] * 2),
        (f"[{SITE}zh/gone.html]({SITE}zh/gone.html)", ["dead-link"]),
        ("`[a](gone.md)` [a](gone.md)", ["dead-link"]),
        ("<![x]> <div>\n\n<![y\n\n[a](gone.md)", ["dead-link"]),
        ("```\n[a](gone.md)\n```\n\n    ![a](gone.png)\n\n\\[a](gone.md) x](gone.md)", []),
        ('<!-- <img src="gone.png"> [a](gone.md) -->\n\n`<img src="gone.png">` <b> src="gone.png"', []),
        ("![a](../图\\(1\\).png) ![a](/guides/图(1).png)\n\n(label)=\n\n[a](label) [a](../tensor_cn)", []),
        ("<!-- docpair: skip-next-line dead-link -->\n[a](gone.md)\n[a](gone.md)", ["dead-link"]),
        ("<!-- docpair: skip-next-block -->\n\n[a](gone.md)\n![a](gone.png)\n\n[a](gone.md)", ["dead-link"]),
        ("![a](data:image/png;base64," + "A" * 50_000 + ")", []),
    ],
    ids=lambda value: str(value)[:40],
)
def test_what_is_a_link_in_markdown(site, text, rules):
    assert [finding.rule for finding in findings(site, MARKDOWN, text)] == rules


@pytest.mark.parametrize(
    "text, rules",
    [
        (".. _a: gone.html\n\n__ gone.html\n\n.. _b: a_\n\n`c <a_>`_", ["dead-link"] * 2),
        (f"见 {SITE}zh/gone.html 。", ["dead-link"]),
        (".. |a| image:: gone.png\n   :target: gone.html", ["missing-image", "dead-link"]),
        (".. image:: ../../../guides/图(1).png\n\n.. image:: /guides/图(1).png", ["missing-image"]),
        (":doc:`/gone` :doc:`a <../tensor_cn>` :download:`gone.zip`", ["dead-link"] * 2),
        ('.. raw:: html\n\n   <img src="gone.png"> <!-- <a href="gone.html"> -->', ["missing-image"]),
        ("`a <../tensor_\ncn.html>`_ ``a <gone.html>`_``\n\n::\n\n   `a <gone.html>`_", []),
    ],
    ids=lambda value: str(value)[:40],
)
def test_what_is_a_link_in_rest(site, text, rules):
    assert [finding.rule for finding in findings(site, REST, text)] == rules


def test_a_checkout_of_the_api_pages_alone_does_not_judge_the_other_sections(project):
    text = f"`a <{SITE}zh/guides/a_cn.html>`_ `b <{SITE}zh/api/paddle/b_cn.html>`_"

    assert [finding.column > 50 for finding in findings(project, "api/paddle/flip_cn.rst", text)] == [True]


def parsed_addresses(text):
    tokens = [token for block in parser().parse(text) for token in block.children or ()]
    tokens += [child for token in tokens for child in token.children or ()]
    addresses = (token.attrs.get("href") or token.attrs.get("src") for token in tokens if token.markup != "autolink")
    # The search takes a link inside an address for the link.
    return {unquote(address) for address in addresses if address and "](" not in unquote(address)}


def found_addresses(text):
    return {unquote(link.address) for link in real_links(text, possible_links(text)) if link.is_own}


def test_the_search_finds_the_links_that_the_parser_does():
    pieces = ["[a](b.md)", "![c](d(1).png 't')", "[e](<f g>)", "[h]", "\n[h]: i\n", "`", "```"]
    pieces += ["\n\n", "\n", "    ", "> ", "[", "]", " ", "字"]
    choose = random.Random(1).choices
    for text in ("".join(choose(pieces, k=8)) for _ in range(1500)):
        assert found_addresses(text) == parsed_addresses(text), text


def test_the_search_misses_no_link_of_the_real_tree(real_tree):
    for file in sorted((real_tree().root / "docs").rglob("*.md"))[::5]:
        text = file.read_text(encoding="utf-8")
        assert parsed_addresses(text) <= found_addresses(text), file


def test_markdown_is_checked_where_it_is_named_and_gets_the_link_rules_only(site):
    page = site.write(f"docs/{MARKDOWN}", "\ufeff标题Title\r\n==\r\n\r\n见[入门](tensor_cn.html)  \r\n".encode())
    only = ("--select", "markup,typography,links")

    assert site.run("check", *only).exit_code == 0
    for path in ("docs", page):
        found = site.run("check", path, *only, "--format", "json").json["findings"]
        assert [(finding["rule"], finding["line"], finding["column"]) for finding in found] == [("dead-link", 4, 7)]
    assert site.run("check", page, "--fix", "--unsafe-fixes").exit_code == 0
    assert page.read_bytes() == "\ufeff标题Title\r\n==\r\n\r\n见[入门](../tensor_cn.html)  \r\n".encode()


def test_a_cached_link_dies_with_its_target(site):
    page = site.write(f"docs/{MARKDOWN}", "[a](../tensor_cn.html)")
    assert site.run("check", page).exit_code == 0

    (site.root / "docs/guides/tensor_cn.md").unlink()

    assert site.run("check", page).exit_code == 1
