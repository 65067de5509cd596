"""Which rules run on which pages."""

from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from docpair.conventions.paths import DOCS_PREFIX
from docpair.rules import GROUPS, all_rule_groups, load_rule, rule_groups
from docpair.settings import PathSettings, Settings
from docpair.text.messages import UserError, did_you_mean

if TYPE_CHECKING:
    from docpair.rules.base import Rule

ALL = "all"
DOCSTRING = "docstring"


def require_known(names: Iterable[str], where: str) -> None:
    for name in names:
        known = [ALL, *GROUPS, *all_rule_groups().values(), *all_rule_groups()]
        if name not in known:
            from difflib import get_close_matches

            hint = did_you_mean(get_close_matches(name, set(known), 3))
            raise UserError(
                f"{where}：没有名为 {name} 的规则或规则组（docpair explain 可列出全部）{hint.zh}",
                f"{where}: no rule or group is named {name} (docpair explain lists them){hint.en}",
            )


def matches(path: str, patterns: Iterable[str]) -> bool:
    """Match a path against folders, files or patterns. All are written from the root of the checkout."""
    patterns = (pattern.replace("\\", "/").removeprefix("./").rstrip("/").replace("**/", "*") for pattern in patterns)
    return any(fnmatchcase(path, pattern) or fnmatchcase(path, pattern + "/*") for pattern in patterns)


class Selection:
    """The settings' choice of rules, with `select` and `ignore` from the command line on top.

    A group stands for its default rules. A rule that is off by default has to be named, or chosen by `all`.
    `prefix` is the tree's. Only in a framework tree do the rules on docstrings run unless they are asked for.
    """

    def __init__(
        self,
        settings: Settings,
        select: Iterable[str] | None = None,
        ignore: Iterable[str] = (),
        settings_file: str = "docpair.toml",
        *,
        prefix: str = DOCS_PREFIX,
    ) -> None:
        layers = [PathSettings(("*",), settings.select, settings.extend_select, settings.ignore), *settings.overrides]
        for layer in layers:
            require_known((*(layer.select or ()), *layer.extend_select, *layer.ignore), settings_file)
        if select is not None:
            select = tuple(select)
            require_known(select, "--select")
            still_ignored = tuple(name for name in settings.ignore if name not in select and name not in GROUPS)
            layers = [PathSettings(("*",), select, ignore=still_ignored)]
            layers += [PathSettings(layer.paths, ignore=layer.ignore) for layer in settings.overrides]
        ignore = tuple(ignore)
        require_known(ignore, "--ignore")
        self._layers = [*layers, PathSettings(("*",), ignore=ignore)]
        self.words = settings.words
        self._exclude = settings.exclude
        self._prefix = prefix
        self._rules: dict[tuple[tuple[PathSettings, ...], bool], list[Rule]] = {}

    def __getstate__(self) -> dict[str, object]:
        """A worker process that is not forked loads the rules itself."""
        return {**vars(self), "_rules": {}}

    @property
    def key(self) -> str:
        return repr((self._layers, self.words))

    def excludes(self, path: str) -> bool:
        return bool(self._exclude) and matches(self._prefix + path, self._exclude)

    def ignores(self, name: str, path: str) -> bool:
        """Tell whether a rule of another command is switched off for a page."""
        return any(is_among(name, layer.ignore) for layer in self._layers_of(path))

    def _layers_of(self, path: str) -> tuple[PathSettings, ...]:
        path = self._prefix + path
        return tuple(layer for layer in self._layers if layer.paths == ("*",) or matches(path, layer.paths))

    def rules_for(self, path: str) -> "list[Rule]":
        return self._chosen(self._layers_of(path), for_docstrings=False)

    def docstring_rules_for(self, path: str) -> "list[Rule]":
        """Return the rules for the docstrings in a Python file, or for those of the APIs on a page."""
        return self._chosen(self._layers_of(path), for_docstrings=True)

    def _chosen(self, layers: tuple[PathSettings, ...], *, for_docstrings: bool) -> "list[Rule]":
        if (layers, for_docstrings) not in self._rules:
            expand = self._on_docstrings if for_docstrings else _on_pages
            defaults = tuple(group for group in GROUPS if group != DOCSTRING or self._prefix != DOCS_PREFIX)
            chosen = expand(defaults) if all(layer.select is None for layer in layers) else set()
            for layer in layers:
                chosen = (chosen if layer.select is None else expand(layer.select)) | expand(layer.extend_select)
                named = {*(layer.select or ()), *layer.extend_select}
                chosen = {name for name in chosen if not is_among(name, layer.ignore, unless=named)}
            self._rules[layers, for_docstrings] = [load_rule(name) for name in rule_groups() if name in chosen]
        return self._rules[layers, for_docstrings]

    def _on_docstrings(self, names: tuple[str, ...]) -> set[str]:
        """The group `docstring` brings the markup rules with it. In a docs checkout, their own names mean pages."""
        chosen = _expand(names, (DOCSTRING,) if self._prefix == DOCS_PREFIX else (DOCSTRING, "markup"))
        if DOCSTRING in names or ALL in names:
            chosen |= _expand(("markup",), ("markup",))
        return {name for name in chosen if load_rule(name).scope in ("all", DOCSTRING)}


def is_among(name: str, names: Collection[str], unless: Collection[str] = ()) -> bool:
    """Tell whether a rule is named in `names`, or its group is and the rule itself is not in `unless`."""
    return name in names or (name not in unless and (ALL in names or all_rule_groups()[name] in names))


def is_for_docstrings(names: Iterable[str]) -> bool:
    return all(DOCSTRING in (name, rule_groups().get(name)) for name in names)


def _on_pages(names: tuple[str, ...]) -> set[str]:
    return _expand(names, [group for group in GROUPS if group != DOCSTRING])


def _expand(names: tuple[str, ...], groups: Collection[str]) -> set[str]:
    return {
        name
        for name, group in rule_groups().items()
        if group in groups and (name in names or ALL in names or (group in names and load_rule(name).default))
    }
