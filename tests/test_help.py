"""`--help` of every command."""

import re

import pytest
from support import run_docpair

from docpair.cli import COMMANDS


@pytest.mark.parametrize("command", ["", *COMMANDS, "new page", "new guide", "board new", "board sync"])
def test_help_has_examples_and_the_source_and_is_in_one_language(command, tmp_path):
    zh, en = (run_docpair(*command.split(), "--help", "--lang", lang, cwd=tmp_path).out for lang in ("zh", "en"))

    for text, heading in ((zh, "示例："), (en, "examples:")):
        options, _, examples = text.partition(heading)
        assert "--source PATH" in options
        assert f"docpair {command}" in examples
    assert not re.search(r"\b(usage|options|arguments|the|and|of|to)\b", zh.partition("示例：")[0])
    assert "usage:" in en


def test_a_wrong_option_is_told_in_chinese(tmp_path):
    result = run_docpair("--lang", "zh", "check", "--format", "xml", cwd=tmp_path)

    assert result.exit_code == 2
    assert re.search("错误：.*--format.*无效的值 .xml.", result.err)
