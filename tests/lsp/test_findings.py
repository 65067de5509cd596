import asyncio
import sys
from pathlib import Path

import pytest
from lsp.editor import until
from lsprotocol import types
from support import Project

pytestmark = pytest.mark.asyncio

GUIDE = "docs/api_guides/guide.rst"
GLUED = "对输入``x`` 取平方。\n"
CLEAN = "对输入 ``x`` 取平方。\n"


@pytest.fixture
def project(project):
    project.write("docpair.toml", 'select = ["glued-markup", "undefined-ref", "missing-image"]')
    return project


async def test_findings_follow_the_buffer_and_not_the_file(project, start):
    file = project.write(GUIDE, CLEAN)
    buffer = await (await start()).open(file)
    assert buffer.diagnostics == []

    await buffer.set(GLUED)

    [found] = buffer.diagnostics
    assert (found.code, found.source, found.severity) == ("glued-markup", "docpair", types.DiagnosticSeverity.Error)
    assert project.read(GUIDE) == CLEAN
    await buffer.set(CLEAN)
    assert buffer.diagnostics == []


async def test_closing_a_page_takes_its_findings_away(project, start):
    buffer = await (await start()).open(project.write(GUIDE, GLUED))
    assert buffer.diagnostics

    buffer.close()

    await until(lambda: not buffer.diagnostics)


@pytest.mark.parametrize(
    ("offered", "agreed"),
    [(None, "utf-16"), (["utf-8", "utf-16"], "utf-8"), (["utf-32"], "utf-32"), (["utf-7"], "utf-16")],
)
async def test_positions_and_edits_hold_in_each_encoding_and_form_of_file(project, start, offered, agreed):
    editor = await start(encodings=offered)
    assert editor.encoding == agreed
    page = "𠮷😀野``a`` 一。\n\n前\u2028后\x85文\x0c𠀀``b`` 与𠀁``c`` 二。\n\n末行𠮷``d``"
    fixed = page.replace("``a", " ``a").replace("``b", " ``b").replace("``c", " ``c").replace("``d", " ``d")
    buffer = await editor.open(project.write(GUIDE, ""))

    for bom, line_end in (("", "\n"), ("\ufeff", "\r\n"), ("", "\r")):
        await buffer.set(bom + page.replace("\n", line_end))
        assert buffer.marked == ["``a``", "``b``", "``c``", "``d``"]
        cursor = buffer.after("``c")
        [action] = await buffer.actions(types.Range(cursor, cursor), ["quickfix"])
        assert buffer.text_in(action.diagnostics[0].range) == "``c``"
        [action] = await buffer.actions(only=["source.fixAll"])
        await editor.apply(action.edit)
        assert buffer.text == bom + fixed.replace("\n", line_end)


async def test_half_a_character_does_not_stop_the_check(project, start):
    buffer = await (await start()).open(project.write(GUIDE, ""), "\ud83d " + GLUED)

    assert buffer.marked == ["``x``"]


async def test_a_change_to_a_range_is_applied_too(project, start):
    buffer = await (await start()).open(project.write(GUIDE, ""), "\ufeff前\u2028文\r\n\r\n𠮷字 ``x`` 后。\r\n")
    space = types.Range(buffer.after("𠮷字"), buffer.after("𠮷字 "))

    buffer.send(buffer.text.replace("字 ", "字"), types.TextDocumentContentChangePartial(space, ""))
    await buffer.checked()

    assert buffer.marked == ["``x``"]


async def test_a_burst_of_changes_ends_on_the_last_one(project, start):
    buffer = await (await start()).open(project.write(GUIDE, CLEAN))

    for count in range(1, 101):
        buffer.send("\n".join([GLUED] * count))
    await buffer.checked()

    assert len(buffer.diagnostics) == 100


async def test_each_file_goes_by_its_own_checkout_whatever_its_path(tmp_path, start):
    strict, lax = Project(tmp_path / "飞桨 文档 100%#1"), Project(tmp_path / "lax")
    strict.write("docpair.toml", 'select = ["glued-markup"]')
    lax.write("docpair.toml", 'select = ["glued-markup"]\nexclude = ["docs/api_guides"]')
    editor = await start(workspace_folders=[types.WorkspaceFolder(lax.root.as_uri(), "lax")])

    escaped = await editor.open(strict.write("docs/api_guides/新 指南.rst", GLUED))
    unescaped = await editor.open(strict.root.as_uri() + "/docs/api_guides/没保存.rst", GLUED)
    excluded = await editor.open(lax.write(GUIDE, GLUED))

    assert (escaped.rules, unescaped.rules, excluded.rules) == (["glued-markup"], ["glued-markup"], [])


