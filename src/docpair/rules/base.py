"""What a rule is given, and what it yields."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from docpair.conventions.paths import is_overview
from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.pages.view import TreeView
from docpair.rules.fixes import Fix, Severity
from docpair.settings import NO_WORDS, WordSettings
from docpair.text.span import Span

if TYPE_CHECKING:
    from docpair.source import Api, Source

T = TypeVar("T")
Scope = Literal["links", "all", "chinese", "api", "overview", "docstring"]


class Cause(NamedTuple):
    """Where some other rules would report the same slip."""

    rules: tuple[str, ...]
    span: Span


class Fault(NamedTuple):
    """One thing wrong at `span`."""

    span: Span
    zh: str
    en: str
    fix: Fix | None = None
    cause: Cause | None = None

    def unless_reported(self, *rules: str, at: Span | None = None) -> "Fault":
        """Give way to a finding of one of `rules` that overlaps `at`, or else this fault. One cause has one finding."""
        return self._replace(cause=Cause(rules, at or self.span))


class Context:
    """The world beyond the page. What many pages need of `tree` is shared through its `remember`, and in no other way.

    Unless `wants_edits` is set, nobody reads an unsafe fix's edits, and a rule may leave out those that are costly.
    """

    def __init__(
        self, tree: TreeView, source: "Source | None", *, wants_edits: bool, words: WordSettings = NO_WORDS
    ) -> None:
        self.tree = tree
        self.source = source
        self.wants_edits = wants_edits
        self.words = words
        self.unresolved: set[str] = set()
        self.apis: dict[Part, Api | None] = {}
        self.memo: dict[object, list[Any]] = {}

    def api(self, name: str) -> "Api | None":
        """Return what the source says of a name, if there is a source and it knows."""
        if self.source is None:
            return None
        found = self.source.lookup(name)
        if found.status == "unknown":
            self.unresolved.add(name)
        return found.api

    def is_absent(self, name: str) -> bool:
        return self.source is not None and self.api(name) is None and name not in self.unresolved


Check = Callable[[Page, Context], Iterable[Fault]]


def shared(find: Callable[[Page, Context], Iterable[T]]) -> Callable[[Page, Context], list[T]]:
    """Work out once for each page what several rules need."""

    @wraps(find)
    def remembered(page: Page, context: Context) -> list[T]:
        if (find, page) not in context.memo:
            context.memo[find, page] = list(find(page, context))
        return context.memo[find, page]

    return remembered


class Rule(NamedTuple):
    name: str
    group: str
    severity: Severity
    scope: Scope
    default: bool
    check: Check
    about: tuple[str, ...] = ()


def scopes_of(page: Page) -> list[Scope]:
    if page.is_markdown:
        return ["links"]
    holds: dict[Scope, bool] = {"chinese": page.is_chinese, "api": page.is_api, "overview": is_overview(page.path)}
    return ["links", "all", *(scope for scope in holds if holds[scope])]


def rule(
    severity: Severity, scope: Scope = "all", *, default: bool = True, about: tuple[str, ...] = ()
) -> Callable[[Check], Rule]:
    """Make a rule of a function that has its module's name. `scope` says on which pages it runs.

    "all" is every reST page, and "links" the Markdown pages as well.

    A safe fix is dropped if it changes a letter, a digit, a block or any markup. `about` names what the rule's findings
    are about, which its fixes may then change where they stand: a kind of inline markup, "words" or "layout".
    """

    def make(check: Check) -> Rule:
        *_, group, module = check.__module__.split(".")
        return Rule(module.replace("_", "-"), group, severity, scope, default, check, about)

    return make
