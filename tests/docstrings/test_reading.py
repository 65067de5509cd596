import random

import pytest
from source.packages import make_source

from docpair.docstrings import aliases_of, copied_example, docstring_of
from docpair.docstrings.layout import lay_out

UNTIDY = '''
    def blend(x, y, shape, low, high, *rest, out=None):
        """
        Note:
            Only on a GPU.

        Blend two \\
        tensors.

        Parameters:
            x(Tensor): The first. Its type is
                float32: nothing else.
             y (tuple(int, int), optional) : The second.
            shape: The shape.
            low, high (float): The bounds.
            *rest (Tensor): More.
                Note: these are copied.

        Keyword Args:
            out (Tensor|None, optional): The result.

        Returns: Tensor, the
            blend.

        Examples:
            none
        """
'''


def read(folder, module, name="f"):
    return docstring_of(make_source(folder, {"__init__.py": module}).lookup(f"paddle.{name}").api)


def test_an_untidy_docstring_is_read_with_the_lines_of_its_file(tmp_path):
    doc = read(tmp_path, UNTIDY, "blend")

    assert doc.summary.split() == ["Blend", "two", "tensors."]
    assert doc.parameters == (
        (("x",), "Tensor", False, "The first. Its type is float32: nothing else.", 10),
        (("y",), "tuple(int, int)", True, "The second.", 12),
        (("shape",), "", False, "The shape.", 13),
        (("low", "high"), "float", False, "The bounds.", 14),
        (("rest",), "Tensor", False, "More. Note: these are copied.", 15),
        (("out",), "Tensor|None", True, "The result.", 19),
    )
    assert doc.returns == "Tensor, the blend."
    assert [entry.names for entry in doc.keywords] == [("out",)]
    assert [(section.kind, section.seen) for section in doc.sections] == [
        ("note", True), ("parameters", True), ("keywords", True), ("returns", False), ("examples", True)
    ]  # fmt: skip


FULL = '''
    def f(x, out=None):
        r"""
        .. warning:: It is slow.

        Halve a tensor,
            however large.

        .. math::
            :label: half

            y = \\frac{x}{2}

        where:

        - x is the input,
        - y the output.

        Args:
            x (Tensor): The input:

                - dense
                - or sparse
            out (Tensor, optional):

        Shape:
            - input: any
        Raises:
            ValueError: If it is odd.

        Examples:
            On one card:

            .. code-block:: python

                >>> f(2)
        """
'''


def test_passages(tmp_path):
    doc = read(tmp_path, FULL)

    assert [(each.part, each.label, each.text, each.line, each.end_line) for each in doc.passages] == [
        ("note", "warning", "It is slow.", 3, 3),
        ("summary", "", "Halve a tensor,\n    however large.", 5, 6),
        ("formula", "", r"y = \frac{x}{2}", 11, 11),
        ("description", "", "where:", 13, 13),
        ("description", "", "- x is the input,\n- y the output.", 15, 16),
        ("param:x", "", "The input:\n\n- dense\n- or sparse", 19, 22),
        ("param:out", "", "", 23, 23),
        ("shape", "", "- input: any", 26, 26),
        ("other", "raises", "ValueError: If it is odd.", 28, 28),
        ("other", "examples", "On one card:", 31, 31),
    ]


def test_the_layout_keeps_the_lines_of_the_file(tmp_path):
    layout = lay_out(read(tmp_path, FULL))
    lines = dict(zip(layout.text.split("\n"), layout.lines, strict=False))

    assert lines[".. rubric:: Parameters"] == 18
    assert lines["- **x** (Tensor) – The input:"] == 19
    assert lines["  - or sparse"] == 22
    assert lines["Shape:"] == 25  # napoleon knows no such section.
    assert lines["    >>> f(2)"] == 35


