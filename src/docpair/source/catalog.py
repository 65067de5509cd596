"""List names: the public ones, the members of a class, and those near a misspelt one."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from docpair.source import quirks
from docpair.source.api import UNREADABLE, Api, Member
from docpair.source.describe import defined_as, describe
from docpair.source.objects import Definition, Scope
from docpair.source.patches import PatchedResolver

_EXPORTS = re.compile(r"__all__(?![^=\n]{0,40}= \[\]\n)")
_MAX_DEPTH = 8  # A folder may link to itself.


class Catalog:
    def __init__(self, resolver: PatchedResolver) -> None:
        self.resolver = resolver
        self.modules = resolver.modules
        self._lacking: dict[str, bool] = {}
        self._exports: dict[str, dict[str, None]] = {}

    def api(self, name: str) -> Api | None:
        found = self.resolver.resolve(name)
        return None if found is None else describe(self.resolver, name, found)

    def lacks(self, name: str) -> bool:
        if name not in self._lacking:
            self._lacking[name] = False
            with suppress(*UNREADABLE):
                self._lacking[name] = self.resolver.resolve(name) is None
        return self._lacking[name]

    def exports(self, module: str) -> dict[str, None]:
        """Return the full names in a module's `__all__`, in order. Raise Unknown if it cannot be read."""
        if module not in self._exports:
            path = self.modules.path(module) or ""
            names = None
            if path.endswith(".py") and _EXPORTS.search(self.modules.files.text(path) or "__all__"):
                names = self.resolver.strings(self.modules.load(module, path), "__all__")
            self._exports[module] = {f"{module}.{name}": None for name in names or () if _is_public(name)}
        return self._exports[module]

    def is_public(self, name: str) -> bool:
        """Tell whether the official docs collect a name: it is in an `__all__`, or a member of a class that is."""
        parent, _, last = name.rpartition(".")
        # A package that lists no names at all has drawn no line between public and private.
        if name in self.exports(parent) or not self.exports("paddle"):
            return True
        exported = _is_public(last) and parent in self.exports(parent.rpartition(".")[0])
        return exported and (parent == quirks.TENSOR or isinstance(self.resolver.resolve(parent), Definition))

    @cached_property
    def everything(self) -> list[str]:
        return self.exported_by(self._walk("paddle", _MAX_DEPTH))

    def canonical(self, name: str) -> str:
        identity = self._identity(name)
        if identity in self._by_identity:
            return self._by_identity[identity]
        parent, _, last = name.rpartition(".")
        return f"{self.canonical(parent)}.{last}" if parent and not self.modules.path(parent) else name

    def public_alias(self, name: str) -> str | None:
        """Find a public name of the same object. Only likely modules are tried, since each costs a read."""
        identity = self._identity(name)
        if identity is None:
            return None
        endings = {"." + name.rpartition(".")[2], "." + identity.rpartition(".")[2]}
        nearby = self.exported_by([*_parents(name), *_parents(identity)])
        candidates = [other for other in (*self._front, *nearby) if other.endswith(tuple(endings))]
        if found := [other for other in candidates if self._identity(other) == identity]:
            return min(found, key=rank)
        owner, _, member = identity.rpartition(".")
        cls = self.public_alias(owner) if owner and not self.modules.path(owner) else None
        return cls and f"{cls}.{member}"

    def labelled(self, module: str, spelling: str) -> str | None:
        """Find the public name in or under a module that is `spelling` in lower case with `_` for its dots."""
        for name in self.exported_by([module]):
            if _spelt(name) == spelling:
                return name
        below = (child for child in self.modules.children(module) if spelling.startswith(_spelt(child) + "_"))
        return next(filter(None, (self.labelled(child, spelling) for child in below)), None)

    def members(self, name: str) -> list[Member]:
        return [Member(member, base is None) for member, base in self._member_bases(name).items()]

    def distinct_members(self, names: Iterable[str]) -> Iterator[str]:
        """Yield the full names of the members of classes. What several inherit from one base comes only once."""
        seen: set[tuple[str, Definition | None]] = set()
        for name in names:
            for member, base in self._member_bases(name).items():
                if base is None or (member, base) not in seen:
                    seen.add((member, base))
                    yield f"{name}.{member}"

    def _member_bases(self, name: str) -> dict[str, Definition | None]:
        """Map each public member to the base that it is inherited from, if it is."""
        found: dict[str, Definition | None] = {}
        with suppress(*UNREADABLE):
            if name == quirks.TENSOR:
                found = {each: None for each in self.resolver.tensor_additions() if not self.lacks(f"{name}.{each}")}
            cls = self.resolver.resolve(name)
            for base in self.resolver.lineage(cls) if isinstance(cls, Definition) and cls.is_class else ():
                if isinstance(base, Definition):
                    for member in base.body.facts["names"]:
                        found.setdefault(member, None if base is cls or name == quirks.TENSOR else base)
        return {member: base for member, base in found.items() if _is_public(member)}

    def near(self, name: str) -> list[str]:
        from difflib import SequenceMatcher, get_close_matches

        parent, _, last = name.rpartition(".")
        siblings = [f"{parent}.{member.name}" for member in self.members(parent)] + self.exported_by([parent])
        with suppress(*UNREADABLE):
            if not siblings and isinstance(module := self.resolver.resolve(parent), Scope):
                siblings = [f"{parent}.{bound}" for bound in module.facts["names"] if _is_public(bound)]
        by_last: dict[str, list[str]] = {}
        for other in dict.fromkeys([*siblings, *sorted(self._front, key=rank)]):
            if other != name:
                by_last.setdefault(other.rpartition(".")[2].lower(), []).append(other)
        close = [other for word in get_close_matches(last.lower(), by_last, 6, 0.75) for other in by_last[word]]
        # The same word elsewhere comes first, then a similar word in the same place.
        same = sorted(by_last.get(last.lower(), ()), key=lambda other: -SequenceMatcher(None, name, other).ratio())
        return list(dict.fromkeys(same + [other for other in close if other in siblings] or close))[:3]

    @cached_property
    def _front(self) -> list[str]:
        """The names exported by the top modules and by the packages in them, which is where users look."""
        top = list(self._walk("paddle", 1))
        below = (child for module in top[1:] for child in self._walk(module, 1) if self.modules.folder(child))
        return self.exported_by(dict.fromkeys([*top, *below]))

    @cached_property
    def _by_identity(self) -> dict[str | None, str]:
        ranked = sorted(self.everything, key=rank, reverse=True)
        return {identity: name for name in ranked if (identity := self._identity(name))}

    def _identity(self, name: str) -> str | None:
        with suppress(*UNREADABLE):
            found = self.resolver.resolve(name)
            return defined_as(found) if found else None
        return None

    def _walk(self, module: str, depth: int) -> Iterator[str]:
        yield module
        for child in self.modules.children(module) if depth else ():
            if _is_public(child.rpartition(".")[2]) and child not in quirks.INTERNAL_PACKAGES:
                yield from self._walk(child, depth - 1)

    def exported_by(self, modules: Iterable[str]) -> list[str]:
        names: list[str] = []
        for module in modules:
            with suppress(*UNREADABLE):
                names += self.exports(module)
        return names


def _is_public(name: str) -> bool:
    return name.isidentifier() and not name.startswith("_")


def _spelt(name: str) -> str:
    return name.replace(".", "_").lower()


def rank(name: str) -> tuple[int, str]:
    return name.count("."), name


def _parents(name: str) -> list[str]:
    return [name[: dot.start()] for dot in re.finditer(r"\.", name)]
