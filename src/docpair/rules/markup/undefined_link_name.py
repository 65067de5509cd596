import re
from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rst import Inline
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.rules.markup._names import is_defined
from docpair.text.patterns import lazy
from docpair.text.span import Span

# The end of `text <name_>`_.
_ALIAS = lazy(r"\s<([^<>/]*[^<>/\\])_>$")


@rule("error", about=("reference",))
def undefined_link_name(page: Page, context: Context) -> Iterator[Fault]:
    text, doc = page.text, page.doc
    links = doc.inlines_of("link", "reference", "footnote")
    if not links:
        return
    copies = {doc.row_of(copy.span.start) for copy in page.copies}
    has_anonymous = "__" in text and re.search(r"^\s*(\.\. __:|__ )", text, re.M) is not None
    for link in links:
        name, anonymous = link.content.of(text), text.endswith("__", 0, link.span.end)
        if alias := _ALIAS.search(name):
            name, anonymous = alias[1].strip("`"), False
        if (
            name.endswith(">")
            or doc.row_of(link.span.end - 1) in copies
            or (link.kind == "footnote" and any(link.glued))
        ):
            continue
        if has_anonymous if anonymous else is_defined(page, context, link.kind, name) is not False:
            continue
        if link.kind == "reference":
            yield _accidental_link(page, link)
        elif link.kind == "footnote":
            yield Fault(link.span, f"页面中没有脚注或引文 [{name}]", f"The page has no footnote or citation [{name}]")
        else:
            yield Fault(link.span, f"页面中没有名为“{name}”的链接目标", f"The page has no link target named “{name}”")


def _accidental_link(page: Page, link: Inline) -> Fault:
    written, name = link.span.of(page.text), link.content.of(page.text)
    escaped = "\\_" * (len(written) - len(name))
    # Anything but a name from Python may be a link after all, whose target is missing.
    is_code = "_" in name or "." in name or written.endswith("__") or (page.is_api and name.islower())
    fix = replace(Span(link.content.end, link.span.end), escaped, is_safe=is_code)
    return Fault(
        link.span,
        f"结尾的下划线使 {written} 成了无效的链接。请写作 {name}{escaped}",
        f"Its last underscore makes {written} a link to nowhere; write {name}{escaped}",
        fix if name[-1].isascii() else None,
    )
