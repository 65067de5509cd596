"""Note each tensor operation that a rewritten snippet makes, with copies of what went in and came out."""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from docpair.legend.model import Output, Step, Tensor
from docpair.legend.tracing import limits
from docpair.legend.tracing.arrays import Array, dtype_name, is_paddle, is_tensor, leaves, map_leaves, same, to_array
from docpair.legend.tracing.call import Call, Hole
from docpair.legend.tracing.naming import Namer, parameters
from docpair.legend.tracing.rewrite import Site
from docpair.text.messages import UserError

# Calls that take a tensor, yet only make, convert or hand over another.
_CREATING = {
    "to_tensor", "tensor", "Tensor", "as_tensor", "from_numpy", "array", "asarray", "asanyarray", "numpy", "copy",
    "clone", "detach", "cpu", "cuda", "arange", "linspace", "logspace", "zeros", "ones", "full", "empty", "eye",
    "rand", "randn", "randint", "uniform", "normal", "new_zeros", "new_ones", "new_full", "new_empty",
}  # fmt: skip
_LIBRARIES = ("paddle", "numpy", "_operator")
# NumPy's names for a first parameter that takes a plain list as data, and for one that takes several.
_ONE_ARRAY = ("a", "A", "m", "x", "x1", "v", "ar", "arr", "ary", "array")
_SEVERAL_ARRAYS = ("arrays", "tup")
# And for a `*` parameter that takes any number of them.
_ALL_ARRAYS = ("xi", "arys")


class Refused(BaseException):
    """Carries a UserError past the snippet's own `except Exception`."""


