"""The two languages side by side, in a real browser."""

from textwrap import indent

import pytest
from preview.sample import FLIP

expect = pytest.importorskip("playwright.sync_api").expect

BOX = "docs/api/paddle/Box_cn.rst"
# The English is far longer than the Chinese, so that columns left to themselves would drift apart.
FILLER = "It goes on at length, and then it goes on some more. " * 12
# Enough for the page to be rendered in pieces.
METHODS = range(64)


def docstring(tag):
    """Each passage holds a tag, such as `m3_x`, that its partner holds too."""
    return f'''"""Uses ``{tag}_summary``. {FILLER}

Note:
    Mind ``{tag}_note``. {FILLER}

Args:
    y (int): Is ``{tag}_y``. {FILLER}
    x (int): Is ``{tag}_x``. {FILLER}

Returns:
    The ``{tag}_returns``. {FILLER}
"""
'''


def chinese(tag, heading):
    return (
        f"使用 ``{tag}_summary``。\n\n.. note::\n    注意 ``{tag}_note``。\n\n{heading('参数')}\n\n"
        f"    - **x** (int) - 即 ``{tag}_x``。\n    - **y** (int) - 即 ``{tag}_y``。\n\n"
        f"{heading('返回')}\n\n即 ``{tag}_returns``。\n\n"
    )


def tags(*owners):
    return [f"{owner}_{part}" for owner in owners for part in ("summary", "note", "x", "y", "returns")]


@pytest.fixture
def pairs(docs):
    methods = "".join(f"    def m{n}(self, x, y):\n{indent(docstring(f'm{n}'), ' ' * 8)}" for n in reversed(METHODS))
    code = f"def flip(x, y):\n{indent(docstring('f'), '    ')}\nclass Box:\n{indent(docstring('box'), '    ')}{methods}"
    docs.write("../framework/paddle/__init__.py", code)
    titled = "{}\n::::::".format
    docs.write(FLIP, "flip\n----\n\n.. py:function:: paddle.flip(x, y)\n\n" + chinese("f", titled))
    members = "".join(f"m{n}(x, y)\n::::::::::\n\n" + chinese(f"m{n}", "**{}**".format) for n in METHODS)
    docs.write(BOX, "Box\n---\n\n.. py:class:: paddle.Box(x, y)\n\n" + chinese("box", titled) + members)
    for suffix, title in ((".rst", "{}\n==========\n\n"), (".md", "## {}\n\n")):
        zh = "".join(title.format(f"第 {n} 步") + f"调用 ``step_{n}``。\n\n- 见 ``item_{n}``。\n\n" for n in range(8))
        en = "".join(
            title.format(f"Step {n}") + f"Call ``step_{n}``. {FILLER}\n\n- See ``item_{n}``.\n\n" for n in range(8)
        )
        docs.write(f"docs/guides/{suffix[1:]}_cn{suffix}", zh)
        docs.write(f"docs/guides/{suffix[1:]}_en{suffix}", en)
    return docs


def places(tab, wanted):
    """Return where each tag stands in the Chinese and in the English."""
    tab.wait_for_selector(".english code")
    found = tab.evaluate(
        """() => [...document.querySelectorAll(".page code")].map(code =>
            [code.textContent, !!code.closest(".english"), code.getBoundingClientRect().toJSON()])"""
    )
    boxes = {(text, is_english): box for text, is_english, box in found}
    assert len(boxes) == len(found)
    return [(tag, boxes[tag, False], boxes[tag, True]) for tag in wanted]


STEPS = [f"{word}_{n}" for n in range(8) for word in ("step", "item")]


@pytest.mark.parametrize(
    ("page", "wanted"),
    [
        (FLIP, tags("f")),
        (BOX, tags("box", *(f"m{n}" for n in METHODS))),
        ("docs/guides/rst_cn.rst", STEPS),
        ("docs/guides/md_cn.md", STEPS),
    ],
    ids=["function", "class", "guide", "markdown"],
)
def test_paired_passages_start_side_by_side_and_on_a_phone_one_under_the_other(pairs, serve, tab, page, wanted):
    tab.goto(serve(page, "--english"))

    for tag, zh, en in places(tab, wanted):
        assert abs(zh["y"] - en["y"]) <= 40, tag
        assert en["x"] > 700 > zh["x"], tag

    tab.set_viewport_size({"width": 360, "height": 700})
    for tag, zh, en in places(tab, wanted):
        assert 0 < en["y"] - zh["y"] < 130, tag
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_a_passage_with_no_partner_stands_out(pairs, serve, tab):
    pairs.write(FLIP, pairs.read(FLIP).replace("**y** (int) - 即 ``f_y``", "**z** (bool) - 多余"))
    tab.goto(serve(FLIP, "--english"))

    expect(tab.locator(".only-page")).to_have_text(["z (bool) - 多余。"])
    expect(tab.locator(".only-other")).to_contain_text(["Is f_y"])


