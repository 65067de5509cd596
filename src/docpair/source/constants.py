"""Work out constant expressions such as `2**16` from their syntax trees. Nothing is executed."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from docpair.source.api import Unknown
from docpair.source.expressions import dotted

_ARITHMETIC: dict[type, Callable[[Any, Any], object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
}
_MAX_OPERAND = 2**128
_MAX_EXPONENT = 128
_MAX_TEXT = 100_000


def fold(node: ast.expr, named: Callable[[str], object]) -> object:
    """Return an expression's value, asking `named` for the value of each name. Raise Unknown for the rest."""
    try:
        return _fold(node, named)
    except (ArithmeticError, TypeError, ValueError):
        raise Unknown from None


def _fold(node: ast.expr, named: Callable[[str], Any]) -> Any:
    match node:
        case ast.Constant():
            return node.value
        case ast.Name() | ast.Attribute() if dotted(node):
            return named(dotted(node))
        case ast.List():
            return [_fold(item, named) for item in node.elts]
        case ast.Tuple():
            return tuple(_fold(item, named) for item in node.elts)
        case ast.UnaryOp(op=ast.USub()):
            return -_fold(node.operand, named)
        case ast.BinOp() if type(node.op) in _ARITHMETIC:
            left, right = _fold(node.left, named), _fold(node.right, named)
            limit = _MAX_EXPONENT if isinstance(node.op, ast.Pow | ast.LShift) else _MAX_OPERAND
            if abs(left) <= _MAX_OPERAND and abs(right) <= limit:
                return _ARITHMETIC[type(node.op)](left, right)
        case ast.Call(func=ast.Name(id="float" | "int" as kind), args=[argument]):
            return (float if kind == "float" else int)(_fold(argument, named))
        case ast.JoinedStr():
            text = "".join(str(_fold(part, named)) for part in node.values)
            if len(text) <= _MAX_TEXT:
                return text
        case ast.FormattedValue(format_spec=None):
            return _fold(node.value, named)
        case ast.Subscript(slice=ast.Slice(lower=lower, upper=upper, step=None)):
            return _fold(node.value, named)[lower and _fold(lower, named) : upper and _fold(upper, named)]
    raise Unknown
