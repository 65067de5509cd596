import pytest
from source.packages import declared, make_source, statuses

from docpair.conventions.model import format_params
from docpair.docstrings import aliases_of


def test_a_function_is_followed_to_its_definition(tmp_path):
    source = make_source(
        tmp_path,
        {
            "__init__.py": "from .tensor import flip, flip as reverse",
            "tensor/__init__.py": "from .moves import *",
            "tensor/moves.py": '''
                LIMIT = 2**16

                @deprecated(since="2.0")
                def flip(x: "Tensor", /, axis: int | None = LIMIT, *more, eps=1. / 8, **options) -> list[int]:
                    """Turn it over."""
            ''',
        },
    )

    api = source.lookup("paddle.reverse").api

    assert (api.kind, api.file, api.line) == ("function", "paddle/tensor/moves.py", 4)
    assert api.defined_as == source.lookup("paddle.flip").api.defined_as == "paddle.tensor.moves.flip"
    assert format_params(api.params) == "x, /, axis=65536, *more, eps=0.125, **options"
    assert format_params(api.call_params) == "x, /, axis=LIMIT, *more, eps=1.0 / 8, **options"
    assert api.annotations == {"x": "Tensor", "axis": "int | None", "return": "list[int]"}
    assert (api.docstring, api.deprecated) == ("Turn it over.", True)
    assert statuses(source, "paddle.flop", "paddle.no.flip", "paddle.Tensor.flip", "paddle..") == ["absent"] * 4


def test_the_last_binding_that_is_sure_to_run_wins(tmp_path):
    source = make_source(
        tmp_path,
        {
            "__init__.py": """
                from .send import send
                def old(first): ...
                kept = old
                def old(second): ...
                if TYPE_CHECKING:
                    def typed(): ...
                try:
                    def fast(real): ...
                except ImportError:
                    fast = None
                def gone(): ...
                del gone
            """,
            "send.py": "def send(x): ...",
            "loose/tool.py": "def run(y): ...",
        },
    )

    names = ("send", "send.send", "old", "kept", "fast", "loose.tool.run")
    assert [declared(source, f"paddle.{name}") for name in names] == ["x", "x", "second", "first", "real", "y"]
    assert statuses(source, "paddle.typed", "paddle.gone", "paddle.Loose") == ["absent"] * 3


CLASSES = '''
    from dataclasses import dataclass, field
    from enum import Enum
    from outside import Thing

    class Mode(Enum):
        FAST = 0

    class Base:
        """A base."""
        def __init__(self, size, mode=Mode.FAST):
            self.weight = None
        def train(self, on=True):
            """Start training."""
        @property
        def full(self):
            """Whether it is full."""
        @full.setter
        def full(self, value): ...
        @classmethod
        def load(cls, path): ...
        @staticmethod
        def check(value): ...

    class Child(Base):
        def train(self, on=False): ...

    class Mixed(Thing): ...

    @dataclass
    class Options:
        depth: int
        tags: list = field(default_factory=list)

    shared = Child(1)
    train = shared.train
'''


def test_classes_and_their_members(tmp_path):
    source = make_source(tmp_path, {"__init__.py": CLASSES})

    def api(name):
        return source.lookup(f"paddle.{name}").api

    assert declared(source, "paddle.Child") == "size, mode=Mode.FAST"
    assert api("Child").params[1].default == "<Mode.FAST: 0>"
    assert declared(source, "paddle.Options") == "depth, tags=list()"
    assert [declared(source, f"paddle.Child.{name}") for name in ("train", "load", "check")] == [
        "on=False",
        "path",
        "value",
    ]
    assert (format_params(api("Child.train").params), format_params(api("train").params)) == (
        "self, on=False",
        "on=False",
    )
    assert (api("Child.train").docstring, api("Child.train").docstring_inherited) == ("Start training.", True)
    assert (api("Child.full").kind, api("Child.full").docstring) == ("property", "Whether it is full.")
    assert api("Child.weight").kind == api("Mode.FAST").kind == "attribute"
    assert api("Mode").call_params is api("Mixed").call_params is None
    assert statuses(source, "paddle.Child.fly", "paddle.Mode.SLOW", "paddle.Mixed.fly") == [
        "absent",
        "absent",
        "unknown",
    ]
    assert source.members("paddle.Child") == [("train", True), ("full", False), ("load", False), ("check", False)]


