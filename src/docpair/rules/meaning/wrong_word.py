from collections.abc import Iterator

from docpair.conventions.words import Confusion
from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.rules.meaning._confusions import confused, listed
from docpair.rules.typography._prose import keeps_links


@rule("warning", "chinese")
@keeps_links
def wrong_word(page: Page, context: Context) -> Iterator[Fault]:
    added = [Confusion(wrong, right, {}) for wrong, right in context.words.replace.items() if not wrong.isascii()]
    usual = [confusion for confusion in listed(page, context) if "english" not in confusion.conditions]
    for span, (wrong, right, _) in confused([*added, *usual], page, context):
        yield Fault(
            span,
            f"“{wrong}”疑为“{right}”之误",
            f"“{wrong}” looks like a slip for “{right}”",
            replace(span, right, is_safe=False),
        )