@pytest.mark.parametrize(
    ("literal", "written"),
    [
        ('"""Go.\n\n    Returns:\n        The sum.\n    """', "The sum."),
        ('"""Go.\n\n\tReturns:\n\t\tThe\tsum.\n\t"""', "The\tsum."),
        (r'"Go.\n\nReturns:\n\tThe \"s\x75m\"\N{FULL STOP}"', r"The \"s\x75m\"\N{FULL STOP}"),
        ('"""\\\n    Go.\n\n    Returns:\n        The \\\n sum.\n    """', "The \\\n sum."),
        ('("Gö.\\n\\n"  # "not this"\n r"Returns: \\the " \'sum.\')', "\\the \" 'sum."),
    ],
)
def test_a_span_quotes_the_file(tmp_path, literal, written):
    for number, module in enumerate([f"def f():\n    {literal}\n", f"def f(): ...\né = f.__doc__ = {literal}\n"]):
        doc = read(tmp_path / str(number), module.encode())

        assert doc.passages[-1].span.of(doc.file_text) == written


EXAMPLES = {
    "__init__.py": "from .ops import flip, bare, hidden, Box\nfrom . import ops as short\n"
    "__all__ = ['flip', 'bare', 'Box']",
    "ops.py": '''
        def flip(x):
            """
            .. code-block:: python

                early()

            Examples:
                .. code-block:: pycon
                    :name: first

                    >>> # doctest: +SKIP
                    >>> flip(1)
                # a stray comment
                    >>> # type: ignore

                    >>> flip(2)

                .. code-block:: text

                    no code

                .. code-block:: python
                    :name: 1

                    late()
            """
        hidden = flip
        def bare(): ...
        class Box:
            turn = flip
    ''',
}


@pytest.mark.parametrize(
    ("target", "status", "code"),
    [
        ("paddle.flip", "found", ">>> flip(1)\n\n>>> flip(2)"),
        ("paddle.ops.flip : 3", "found", "late()"),
        ("paddle.flip:1", "found", "late()"),
        ("paddle.Box.turn:3", "found", "late()"),
        ("paddle.hidden:3", "not-public", "late()"),
        ("paddle.flip:second", "no-such-block", ""),
        ("paddle.bare", "no-example", ""),
        ("paddle.flop", "absent", ""),
        ("paddle.version.show", "unknown", ""),
    ],
)
def test_copy_from(tmp_path, target, status, code):
    result = copied_example(make_source(tmp_path, EXAMPLES), target)

    assert (result.status, result.code) == (status, code)


def test_copy_from_says_what_to_write_instead(tmp_path):
    source = make_source(tmp_path, EXAMPLES)

    assert copied_example(source, "paddle.short.flip").public_name == "paddle.flip"
    assert copied_example(source, "paddle.flip:second").block_names == ("1", "first", "1")
    assert copied_example(source, "paddle.flip").language == "pycon"


def test_any_docstring_gives_entries_within_its_lines(tmp_path):
    words = ["Args:", "Returns:", "Examples:", "Note:", "x", "(", ")", ":", "*", "-", "\n", "\n", "\n    ", " ", "\t"]
    words += [
        ".. code-block:: python",
        ":name:",
        "#",
        "（",
        "optional",
        "alias: ",
        "\\\n",
        "\\n",
        "\x0c",
        "and",
        "\u3000",
    ]
    generator = random.Random(1)
    texts = ["".join(generator.choices(words, k=60)) for _ in range(400)]
    module = "".join(f'def f{number}(x):\n    """{text} """\n' for number, text in enumerate(texts))
    source = make_source(tmp_path, {"__init__.py": module.encode()})

    for number in range(len(texts)):
        api = source.lookup(f"paddle.f{number}").api
        _, first, last = api.docstring_place
        doc = docstring_of(api)
        assert all(first <= entry.line <= last for entry in doc.parameters)
        assert all(first <= each.line <= each.end_line <= last for each in doc.passages)
        assert all(first <= line <= last for line in lay_out(doc).lines)
        assert all(example.code for example in doc.examples)
        assert set(aliases_of(api)) <= {"x"}
