from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._choices import english_choices
from docpair.rules.meaning._compared import named_texts
from docpair.rules.meaning._conflicts import named_conflict


@rule("warning", "api")
def missing_value(page: Page, context: Context) -> Iterator[Fault]:
    for text in named_texts(page, context):
        choices = english_choices(text)
        # The page may list them in its description, or under another parameter.
        chinese = text.part.span.of(page.text).lower() if choices else ""
        lacking = [span.of(text.place.en).strip("`'\"") for value, span in choices.items() if value not in chinese]
        if lacking and not named_conflict(text):
            yield Fault(
                text.anchor,
                f"{text.subject.zh}：英文（{text.where}）列出的取值 {'、'.join(lacking)} 在页面中没有",
                f"{text.subject.en}: the docstring ({text.where}) allows {', '.join(lacking)}, which the page lacks",
            )
