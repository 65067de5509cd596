"""The rules on meaning, aliases and links reach the editor, and their quick fixes cure their findings."""

import pytest
from rules.shown import CASES, write_surroundings
from support import Project

pytestmark = pytest.mark.asyncio


async def test_each_bad_example_is_marked_while_unsaved_and_fixed_as_shown(start, tmp_path):
    editor = await start()
    for case in CASES:
        (name, bad, fixed), project = case.values, Project(tmp_path / case.id)
        write_surroundings(project, name)
        buffer = await editor.open(project.write(f"docs/{bad.path}", ""), bad.text)

        assert set(buffer.rules) == {name}
        while actions := await buffer.actions(only=["quickfix"]):
            await editor.apply(actions[0].edit)
        assert (buffer.text, bool(buffer.rules)) == (fixed or bad.text, not fixed), case.id
        buffer.close()


async def test_the_whole_repair_of_a_signature_brings_the_alias_with_it(project, source, start):
    docstring = '"""Flip.\n\n    Args:\n        x (Tensor): The input.\n    """'
    source.write("paddle/ops.py", f'@param_one_alias(["x", "input"])\ndef flip(x):\n    {docstring}\n'.encode())
    project.write("docpair.toml", 'select = ["signature-mismatch", "params-mismatch", "missing-alias"]')
    page = ".. py:function:: paddle.flip(data)\n\n参数\n::::\n\n    - **data** (Tensor) - 输入。\n"
    editor = await start("--source", source.root)
    buffer = await editor.open(project.write("docs/api/paddle/flip_cn.rst", page))

    while actions := await buffer.actions(only=["quickfix"]):
        await editor.apply(actions[0].edit)

    assert buffer.text == page.replace("data", "x").replace("输入。", "输入。别名 ``input``。")
    assert buffer.rules == []
