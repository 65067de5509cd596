"""The parameters of functions and classes."""

import ast
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import repeat
from typing import NamedTuple

from docpair.conventions.model import Param, ParamKind
from docpair.source.api import Unknown
from docpair.source.constants import fold
from docpair.source.expressions import annotation_text, dotted, source_text
from docpair.source.objects import Definition, Foreign, Object, Value
from docpair.source.outline import Expr
from docpair.source.resolver import Resolver
from docpair.text.patterns import lazy

_FOREIGN_CONSTANTS = {"math.inf": math.inf, "math.pi": math.pi, "numpy.inf": math.inf, "numpy.pi": math.pi}
_RENAMED = lazy(r"""kwargs\[["'](\w+)["']\] = kwargs\.pop\(["'](\w+)["']""")


class Argument(NamedTuple):
    """A parameter as it is written in `owner`."""

    name: str
    kind: ParamKind
    default: ast.expr | None
    annotation: ast.expr | None
    owner: Definition

    def written(self) -> Param:
        return Param(self.name, self.kind, source_text(self.default) if self.default else None)


def arguments(function: Definition) -> list[Argument]:
    if isinstance(function.head, ast.ClassDef):
        raise Unknown
    args = function.head.args
    positional = args.posonlyargs + args.args
    defaults: list[ast.expr | None] = [*[None] * (len(positional) - len(args.defaults)), *args.defaults]
    kinds: list[ParamKind] = ["POSITIONAL_ONLY"] * len(args.posonlyargs)
    kinds += ["POSITIONAL_OR_KEYWORD"] * len(args.args)
    rows = list(zip(positional, kinds, defaults, strict=True))
    if args.vararg:
        rows.append((args.vararg, "VAR_POSITIONAL", None))
    if args.kwonlyargs:
        rows += zip(args.kwonlyargs, repeat("KEYWORD_ONLY"), args.kw_defaults)
    if args.kwarg:
        rows.append((args.kwarg, "VAR_KEYWORD", None))
    return [Argument(arg.arg, kind, default, arg.annotation, function) for arg, kind, default in rows]


def without_first(found: list[Argument]) -> list[Argument]:
    return found[1:] if found and found[0].kind.startswith("POSITIONAL") else found


def signature_holder(resolver: Resolver, function: Definition) -> Definition:
    """Follow `function.__signature__ = inspect.signature(other)`."""
    match function.scope.binding(f"{function.name}.__signature__"):
        case (step, ["call", _, [["name", name]]]):
            if isinstance(other := resolver.named(function.scope, name, step), Definition):
                return other
        case None:
            return function
    raise Unknown


def namesakes(resolver: Resolver, function: Definition) -> list[Definition]:
    """List the definitions of a name, up to this one: its overloads, or a property's getter and setter."""
    bindings = function.scope.facts["names"].get(function.name, ())
    if len(bindings) < 2:
        return [function]
    found = [
        resolver.value(function.scope, function.name, step, expr) for step, expr, _ in bindings if expr[0] == "def"
    ]
    return [other for other in found if isinstance(other, Definition) and other.step <= function.step]


def constructor(resolver: Resolver, cls: Definition) -> Definition | list[Argument] | None:
    """Return the method that takes a class's arguments, or else the arguments; None if they are not known."""
    for base in resolver.lineage(cls):
        if isinstance(base, Foreign):
            return _fields(resolver, cls) if base.name == "NamedTuple" else None
        for name in ("__new__", "__init__"):
            if method := resolver.bound(base.body, name):
                return method if isinstance(method, Definition) else None
        if "dataclass" in base.decorators:
            return _fields(resolver, base)
        if base.in_stub:
            return None
    return []


