from collections.abc import Iterator

from docpair.pages.page import CODE, MARKER, Page
from docpair.rst import Block
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import safe
from docpair.text.han import has_han
from docpair.text.span import Edit, Span


@rule("warning", "api")
def missing_full_stop(page: Page, context: Context) -> Iterator[Fault]:
    prose = page.prose
    for block, start in _sentences(page):
        end = block.text.end
        last = prose[start:end].rstrip(MARKER)[-1:]
        is_open = last.isalnum() or last in (CODE, ")", "]", "）", "'", '"', "”")
        # The stop may stand inside a final bracket or quotation.
        if (
            is_open
            and "。" not in prose[end - 3 : end]
            and has_han(prose[start:end])
            and not _ends_in_address(page, block)
        ):
            yield Fault(
                Span(end - 1, end), "句末缺少“。”", "The sentence lacks its final “。”", safe(Edit.insert(end, "。"))
            )


def _sentences(page: Page) -> Iterator[tuple[Block, int]]:
    """Yield the paragraphs that end a sentence for certain, since nothing that they lead into follows."""
    doc, prose = page.doc, page.prose
    for part in page.parts:
        for item in part.items:
            if item.entry.description.endswith("。") or len(item.block.children) != 1:
                continue
            if not page.text[item.description.end : item.extent.end].strip():
                yield item.block.children[0], item.description.start
        returns = part.section("returns")
        paragraphs = part.description[-1:]
        if returns:
            paragraphs += [block for block in doc.between(returns.body) if block.kind == "paragraph"][-1:]
        for block in paragraphs:
            if prose.endswith("。", 0, block.text.end):
                continue
            after = doc.following(block)
            leads_on = after is not None and after.kind not in ("title", "paragraph", "target")
            # A bare noun, such as `Tensor` or `无`, is no sentence.
            if not leads_on and not block.inside("item") and any(mark in block.text.of(prose) for mark in "，。"):
                yield block, block.text.start


def _ends_in_address(page: Page, block: Block) -> bool:
    inlines = page.doc.prose.get(block)
    return bool(inlines and inlines[-1].kind in ("url", "unclosed") and inlines[-1].span.end >= block.text.end - 1)
