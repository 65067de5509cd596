"""The names that the framework sets while it is imported: Tensor's methods, compiled operators, the new IR."""

import re
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from docpair.source import quirks
from docpair.source.api import Unknown
from docpair.source.objects import Definition, Object, Scope, Value
from docpair.source.outline import OTHER, Expr, Outline
from docpair.text.patterns import lazy

if TYPE_CHECKING:
    from docpair.source.resolver import Resolver

_PAIR = lazy(r"""[({,]\s*["'](\w+)["'][,:]\s*([\w.]+)(\()?""")


class Operator(Definition):
    """A compiled function, known from the docstring and the signature that the docs module gives it."""

    def __init__(self, docs: Scope, name: str, docstring: Expr, signature: Expr) -> None:
        text = signature[1].strip().rstrip(":") + ": ..."
        line = signature[2] + signature[1][: signature[1].find("def")].count("\n")
        scope = Scope(quirks.OPERATORS, docs.file, text, Outline(names={}, stars=[], calls=[], open=False))
        super().__init__(scope, name, 0, ["def", 0, len(text), line])
        self.docs = docs
        self.docstring = docstring


class Patches:
    def __init__(self, resolver: "Resolver") -> None:
        self.resolver = resolver
        self.modules = resolver.modules

    def replacement(self, module: Scope, name: str) -> Object | None:
        """Return what is set on a module from outside, after its own statements have run."""
        if module.name in quirks.IR_SWITCHED and self._ir_switch:
            return self.resolver.bound(self._ir_switch, f"{module.name}.{name}")
        if name in self._operators_of(module.name):
            return self.operator(name)
        return None

    def may_add(self, module: Scope, name: str) -> bool:
        """Tell whether a name that a module lacks may be set on it from outside, in a way that we cannot follow."""
        if module.name in quirks.OPERATOR_HOMES and not self._operator_lists and name in self._operators:
            return True
        dtypes = self.modules.find(quirks.DTYPES) if module.name == "paddle" else None
        return dtypes is not None and f" paddle.{name} = " in dtypes.text

    def operator(self, name: str) -> Object:
        return self._operators.get(name) or Value(self.resolver.module(quirks.OPERATORS), name, 0, ["def"])

    def tensor_class(self) -> Object | None:
        package = self.resolver.module("paddle")
        if self._tensor_stub:
            return self._tensor_stub
        with suppress(Unknown):
            return self.resolver.attribute(package, "Tensor")
        binding = package.binding("Tensor")
        if binding is None or binding[1][0] != "name":
            raise Unknown
        return Value(package, "Tensor", binding[0], ["class"])

    def tensor_member(self, name: str) -> Object | None:
        if name in self._operators_of(quirks.TENSOR):
            return self.operator(name)
        if name in self._tensor_patches:
            scope, target = self._tensor_patches[name]
            if target:
                return self.resolver.named(scope, target)
        elif name in self._tensor_functions and (found := self.resolver.resolve(f"paddle.tensor.{name}")):
            return found
        cls = self.tensor_class()
        if isinstance(cls, Definition) and cls is self._tensor_stub:
            return self._stub_member(cls, name)
        return cls and self.resolver.attribute(cls, name)

    def tensor_additions(self) -> list[str]:
        return [*self._tensor_functions, *self._tensor_patches, *self._operators_of(quirks.TENSOR)]

    def _stub_member(self, cls: Definition, name: str) -> Object | None:
        # This stub is generated from the finished class, so unlike the others it lists every public member.
        for base in self.resolver.lineage(cls):
            if isinstance(base, Definition) and (found := self.resolver.bound(base.body, name)):
                return found
        if name.startswith("_") or name in self._tensor_patches:
            raise Unknown
        return None

    @cached_property
    def _tensor_stub(self) -> Definition | None:
        folder, _, file = quirks.TENSOR_STUB.rpartition("/")
        if file not in self.modules.files.listing(folder + "/"):
            return None
        found = self.resolver.bound(self.modules.load("paddle", quirks.TENSOR_STUB), "Tensor")
        return found if isinstance(found, Definition) else None

    @cached_property
    def _tensor_functions(self) -> dict[str, None]:
        module = self.modules.find(quirks.TENSOR_FUNCTIONS[0])
        names = module and self.resolver.strings(module, quirks.TENSOR_FUNCTIONS[1])
        return {name: None for name in names or () if name not in quirks.TENSOR_NATIVE}

    @cached_property
    def _tensor_patches(self) -> dict[str, tuple[Scope, str]]:
        """Map a method to the name of its function, which is empty if a call makes it."""
        tables: list[tuple[Scope, str]] = []
        module = self.modules.find(quirks.TENSOR_TABLE[0])
        if module and (table := re.search(rf"\n{quirks.TENSOR_TABLE[1]}\b[^{{]*(\{{[^}}]*)", module.text)):
            tables.append((module, table[1]))
        for module_name, function in reversed(quirks.TENSOR_PATCHES):
            module = self.modules.find(module_name)
            if isinstance(patcher := module and self.resolver.bound(module, function), Definition):
                listed = re.findall(
                    r"(?ms)^    (?:for method_name, method in|eager_methods =) .*?^    [)\]]", patcher.text
                )
                tables += [(patcher.body, table) for table in listed]
        pairs = ((scope, pair) for scope, table in tables for pair in _PAIR.findall(table))
        return {name: (scope, "" if called else target) for scope, (name, target, called) in pairs}

    @cached_property
    def _operators(self) -> dict[str, Operator]:
        docs = self.modules.find(quirks.OPERATOR_DOCS)
        found = {}
        for _, (_, function, arguments) in docs.facts["calls"] if docs else ():
            if docs and function[1] == quirks.OPERATOR_DOCS_CALL and [item[0] for item in arguments] == ["str"] * 3:
                found[arguments[0][1]] = Operator(docs, arguments[0][1], arguments[1], arguments[2])
        return found

    def _operators_of(self, home: str) -> frozenset[str]:
        return self._operator_lists.get(home, frozenset())

    @cached_property
    def _operator_lists(self) -> dict[str, frozenset[str]]:
        with suppress(Unknown):
            if module := self.modules.find(quirks.OPERATOR_LISTS):
                lists = {home: (module.binding(name) or (0, OTHER))[1] for home, name in quirks.OPERATOR_HOMES.items()}
                return {home: frozenset(_keys(pairs)) for home, pairs in lists.items()}
        return {}

    @cached_property
    def _ir_switch(self) -> Scope | None:
        if quirks.IR_SWITCH_CALL not in self.resolver.module("paddle").text:
            return None
        switch = self.resolver.bound(self.resolver.module(quirks.IR_SWITCH[0]), quirks.IR_SWITCH[1])
        return switch.body if isinstance(switch, Definition) else None


def _keys(pairs: Expr) -> list[str]:
    items = pairs[1] if pairs[0] == "list" else ()
    return [item[1][0][1] for item in items if item[0] == "list" and item[1] and item[1][0][0] == "str"]