def test_a_switch_keeps_the_place(pairs, serve, tab):
    tab.goto(serve(BOX))
    expect(tab.locator(".finding").first).to_be_attached()
    heading = tab.locator("h2", has_text="m30(")
    heading.evaluate("heading => heading.scrollIntoView()")
    top = heading.bounding_box()["y"]

    for name in ("english", "findings", "english", "findings"):
        tab.click(f"[name={name}]")
        tab.wait_for_selector(".english code", state="attached")
        assert abs(heading.bounding_box()["y"] - top) < 2, name


def test_a_save_keeps_the_pairs_and_leaves_the_other_methods_alone(pairs, serve, tab):
    tab.goto(serve(BOX, "--english"))
    untouched = tab.locator(".english code", has_text="m30_x").element_handle()

    pairs.write(BOX, pairs.read(BOX).replace("m3(x, y)\n::::::::::\n\n", "m3(x, y)\n::::::::::\n\n\n\n改过。"))

    expect(tab.locator(".page")).to_contain_text("改过")
    assert untouched.evaluate("code => code.isConnected")
    assert all(abs(zh["y"] - en["y"]) <= 40 for _, zh, en in places(tab, tags("m3", "m4", "m30")))


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        ("api/paddle/gone_cn.rst", "has no paddle.gone"),
        ("api/paddle/bare_cn.rst", "paddle.bare has no docstring"),
        ("api_guides/alone.rst", "no alone_en.rst is beside it"),
        ("api_guides/shape_en.rst", "is itself the English"),
    ],
)
def test_a_page_without_english_says_why(docs, serve, tab, page, reason):
    docs.write("../framework/paddle/__init__.py", "def bare():\n    pass\n")
    docs.write(f"docs/{page}", "标题\n====\n")
    tab.goto(serve(f"docs/{page}", "--english"))

    expect(tab.locator(".english")).to_contain_text(reason)


def test_broken_markup_in_a_docstring_gets_its_red_box(docs, serve, tab):
    docs.write("../framework/paddle/__init__.py", 'def flip(x):\n    """Flip it.\n\n    Is **open.\n    """\n')
    tab.goto(serve(FLIP, "--english"))

    expect(tab.locator(".english .markup-error")).to_contain_text("Line 4 Inline strong")


def test_the_sidebar_has_the_methods_and_the_current_page(pairs, serve, tab):
    for number in range(80):
        pairs.write(f"docs/api/paddle/A{number}_cn.rst", "A\n-\n")
    pairs.write(BOX, pairs.read(BOX).replace("::::::::::\n", "''''''''''\n"))
    tab.goto(serve(BOX))

    expect(tab.locator(".outline a")).to_have_text(["参数", "返回", *(f"m{n}" for n in METHODS)])
    expect(tab.locator(".all .current")).to_be_in_viewport()
    tab.fill("nav input", "box.m30")
    tab.press("nav input", "Enter")
    expect(tab.locator("h3", has_text="m30(")).to_be_in_viewport()


def test_a_deleted_page_says_so_in_view_and_comes_back_at_the_same_place(pairs, serve, tab):
    text = pairs.read(BOX)
    tab.goto(serve(BOX))
    expect(tab.locator(".finding").first).to_be_attached()
    tab.evaluate("scrollTo(0, 5000)")

    (pairs.root / BOX).unlink()
    expect(tab.locator(".markup-error", has_text="no such file")).to_be_in_viewport()
    pairs.write(BOX, text)
    expect(tab.locator(".page")).to_contain_text("m63_x")
    assert tab.evaluate("scrollY") == 5000


def test_real_pages(real_tree, frameworks, serve, tab):
    api = real_tree().root / "docs/api/paddle"
    address = serve(api / "nn/Layer_cn.rst", "--english", "--source", frameworks / "3.0.0")
    tab.goto(address)
    both = tab.locator("h3, .english .signature").filter(has_text="set_state_dict(")
    expect(both).to_have_count(2)
    zh, en = both.evaluate_all("both => both.map(one => one.getBoundingClientRect().top)")
    assert abs(zh - en) <= 40

    tab.set_viewport_size({"width": 390, "height": 700})
    tab.goto(address.replace("Layer_cn", "Overview_cn"))
    cut_off = "tables => tables.filter(table => table.scrollWidth > table.clientWidth).length"
    assert tab.locator(".own .table, section > .table").count() > 10
    assert tab.locator(".table").evaluate_all(cut_off) == 0