def test_overloads_assigned_signatures_and_aliases(tmp_path):
    source = make_source(
        tmp_path,
        {
            "__init__.py": '''
                def _pick(x, index): ...
                @overload
                def pick(x, index): ...
                @overload
                def pick(input, dim): ...
                def pick(*args, **kwargs): ...
                pick.__signature__ = inspect.signature(_pick)

                def size_decorator(function):
                    kwargs["shape"] = kwargs.pop("size")

                @size_decorator
                @ParamAliasDecorator({"x": ["input"]})
                @param_two_alias(["axis", "dim"], ["y", "other"])
                def mix(x, y, axis, shape, keep):
                    """
                    Args:
                        keep (bool): Whether to keep it. Alias: ``hold``.
                    """
            '''
        },
    )

    assert declared(source, "paddle.pick") == "x, index"
    assert list(map(format_params, source.lookup("paddle.pick").api.overloads)) == ["x, index", "input, dim"]
    expected = {"x": ("input",), "y": ("other",), "axis": ("dim",), "shape": ("size",), "keep": ("hold",)}
    assert aliases_of(source.lookup("paddle.mix").api) == expected


def test_generated_functions_compiled_operators_and_tensor_methods_in_a_checkout(tmp_path):
    source = make_source(
        tmp_path,
        {
            "__init__.py": "from .base import core\nfrom .tensor import exp_, sin\nTensor = core.eager.Tensor",
            "base/core.py": "from .libpaddle import *",
            "_C_ops.py": "for name in dir(ops):\n    globals()[name] = getattr(ops, name)",
            "_paddle_docs.py": '''
                add_doc_and_signature(
                    "sin",
                    """
                    Take the sine.
                    """,
                    "def sin(x, *, out=None) -> Tensor",
                )
                add_doc_and_signature("cos", f"Set on the package by the build {-1}.", "def cos(x)")
            ''',
            "tensor/__init__.py": """
                from paddle._C_ops import sin
                def generate(op):
                    origin = op[:-1]
                    def function(x, name=None): ...
                    function.__doc__ = f"In-place {origin}."
                    return function
                for op in set(["exp_"]):
                    globals()[op] = generate(op)
                tensor_method_func = ["sin", "exp_"]
            """,
        },
    )

    assert statuses(source, "paddle.cos", "paddle.tan") == ["unknown", "absent"]
    assert source.lookup("paddle.exp_").api.docstring == "In-place exp."
    assert source.lookup("paddle.sin").api.docstring_place == ("paddle/_paddle_docs.py", 3, 5)
    names = ("exp_", "sin", "Tensor.exp_", "Tensor.sin")
    expected = ["x, name=None", "x, *, out=None", "name=None", "*, out=None"]
    assert [declared(source, f"paddle.{name}") for name in names] == expected
    assert statuses(source, "paddle.Tensor.numpy", "paddle.version.show", "paddle.base.core.Place") == ["unknown"] * 3


@pytest.mark.parametrize(
    "content",
    [
        "def flip(x):\n    return (1 +\n",
        "def flip(x): ...\ndef other():\n    x = = 1\n",
        "def flip(x): ...\n# 注释".encode("gbk"),
        "def flip(x): ...\n\0",
        "def flip(x): ...\ny = " + "(" * 5000 + ")" * 5000,
        "def flip(x): ...\n" + "#" * 6_000_000,
        "from . import flip",
        "from .ops import *\nfrom .lost import *",
        "def __getattr__(name): ...",
        "globals().update(table)",
        "flip = make()",
        "def bind():\n    global flip\n    flip = 1",
        "@register('flip')\nclass Other: ...",
    ],
    ids=lambda content: ascii(content[:40]),
)
def test_what_cannot_be_read_is_unknown_and_the_rest_is_still_found(tmp_path, content):
    files = {"__init__.py": "from .ops import flip\ndef fine(): ...", "ops.py": content}

    found = statuses(make_source(tmp_path, files), "paddle.flip", "paddle.ops.flip", "paddle.fine")

    assert found == ["unknown", "unknown", "found"]


