"""What the text under the cursor stands for: where it is defined, and what to show of it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from lsprotocol import types

from docpair.conventions import paths
from docpair.conventions.model import format_params
from docpair.docstrings import copied_example, docstring_of
from docpair.github.markdown import backticks
from docpair.lsp.checkout import Checkout
from docpair.lsp.diagnostics import line_location
from docpair.lsp.documents import Document
from docpair.pages import labels
from docpair.pages.page import Page
from docpair.rst import label_key
from docpair.source import Api
from docpair.text.messages import Msg, UserError
from docpair.text.span import Span

_NO_SOURCE = Msg(
    "要在此查看英文文档，请在 docpair.toml 中设置 source，或安装 paddlepaddle。",
    "To see the English docstring here, set source in docpair.toml or install paddlepaddle.",
)


class Target(NamedTuple):
    """`label` is that of a `:ref:`, `copy` the text after `COPY-FROM:`, and `parameter` a name in a list of them."""

    span: Span
    api: str | None = None
    label: str | None = None
    copy: str | None = None
    parameter: str | None = None


def target_at(checkout: Checkout, path: str, offset: int) -> Target | None:
    page = checkout.page(path)
    for target in _targets(page) if page else ():
        if target.span.start <= offset <= target.span.end:
            return target._replace(api=_labelled_api(checkout, target.label)) if target.label else target
    return None


def definitions(checkout: Checkout, target: Target) -> list[types.Location]:
    places = list(_label_places(checkout, target.label)) if target.label else []
    if places:
        return [types.Location(document.uri, document.range(found.span)) for _, document, found in places]
    source, api = checkout.setup.source, _api(checkout, target)
    file = source.path_of(api.file) if source and api else None
    return [line_location(file, api.line)] if file and api else []


def hover_text(pieces: Iterable[tuple[str, str]], *, markdown: bool) -> str:
    return "\n\n".join(_fenced(language, text) if markdown else text for language, text in pieces)


def _targets(page: Page) -> Iterator[Target]:
    for ref in page.refs:
        yield Target(ref.span, label=label_key(ref.label))
    for copy in page.copies:
        yield Target(copy.span, copy.target.partition(":")[0].strip(), copy=copy.target)
    if page.parts and page.title:
        yield Target(page.title.text, page.parts[0].name)
    for part in page.parts:
        if part.declaration:
            yield Target(part.declaration.span, part.name)
        for item in part.items:
            yield Target(item.head, part.name, parameter=item.entry.names[0])


def _labelled_api(checkout: Checkout, label: str) -> str | None:
    if files := checkout.tree.label_paths(label):
        return paths.api_name(files[0]) if paths.is_api_page(files[0]) else None
    source = checkout.setup.source
    return source.name_of_label(label) if source and label.startswith("api_") else None


def _api(checkout: Checkout, target: Target) -> Api | None:
    source = checkout.setup.source
    return source.lookup(target.api).api if source and target.api else None


def _label_places(checkout: Checkout, label: str) -> Iterator[tuple[str, Document, labels.Target]]:
    tree = checkout.tree
    for path in tree.label_paths(label) or tree.title_paths(label):
        with suppress(UserError):
            document = checkout.document(path)
            targets = labels.read_targets(path, document.text)
            if target := targets.labels.get(label) or targets.sections.get(label):
                yield path, document, target


def description(checkout: Checkout, target: Target) -> Iterator[tuple[str, str]]:
    """Yield each stretch of the description with its language."""
    source, api = checkout.setup.source, _api(checkout, target)
    if api is None:
        if target.label and (place := next(_label_places(checkout, target.label), None)):
            path, _, found = place
            yield "text", "\n".join(filter(None, [found.title, f"docs/{path}"]))
        elif target.api and source is None:
            yield "text", str(_NO_SOURCE)
    elif target.parameter and (entry := docstring_of(api).entry(target.parameter)):
        type_ = ", ".join(filter(None, (entry.type, "optional" * entry.optional)))
        yield "rst", ", ".join(entry.names) + f" ({type_})" * bool(type_) + f": {entry.description}"
    else:
        if source and target.copy and (example := copied_example(source, target.copy)).code:
            yield "python", example.code
        yield "python", api.name + ("" if api.call_params is None else f"({format_params(api.call_params)})")
        if api.docstring:
            yield "rst", api.docstring


def _fenced(language: str, text: str) -> str:
    """In a fence, a docstring keeps its layout, and its links, images and HTML stay text."""
    fence = backticks(text, 3)
    return f"{fence}{language}\n{text.strip()}\n{fence}"
