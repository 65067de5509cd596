"""The names that the framework sets while it is imported: Tensor's methods, compiled operators, the new IR."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property

from docpair.source import quirks
from docpair.source.api import Unknown
from docpair.source.objects import Definition, Object, Scope, Value
from docpair.source.outline import OTHER, Expr, Outline
from docpair.source.resolver import Resolver
from docpair.text.patterns import lazy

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


class PatchedResolver(Resolver):
    """Adds what is set on a module or on Tensor from outside, after their own statements have run."""

    def resolve(self, name: str) -> Object | None:
        parent, _, last = name.rpartition(".")
        if parent == quirks.TENSOR:
            return self._tensor_member(last)
        return self._tensor_class() if name == quirks.TENSOR else super().resolve(name)

    def attribute(self, owner: Object, name: str) -> Object | None:
        if isinstance(owner, Scope):
            switch = self._ir_switch if owner.name in quirks.IR_SWITCHED else None
            if found := switch and self.bound(switch, f"{owner.name}.{name}"):
                return found
            if name in self._operators_of(owner.name) or self._is_unbuilt_operator(owner, name):
                return self._operator(name)
        return super().attribute(owner, name)

    def _imported(self, scope: Scope, source: str, name: str, step: int) -> Object:
        return self._operator(name) if source == quirks.OPERATORS else super()._imported(scope, source, name, step)

    def _hides(self, module: Scope, name: str) -> bool:
        if super()._hides(module, name):
            return True
        if module.name in quirks.OPERATOR_HOMES and not self._operator_lists and name in self._operators:
            return True
        dtypes = self.modules.find(quirks.DTYPES) if module.name == "paddle" else None
        return dtypes is not None and f" paddle.{name} = " in dtypes.text

    def _is_unbuilt_operator(self, module: Scope, name: str) -> bool:
        """Only the build lists the operators, but a module that exports one without binding it must be given it."""
        if module.name not in quirks.OPERATOR_HOMES or module.binding(name) or self._operator_lists:
            return False
        return name in self._operators and name in (self.strings(module, "__all__") or ())

    def _operator(self, name: str) -> Object:
        return self._operators.get(name) or Value(self.module(quirks.OPERATORS), name, 0, ["def"])

    def _tensor_class(self) -> Object | None:
        package = self.module("paddle")
        if self._tensor_stub:
            return self._tensor_stub
        with suppress(Unknown):
            return self.attribute(package, "Tensor")
        binding = package.binding("Tensor")
        if binding is None or binding[1][0] != "name":
            raise Unknown
        return Value(package, "Tensor", binding[0], ["class"])

    def _tensor_member(self, name: str) -> Object | None:
        if name in self._operators_of(quirks.TENSOR):
            return self._operator(name)
        if name in self._tensor_patches:
            scope, target = self._tensor_patches[name]
            if target:
                return self.named(scope, target)
        elif name in self._tensor_functions and (found := self.resolve(f"paddle.tensor.{name}")):
            return found
        cls = self._tensor_class()
        if isinstance(cls, Definition) and cls is self._tensor_stub:
            return self._stub_member(cls, name)
        return cls and self.attribute(cls, name)

    def tensor_additions(self) -> list[str]:
        return [*self._tensor_functions, *self._tensor_patches, *self._operators_of(quirks.TENSOR)]

    def _stub_member(self, cls: Definition, name: str) -> Object | None:
        # This stub is generated from the finished class, so unlike the others it lists every public member.
        for base in self.lineage(cls):
            if isinstance(base, Definition) and (found := self.bound(base.body, name)):
                return found
        if name.startswith("_") or name in self._tensor_patches:
            raise Unknown
        return None

    @cached_property
    def _tensor_stub(self) -> Definition | None:
        folder, _, file = quirks.TENSOR_STUB.rpartition("/")
        if file not in self.modules.files.listing(folder + "/"):
            return None
        found = self.bound(self.modules.load("paddle", quirks.TENSOR_STUB), "Tensor")
        return found if isinstance(found, Definition) else None

    @cached_property
    def _tensor_functions(self) -> dict[str, None]:
        module = self.modules.find(quirks.TENSOR_FUNCTIONS[0])
        names = module and self.strings(module, quirks.TENSOR_FUNCTIONS[1])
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
            if isinstance(patcher := module and self.bound(module, function), Definition):
                listed = re.findall(
                    r"(?ms)^    (?:for method_name, method in|eager_methods =) .*?^    [)\]]", patcher.text
                )
                tables += [(patcher.body, table) for table in listed]
        pairs = ((scope, pair) for scope, table in tables for pair in _PAIR.findall(table))
        return {name: (scope, "" if called else target) for scope, (name, target, called) in pairs}

    @cached_property
    def _operators(self) -> dict[str, Definition]:
        """The docs module passes a docstring and a signature to a function, or decorates a stub that has both."""
        docs = self.modules.find(quirks.OPERATOR_DOCS)
        if docs is None:
            return {}
        found: dict[str, Definition] = {}
        for _, (_, function, arguments) in docs.facts["calls"]:
            if function[1] == quirks.OPERATOR_DOCS_CALL and [item[0] for item in arguments] == ["str"] * 3:
                found[arguments[0][1]] = Operator(docs, arguments[0][1], arguments[1], arguments[2])
        stubs = Scope(quirks.OPERATORS, docs.file, docs.text, docs.facts)
        for name, bindings in docs.facts["names"].items():
            step, place, _ = bindings[-1]
            stub = Definition(stubs, name, step, place) if place[0] == "def" else None
            if stub and f"@{quirks.OPERATOR_DOCS_CALL}" in stub.text.partition(f"def {name}")[0]:
                found[name] = stub
        return found

    def _operators_of(self, home: str) -> Collection[str]:
        return self._operator_lists.get(home, ())

    @cached_property
    def _operator_lists(self) -> dict[str, set[str]]:
        """The operators that are set on each module. Empty until the build has listed them."""
        found: dict[str, set[str]] = {}
        with suppress(Unknown):
            module = self.module(quirks.OPERATOR_LISTS)
            homes = [(home, row[0]) for home, name in quirks.OPERATOR_HOMES.items() for row in _rows(module, name)]
            homes += [(row[0], row[1]) for row in _rows(module, quirks.OPERATOR_TABLE) if len(row) > 1]
            for home, name in homes:
                for module_name in (home, quirks.TENSOR_FUNCTIONS[0]) if home == quirks.TENSOR else (home,):
                    found.setdefault(module_name, set()).add(name)
        return found

    @cached_property
    def _ir_switch(self) -> Scope | None:
        if quirks.IR_SWITCH_CALL not in self.module("paddle").text:
            return None
        switch = self.bound(self.module(quirks.IR_SWITCH[0]), quirks.IR_SWITCH[1])
        return switch.body if isinstance(switch, Definition) else None


def _rows(module: Scope, name: str) -> list[list[str]]:
    """Read the strings of each tuple in a list."""
    table = (module.binding(name) or (0, OTHER))[1]
    rows = (row[1] for row in table[1] if row[0] == "list") if table[0] == "list" else ()
    return [strings for row in rows if (strings := [item[1] for item in row if item[0] == "str"])]
