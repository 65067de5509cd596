"""Cutting a module at its definitions gives what parsing all of it gives."""

import random
import textwrap

import pytest
from source.packages import without_ends

from docpair.source.outline import outline

STATEMENTS = [
    "import os", "import a.b as c  # why", "import a.b, d", "import é", "from . import x", "from .import y",
    "from ..a.b import (  # noqa: F401, (old)\n    one,\n    # two,\n    three as\n    four,\n)",
    "from a import (\n    b  # not as c\n    as  # but\n    d,\n    e  # as f\n)",
    "from a import (\nflush,\nleft)", "from a import b as c, d; e = 1", "from a import *", "from a import b, \\\n  c",
    '"""Text.\n\nimport hidden\n"""', 'r"""A "quoted" \\""" word."""', '"""a""".strip(); f = 2',
    "'''\nfrom no import thing\n'''", 'text = (\n"""inside"""\n)', "mark = '\"\"\"'", '# """',
    "if TYPE_CHECKING:\n    import typed", "if TYPE_CHECKING:\n    import typed\n# or\nelse:\n    import real",
    "if TYPE_CHECKING:\n    pass\nelif fast:\n    import quick", "elsewhere = 1", "__all__ = ['one']",
    "try:\n    import first\nexcept ImportError:\n    first = None", "@wrap(\n    1\n)\n@more\ndef run(x): ...",
    "class Plain:\n    size: int", 'async def later():\n    """Wait.\n\ndef no(): ...\n"""',
]  # fmt: skip


@pytest.mark.parametrize("indent", ["", "    "])
def test_on_random_runs_of_statements(indent):
    rng = random.Random(0)
    for _ in range(1500):
        statements = rng.choices(STATEMENTS, k=rng.randint(1, 6))
        text = textwrap.indent(rng.choice(["\n", "\n\n# note\n"]).join(statements), indent) + rng.choice(["", "\n"])
        if any(not statement.startswith("#") for statement in statements):
            assert without_ends(outline(text)) == without_ends(outline(text, short_cut=False)), text