def _fields(resolver: Resolver, cls: Definition) -> list[Argument]:
    fields = {}
    for base in reversed(resolver.lineage(cls)):
        if isinstance(base, Foreign) or not (base is cls or "dataclass" in base.decorators):
            continue
        keyword_only = any("kw_only=True" in ast.unparse(node) for node in base.head.decorator_list)
        kind: ParamKind = "KEYWORD_ONLY" if keyword_only else "POSITIONAL_OR_KEYWORD"
        for node in base.whole.body:
            if not isinstance(node, ast.AnnAssign) or "ClassVar" in annotation_text(node.annotation):
                continue
            default = node.value
            if isinstance(default, ast.Call) and dotted(default.func).endswith("field"):
                options = {keyword.arg: keyword.value for keyword in default.keywords}
                if "init" in options and source_text(options["init"]) == "False":
                    continue
                factory = options.get("default_factory")
                default = ast.Call(factory, [], []) if factory else options.get("default")
            fields[dotted(node.target)] = Argument(dotted(node.target), kind, default, node.annotation, base)
    return list(fields.values())


def evaluated(resolver: Resolver, argument: Argument, written: Param) -> Param:
    """Give a default as its value, where it is a constant."""
    owner = argument.owner
    if argument.default is not None and not isinstance(argument.default, ast.Constant):
        with suppress(Unknown):
            if member := _enum_member(resolver, argument):
                return written._replace(default=member)
            value = fold(
                argument.default, lambda name: _constant(resolver, resolver.named(owner.scope, name, owner.step))
            )
            return Param(argument.name, argument.kind, repr(value))
    return written


def _enum_member(resolver: Resolver, argument: Argument) -> str | None:
    """Write a member of an enumeration as `repr` does: `<Mode.FAST: 0>`."""
    if not isinstance(argument.default, ast.Attribute):
        return None
    found = resolver.named(argument.owner.scope, dotted(argument.default), argument.owner.step)
    if not isinstance(found, Value) or (cls := found.scope.owner) is None:
        return None
    if cls.in_stub:
        noted = re.search(rf"<{cls.name}\.{found.name}: -?\d+>", cls.text)
        return noted[0] if noted else None
    return f"<{cls.name}.{found.name}: {found.expr[1]}>" if resolver.is_enum(cls) and found.expr[0] == "code" else None


def _constant(resolver: Resolver, found: Object) -> object:
    if isinstance(found, Foreign) and found.name in _FOREIGN_CONSTANTS:
        return _FOREIGN_CONSTANTS[found.name]
    if not isinstance(found, Value) or (found.scope.owner and resolver.is_enum(found.scope.owner)):
        raise Unknown

    def named(name: str) -> object:
        raise Unknown

    def value(expr: Expr) -> object:
        match expr:
            case ["str", text, *_]:
                return text
            case ["code", text]:
                return fold(ast.parse(text, mode="eval").body, named)
            case ["list", items, "List" | "Tuple" as kind]:
                return (list if kind == "List" else tuple)(map(value, items))
        raise Unknown

    return value(found.expr)


def decorator_aliases(resolver: Resolver, function: Definition) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for name, alias in dict.fromkeys(_alias_pairs(resolver, function)):
        found[name] = (*found.get(name, ()), alias)
    return found


def _alias_pairs(resolver: Resolver, function: Definition) -> Iterator[tuple[str, str]]:
    for node, short in zip(function.head.decorator_list, function.decorators, strict=True):
        if isinstance(node, ast.Call) and "alias" in short.lower():
            # The third argument of `param_two_alias_one_default` is a default.
            for given in [*node.args, *(keyword.value for keyword in node.keywords)][: 2 if "two" in short else 1]:
                with suppress(ValueError, TypeError, IndexError):
                    value = ast.literal_eval(given)
                    for name, aliases in value.items() if isinstance(value, dict) else [(value[0], value[1:])]:
                        yield from ((name, alias) for alias in aliases if isinstance(alias, str))
        elif "alias" in short or "_decorator" in short:
            # A decorator made for one API renames the keywords in its own body.
            name = dotted(node.func if isinstance(node, ast.Call) else node)
            with suppress(Unknown):
                if isinstance(decorator := resolver.named(function.scope, name, function.step), Definition):
                    yield from _RENAMED.findall(decorator.text)
