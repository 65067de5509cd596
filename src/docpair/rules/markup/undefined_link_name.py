import re
from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rst import label_key
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.text.span import Span


@rule("error", about=("reference",))
def undefined_link_name(page: Page, context: Context) -> Iterator[Fault]:
    text, doc = page.text, page.doc
    links = [inline for inline in doc.inlines if inline.kind in ("link", "reference")]
    if not links:
        return
    defined = {label_key(target.name) for target in (*doc.all("target"), *doc.all("footnote"))}
    defined |= {label_key(title.text.of(text).replace("\\", "")) for title in doc.all("title")}
    defined |= {label_key(link.content.of(text).rpartition("<")[0]) for link in links}
    # malformed-link reports a target that is written wrongly.
    defined |= {label_key(name) for name in re.findall(r"\.\. +_([^:：\n]+)", text)}
    copies = {doc.row_of(copy.span.start) for copy in page.copies}
    for link in links:
        name, end = link.content.of(text), link.span.end
        anonymous = text[end - 2 : end] == "__"
        if name.endswith(">") or doc.row_of(end - 1) in copies or (anonymous and "__ " in text and link.kind == "link"):
            continue
        if anonymous and re.search(r"^\s*(\.\. __:|__ )", text, re.M):
            continue
        if link.kind == "link" and label_key(name) not in defined:
            yield Fault(link.span, f"页面中没有名为“{name}”的链接目标", f"The page has no link target named “{name}”")
        elif link.kind == "reference" and (anonymous or label_key(name) not in defined):
            underscores = Span(link.content.end, end)
            escaped = "\\_" * (end - link.content.end)
            yield Fault(
                link.span,
                f"结尾的下划线使 {link.span.of(text)} 成了无效的链接。请写作 {name}{escaped}",
                f"Its last underscore makes {link.span.of(text)} a link to nowhere; write {name}{escaped}",
                replace(underscores, escaped) if name[-1].isascii() else None,
            )
