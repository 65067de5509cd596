"""The names that a COPY-FROM may have."""

import pytest
from support import Project

from docpair.cache import Cache
from docpair.source import open_source

FILES = {
    "__init__.py": """
        from . import quantization
        from .ops import Box, flip
        from .spawn import spawn
        __all__ = ["Box", "flip", "spawn"]
        """,
    "ops.py": """
        def flip(): ...
        def helper(): ...
        class Box:
            def turn(self): ...
        """,
    "spawn.py": "def spawn(): ...",
    "quantization/__init__.py": """
        from .quanters import Quanter
        if gpu():
            from .observers import Observer
        """,
    "quantization/observers.py": '__all__ = ["Observer"]\nclass Observer:\n    def run(self): ...',
    "quantization/quanters.py": '__all__ = ["Quanter"]\nclass Quanter: ...',
}


@pytest.mark.parametrize(
    "name, indexed_as",
    [
        ("flip", "flip"),
        ("ops.flip", "ops.flip"),
        ("Box.turn", "Box.turn"),
        ("ops.Box.turn", "Box.turn"),
        ("spawn.spawn", "spawn"),
        ("ops.helper", None),
        ("quantization.observers.Observer", None),
        ("quantization.observers.Observer.run", None),
        ("quantization.quanters.Quanter", "quantization.quanters.Quanter"),
    ],
)
def test_a_name_is_indexed_or_has_an_alias_that_is(tmp_path, name, indexed_as):
    for path, text in FILES.items():
        Project(tmp_path).write(f"paddle/{path}", text)
    source, name = open_source(tmp_path, Cache(None)), f"paddle.{name}"

    found = source.indexed_alias(name) if source.is_unindexed(name) else name

    assert found == (indexed_as and f"paddle.{indexed_as}")
