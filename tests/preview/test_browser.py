import pytest
from preview.sample import FLIP

expect = pytest.importorskip("playwright.sync_api").expect


def test_load_link_edit_and_reload(docs, serve, tab):
    roll = "docs/api/paddle/roll_cn.rst"
    text = docs.read(roll) + "".join(f"\n第 {number} 段。\n" for number in range(100))
    docs.write(roll, text)
    tab.goto(serve(FLIP))
    page = tab.locator(".page")
    assert page.locator("img").evaluate("image => image.naturalWidth") == 1
    assert page.locator("mfrac").bounding_box()["height"] > 20

    page.get_by_role("link", name="roll").click()
    expect(page.locator("h1")).to_have_text("roll")
    tab.wait_for_load_state()
    tab.evaluate("scrollTo(0, 1500)")

    docs.write(roll, "")
    expect(page).to_have_text("", use_inner_text=True)
    docs.write(roll, text.replace("第 50 段", "**坏了"))
    expect(page.locator(".markup-error")).to_contain_text("Inline strong")

    docs.write("docs/api/paddle/.roll.tmp", text.replace("第 50 段", "改好了")).replace(docs.root / roll)
    expect(page).to_contain_text("改好了")
    expect(page.locator(".markup-error")).to_have_count(0)
    assert tab.evaluate("scrollY") == 1500


def test_a_page_follows_the_files_that_it_shows(docs, serve, tab):
    docs.write(FLIP, docs.read(FLIP) + "\n见 :ref:`later` 。\n\n.. image:: /images/later.svg\n")
    tab.goto(serve(FLIP))
    page = tab.locator(".page")
    expect(page.locator(".unresolved")).to_have_text("later")

    docs.write("docs/guides/new/later.rst", ".. _later:\n\n后来\n====\n")
    expect(page.get_by_role("link", name="后来")).to_be_visible()
    docs.write("docs/guides/new/later.rst", ".. _later:\n\n再后来\n======\n")
    expect(page.get_by_role("link", name="再后来")).to_be_visible()

    for width in (30, 60):
        docs.write("docs/images/later.svg", f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="9"/>')
        expect(page.locator("img").last).to_have_js_property("naturalWidth", width)

    docs.write("../framework/paddle/ops.py", docs.read("../framework/paddle/ops.py").replace("(x, 0)", "(x, -1)"))
    expect(page).to_contain_text("paddle.flip(x, -1)")


def test_switches_and_search(docs, serve, tab):
    docs.write(FLIP, docs.read(FLIP) + '\n.. csv-table::\n\n   "甲", "乙"\n   "输入Tensor", "丙"\n   "丁", "戊"\n')
    tab.goto(serve(FLIP))
    finding = tab.locator("tr:has-text('丙') .finding", has_text="missing-space")
    expect(finding).to_be_attached()
    expect(finding).to_be_hidden()
    expect(tab.get_by_text("Reverse a Tensor")).to_be_hidden()

    tab.check("[name=findings]")
    tab.check("[name=english]")
    expect(finding).to_be_visible()
    expect(tab.get_by_text("Reverse a Tensor")).to_be_visible()

    tab.fill("nav input", "paddle.rol")
    expect(tab.locator(".results a")).to_contain_text(["paddle.roll"])
    tab.press("nav input", "Enter")
    expect(tab.get_by_text("Roll a Tensor")).to_be_visible()


def test_nothing_widens_the_page_on_a_phone(docs, serve, tab):
    wide = f"\n.. math:: {'x + ' * 60} y\n\n::\n\n  {'code ' * 60}\n\n``{'a' * 90}`` :math:`{'x + ' * 60} y`\n"
    docs.write(FLIP, docs.read(FLIP) + wide + f"\n.. csv-table::\n\n   {'b' * 90}, c\n")
    tab.set_viewport_size({"width": 360, "height": 700})
    tab.goto(serve(FLIP))

    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    expect(tab.locator("nav input")).to_be_hidden()
    tab.click(".menu")
    expect(tab.locator("nav input")).to_be_visible()


def test_a_static_page_works_from_its_file(docs, tab, tmp_path):
    docs.write(FLIP, docs.read(FLIP) + "\n输入Tensor。\n")
    docs.run("preview", FLIP, "--out", tmp_path / "out", "--findings")

    tab.goto((tmp_path / "out/flip_cn.html").as_uri())
    tab.check("[name=english]")

    assert tab.locator(".page img").evaluate("image => image.naturalWidth") == 1
    expect(tab.get_by_text("Reverse a Tensor")).to_be_visible()
    expect(tab.locator("p:has-text('输入Tensor') + .finding").first).to_be_visible()


def test_an_error_keeps_its_line_when_a_save_moves_its_piece(docs, serve, tab):
    roll = "docs/api/paddle/roll_cn.rst"
    sections = "".join(
        f"第 {index} 节\n::::::::\n\n" + "一段很普通的话，没有任何问题。\n\n" * 20 for index in range(30)
    )
    text = f"roll\n----\n\n开头。\n\n{sections}**坏了\n"
    docs.write(roll, text)
    address, line = serve(roll), text.count("\n")
    tab.goto(address)
    error = tab.locator(".markup-error")
    expect(error).to_contain_text(f"Line {line} ")
    error.evaluate("box => box.wasKept = true")

    docs.write(roll, text.replace("开头。", "开头。\n\n新的一段。"))

    expect(error).to_contain_text(f"Line {line + 2} ")
    assert error.evaluate("box => box.wasKept")
    tab.reload()
    expect(error).to_contain_text(f"Line {line + 2} ")
