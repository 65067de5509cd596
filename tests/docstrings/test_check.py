"""`check` in a Paddle checkout, and `--select docstring` from a docs checkout."""

import zipfile

import pytest
from support import Project

from docpair.cache import Cache
from docpair.check import Selection
from docpair.check.docstring_checker import DocstringChecker
from docpair.framework.tree import FrameworkTree
from docpair.settings import Settings
from docpair.source.files import open_files

OPS = "python/paddle/ops.py"
FAULTY = '''
    def flip(x):
        """Flip a tensor.

        Args:
            x (Tensor): The input, of shape [B, *].
        """


    def helper(x):
        """Not exported, and of shape [B, *]."""


    class Box:
        """Hold a tensor."""

        def open(self):
            """Give back `it."""
'''


@pytest.fixture
def paddle(tmp_path):
    checkout = Project(tmp_path / "Paddle")
    checkout.write(
        "python/paddle/__init__.py", "raise SystemExit(9)\nfrom .ops import flip, Box\n__all__ = ['flip', 'Box']\n"
    )
    checkout.write(OPS, FAULTY)
    return checkout


def found(checkout, *args, **options):
    findings = checkout.run("check", "--format", "json", *args, **options).json["findings"]
    return [(each["line"], each["column"], each["rule"]) for each in findings]


def rewrite(checkout, old, new, path=OPS):
    assert old in checkout.read(path)
    checkout.write(path, checkout.read(path).replace(old, new).encode())


STAR, HELPER, QUOTE = (5, 45, "unclosed-markup"), (10, 39, "unclosed-markup"), (17, 22, "unclosed-markup")


def test_it_checks_public_docstrings_or_those_of_named_files(paddle):
    assert found(paddle) == found(paddle, "python", cwd=".") == found(paddle, cwd="python/paddle") == [STAR, QUOTE]
    assert found(paddle, OPS) == found(paddle, f"Paddle/{OPS}", cwd="..") == [STAR, HELPER, QUOTE]
    assert found(paddle, OPS, "--public") == [STAR, QUOTE]
    assert paddle.run("check").exit_code == 1
    assert paddle.run("check", "--select", "typography").exit_code == 2
    assert f"file={OPS},line=5" in paddle.run("check", "--format", "github", cwd="python").out


def test_a_file_that_cannot_be_read_is_one_finding(paddle):
    paddle.write("python/paddle/broken.py", '__all__ = ["f"]\ndef f():\n    """A *star."""\n    return (\n')
    paddle.write("python/paddle/legacy.py", '__all__ = ["g"]\n# 旧\n'.encode("gbk"))

    assert found(paddle) == [(4, 12, "unreadable-page"), (1, 1, "unreadable-page"), STAR, QUOTE]


def test_a_syntax_error_is_found_among_many_files_whichever_process_parses_it(paddle):
    module = '__all__ = ["f"]\ndef f():\n    """Run.\n\n    >>> f()\n    """\n    return {}\n'
    for number in range(150):
        paddle.write(f"python/paddle/m{number:03}.py", module.format("= 1" if number % 70 == 0 else number))

    findings = paddle.run("check", "--format", "json").json["findings"]

    broken = [each["path"] for each in findings if each["rule"] == "unreadable-page"]
    assert broken == [f"python/paddle/m{number:03}.py" for number in (0, 70, 140)]


def test_a_member_that_one_class_overrides_is_still_public_through_another(paddle):
    classes = 'class A(Box):\n    def open(self):\n        """Refuse."""\nclass B(Box): ...\n'
    paddle.write("python/paddle/__init__.py", f"from .ops import Box\n{classes}__all__ = ['A', 'B']\n")

    assert found(paddle) == [QUOTE]


def test_a_docstring_built_at_run_time_is_skipped_and_counted(paddle):
    rewrite(paddle, "def flip(x):", "@templatedoc()\ndef flip(x):")
    rewrite(paddle, "Flip a tensor.", "${comment}")
    paddle.write(OPS, (paddle.read(OPS) + 'Box.__doc__ = "A *" + word()\n').encode())

    result = paddle.run("check", "--lang", "en")

    assert "1 error" in result.out
    assert "Skipped 2 docstrings built at run time." in result.out


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [
        ("def flip", "# docpair: skip unclosed-markup\n@wrap(\n    1\n)\ndef flip", 1),
        ("def flip", "# docpair: skip-next-block markup\ndef flip", 1),
        ("def flip", "# docpair: skip docstring-default\ndef flip", 2),
        ("    def open", "    # docpair: skip\n    def open", 1),
        ("class Box", "# docpair: skip\nclass Box", 2),
        ("class Box", "# docpair: skip-file unclosed-markup\nclass Box", 0),
    ],
)
def test_a_comment_silences_the_definition_below_it(paddle, old, new, left):
    rewrite(paddle, old, new)

    assert len(found(paddle)) == left


def test_settings_and_a_baseline(paddle):
    paddle.write("docpair.toml", 'baseline = "known.json"')
    paddle.run("check", "--write-baseline", "known.json")
    rewrite(paddle, "Hold a tensor.", "Hold a\n    tensor，safely.")

    assert OPS in paddle.read("known.json")
    assert found(paddle) == [(15, 11, "full-width-punctuation")]
    for settings in (f'exclude = ["{OPS}"]', '[[overrides]]\npaths = ["python/paddle"]\nignore = ["all"]'):
        paddle.write("docpair.toml", settings)
        assert found(paddle) == []


def test_since_reports_what_a_change_to_the_code_made_untrue(paddle):
    paddle.git("init")
    paddle.git("add", ".")
    paddle.git("commit", "-m", "Start")
    rewrite(paddle, "def flip(x):", "import os\ndef flip(x, axis):")

    assert found(paddle, "--since", "HEAD") == [(5, 5, "docstring-mismatch")]


