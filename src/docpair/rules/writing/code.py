"""What an API's code tells where its docstring and its signature are silent."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from functools import lru_cache

from docpair.source import Api, Source
from docpair.source.split import UNPARSABLE

Definition = ast.FunctionDef | ast.ClassDef

_MOST_ROWS_OF_ALIAS = 20


def definition_of(source: Source, api: Api) -> Definition | None:
    return _definitions(source.read_text(api.file) or "").get(api.line)


def code_of_api(source: Source, api: Api) -> str:
    """Return the definition without its docstring and its comments."""
    node = definition_of(source, api)
    if node is None:
        return ""
    bare = copy(node)
    bare.body = _statements(node) or [ast.Pass()]
    with suppress(RecursionError):
        return ast.unparse(bare)
    return ""


def constructor_docstring(source: Source, api: Api) -> str:
    node = definition_of(source, api)
    methods = (one for one in node.body if isinstance(one, ast.FunctionDef)) if node else ()
    return next((ast.get_docstring(one) or "" for one in methods if one.name == "__init__"), "")


def has_result(source: Source, api: Api) -> bool | None:
    """Tell whether a function returns or yields a value. A stub, or a method left to subclasses, does not say."""
    node = definition_of(source, api)
    if not isinstance(node, ast.FunctionDef) or all(map(_is_placeholder, _statements(node))):
        return None
    return any(
        isinstance(one, ast.Yield | ast.YieldFrom)
        or (isinstance(one, ast.Return) and one.value is not None and ast.unparse(one.value) != "None")
        for one in _own_nodes(node)
    )


def keys_read(source: Source, api: Api) -> set[str] | None:
    """Return the keys that a function takes from its `**kwargs`; None unless that is all that it does with them."""
    node = definition_of(source, api)
    if not isinstance(node, ast.FunctionDef) or node.args.kwarg is None:
        return None
    name, body = node.args.kwarg.arg, "\n".join(map(ast.unparse, _statements(node)))
    keys = re.findall(rf"\b{name}(?:\.get\(|\.pop\(|\[)'(\w+)'", body)
    return set(keys) if keys and len(keys) == len(re.findall(rf"\b{name}\b", body)) else None


def aliased_type(source: Source, file: str, name: str) -> str:
    """Return the union or the literals that a name stands for in a file. A private name is followed to its module."""
    text = source.read_text(file) or ""
    if name.startswith("_") and (imported := re.search(rf"from ([\w.]+) import (?:\([^()]*|.*)\b{name}\b", text)):
        text = source.read_text(imported[1].replace(".", "/") + ".py") or ""
    start = re.search(rf"(?m)^ *{name}(?:: TypeAlias)? = (?=(?:Union|Optional|Literal)\[)", text)
    rows = text[start.end() :].split("\n", _MOST_ROWS_OF_ALIAS)[:_MOST_ROWS_OF_ALIAS] if start else []
    for count in range(1, len(rows) + 1):
        with suppress(*UNPARSABLE):
            return ast.unparse(ast.parse("\n".join(rows[:count])))
    return ""


def namesake_types(source: Source, api: Api, name: str) -> list[str]:
    """List the types that the API's file gives to parameters of this name, in docstrings and in annotations."""
    text = source.read_text(api.file) or ""
    documented = re.findall(rf"(?m)^ +{re.escape(name)} ?\(([^:\n]+)\) ?:", text)
    functions = (node for node in _definitions(text).values() if isinstance(node, ast.FunctionDef))
    arguments = (one for node in functions for one in (*node.args.args, *node.args.kwonlyargs) if one.arg == name)
    return [*documented, *(ast.unparse(one.annotation) for one in arguments if one.annotation)]


@lru_cache(maxsize=8)
def _definitions(text: str) -> dict[int, Definition]:
    found: dict[int, Definition] = {}
    with suppress(*UNPARSABLE):
        waiting: list[ast.AST] = [ast.parse(text)]
        while waiting:
            node = waiting.pop()
            if isinstance(node, Definition):
                found[node.lineno] = node
            waiting += (one for one in ast.iter_child_nodes(node) if isinstance(one, ast.stmt))
    return found


def _statements(node: Definition) -> list[ast.stmt]:
    return node.body[1:] if ast.get_docstring(node) is not None else node.body


def _is_placeholder(statement: ast.stmt) -> bool:
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass | ast.Raise)


def _own_nodes(function: ast.FunctionDef) -> Iterator[ast.AST]:
    waiting: list[ast.AST] = list(function.body)
    while waiting:
        node = waiting.pop()
        if not isinstance(node, Definition | ast.AsyncFunctionDef | ast.Lambda):
            yield node
            waiting += ast.iter_child_nodes(node)