async def test_files_outside_a_docs_tree_are_left_alone(project, tmp_path, start):
    editor = await start()
    uris = [(tmp_path / "notes.rst").as_uri(), (project.root / "README.rst").as_uri(), "untitled:Untitled-1"]

    for uri in uris:
        buffer = editor.open_quietly(uri, GLUED)
        buffer.send(GLUED + ":ref:`")
        assert await buffer.actions() == await buffer.completions(":ref:`") == await buffer.definition("x") == []
        assert await buffer.hover("x") is None
        buffer.close()
    inside = await editor.open(project.write(GUIDE, GLUED))

    assert list(editor.published) == [inside.uri]
    assert editor.messages == []


async def test_a_markdown_page_gets_its_dead_links(project, start):
    project.write("docpair.toml", "")
    editor = await start()
    page = await editor.open(project.write("docs/guides/start.md", "新的Tensor，见[这里](next.html)。\n"))
    assert page.rules == ["dead-link"]

    project.write("docs/guides/next.md", "# 下一页\n")
    await until(lambda: page.rules == [])


@pytest.mark.parametrize(
    ("name", "definition"), [("other.rst", ".. _topic:\n\n标题\n====\n"), ("other.md", "(topic)=\n# 标题\n")]
)
async def test_other_buffers_count_until_they_are_closed(project, start, name, definition):
    editor = await start()
    page = await editor.open(project.write(GUIDE, "见 :ref:`topic`。\n"))
    assert page.rules == ["undefined-ref"]

    other = await editor.open(project.root / "docs/api_guides" / name, definition)
    await until(lambda: page.rules == [])

    other.close()
    await until(lambda: page.rules == ["undefined-ref"])


async def test_pages_and_images_on_disk_are_followed(project, start):
    text = "见 :ref:`topic`。\n\n.. image:: images/a.png\n"
    page = await (await start()).open(project.write(GUIDE, text))
    assert page.rules == ["undefined-ref", "missing-image"]

    other = project.write("docs/api_guides/new/other.rst", ".. _topic:\n\n标题\n====\n")
    project.write("docs/api_guides/images/a.png", b"")
    await until(lambda: page.rules == [])

    other.write_bytes(b"")
    await until(lambda: page.rules == ["undefined-ref"])


async def test_settings_and_baseline_are_followed(project, start):
    buffer = await (await start()).open(project.write(GUIDE, GLUED))

    project.write("docpair.toml", 'select = ["undefined-ref"]')
    await until(lambda: buffer.rules == [])

    project.write("old.json", '{"version": 1, "findings": {}}')
    project.write("docpair.toml", 'select = ["glued-markup"]\nbaseline = "old.json"')
    await until(lambda: buffer.rules == ["glued-markup"])

    project.run("check", "--write-baseline", "old.json")
    await until(lambda: buffer.rules == [])
    await buffer.set("新的``y`` 一行。\n\n" + GLUED)
    assert buffer.marked == ["``y``"]


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ("select = [", "docpair.toml: not valid TOML"),
        ('select = ["glued-markpu"]', "glued-markpu"),
        ('source = "nowhere"', "nowhere does not exist"),
        ('baseline = "gone.json"', "gone.json"),
    ],
)
async def test_a_broken_setup_is_told_once_and_the_checks_go_on(project, start, settings, named):
    project.write("docpair.toml", settings)
    editor = await start()

    buffer = await editor.open(project.write(GUIDE, CLEAN))
    await editor.open(project.write("docs/api_guides/second.rst", CLEAN))
    await buffer.set(GLUED)

    assert "glued-markup" in buffer.rules
    [message] = editor.messages
    assert named in message


async def test_settings_that_break_leave_the_last_good_ones_and_no_fix_all(project, start):
    editor = await start()
    buffer = await editor.open(project.write(GUIDE, GLUED))

    project.write("docpair.toml", "select = [")
    await until(lambda: editor.messages)
    await buffer.set(GLUED + "\n输入Tensor。\n")

    assert buffer.rules == ["glued-markup"]
    assert await buffer.actions(only=["source.fixAll"]) == []


async def test_the_framework_is_followed_even_where_an_earlier_run_checked_the_page(project, source, start):
    project.write("docpair.toml", f'select = ["unresolved-copy-from"]\nsource = "../{source.root.name}"')
    file = project.write("docs/api/paddle/flip_cn.rst", "COPY-FROM: paddle.flip:simple\n")
    assert project.run("check").exit_code == 0
    buffer = await (await start()).open(file)
    assert buffer.rules == []

    source.write("paddle/ops.py", source.read("paddle/ops.py").replace("simple", "sample"))

    await until(lambda: buffer.rules == ["unresolved-copy-from"])