def test_the_cache_follows_an_edit_to_another_file(paddle):
    example = "\n\n    Examples:\n        .. code-block:: python\n\n            >>> paddle.turn(1)\n    "
    rewrite(paddle, "Hold a tensor.", "Hold a tensor." + example)
    assert (19, 17, "absent-in-example") in found(paddle)

    rewrite(paddle, "__all__ = ['flip', ", "turn = flip\n__all__ = [", "python/paddle/__init__.py")

    assert found(paddle) == found(paddle, "--no-cache") == [(23, 22, "unclosed-markup")]


def test_an_edit_to_a_docstring_leaves_the_shape_of_the_package(paddle):
    tree = FrameworkTree(open_files(paddle.root), Cache(None))
    text = paddle.read(OPS)

    def shape(old, new):
        return tree.with_files({"paddle/ops.py": text.replace(old, new).encode()}).digest("paddle/")

    assert shape('"""Flip a', '# Why.\n    r"""Turn\n\n    a') == tree.digest("paddle/") != shape("(x)", "(y)")


def test_unsaved_text_is_checked_against_its_own_signature(paddle):
    tree = FrameworkTree(open_files(paddle.root), Cache(None))
    checker = DocstringChecker(tree, Selection(Settings(), ["docstring-mismatch"], prefix=tree.prefix))
    unsaved = tree.with_files({"paddle/ops.py": paddle.read(OPS).replace("flip(x)", "flip(y)").encode()})

    assert [finding.line for finding in checker.on(unsaved).check(checker.pages_in()).findings] == [4, 5]
    assert checker.check(checker.pages_in()).findings == []


def test_a_fix_keeps_the_form_in_which_the_file_was_saved(paddle):
    saved = b"\xef\xbb\xbf" + paddle.read(OPS).replace("\n", "\r\n").encode()
    paddle.write(OPS, saved)

    assert f"+++ b/{OPS}" in paddle.run("check", "--diff").out
    assert found(paddle, "--fix") == [QUOTE]
    assert (paddle.root / OPS).read_bytes() == saved.replace(b"[B, *]", rb"[B, \\*]", 1)


def test_the_labels_of_guides_are_unknown_without_the_docs(paddle, project):
    project.write("docs/api_guides/names_en.rst", ".. _api_guide_Name:\n\nNames\n=====\n")
    project.write("docs/api_guides/lod_cn.rst", ".. _api_guide_LoD:\n\n层级\n====\n")
    rewrite(paddle, "Hold a tensor.", ":ref:`api_guide_Name` :ref:`api_guide_LoD` :ref:`api_paddle_flop`")
    api, guide = (14, 57, "dead-english-ref"), (14, 36, "dead-english-ref")

    assert found(paddle, "--select", "dead-english-ref") == [api]
    assert found(paddle, "--select", "dead-english-ref", "--docs", project.root) == [guide, api]
    paddle.write("docpair.toml", f'docs = "../{project.root.name}"')
    assert found(paddle, "--select", "dead-english-ref") == [guide, api]
    wrong = paddle.run("check", "--docs", "python", "--lang", "en")
    assert (wrong.exit_code, wrong.err) == (2, "docpair: --docs: python is not a docs checkout: it has no docs/api\n")


def test_from_the_docs_it_checks_the_source_or_the_apis_of_named_pages(paddle, project):
    page = "docs/api/paddle/flip_cn.rst"
    project.write(page, ".. py:function:: paddle.flip(x)\n")
    options = ("--select", "docstring", "--source", paddle.root)

    assert found(project, *options) == [STAR, QUOTE]
    assert found(project, page, *options) == [STAR]
    assert found(project, "--select", "markup", "--source", paddle.root) == []
    assert found(project, *options, "--fix") == [QUOTE]


def test_an_installed_package_and_a_wheel_are_never_changed(paddle, project, tmp_path):
    project.write("docs/api/paddle/flip_cn.rst", "")
    with zipfile.ZipFile(wheel := tmp_path / "paddle.whl", "w") as archive:
        for file in (paddle.root / "python/paddle").iterdir():
            archive.write(file, f"paddle/{file.name}")
    site = (paddle.root / "python").rename(tmp_path / "site-packages")
    (site / "paddlepaddle-3.0.0.dist-info").mkdir()

    for source, file in ((site, site / "paddle/ops.py"), (wheel, wheel)):
        before = file.read_bytes()
        assert found(project, "--select", "docstring", "--fix", "--source", source) == [STAR, QUOTE]
        assert file.read_bytes() == before
    assert found(Project(site), "--fix") == [STAR, QUOTE]


@pytest.mark.parametrize(
    ("body", "rules"),
    [
        ("Args：\n        x (int): In.", ["unseen-section"]),
        ("Args:\n        x (int): In.\n\n        Returns:\n            Out.", ["unseen-section"]),
        ("Reurns:\n        Out.", ["unseen-section"]),
        ("Return Value:\n        Out.", ["unseen-section"]),
        ("Exampless:\n        Text.", ["unseen-section"]),
        ("Paramters:\n        x (int): In.", ["unseen-section"]),
        ("Returns type:\n        Out.", []),
        ("Axes:\n        Any.", []),
        ("Samples:\n        Any.", []),
        ("Call Parameters:\n        Any.", []),
    ],
)
def test_a_slip_in_a_heading_is_one_finding(paddle, body, rules):
    paddle.write(OPS, f'def flip(x):\n    """Flip.\n\n    {body}\n    """\nclass Box: ...\n'.encode())

    assert [rule for _, _, rule in found(paddle)] == rules
