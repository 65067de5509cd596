from collections.abc import Iterator

from docpair.conventions import forms
from docpair.docstrings import docstring_of
from docpair.pages.page import Page
from docpair.rules._signatures import api_of
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.text.han import has_han
from docpair.text.span import Span


@rule("warning", "api")
def inline_example(page: Page, context: Context) -> Iterator[Fault]:
    for block in page.doc.directives("code-block", "code"):
        part = page.part_at(block.span.start)
        section = part.section_at(block.span.start)
        language = page.doc.argument(block).of(page.text).split()[:1]
        if language not in (["python"], ["py"], ["python3"], ["pycon"]) or block.inside("item"):
            continue
        # Elsewhere, a few lines of code illustrate the text around them.
        if not (section and section.kind == "example") and "import paddle" not in block.span.of(page.text):
            continue
        api = api_of(page, part, context)
        name: str | None = part.name
        if context.source and context.source.is_unindexed(part.name):
            name = context.source.indexed_alias(part.name)
        # The official build can copy nothing from an API that it knows by no name.
        if name is None:
            continue
        copied = sum(part.span.start <= copy.span.start < part.span.end for copy in page.copies)
        if len(docstring_of(api).examples) > copied if api else not context.is_absent(part.name):
            line = f"{forms.COPY_FROM} {name}"
            is_the_one = api and len(docstring_of(api).examples) == 1 and docstring_of(api).examples[0].in_examples
            # Indented below a heading, the block is a quotation that the line need not stay in.
            alone = block.parent and block.parent.kind == "quote" and len(block.parent.children) == 1
            start = page.doc.lines.starts[block.first] if alone else block.span.start
            # Comments in Chinese would be lost.
            may_go = is_the_one and not has_han(block.span.of(page.text))
            yield Fault(
                block.span,
                f"请用 {line} 引用英文文档中的示例",
                f"Take the docstring's example with {line}",
                replace(Span(start, block.span.end), line, is_safe=False) if may_go else None,
            )
