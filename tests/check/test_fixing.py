import codecs

import pytest
from check.pages import FLIP, api_page
from oracle.harm import harms, reading
from oracle.pages import noise, page

from docpair.cache import Cache
from docpair.check import Checker, Selection
from docpair.check.fixer import fix_pages
from docpair.pages.changes import write_changes
from docpair.pages.tree import Tree
from docpair.settings import Settings
from docpair.text.messages import UserError

BAD, GOOD = api_page(text="翻转Tensor。\n.. note::\n只读。"), api_page(text="翻转 Tensor。\n\n.. note::\n    只读。")
PAGE = FLIP.removeprefix("docs/")


def checker_of(project):
    return Checker(Tree(project.root, Cache(None)), None, Selection(Settings()))


def fix_text(checker, text, unsafe=False):
    return fix_pages(checker.on(checker.tree.with_files({PAGE: text.encode()})), [PAGE], unsafe=unsafe)


def test_fix_keeps_the_bom_line_ends_mode_and_symlink(project):
    target = project.write("elsewhere/flip.rst", codecs.BOM_UTF8 + BAD.replace("\n", "\r\n").encode())
    target.chmod(0o750)
    (project.root / FLIP).symlink_to(target)

    assert project.run("check", "--fix").exit_code == 0

    assert target.read_bytes() == codecs.BOM_UTF8 + GOOD.replace("\n", "\r\n").encode()
    assert (project.root / FLIP).is_symlink()
    assert target.stat().st_mode & 0o777 == 0o750


def test_mixed_line_ends_stay_on_their_lines(project):
    project.write(FLIP, BAD.replace("\n", "\r\n", 2).encode())

    project.run("check", "--fix")

    assert project.read(FLIP) == GOOD.replace("\n", "\r\n", 2)


def test_diff_writes_nothing_and_gives_a_patch(project):
    project.write(FLIP, BAD.rstrip())

    result = project.run("check", "--diff")

    assert (result.exit_code, project.read(FLIP)) == (1, BAD.rstrip())
    project.write("fix.patch", result.out.encode())
    project.git("apply", "fix.patch")
    assert project.read(FLIP) == GOOD.rstrip()
    assert project.run("check", "--diff").exit_code == 0


@pytest.mark.parametrize("head", ["例如::", ".. code-block:: text"])
def test_no_safe_fix_turns_the_list_below_a_code_block_into_code(project, head):
    text = api_page(text=f"{head}\n    a = 1\n\n  - 第一项。")
    project.write(FLIP, text)

    assert "missing-blank-line" in project.run("check", "--fix").out
    assert project.read(FLIP) == text


def test_renaming_a_label_needs_consent_and_moves_its_references(project):
    project.write(FLIP, api_page(label="old_flip"))
    project.write("docs/guides/intro.rst", "见 :ref:`翻转 <Old_Flip>`，而不是 ``old_flip``。\n")

    assert project.run("check", "--fix", FLIP).exit_code == 1
    assert project.read(FLIP) == api_page(label="old_flip")

    assert project.run("check", "--fix", "--unsafe-fixes", FLIP).exit_code == 0
    assert project.read("docs/guides/intro.rst") == "见 :ref:`翻转 <cn_api_paddle_flip>`，而不是 ``old_flip``。\n"


def test_a_label_copied_from_another_page_leaves_that_page_its_references(project):
    project.write(FLIP, api_page(text="见 :ref:`cn_api_paddle_roll`。", label="cn_api_paddle_roll"))
    project.write("docs/api/paddle/roll_cn.rst", api_page("roll"))

    project.run("check", "--fix", "--unsafe-fixes")

    assert project.read(FLIP) == api_page(text="见 :ref:`cn_api_paddle_roll`。")


def test_a_file_that_cannot_be_written_is_reported_and_the_rest_are_fixed(project):
    project.write(FLIP, BAD).chmod(0o444)
    project.write("docs/api/paddle/roll_cn.rst", api_page("roll", "滚动Tensor。"))

    result = project.run("check", "--fix")

    assert result.exit_code == 2
    assert "flip_cn.rst: cannot be written" in result.err
    assert "missing-space" in result.out
    assert project.read(FLIP) == BAD
    assert "滚动 Tensor" in project.read("docs/api/paddle/roll_cn.rst")


def test_a_file_that_changed_after_it_was_read_is_left_alone(project):
    project.write(FLIP, BAD)
    fixed = fix_pages(checker_of(project), [PAGE])
    project.write(FLIP, "新的内容")

    with pytest.raises(UserError, match="changed since it was read"):
        write_changes(fixed.tree)

    assert project.read(FLIP) == "新的内容"


def test_text_below_a_mistyped_directive_is_not_moved_into_a_comment(project):
    text = api_page(text=".. note:\n\n只读。")

    assert fix_text(checker_of(project), text).tree.file(PAGE).text == text


@pytest.mark.parametrize("batch", range(4))
def test_safe_fixes_on_random_pages_keep_the_words_and_settle(project, batch):
    checker = checker_of(project)
    cured = 0
    for seed in range(batch * 60, batch * 60 + 60):
        text = page(seed)
        fixed = fix_text(checker, text)
        before, after = reading(text), reading(fixed.tree.file(PAGE).text)
        cured += before.warnings.total() - after.warnings.total()

        assert not any(finding.fix and finding.fix.safe for finding in fixed.report.findings), text
        assert before.words == after.words, text
        assert after.warnings.total() <= before.warnings.total(), text
        # Where a blank line is missing, docutils takes code for prose and prose for code.
        first = checker.on(checker.tree.with_files({PAGE: text.encode()})).check([PAGE]).findings
        if not {"missing-blank-line", "unindented-body"} & {finding.rule for finding in first}:
            assert harms(before, after) == [], text
    assert cured > 20


def test_no_text_crashes_the_rules_or_the_fixer(project):
    checker = checker_of(project)
    for seed in range(600):
        fixed = fix_text(checker, noise(seed), unsafe=True)
        lines = fixed.tree.file(PAGE).text.split("\n")

        for finding in fixed.report.findings:
            assert 1 <= finding.line <= finding.end_line <= len(lines), seed
            assert 1 <= finding.column <= len(lines[finding.line - 1]) + 1, seed


@pytest.mark.parametrize("month", ["2024-12", "2024-02"])
def test_fixes_on_the_real_tree_are_harmless(real_tree, real_tree_copy, month):
    original, fixed = real_tree(month), real_tree_copy(month)

    fixed.run("check", "--fix", "--statistics")

    assert fixed.run("check", "--diff").out == ""
    warnings = [0, 0]
    for file in original.root.glob("docs/api*/**/*.rst"):
        path = file.relative_to(original.root)
        texts = [project.read(path).lstrip("\ufeff") for project in (original, fixed)]
        before = reading(texts[0])
        after = reading(texts[1]) if texts[0] != texts[1] else before
        assert harms(before, after) == [], path
        if path.parts[1] == "api":
            warnings = [warnings[0] + before.warnings.total(), warnings[1] + after.warnings.total()]
    assert warnings[1] < 0.1 * warnings[0]
