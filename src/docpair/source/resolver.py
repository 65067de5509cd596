"""Follow names through imports, assignments and classes, as importing the package would.

Each look-up returns an object, or None if the name is certainly not there, or raises Unknown.
"""

import ast
import builtins
import re
from collections.abc import Iterator
from contextlib import suppress

from docpair.source import quirks
from docpair.source.api import Unknown
from docpair.source.expressions import dotted
from docpair.source.modules import Modules
from docpair.source.objects import END, Bound, Definition, Foreign, Made, Object, Scope, Value
from docpair.source.outline import DATA, Expr

# Bases that give a class no public member and no parameter.
PLAIN_BASES = frozenset({"object", "Generic", "Protocol", "ABC"})
ENUM_BASES = frozenset({"Enum", "IntEnum", "StrEnum", "Flag", "IntFlag"})


class Resolver:
    def __init__(self, modules: Modules) -> None:
        self.modules = modules
        self._lineages: dict[Definition, list[Definition | Foreign]] = {}
        self._fruitless: dict[tuple[Scope, str], bool] = {}
        self._pending: set[tuple[Scope, int]] = set()
        self._lists: dict[tuple[Scope, int], list[str]] = {}

    def resolve(self, name: str) -> Object | None:
        """Look up a full name. A module counts even where a function or a proxy has taken its name."""
        parent, _, last = name.rpartition(".")
        if not parent:
            return self.modules.find(name)
        if self.modules.path(parent) is None:
            owner = self.resolve(parent)
            return owner and self.attribute(owner, last)
        found = self.attribute(self.module(parent), last)
        if found is None and (owner := self.resolve(parent)) and isinstance(owner, Scope | Definition):
            return self.attribute(owner, last)
        return found

    def module(self, name: str) -> Scope:
        module = self.modules.find(quirks.REPLACED_MODULES.get(name, name)) or self.modules.find(name)
        if module is None:
            raise Unknown
        return module

    def attribute(self, owner: Object, name: str) -> Object | None:
        match owner:
            case Scope():
                return self._module_attribute(owner, name)
            case Definition(is_class=True):
                return self.member(owner, name)
            case Definition() if not name.startswith("_") and not owner.decorators:
                return self.bound(owner.scope, f"{owner.name}.{name}")
            case Value() if module := self.modules.find(f"{owner.scope.name}.{owner.name}"):  # A module's proxy.
                return self.attribute(module, name)
            case Value(of=Definition() as cls):
                found = self.member(cls, name)
                is_method = isinstance(found, Definition) and not found.is_class
                return Bound(found) if isinstance(found, Definition) and is_method else found
            case Foreign():
                return Foreign(f"{owner.name}.{name}")
        raise Unknown

    def bound(self, scope: Scope, name: str, before: int = END) -> Object | None:
        """Return what a scope's own statements have bound to a name, before a step."""
        step, expr = scope.binding(name, before) or (0, None)
        doubt = False
        for star_step, source in reversed(scope.facts["stars"]):
            if step < star_step < before:
                try:
                    if found := self._from_star(scope, source, name):
                        return found
                except Unknown:
                    doubt = True
        if expr is None and doubt:
            raise Unknown
        return None if expr is None else self.value(scope, name, step, expr)

    def value(self, scope: Scope, name: str, step: int, expr: Expr) -> Object | None:
        if (name, step) not in scope.values:
            if (scope, step) in self._pending:  # It is defined by way of itself.
                raise Unknown
            self._pending.add((scope, step))
            try:
                scope.values[name, step] = self._evaluate(scope, name, step, expr)
            finally:
                self._pending.discard((scope, step))
        return scope.values[name, step]

    def named(self, scope: Scope, name: str, before: int = END) -> Object:
        """Evaluate a dotted name as code in `scope` would."""
        first, *rest = name.split(".")
        found = self.bound(scope, first, before)
        if found is None and scope.owner:
            return self.named(scope.owner.scope, name, scope.owner.step if scope.owner.is_class else END)
        if found is None:
            # Importing a submodule binds its name in the package.
            found = self.modules.find(f"{scope.name}.{first}") or (Foreign(first) if first in vars(builtins) else None)
        for part in rest:
            found = found and self.attribute(found, part)
        if found is None:
            raise Unknown
        return found

    def strings(self, scope: Scope, name: str, before: int = END) -> list[str] | None:
        """Read a list of strings such as `__all__`; None if the name is not bound."""
        binding = scope.binding(name, before)
        return binding and self._strings(scope, *binding)

    def lineage(self, cls: Definition) -> list[Definition | Foreign]:
        """List a class and its bases in look-up order. A base that cannot be read is `Foreign("")`."""
        if cls not in self._lineages:
            found = [cls, *(ancestor for base in self._bases(cls) for ancestor in base)]
            # Keeping the last of each puts a shared base after all that derive from it.
            self._lineages[cls] = list(dict.fromkeys(reversed(found)))[::-1]
        return self._lineages[cls]

    def is_enum(self, cls: Definition) -> bool:
        return any(isinstance(base, Foreign) and base.name in ENUM_BASES for base in self.lineage(cls))

    def member(self, cls: Definition, name: str) -> Object | None:
        lineage = self.lineage(cls)
        classes = [base for base in lineage if isinstance(base, Definition)]
        for base in classes:
            if found := self.bound(base.scope, f"{base.name}.{name}") or self.bound(base.body, name):
                return found
        assigned = re.compile(rf"self\.{re.escape(name)}\b *(?:[:,)]|=(?!=))")
        for base in classes:
            if assigned.search(base.text):
                return Value(base.body, name, 0, DATA)
        if name.startswith("_") or any(self._may_add(base, name) for base in lineage):
            raise Unknown
        return None

    def _may_add(self, cls: Definition | Foreign, name: str) -> bool:
        """Tell whether a class may have a member that its statements do not bind."""
        if isinstance(cls, Foreign):
            return cls.name not in ENUM_BASES or name in ("name", "value") or hasattr(int, name) or hasattr(str, name)
        if cls.in_stub or cls.qualified in quirks.PATCHED_CLASSES or cls.body.facts["open"]:
            return True
        if set(cls.decorators) - {"dataclass", "deprecated", "final"} or re.search(f"[\"']{name}[\"']", cls.text):
            return True
        dynamic = cls.body.binding("__getattr__") or re.search(r"setattr\(\s*(self|cls)\b|__dict__", cls.text)
        return bool(dynamic) and cls.qualified not in quirks.PLAIN_GETATTR

    def _bases(self, cls: Definition) -> Iterator[list[Definition | Foreign]]:
        for node in cls.head.bases if isinstance(cls.head, ast.ClassDef) else ():
            name = dotted(node.value if isinstance(node, ast.Subscript) else node)
            base: Object = Foreign("")
            with suppress(Unknown):
                base = self.named(cls.scope, name, END if cls.in_stub else cls.step)
            if isinstance(base, Definition) and base.is_class:
                yield self.lineage(base)
            else:
                short = base.name.rpartition(".")[2] if isinstance(base, Foreign) else ""
                yield [] if short in PLAIN_BASES else [Foreign(short)]

    def _module_attribute(self, module: Scope, name: str) -> Object | None:
        child = f"{module.name}.{name}"
        try:
            found = self.bound(module, name)
        except Unknown:
            if module.binding(name) or not self.modules.path(child):
                raise
            found = None
        if isinstance(found, Definition) and found.scope is not module and found.scope.name in quirks.FULLER_BACKENDS:
            fuller = self.modules.find(quirks.FULLER_BACKENDS[found.scope.name])
            found = (fuller and self.bound(fuller, found.name)) or found
        found = found or self.modules.find(child)
        if found is None and self._hides(module, name):
            raise Unknown
        return found

    def _hides(self, module: Scope, name: str) -> bool:
        """Tell whether a module may have a name that its statements do not bind."""
        if module.facts["open"] or module.file.endswith(".pyi") or module.binding("__getattr__"):
            return True
        # A function can bind a global, and a decorator can register a class under a name.
        pattern = rf"""(?m)^ +global [\w, ]*\b{name}\b|^@[\w.]+\(["']{name}["']"""
        if name.startswith("__") or "modules[__name__]," in module.text:  # An argument of `setattr`.
            return True
        return name in module.text and re.search(pattern, module.text) is not None

    def _from_star(self, scope: Scope, source: str, name: str) -> Object | None:
        source = self._absolute(scope, source)
        if source == quirks.SETTINGS_MODULE or "." in name:
            return None
        module = self.module(source)
        exported = self.strings(module, "__all__")
        if name.startswith("_") if exported is None else name not in exported:
            if module.file.endswith(".pyi"):
                raise Unknown
            return None
        if (module, name) in self._fruitless:  # Star imports may form a cycle, or meet again.
            if self._fruitless[module, name]:
                raise Unknown
            return None
        outermost = not self._fruitless
        self._fruitless[module, name] = False
        try:
            found = self.attribute(module, name) if exported else self._module_attribute(module, name)
            if found:
                del self._fruitless[module, name]
        except Unknown:
            self._fruitless[module, name] = True
            raise
        finally:
            if outermost:
                self._fruitless.clear()
        if found is None and exported:
            raise Unknown
        return found

    def _evaluate(self, scope: Scope, name: str, step: int, expr: Expr) -> Object | None:
        match expr:
            case ["def" | "class", *_]:
                return Definition(scope, name, step, expr)
            case ["module", module]:
                return self.module(module) if _is_ours(module) else Foreign(module)
            case ["from", module, imported]:
                return self._imported(scope, self._absolute(scope, module), imported, step)
            case ["name", other]:
                return self.named(scope, other, END if scope.file.endswith(".pyi") and other != name else step)
            case ["call", function, arguments]:
                return self._called(Value(scope, name, step, expr), function, arguments)
            case ["deleted"]:
                return None
        return Value(scope, name, step, expr)

    def _imported(self, scope: Scope, source: str, name: str, step: int) -> Object:
        if not _is_ours(source):
            return Foreign(f"{source}.{name}")
        module = self.module(source)
        if module is scope.module:
            found = (module.binding(name, step) and self.bound(module, name, step)) or None
            found = found or self.modules.find(f"{source}.{name}")
        elif self._imports_back(module, name, scope):
            found = self.modules.find(f"{source}.{name}")
        else:
            found = self._module_attribute(module, name)
        if found is None:
            raise Unknown
        return found

    def _imports_back(self, package: Scope, name: str, importer: Scope) -> bool:
        """Tell whether a package takes `name` from the very module that is asking the package for it."""
        match package.binding(name):
            case (_, ["from", source, imported]):
                return imported == name and self._absolute(package, source) == importer.name
        return False

    def _called(self, result: Value, function: Expr, arguments: list[Expr]) -> Object:
        """Judge what a call returns: an instance, a wrapped function, or the inner function of a factory."""
        scope, name, step = result.scope, result.name, result.step
        callee = self.named(scope, function[1], step) if function[0] == "name" else None
        if isinstance(callee, Definition) and callee.is_class:
            return result._replace(of=callee)
        if isinstance(callee, Foreign) and callee.name in ("property", "staticmethod", "classmethod"):
            return result
        if len(arguments) == 1 and arguments[0][0] == "name":
            wrapped = self.named(scope, arguments[0][1], step)
            if isinstance(wrapped, Made):
                return wrapped._replace(name=name)
            if isinstance(wrapped, Definition) and not wrapped.is_class:
                return wrapped
        if isinstance(callee, Definition):
            match callee.whole.body[-1]:
                case ast.Return(value=ast.Name(id=inner)) if isinstance(
                    made := self.bound(callee.body, inner), Definition
                ):
                    texts = tuple(argument[1] for argument in arguments if argument[0] == "str")
                    if texts and not made.is_class:
                        return Made(scope, name, made, callee, texts)
        return result

    def _strings(self, scope: Scope, step: int, expr: Expr) -> list[str]:
        match expr:
            case ["list", items, _] if all(item[0] == "str" for item in items):
                return [item[1] for item in items]
            case ["sum", left, right]:
                if (scope, id(expr)) not in self._lists:
                    both = self._strings(scope, step, left) + self._strings(scope, step, right)
                    self._lists[scope, id(expr)] = list(dict.fromkeys(both))
                return self._lists[scope, id(expr)]
            case ["name", name] if isinstance(value := self.named(scope, name, step), Value):
                return self._strings(value.scope, value.step, value.expr)
        raise Unknown

    def _absolute(self, scope: Scope, module: str) -> str:
        level = len(module) - len(module.lstrip("."))
        if not level:
            return module
        parts = scope.module.name.split(".")
        kept = len(parts) - level + (self.modules.folder(scope.module.name) is not None)
        if kept < 1:
            raise Unknown
        return ".".join([*parts[:kept], module[level:]]).rstrip(".")


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "paddle"
