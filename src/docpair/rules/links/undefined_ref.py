from collections.abc import Iterator

from docpair.conventions import paths
from docpair.pages.overview import table_rows
from docpair.pages.page import Page, Ref
from docpair.rules._labels import is_defined, similar_labels, successor
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.text.messages import did_you_mean


@rule("error")
def undefined_ref(page: Page, context: Context) -> Iterator[Fault]:
    undefined = [ref for ref in page.refs if not is_defined(ref.label, context.tree)]
    # dead-overview-row reports the entries of an Overview.
    entries = {row.entry for row in table_rows(page)} if undefined and paths.is_overview(page.path) else set()
    for index, ref in enumerate(ref for ref in undefined if ref not in entries):
        if ref.label.startswith(("http://", "https://")):
            yield _of_address(page, ref)
            continue
        meant = successor(ref.label, context, chinese=page.is_chinese)
        # A search by spelling is slow, and a page with dozens of them has another problem.
        labels = (
            [meant] if meant else similar_labels(ref.label, context, chinese=page.is_chinese, by_spelling=index < 20)
        )
        hint = did_you_mean(labels)
        yield Fault(
            ref.label_span,
            f"标签 {ref.label} 不存在{hint.zh}",
            f"No page has the label {ref.label}{hint.en}",
            replace(ref.label_span, meant, is_safe=False) if meant else None,
        )


def _of_address(page: Page, ref: Ref) -> Fault:
    link = f"`{ref.title.of(page.text)} <{ref.label}>`_" if ref.title else f"`<{ref.label}>`_"
    return Fault(
        ref.label_span,
        ":ref: 只能引用标签。网址请写作 `文字 <网址>`_",
        ":ref: takes a label; write an address as `text <address>`_",
        replace(ref.span, link, is_safe=False),
    )
