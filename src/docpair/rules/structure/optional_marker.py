from collections.abc import Iterator

from docpair.conventions import forms
from docpair.pages.items import Item
from docpair.pages.page import Page
from docpair.rules._defaults import marker_edit, speaks_of_default
from docpair.rules._signatures import true_params
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.rules.repair import item_fix
from docpair.text.span import Span


@rule("warning", "api", about=("words",))
def optional_marker(page: Page, context: Context) -> Iterator[Fault]:
    text = page.text
    spurious = set()
    for item, param, _ in true_params(page, context):
        if param.default is not None and item.marker is None:
            yield Fault(
                item.type or item.name,
                f"{param.name} 有默认值，请在类型后标注“{forms.OPTIONAL}”",
                f"{param.name} has a default; add “{forms.OPTIONAL}” after its type",
                item_fix(page, item, param, context, marker_edit(page, item, optional=True)),
            )
        elif param.default is None and item.marker:
            spurious.add(item.marker)
            # An item that goes on to give a default would contradict itself.
            edit = None if speaks_of_default(page, item) else marker_edit(page, item, optional=False)
            yield Fault(
                item.marker,
                f"{param.name} 没有默认值，不是可选参数",
                f"{param.name} has no default, so it is not optional",
                item_fix(page, item, param, context, edit),
            )
    for item in (item for part in page.parts for item in part.items):
        if item.marker and item.type and not item.usual and item.marker not in spurious:
            yield from _misspelt(item, item.type, text)


def _misspelt(item: Item, span: Span, text: str) -> Iterator[Fault]:
    written = span.of(text)
    wanted = item.entry.type + forms.OPTIONAL if item.entry.type else forms.OPTIONAL[1:]
    if written.strip() != wanted.strip() and "默认" not in written and item.marker:
        # Inline markup keeps the space that parts it from the bracket.
        lead = " " * written.startswith((" :", " `"))
        same_words = written.rstrip().endswith(forms.OPTIONAL[1:])
        fix = replace(span, lead + wanted, is_safe=same_words)
        yield Fault(item.marker, f"类型应写作 ({wanted})", f"Write the type as ({wanted})", fix)
