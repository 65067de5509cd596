import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from docpair.conventions.paths import API_FOLDER, PACKAGE, api_name, is_api_page
from docpair.pages.page import STRUCTURE, Page
from docpair.pages.view import TreeView
from docpair.rules._pairs import paired_parts
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._compared import mentions
from docpair.rules.meaning._names import is_named_on_purpose, other_topics, own_names, strange_names
from docpair.text.messages import did_you_mean
from docpair.text.patterns import lazy
from docpair.text.span import Span

if TYPE_CHECKING:
    from docpair.source import Source

_ENDS_A_KEY = lazy(r"[*`]{0,2} ?(?:[:：]|- )")
_DOTTED = lazy(rf"{PACKAGE}(?<![\w./-]{PACKAGE})(?:\.[A-Za-z_]\w*)+(?![\w/*\\-]|\.\w)", re.A)


@rule("warning", "api")
def foreign_api(page: Page, context: Context) -> Iterator[Fault]:
    main = paired_parts(page, context)[0]
    if context.source is None or main.api is None:
        return
    yield from _absent(page, context.source, context)
    yield from other_topics(page, context)
    module, _, own = main.api.name.rpartition(".")
    for name in strange_names(page, context):
        # A plain word in lower case, such as `log`, is seldom meant as an API.
        if name.text[0].isupper() != own[0].isupper() or (name.text.isalpha() and name.text.islower()):
            continue
        # A layer may name the model that it belongs to, and a model its layers.
        if name.text in own or own in name.text or _ENDS_A_KEY.match(page.text, name.span.end):
            continue
        sibling = context.source.lookup(f"{module}.{name.text}").api
        is_akin = sibling and sibling.file == main.api.file and sibling.kind == main.api.kind
        if is_akin and not is_named_on_purpose(page, name.span):
            yield Fault(
                name.span,
                f"本页是 {own}，这里却写着 {name.text}，英文文档没有提到它。是否抄自另一页？",
                f"This page is on {own}, and its docstring never names {name.text}. Was this pasted from that page?",
            )


def _absent(page: Page, source: "Source", context: Context) -> Iterator[Fault]:
    """Find the full names in the prose that the framework lacks."""
    for found in _DOTTED.finditer(page.text):
        if page.prose[found.start()] != STRUCTURE and source.lookup(found[0]).status == "absent":
            name, near = found[0].lower(), _near(found[0], page, context.tree)
            # The page rightly repeats a name from the docstring, unless only its capitals are wrong.
            is_repeated = any(mentions(own.english, name) for own in own_names(page, context))
            if is_repeated and name not in map(str.lower, near):
                continue
            hint = did_you_mean(near)
            yield Fault(
                Span(*found.span()),
                f"paddle {source.version} 中没有 {found[0]}{hint.zh}",
                f"paddle {source.version} has no {found[0]}{hint.en}",
            )


def _near(name: str, page: Page, tree: TreeView) -> list[str]:
    """Look among the pages of the module, since listing all of the framework's names takes far longer."""
    from difflib import get_close_matches

    module, _, short = name.rpartition(".")
    if page.parts[0].name.endswith("." + short):
        return [page.parts[0].name]
    folder = API_FOLDER + module.removeprefix(PACKAGE).replace(".", "/")
    names = (api_name(path) for path in tree.walk(folder) if is_api_page(path))
    siblings = [other.rpartition(".")[2] for other in names if other.rpartition(".")[0] == module and other != name]
    return [f"{module}.{near}" for near in get_close_matches(short, siblings, 1, 0.75)]
