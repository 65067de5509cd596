"""Find the docstring that Python would show for an object."""

import ast
import re
from contextlib import suppress

from docpair.source import quirks
from docpair.source.api import DocstringPlace, Documentation, StringLiteral, Unknown
from docpair.source.constants import fold
from docpair.source.expressions import dotted
from docpair.source.objects import Definition, Foreign, Made, Object, Scope
from docpair.source.outline import Expr
from docpair.source.patches import Operator
from docpair.source.resolver import Resolver
from docpair.source.split import UNPARSABLE, docstring_node, parse_head

_MARGIN = re.compile(r"\n *(?=\S)")


def documentation_of(resolver: Resolver, found: Object) -> Documentation:
    """Return an object's own or inherited docstring."""
    if isinstance(found, Operator):
        return _literal(found.docs, found.docstring)
    if isinstance(found, Scope):
        return _of_module(found)
    if isinstance(found, Made):
        return _of_made(found)
    if not isinstance(found, Definition):
        return Documentation(partial=True)
    own = _own(resolver, found)
    cls = found if found.is_class else found.scope.owner
    if own.text or own.built or cls is None or not cls.is_class:
        return own
    for base in resolver.lineage(cls)[1:]:
        if isinstance(base, Definition):
            inherited = base if found.is_class else resolver.bound(base.body, found.name)
            if isinstance(inherited, Definition) and (docstring := _own(resolver, inherited)).text:
                return docstring._replace(inherited=True)
    return Documentation(partial=any(isinstance(base, Foreign) or base.in_stub for base in resolver.lineage(cls)))


def _own(resolver: Resolver, definition: Definition) -> Documentation:
    scope = definition.scope
    if assigned := scope.binding(f"{definition.name}.__doc__"):
        return _assigned(resolver, scope, *assigned)
    if node := docstring_node(definition.head.body):
        found = _of_node(scope.module, node, definition.line_of(0), definition.text)
        is_template = "${" in found.text and not quirks.TEMPLATE_DECORATORS.isdisjoint(definition.decorators)
        return found._replace(partial=True, built=True) if is_template else found
    match definition.head.body[0]:
        case ast.Expr(
            value=ast.JoinedStr() | ast.BinOp(left=ast.Constant()) | ast.Call(func=ast.Attribute(value=ast.Constant()))
        ):
            return Documentation(built=True)
    return Documentation()


def _assigned(resolver: Resolver, scope: Scope, step: int, expr: Expr) -> Documentation:
    match expr:
        case ["str", *_]:
            return _literal(scope.module, expr)
        case ["name", name] if name.endswith(".__doc__"):
            return documentation_of(resolver, resolver.named(scope, name.removesuffix(".__doc__"), step))
    return Documentation(partial=True, built=True)


def _of_module(module: Scope) -> Documentation:
    with suppress(*UNPARSABLE):
        if node := docstring_node(parse_head(module.text)[0]):
            return _of_node(module, node, 0, module.text)
    return Documentation()


def _of_made(made: Made) -> Documentation:
    """Fill in the factory's template, and add what the module appends to it."""
    head = made.factory.whole
    values: dict[str, object] = {}
    if not isinstance(head, ast.ClassDef):
        values.update(zip((arg.arg for arg in head.args.args), made.arguments, strict=False))
    for node in head.body:
        if isinstance(node, ast.Assign):
            with suppress(Unknown, KeyError):
                values[dotted(node.targets[0])] = fold(node.value, values.__getitem__)
    text = str(values.get(f"{made.function.name}.__doc__", ""))
    for _, (_, function, arguments) in made.scope.facts["calls"]:
        if function[1] == quirks.APPEND_DOC_CALL and arguments[0] == ["name", made.name] and arguments[1][0] == "str":
            text += arguments[1][1]
    assigned = made.scope.binding(f"{made.name}.__doc__")
    if assigned and assigned[1][0] == "str":
        return _literal(made.scope, assigned[1])
    return Documentation(cleaned(text), partial=True, built=True)


def _of_node(module: Scope, node: ast.Constant, shift: int, around: str) -> Documentation:
    lines = node.lineno + shift, (node.end_lineno or node.lineno) + shift
    return _literal(module, ["str", node.value, *lines, node.col_offset], around)


def _literal(module: Scope, string: Expr, around: str | None = None) -> Documentation:
    """`around` is a part of the module that holds the string, if a short one is at hand."""
    _, value, first, last, column = string
    around, same_count = around or module.text, value.count("\n") == last - first
    verbatim = same_count and value in around
    # Escapes that join some lines and break others could leave the count as it was.
    row_for_line = verbatim or (same_count and "\\\n" not in around)
    literal = StringLiteral(
        value, DocstringPlace(module.file, first, last), column, module.text, verbatim, row_for_line
    )
    return Documentation(text, literal) if (text := cleaned(value)) else Documentation()


def cleaned(text: str) -> str:
    """Remove the common indentation, and blank lines at both ends."""
    text = (text.expandtabs() if "\t" in text else text).rstrip().lstrip(" ")
    first = _MARGIN.search(text)
    # Few rows are further left than the second, so only those are collected.
    margin = min(re.findall(rf"\n(?!{first[0][1:]}) *(?=\S)", text), default=first[0]) if first else "\n"
    skipped = text.count("\n", 0, len(text) - len(text.lstrip()))
    return text.replace(margin, "\n").split("\n", skipped)[-1]
