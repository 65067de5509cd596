"""Which names get a draft, and which of an API's names gets the text."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from docpair.author.places import require_name
from docpair.author.short import plain_api
from docpair.conventions import paths
from docpair.conventions.paths import short_name
from docpair.docstrings import Docstring, docstring_of
from docpair.overview.undocumented import Identity, deserves_page, documented_apis, identity, unwritten_names
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.rules._signatures import leaves_it_to_another
from docpair.rules.writing.code import constructor_docstring
from docpair.source import Api, Source
from docpair.text.messages import UserError, did_you_mean


class Missing(NamedTuple):
    """What to draft, and what gets no page.

    `twins` differ only in capitals from another name of their API, which a file name or a label cannot tell apart.
    """

    names: list[str]
    twins: list[str]
    without_docstring: list[str]


class Names:
    def __init__(self, tree: Tree, source: Source) -> None:
        self._tree, self._source = tree, source

    def require(self, name: str) -> Api:
        """Raises `UserError` unless the name can have a page, or a section on the Tensor page."""
        require_name(name)
        source = self._source
        status, api = source.lookup(name)
        if status == "unknown":
            raise UserError(
                f"无法从源码读出 {name}：它是编译出来的，或在运行时才生成",
                f"{name} cannot be read from the source: it is compiled, or made at run time",
            )
        if api is None or not name.startswith(paths.PACKAGE + "."):
            hint, version = did_you_mean(source.near_names(name)), source.version
            raise UserError(
                f"paddle {version} 中没有 API {name}{hint.zh}", f"paddle {version} has no API {name}{hint.en}"
            )
        if is_tensor_member(name):
            if not self.has_own_text(api):
                raise UserError(
                    f"{name} 没有自己的英文文档（没有，或只是重复某个函数的），无需撰写",
                    f"{name} needs no section: it has no docstring, or only repeats a function",
                )
            return api
        owner = source.lookup(name.rpartition(".")[0]).api
        if owner and owner.kind == "class":
            raise UserError(
                f"{name} 是类的成员，应写在 {owner.name} 的页面中",
                f"{name} is a member of a class, and belongs on the page of {owner.name}",
            )
        if api.kind not in ("function", "class"):
            raise UserError(f"{name} 不是函数或类", f"{name} is neither a function nor a class")
        return api

    def missing(self, modules: Sequence[str] = ()) -> Missing:
        """With `modules`, keep to those and the modules within them."""
        prefixes = tuple(self._module(module) + "." for module in modules) or ""
        names = unwritten_names(TreeView(self._tree), self._source)
        apis = list(self._apis(name for name in names if name.startswith(prefixes)))
        worthy = list(filter(deserves_page, apis))
        originals = self.originals(worthy)
        spellings = {(api.name.lower(), identity(api)) for apis in self._documented.values() for api in apis}
        found = Missing([], [], [api.name for api in apis if api.kind in ("function", "class") and not api.docstring])
        for api in sorted(worthy, key=lambda api: (api.name in originals, api.name)):
            if (api.name.lower(), identity(api)) in spellings:
                found.twins.append(api.name)
            elif not (api.name in originals and _is_inner_path(api, originals[api.name])):
                spellings.add((api.name.lower(), identity(api)))
                found.names.append(api.name)
        found.names.sort()
        if self._tree.api_page(paths.TENSOR) and f"{paths.TENSOR}.".startswith(prefixes):
            found.names.extend(self._missing_members())
        return found

    def originals(self, drafted: Sequence[Api]) -> dict[str, str]:
        """Map each second name to the name whose page has the text, or is about to get it."""
        names = {api.name for api in drafted}
        namesakes: dict[Identity, list[Api]] = {}
        for api in drafted:
            namesakes.setdefault(identity(api), []).append(api)
        originals: dict[str, str] = {}
        for key, apis in namesakes.items():
            written = [api for api in self._documented.get(key, ()) if api.name in names or self._has_text(api)]
            original = min(written or apis, key=_precedence)
            seconds = (api for api in apis if api.name != original.name and not depends_on_build(api))
            originals |= {api.name: original.name for api in seconds}
        return originals

    def has_own_text(self, member: Api) -> bool:
        """Most methods of a Tensor are public functions too, or the in-place forms of such."""
        if member.kind not in ("function", "property") or not member.docstring or identity(member) in self._functions:
            return False
        return bool(docstring_of(member).parameters) or plain_api(self._source, member) is None

    def _missing_members(self) -> Iterator[str]:
        page = self._tree.page(self._tree.api_page(paths.TENSOR) or "")
        listed = [part.name for part in page.parts]
        told = set(map(identity, self._apis(listed)))
        for api in self._apis(f"{paths.TENSOR}.{member.name}" for member in self._source.members(paths.TENSOR)):
            if identity(api) not in told and self.has_own_text(api):
                told.add(identity(api))
                yield api.name

    def _module(self, module: str) -> str:
        name = module if module.partition(".")[0] == paths.PACKAGE else f"{paths.PACKAGE}.{module}"
        known = {paths.TENSOR, paths.PACKAGE, *(name.rpartition(".")[0] for name in self._source.public_names())}
        if not any(f"{other}.".startswith(f"{name}.") for other in known):
            from difflib import get_close_matches

            hint = did_you_mean(get_close_matches(name, sorted(known), cutoff=0.85))
            raise UserError(
                f"{name} 不是含有公开 API 的模块{hint.zh}", f"{name} is not a module with public APIs{hint.en}"
            )
        return name

    def _has_text(self, api: Api) -> bool:
        """A second name should not lead to the page of another second name."""
        with suppress(UserError):
            page = self._tree.page(self._tree.api_page(api.name) or "")
            return api.name.endswith("_") or len(page.parts) > 1 or not leaves_it_to_another(page, page.parts[0])
        return True

    def _apis(self, names: Iterable[str]) -> Iterator[Api]:
        return filter(None, (self._source.lookup(name).api for name in names))

    @cached_property
    def _documented(self) -> dict[Identity, list[Api]]:
        found: dict[Identity, list[Api]] = {}
        for api in documented_apis(TreeView(self._tree), self._source):
            found.setdefault(identity(api), []).append(api)
        return found

    @cached_property
    def _functions(self) -> set[Identity]:
        return set(map(identity, self._apis(self._source.public_names())))


def is_tensor_member(name: str) -> bool:
    return name.rpartition(".")[0] == paths.TENSOR


def _precedence(api: Api) -> tuple[bool, int, str]:
    """The docstring speaks of the name at the definition."""
    return short_name(api.name) != short_name(api.defined_as), api.name.count("."), api.name


def _is_inner_path(api: Api, original: str) -> bool:
    """Tell `paddle.distribution.kl.register_kl`, which only says where `paddle.distribution.register_kl` lives."""
    is_at_home = api.defined_as.startswith(api.name.rpartition(".")[0] + ".")
    return is_at_home and short_name(api.name) == short_name(original) and api.name.count(".") >= original.count(".")


def own_docstring(api: Api, source: Source | None) -> Docstring:
    """The docstring that a class inherits describes its base. That of its constructor, if any, stands in."""
    if api.kind == "class" and (api.docstring_inherited or not api.docstring):
        return Docstring(constructor_docstring(source, api) if source else "", None, api.file, api.line)
    return docstring_of(api)


def depends_on_build(api: Api) -> bool:
    """Tell a name that stands for another backend's function in another build of the framework."""
    module = api.defined_as.rpartition(".")[0]
    return api.kind == "function" and module in paths.BACKENDS and not api.name.startswith(module + ".")
