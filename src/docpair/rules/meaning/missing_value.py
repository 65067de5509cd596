from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._choices import english_choices
from docpair.rules.meaning._compared import Compared, named_texts
from docpair.rules.meaning._conflicts import named_conflict
from docpair.text.patterns import lazy

_MEMBER = lazy(r"\b[A-Z]\w+\.[A-Z][A-Z_\d]+\b")


@rule("warning", "api")
def missing_value(page: Page, context: Context) -> Iterator[Fault]:
    for text in named_texts(page, context):
        choices = english_choices(text)
        # The page may list them in its description, or under another parameter.
        chinese = text.part.span.of(page.text).lower() if choices else ""
        lacking = [span.of(text.place.en).strip("`'\"") for value, span in choices.items() if value not in chinese]
        lacking += _lacking_members(page, text)
        if lacking and not named_conflict(text):
            yield Fault(
                text.anchor,
                f"{text.subject.zh}：英文（{text.where}）列出的取值 {'、'.join(lacking)} 在页面中没有",
                f"{text.subject.en}: the docstring ({text.where}) allows {', '.join(lacking)}, which the page lacks",
            )


def _lacking_members(page: Page, text: Compared) -> list[str]:
    """Compare types that list the members of an enumeration, as in `ReduceOp.SUM|ReduceOp.MAX`."""
    item = text.place.item
    if item is None or "." not in item.entry.type or not _MEMBER.search(item.entry.type):
        return []
    return [member for member in _MEMBER.findall(text.place.type) if member not in text.part.span.of(page.text)]
