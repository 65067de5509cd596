"""Find the docstring that Python would show for an object."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress

from docpair.source import quirks
from docpair.source.api import Docstring, DocstringPlace, Unknown
from docpair.source.constants import fold
from docpair.source.examples import narrower_than
from docpair.source.objects import Definition, Foreign, Made, Object, Scope
from docpair.source.outline import Expr, dotted
from docpair.source.patches import Operator
from docpair.source.resolver import Resolver
from docpair.source.split import UNPARSABLE, docstring_node, parse_head

_MARGIN = re.compile(r"\n *(?=\S)")


def docstring_of(resolver: Resolver, found: Object) -> Docstring:
    """Return an object's own or inherited docstring."""
    if isinstance(found, Operator):
        return _literal(found.docs, *found.docstring[1:])
    if isinstance(found, Scope):
        return _of_module(found)
    if isinstance(found, Made):
        return _of_made(found)
    if not isinstance(found, Definition):
        return Docstring(partial=True)
    own = _own(resolver, found)
    cls = found if found.is_class else found.scope.owner
    if own.text or cls is None or not cls.is_class:
        return own
    for base in resolver.lineage(cls)[1:]:
        if isinstance(base, Definition):
            inherited = base if found.is_class else resolver.bound(base.body, found.name)
            if isinstance(inherited, Definition) and (docstring := _own(resolver, inherited)).text:
                return docstring._replace(inherited=True)
    return Docstring(partial=any(isinstance(base, Foreign) or base.in_stub for base in resolver.lineage(cls)))


def _own(resolver: Resolver, definition: Definition) -> Docstring:
    scope = definition.scope
    if assigned := scope.binding(f"{definition.name}.__doc__"):
        return _assigned(resolver, scope, *assigned)
    if node := docstring_node(definition.head.body):
        first, last = definition.line_of(node.lineno), definition.line_of(node.end_lineno or node.lineno)
        return _literal(scope.module, str(node.value), first, last)
    return Docstring()


def _assigned(resolver: Resolver, scope: Scope, step: int, expr: Expr) -> Docstring:
    match expr:
        case ["str", text, first, last]:
            return _literal(scope.module, text, first, last)
        case ["name", name] if name.endswith(".__doc__"):
            return docstring_of(resolver, resolver.named(scope, name.removesuffix(".__doc__"), step))
    return Docstring(partial=True)


def _of_module(module: Scope) -> Docstring:
    with suppress(*UNPARSABLE):
        if node := docstring_node(parse_head(module.text)[0]):
            return _literal(module, str(node.value), node.lineno, node.end_lineno or node.lineno)
    return Docstring()


def _of_made(made: Made) -> Docstring:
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
        return _literal(made.scope, *assigned[1][1:])
    return _cleaned(text, [made.function.first_line] * (text.count("\n") + 1), None)._replace(partial=True)


def _literal(module: Scope, text: str, first: int, last: int) -> Docstring:
    lines: Sequence[int] = range(first, last + 1)
    if text.count("\n") != last - first:
        lines = _escaped_lines(module.text.split("\n", last)[first - 1 : last], first) + [last] * text.count("\n")
    return _cleaned(text, lines, DocstringPlace(module.file, first, last))


def _escaped_lines(rows: list[str], first: int) -> list[int]:
    """Number the lines of a string in which escapes join some rows and break others."""
    lines = [first]
    for number, row in enumerate(rows, first):
        escapes = re.findall(r"\\(.|$)", row)
        lines += [number] * escapes.count("n") + [number + 1] * ("" not in escapes)
    return lines


def _cleaned(text: str, lines: Sequence[int], place: DocstringPlace | None) -> Docstring:
    """Remove the common indentation, and blank lines at both ends."""
    text = (text.expandtabs() if "\t" in text else text).rstrip().lstrip(" ")
    first = _MARGIN.search(text)
    margin = min(re.findall(narrower_than(first[0]) + r"(?=\S)", text), default=first[0]) if first else "\n"
    skipped = text.count("\n", 0, len(text) - len(text.lstrip()))
    text = text.replace(margin, "\n").split("\n", skipped)[-1]
    return Docstring(text, lines[skipped:], place) if text else Docstring()