def test_tangles_end(tmp_path):
    stars = "".join(f"from .m{number} import *\n" for number in range(25))
    files = {f"m{number}.py": stars for number in range(25)}
    files["chain.py"] = "a0 = 1\n" + "".join(f"a{number + 1} = a{number}\n" for number in range(5000))
    files["twice.py"] = (
        "__all__ = ['f']\n" + "__all__ = __all__ + __all__\n" * 80 + "def f(x=9**9**9, y='a' * 10**12): ..."
    )
    files["one.py"] = "from .two import B\nclass A(B): ..."
    files["two.py"] = "from .one import A\nclass B(A): ..."
    source = make_source(tmp_path, files)

    assert statuses(source, "paddle.m0.flip", "paddle.chain.a5000", "paddle.one.A") == ["absent", "unknown", "unknown"]
    assert source.public_names("paddle.twice") == ["paddle.twice.f"]
    assert source.lookup("paddle.twice.f").api.params[0].default == "9 ** 9 ** 9"


def test_nothing_is_run(tmp_path):
    marker = tmp_path / "ran"
    call = f"open({str(marker)!r}, 'w')"
    source = make_source(tmp_path, {"__init__.py": f"{call}\ndef flip(x={call}): ..."})

    assert source.lookup("paddle.flip").api.params[0].default == call
    assert not marker.exists()


@pytest.mark.parametrize("save", [lambda text: text, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_text_that_only_looks_like_a_definition(tmp_path, save):
    text = (
        "mark = '\"\"\"'  # and ''' too\n"
        'def one(x):\n    """Holds \\""" and\ndef fake(): ...\n"""\n'
        "def two(y):\n    return [\n1,\n]\n"
        "class Three: size = 3\n"
    )
    source = make_source(tmp_path, {"__init__.py": save(text).encode()})

    assert statuses(source, "paddle.fake", "paddle.Three.size") == ["absent", "found"]
    assert source.lookup("paddle.two").api.line == 6


def test_public_canonical_and_near_names(tmp_path):
    source = make_source(
        tmp_path,
        {
            "__init__.py": "from .linalg import norm, norm as length\n__all__ = ['norm']\n__all__ += ['length']",
            "linalg.py": "def norm(): ...\ndef inv(): ...\n__all__ = ['norm', 'inv', '_hidden']",
            "_private.py": "__all__ = ['secret']",
        },
    )

    assert source.public_names() == ["paddle.norm", "paddle.length", "paddle.linalg.norm", "paddle.linalg.inv"]
    assert source.canonical_name("paddle.linalg.norm") == "paddle.length"
    assert source.near_names("paddle.inv") == ["paddle.linalg.inv"]
    assert source.near_names("paddle.lenght") == ["paddle.length"]
    assert source.name_of_label("api_paddle_linalg_inv") == "paddle.linalg.inv"
    assert source.name_of_label("api_paddle_inv") is None


STUBS = '''
    def add_doc_and_signature(stub):
        return stub

    @add_doc_and_signature
    def sin(x: Tensor, *, out: Tensor | None = None) -> Tensor:
        r"""Take the sine."""
        ...

    @add_doc_and_signature
    def sin_(x):
        """Take it in place."""
        ...

    @add_doc_and_signature
    def cos(x):
        """Set on the package by the build."""
'''
OPERATOR_TABLE = "_all_method_op_map = [('paddle', 'cos', _cos), ('paddle.Tensor', 'cos', _cos)]"


@pytest.mark.parametrize("built", [False, True])
def test_operators_documented_by_decorated_stubs(tmp_path, built):
    files = {
        "__init__.py": "from .tensor import sin, sin_\nTensor = core.Tensor\n__all__ = ['sin', 'sin_', 'cos']",
        "_C_ops.py": "",
        "_paddle_docs.py": STUBS,
        "tensor/__init__.py": "from paddle._C_ops import sin, sin_\ntensor_method_func = ['sin', 'sin_']",
    }
    table = {"base/dygraph/generated_tensor_methods_patch.py": OPERATOR_TABLE} if built else {}
    source = make_source(tmp_path, files | table)

    names = ("sin", "sin_", "cos", "Tensor.sin")
    assert [declared(source, f"paddle.{name}") for name in names] == ["x, *, out=None", "x", "x", "*, out=None"]
    sin = source.lookup("paddle.sin").api
    assert (sin.docstring, sin.defined_as) == ("Take the sine.", "paddle._C_ops.sin")
    assert sin.docstring_place == ("paddle/_paddle_docs.py", 6, 6)
    assert statuses(source, "paddle.Tensor.cos", "paddle.add_doc_and_signature") == [
        "found" if built else "unknown",
        "absent",
    ]
