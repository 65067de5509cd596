"""The server in a Paddle checkout."""

import pytest
from docstrings.checkouts import FLIP, INIT, OPS, replace, write_checkouts
from lsp.editor import until
from support import Project

pytestmark = pytest.mark.asyncio

SLIPS = "The axis 😀 to flip on，at\n        most one. Default: 1."


@pytest.fixture
def checkouts(tmp_path):
    return write_checkouts(tmp_path)


@pytest.fixture
def paddle(checkouts):
    replace(checkouts[0], OPS, (" of shape [B, *]", ""))
    return checkouts[0]


@pytest.fixture
def docs(checkouts):
    return checkouts[1]


@pytest.mark.parametrize("encoding, line_end", [("utf-8", "\n"), ("utf-16", "\r\n"), ("utf-32", "\n")])
async def test_unsaved_text_has_exact_findings_and_fixes(paddle, start, encoding, line_end):
    editor, saved = await start(encodings=[encoding]), paddle.read(OPS)
    buffer = await editor.open(paddle.root / OPS)
    assert buffer.rules == []
    typed = saved.replace("x, axis)", "x, axis=0)").replace("The axis to flip on.", SLIPS).replace("\n", line_end)

    await buffer.set(typed)
    marked = dict(zip(buffer.rules, buffer.marked, strict=True))
    [fix_all] = await buffer.actions(only=["source.fixAll"])
    await editor.apply(fix_all.edit)
    safely_fixed = buffer.text
    while actions := await buffer.actions(only=["quickfix"]):
        assert "unsafe" in actions[0].title
        await editor.apply(actions[0].edit)

    assert (marked["full-width-punctuation"], marked["docstring-optional"]) == ("，", "axis")
    assert safely_fixed == typed.replace("，", ", ").replace("most one", "    most one")
    assert buffer.text == safely_fixed.replace("(int)", "(int, optional)").replace("Default: 1", "Default: 0")
    assert (buffer.rules, paddle.read(OPS)) == ([], saved)


async def test_half_written_code_is_one_finding_and_a_new_function_is_checked_at_once(paddle, docs, start):
    editor = await start("--docs", docs.root)
    buffer = await editor.open(paddle.root / OPS)

    await buffer.set(buffer.text + "\n\ndef blend(x")
    broken = buffer.rules
    await buffer.hover("Reverse")
    await buffer.set(buffer.text + '):\n    """Blend，well."""\n')

    assert (broken, buffer.marked) == (["unreadable-page"], ["，"])


async def test_typing_leaves_nothing_in_the_cache(paddle, start, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache := tmp_path / "own-cache"))
    paddle.write(OPS, paddle.read(OPS) + "".join(f"def f{number}(): ...\n" for number in range(900)))
    buffer = await (await start()).open(paddle.root / OPS)
    stored = {*cache.glob("*/outline/*"), *cache.glob("*/public/*")}

    for number in range(3):
        await buffer.set(buffer.text + f"LIMIT = {number}\n")

    assert {*cache.glob("*/outline/*"), *cache.glob("*/public/*")} == stored != set()


async def test_hover_and_go_to_lead_from_a_passage_to_its_chinese(paddle, docs, start):
    paddle.write("docpair.toml", f'docs = "../{docs.root.name}"')
    buffer = await (await start()).open(paddle.root / OPS)
    await buffer.set("# Unsaved.\n\n\n" + buffer.text)

    hover = await buffer.hover("The axis to")

    assert "需要翻转的轴。" in hover
    assert f"{FLIP}:14" in hover
    assert await buffer.definition("The axis to") == [(docs.root / FLIP, 14)]
    assert await buffer.definition("Args") == [(docs.root / FLIP, 6)]
    assert await buffer.definition("Give the") == [(docs.root / "docs/api/paddle/Box_cn.rst", 16)]
    assert "paddle.roll has no Chinese page" in await buffer.hover("Roll a")
    assert await buffer.definition("Roll a") == []
    assert await buffer.hover("return ") is None
    assert await buffer.completions("paddle.") == []


async def test_the_docs_checkout_and_other_files_are_followed(paddle, docs, start):
    replace(paddle, OPS, ("The input.", "See :ref:`api_guide_Axis`."))
    buffer = await (await start()).open(paddle.root / OPS)
    assert buffer.rules == []
    assert "set docs in docpair.toml" in await buffer.hover("Reverse")

    paddle.write("docpair.toml", f'docs = "../{docs.root.name}"')
    await until(lambda: buffer.rules == ["dead-english-ref"])
    docs.write("docs/api_guides/axis.rst", ".. _api_guide_Axis:\n\n轴\n==\n")
    await until(lambda: buffer.rules == [])
    replace(paddle, INIT, ("flip, roll", "roll"), ("'flip', ", ""))
    await until(lambda: buffer.rules == ["absent-in-example"])


async def test_a_baseline_applies_and_a_wrong_docs_folder_is_told(paddle, start):
    replace(paddle, OPS, ("Hold a", "Hold，a"))
    paddle.run("check", "--write-baseline", "known.json")
    paddle.write("docpair.toml", 'baseline = "known.json"')
    editor = await start("--docs", "nowhere")
    buffer = await editor.open(paddle.root / OPS)

    await buffer.set(buffer.text.replace("Give the", "Give；the"))

    assert buffer.marked == ["；"]
    assert ["not a docs checkout" in message for message in editor.messages] == [True]


async def test_only_the_package_of_a_checkout_is_served(paddle, start, tmp_path):
    faulty, installed = 'def flip():\n    """Flip，well."""\n', Project(tmp_path / "site-packages")
    installed.write("paddlepaddle-3.3.1.dist-info/RECORD", "")
    others = [installed.write("paddle/__init__.py", faulty), paddle.write("test/test_flip.py", faulty)]
    editor = await start()

    for file in (*others, paddle.write("python/setup.py", faulty)):
        editor.open_quietly(file.as_uri(), faulty)
    buffer = await editor.open(paddle.write("python/paddle/more.py", faulty))

    assert (list(editor.published), buffer.marked) == ([buffer.uri], ["，"])
