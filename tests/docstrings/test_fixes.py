"""Findings and fixes in docstrings, with Sphinx as the judge of what is broken and `ast` of what has changed."""

import ast
import random

import pytest
from docstrings.slips import slipped
from docstrings.soundness import broken, checker_of, docstrings, harmed, without_error
from source.packages import write_package

from docpair.check.fixer import fix_pages

SOUND = r'''r"""
    Halve a tensor, as `this paper <https://example.com/paper>`_ describes.
    The result has the shape of :attr:`x`:

    .. math::

        y = \frac{x}{2} \times \beta

    Note:
        It supports ``float32`` and ``float64``,
        and **no** other type.

    Args:
        x (Tensor): The input, of shape :math:`[N, C]`,
            which is left as it is.
        mode (str, optional): How to round:

            - ``'up'``, or
            - ``'down'``.

        name (str|None, optional): See :ref:`api_guide_Name`. Default: None.

    Returns:
        Tensor, of the same
        shape as `x`.

    Examples:
        .. code-block:: python
            :name: halve

            >>> print(len("a\nb"),
            ...       "c")
            3 c
    """'''


def module(literals):
    functions = (f"def f{number}(x, mode='up', name=None):\n    {text}\n" for number, text in enumerate(literals))
    return f"__all__ = {[f'f{number}' for number in range(len(literals))]}\n{''.join(functions)}".encode()


def fixed_text(folder, text, **options):
    checker = checker_of(write_package(folder, {"__init__.py": module([text])}))
    tree = fix_pages(checker, ["paddle/__init__.py"], **options).tree
    return tree.text("paddle/__init__.py").partition("name=None):\n    ")[2].rstrip()


def test_a_sound_docstring_has_no_finding(tmp_path):
    checker = checker_of(write_package(tmp_path, {"__init__.py": module([SOUND])}))

    assert checker.check(checker.pages_in()).findings == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("    Args:", "      Args:"),
        ("    Args:", "  Args:"),
        ("    Args:", "    Args :"),
        ("    Returns:", "    **Returns**："),
        ("        x (Tensor)", "          x (Tensor)"),
        ("        x (Tensor)", "       x (Tensor)"),
        ("        name (str", "            name (str"),
        ("        name (str", "      name (str"),
        ("            which is", "        which is"),
        ("(Tensor): The", "(Tensor) The"),
        ("        .. code-block", "    .. code-block"),
        ("halve\n\n", "halve\n"),
        ("beta\n\n", "beta\n"),
        ("shape as `x`.", "shape as `x`。"),
    ],
)
def test_a_slip_is_mended_to_what_was_meant(tmp_path, right, wrong):
    assert fixed_text(tmp_path, SOUND.replace(right, wrong)) == SOUND


def test_the_prefix_is_not_added_where_it_would_change_an_example(tmp_path):
    plain = SOUND.removeprefix("r")
    escaped = plain.replace(r"a\nb", r"a\\nb")

    assert fixed_text(tmp_path, plain) == plain
    assert fixed_text(tmp_path, escaped) == escaped.replace(r"\frac{x}{2} \times \beta", r"\\frac{x}{2} \\times \\beta")
    assert fixed_text(tmp_path, plain.replace(r"a\nb", "ab")) == SOUND.replace(r"a\nb", "ab")


def test_leaving_the_last_example_out_of_the_layout_changes_no_finding_or_fix(tmp_path, monkeypatch):
    generator = random.Random(7)
    endings = [
        "3 c",
        "3 *c\n          `d",
        "3 c\n\n        It prints `c.",
        "3 c\n            >>> print(",
        "3 c\n    Note: *x",
    ]
    literals = [slipped(SOUND.replace("3 c", generator.choice(endings)), generator) for _ in range(200)]
    folder = write_package(tmp_path, {"__init__.py": module(literals)})

    short = checker_of(folder).check(["paddle/__init__.py"]).findings
    monkeypatch.setattr("docpair.rules.docstring._page.closing_code", lambda doc: 0)

    assert checker_of(folder).check(["paddle/__init__.py"]).findings == short
    assert {"broken-example", "unclosed-markup"} <= {finding.rule for finding in short}


def test_a_fix_never_ends_the_string(tmp_path):
    text = "'Args:\\n    mode (str, optional): How. Default: \"down\".'"

    assert fixed_text(tmp_path, text, unsafe=True) == text


@pytest.mark.filterwarnings("ignore:.*invalid escape")
def test_random_slips_are_found_and_no_fix_does_harm(tmp_path):
    generator = random.Random(0)
    literals = sorted({slipped(slipped(SOUND, generator), generator) for _ in range(90)})
    assert all(map(ast.literal_eval, literals))
    checker = checker_of(write_package(tmp_path, {"__init__.py": module(literals)}))

    assert_finds_and_mends(checker, checker.pages_in(), unsafe=True)


def test_a_real_release(frameworks, tmp_path):
    files = ["nn/functional/loss.py", "nn/functional/norm.py", "nn/layer/norm.py", "_paddle_docs.py"]
    if not (package := frameworks / "3.3.1/paddle").is_dir():
        pytest.skip(f"paddlepaddle 3.3.1 is not in {frameworks}")
    (tmp_path / "python").mkdir()
    (tmp_path / "python/paddle").symlink_to(package)

    assert_finds_and_mends(checker_of(tmp_path), [f"paddle/{file}" for file in files], unsafe=False)


def assert_finds_and_mends(checker, paths, unsafe):
    warned = broken(docstrings(checker.tree, paths))
    fixed = fix_pages(checker, paths, unsafe=unsafe)

    assert len(warned) > 10
    assert len(without_error(warned, checker.check(paths).findings)) <= len(warned) * 0.05
    assert len(broken(docstrings(fixed.tree, paths))) <= len(warned) / 2
    assert harmed(checker.tree, fixed.tree) == []
    assert not any(finding.fix and finding.fix.safe for finding in fixed.report.findings)
