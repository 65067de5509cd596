import re
from collections.abc import Iterator

from docpair.conventions import paths
from docpair.pages.addresses import locate
from docpair.pages.page import Page
from docpair.rst import label_key
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix, replace
from docpair.text.patterns import lazy
from docpair.text.span import Span

_PAGE_FILE = lazy(r"https?://github\.com/PaddlePaddle/docs/blob/develop/docs/(api/[^?#]+)")
_SOURCE_FILE = lazy(r"https?://github\.com/PaddlePaddle/Paddle/(?:blob|tree)/develop/python/[^#]*$")
_TARGET = lazy(r"\.\. +_`?([^:：`\n]+)`?[:：]\s*(\S+)")


@rule("warning", "chinese")
def link_instead_of_ref(page: Page, context: Context) -> Iterator[Fault]:
    text, doc = page.text, page.doc
    if "http" not in text and ".html" not in text:
        return
    # A target that lacks the space after its colon is a comment to docutils.
    written = [(block, _TARGET.match(text, *block.span)) for block in (*doc.all("target"), *doc.all("comment"))]
    targets = {label_key(found[1]): (block, found[1], found[2]) for block, found in written if found}
    used = set()
    for inline in doc.inlines:
        if inline.kind not in ("link", "url"):
            continue
        title, bracket, address = inline.content.of(text).removesuffix(">").rpartition("<")
        if inline.kind == "link" and not bracket:
            title = address
            used.add(label_key(title))
            address = targets[label_key(title)][2] if label_key(title) in targets else ""
        title = title.strip()
        if name := _linked_api(page, title, address, context):
            label = _label_of(name, context)
            ref = f":ref:`{title} <{label}>`" if title else f":ref:`{label}`"
            yield _fault(inline.span, name, label, replace(inline.span, ref, is_safe=False) if label else None)
    for key, (block, title, address) in targets.items():
        if name := _linked_api(page, title, address, context):
            rows = Span(doc.lines.starts[block.first], min(block.span.end + 1, len(text)))
            yield _fault(
                block.span, name, _label_of(name, context), None if key in used else replace(rows, "", is_safe=False)
            )


def _linked_api(page: Page, title: str, address: str, context: Context) -> str | None:
    """Return the API that a link is about, if a reference to its Chinese page would serve."""
    if _SOURCE_FILE.match(address):
        # Under any other title, it is a deliberate link to the code.
        is_name = title.startswith("paddle.") and all(map(str.isidentifier, title.split(".")))
        return title if is_name and title != paths.api_name(page.path) else None
    found, target = _PAGE_FILE.match(address), locate(page.path, address)
    path = found[1] if found else target.path if target else ""
    path = re.sub(r"_(?:cn|en)\.(?:html|rst)$", paths.PAGE_SUFFIX, path)
    if not paths.is_api_page(path):
        return None
    name, fragment = paths.api_name(path), address.partition("#")[2]
    # No label leads to a place within the page.
    anchor = fragment.lower().replace("-", "_").removeprefix(paths.LABEL_PREFIX).rpartition(".")[2]
    at_top = name.lower().rstrip("_").endswith(anchor.removeprefix(paths.PACKAGE + "_"))
    return name if at_top else None


def _label_of(name: str, context: Context) -> str | None:
    path = context.tree.api_page(name)
    label = paths.page_label(path) if path else ""
    return label if context.tree.label_paths(label.lower()) else None


def _fault(span: Span, name: str, label: str | None, fix: Fix | None) -> Fault:
    ref = f":ref:`{label}`" if label else ":ref:"
    return Fault(
        span,
        f"请用 {ref} 链接 {name} 的中文页面，不要使用 URL",
        f"Link the Chinese page of {name} with {ref}, not by URL",
        fix,
    )
