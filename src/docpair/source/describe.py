"""Turn the object that a name stands for into an `Api`."""

import re
from contextlib import suppress

from docpair.conventions.model import Param
from docpair.source import quirks, signatures
from docpair.source.api import Api, Kind, Unknown
from docpair.source.documentation import documentation_of
from docpair.source.objects import Bound, Definition, Foreign, Made, Object, Scope, Value
from docpair.source.resolver import Resolver
from docpair.source.signatures import Argument

_PROPERTIES = frozenset({"property", "cached_property", "setter", "deleter", "getter"})
_VALUE_KINDS: dict[str, Kind] = {"def": "function", "class": "class"}


def defined_as(found: Object) -> str:
    match found:
        case Scope() | Foreign():
            return found.name
        case Bound():
            return found.method.qualified
    if found.scope.file == quirks.TENSOR_STUB and found.scope.owner:
        return f"{quirks.TENSOR}.{found.name}"
    return f"{found.scope.name}.{found.name}"


def describe(resolver: Resolver, name: str, found: Object) -> Api:
    match found:
        case Foreign():
            raise Unknown
        case Scope():
            return Api(name, "module", found.name, found.file, 1, documentation=documentation_of(resolver, found))
        case Value():
            return _value(resolver, name, found)
        case Made():
            api = _function(resolver, name, found.function, bound=False)
            return api._replace(defined_as=defined_as(found), documentation=documentation_of(resolver, found))
        case Bound():
            return _function(resolver, name, found.method, bound=True)
    return _class(resolver, name, found) if found.is_class else _function(resolver, name, found, bound=False)


def _value(resolver: Resolver, name: str, value: Value) -> Api:
    api = Api(name, _VALUE_KINDS.get(value.expr[0], "attribute"), defined_as(value), value.scope.file, 1)
    api = api._replace(documentation=documentation_of(resolver, value))
    if value.expr[:2] == ["call", ["name", "property"]]:
        getter = value.expr[2][0] if value.expr[2] else ["other"]
        if getter[0] == "name":
            api = api._replace(
                documentation=documentation_of(resolver, resolver.named(value.scope, getter[1], value.step))
            )
        api = api._replace(kind="property")
    elif value.expr[0] in ("call", "other") and not value.of:
        raise Unknown  # It can be a function or a class as well.
    elif value.of and isinstance(call := _call_method(resolver, value.of), Definition):
        api = _with_signature(resolver, api._replace(kind="function"), call, takes_self=True, bound=True)
        if api.params and all(param.variadic for param in api.params):  # It only hands the call on.
            api = api._replace(call_params=None)
    return api._replace(line=_assignment_line(value))


def _call_method(resolver: Resolver, cls: Definition) -> Object | None:
    bodies = (base.body for base in resolver.lineage(cls) if isinstance(base, Definition))
    return next(filter(None, (resolver.bound(body, "__call__") for body in bodies)), None)


def _located(resolver: Resolver, name: str, kind: Kind, definition: Definition) -> Api:
    line = definition.line_of(definition.head.lineno)
    deprecated = "deprecated" in definition.decorators
    documentation = documentation_of(resolver, definition)
    annotations = {"return": getattr(definition.head, "returns", None)} if kind == "function" else {}
    place = (defined_as(definition), definition.scope.file, line)
    return Api(name, kind, *place, annotation_nodes=annotations, deprecated=deprecated, documentation=documentation)


def _function(resolver: Resolver, name: str, function: Definition, *, bound: bool) -> Api:
    if _PROPERTIES.intersection(function.decorators):
        getters = [other for other in signatures.namesakes(resolver, function) if "property" in other.decorators]
        return _located(resolver, name, "property", getters[-1] if getters else function)
    owner = function.scope.owner
    static = "staticmethod" in function.decorators
    takes_self = not static and (bool(owner and owner.is_class) or _is_member(resolver, name))
    bound = (bound and not static) or "classmethod" in function.decorators
    api = _located(resolver, name, "function", function)
    return _with_signature(resolver, api, function, takes_self=takes_self, bound=bound)


def _is_member(resolver: Resolver, name: str) -> bool:
    parent = name.rpartition(".")[0]
    if parent == quirks.TENSOR or resolver.modules.path(parent):
        return parent == quirks.TENSOR
    return isinstance(resolver.resolve(parent), Definition)


def _class(resolver: Resolver, name: str, cls: Definition) -> Api:
    api = _located(resolver, name, "class", cls)
    if resolver.is_enum(cls):
        return api._replace(is_enum=True, params=_enum_params())
    patched = name == quirks.TENSOR and resolver.bound(resolver.module("paddle"), "Tensor.__init__")
    if isinstance(patched, Definition):  # It only sorts out the arguments for the compiled constructor.
        return _with_signature(resolver, api, patched, takes_self=True, bound=True)._replace(call_params=None)
    found = signatures.constructor(resolver, cls)
    if isinstance(found, Definition):
        api = api._replace(deprecated=True) if "deprecated" in found.decorators else api
        return _with_signature(resolver, api, found, takes_self=True, bound=True)
    return api if found is None else _with_arguments(resolver, api, found, found)


def _with_signature(resolver: Resolver, api: Api, function: Definition, *, takes_self: bool, bound: bool) -> Api:
    def declared(definition: Definition) -> list[Argument]:
        found = signatures.arguments(definition)
        return signatures.without_first(found) if takes_self else found

    others = signatures.namesakes(resolver, function)
    overloads = [other for other in others if "overload" in other.decorators or other.in_stub]
    if overloads or function.decorators:
        api = api._replace(
            overloads=tuple(tuple(argument.written() for argument in declared(other)) for other in overloads),
            decorator_aliases=signatures.decorator_aliases(resolver, function),
        )
    # A stub's signature is a hint: compiled code has none of its own.
    if not function.in_stub:
        with suppress(Unknown):
            holder = signatures.signature_holder(resolver, function)
            called = declared(holder)
            reported = called if bound or not takes_self else signatures.arguments(holder)
            return _with_arguments(resolver, api, reported, called)
    return api


def _with_arguments(resolver: Resolver, api: Api, reported: list[Argument], called: list[Argument]) -> Api:
    written = tuple([argument.written() for argument in reported])
    return api._replace(
        params=tuple([signatures.evaluated(resolver, *pair) for pair in zip(reported, written, strict=True)]),
        call_params=written[len(reported) - len(called) :],
        annotation_nodes={**{argument.name: argument.annotation for argument in reported}, **api.annotation_nodes},
    )


def _enum_params() -> tuple[Param, ...]:
    """An enumeration is called through its metaclass, so all have the signature that Python 3.11 gives it."""
    options = {"module": "None", "qualname": "None", "type": "None", "start": "1", "boundary": "None"}
    positional = Param("value", "POSITIONAL_OR_KEYWORD", None), Param("names", "POSITIONAL_OR_KEYWORD", "None")
    return (*positional, *(Param(name, "KEYWORD_ONLY", default) for name, default in options.items()))


def _assignment_line(value: Value) -> int:
    scope = value.scope
    text, first = (scope.owner.text, scope.owner.first_line) if scope.owner else (scope.text, 1)
    match = re.search(rf"[ .\n]{re.escape(value.name)} ?[:=]", "\n" + text)
    return first + (text.count("\n", 0, match.start()) if match else 0)
