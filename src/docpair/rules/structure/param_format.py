from collections.abc import Iterator

from docpair.conventions import forms
from docpair.pages.items import Item
from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.text.patterns import lazy
from docpair.text.span import Span

_DASHES = ("-", "–", "－")
# `-inf`, `-1`, `-(n+1)` or `--flag` may be how the description starts, and `->` is an arrow.
# `-Tensor` is the dash and a word.
_MINUS = lazy(r"[-–－](?:[->\d.(`a-z∞α-ω]|[A-Z](?![A-Za-z-])|I(?:nf|NF)|NaN|[A-Z]+_|:math:)")


@rule("warning", "api", about=("strong",))
def param_format(page: Page, context: Context) -> Iterator[Fault]:
    for part in page.parts:
        for item in (item for item in part.items if not item.usual or item.block.kind != "item"):
            declared = {param.name for param in (part.declaration.params if part.declaration else None) or ()}
            # An unbolded word that is no parameter is one of a parameter's values.
            if item.style in ("bold", "open") or item.entry.names[0] in declared or (item.type and not declared):
                yield from _faults(item, page)


def _faults(item: Item, page: Page) -> Iterator[Fault]:
    text = page.text
    name, separator = item.name.of(text), item.separator.of(text)
    if item.style == "bold":
        bold = f"**{name[2:-2].strip()}**"
    else:
        bold = forms.item_head(name.strip("`").removeprefix("**" * (item.style == "open")).replace("\\*", "*"), "")
    # Inline markup at either end of the type keeps the space that parts it from the bracket.
    type_ = item.type.of(text) if item.type else ""
    head = f"{bold} ({type_ if '`' in type_ else type_.strip()})" if item.type else bold
    ends_line = not item.entry.description.partition("\n")[0].strip()
    dash = separator.removeprefix("**").rstrip() if ends_line else " - "
    # After a bracket too many, the type may not end where it seems to.
    is_unclear = _may_be_minus(item, text) or (not separator.strip() and item.entry.description[:1] in (")", "）"))
    if item.block.kind != "item":
        yield Fault(item.head, f"参数应写作列表项：- {head} - …", f"Write a parameter as a list item: - {head} - …")
    elif item.style == "open":
        whole = Span(item.name.start, item.separator.end)
        # If the bold ends further on, closing it here would leave that end open.
        closes_later = "**" in item.entry.description and not separator.startswith("**")
        yield Fault(
            whole,
            f"只有参数名加粗：{head} - …",
            f"Only the name is bold: {head} - …",
            None if closes_later or is_unclear else replace(whole, head + dash),
        )
    else:
        wrong_head, is_plain = item.head.of(text) != head, item.style != "literal"
        # With neither a type nor a dash, the name is the subject of a sentence.
        wrong_dash = separator != " - " and not ends_line and bool(item.type or separator.strip())
        # Above an indented line, ` : ` sets off a classifier.
        in_term = " : " in separator and item.block.children[0].kind == "term"
        if wrong_head and wrong_dash and is_plain and not (is_unclear or in_term):
            whole = Span(item.name.start, item.separator.end)
            yield Fault(
                whole, f"参数应写作 {head} - …", f"Write the parameter as {head} - …", replace(whole, head + dash)
            )
            return
        if wrong_head:
            fix = replace(item.head, head, is_safe=is_plain)
            yield Fault(item.head, f"参数应写作 {head}", f"Write the parameter as {head}", fix)
        if wrong_dash:
            yield Fault(
                item.separator,
                "参数与说明之间请用“ - ”",
                "Put “ - ” between a parameter and its description",
                None if is_unclear else replace(item.separator, dash, is_safe=not in_term),
            )


def _may_be_minus(item: Item, text: str) -> bool:
    """Tell whether the dash after the type touches a word, and so may be either the separator or a sign."""
    separator = item.separator.of(text)
    if separator.endswith(_DASHES):
        return _MINUS.match(text, item.separator.end - 1) is not None
    return not separator.strip() and text.startswith(_DASHES, item.separator.end)