class Recorder:
    """With `only`, a step is a call of one of those names, and one that is too large is made again on less data."""

    # `key[1:, 0]` gives the index itself.
    key = np.s_

    def __init__(self, sites: list[Site], namer: Namer, only: Sequence[str]) -> None:
        self.steps: list[tuple[Step, Call]] = []
        self.refusal: UserError | None = None
        self._sites, self._namer, self._only = sites, namer, only
        self._busy = False

    def watch(self, number: int, function: Any) -> Any:
        """Return what the snippet calls in place of `function`."""
        owner = getattr(function, "__self__", None)
        # Paddle 3.3 binds functions such as `_sum` to the public names.
        name = str(getattr(function, "__name__", type(function).__name__)).lstrip("_")
        if name in _CREATING or name.endswith("_like") or not (is_tensor(owner) or _is_from_library(function)):
            return function
        return partial(self._call, self._sites[number], name, function)

    def apply(self, number: int, *values: Any) -> Any:
        """Evaluate an operator, or indexing."""
        site = self._sites[number]
        assert site.function is not None
        indexing = isinstance(site.node, ast.Subscript) or len(values) == 3
        joins = indexing and (values[0] is np.r_ or values[0] is np.c_)
        if not (joins or any(map(is_tensor, values[:1] if indexing else values))):
            return site.function(*values)
        return self._call(site, getattr(site.node, "attr", ""), site.function, *values)

    def _call(self, site: Site, name: str, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if self._busy or (self._only and name not in self._only and _last_name(site.node) not in self._only):
            return function(*args, **kwargs)
        method = is_tensor(getattr(function, "__self__", None))
        given = (function.__self__, *args) if method else _lists_as_arrays(site, function, args)
        tensors = leaves((given, kwargs))
        shapes = [tuple(tensor.shape) for tensor in tensors]
        before = [to_array(tensor) if limits.fits(tensor.shape) else None for tensor in tensors]
        dtypes = [dtype_name(tensor) for tensor in tensors]
        arguments = map_leaves((given, kwargs), is_tensor, lambda tensor: Hole(is_paddle(tensor)))
        self._busy = True
        try:
            result = function(*args, **kwargs)
        finally:
            self._busy = False

        changed: tuple[int, ...] = ()
        if result is None:
            edited = (i for i, old in enumerate(before) if old is not None and not same(old, to_array(tensors[i])))
            changed = (0,) if isinstance(site.node, ast.stmt) else tuple(edited)[:1]
        results = [tensors[position] for position in changed] or leaves(result)
        # Arithmetic on NumPy's scalars alone is no tensor operation, unless it goes on from one.
        if not results or all(isinstance(t, np.generic) and not self._namer.knows(t) for t in tensors):
            return result

        text, names = self._namer.inputs(site, function, given, kwargs, method)
        inputs = [array for array in before if array is not None]
        refusal = limits.refusal(text, [*shapes, *(tuple(tensor.shape) for tensor in results)], len(self.steps))
        if refusal:
            self.refusal = refusal
            if not self._only:
                raise Refused
            if (
                not method
                and len(self.steps) < limits.MAX_STEPS
                and (less := limits.smaller_arguments(function, args, kwargs))
            ):
                self._call(site, name, function, *less[0], **less[1])
            return result
        in_place = changed or isinstance(site.node, ast.stmt) or (name.endswith("_") and is_tensor(result))
        own = [names[position] for position in changed or (0,)] if in_place else []
        target, result_names = self._namer.outputs(site, result, results, own)
        outputs = [to_array(tensor) for tensor in results]
        step = Step(
            text,
            target,
            ast.unparse(site.statement) if hasattr(site.statement, "value") else text,
            _symbol(site.node),
            tuple(Tensor(n, a.shape, d, values(a)) for n, a, d in zip(names, inputs, dtypes, strict=True)),
            tuple(
                Output(n, a.shape, dtype_name(t), values(a))
                for n, a, t in zip(result_names, outputs, results, strict=True)
            ),
        )
        again = _unbound(function) if method else function
        self.steps.append((step, Call(name, again, arguments, changed, inputs, outputs)))
        return result


def values(array: Array) -> tuple[Any, ...]:
    return tuple(array.ravel().tolist())


def _unbound(method: Any) -> Any:
    name = method.__name__
    return getattr(method, "__func__", lambda tensor, /, *args, **kwargs: getattr(tensor, name)(*args, **kwargs))


def _is_from_library(function: Any) -> bool:
    if isinstance(function, partial):
        return _is_from_library(function.func)
    if isinstance(function, type):
        return False
    homes = (function, type(function), type(getattr(function, "__self__", None)))
    modules = (str(getattr(home, "__module__", "")).partition(".")[0] for home in homes)
    return function is abs or function is pow or any(module in _LIBRARIES for module in modules)


def _last_name(node: ast.AST) -> str:
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _symbol(node: ast.AST) -> str:
    """Return the sign of a binary operator or comparison."""
    left, right = ast.Name("a"), ast.Name("b")
    match node:
        case ast.BinOp(_, op) | ast.AugAssign(_, op):
            return ast.unparse(ast.BinOp(left, op, right)).split()[1]
        case ast.Compare(_, ops):
            return ast.unparse(ast.Compare(left, ops, [right])).split()[1]
    return ""


def _lists_as_arrays(site: Site, function: Callable[..., Any], args: tuple[Any, ...]) -> tuple[Any, ...]:
    """NumPy takes `[[1, 2], [3, 4]]` wherever it takes an array."""
    written = site.node.args[:1] if isinstance(site.node, ast.Call) else []
    if not (written and isinstance(written[0], ast.List | ast.Tuple | ast.Name) and isinstance(args[0], list | tuple)):
        return args
    if str(getattr(function, "__module__", "numpy")).startswith("numpy") and not any(map(is_paddle, leaves(args))):
        first = next(iter(parameters(function)), "")
        with suppress(ValueError):
            if first in _SEVERAL_ARRAYS and all(isinstance(i, list | np.ndarray) for i in args[0]):
                return ([np.asarray(item) for item in args[0]], *args[1:])
            if first in _ALL_ARRAYS:
                return tuple(np.asarray(item) for item in args)
            if first in _ONE_ARRAY and not leaves(args[0]):
                return (np.asarray(args[0]), *args[1:])
    return args
