"""Spell an expression of a syntax tree as Python text."""

import ast


def dotted(node: ast.AST) -> str:
    """Spell `a.b.c`; empty for any other expression."""
    if isinstance(node, ast.Attribute):
        base = dotted(node.value)
        return base and f"{base}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def source_text(node: ast.expr) -> str:
    if isinstance(node, ast.Constant) and node.value is not ...:
        return repr(node.value)
    return dotted(node) or ast.unparse(node)


def annotation_text(node: ast.expr | None) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        return f"{annotation_text(node.left)} | {annotation_text(node.right)}"
    return source_text(node) if node else ""