async def test_a_source_that_appears_later_is_taken_up(project, source, tmp_path, start):
    project.write("docpair.toml", 'select = ["unresolved-copy-from"]')
    editor = await start("--source", tmp_path / "later")
    buffer = await editor.open(project.write("docs/api/paddle/flip_cn.rst", "COPY-FROM: paddle.flip:none\n"))
    assert (buffer.rules, len(editor.messages)) == ([], 1)

    source.root.rename(tmp_path / "later")

    await until(lambda: buffer.rules == ["unresolved-copy-from"])


async def test_a_fault_in_the_docstring_shows_on_the_page_and_links_to_its_line(project, source, start):
    project.write("docpair.toml", 'select = ["docstring-mismatch"]')
    ops = source.write("paddle/ops.py", source.read("paddle/ops.py").replace("axis (int", "dim (int"))
    file = project.write("docs/api/paddle/flip_cn.rst", "flip\n----\n\n.. py:function:: paddle.flip(x, axis)\n")
    reported = project.run("check", "--source", source.root, "--format", "json").json["findings"]

    buffer = await (await start("--source", source.root)).open(file)

    places = [diagnostic.related_information[0].location for diagnostic in buffer.diagnostics]
    assert set(buffer.marked) == {"flip"}
    assert [(place.uri, place.range.start.line + 1) for place in places] == [
        (ops.as_uri(), f["line"]) for f in reported
    ]


@pytest.mark.parametrize(
    ("args", "setting", "locale", "words"),
    [
        ((), "", None, "add a space"),
        ((), "", "zh-cn", "请加空格"),
        ((), 'lang = "zh"', "en", "请加空格"),
        (("--stdio", "--lang", "en"), 'lang = "zh"', "zh-cn", "add a space"),
    ],
)
async def test_the_language_is_the_option_then_the_setting_then_the_editor(
    project, start, args, setting, locale, words
):
    project.write("docpair.toml", f'select = ["glued-markup"]\n{setting}')

    buffer = await (await start(*args, locale=locale)).open(project.write(GUIDE, GLUED))

    assert words in buffer.diagnostics[0].message
    assert words in (await buffer.actions(only=["quickfix"]))[0].title


@pytest.mark.parametrize("text", ["字" * 30_000, "一行字。\n" * 200_000], ids=["long line", "large file"])
async def test_a_buffer_past_a_limit_gets_one_finding(project, start, text):
    buffer = await (await start()).open(project.write(GUIDE, ""), text)

    assert buffer.rules == ["unreadable-page"]
    assert "limit" in buffer.diagnostics[0].message
    assert await buffer.hover("字") is None
    await buffer.set(GLUED)
    assert buffer.rules == ["glued-markup"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads the server's memory from /proc")
async def test_memory_does_not_grow_with_keystrokes(project, start):
    editor = await start()
    buffer = await editor.open(project.write(GUIDE, CLEAN))

    async def kilobytes_after(keystrokes):
        for number in range(keystrokes):
            buffer.send(f"{GLUED}\n{'一些文字。' * 400}{buffer.version}\n")
            if number % 20 == 19:
                await buffer.checked()
        await asyncio.sleep(0.3)
        return int(Path(f"/proc/{editor.client._server.pid}/status").read_text().split("VmRSS:")[1].split()[0])

    settled = await kilobytes_after(300)

    assert await kilobytes_after(1200) - settled < 1500


async def test_the_exit_code_says_whether_the_editor_shut_the_server_down(project):
    assert project.run("lsp", "--stdio", stdin=b"").exit_code == 1


async def test_real_pages_get_the_findings_of_the_command_line(real_tree, frameworks, start):
    tree, source = real_tree(), frameworks / "3.0.0"
    pages = [*sorted((tree.root / "docs/api").rglob("*.rst"))[::40], tree.root / "docs/api/paddle/Tensor_cn.rst"]
    reported = tree.run("check", *pages, "--source", source, "--format", "json").json["findings"]
    editor = await start("--source", source, encodings=["utf-32"])

    shown = []
    for page in pages:
        for found in (await editor.open(page)).diagnostics:
            if not found.related_information:
                place = (found.range.start.line + 1, found.range.start.character + 1)
                shown.append((page.relative_to(tree.root).as_posix(), *place, found.code, found.message))

    expected = [(f["path"], f["line"], f["column"], f["rule"], f["message"]) for f in reported]
    assert len(shown) > 50
    assert sorted(shown) == sorted(finding for finding in expected if finding[0].endswith(".rst"))
